"""The objective over a grid of two parameters, the others held still."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import BLOCK, Floats, Ints, as_floats, check_amount, seeded, slices
from playground.engine.formulas import log_sum_exp, sum_of_logs
from playground.engine.lessons import squared_errors_on
from playground.engine.model import parameters_and_rows
from playground.engine.objective import (
    Rows,
    for_each_class,
    loss_and_gradient,
    penalty,
    probabilities,
    strengths,
)
from playground.engine.scaling import Scaling

Entry = tuple[int, int]  # (class, column) of theta

EXACT_ROWS = 10_000
# Beyond that, the most influential rows count exactly, and several small samples stand for the others.
INFLUENTIAL_ROWS, SAMPLES, SAMPLE_ROWS = 1000, 8, 1000


@dataclass(frozen=True, eq=False)
class Surface:
    values: Floats  # (len(second), len(first))
    error: float  # 0.0 if exact; else four standard errors of the least certain cell


@dataclass(frozen=True, eq=False)
class Grid:
    anchor: Floats
    axes: tuple[Entry, Entry]
    moves: tuple[Floats, Floats]  # each axis's values, measured from the anchor

    def linear(self, slope: Floats) -> Floats:
        """slope · (theta − anchor) in each cell."""
        plane: Floats = slope[self.axes[0]] * self.moves[0] + slope[self.axes[1]] * self.moves[1][:, None]
        return plane

    def penalties(self, l2: float) -> Floats:
        strength = strengths(l2, self.anchor.shape[1] - 1)
        first, second = (
            strength[j] * move**2 / 2 for (_, j), move in zip(self.axes, self.moves, strict=True)
        )
        rise: Floats = self.linear(strength * self.anchor) + first + second[:, None]
        return penalty(self.anchor, strength) + rise


def surface(
    X: ArrayLike,
    y: ArrayLike,
    anchor: ArrayLike,
    axes: tuple[Entry, Entry],
    first: ArrayLike,
    second: ArrayLike,
    l2: float = 0.0,
    loss: Literal["log", "squared"] = "log",
    scaling: Scaling | None = None,
) -> Surface:
    """Vary the two entries `axes` of `anchor` over `first` and `second`, on X as `scaling` presents it."""
    anchor, rows = parameters_and_rows(anchor, X, y)
    if scaling:
        scaling.apply_in_place(rows.x)
    check_amount(l2, "l2")
    if loss not in ("log", "squared"):
        raise ValueError(f'loss must be "log" or "squared", not {loss!r}.')
    grid = make_grid(anchor, axes, as_floats(first, "first"), as_floats(second, "second"))
    mean = mean_log_loss if loss == "log" else mean_squared_error
    if len(rows) <= EXACT_ROWS:
        return Surface(np.maximum(mean(grid, rows), 0) + grid.penalties(l2), 0.0)

    def tangent(part: Rows) -> Floats:
        height, slope = loss_and_gradient(anchor, part) if loss == "log" else (0.0, np.zeros_like(anchor))
        return height + grid.linear(slope)

    def above_tangent(chosen: Ints) -> Floats:
        return mean(grid, rows[chosen]) - tangent(rows[chosen])

    # Only the rise above the tangent plane is sampled, so the height and slope at the anchor are exact,
    # and an optimum stays at the bottom of its valley.
    influential, samples = choose_rows(grid, rows)
    share = len(influential) / len(rows)
    estimates = (1 - share) * np.array([above_tangent(sample) for sample in samples])
    values = tangent(rows) + share * above_tangent(influential) + estimates.mean(axis=0)
    error = 4 * estimates.std(axis=0, ddof=1).max() / np.sqrt(SAMPLES)
    return Surface(np.maximum(values, 0) + grid.penalties(l2), float(error))


def make_grid(anchor: Floats, axes: tuple[Entry, Entry], first: Floats, second: Floats) -> Grid:
    if anchor.ndim != 2 or any(values.ndim != 1 or not values.size for values in (first, second)):
        raise ValueError("anchor must be one theta, and first and second must be lists of values.")
    if not all(np.isfinite(values).all() for values in (anchor, first, second)):
        raise ValueError("anchor, first and second must be finite.")
    scores, width = anchor.shape
    if not all(-scores <= c < scores and -width <= j < width for c, j in axes):
        raise ValueError(f"axes must name entries of a theta of shape {anchor.shape}.")
    across, up = ((c % scores, j % width) for c, j in axes)
    if across == up:
        raise ValueError("axes must name two different entries.")
    return Grid(anchor, (across, up), (first - anchor[across], second - anchor[up]))


def choose_rows(grid: Grid, rows: Rows) -> tuple[Ints, Ints]:
    """The rows whose scores the grid moves most, and samples with one row from each stretch of the rest."""
    reach = [rows.x[j] * np.abs(move).max() for (_, j), move in zip(grid.axes, grid.moves, strict=True)]
    by_influence = np.argpartition(-np.abs(reach[0]) - np.abs(reach[1]), INFLUENTIAL_ROWS)
    rest = by_influence[INFLUENTIAL_ROWS:]
    # Neighbours in this order are moved alike and start from a like score, so one can stand for another.
    bands = np.array_split(rest[np.argsort(max(reach, key=np.ptp)[rest])], 32)
    c = grid.axes[0][0]
    score = np.concatenate([probabilities(grid.anchor @ block.x)[c] for block in rows.blocks])
    rest = np.concatenate([band[np.argsort(score[band])] for band in bands])
    places = (np.arange(SAMPLE_ROWS) + seeded(0).random_sample((SAMPLES, SAMPLE_ROWS))) / SAMPLE_ROWS
    return by_influence[:INFLUENTIAL_ROWS], rest[(places * len(rest)).astype(np.intp)]


def mean_log_loss(grid: Grid, rows: Rows) -> Floats:
    """A row's loss is ln Σ e^z − z_true. The classes that stand still are pooled once for all cells."""
    (c, j), (k, m) = grid.axes
    z = for_each_class(grid.anchor @ rows.x)
    moving = np.array([c, k]) + len(z) - len(grid.anchor)
    still = log_sum_exp(np.delete(z, moving, axis=0), axis=0)
    total = (still.sum() - np.vdot(z[-len(rows.y) :], rows.y)) - grid.linear(rows.y @ rows.x.T)
    lead = z[moving] - still
    if c == k:
        lead[1] = 0
    for part in slices(len(rows), 1024):
        s = lead[0, part] + grid.moves[0][:, None] * rows.x[j, part]
        t = lead[1, part] + grid.moves[1][:, None] * rows.x[m, part]
        tame = np.maximum(np.abs(s).max(axis=0), np.abs(t).max(axis=0)) < 350
        total += pooled_quickly(s.compress(tame, axis=1), t.compress(tame, axis=1), c == k)
        total += pooled_safely(s.compress(~tame, axis=1), t.compress(~tame, axis=1), c == k)
    mean: Floats = total / len(rows)
    return mean


