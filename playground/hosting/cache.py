"""A visitor's cache on a server: it shares what built-in data gives, and shows progress."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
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

Shelf = LRUCache[Hashable, tuple[Any, int]]

# Large results have a shelf of their own, so that one long run cannot push out everyone's scenes.
_small, _large = (Shelf(size, getsizeof=lambda entry: entry[1]) for size in (32_000_000, 100_000_000))
_lock = threading.Lock()
_one_large_file_at_a_time = threading.Lock()  # reading takes several times a file's size in memory


class ServerCache(Cache):
    @contextmanager
    def showing_progress(self) -> Iterator[None]:
        """Around a run of the page."""
        self.bar, self.started = st.container(key="progress").empty(), time.monotonic()
        yield
        self.bar.empty()
        if self.entries and self._is_slow():
            process.trim()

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
            else:
                self.bar.empty()

        return report

    def course_file(self, name: str) -> bytes | None:
        return hosted_course(name) or super().course_file(name)

    def most_values(self) -> int | None:
        return quota.most_values(self)

    def count_towards_quota(self, file_bytes: int) -> None:
        datasets = (made for (_, slot), (_, made) in self.entries.items() if slot == "dataset")
        quota.hold(self, file_bytes, sum(made.X.size for made in datasets if isinstance(made, Dataset)))

    @contextmanager
    def reading(self, size: int) -> Iterator[None]:
        large = size > SMALL_FILE_BYTES
        with (
            self.bar,
            st.spinner("Reading your file…", show_time=True),
            _one_large_file_at_a_time if large else nullcontext(),
        ):
            yield
        if large:
            process.trim()

    def _is_slow(self) -> bool:
        return time.monotonic() - self.started > QUIET_SECONDS
