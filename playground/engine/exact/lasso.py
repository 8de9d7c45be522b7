"""Newton's method with an L1 penalty: the bowl stands in for the smooth part, and L1 keeps its corners."""

import math

import numpy as np

from playground.engine.arrays import Floats
from playground.engine.exact.newton import MAX_STEPS, MAX_TRIALS, ROUNDING
from playground.engine.objective import Objective, Point
from playground.engine.progress import Progress

DAMPING = 1e-14  # a softmax and redundant columns leave directions with no curvature at all


def minimise_with_l1(point: Point, objective: Objective, tolerance: float, report: Progress) -> Point:
    """Step until the fall that is promised is below `tolerance` times the objective."""
    l1 = np.tile(np.asarray(objective.l1), len(point.theta))
    for _ in range(MAX_STEPS):
        theta, gradient = point.theta.ravel(), point.gradient.ravel()
        target = bottom(theta, gradient, objective.hessian(point.theta), l1, report)
        if len(point.theta) > 1 and not objective.l2.any():
            target = least_shared(target.reshape(point.theta.shape)).ravel()
        promised = -rise(theta, target, gradient, l1)
        for halvings in range(MAX_TRIALS):
            length = 0.5**halvings
            trial = objective.at((theta + length * (target - theta)).reshape(point.theta.shape))
            if trial.objective <= point.objective * (1 + ROUNDING) - 1e-4 * length * promised:
                break
        else:
            break
        if promised <= tolerance * point.objective or trial.objective >= point.objective:
            return trial
        point = trial
        report(min(1.0, math.log(promised) / math.log(tolerance)))
    return point


def least_shared(theta: Floats) -> Floats:
    """A softmax ignores what its classes share, and L1 is least when zero is each weight's median."""
    ordered, classes = np.sort(theta, axis=0), len(theta)
    shared = np.clip(0, ordered[(classes - 1) // 2], ordered[classes // 2])
    shared[-1] = 0
    return np.asarray(theta - shared)


def rise(start: Floats, end: Floats, slope: Floats, l1: Floats) -> float:
    """The change in L1's penalty, and in a smooth part that has this slope on average."""
    return float(slope.dot(end - start) + l1.dot(np.abs(end) - np.abs(start)))


def bottom(theta: Floats, slope: Floats, hessian: Floats, l1: Floats, tick: Progress) -> Floats:
    """The lowest point of the bowl plus L1.

    While no weight changes its sign, L1 is only a slope, and one solve finds the bottom. A weight that
    reaches zero on the way stays there, until the bowl pulls on it harder than L1 can hold it.
    """
    hessian = hessian + np.diag(DAMPING * (hessian.diagonal() + 1e-15))
    signs, free_of_l1 = np.sign(theta), l1 == 0
    solved = set()
    for _ in range(10 * len(theta) + 10):
        moving = np.flatnonzero((signs != 0) | free_of_l1)
        step = np.zeros(len(theta))
        step[moving] = np.linalg.solve(hessian[moving][:, moving], -(slope + l1 * signs)[moving])
        end = theta + step
        crossing = (end * signs < 0) & ~free_of_l1
        if crossing.any():
            shares = np.divide(theta, -step, out=np.full(len(theta), np.inf), where=crossing)
            # Stopping at the first zero is sure to go downhill. Going on without them all is often quicker.
            end[crossing] = 0
            if shares.min() == 0 or rise(theta, end, slope + hessian @ (end - theta) / 2, l1) >= 0:
                crossing = shares == shares.min()
                end = np.where(crossing, 0, theta + shares.min() * step)
            signs[crossing] = 0
        theta, slope = end, slope + hessian @ (end - theta)
        if not crossing.any():
            excess = np.where((signs == 0) & ~free_of_l1, np.abs(slope) - l1 * (1 + 1e-9), 0)
            if excess.max() <= 0 or signs.tobytes() in solved:  # only rounding leads back to the same signs
                break
            solved.add(signs.tobytes())
            # Too many at once would mostly have to be stopped again.
            freed = np.argsort(-excess / np.sqrt(hessian.diagonal()))[: 1 + len(moving) // 4]
            freed = freed[excess[freed] > 0]
            signs[freed] = -np.sign(slope[freed])
        tick(0.0)
    return theta
