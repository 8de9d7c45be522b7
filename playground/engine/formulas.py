"""From scores to probabilities to losses. Each function is exact at any score."""

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats


@np.errstate(over="ignore")  # e^−z may reach infinity, and 1 / ∞ is the right answer
def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1 / (1 + e^−z)."""
    p: Floats = 1.0 / (1.0 + np.exp(np.negative(z, dtype=np.float64)))
    return p


@np.errstate(divide="ignore")
def logit(p: ArrayLike) -> Floats:
    """The log-odds ln(p / (1 − p)): the sigmoid's inverse."""
    p = np.asarray(p, dtype=np.float64)
    z: Floats = np.log(p / (1 - p))
    return z


@np.errstate(over="ignore")
def softmax(z: ArrayLike, axis: int = -1) -> Floats:
    """e^z / Σ e^z. Subtracting the largest score changes nothing, except that e^z cannot overflow."""
    z = np.asarray(z, dtype=np.float64)
    exponentials: Floats = np.exp(z - z.max(axis, keepdims=True))
    exponentials /= exponentials.sum(axis, keepdims=True)
    return exponentials


def log_loss(z: ArrayLike, y: ArrayLike) -> Floats:
    """−[y ln p + (1 − y) ln(1 − p)] for each row, from the score z so that p needs no clipping."""
    against = np.asarray(z, dtype=np.float64) * (1 - 2 * np.asarray(y, dtype=np.float64))
    losses: Floats = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))  # ln(1 + e^against)
    return losses


def softmax_loss(scores: ArrayLike, y: ArrayLike) -> Floats:
    """−ln of the true class's probability for each row. The classes are along the last axis."""
    scores = np.asarray(scores, dtype=np.float64)
    is_true = np.asarray(y)[..., None] == np.arange(scores.shape[-1])
    if not is_true.any(axis=-1).all():
        raise ValueError(f"y must hold class indices from 0 to {scores.shape[-1] - 1}.")
    # Softmax is a sigmoid of the true class's score against all the others pooled.
    own = np.where(is_true, scores, 0).sum(axis=-1)
    return log_loss(own - log_sum_exp(np.where(is_true, -np.inf, scores), axis=-1), 1)


def log_sum_exp(z: Floats, axis: int) -> Floats:
    """ln Σ e^z."""
    largest = z.max(axis, keepdims=True)
    pooled: Floats = np.log(np.exp(z - largest).sum(axis)) + largest.squeeze(axis)
    return pooled


@np.errstate(over="raise", under="raise", divide="ignore")
def sum_of_logs(values: Floats) -> Floats:
    """Σ ln(values) along the last axis. Logarithms are slow, so this takes one for each product of 32."""
    *leading, count = values.shape
    whole = count - count % 32
    try:
        factors = values[..., :whole].reshape(*leading, 32, whole // 32).prod(axis=-2)
    except FloatingPointError:
        factors, whole = values, count
    if whole < count:
        factors = np.concatenate([factors, values[..., whole:]], axis=-1)
    total: Floats = np.log(factors).sum(axis=-1)
    return total
