"""Setting rows aside to test on."""

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Ints, as_counts, as_labels, check_amount, check_count, seeded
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


def fold_counts(y: Ints, counts: Ints | None, folds: int, seed: int) -> Ints:
    """(folds, n): how many of each row's cases each fold holds. Each class is dealt out like cards."""
    check_count(folds, "folds", least=2)
    if counts is not None:
        check_cases(int(counts.sum()), "Do without cross-validation.")
    row_of = np.repeat(np.arange(len(y)), 1 if counts is None else counts)
    if folds > len(row_of) or np.bincount(y[row_of]).min() < 2:
        raise ValueError("Cross-validation needs a case for each fold, and two cases of each class.")
    shuffled = row_of[seeded(seed).permutation(len(row_of))]
    dealt = shuffled[np.argsort(y[shuffled], kind="stable")]
    return np.array([np.bincount(dealt[fold::folds], minlength=len(y)) for fold in range(folds)])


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
