"""The server's working copy of one tab's state. The tab holds the original, so this may vanish."""

import logging
import secrets
import threading
from base64 import b64decode
from collections import deque
from typing import Any

import streamlit as st

from playground.data import Reading
from playground.hosting import process, quota
from playground.hosting.cache import ServerCache
from playground.study import events
from playground.study.events import Event, Message
from playground.study.state import File, State
from playground.study.study import Study
from playground.study.transfer import read_event, read_state
from playground.study.update import update
from playground.study.uploads import SMALL_FILE_BYTES, small_contents
from playground.ui.mirror import Mirror

UNREADABLE = Message(
    "What this tab had kept could not be read, so the page follows its address.", lasting=True
)
FAILED = Message("A fault in the app stopped that action. Everything is as it was before.", lasting=True)


class Session:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.cache = ServerCache()
        self.mirror = Mirror()
        self.state = State()
        # A new session starts a line of states of its own, until the tab objects.
        self.lineage = ""
        self.revision = 0  # counts along that line
        self.heard = 0  # the number of the tab's last event that is in the queue or done
        self.mail: dict[str, Any] = {}  # the tab's latest
        # Events with their pages. They outlive a run that is cut short.
        self.queue: deque[tuple[str, Event]] = deque()
        self.messages: list[Message] = []
        self.postponed = False  # the mail waits for one more run
        self.unfolded: set[str] = set()  # sections' titles
        self.sharing = False
        self.downloads: dict[str, tuple[State, str]] = {}  # until the tab says that it has saved them

    @property
    def study(self) -> Study:
        return Study(self.state, self.cache)

    def hear(self, event: Event) -> None:
        self.queue.append((self.state.address, event))

    def catch_up(self, page: str, mail: dict[str, Any]) -> str:
        """Take in all that has happened in the browser. Returns the page to show."""
        news = mail if mail.get("id") != self.mail.get("id") else {}
        if not self.lineage:
            self.state, self.messages = update(
                State(page=page), events.Follow(st.query_params.to_dict()), self.cache
            )
            self.lineage, page = secrets.token_hex(8), self.state.address
        if "restore" in news and self._restore(**news["restore"]):
            page = self.state.address
        self.mirror.listen()  # first, since a field sends its value when a click takes the focus from it
        self.postponed = self.mirror.has_strangers and not self.queue
        if self.postponed:  # draw the state that those widgets show, and so learn whether any was changed
            return page
        self.mirror.drop_strangers()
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

    def rerun_if_behind(self) -> None:
        """A new session learns of a widget's change only on drawing it."""
        if self.queue:
            st.rerun()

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
        self.mirror.adopt(keys)
        return resume

    def _open(self, mail: dict[str, Any], page: str) -> None:
        for name in mail.get("saved", ()):
            self.downloads.pop(name, None)
        fresh = [fields for fields in mail.get("events", ()) if fields["number"] > self.heard]
        self.heard = max([self.heard, *(fields["number"] for fields in fresh)])
        for fields in [*mail.get("looks", ()), *fresh]:
            try:
                self.queue.append((fields.get("page", page), read_event(fields)))
            except ValueError:
                self.messages.append(UNREADABLE)

    def _apply(self, page: str, event: Event) -> str | None:
        """Returns the address that the event leads to, if that is another."""
        if isinstance(event, events.Bring) and not self._make_room(event):
            self.messages = [Message(quota.NO_ROOM, lasting=True)]
            return None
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

    def _take(self, state: State) -> None:
        large = _large_files(self.state)
        if state.page != self.state.page and not state.tour.on:
            self.sharing, self.messages = False, [message for message in self.messages if not message.lasting]
        self.revision += state != self.state
        self.state = state
        self.study.drop_stale_results()
        self.cache.count_towards_quota(sum(map(len, state.contents.values())))
        if large - _large_files(state):
            process.release_unused()

    def _make_room(self, event: events.Bring) -> bool:
        """The file in use stays until a large new one is read, but what was made from it need not."""
        if not quota.has_room(self.cache, event.file.size):
            return False
        if (
            event.file.size > SMALL_FILE_BYTES
            and _large_files(self.state)
            and not (event.new_rows or event.course)
        ):
            self.cache.keep_only({(event.file, Reading())})
            process.release_unused()
        return True


def _large_files(state: State) -> set[str]:
    return {digest for digest, content in state.contents.items() if len(content) > SMALL_FILE_BYTES}
