"""Logistic regression, whole: scores become probabilities, those have a loss, and descent follows its slope.

Each of the n rows of data is a column here. C is 1 for two classes (a sigmoid), else K (a softmax).

    x      (d+1, n)   the d features, then a 1 for the bias
    y      (C, n)     the label, 0 or 1; for a softmax, its one-hot vector
    theta  (C, d+1)   the weights w, then the bias b
    z, p   (C, n)     the scores w·x + b, and their probabilities
    l2     (d+1,)     the L2 penalty's strength λ for each weight, and 0 for the bias
    l1     (d+1,)     the same for the L1 penalty's λ₁, if there is one

`row_weights` is 1, unless some rows count for more than others.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats

Batch = tuple[Floats, Floats, Floats | float]  # x, y and row_weights
Rule = Callable[[Any, Floats, Floats], tuple[Floats, Any]]  # see optimisers.py


@np.errstate(over="ignore")  # e^−z may reach infinity, and 1 / ∞ is the right answer
def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1 / (1 + e^−z)."""
    p: Floats = 1.0 / (1.0 + np.exp(np.negative(z, dtype=np.float64)))
    return p


@np.errstate(over="ignore")
def softmax(z: ArrayLike, axis: int = -1) -> Floats:
    """e^z / Σ e^z. Subtracting the largest score changes nothing, except that e^z cannot overflow."""
    z = np.asarray(z, dtype=np.float64)
    exponentials: Floats = np.exp(z - z.max(axis, keepdims=True))
    exponentials /= exponentials.sum(axis, keepdims=True)
    return exponentials


def probabilities(z: Floats) -> Floats:
    return sigmoid(z) if z.shape[-2] == 1 else softmax(z, axis=-2)


def log_loss(z: ArrayLike, y: ArrayLike) -> Floats:
    """−[y ln p + (1 − y) ln(1 − p)] for each row, from the score z so that p needs no clipping."""
    against = np.asarray(z, dtype=np.float64) * (1 - 2 * np.asarray(y, dtype=np.float64))
    losses: Floats = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))  # ln(1 + e^against)
    return losses


def log_sum_exp(z: Floats, axis: int) -> Floats:
    """ln Σ e^z."""
    largest = z.max(axis, keepdims=True)
    pooled: Floats = np.log(np.exp(z - largest).sum(axis)) + largest.squeeze(axis)
    return pooled


def row_losses(z: Floats, y: Floats) -> Floats:
    """−ln of the probability given to each row's true class."""
    if z.shape[-2] == 1:
        return log_loss(z[..., 0, :], y[..., 0, :])
    # A softmax is a sigmoid of the true class's score against all the others pooled.
    own, others = np.where(y, z, 0).sum(axis=-2), log_sum_exp(np.where(y, -np.inf, z), axis=-2)
    return log_loss(own - others, 1)


def penalty(theta: Floats, l2: Floats, l1: Floats | None = None) -> Floats:
    """(λ/2)·‖w‖² + λ₁·‖w‖₁. Training minimises the mean log loss plus this."""
    total: Floats = (l2 * theta * theta).sum(axis=(-2, -1)) / 2
    return total if l1 is None else total + (l1 * np.abs(theta)).sum(axis=(-2, -1))


def soft_threshold(theta: Floats, amount: Floats) -> Floats:
    """Move each number towards zero by this amount, and stop there. L1's slope alone would overshoot."""
    return theta - np.minimum(np.maximum(theta, -amount), amount)


def loss_gradient(p: Floats, y: Floats, x: Floats, row_weights: Floats | float = 1.0) -> Floats:
    """The slope of the log loss: each row's error times its input, averaged over the rows."""
    n = x.shape[1]
    gradient: Floats = row_weights * (p - y) @ x.T / n
    return gradient


def gradient(theta: Floats, x: Floats, y: Floats, l2: Floats, row_weights: Floats | float = 1.0) -> Floats:
    """The slope of the mean log loss, plus the L2 penalty's."""
    p = probabilities(theta @ x)
    return loss_gradient(p, y, x, row_weights) + l2 * theta


class Update(NamedTuple):
    before: Floats
    gradient: Floats
    after: Floats
    state_before: Any  # what the optimiser remembers from one update to the next
    state_after: Any


def descend(
    theta: Floats,
    batches: Iterable[Batch],
    l2: Floats,
    learning_rate: float,
    optimiser: Rule,
    state: Any,
    gradient: Callable[..., Floats] = gradient,  # large data brings a quicker one
    shrink: Callable[[Any], Floats] | None = None,  # L1's step towards zero: α·λ₁ in plain descent
) -> Iterator[Update]:
    """One update for each batch, which is all the rows, a few of them, or one."""
    for x, y, row_weights in batches:
        slope = gradient(theta, x, y, l2, row_weights)
        direction, new_state = optimiser(state, slope, theta)  # in plain descent, the slope itself
        new_theta = theta - learning_rate * direction
        if shrink:
            new_theta = soft_threshold(new_theta, shrink(new_state))
        yield Update(theta, slope, new_theta, state, new_state)
        theta, state = new_theta, new_state
