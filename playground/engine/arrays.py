"""The engine's array types, and the checks that turn a caller's values into them."""

import math
from collections.abc import Iterator
from numbers import Integral, Real
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

LARGEST = 1e150  # the square of anything larger is close to overflowing
Z_95 = NormalDist().inv_cdf(0.975)  # 1.96 standard errors either side make a 95% interval
BLOCK = 64_000  # numbers worked on at once: few enough to stay in the processor's cache


def slices(count: int, size: int) -> Iterator[slice]:
    size = max(size, 1)
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def as_floats(values: ArrayLike, name: str) -> Floats:
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of numbers.") from error


def as_features(X: ArrayLike, columns: int | None = None) -> Floats:
    """X as (n, d)."""
    X = as_floats(X, "X")
    if X.ndim < 2:
        X = X.reshape(-1, 1)
    if X.ndim != 2:
        raise ValueError(f"X must have shape (n, d) or (n,), not {X.shape}.")
    if columns is not None and X.shape[1] != columns:
        raise ValueError(f"X has {X.shape[1]} feature(s), but the model has {columns}.")
    return X


def as_labels(y: ArrayLike, rows: int | None = None, classes: int | None = None) -> Ints:
    """y as (n,) class indices."""
    labels = np.asarray(y)
    if labels.ndim != 1 or rows not in (None, len(labels)):
        raise ValueError(f"y must hold one label for each row, but its shape is {labels.shape}.")
    if labels.dtype.kind not in "biu":
        labels = as_floats(labels, "y")
        if not np.all((np.abs(labels) < 2**53) & (labels == np.round(labels))):
            raise ValueError("y must hold class indices 0, 1, 2 and so on, with none missing.")
    labels = labels.astype(np.intp, copy=False)
    if labels.min(initial=0) < 0:
        raise ValueError("y must hold class indices 0, 1, 2 and so on, but it has a negative label.")
    if classes is not None and labels.max(initial=0) >= classes:
        raise ValueError(f"y has the label {labels.max()}, but the classes are 0 to {classes - 1}.")
    return labels


def as_counts(counts: ArrayLike | None, rows: int) -> Ints | None:
    """The cases that each row stands for."""
    if counts is None:
        return None
    counts = as_floats(counts, "counts")
    if counts.shape != (rows,):
        raise ValueError(f"counts must hold one number for each of {rows:,} rows, not shape {counts.shape}.")
    if not np.all((counts >= 0) & (counts == np.round(counts))):
        raise ValueError("counts must be whole numbers, zero or more.")
    if rows and not (counts.max() < 2**53 and 0 < counts.sum() < 2**53):
        raise ValueError("counts must add up to at least one case, and to fewer than 2⁵³.")
    return counts.astype(np.int64)


def without_zero_counts(X: Floats, y: Ints, counts: Ints | None) -> tuple[Floats, Ints, Ints | None]:
    if counts is None or counts.all():
        return X, y, counts
    return X[counts > 0], y[counts > 0], counts[counts > 0]


def check_amount(value: object, name: str) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
        raise ValueError(f"{name} must be a finite number, zero or more, not {value!r}.")


def check_count(value: object, name: str, least: int = 0) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def seeded(seed: int) -> np.random.RandomState:
    """RandomState's streams are frozen, so a seed gives the same numbers under every future numpy."""
    check_count(seed, "seed")
    return np.random.RandomState(seed)
