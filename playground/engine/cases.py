"""A caller's X, y, counts and class weights, once they are known to be fit to learn from."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import (
    LARGEST,
    Floats,
    Ints,
    as_counts,
    as_features,
    as_labels,
    without_zero_counts,
)
from playground.engine.objective import Rows
from playground.engine.scaling import Scaling

ClassWeight = Literal["balanced"] | None


@dataclass(frozen=True, eq=False)
class Cases:
    """Rows with a count of zero are left out."""

    X: Floats
    y: Ints
    classes: int
    counts: Ints | None  # the cases that each row stands for
    class_weight: ClassWeight

    @classmethod
    @np.errstate(over="ignore", invalid="ignore")
    def of(
        cls, X: ArrayLike, y: ArrayLike, counts: ArrayLike | None = None, class_weight: ClassWeight = None
    ) -> "Cases":
        X = as_features(X)
        y = as_labels(y, len(X))
        if X.size == 0:
            raise ValueError("X needs at least one row and one feature.")
        X, y, counts = without_zero_counts(X, y, as_counts(counts, len(X)))
        if not (np.linalg.norm(X) < LARGEST or np.abs(X).max() < LARGEST):  # the first is quicker
            if np.isfinite(X).all():
                raise ValueError(f"X has values beyond {LARGEST:g}. Use larger units.")
            raise ValueError("X has missing (NaN) or infinite values. Drop or fill those rows.")
        if y.min() == y.max():
            raise ValueError(f"y has only one class ({y[0]}). At least two are needed.")
        classes = int(y.max()) + 1
        if classes > len(y) or not np.bincount(y).all():
            raise ValueError(f"y must use every class index from 0 to {classes - 1}, but some have no cases.")
        check_class_weight(class_weight)
        return cls(X, y, classes, counts, class_weight)

    @property
    def features(self) -> int:
        return int(self.X.shape[1])

    @property
    def total(self) -> int:
        return len(self.y) if self.counts is None else int(self.counts.sum())

    def scaling(self, standardize: bool) -> Scaling:
        return Scaling.of(self.X, standardize, counts=self.counts)

    def without_class_weights(self, rows: Rows) -> Rows:
        """These cases' rows as the plain loss counts them."""
        return Rows(rows.x, rows.y, None if self.counts is None else self.counts / self.counts.mean())

    def rows(self, scaling: Scaling | None = None) -> Rows:
        rows = Rows.of(self.X, self.y, self.classes, row_weights(self.y, self.counts, self.class_weight))
        if scaling:
            scaling.apply_in_place(rows.x)
        return rows


def check_class_weight(class_weight: object) -> None:
    if not (class_weight is None or (isinstance(class_weight, str) and class_weight == "balanced")):
        raise ValueError(f'class_weight must be None or "balanced", not {class_weight!r}.')


def class_weights(y: Ints, counts: Floats | Ints | None) -> Floats:
    """n / (K · the class's size) for each row, so that every class weighs the same in all."""
    sizes = np.bincount(y, counts)
    return np.asarray(sizes.sum() / (np.count_nonzero(sizes) * sizes[y]))


def row_weights(y: Ints, counts: Floats | Ints | None, class_weight: ClassWeight) -> Floats | None:
    """Each row's count times its class's weight, or None if both are 1."""
    if class_weight is None:
        return None if counts is None else counts.astype(np.float64)
    return class_weights(y, counts) * (1 if counts is None else counts)
