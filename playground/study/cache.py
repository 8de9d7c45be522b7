"""Results that are worth keeping. Losing any of them costs time and nothing else."""

from collections.abc import Callable, Collection, Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from playground import engine
from playground.data import DataError

Result = TypeVar("Result")


@cache
def built_in_courses() -> dict[str, bytes]:
    found = sorted((files("playground") / "courses").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".json"): file.read_bytes() for file in found if file.name.endswith(".json")
    }


class Cache:
    """One visitor's. A host may override all but the first two methods."""

    reads_files = True  # whether the host has the reader, and so pandas

    def __init__(self) -> None:
        self.entries: dict[tuple[Hashable, str], tuple[Hashable, Any]] = {}

    def own(self, owner: Hashable, slot: str, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Each slot keeps its latest result, or refusal. Slots named `kind/…` share what they hold."""
        kind = owner, slot.partition("/")[0]
        alike = (
            entry for (whose, at), entry in self.entries.items() if (whose, at.partition("/")[0]) == kind
        )
        entry = next((entry for entry in alike if entry[0] == key), None)
        if entry is None:
            try:
                entry = key, compute()
            except DataError as refusal:
                entry = key, _copy_of(refusal)
        self.entries[owner, slot] = entry
        if isinstance(entry[1], DataError):
            raise _copy_of(entry[1])
        found: Result = entry[1]
        return found

    def keep_only(self, owners: Collection[Hashable]) -> None:
        self.entries = {place: entry for place, entry in self.entries.items() if place[0] in owners}

    def shared(
        self, slot: str, key: Hashable, compute: Callable[[], Result], size: Callable[[Result], int]
    ) -> Result:
        """For what is made from built-in data alone, which other visitors may be given too."""
        return self.own(None, slot, key, compute)

    def progress(self, label: str) -> engine.Progress | None:
        return None

    def course_file(self, name: str) -> bytes | None:
        """The course that a link can open by this name."""
        return built_in_courses().get(name)

    def most_values(self) -> int | None:
        """That a file's X may hold."""
        return None

    def read(self, owner: Hashable, size: int, work: Callable[[], Result]) -> Result:
        """Do the reading of a file of this many bytes."""
        return work()


def _copy_of(refusal: DataError) -> DataError:
    """Without the traceback, which would keep its frames' data alive."""
    return type(refusal)(str(refusal), refusal.choice, refusal.answers)
