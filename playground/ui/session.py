"""A dialogue on a Streamlit server, which has widgets to mirror and memory to share."""

import secrets
import threading
from collections.abc import Sequence

import streamlit as st

from playground.data import Reading
from playground.dialogue.dialogue import Dialogue
from playground.hosting import process, quota
from playground.hosting.cache import ServerCache
from playground.scenes.controls import Control, Item, flattened
from playground.study import events
from playground.study.events import Event, Message
from playground.study.state import State
from playground.study.uploads import SMALL_FILE_BYTES
from playground.ui.mirror import Mirror


class Session(Dialogue):
    cache: ServerCache

    def __init__(self) -> None:
        super().__init__(ServerCache())
        self.lock = threading.Lock()
        self.mirror = Mirror()
        self.postponed = False  # the mail waits for one more run
        self.unfolded: dict[str, bool] = {}  # whether each section last asked to be open
        self.left_open: dict[str, bool] = {}
        self.ticket = secrets.token_urlsafe()  # for the express line
        self.scene_digest: int | None = None  # of the last one sent
        self.steps: list[float] = []  # of the controls beside the last scene

    def controls_can_wait(self, controls: Sequence[Item]) -> bool:
        """Whether those on screen lack nothing but the one value that the visitor has just given."""
        # A field that is given another step forgets what is being typed at that moment.
        steps = [item.step for item in flattened(controls) if isinstance(item, Control)]
        drawn, state, same_steps, self.steps = self.drawn, self.state, steps == self.steps, steps
        if drawn is None or self.mirror.has_strangers or not same_steps:
            return False
        changes = sum(value != getattr(drawn.settings, name) for name, value in vars(state.settings).items())
        return changes == 1 and (drawn.address, drawn.rows) == (state.address, state.rows)

    def rerun_if_behind(self) -> None:
        """A new session learns of a widget's change only on drawing it."""
        if self.queue:
            st.rerun()

    def _is_ready(self) -> bool:
        self.mirror.listen()  # first, since a field sends its value when a click takes the focus from it
        # Draw the state that adopted widgets show, and so learn whether any was changed.
        self.postponed = self.mirror.has_strangers and not self.queue
        if not self.postponed:
            self.mirror.drop_strangers()
        return not self.postponed

    def _adopt(self, keys: list[str]) -> None:
        self.mirror.adopt(keys)

    def _apply(self, page: str, event: Event) -> str | None:
        if isinstance(event, events.Bring) and not self._make_room(event):
            self.messages = [Message(quota.NO_ROOM, lasting=True)]
            return None
        return super()._apply(page, event)

    def _take(self, state: State) -> None:
        large = _large_files(self.state)
        super()._take(state)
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
