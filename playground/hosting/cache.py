"""A visitor's cache on a server: it shares what built-in data gives, and shows progress."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import streamlit as st
from cachetools import LRUCache

from playground import engine
from playground.data import Dataset
from playground.hosting import process, quota
from playground.hosting.courses import hosted_course
from playground.study.cache import Cache, Result
from playground.study.uploads import SMALL_FILE_BYTES

SMALLEST_ENTRY = 100_000  # bytes; also bounds the number of entries
LARGE_ENTRY = 2_000_000
QUIET_SECONDS = 0.5
HURRIED_SECONDS = 0.4  # that work may be heading for
POLL_SECONDS = 0.1
LONGEST_WAIT_SECONDS = 0.3  # at each report, so that long work still ends under a busy hall

Shelf = LRUCache[Hashable, tuple[Any, int]]

# Large results have a shelf of their own, so that one long run cannot push out everyone's scenes.
_small, _large = (Shelf(size, getsizeof=lambda entry: entry[1]) for size in (32_000_000, 100_000_000))
_lock = threading.Lock()
_large_files = ThreadPoolExecutor(1)  # one at a time: reading takes several times a file's size in memory
_small_files = ThreadPoolExecutor(4)
_quick_runs: set["ServerCache"] = set()  # of the page, under way now


class ServerCache(Cache):
    def __init__(self) -> None:
        super().__init__()
        self.readings: dict[Hashable, Future[Any]] = {}  # they outlive a run that is cut short
        self.on_own_computer = False

    @contextmanager
    def showing_progress(self, offer_cancel: Callable[[], None]) -> Iterator[None]:
        """Around a run of the page."""
        with st.container(key="progress"):
            self.bar, beside_bar = st.empty(), st.empty()

        def draw_cancel() -> None:
            with beside_bar:
                offer_cancel()

        self.started, self.on_own_computer = time.monotonic(), quota.is_own_computer()
        self.when_slow: list[Callable[[], None]] = [draw_cancel]  # what must not wait for long work
        _quick_runs.add(self)
        try:
            yield
        finally:
            self.when_slow = []
            was_slow = self not in _quick_runs
            _quick_runs.discard(self)
        self.bar.empty()
        beside_bar.empty()
        self.readings = {}
        if was_slow:
            process.trim()

    @contextmanager
    def in_a_hurry(self) -> Iterator[Cache]:
        """This cache for work outside a run of the page, which gives up rather than keep anyone waiting."""
        _quick_runs.add(hurried := _HurriedCache(self))
        try:
            yield hurried
        finally:
            _quick_runs.discard(hurried)

    def shared(
        self, slot: str, key: Hashable, compute: Callable[[], Result], size: Callable[[Result], int]
    ) -> Result:
        shared_key = slot.partition("/")[0], key
        with _lock:
            entry = _small.get(shared_key) or _large.get(shared_key)
        if entry is None:
            result = compute()
            weight = SMALLEST_ENTRY + size(result)
            shelf = _small if weight < LARGE_ENTRY else _large
            with _lock:
                entry = shelf.setdefault(shared_key, (result, min(weight, int(shelf.maxsize))))
        found: Result = entry[0]
        return found

    def progress(self, label: str) -> engine.Progress:
        def report(fraction: float) -> None:
            """Drawing, even of nothing, is also what lets Streamlit cut the work short for a newer action."""
            if self._is_slow():
                self.bar.progress(min(max(float(fraction), 0.0), 1.0), label)
                _give_way()
            else:
                self.bar.empty()

        return report

    def course_file(self, name: str) -> bytes | None:
        return hosted_course(name) or super().course_file(name)

    def most_values(self) -> int | None:
        return None if self.on_own_computer else quota.most_values(self)

    def count_towards_quota(self, file_bytes: int) -> None:
        datasets = (made for (_, slot), (_, made) in self.entries.items() if slot == "dataset")
        quota.hold(self, file_bytes, sum(made.X.size for made in datasets if isinstance(made, Dataset)))

    def read(self, owner: Hashable, size: int, work: Callable[[], Result]) -> Result:
        """On another thread, so that this one can be cut short meanwhile."""
        if owner not in self.readings:
            self.readings[owner] = (_large_files if size > SMALL_FILE_BYTES else _small_files).submit(work)
        while not wait([self.readings[owner]], POLL_SECONDS).done:
            if self._is_slow():
                self.bar.info(f"Reading your file… {time.monotonic() - self.started:.0f} s")
        reading = self.readings.pop(owner)
        if size > SMALL_FILE_BYTES:
            process.trim()
        found: Result = reading.result()
        return found

    def _is_slow(self) -> bool:
        """From the first time that it is, the run gives way to quick ones, and can be cancelled."""
        if self in _quick_runs and time.monotonic() - self.started > QUIET_SECONDS:
            _quick_runs.discard(self)
            for draw in self.when_slow:
                draw()
        return self not in _quick_runs


class TooSlow(Exception):
    pass


class _HurriedCache(ServerCache):
    def __init__(self, original: ServerCache) -> None:
        super().__init__()
        self.original, self.entries, self.started = original, original.entries, time.monotonic()

    def progress(self, label: str) -> engine.Progress:
        def report(fraction: float) -> None:
            if time.monotonic() - self.started > fraction * HURRIED_SECONDS:
                raise TooSlow

        return report

    def most_values(self) -> int | None:
        return self.original.most_values()

    def read(self, owner: Hashable, size: int, work: Callable[[], Result]) -> Result:
        raise TooSlow


def _give_way() -> None:
    """Python runs one thread at a time, so one visitor's long work would slow everyone's short."""
    until = time.monotonic() + LONGEST_WAIT_SECONDS
    while _quick_runs and time.monotonic() < until:
        time.sleep(0.01)
