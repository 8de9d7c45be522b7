"""Standardising features, and converting parameters between descent's coordinates and the data's."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.engine.arrays import BLOCK, Floats, as_counts, as_features, slices
from playground.engine.model import as_parameters


@dataclass(frozen=True, eq=False)
class Scaling:
    """Descent sees (x − mean) / scale."""

    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, X: ArrayLike, standardize: bool = True, *, counts: ArrayLike | None = None) -> "Scaling":
        X = as_features(X)
        counts = as_counts(counts, len(X))
        mean, scale = np.zeros(X.shape[1]), np.ones(X.shape[1])
        if standardize:
            if counts is not None and not counts.all():
                X, counts = X[counts > 0], counts[counts > 0]
            cases = len(X) if counts is None else counts.sum()
            low, high = X.min(axis=0), X.max(axis=0)
            constant = is_constant(low, high)
            width = np.where(constant, 1.0, high - low)
            mean = np.where(constant, low, X.mean(axis=0) if counts is None else counts @ X / cases)
            squares = np.zeros(len(mean))
            for part in slices(len(X), BLOCK // len(mean)):
                deviations = (X[part] - mean) / width  # so that squaring cannot underflow
                repeated = deviations if counts is None else deviations * counts[part, None]
                squares += np.einsum("nd,nd->d", repeated, deviations)
            spread = np.sqrt(squares / cases)
            scale = np.where(constant, np.maximum(np.abs(low), 1.0), width * spread)
        return cls(mean, scale)

    def apply(self, X: ArrayLike) -> Floats:
        scaled = as_features(X, len(self.mean)) - self.mean
        scaled /= self.scale
        return scaled

    def apply_in_place(self, x: Floats) -> None:
        """The same for features stored as the rows of x, without a second copy of large data."""
        x[:-1] -= self.mean[:, None]
        x[:-1] /= self.scale[:, None]

    def to_data_units(self, theta: ArrayLike) -> Floats:
        converted = as_parameters(theta).copy()
        converted[..., :-1] /= self.scale
        converted[..., -1] -= converted[..., :-1] @ self.mean
        return converted

    def to_descent_units(self, theta: ArrayLike) -> Floats:
        converted = as_parameters(theta).copy()
        converted[..., -1] += converted[..., :-1] @ self.mean
        converted[..., :-1] *= self.scale
        return converted


def is_constant(low: Floats, high: Floats) -> NDArray[np.bool_]:
    """Whether a column's values differ by no more than rounding, as 0.3 and 0.1 + 0.2 do."""
    return high - low <= 1e-15 * np.abs(high)
