"""Newton's method with a line search: step to the bottom of the bowl that matches the objective here."""

import math
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Floats
from playground.engine.objective import Rows, loss_and_gradient, loss_hessian, penalty
from playground.engine.progress import Progress

MAX_STEPS = 300
ROUNDING = 1e-12  # changes in the objective below this share of it cannot be told from noise


class Point(NamedTuple):
    theta: Floats
    loss: float
    objective: float
    gradient: Floats


def evaluate(theta: Floats, rows: Rows, strength: Floats) -> Point:
    loss, gradient = loss_and_gradient(theta, rows)
    return Point(theta, loss, loss + float(penalty(theta, strength)), gradient + strength * theta)


def minimise(point: Point, rows: Rows, strength: Floats, tolerance: float, report: Progress) -> Point:
    """Step until the fall that the bowl promises is below `tolerance` times the objective."""
    inverse, promised, fraction = None, math.inf, 0.0
    for _ in range(MAX_STEPS):
        if not strength.any() and splits_perfectly(point, rows):
            break
        gradient = point.gradient.ravel()
        # The Hessian is the costly part, so the last one serves for as long as it keeps up the pace.
        if inverse is None or not 0 <= gradient @ inverse @ gradient <= promised / 20:
            inverse = inverse_hessian(point.theta, rows, strength, lambda _, f=fraction: report(f))
        step = -(inverse @ gradient).reshape(rows.shape)
        promised = -float(np.vdot(gradient, step))
        if promised <= tolerance * point.objective:
            last = evaluate(point.theta + step, rows, strength)
            return last if last.objective <= point.objective * (1 + ROUNDING) else point
        better = line_search(point, step, promised, rows, strength)
        if better is None:
            break
        point = better
        fraction = max(fraction, min(1.0, math.log(promised) / math.log(tolerance)))
        report(fraction)
    return point


def splits_perfectly(point: Point, rows: Rows) -> bool:
    """A misclassified row alone costs at least ln 2, so a smaller total means that there is none."""
    return point.loss * len(rows) < math.log(2) / 10


def inverse_hessian(theta: Floats, rows: Rows, strength: Floats, tick: Progress) -> Floats:
    scores, width = theta.shape
    hessian = np.zeros((theta.size, theta.size))
    for block in rows.blocks():
        hessian += loss_hessian(theta, block) * (len(block) / len(rows))
        tick(0.0)
    if scores == 1:
        return invert(hessian + np.diag(strength))
    # Adding one vector to every class changes nothing. So hold the first class still, solve for the
    # others, and then centre the step so that the classes keep summing to zero.
    centre = np.kron(np.eye(scores) - 1 / scores, np.eye(width))
    hessian += centre * np.tile(strength, scores)
    return centre[:, width:] @ invert(hessian[width:, width:]) @ centre[width:]


def invert(hessian: Floats) -> Floats:
    """The inverse, made safe against directions that have no curvature left."""
    size = np.sqrt(hessian.diagonal() + 1e-100)
    sizes = size * size[:, None]
    inverse: Floats = np.linalg.inv(hessian / sizes + 1e-14 * np.eye(len(size))) / sizes
    return inverse


def line_search(point: Point, step: Floats, promised: float, rows: Rows, strength: Floats) -> Point | None:
    """Shorten a step until it goes downhill, or lengthen one that falls further than a bowl would."""
    length = 1.0
    while True:
        trial = evaluate(point.theta + length * step, rows, strength)
        if trial.objective <= point.objective * (1 + ROUNDING) - 1e-4 * length * promised:
            break
        length /= 2 if length > 0.01 else 100
        if length < 1e-100:
            return None
    while 1 <= length < 8 and -np.vdot(trial.gradient, step) > promised / (4 * length**2):
        length *= 2
        further = evaluate(point.theta + length * step, rows, strength)
        if not further.objective < trial.objective:
            break
        trial = further
    return trial
