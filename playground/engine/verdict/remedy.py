"""Arguments under which a run converges.

For plain descent they follow from the curvature. The other optimisers have no such guarantee, so a few
settings are tried, within a budget; if none works, the remedy is plain descent.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Any, NamedTuple

from playground.engine.limits import affordable_epochs, epoch_seconds
from playground.engine.optimisers import Optimizer
from playground.engine.run import Run
from playground.engine.schedule import Arguments, Schedule
from playground.engine.verdict.causes import USUAL_EPOCHS, Cause
from playground.engine.verdict.evidence import Evidence, rises
from playground.engine.verdict.rates import ADAM_RATE, EPOCH_CHOICES, close_enough, suited_rate

PENALTIES = (0.01, 0.1, 1.0)  # to try, where there is no optimum or descent cannot reach it in time
TRIAL_SECONDS = 0.5  # for each trial, by the cost model
USUAL_MOMENTUM = 0.9


@dataclass(frozen=True)
class Remedy:
    label: str  # for a button
    changes: dict[str, Any]  # keyword arguments of `train`


class Proposal(NamedTuple):
    """These sort by the epochs that they need."""

    epochs: float
    standardize: bool
    rate: float


def find_remedy(evidence: Evidence, cause: Cause) -> Remedy | None:
    """The mildest change that converges within the work cap, if there is one."""
    run = evidence.run
    own = Arguments(**{field.name: getattr(run, field.name) for field in fields(Arguments)})
    own = replace(own, batch_size=None) if run.last_updates.count > 1 else own
    tried = (tried_out(evidence, settings) for settings in candidates(evidence, own, cause))
    mended = next(filter(None, tried), None) or planned(evidence, own, cause)
    return describe(mended, run) if mended else None


def penalties(evidence: Evidence) -> list[float]:
    run = evidence.run
    return ([] if evidence.best.separated else [run.l2]) + [l2 for l2 in PENALTIES if l2 > run.l2]


def planned(evidence: Evidence, own: Arguments, cause: Cause) -> Arguments | None:
    """Plain descent from zero: a new rate, then standardising, then more epochs, and last a penalty."""
    run, cases = evidence.run, evidence.cases
    allowed = affordable_epochs(len(cases.y), cases.features, cases.classes)
    # Where the rate is to blame, waiting a little longer is milder than a change of scaling.
    patience = min(max(run.requested_epochs, USUAL_EPOCHS) * (5 if cause == "small rate" else 1), allowed)

    def plan(standardize: bool, l2: float) -> Proposal:
        unchanged = (standardize, l2) == (run.standardize, run.l2)
        rate = max(evidence.safe_rate(standardize, l2), proven_rate(run) if unchanged else 0)
        hopeless = rate * allowed < 2 * cases.classes  # even for the bias, whose curvature is below 1/K
        needed = math.inf if hopeless else evidence.bowl(standardize, l2).epochs_needed(rate)
        return Proposal(needed, standardize, rate)

    for l2 in penalties(evidence):
        plans = [plan(run.standardize, l2)]
        too_slow = plans[0].epochs > patience
        if not run.standardize and (too_slow or run.l1):
            plans.append(plan(True, l2))
        for needed, standardize, rate in sorted(plans) if too_slow else plans:
            # The curvature cannot tell how long L1 takes to bring the other weights back to zero.
            # So its plan is tried out, or else given time to spare.
            checkable = run.l1 and needed <= trial_epochs(evidence, "descent")
            needed *= 2 if run.l1 and not checkable else 1
            if needed > allowed:
                continue
            epochs = int(max(needed, min(run.requested_epochs, allowed)))
            plain = replace(own, optimizer="descent", start="zero", requested_epochs=epochs)
            plain = replace(plain, learning_rate=rate, l2=l2, standardize=standardize)
            if mended := tried_out(evidence, plain) if checkable else plain:
                return mended
    return None


def proven_rate(run: Run) -> float:
    """The run's own rate, if it has only ever gone downhill along the way that a plan would take."""
    is_plain = run.optimizer == "descent" and run.last_updates.count == 1 and run.start == "zero"
    same_way = is_plain and run.epochs >= 10
    return run.learning_rate if same_way and not (run.overflowed or rises(run.objective).any()) else 0.0


