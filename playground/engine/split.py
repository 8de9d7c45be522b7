"""Setting rows aside to test on."""

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Ints, as_labels, check_amount, seeded


def hold_out(y: ArrayLike, fraction: float, seed: int = 0) -> tuple[Ints, Ints]:
    """Sorted training and test rows. Each class gives its share, and keeps at least one row to train on."""
    y = as_labels(y)
    check_amount(fraction, "fraction")
    if fraction >= 1:
        raise ValueError(f"fraction must be below 1, to leave rows to train on, not {fraction!r}.")
    order = seeded(seed).permutation(len(y))
    held = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        members = order[y[order] == label]
        held[members[: min(int(fraction * len(members) + 0.5), len(members) - 1)]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)
