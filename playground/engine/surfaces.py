"""The objective over a grid of two parameters, the others held still."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints, as_floats, check_amount, seeded
from playground.engine.cases import ClassWeight, check_class_weight, row_weights
from playground.engine.fast import Entry, grid_losses, objective_of
from playground.engine.lessons import squared_errors_on
from playground.engine.logistic import penalty, probabilities
from playground.engine.model import parameters_and_rows
from playground.engine.objective import Rows, strengths
from playground.engine.scaling import Scaling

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

    def penalties(self, l2: float, l1: float) -> Floats:
        squared, absolute = (strengths(strength, self.anchor.shape[1] - 1) for strength in (l2, l1))
        first, second = (
            squared[j] * move**2 / 2
            + absolute[j] * (np.abs(self.anchor[c, j] + move) - abs(self.anchor[c, j]))
            for (c, j), move in zip(self.axes, self.moves, strict=True)
        )
        rise: Floats = self.linear(squared * self.anchor) + first + second[:, None]
        return penalty(self.anchor, squared, absolute) + rise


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
    *,
    l1: float = 0.0,
    counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
) -> Surface:
    """Vary the two entries `axes` of `anchor` over `first` and `second`, on X as `scaling` presents it."""
    anchor, rows = parameters_and_rows(anchor, X, y, counts)
    check_class_weight(class_weight)
    if class_weight:
        rows = Rows(rows.x, rows.y, row_weights(rows.labels, rows.weights, class_weight))
    if scaling:
        scaling.apply_in_place(rows.x)
    check_amount(l2, "l2")
    check_amount(l1, "l1")
    if loss not in ("log", "squared"):
        raise ValueError(f'loss must be "log" or "squared", not {loss!r}.')
    grid = make_grid(anchor, axes, as_floats(first, "first"), as_floats(second, "second"))
    mean = mean_log_loss if loss == "log" else mean_squared_error
    if len(rows) <= EXACT_ROWS:
        return Surface(np.maximum(mean(grid, rows), 0) + grid.penalties(l2, l1), 0.0)

    def tangent(part: Rows) -> Floats:
        if loss == "squared":
            return grid.linear(np.zeros_like(anchor))
        point = objective_of(part, np.zeros(len(part.x))).at(anchor)
        return point.loss + grid.linear(point.gradient)

    def above_tangent(part: Rows) -> Floats:
        return mean(grid, part) - tangent(part)

    # Only the rise above the tangent plane is sampled, so the height and slope at the anchor are exact,
    # and an optimum stays at the bottom of its valley.
    influential, samples = choose_rows(grid, rows)
    exact, unweighted = rows[influential], Rows(rows.x, rows.y)
    rest = 1 - exact.total(np.ones(len(exact))) / len(rows)
    estimates = rest * np.array([above_tangent(unweighted[sample]) for sample in samples])
    values = tangent(rows) + len(exact) / len(rows) * above_tangent(exact) + estimates.mean(axis=0)
    error = 4 * estimates.std(axis=0, ddof=1).max() / np.sqrt(SAMPLES)
    return Surface(np.maximum(values, 0) + grid.penalties(l2, l1), float(error))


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
    by_influence = np.argpartition(
        -(np.abs(reach[0]) + np.abs(reach[1])) * rows.row_weights, INFLUENTIAL_ROWS
    )
    rest = by_influence[INFLUENTIAL_ROWS:]
    # Neighbours in this order are moved alike and start from a like score, so one can stand for another.
    bands = np.array_split(rest[np.argsort(max(reach, key=np.ptp)[rest])], 32)
    c = grid.axes[0][0]
    score = np.concatenate([probabilities(grid.anchor @ block.x)[c] for block in rows.blocks])
    rest = np.concatenate([band[np.argsort(score[band])] for band in bands])
    places = (np.arange(SAMPLE_ROWS) + seeded(0).random_sample((SAMPLES, SAMPLE_ROWS))) / SAMPLE_ROWS
    running = np.broadcast_to(rows.row_weights, len(rows))[rest].cumsum()  # heavier rows are drawn more often
    return by_influence[:INFLUENTIAL_ROWS], rest[np.searchsorted(running, places * running[-1])]


def mean_log_loss(grid: Grid, rows: Rows) -> Floats:
    return grid_losses(rows, grid.anchor, grid.axes, grid.moves)


def mean_squared_error(grid: Grid, rows: Rows) -> Floats:
    theta = np.tile(grid.anchor, (len(grid.moves[1]), len(grid.moves[0]), 1, 1))
    theta[:, :, *grid.axes[0]] += grid.moves[0]
    theta[:, :, *grid.axes[1]] += grid.moves[1][:, None]
    return squared_errors_on(theta, rows)
