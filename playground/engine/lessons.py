"""The alternatives that the lessons hold logistic regression up against."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, as_features, as_floats, check_amount, check_count
from playground.engine.limits import check_history
from playground.engine.logistic import probabilities, row_losses, sigmoid, softmax
from playground.engine.model import mean_over_rows, parameters_and_rows
from playground.engine.objective import Rows, for_each_class, with_ones
from playground.engine.progress import ignore
from playground.engine.scaling import Scaling

OnlineRule = Literal["perceptron", "logistic"]


def two_classes(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Rows]:
    theta, rows = parameters_and_rows(theta, X, y)
    if len(rows.y) != 1:
        raise ValueError("This needs two classes, and a theta of shape (..., 1, d+1).")
    return theta, rows


def empty_path(start: Floats, learning_rate: float, steps: int) -> Floats:
    check_amount(learning_rate, "learning_rate")
    check_count(steps, "The number of steps")
    check_history(start.shape[-1] - 1, 2, steps)
    return np.tile(start, (steps + 1, 1, 1))


def least_squares(X: ArrayLike, y: ArrayLike) -> Floats:
    """The straight line through the labels, as a theta."""
    X, y = as_features(X), as_floats(y, "y")
    if y.shape != (len(X),) or not (np.isfinite(X).all() and np.isfinite(y).all()):
        raise ValueError("X and y must be finite, with one y for each row.")
    scaling = Scaling.of(X)
    return scaling.to_data_units(np.linalg.lstsq(with_ones(scaling.apply(X)).T, y)[0][None])


def prediction(z: Floats, rule: OnlineRule) -> Floats:
    """All that differs between the two rules: a step, with step(0) = 1, or a sigmoid."""
    if rule not in ("perceptron", "logistic"):
        raise ValueError(f'rule must be "perceptron" or "logistic", not {rule!r}.')
    return np.heaviside(z, 1.0) if rule == "perceptron" else sigmoid(z)


def online_steps(
    X: ArrayLike, y: ArrayLike, rule: OnlineRule, learning_rate: float, updates: int, start: ArrayLike
) -> Floats:
    """theta after each update w ← w + α (y − prediction) x, cycling through the rows in order."""
    theta, rows = two_classes(start, X, y)
    path = empty_path(theta, learning_rate, updates)
    for update in range(updates):
        x, label = rows.x[:, update % len(rows)], rows.y[0, update % len(rows)]
        path[update + 1] = theta = theta + learning_rate * (label - prediction(theta @ x, rule)) * x
    return path


def pulls(theta: ArrayLike, X: ArrayLike, y: ArrayLike, rule: OnlineRule) -> Floats:
    """y − prediction for each row."""
    theta, rows = two_classes(theta, X, y)
    return (rows.y - prediction(theta @ rows.x, rule))[..., 0, :]


def margins(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Floats:
    """The worst row's distance from the boundary: negative on the wrong side, 0 if there is no boundary."""
    theta, rows = two_classes(theta, X, y)
    worst = ((theta @ rows.x) * (2 * rows.y - 1)).min(axis=(-2, -1))
    length = np.linalg.norm(theta[..., 0, :-1], axis=-1)
    distances: Floats = worst / np.where(length > 0, length, np.inf)
    return distances


def squared_errors(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, *, counts: ArrayLike | None = None
) -> Floats:
    """The mean of (p − y)²."""
    return squared_errors_on(*parameters_and_rows(theta, X, y, counts))


def squared_errors_on(theta: Floats, rows: Rows) -> Floats:
    def total(z: Floats, block: Rows) -> Floats:
        return block.total(((probabilities(z) - block.y) ** 2).sum(axis=1))

    return mean_over_rows(total, theta, rows, ignore)


def descend_squared_error(
    X: ArrayLike, y: ArrayLike, start: ArrayLike, learning_rate: float, epochs: int
) -> Floats:
    """Descent on the mean of (p − y)². The factor p (1 − p) silences a confident mistake."""
    theta, rows = two_classes(start, X, y)
    path = empty_path(theta, learning_rate, epochs)
    for epoch in range(epochs):
        p = sigmoid(theta @ rows.x)
        gradient = (2 * (p - rows.y) * p * (1 - p)) @ rows.x.T / len(rows)
        path[epoch + 1] = theta = theta - learning_rate * gradient
    return path


def outcome_probabilities(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Floats:
    """The probability that the model gives to what really happened, for each row."""
    theta, rows = parameters_and_rows(theta, X, y)
    return softmax(for_each_class(theta @ rows.x), axis=-2)[..., rows.labels, np.arange(len(rows))]


def running_likelihood(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Row after row: the product of those probabilities, which underflows, and the sum of their logs."""
    product: Floats = outcome_probabilities(theta, X, y).cumprod(axis=-1)
    theta, rows = parameters_and_rows(theta, X, y)
    return product, -np.cumsum(row_losses(theta @ rows.x, rows.y), axis=-1)


@np.errstate(over="ignore", invalid="ignore")
def naive_softmax(z: ArrayLike) -> Floats:
    """The formula as it is written, which overflows from a score of about 710."""
    exponentials = np.exp(as_floats(z, "z"))
    p: Floats = exponentials / exponentials.sum(axis=-1, keepdims=True)
    return p
