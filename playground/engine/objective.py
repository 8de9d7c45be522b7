"""What training minimises, as one value: the rows, their weights and the penalty."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from playground.engine import logistic
from playground.engine.arrays import BLOCK, Floats, Ints, slices


@dataclass(eq=False)
class Rows:
    x: Floats
    y: Floats
    weights: Floats | None = None  # (n,), averaging 1 over the whole data; None if the rows count alike

    @classmethod
    def of(cls, X: Floats, labels: Ints, classes: int, weights: Floats | Ints | None = None) -> "Rows":
        scored = np.arange(classes)[-score_count(classes) :]
        y = (labels == scored[:, None]).astype(np.float64)
        return cls(with_ones(X), y, None if weights is None else weights / weights.mean())

    def __len__(self) -> int:
        return int(self.x.shape[1])

    def __getitem__(self, chosen: slice | Ints) -> "Rows":
        weights = None if self.weights is None else self.weights[chosen]
        if isinstance(chosen, slice):
            return Rows(self.x[:, chosen], self.y[:, chosen], weights)
        return Rows(self.x.take(chosen, axis=1), self.y.take(chosen, axis=1), weights)  # keeps the layout

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of a theta for these rows."""
        return len(self.y), len(self.x)

    @property
    def labels(self) -> Ints:
        labels: Ints = self.y[0].astype(np.intp) if len(self.y) == 1 else self.y.argmax(axis=0)
        return labels

    @property
    def row_weights(self) -> Floats | float:
        return 1.0 if self.weights is None else self.weights

    @cached_property
    def blocks(self) -> list["Rows"]:
        size = min(BLOCK // len(self.y), 4 * BLOCK // len(self.x))
        return [self[part] for part in slices(len(self), max(size, 256))]

    def gathered(self, chosen: Ints) -> "Rows":
        """With each row's values side by side. Stored links rely on the rounding that this gives."""
        return Rows(
            self.x[:, chosen], self.y[:, chosen], None if self.weights is None else self.weights[chosen]
        )

    def batches(self, size: int) -> Iterator[logistic.Batch]:
        for first in range(0, len(self), size):
            part = slice(first, first + size)
            yield self.x[:, part], self.y[:, part], 1.0 if self.weights is None else self.weights[part]

    def sample(self, size: int) -> "Rows":
        """At most `size` rows, spread evenly."""
        return self if len(self) <= size else self[np.arange(size) * len(self) // size]

    def total(self, values: Floats) -> Floats:
        """The weighted sum of a value for each row, along the last axis."""
        return np.asarray(values.sum(axis=-1) if self.weights is None else values @ self.weights)


class Point(NamedTuple):
    theta: Floats
    loss: float
    objective: float
    gradient: Floats  # without L1, which has none at zero


@dataclass(eq=False)
class Objective:
    """The weighted mean of the rows' log losses, plus (λ/2)·‖w‖² + λ₁·‖w‖₁."""

    rows: Rows
    l2: Floats
    l1: Floats | None = None

    def penalty(self, theta: Floats) -> Floats:
        return logistic.penalty(theta, self.l2, self.l1)

    def loss(self, theta: Floats) -> float:
        rows = self.rows
        return float(rows.total(logistic.row_losses(theta @ rows.x, rows.y))) / len(rows)

    def value(self, theta: Floats) -> float:
        return self.loss(theta) + float(self.penalty(theta))

    def gradient(self, theta: Floats) -> Floats:
        return logistic.gradient(theta, self.rows.x, self.rows.y, self.l2, self.rows.row_weights)

    def slope(self, theta: Floats) -> Floats:
        """The gradient with L1's pull, which at zero cancels as much of it as it can. Zero at the optimum."""
        gradient = self.gradient(theta)
        if self.l1 is None:
            return gradient
        at_zero = logistic.soft_threshold(gradient, self.l1)
        return np.where(theta == 0, at_zero, gradient + self.l1 * np.sign(theta))

    def hessian(self, theta: Floats) -> Floats:
        """The second derivatives, as a square matrix over theta's entries."""
        return self.loss_hessian(theta) + np.diag(np.tile(self.l2, len(theta)))

    def loss_hessian(self, theta: Floats) -> Floats:
        p = logistic.softmax(for_each_class(theta @ self.rows.x), axis=0)
        hessian = curvature(p * np.sqrt(self.rows.row_weights), self.rows.x)
        scored = slice(-len(theta), None)
        return hessian[scored, :, scored].reshape(theta.size, theta.size) / len(self.rows)

    def at(self, theta: Floats) -> Point:
        loss = self.loss(theta)
        return Point(theta, loss, loss + float(self.penalty(theta)), self.gradient(theta))

    @cached_property
    def units(self) -> Floats:
        """The natural size of the slope along each column of theta, which goes with its feature's size."""
        squares = sum(block.total(block.x**2) for block in self.rows.blocks) / len(self.rows) + self.l2
        return np.sqrt(np.where(squares > 0, squares, 1.0))


def curvature(p: Floats, x: Floats) -> Floats:
    """The summed loss's second derivatives, as (K, d+1, K, d+1), from all K classes' probabilities.

    Each pair of classes adds Σ p_j p_k x xᵀ, which for two classes is the familiar Σ p (1 − p) x xᵀ.
    """
    hessian = np.zeros((len(p), len(x), len(p), len(x)))
    roots = np.sqrt(p)
    for j, k in combinations(range(len(p)), 2):
        weighted = x * (roots[j] * roots[k])
        pair = weighted @ weighted.T
        hessian[j, :, j] += pair
        hessian[k, :, k] += pair
        hessian[j, :, k] -= pair
        hessian[k, :, j] -= pair
    return hessian


def score_count(classes: int) -> int:
    """C: two classes need one score, since the other's can stay at zero."""
    return 1 if classes == 2 else classes


def for_each_class(z: Floats) -> Floats:
    """Scores as (..., K, n): a sigmoid's z becomes (0, z)."""
    return np.concatenate([np.zeros(z.shape), z], axis=-2) if z.shape[-2] == 1 else z


def with_ones(X: Floats) -> Floats:
    x = np.empty((X.shape[1] + 1, len(X)))
    x[-1] = 1
    for part in slices(len(X), BLOCK // len(x)):
        x[:-1, part] = X[part].T
    return x


def strengths(l2: float | Floats, features: int) -> Floats:
    """λ for each column of theta. The bias goes free."""
    strength = np.zeros(features + 1)
    strength[:-1] = l2
    return strength


def l1_strengths(l1: float | Floats, features: int) -> Floats | None:
    return strengths(l1, features) if np.any(l1) else None
