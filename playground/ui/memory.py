"""Results that are worth keeping between reruns.

What is made from the built-in data is shared between visitors, up to a fixed size. What is made
from a visitor's own rows stays in that visit, which keeps only the latest result of each kind.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from playground.ui.visit import Visit

SMALLEST_ENTRY = 100_000  # bytes; also bounds the number of entries
LARGE_ENTRY = 2_000_000

Result = TypeVar("Result")

Shelf = LRUCache[Hashable, tuple[Any, int]]

# Large results have a shelf of their own, so that one long run cannot push out everyone's scenes.
_small, _large = (Shelf(size, getsizeof=lambda entry: entry[1]) for size in (32_000_000, 100_000_000))
_lock = threading.Lock()


def remembered(
    visit: Visit,
    kind: str,
    key: Hashable,
    compute: Callable[[], Result],
    size: Callable[[Result], int] = lambda _: 0,
) -> Result:
    """`kind` names the result, with an optional `/slot` where a visit keeps several of a kind."""
    if visit.private:
        return _kept(visit, kind, key, compute)
    shared_key = (kind.partition("/")[0], key)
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


def _kept(visit: Visit, kind: str, key: Hashable, compute: Callable[[], Result]) -> Result:
    same = [
        entry for slot, entry in visit.remembered.items() if slot.partition("/")[0] == kind.partition("/")[0]
    ]
    entry = next((entry for entry in same if entry[0] == key), None) or (key, compute())
    visit.remembered[kind] = entry
    found: Result = entry[1]
    return found
