"""Shortcuts for large jobs. Each gives the numbers of logistic.py and objective.py, only sooner."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import BLOCK, Floats, slices
from playground.engine.logistic import log_sum_exp, loss_gradient, probabilities, row_losses
from playground.engine.objective import Objective, Point, Rows, for_each_class
from playground.engine.optimisers import DescentState
from playground.engine.progress import Progress, ignore

MANY_SCORES = 1000  # rows times C
MANY_UPDATES = 10_000  # in a whole run
MANY_ROWS = 10  # from here on always, so that a link's rounding does not depend on its epochs
PLAIN_FLOAT_FEATURES = 50  # up to here, a single row is quicker in plain Python than in numpy

Entry = tuple[int, int]  # (class, column) of theta


def is_large(rows: Rows) -> bool:
    return rows.y.size >= MANY_SCORES


def objective_of(rows: Rows, l2: Floats, report: Progress = ignore, l1: Floats | None = None) -> Objective:
    return LargeObjective(rows, l2, l1, report) if is_large(rows) else Objective(rows, l2, l1)


@dataclass(eq=False)
class LargeObjective(Objective):
    """Works on one cache-sized block at a time, and shares exponentials between the loss and gradient."""

    report: Progress = ignore

    def at(self, theta: Floats) -> Point:
        loss, gradient = 0.0, self.l2 * theta
        for block in self.rows.blocks:
            z = theta @ block.x
            p = probabilities(z)
            loss += float(total_loss(z, p, block)) / len(self.rows)
            gradient += loss_gradient(p, block.y, block.x, block.row_weights) * (len(block) / len(self.rows))
        self.report(0.0)
        return Point(theta, loss, loss + float(self.penalty(theta)), gradient)

    def loss(self, theta: Floats) -> float:
        return self.at(theta).loss

    def gradient(self, theta: Floats) -> Floats:
        return self.at(theta).gradient

    def loss_hessian(self, theta: Floats) -> Floats:
        hessian = np.zeros((theta.size, theta.size))
        for block in self.rows.blocks:
            hessian += Objective(block, self.l2).loss_hessian(theta) * (len(block) / len(self.rows))
            self.report(0.0)
        return hessian


def total_loss(z: Floats, p: Floats, rows: Rows) -> Floats:
    """The log loss summed over the rows, reusing the exponentials that went into p."""
    # Any one class gives the softmax's denominator: −ln p_true = −ln p_other + (z_other − z_true).
    y = rows.y if len(rows.y) > 1 else 1 - rows.y
    y = y if rows.weights is None else y * rows.weights
    if len(y) == 1:
        other, lead = p[..., 0, :], z[..., 0, :].dot(y[0])
    else:
        other, lead = p.max(axis=-2), np.vecdot(z.max(axis=-2, keepdims=True) - z, y).sum(axis=-1)
    total: Floats = lead - sum_of_logs(other, rows.weights)
    # That loses digits when the loss is tiny, and fails if p underflowed.
    tiny = 1e-3 * len(rows)
    return total if all(tiny < loss < math.inf for loss in total.flat) else rows.total(row_losses(z, rows.y))


@np.errstate(over="raise", under="raise", divide="ignore")
def sum_of_logs(values: Floats, weights: Floats | None) -> Floats:
    """Σ weights · ln(values) along the last axis. Without weights, one slow logarithm serves 32 values."""
    if weights is not None:
        return np.asarray(np.log(values) @ weights)
    *leading, count = values.shape
    whole = count - count % 32
    try:
        factors = values[..., :whole].reshape(*leading, 32, whole // 32).prod(axis=-2)
    except FloatingPointError:
        factors, whole = values, count
    if whole < count:
        factors = np.concatenate([factors, values[..., whole:]], axis=-1)
    return np.asarray(np.log(factors).sum(axis=-1))


def suits_plain_floats(features: int, classes: int, batch_size: int | None, optimizer: str) -> bool:
    return (batch_size, classes, optimizer) == (1, 2, "descent") and features <= PLAIN_FLOAT_FEATURES


def row_by_row(
    theta: Floats, stretches: Iterable[Rows], learning_rate: float, l2: Floats, l1: float, every: int
) -> Iterator[tuple[Floats, Floats, Floats, DescentState, DescentState]]:
    """`descend` on plain floats, as numpy costs more than one row's arithmetic. Skips to each `every`th."""
    w, strength, state = theta[0].tolist(), l2.tolist(), DescentState()
    columns, left, shrink = range(len(w)), every, learning_rate * l1

    def shrunk(w: list[float]) -> list[float]:
        return [v - shrink if v > shrink else 0.0 if v >= -shrink else v + shrink for v in w[:-1]] + w[-1:]

    for rows in stretches:
        weights = [1.0] * len(rows) if rows.weights is None else rows.weights.tolist()
        for x, y, weight in zip(rows.x.T.tolist(), rows.y[0].tolist(), weights, strict=True):
            z = 0.0
            for j in columns:
                z += w[j] * x[j]
            error = weight * ((1.0 / (1.0 + math.exp(-z)) if z > -709.0 else 0.0) - y)
            left -= 1
            if left:
                for j in columns:
                    w[j] -= learning_rate * (error * x[j] + strength[j] * w[j])
                if shrink:
                    w = shrunk(w)
            else:
                slope = [error * x[j] + strength[j] * w[j] for j in columns]
                before, w, left = w, [w[j] - learning_rate * slope[j] for j in columns], every
                if shrink:
                    w = shrunk(w)
                yield np.array([before]), np.array([slope]), np.array([w]), state, state


