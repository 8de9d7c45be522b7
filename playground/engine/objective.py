"""What training minimises, and its derivatives: the mean log loss plus (λ/2)·‖w‖².

Rows of data are stored as columns here, so that numpy's inner loops run along the long axis:

    x  (d+1, n)     the features, then a row of ones for the bias
    y  (C, n)       the label (two classes) or its one-hot vector (more)
    z  (..., C, n)  the scores, theta @ x
    p  (..., C, n)  the probabilities
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from playground.engine.arrays import BLOCK, Floats, Ints, slices
from playground.engine.formulas import log_loss, sigmoid, softmax, softmax_loss, sum_of_logs
from playground.engine.progress import Progress, ignore


@dataclass(frozen=True, eq=False)
class Rows:
    x: Floats
    y: Floats

    @classmethod
    def of(cls, X: Floats, labels: Ints, classes: int) -> "Rows":
        scored = np.arange(classes)[-score_count(classes) :]
        return cls(with_ones(X), (labels == scored[:, None]).astype(np.float64))

    def __len__(self) -> int:
        return int(self.x.shape[1])

    def __getitem__(self, chosen: slice | Ints) -> "Rows":
        if isinstance(chosen, slice):
            return Rows(self.x[:, chosen], self.y[:, chosen])
        return Rows(self.x.take(chosen, axis=1), self.y.take(chosen, axis=1))  # `take` keeps the layout

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of a theta for these rows."""
        return len(self.y), len(self.x)

    @property
    def labels(self) -> Ints:
        labels: Ints = self.y[0].astype(np.intp) if len(self.y) == 1 else self.y.argmax(axis=0)
        return labels

    @cached_property
    def negatives(self) -> Floats:
        return np.asarray(1 - self.y[0])

    @cached_property
    def blocks(self) -> list["Rows"]:
        size = min(BLOCK // len(self.y), 4 * BLOCK // len(self.x))
        return [self[part] for part in slices(len(self), max(size, 256))]

    def sample(self, size: int) -> "Rows":
        """At most `size` rows, spread evenly."""
        return self if len(self) <= size else self[np.arange(size) * len(self) // size]


def score_count(classes: int) -> int:
    """C: two classes need one score, since the other's can stay at zero."""
    return 1 if classes == 2 else classes


def with_ones(X: Floats) -> Floats:
    x = np.empty((X.shape[1] + 1, len(X)))
    x[-1] = 1
    for part in slices(len(X), BLOCK // len(x)):
        x[:-1, part] = X[part].T
    return x


def for_each_class(z: Floats) -> Floats:
    """Scores as (..., K, n): a sigmoid's z becomes (0, z)."""
    return np.concatenate([np.zeros(z.shape), z], axis=-2) if z.shape[-2] == 1 else z


def probabilities(z: Floats) -> Floats:
    return sigmoid(z) if z.shape[-2] == 1 else softmax(z, axis=-2)


def loss_gradient(p: Floats, y: Floats, x: Floats) -> Floats:
    """The slope of the log loss: each row's error times its input, averaged over the rows."""
    n = x.shape[1]
    gradient: Floats = (p - y) @ x.T / n
    return gradient


def total_loss(z: Floats, p: Floats, rows: Rows) -> Floats:
    """The log loss summed over the rows, reusing the exponentials that went into p."""
    # Any one class gives the softmax's denominator: −ln p_true = −ln p_other + (z_other − z_true).
    if len(rows.y) == 1:
        other, lead = p[..., 0, :], z[..., 0, :].dot(rows.negatives)
    else:
        other, lead = p.max(axis=-2), np.vecdot(z.max(axis=-2, keepdims=True) - z, rows.y).sum(axis=-1)
    total: Floats = lead - sum_of_logs(other)
    # That loses digits when the loss is tiny, and fails if p underflowed.
    tiny = 1e-3 * len(rows)
    if all(tiny < loss < math.inf for loss in total.flat):
        return total
    exact = log_loss(z[..., 0, :], rows.y[0]) if len(rows.y) == 1 else softmax_loss(z.mT, rows.labels)
    return np.asarray(exact.sum(axis=-1))


def loss_and_gradient(theta: Floats, rows: Rows) -> tuple[float, Floats]:
    def on(block: Rows) -> tuple[float, Floats]:
        z = theta @ block.x
        p = probabilities(z)
        return float(total_loss(z, p, block)) / len(block), loss_gradient(p, block.y, block.x)

    if len(rows.blocks) == 1:
        return on(rows)
    losses, gradients = zip(*map(on, rows.blocks), strict=True)
    shares = np.array([len(block) for block in rows.blocks]) / len(rows)
    return float(shares @ losses), np.einsum("b,bcj->cj", shares, gradients)


def strengths(l2: float | Floats, features: int) -> Floats:
    """λ for each column of theta. The bias goes free."""
    strength = np.zeros(features + 1)
    strength[:-1] = l2
    return strength


def penalty(theta: Floats, strength: Floats) -> Floats:
    """(λ/2)·‖w‖². Its gradient is `strength * theta`."""
    total: Floats = (strength * theta * theta).sum(axis=(-2, -1)) / 2
    return total


def curvature(all_probabilities: Callable[[Rows], Floats], rows: Rows, tick: Progress) -> Floats:
    """The summed loss's second derivatives, as (K, d+1, K, d+1), from all K classes' probabilities.

    Each pair of classes adds Σ p_j p_k x xᵀ, which for two classes is the familiar Σ p (1 − p) x xᵀ.
    """
    classes = max(len(rows.y), 2)
    hessian = np.zeros((classes, len(rows.x), classes, len(rows.x)))
    for done, block in enumerate(rows.blocks):
        roots = np.sqrt(all_probabilities(block))
        for j, k in combinations(range(classes), 2):
            weighted = block.x * (roots[j] * roots[k])
            pair = weighted @ weighted.T
            hessian[j, :, j] += pair
            hessian[k, :, k] += pair
            hessian[j, :, k] -= pair
            hessian[k, :, j] -= pair
        tick(done / len(rows.blocks))
    return hessian


def loss_hessian(theta: Floats, rows: Rows, tick: Progress = ignore) -> Floats:
    """The mean loss's second derivatives, as a square matrix over theta's entries."""
    hessian = curvature(lambda block: softmax(for_each_class(theta @ block.x), axis=0), rows, tick)
    scored = slice(-len(theta), None)
    return hessian[scored, :, scored].reshape(theta.size, theta.size) / len(rows)
