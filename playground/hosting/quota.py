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

from playground.dialogue.addresses import only_on_this_computer
from playground.hosting.process import release_unused

MEGABYTES = float(os.environ.get("PLAYGROUND_FILES_MB", 200))
ALWAYS_WELCOME = 100_000  # bytes: a class list is never turned away
GROWTH = 5  # from a file's size to that of its cells and numbers
VALUE_BYTES = 40  # each number of X, with its cell and its copies in training; text expands to many
NO_ROOM = (
    "Other visitors' files fill this server's memory just now. Try again in a few minutes, "
    "upload a sample of the rows, or run the app on your own computer."
)

_holders: WeakKeyDictionary[object, tuple[str, int]] = WeakKeyDictionary()  # a session's id, and its bytes
_lock = threading.Lock()


def has_room(holder: object, size: int) -> bool:
    """False for a file that could run the server out of memory, and so cost everyone their page."""
    if size <= ALWAYS_WELCOME or is_own_computer():
        return True
    others = _held_by_others(holder)
    return not others or others + GROWTH * size <= MEGABYTES * 1e6


def most_values(holder: object) -> int:
    """The most numbers that a file may expand to."""
    room = int(MEGABYTES * 1e6 - _held_by_others(holder))
    return max(room // VALUE_BYTES, ALWAYS_WELCOME)


def hold(holder: object, size: int, values: int) -> None:
    """Count files of this many bytes, which expand to this many numbers, while their holder lives."""
    context = get_script_run_ctx()
    with _lock:
        if size and context:
            _holders[holder] = context.session_id, max(GROWTH * size, VALUE_BYTES * values)
        else:
            _holders.pop(holder, None)
    if size and runtime.exists():
        _start_sweeping()


def is_own_computer() -> bool:
    """During a run of the page. There is no quota on the visitor's own computer."""
    return bool(st.context.url and only_on_this_computer(st.context.url))


def _held_by_others(holder: object) -> int:
    with _lock:
        return sum(held for other, (_, held) in _holders.items() if other is not holder)


@cache
def _start_sweeping() -> None:
    threading.Thread(target=_sweep, name="sweep", daemon=True).start()


def _sweep() -> None:
    """Left to itself, Streamlit drops an expired session only when another visitor leaves."""
    server, pause = runtime.get_instance(), max(st.get_option("server.disconnectedSessionTTL") / 8, 0.5)
    while True:
        time.sleep(pause)
        with _lock:
            sessions = [session for session, _ in _holders.values()]
        if not all(map(server.is_active_session, sessions)):
            manager: Any = server._session_mgr  # there is no public way; test_quota.py holds this one
            with manager._storage_lock:
                manager._session_storage._cache.expire()
            release_unused()
