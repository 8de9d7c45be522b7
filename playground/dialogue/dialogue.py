"""A host's working copy of one tab's state. The tab holds the original, so this may vanish.

`web/tab.js` is the other end.
"""

import json
import logging
import secrets
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from playground import engine
from playground.data import DataError
from playground.export.downloads import download
from playground.player.encode import packet
from playground.scenes.controls import Item
from playground.scenes.envelope import envelope
from playground.scenes.share import address_bar
from playground.scenes.view import Encoded
from playground.study import events
from playground.study.cache import Cache
from playground.study.events import Event, Message
from playground.study.following import bad_value
from playground.study.link import frame_key
from playground.study.state import File, State
from playground.study.study import Study
from playground.study.transfer import read_event, read_state, written_state
from playground.study.update import update
from playground.study.uploads import small_contents

UNREADABLE = Message(
    "What this tab had kept could not be read, so the page follows its address.", lasting=True
)
FAILED = Message("A fault in the app stopped that action. Everything is as it was before.", lasting=True)


class Dialogue:
    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.state = State()
        # A new dialogue starts a line of states of its own, until the tab objects.
        self.lineage = ""
        self.revision = 0  # counts along that line
        self.heard = 0  # the number of the tab's last event that is in the queue or done
        self.mail: dict[str, Any] = {}  # the tab's latest
        # Events with their pages. They outlive a run that is cut short.
        self.queue: deque[tuple[str, Event]] = deque()
        self.messages: list[Message] = []
        self.drawn: State | None = None  # the latest whose page was finished: where Cancel leads
        self.sharing = False
        self.downloads: dict[str, tuple[State, str] | bytes] = {}  # until the tab says that it has saved them

    @property
    def study(self) -> Study:
        return Study(self.state, self.cache)

    def hear(self, event: Event) -> None:
        self.queue.append((self.state.address, event))

    def begin(self, page: str, query: Mapping[str, str]) -> str:
        """From the address that the tab was opened with. Returns the page to show."""
        state, event = (
            (State(page=page), events.Follow(dict(query))) if query else (State(page=""), events.Open(page))
        )
        self.state, self.messages = update(state, event, self.cache)
        self.lineage = secrets.token_hex(8)
        return self.state.address

    def catch_up(self, page: str, mail: dict[str, Any]) -> str:
        """Take in all that has happened in the browser. Returns the page to show."""
        news = mail if mail.get("id") != self.mail.get("id") else {}
        if "restore" in news and self._restore(**news["restore"]):
            page = self.state.address
        if not self._is_ready():
            return page
        self._open(news, page)
        self.mail = mail
        while self.queue:
            try:
                page = self._apply(*self.queue[0]) or page
            except Exception:  # the tab would send it again after every reload
                logging.getLogger(__name__).exception("An event failed.")
                self.messages.append(FAILED)
            self.queue.popleft()
        self._take(update(self.state, events.Open(page), self.cache)[0])
        return page

    def news(self) -> dict[str, Any]:
        """The state, for the tab to keep before any slow work on it."""
        state, has, (query, key) = self.state, self.mail.get("has", ()), address_bar(self.state)
        files = small_contents(state)
        return {
            "lineage": self.lineage,
            "revision": self.revision,
            "heard": self.heard,
            "mail": self.mail.get("id"),
            "state": written_state(state),
            "files": {
                name: None if name in has else b64encode(content).decode() for name, content in files.items()
            },
            "page": state.address,
            "cue": state.place.cue,
            "query": query,
            "frame_key": key,
            "customised": state.customised,
        }

    def envelope(self, scene: Encoded, controls: Sequence[Item]) -> dict[str, Any]:
        """A link's frame that the scene lacks is given up here, where that is first known."""
        told, place = envelope(self.study, scene, controls), self.state.place
        if told["place"]["frame"] is None and place.frame is not None:
            self.hear(events.Look(place.cue, None, place.views, place.enlarged))
            self.messages.append(bad_value(frame_key(self.state) or "frame", f"{place.frame:.10g}"))
        return told | {"lineage": self.lineage}

    def told_messages(self) -> list[Message]:
        """Once the page is finished. Only lasting ones are told again."""
        self.drawn = self.state
        told, self.messages = self.messages, [message for message in self.messages if message.lasting]
        return told

    def deliveries(self) -> Iterator[tuple[str, bytes]]:
        """Each download that the tab has yet to save, as a packet."""
        for name, wish in list(self.downloads.items()):
            if not isinstance(wish, bytes):
                try:
                    file_name, content = download(Study(wish[0], self.cache), wish[1])
                except Exception as fault:  # it would be tried again after every action
                    del self.downloads[name]
                    self.messages.append(_message_of(fault))
                    continue
                wish = self.downloads[name] = packet(json.dumps({"id": name, "name": file_name}), content)
            yield name, wish

    def _is_ready(self) -> bool:
        """For the mail. A host may first have widgets of its own to hear."""
        return True

    def _restore(
        self,
        lineage: str,
        revision: int,
        heard: int,
        state: str,
        files: dict[str, str],
        keys: list[str],
        resume: bool,
    ) -> bool:
        """Take the tab's state unless this copy is as new. True if the tab's page should be opened too."""
        if lineage == self.lineage and revision <= self.revision:
            return False
        try:
            contents = [File.of("", b64decode(text)) for text in files.values()]
            kept = read_state(state).with_contents({file.digest: file.content or b"" for file in contents})
            self._take(kept.with_contents(small_contents(kept)))
            self.messages = []
        except ValueError:
            self.messages = [UNREADABLE]
        self.lineage, self.revision, self.heard = lineage, revision, heard
        self._adopt(keys)
        return resume

    def _adopt(self, keys: list[str]) -> None:
        """The widgets that an earlier host drew."""

    def _open(self, mail: dict[str, Any], page: str) -> None:
        for name in mail.get("saved", ()):
            self.downloads.pop(name, None)
        fresh = [fields for fields in mail.get("events", ()) if fields["number"] > self.heard]
        self.heard = max([self.heard, *(fields["number"] for fields in fresh)])
        for fields in [*mail.get("looks", ()), *fresh]:
            try:
                event = read_event(fields)
            except ValueError:
                self.messages.append(UNREADABLE)
                continue
            if isinstance(event, events.Cancel):
                self.queue.clear()
            elif isinstance(event, events.Follow):  # in a tab that has work, which is the way back
                self.drawn = self.state
            self.queue.append((fields.get("page", page), event))

    def _apply(self, page: str, event: Event) -> str | None:
        """Returns the address that the event leads to, if that is another."""
        if isinstance(event, events.Cancel):
            return self._cancel()
        if not isinstance(event, events.Look):
            self._take(update(self.state, events.Open(page), self.cache)[0])
        after, messages = update(self.state, event, self.cache)
        if isinstance(event, events.Share):
            self.sharing = True
        elif isinstance(event, events.Download):
            self.downloads[secrets.token_hex(4)] = after, event.what
        elif not isinstance(event, events.Look):
            self.messages = [*(message for message in self.messages if not message.lasting), *messages]
        moved = after.address != self.state.address
        self._take(after)
        return after.address if moved else None

    def _cancel(self) -> str:
        """If no page was finished yet, as when a link asked for too much, the page opens plain."""
        self.downloads.clear()
        self._take(self.drawn or update(self.state, events.Follow({}), self.cache)[0])
        self.messages = [Message("That was cancelled.")]
        return self.state.address

    def _take(self, state: State) -> None:
        if state.page != self.state.page and not state.tour.on:
            self.sharing, self.messages = False, [message for message in self.messages if not message.lasting]
        self.revision += state != self.state
        self.state = state
        self.study.drop_stale_results()


def _message_of(fault: Exception) -> Message:
    if isinstance(fault, DataError | engine.LimitError):
        return Message(str(fault))
    logging.getLogger(__name__).error("A download failed.", exc_info=fault)
    return FAILED
