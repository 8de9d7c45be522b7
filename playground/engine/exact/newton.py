"""Newton's method with a line search: step to the bottom of the bowl that matches the objective here.

A `bowl` is a matrix R with R Rᵀ equal to the inverse of the Hessian, so the step is −R Rᵀ · gradient.
Unlike the inverse itself, that points downhill however it is rounded.
"""

import math

import numpy as np

from playground.engine.arrays import Floats
from playground.engine.objective import Objective, Point, Rows
from playground.engine.progress import Progress

MAX_STEPS = 300
MAX_TRIALS = 80  # of a length for one step
MAX_STALLS = 5  # shortened steps in a row that gain nothing, as rounding hides what is left
CHEAP_HESSIAN = 4000  # numbers in the data, below which every step may as well be a true Newton step
CLOSING_IN = 1e-4  # a step that leaves less than this share of its promise had a bowl good enough to keep
ROUNDING = 1e-12  # changes in the objective below this share of it cannot be told from noise


def minimise(
    point: Point, bowl: Floats | None, objective: Objective, tolerance: float, report: Progress
) -> Point:
    """Step until the fall that the bowl promises is below `tolerance` times the objective."""
    # The Hessian is the costly part. So the bowl is only adjusted for as long as it keeps up the pace,
    # and the more parameters there are, the longer it is given.
    patience, age, stalls = point.theta.size // 80, 0, 0
    rows, promised = objective.rows, math.inf
    for _ in range(MAX_STEPS):
        if not objective.l2.any() and splits_perfectly(point, rows):
            break
        slope = -point.gradient.ravel()
        downhill = slope if bowl is None else slope.dot(bowl)
        lagging = age > patience and downhill.dot(downhill) > promised / 5
        far = not age or downhill.dot(downhill) > promised * CLOSING_IN
        if bowl is None or lagging or (far and rows.x.size * len(rows.y) < CHEAP_HESSIAN):
            bowl, age = measure_bowl(point.theta, objective), 0
            downhill = slope.dot(bowl)
        step, promised = bowl.dot(downhill).reshape(rows.shape), float(downhill.dot(downhill))
        finished = promised <= tolerance * point.objective
        if finished and np.abs(step).max() < 1e-5:  # too short to change the objective
            return point._replace(theta=point.theta + step)
        length, better = line_search(point, step, promised, objective)
        stalls = stalls + 1 if length < 1 and better.objective >= point.objective else 0
        if finished or not length or stalls == MAX_STALLS:
            return better
        bowl = adjust_bowl(bowl, length * downhill, (better.gradient - point.gradient).ravel())
        point, age = better, age + 1
        report(min(1.0, math.log(promised) / math.log(tolerance)))
    return point


def splits_perfectly(point: Point, rows: Rows) -> bool:
    """A misclassified row alone costs at least ln 2, so a smaller total means that there is none."""
    return point.loss * len(rows) < 0.9 * math.log(2) * float(np.min(rows.row_weights))


def measure_bowl(theta: Floats, objective: Objective) -> Floats:
    return bowl_of(objective.loss_hessian(theta), objective.l2)


def bowl_of(hessian: Floats, l2: Floats) -> Floats:
    """From the loss's own Hessian."""
    scores, width = len(hessian) // len(l2), len(l2)
    # Separation leaves directions with no curvature at all. A penalty leaves very little, but that is real.
    least = 1e-25 if l2.any() else 1e-15
    if scores == 1:
        return inverse_root(hessian + np.diag(l2), least)
    # Adding one vector to every class changes nothing. So hold the first class still, solve for the
    # others, and then centre the step so that the classes keep summing to zero.
    centre: Floats = np.eye(len(hessian)) - np.tile(np.eye(width), (scores, scores)) / scores
    hessian = hessian + centre * np.tile(l2, scores)
    return centre[:, width:] @ inverse_root(hessian[width:, width:], least)


def inverse_root(hessian: Floats, least: float) -> Floats:
    """`least` is added to the diagonal, and then as much as rounding makes necessary."""
    size = np.sqrt(hessian.diagonal() + least)
    balanced, damping = hessian / size / size[:, None], 1e-15
    np.fill_diagonal(balanced, 1.0)
    while True:
        try:
            lower = np.linalg.cholesky(balanced + damping * np.eye(len(size)))
            return np.asarray(np.linalg.inv(lower).T / size[:, None])
        except np.linalg.LinAlgError:
            if damping > 1:
                raise
            damping *= 10


def adjust_bowl(bowl: Floats, move: Floats, gradient_change: Floats) -> Floats:
    """The BFGS update: bend the bowl to match how the gradient changed over the step `bowl @ move`."""
    change = gradient_change.dot(bowl)
    bend, reach = float(move.dot(change)), float(move.dot(move))
    if not bend > 1e-8 * reach:
        return bowl
    bent: Floats = bowl + bowl.dot(move / bend)[:, None] * (math.sqrt(bend / reach) * move - change)
    return bent


def line_search(point: Point, step: Floats, promised: float, objective: Objective) -> tuple[float, Point]:
    """How much of the step to take: enough to leave the steep ground, and never so much as to climb."""
    length, too_long = 1.0, math.inf
    taken, best = 0.0, point
    for _ in range(MAX_TRIALS):
        trial = objective.at(point.theta + length * step)
        if trial.objective <= best.objective * (1 + ROUNDING) - 1e-4 * (length - taken) * promised:
            taken, best = length, trial
            # A shortened step need only get off the steepest part. A full one is doubled if it ends
            # steeper than any bowl would, as it does while the weights are still growing.
            level_enough = promised * (0.9 if length < 1 else 1 / (3 * length**2))
            if -np.vdot(trial.gradient, step) <= level_enough or length == 8:
                break
        elif taken >= 1:
            break
        else:
            too_long = length
        length = 2 * length if taken >= 1 else (taken + too_long) / (2 if taken or length > 0.01 else 100)
    return taken, best
