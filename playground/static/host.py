"""What runs in the site's worker: see web/site-worker.js. The build runs it too, for the opening scenes."""

import json
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from playground import engine
from playground.dialogue.dialogue import Dialogue
from playground.dialogue.qr import qr_code
from playground.player.encode import packet
from playground.scenes.controls import Address, Remark, written_items
from playground.scenes.share import share_items
from playground.scenes.view import view
from playground.study.cache import Cache
from playground.study.events import Bring
from playground.study.state import File

QUIET_SECONDS = 0.2

Post = Callable[[str, bytes], None]  # a kind of message, and its packet


class Superseded(BaseException):
    """Newer mail is waiting. It is no failure, so no handler of failures may take it for one."""


class WorkerCache(Cache):
    reads_files = False

    def __init__(self, post: Post, is_superseded: Callable[[], bool]) -> None:
        super().__init__()
        self.post, self.is_superseded, self.last_look = post, is_superseded, 0.0

    def progress(self, label: str) -> engine.Progress:
        def report(fraction: float) -> None:
            if time.monotonic() - self.last_look < QUIET_SECONDS:
                return
            if self.is_superseded():
                raise Superseded
            self.post("progress", _packet({"label": label, "fraction": float(fraction)}))
            self.last_look = time.monotonic()

        return report


class Site(Dialogue):
    cache: WorkerCache

    def __init__(self, post: Post, is_superseded: Callable[[], bool] = lambda: False) -> None:
        super().__init__(WorkerCache(post, is_superseded))
        self.post = post

    def answer(self, letter_text: str, course: bytes = b"") -> None:
        """The letter is that of web/site.js. With it may come a course's file."""
        letter: dict[str, Any] = json.loads(letter_text)
        self.cache.last_look, self.sharing, page = time.monotonic(), letter["sharing"], letter["page"]
        try:
            if not self.lineage:
                opened, query = letter["opened"]
                first = self.begin(opened, dict(parse_qsl(query)))
                page = first if page == opened else page
            if course:
                self.queue.append((page, Bring(File.of("", course), course=True)))
            self.catch_up(page, letter["mail"])
            self.post("news", _packet(self.news()))
            self.post("view", self._view(letter["root"], letter["digest"]))
            for _, content in self.deliveries():
                self.post("download", content)
            self.post("messages", _packet([vars(message) for message in self.told_messages()]))
        except Superseded:
            pass

    def _view(self, root: str, digest: int | None) -> bytes:
        """Without the scene, if the tab has it."""
        shown = view(self.state, self.cache)
        scene = shown.scene() if shown.scene else None
        parts = {"controls": shown.controls, "remarks": [*shown.remarks, *shown.basis], "body": shown.body}
        told: dict[str, Any] = {name: written_items(items) for name, items in parts.items()}
        told |= {"address": self.state.address, "envelope": scene and self.envelope(scene, shown.controls)}
        if self.sharing:
            items = share_items(self.study)
            code, why_not = qr_code(root + next(item.link for item in items if isinstance(item, Address)))
            told |= {"share": written_items([*items, Remark(why_not)] if why_not else items), "qr": code}
        return _packet(told, scene.content if scene and scene.digest != digest else b"")


def _packet(header: object, body: bytes = b"") -> bytes:
    return packet(json.dumps(header), body)
