"""Choosing settings under which descent converges, without trying them.

The steepest curvature anywhere gives a learning rate at which the objective can only fall. The curvature
at the optimum then says how many epochs each direction needs at that rate.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from playground.engine.arrays import Floats, Ints
from playground.engine.limits import affordable_epochs
from playground.engine.objective import Rows, loss_hessian, strengths
from playground.engine.optimum import Fit, fit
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


def find_remedy(X: Floats, y: Ints, classes: int, run: Run, best: Fit, rate_works: bool) -> Remedy | None:
    """The mildest change that converges within the work cap, if there is one."""
    allowed = affordable_epochs(*X.shape, classes)
    patience = min(max(run.requested_epochs, 1000), allowed)
    penalties = [] if best.separated else [run.l2]
    for l2 in penalties + [l2 for l2 in PENALTIES if l2 > run.l2]:
        tried = []
        for plan in plans(X, y, classes, run, best, l2, rate_works):
            if plan.epochs <= patience:
                return describe(plan, run, allowed, len(y))
            tried.append(plan)
        quickest = min(tried, key=lambda plan: plan.epochs)
        if quickest.epochs <= allowed:
            return describe(quickest, run, allowed, len(y))
    return None


def plans(
    X: Floats, y: Ints, classes: int, run: Run, best: Fit, l2: float, rate_works: bool
) -> Iterator[Plan]:
    """With the run's own scaling first, then standardised."""
    sample = affordable_sample(y, best.parameters.size)
    for standardize in sorted({run.standardize, True}):
        same_scaling = standardize == run.standardize
        scaling = run.scaling if same_scaling else Scaling.of(X)
        rows = Rows.of(X, y, classes)
        scaling.apply_in_place(rows.x)
        if l2 == run.l2 and (same_scaling or not l2):
            optimum, objective = scaling.to_descent_units(best.model.parameters), best.objective
        else:
            other = fit(scaling.apply(X[sample]), y[sample], l2)
            optimum, objective = other.parameters, other.objective
        rate = safe_rate(rows, l2)
        if rate_works and same_scaling and l2 == run.l2:
            rate = max(rate, run.learning_rate)
        yield Plan(
            standardize, l2, rate, epochs_needed(optimum, rows[sample], l2, rate, close_enough(objective))
        )


def affordable_sample(y: Ints, parameters: int) -> Ints:
    """Enough rows to judge the curvature, with every class among them."""
    size = max(5000, 10 * parameters)
    return hold_out(y, 1 - size / len(y))[0] if len(y) > size else np.arange(len(y))


def safe_rate(rows: Rows, l2: float) -> float:
    """Below 2 / curvature every step goes downhill. A sigmoid curves by at most 1/4, a softmax by 1/2."""
    steepest = np.linalg.eigvalsh(rows.x @ rows.x.T / len(rows))[-1] * (0.25 if len(rows.y) == 1 else 0.5)
    limit = 1.8 / (steepest + l2)
    power = math.floor(math.log10(limit))
    return float(f"{max(step for step in (1, 2, 3, 5) if step == 1 or step * 10.0**power <= limit)}e{power}")


def epochs_needed(optimum: Floats, rows: Rows, l2: float, rate: float, tolerance: float) -> float:
    """In a bowl, the distance along each axis shrinks by 1 − rate · curvature in every epoch."""
    strength = np.tile(strengths(l2, len(rows.x) - 1), len(optimum))
    curvatures, axes = np.linalg.eigh(loss_hessian(optimum, rows) + np.diag(strength))
    # Rounding hides curvatures far below the largest, and there descent is slowest of all.
    curvatures = np.maximum(curvatures, 1e-14 * curvatures[-1])
    gaps = curvatures * (axes.T @ optimum.ravel()) ** 2 / 2
    shrink = np.minimum(np.abs(1 - rate * curvatures), 1.0)
    # The objective is a bowl only near its bottom, so allow twice the epochs and some to get there.
    left = shrink ** np.maximum(EPOCH_CHOICES[:, None] - 20, 0) @ gaps
    enough = EPOCH_CHOICES[(left <= tolerance / 2) & (EPOCH_CHOICES > 20)]
    return float(enough[0]) if len(enough) else math.inf


def describe(plan: Plan, run: Run, allowed: int, rows: int) -> Remedy:
    epochs = int(max(plan.epochs, min(run.requested_epochs, allowed)))
    options = [
        ("l2", plan.l2, plan.l2 != run.l2, f"set L2 to {plan.l2:g}"),
        ("standardize", True, plan.standardize != run.standardize, "standardise"),
        ("batch_size", None, (run.batch_size or rows) < rows, "use all rows at once"),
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
    return Remedy(label[:1].upper() + label[1:], changes)
