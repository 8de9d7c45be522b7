"""Results that are worth keeping. Losing any of them costs time and nothing else."""

from collections.abc import Callable, Collection, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from playground import engine
from playground.data import DataError

Result = TypeVar("Result")


class Cache:
    """One visitor's. A host may override the last three methods."""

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
                entry = (
                    key,
                    DataError(str(refusal), refusal.choice, refusal.answers),
                )  # a traceback would keep its frames alive
        self.entries[owner, slot] = entry
        if isinstance(entry[1], DataError):
            raise DataError(str(entry[1]), entry[1].choice, entry[1].answers)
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

    def reading(self, size: int) -> AbstractContextManager[object]:
        """Around the reading of a file of this many bytes."""
        return nullcontext()
