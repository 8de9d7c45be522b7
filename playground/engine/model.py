"""What given parameters say about given rows. Leading axes of theta, such as frames, are vectorised."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.engine import fast, logistic
from playground.engine.arrays import (
    BLOCK,
    Floats,
    Ints,
    as_counts,
    as_features,
    as_floats,
    as_labels,
    slices,
    without_zero_counts,
)
from playground.engine.logistic import probabilities, row_losses, sigmoid, softmax
from playground.engine.objective import Rows, for_each_class, strengths, with_ones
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


def parameters_and_rows(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, counts: ArrayLike | None = None
) -> tuple[Floats, Rows]:
    theta = as_parameters(theta)
    X = as_features(X, theta.shape[-1] - 1)
    if len(X) == 0:
        raise ValueError("X needs at least one row.")
    scores = theta.shape[-2]
    if scores == 2:
        raise ValueError("Two classes take one row of theta: the second class's score minus the first's.")
    classes = max(scores, 2)
    X, y, counts = without_zero_counts(X, as_labels(y, len(X), classes), as_counts(counts, len(X)))
    return theta, Rows.of(X, y, classes, counts)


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
    reached = (p[..., 1] >= threshold) & (threshold < 1)  # no sigmoid reaches 1, though a float may round so
    return np.asarray(reached if p.shape[-1] == 2 else p.argmax(axis=-1), dtype=np.intp)


@np.errstate(divide="ignore")
def logit(p: ArrayLike) -> Floats:
    """The log-odds ln(p / (1 − p)): the sigmoid's inverse."""
    p = np.asarray(p, dtype=np.float64)
    z: Floats = np.log(p / (1 - p))
    return z


def softmax_loss(scores: ArrayLike, y: ArrayLike) -> Floats:
    """−ln of the true class's probability for each row. The classes are along the last axis."""
    scores = np.asarray(scores, dtype=np.float64)
    is_true = np.asarray(y)[..., None] == np.arange(scores.shape[-1])
    if not is_true.any(axis=-1).all():
        raise ValueError(f"y must hold class indices from 0 to {scores.shape[-1] - 1}.")
    return row_losses(scores[..., None], is_true[..., None].astype(np.float64))[..., 0][()]


def gradient(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0.0, *, counts: ArrayLike | None = None
) -> Floats:
    """The objective's gradient, shaped like theta."""
    theta, rows = parameters_and_rows(theta, X, y, counts)
    return logistic.gradient(theta, rows.x, rows.y, strengths(l2, len(rows.x) - 1), rows.row_weights)


def mean_losses(
    theta: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    progress: Progress | None = None,
    *,
    counts: ArrayLike | None = None,
) -> Floats:
    """The mean log loss of each theta."""
    return losses_on(*parameters_and_rows(theta, X, y, counts), throttled(progress))


def losses_on(theta: Floats, rows: Rows, report: Progress) -> Floats:
    def total(z: Floats, block: Rows) -> Floats:
        if fast.is_large(rows):
            return fast.total_loss(z, probabilities(z), block)
        return block.total(logistic.row_losses(z, block.y))

    return mean_over_rows(total, theta, rows, report)


def accuracies(
    theta: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    threshold: float = 0.5,
    progress: Progress | None = None,
    *,
    counts: ArrayLike | None = None,
) -> Floats:
    """The share of cases that each theta classifies rightly."""
    cut = lowest_score_reaching(threshold)

    def count_right(z: Floats, block: Rows) -> Floats:
        right = (z[:, 0] >= cut) == (block.y[0] > 0) if z.shape[1] == 1 else z.argmax(axis=1) == block.labels
        if block.weights is not None:
            return block.total(right)
        packed = np.packbits(right, axis=-1)  # to count eight rows at a time
        return np.asarray(np.bitwise_count(packed).sum(axis=-1), dtype=np.float64)

    shares = mean_over_rows(count_right, *parameters_and_rows(theta, X, y, counts), throttled(progress))
    if counts is None:
        return shares
    cases = as_floats(counts, "counts").sum()
    return np.asarray(np.round(shares * cases) / cases)  # whole cases, so that all right is exactly 1


def lowest_score_reaching(threshold: float) -> float:
    """Comparing scores spares the sigmoid. This is logit(threshold), but true to the sigmoid's rounding."""
    if threshold <= 0:
        return -np.inf
    if threshold >= 1:
        return np.inf
    low, high = -750.0, 750.0
    for _ in range(72):
        middle = (low + high) / 2
        low, high = (low, middle) if sigmoid(middle) >= threshold else (middle, high)
    return high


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
