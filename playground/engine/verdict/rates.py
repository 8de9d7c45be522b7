"""What the objective's curvature says about learning rates, and about the epochs that they need."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, check_amount
from playground.engine.cases import Cases, ClassWeight
from playground.engine.limits import check_optimizer
from playground.engine.objective import Objective, Rows
from playground.engine.optimisers import Optimizer

EPOCH_CHOICES = np.array([step * 10**power for power in range(6) for step in (1, 2, 3, 5)])
ADAM_RATE = 0.1  # on standardised features, whose weights seldom have more than a few units to travel
BATCH_CALM = 10  # momentum, Adam's too, also builds up the noise of batches


def close_enough(best_objective: float) -> float:
    """The gap to the optimum that counts as converged."""
    return min(1e-4, 1e-3 * best_objective)


def steady_rate(
    X: ArrayLike,
    y: ArrayLike,
    *,
    counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    standardize: bool = True,
) -> float:
    """A learning rate at which all-rows descent can only go downhill."""
    cases = Cases.of(X, y, counts, class_weight)
    return safe_rate(steepest_curvature(cases.rows(cases.scaling(standardize))))


def suited_rate(
    optimizer: Optimizer,
    descent_rate: float,
    standardize: bool,
    *,
    l2: float = 0.0,
    batch_size: int | None = None,
    raw_rate: float | None = None,
) -> float:
    """The rate for an optimiser, on data where `descent_rate` suits plain descent with no penalty.

    If that rate was chosen for standardised features, `raw_rate` is the steady rate without. Plain descent
    ignores it, and the batches too, so that a class can see what those do to it.
    """
    check_optimizer(optimizer, 0, None)
    check_amount(descent_rate, "descent_rate")
    check_amount(l2, "l2")
    rate = descent_rate if standardize or raw_rate is None or optimizer == "descent" else raw_rate
    # L2 adds λ to every curvature, and a steady rate has only a little room to spare. L1 adds none.
    stiff = rate * l2 > 0.1
    rate = round_rate(1 / (1 / rate + l2)) if stiff else rate
    calm = BATCH_CALM if batch_size else 1
    match optimizer:
        case "descent":
            return rate
        case "momentum":  # at 0.9 it builds up to ten times its rate, so this is twice descent's pace
            return round_rate(rate / 5 / calm)
        case "adam":  # its steps should shrink as the features grow, and descent's rate as their square
            usual = ADAM_RATE if standardize and not stiff else min(ADAM_RATE, math.sqrt(rate) / 3)
            return round_rate(usual / calm)
        case "newton":  # which ignores it
            return 1.0


def steepest_curvature(rows: Rows) -> float:
    """A sigmoid's loss curves by at most 1/4 for each unit of score squared, a softmax's by 1/2."""
    spread = sum((b.x if b.weights is None else b.x * b.weights) @ b.x.T for b in rows.blocks) / len(rows)
    return float(np.linalg.eigvalsh(spread)[-1]) * (0.25 if len(rows.y) == 1 else 0.5)


def safe_rate(curvature: float) -> float:
    """A round number below 2 / curvature, where every step goes downhill."""
    return round_rate(1.8 / curvature)


def round_rate(limit: float) -> float:
    """The largest of 1, 2, 3 or 5 times a power of ten that is within the limit."""
    if limit == 0:
        return 0.0
    power = math.floor(math.log10(limit))
    rates = (float(f"{step}e{power}") for step in (0.5, 1, 2, 3, 5, 10))
    return max(rate for rate in rates if rate <= limit * (1 + 1e-12))


@dataclass(frozen=True, eq=False)
class Bowl:
    """The objective near its optimum. Epochs are counted from a start at zero."""

    optimum: Floats
    height: float  # of the bottom
    axes: Floats
    curvatures: Floats  # along each axis, ascending

    @classmethod
    def of(cls, objective: Objective, optimum: Floats, height: float) -> "Bowl":
        # Near the optimum, the weights that L1 holds at zero take no part.
        free = np.full(optimum.size, True)
        if objective.l1 is not None:
            free = ((optimum != 0) | (objective.l1 == 0)).ravel()
        axes = np.zeros((optimum.size, free.sum()))
        curvatures, axes[free] = np.linalg.eigh(objective.hessian(optimum)[free][:, free])
        # Rounding hides curvatures far below the largest, and there descent is slowest of all.
        curvatures = np.maximum(curvatures, 1e-14 * curvatures[-1])
        return cls(optimum, height, axes, curvatures)

    def gaps(self, theta: Floats | float) -> Floats:
        """How far above the bottom theta lies, along each axis."""
        return np.asarray(self.curvatures * (self.axes.T @ (theta - self.optimum).ravel()) ** 2 / 2)

    def epochs_needed(self, rate: float) -> float:
        """The distance along each axis shrinks by 1 − rate · curvature in every epoch."""
        return self.epochs_at(np.minimum(np.abs(1 - rate * self.curvatures), 1.0))

    def epochs_at_pace(self, pace: float) -> float:
        """The same for many small steps that add up to `pace` in an epoch, and so cannot overshoot."""
        return self.epochs_at(np.exp(-pace * self.curvatures))

    def epochs_at(self, shrink: Floats) -> float:
        # The gap shrinks by the square of that. But the objective is a bowl only near its bottom, so count
        # on two thirds of the pace, and on some epochs to get there.
        left = shrink ** (2 * 2 / 3 * np.maximum(EPOCH_CHOICES[:, None] - 20, 0)) @ self.gaps(0.0)
        enough = EPOCH_CHOICES[(left <= close_enough(self.height) / 2) & (EPOCH_CHOICES > 20)]
        return float(enough[0]) if len(enough) else math.inf