def grid_losses(
    rows: Rows, anchor: Floats, axes: tuple[Entry, Entry], moves: tuple[Floats, Floats]
) -> Floats:
    """The mean log loss as two entries of `anchor` move, with no exponential for each cell.

    A row's loss is ln Σ e^z − z_true. The classes that stand still are pooled once for all cells.
    """
    (c, j), (k, m) = axes
    z = for_each_class(anchor @ rows.x)
    moving = np.array([c, k]) + len(z) - len(anchor)
    still = log_sum_exp(np.delete(z, moving, axis=0), axis=0)
    pull = rows.row_weights * rows.y @ rows.x.T  # Σ z_true is pull · theta
    total = rows.total(still) - np.vdot(pull, anchor) - pull[c, j] * moves[0] - pull[k, m] * moves[1][:, None]
    lead = z[moving] - still
    if c == k:
        lead[1] = 0
    for part in slices(len(rows), 1024):
        s = lead[0, part] + moves[0][:, None] * rows.x[j, part]
        t = lead[1, part] + moves[1][:, None] * rows.x[m, part]
        tame = np.maximum(np.abs(s).max(axis=0), np.abs(t).max(axis=0)) < 350
        for pooled, chosen in (pooled_quickly, tame), (pooled_safely, ~tame):
            if chosen.any():
                weights = None if rows.weights is None else rows.weights[part][chosen]
                total += pooled(s.compress(chosen, axis=1), t.compress(chosen, axis=1), c == k, weights)
    return np.asarray(total / len(rows))


def pooled_quickly(s: Floats, t: Floats, one_class: bool, weights: Floats | None) -> Floats:
    """Σ ln(1 + e^(s+t)) if one class moves, else Σ ln(1 + e^s + e^t)."""
    across, up = np.exp(s), np.exp(t)[:, None]
    parts = (up[part] for part in slices(len(t), BLOCK // s.size))
    cells = (across * u + 1 if one_class else across + (u + 1) for u in parts)
    return np.concatenate([sum_of_logs(values, weights) for values in cells])


def pooled_safely(s: Floats, t: Floats, one_class: bool, weights: Floats | None) -> Floats:
    """The same for scores whose exponentials would overflow."""
    totals = np.zeros((len(t), len(s)))
    for i, line in enumerate(t):
        one, other = (s + line, 0.0) if one_class else (s, np.logaddexp(0, line))
        larger = np.maximum(one, other) if weights is None else np.maximum(one, other) * weights
        smaller_share = np.exp(-np.minimum(np.abs(one - other), 40))  # e^−40 is lost beside 1
        totals[i] = larger.sum(axis=1) + sum_of_logs(1 + smaller_share, weights)
    return totals
