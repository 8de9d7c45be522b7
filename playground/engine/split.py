"""Setting rows aside to test on."""

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Ints, as_counts, as_labels, check_amount, seeded
from playground.engine.limits import check_cases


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


def hold_out_counts(y: ArrayLike, counts: ArrayLike, fraction: float, seed: int = 0) -> tuple[Ints, Ints]:
    """How many of each row's cases train, and how many test, under `hold_out` on the repeated rows."""
    y = as_labels(y)
    cases = as_counts(counts, len(y))
    if cases is None:
        raise ValueError("counts must hold one number for each row. Without counts, use hold_out.")
    check_amount(fraction, "fraction")
    if fraction == 0:
        return cases, np.zeros_like(cases)
    check_cases(int(cases.sum()), "Hold none out.")
    row_of = np.repeat(np.arange(len(y)), cases)
    held = np.bincount(row_of[hold_out(y[row_of], fraction, seed)[1]], minlength=len(y))
    return cases - held, held