def pooled_quickly(s: Floats, t: Floats, one_class: bool) -> Floats:
    """Σ ln(1 + e^(s+t)) if one class moves, else Σ ln(1 + e^s + e^t), with no exponential for each cell."""
    across, up = np.exp(s), np.exp(t)[:, None]
    parts = (up[part] for part in slices(len(t), BLOCK // max(s.size, 1)))
    return np.concatenate([sum_of_logs(across * u + 1 if one_class else across + (u + 1)) for u in parts])


def pooled_safely(s: Floats, t: Floats, one_class: bool) -> Floats:
    """The same for scores whose exponentials would overflow."""
    totals = np.zeros((len(t), len(s)))
    for i, line in enumerate(t if t.size else ()):
        one, other = (s + line, 0.0) if one_class else (s, np.logaddexp(0, line))
        smaller_share = np.exp(-np.minimum(np.abs(one - other), 40))  # e^−40 is lost beside 1
        totals[i] = np.maximum(one, other).sum(axis=1) + sum_of_logs(1 + smaller_share)
    return totals


def mean_squared_error(grid: Grid, rows: Rows) -> Floats:
    theta = np.tile(grid.anchor, (len(grid.moves[1]), len(grid.moves[0]), 1, 1))
    theta[:, :, *grid.axes[0]] += grid.moves[0]
    theta[:, :, *grid.axes[1]] += grid.moves[1][:, None]
    return squared_errors_on(theta, rows)
