"""The room that visitors' files take on a shared server, and getting it back when they leave."""

import os
import threading
import time
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground.data import DataError
from playground.ui.links import only_on_this_computer
from playground.ui.process import release_unused
from playground.ui.visit import Visit

MEGABYTES = float(os.environ.get("PLAYGROUND_FILES_MB", 200))
ALWAYS_WELCOME = 100_000  # bytes: a class list is never turned away
GROWTH = 5  # from a file's size to that of its cells and numbers
NO_ROOM = (
    "Other visitors' files fill this server's memory just now. Try again in a few minutes, "
    "upload a sample of the rows, or run the app on your own computer."
)

_sessions: WeakKeyDictionary[Visit, str] = WeakKeyDictionary()  # of the visits that have brought a file
_lock = threading.Lock()


def admit(visit: Visit, size: int) -> None:
    """Refuse a file that could run the server out of memory, and so cost everyone their work."""
    context, address = get_script_run_ctx(), st.context.url
    with _lock:
        _sessions[visit] = context.session_id if context else ""
    own_computer = address and only_on_this_computer(address)
    if size > ALWAYS_WELCOME and not own_computer:
        others = _held_by_others(visit)
        if others and others + GROWTH * size > MEGABYTES * 1e6:
            raise DataError(NO_ROOM)
    if runtime.exists():
        _start_sweeping()


def _held_by_others(visit: Visit) -> int:
    with _lock:
        return sum(other.bytes_held for other in _sessions if other is not visit)


@cache
def _start_sweeping() -> None:
    threading.Thread(target=_sweep, name="sweep", daemon=True).start()


def _sweep() -> None:
    """Left to itself, Streamlit drops an expired visit only when another visitor leaves."""
    server, pause = runtime.get_instance(), max(st.get_option("server.disconnectedSessionTTL") / 8, 0.5)
    while True:
        time.sleep(pause)
        with _lock:
            sessions = list(_sessions.values())
        if not all(map(server.is_active_session, sessions)):
            manager: Any = server._session_mgr  # there is no public way; test_room.py holds this one
            with manager._storage_lock:
                manager._session_storage._cache.expire()
            release_unused()
