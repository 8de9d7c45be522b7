"""Newton's method with a line search: step to the bottom of the bowl that matches the objective here.

A `bowl` is a matrix R with R Rᵀ equal to the inverse of the Hessian, so the step is −R Rᵀ · gradient.
Unlike the inverse itself, that points downhill however it is rounded.
"""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from playground.engine.arrays import Floats
from playground.engine.logistic import softmax
from playground.engine.objective import Objective, Point, Rows, for_each_class
from playground.engine.progress import Progress

MAX_STEPS = 300
MAX_TRIALS = 80  # of a length for one step
MAX_STALLS = 5  # shortened steps in a row that gain nothing, as rounding hides what is left
CHEAP_HESSIAN = 4000  # numbers in the data, below which every step may as well be a true Newton step
CLOSING_IN = 1e-4  # a step that leaves less than this share of its promise had a bowl good enough to keep
NARROW = 1e6  # if a bowl is this much longer than wide, as with high powers, its Hessian is mostly rounding
QR_WORK = 2e8  # the most multiplications to spend on measuring such a bowl without it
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


def measure_bowl(theta: Floats, objective: Objective, hessian: Floats | None = None) -> Floats:
    """`hessian` is the loss's at theta, or near it, if that is known already."""
    (scores, width), l2 = theta.shape, objective.l2
    hessian = objective.loss_hessian(theta) if hessian is None else hessian
    # Adding one vector to every class changes nothing. So hold the first class still, solve for the
    # others, and then centre the step so that the classes keep summing to zero.
    centre = np.eye(theta.size)
    if scores > 1:
        centre -= np.tile(np.eye(width), (scores, scores)) / scores
    free, strength = slice(width if scores > 1 else 0, None), np.tile(l2, scores)
    hessian = (hessian + centre * strength)[free, free]
    # Separation leaves directions with no curvature at all. A penalty leaves very little, but that is real.
    least = 1e-25 if l2.any() else 1e-15
    size = np.sqrt(hessian.diagonal() + least)
    root = inverse_root(hessian / size / size[:, None])
    if np.abs(root).max() > NARROW and len(objective.rows) * (scores * theta.size) ** 2 < QR_WORK:
        penalty = np.sqrt(strength)[:, None] * centre[:, free]
        stack = np.vstack([*hessian_rows(theta, objective.rows, least), penalty]) / size
        root = np.linalg.inv(np.linalg.qr(np.vstack([stack, 1e-11 * np.eye(len(size))]), mode="r"))
    root /= size[:, None]
    return root if scores == 1 else centre[:, free] @ root


def inverse_root(balanced: Floats) -> Floats:
    """Of a matrix with ones on its diagonal, to which as much is added as rounding makes necessary."""
    damping = 1e-15
    while True:
        np.fill_diagonal(balanced, 1 + damping)
        try:
            return np.asarray(np.linalg.inv(np.linalg.cholesky(balanced)).T)
        except np.linalg.LinAlgError:
            if damping > 1:
                raise
            damping *= 10


def hessian_rows(theta: Floats, rows: Rows, least: float) -> Iterator[Floats]:
    """Rows A with Aᵀ A equal to the loss's Hessian, the first class held still. A keeps more digits."""
    p = softmax(for_each_class(theta @ rows.x), axis=0)
    for j, k in combinations(range(len(p)), 2):
        difference = np.eye(len(p))[k, 1:] - np.eye(len(p))[j, 1:]
        yield np.kron(difference, (rows.x * np.sqrt((p[j] * p[k] + least) * rows.row_weights / len(rows))).T)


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
