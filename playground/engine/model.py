"""What given parameters say about given rows. Leading axes of theta, such as frames, are vectorised."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import BLOCK, Floats, Ints, as_features, as_floats, as_labels, slices
from playground.engine.formulas import sigmoid, softmax
from playground.engine.objective import (
    Rows,
    for_each_class,
    loss_gradient,
    probabilities,
    strengths,
    total_loss,
    with_ones,
)
from playground.engine.progress import Progress, throttled


@dataclass(frozen=True, eq=False)
class Model:
    """Weights (d,) and a scalar bias for a sigmoid; (d, K) and (K,) for a softmax."""

    weights: Floats
    bias: float | Floats

    def __post_init__(self) -> None:
        weights, bias = np.atleast_1d(as_floats(self.weights, "weights")), as_floats(self.bias, "bias")
        if weights.ndim > 2 or bias.shape != weights.shape[1:]:
            raise ValueError("A model needs weights (d,) and one bias, or weights (d, K) and K biases.")
        object.__setattr__(self, "weights", weights)
        object.__setattr__(self, "bias", bias if bias.ndim else float(bias))

    @classmethod
    def from_parameters(cls, theta: ArrayLike) -> "Model":
        theta = as_parameters(theta).copy()
        return cls(theta[0, :-1], theta[0, -1]) if len(theta) == 1 else cls(theta[:, :-1].T, theta[:, -1])

    @property
    def parameters(self) -> Floats:
        return np.column_stack([np.atleast_2d(self.weights.T), np.atleast_1d(self.bias)])

    def scores(self, X: ArrayLike) -> Floats:
        """(n, K). Two classes give (0, z)."""
        return class_scores(self.parameters, X)

    def probabilities(self, X: ArrayLike) -> Floats:
        """(n, K), also for two classes."""
        return class_probabilities(self.parameters, X)

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> Ints:
        return predicted_classes(self.probabilities(X), threshold)


def as_parameters(theta: ArrayLike) -> Floats:
    theta = as_floats(theta, "theta")
    if theta.ndim < 2:
        raise ValueError(f"theta must have shape (..., C, d+1), not {theta.shape}.")
    return theta


def parameters_and_rows(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Rows]:
    theta = as_parameters(theta)
    X = as_features(X, theta.shape[-1] - 1)
    if len(X) == 0:
        raise ValueError("X needs at least one row.")
    scores = theta.shape[-2]
    if scores == 2:
        raise ValueError("Two classes take one row of theta: the second class's score minus the first's.")
    classes = max(scores, 2)
    return theta, Rows.of(X, as_labels(y, len(X), classes), classes)


def class_scores(theta: ArrayLike, X: ArrayLike) -> Floats:
    """(..., n, K)."""
    theta = as_parameters(theta)
    return for_each_class(theta @ with_ones(as_features(X, theta.shape[-1] - 1))).mT


def class_probabilities(theta: ArrayLike, X: ArrayLike) -> Floats:
    """(..., n, K). The softmax of (0, z) is (1 − σ(z), σ(z))."""
    return softmax(class_scores(theta, X))


def predicted_classes(probabilities: ArrayLike, threshold: float = 0.5) -> Ints:
    """Class 1 where its probability reaches the threshold; with more classes, the likeliest."""
    p = as_floats(probabilities, "probabilities")
    return np.asarray(p[..., 1] >= threshold if p.shape[-1] == 2 else p.argmax(axis=-1), dtype=np.intp)


def gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> Floats:
    """The objective's gradient, shaped like theta."""
    theta, rows = parameters_and_rows(theta, X, y)
    p = probabilities(theta @ rows.x)
    return loss_gradient(p, rows.y, rows.x) + strengths(l2, len(rows.x) - 1) * theta


def mean_losses(theta: ArrayLike, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> Floats:
    """The mean log loss of each theta."""
    return losses_on(*parameters_and_rows(theta, X, y), throttled(progress))


def losses_on(theta: Floats, rows: Rows, report: Progress) -> Floats:
    return mean_over_rows(lambda z, block: total_loss(z, probabilities(z), block), theta, rows, report)


def accuracies(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, threshold: float = 0.5, progress: Progress | None = None
) -> Floats:
    """The share of rows that each theta classifies rightly."""
    cut = lowest_score_reaching(threshold)

    def count_right(z: Floats, block: Rows) -> Floats:
        right = (z[:, 0] >= cut) == (block.y[0] > 0) if z.shape[1] == 1 else z.argmax(axis=1) == block.labels
        return np.asarray(np.bitwise_count(np.packbits(right, axis=-1)).sum(axis=-1), dtype=np.float64)

    return mean_over_rows(count_right, *parameters_and_rows(theta, X, y), throttled(progress))


def lowest_score_reaching(threshold: float) -> float:
    """Comparing scores spares the sigmoid. This is logit(threshold), but true to the sigmoid's rounding."""
    low, high = -750.0, 750.0
    for _ in range(72):
        middle = (low + high) / 2
        low, high = (low, middle) if sigmoid(middle) >= threshold else (middle, high)
    return high if threshold > 0 else -np.inf


def mean_over_rows(
    total: Callable[[Floats, Rows], Floats], theta: Floats, rows: Rows, report: Progress
) -> Floats:
    """Average `total(z, block)` for each theta, a few frames and rows at a time to bound the memory."""
    frames = theta.reshape(-1, *rows.shape)
    totals = np.zeros(len(frames))
    done = 0
    # Many frames on few rows make a squarer product, which is quicker than one frame on many rows.
    for stretch in slices(len(rows), max(BLOCK // (len(frames) * len(rows.y) or 1), 2048)):
        block = rows[stretch]
        for part in slices(len(frames), BLOCK // block.y.size):
            z = frames[part].reshape(-1, len(block.x)) @ block.x
            totals[part] += total(z.reshape(-1, *block.y.shape), block)
            report((done + len(block) * part.stop / len(frames)) / len(rows))
        done += len(block)
    return totals.reshape(theta.shape[:-2]) / len(rows)
