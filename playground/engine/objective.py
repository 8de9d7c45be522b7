"""What training minimises, and its derivatives: the mean log loss plus (λ/2)·‖w‖².

Rows of data are stored as columns here, so that numpy's inner loops run along the long axis:

    x  (d+1, n)     the features, then a row of ones for the bias
    y  (C, n)       the label (two classes) or its one-hot vector (more)
    z  (..., C, n)  the scores, theta @ x
    p  (..., C, n)  the probabilities
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from playground.engine.arrays import BLOCK, Floats, Ints, slices
from playground.engine.formulas import log_loss, sigmoid, softmax, softmax_loss, sum_of_logs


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
        return Rows(self.x[:, chosen], self.y[:, chosen])

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of a theta for these rows."""
        return len(self.y), len(self.x)

    @property
    def labels(self) -> Ints:
        labels: Ints = self.y[0].astype(np.intp) if len(self.y) == 1 else self.y.argmax(axis=0)
        return labels

    def blocks(self) -> Iterator["Rows"]:
        return (self[part] for part in slices(len(self), min(BLOCK // len(self.y), 8 * BLOCK // len(self.x))))

    def sample(self, size: int) -> "Rows":
        """About `size` rows, spread evenly."""
        return self if len(self) <= size else self[np.linspace(0, len(self) - 1, size).astype(np.intp)]


def score_count(classes: int) -> int:
    """C: two classes need one score, since the other's can stay at zero."""
    return 1 if classes == 2 else classes


def with_ones(X: Floats) -> Floats:
    x = np.ones((X.shape[1] + 1, len(X)))
    for part in slices(len(X), 4 * BLOCK // len(x)):
        x[:-1, part] = X[part].T
    return x


def for_each_class(z: Floats) -> Floats:
    """Scores as (..., K, n): a sigmoid's z becomes (0, z)."""
    return np.concatenate([np.zeros_like(z), z], axis=-2) if z.shape[-2] == 1 else z


def probabilities(z: Floats) -> Floats:
    return sigmoid(z) if z.shape[-2] == 1 else softmax(z, axis=-2)


def loss_gradient(p: Floats, y: Floats, x: Floats) -> Floats:
    """The slope of the log loss: each row's error times its input, averaged over the rows."""
    n = x.shape[1]
    return (p - y) @ x.T / n


def total_loss(z: Floats, p: Floats, rows: Rows) -> Floats:
    """The log loss summed over the rows, reusing the exponentials that went into p."""
    # Any one class gives the softmax's denominator: −ln p_true = −ln p_first + z_first − z_true.
    first = z[..., 0, :].sum(axis=-1)
    true = np.einsum("...cn,cn->...", z, rows.y)
    total: Floats = first - true - sum_of_logs(p[..., 0, :])
    # That subtraction loses digits when the loss is tiny beside the scores, and fails if p underflowed.
    if ((total > 1e-3 * (np.abs(true) + len(rows))) & (total < np.inf)).all():
        return total
    exact = log_loss(z[..., 0, :], rows.y[0]) if len(rows.y) == 1 else softmax_loss(z.mT, rows.labels)
    total = exact.sum(axis=-1)
    return total


def loss_and_gradient(theta: Floats, rows: Rows) -> tuple[float, Floats]:
    loss, gradient = 0.0, np.zeros_like(theta)
    for block in rows.blocks():
        z = theta @ block.x
        p = probabilities(z)
        loss += float(total_loss(z, p, block)) / len(rows)
        gradient += loss_gradient(p, block.y, block.x) * (len(block) / len(rows))
    return loss, gradient


def strengths(l2: float | Floats, features: int) -> Floats:
    """λ for each column of theta. The bias goes free."""
    return np.append(l2 * np.ones(features), 0.0)


def penalty(theta: Floats, strength: Floats) -> Floats:
    """(λ/2)·‖w‖². Its gradient is `strength * theta`."""
    total: Floats = (strength * theta * theta).sum(axis=(-2, -1)) / 2
    return total


def curvature(p: Floats, x: Floats) -> Floats:
    """The summed loss's second derivatives, as (K, d+1, K, d+1), from all K classes' probabilities.

    Each pair of classes adds Σ p_j p_k x xᵀ, which for two classes is the familiar Σ p (1 − p) x xᵀ.
    """
    hessian = np.zeros((len(p), len(x), len(p), len(x)))
    roots = np.sqrt(p)
    for j, k in combinations(range(len(p)), 2):
        weighted = x * (roots[j] * roots[k])
        pair = weighted @ weighted.T
        hessian[j, :, k] = hessian[k, :, j] = -pair
        hessian[j, :, j] += pair
        hessian[k, :, k] += pair
    return hessian


def loss_hessian(theta: Floats, rows: Rows) -> Floats:
    """The mean loss's second derivatives, as a square matrix over theta's entries."""
    hessian = sum(curvature(softmax(for_each_class(theta @ b.x), axis=0), b.x) for b in rows.blocks())
    scored = slice(-len(theta), None)
    return np.asarray(hessian)[scored, :, scored].reshape(theta.size, theta.size) / len(rows)
