"""Choosing settings under which descent converges, without trying them.

The steepest curvature anywhere gives a learning rate at which the objective can only fall. The curvature
at the optimum then says how many epochs each direction needs at that rate.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints, training_data
from playground.engine.limits import affordable_epochs
from playground.engine.objective import Rows, loss_hessian, strengths
from playground.engine.optimum import Fit, fit
from playground.engine.progress import Progress
from playground.engine.run import Run
from playground.engine.scaling import Scaling
from playground.engine.split import hold_out

PENALTIES = (0.01, 0.1, 1.0)  # to try, where there is no optimum or descent cannot reach it in time
EPOCH_CHOICES = np.array([step * 10**power for power in range(6) for step in (1, 2, 3, 5)])


@dataclass(frozen=True)
class Remedy:
    label: str  # for a button
    changes: dict[str, Any]  # keyword arguments of `train`


class Plan(NamedTuple):
    """Descent from zero on all rows at once."""

    standardize: bool
    l2: float
    learning_rate: float
    epochs: float  # that it needs


def close_enough(best_objective: float) -> float:
    """The gap to the optimum that counts as converged."""
    return min(1e-4, 1e-3 * best_objective)


def find_remedy(X: Floats, y: Ints, classes: int, run: Run, best: Fit, tick: Progress) -> Remedy | None:
    """The mildest change that converges within the work cap, if there is one."""
    allowed = affordable_epochs(len(X), X.shape[1], classes)
    patience = min(max(run.requested_epochs, 1000), allowed)
    sample = affordable_sample(y, best.parameters.size)

    @cache
    def view(standardize: bool) -> tuple[Scaling, Rows, float]:
        scaling = run.scaling if standardize == run.standardize else Scaling.of(X)
        rows = Rows.of(X, y, classes)
        scaling.apply_in_place(rows.x)
        return scaling, rows[sample], steepest_curvature(rows)

    def plan(standardize: bool, l2: float) -> Plan:
        scaling, rows, steepest = view(standardize)
        unchanged = (standardize, l2) == (run.standardize, run.l2)
        rate = max(safe_rate(steepest + l2), proven_rate(run) if unchanged else 0)
        if rate * allowed < 2 * classes:  # too little even for the bias, whose curvature is below 1/K
            return Plan(standardize, l2, rate, math.inf)
        if unchanged or l2 == run.l2 == 0:
            optimum, objective = scaling.to_descent_units(best.model.parameters), best.objective
        else:
            other = fit(rows.x[:-1].T, y[sample], l2, progress=tick)
            optimum, objective = other.parameters, other.objective
        return Plan(standardize, l2, rate, epochs_needed(optimum, rows, l2, rate, objective, tick))

    penalties = ([] if best.separated else [run.l2]) + [l2 for l2 in PENALTIES if l2 > run.l2]
    for l2 in penalties:
        chosen = plan(run.standardize, l2)
        if chosen.epochs > patience and not run.standardize:
            chosen = min(chosen, plan(True, l2), key=lambda option: option.epochs)
        if chosen.epochs <= allowed:
            return describe(chosen, run, allowed)
    return None


def affordable_sample(y: Ints, parameters: int) -> Ints:
    """Enough rows to judge the curvature, with every class among them."""
    size = max(5000, 10 * parameters)
    return hold_out(y, 1 - size / len(y))[0] if len(y) > size else np.arange(len(y))


def steepest_curvature(rows: Rows) -> float:
    """A sigmoid's loss curves by at most 1/4 for each unit of score squared, a softmax's by 1/2."""
    return float(np.linalg.eigvalsh(rows.x @ rows.x.T / len(rows))[-1]) * (0.25 if len(rows.y) == 1 else 0.5)


def safe_rate(curvature: float) -> float:
    """A round number below 2 / curvature, where every step goes downhill."""
    limit = 1.8 / curvature
    power = math.floor(math.log10(limit))
    return max(rate for step in (0.5, 1, 2, 3, 5) if (rate := float(f"{step}e{power}")) <= limit)


def steady_rate(X: ArrayLike, y: ArrayLike) -> float:
    """A learning rate at which all-rows descent on standardised features can only go downhill."""
    X, y, classes = training_data(X, y)
    rows = Rows.of(X, y, classes)
    Scaling.of(X).apply_in_place(rows.x)
    return safe_rate(steepest_curvature(rows))


def proven_rate(run: Run) -> float:
    """The run's own rate, if it has only ever gone downhill along the way that a plan would take."""
    same_way = run.last_updates.count == 1 and run.start == "zero" and run.epochs >= 10
    return run.learning_rate if same_way and not (run.overflowed or rises(run.objective).any()) else 0.0


def rises(objective: Floats) -> Floats:
    """How far each epoch went up, beyond rounding."""
    return np.maximum(np.diff(objective) - 1e-10 * objective[1:], 0)


def epochs_needed(
    optimum: Floats, rows: Rows, l2: float, rate: float, best_objective: float, tick: Progress
) -> float:
    """In a bowl, the distance along each axis shrinks by 1 − rate · curvature in every epoch."""
    strength = np.tile(strengths(l2, len(rows.x) - 1), len(optimum))
    curvatures, axes = np.linalg.eigh(loss_hessian(optimum, rows, tick) + np.diag(strength))
    # Rounding hides curvatures far below the largest, and there descent is slowest of all.
    curvatures = np.maximum(curvatures, 1e-14 * curvatures[-1])
    gaps = curvatures * (axes.T @ optimum.ravel()) ** 2 / 2
    shrink = np.minimum(np.abs(1 - rate * curvatures), 1.0)
    # The gap shrinks by the square of that. But the objective is a bowl only near its bottom, so count on
    # two thirds of the pace, and on some epochs to get there.
    left = shrink ** (2 * 2 / 3 * np.maximum(EPOCH_CHOICES[:, None] - 20, 0)) @ gaps
    enough = EPOCH_CHOICES[(left <= close_enough(best_objective) / 2) & (EPOCH_CHOICES > 20)]
    return float(enough[0]) if len(enough) else math.inf


def describe(plan: Plan, run: Run, allowed: int) -> Remedy | None:
    epochs = int(max(plan.epochs, min(run.requested_epochs, allowed)))
    options = [
        ("l2", plan.l2, plan.l2 != run.l2, f"set L2 to {plan.l2:g}"),
        ("standardize", True, plan.standardize != run.standardize, "standardise"),
        ("batch_size", None, run.last_updates.count > 1, "use all rows at once"),
        ("start", "zero", run.start != "zero", "start from zero"),
        (
            "learning_rate",
            plan.learning_rate,
            plan.learning_rate != run.learning_rate,
            f"set the rate to {plan.learning_rate:g}",
        ),
        ("epochs", epochs, epochs != run.requested_epochs, f"train for {epochs:,} epochs"),
    ]
    changes = {name: value for name, value, changed, _ in options if changed}
    label = ", ".join(words for _, _, changed, words in options if changed)
    return Remedy(label[0].upper() + label[1:], changes) if changes else None