def candidates(evidence: Evidence, own: Arguments, cause: Cause) -> Iterator[Arguments]:
    """Arguments that keep the optimiser, beginning with those that address the cause."""
    if own.optimizer == "descent" or not penalties(evidence):
        return
    own = replace(own, l2=penalties(evidence)[0])
    if cause in ("few epochs", "overshoot", "noise", "far start", "separation"):
        calmer = min(own.momentum, USUAL_MOMENTUM) if cause == "overshoot" else own.momentum
        yield replace(own, momentum=calmer, start="zero" if cause == "far start" else own.start)
    own = replace(own, start="zero", momentum=min(own.momentum, USUAL_MOMENTUM))
    for standardize in [True] if own.standardize or "unscaled" in cause else [False, True]:
        safe = evidence.safe_rate(standardize, own.l2)
        suited = suited_rate(own.optimizer, safe, standardize)
        rates = {
            "momentum": [suited, safe],
            "adam": [suited, ADAM_RATE / 10 if cause == "steady steps" else 10 * ADAM_RATE],
            "newton": [own.learning_rate],
        }
        for rate in rates[own.optimizer]:
            yield replace(own, standardize=standardize, learning_rate=rate)


def trial_epochs(evidence: Evidence, optimizer: Optimizer) -> int:
    shape = len(evidence.cases.y), evidence.cases.features, evidence.cases.classes
    in_time = int(TRIAL_SECONDS / epoch_seconds(*shape, None, optimizer))
    return min(in_time, affordable_epochs(*shape, optimizer=optimizer))


def tried_out(evidence: Evidence, settings: Arguments) -> Arguments | None:
    """The settings with a number of epochs after which they have converged: the run's own, if that works."""
    cases, best, wanted = evidence.cases, evidence.best, settings.requested_epochs
    patience = max(wanted, 100) if settings.optimizer == "newton" else 3 * max(wanted, USUAL_EPOCHS)
    most = min(patience, trial_epochs(evidence, settings.optimizer))
    stops = sorted(stop for stop in {wanted, *EPOCH_CHOICES.tolist()} if 0 < stop <= most)
    if not stops:
        return None
    if not evidence.shares_optimum(settings.standardize, settings.l2):
        best = evidence.refit(cases.X, cases.y, settings.standardize, settings.l2)
    schedule = Schedule(cases, settings, evidence.tick)
    updates, done = schedule.updates(schedule.first_theta, schedule.first_state, schedule.orders()), 0
    for stop in (stop for stop in stops if stop >= min(wanted, stops[-1])):
        _, _, theta, _, _ = next(islice(updates, stop - done - 1, None))
        if schedule.objective.value(theta) - best.objective <= 0.9 * close_enough(best.objective):
            return replace(settings, requested_epochs=stop)
        evidence.tick(0.0)
        done = stop
    return None


def describe(mended: Arguments, run: Run) -> Remedy | None:
    words = {
        "optimizer": "use plain descent",
        "l2": f"set L2 to {mended.l2:g}",
        "standardize": "standardise",
        "batch_size": "use all rows at once",
        "start": "start from zero",
        "momentum": f"set the momentum to {mended.momentum:g}",
        "learning_rate": f"set the rate to {mended.learning_rate:g}",
        "requested_epochs": f"train for {mended.requested_epochs:,} epochs",
    }
    if mended.optimizer != "momentum":
        del words["momentum"]
    changed = [name for name in words if getattr(mended, name) != getattr(run, name)]
    label = ", ".join(words[name] for name in changed)
    changes = {name.removeprefix("requested_"): getattr(mended, name) for name in changed}
    return Remedy(label[0].upper() + label[1:], changes) if changes else None
