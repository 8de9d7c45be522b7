"""Why a run has not converged, from its own history and the curvature. The remedy has no say in it."""

import math
from typing import Literal

import numpy as np

from playground.engine.arrays import Floats
from playground.engine.optimisers import gain
from playground.engine.run import Run
from playground.engine.verdict.evidence import Evidence, rises
from playground.engine.verdict.rates import ADAM_RATE

Cause = Literal[
    "separation",
    "large rate",
    "large rate for unscaled",
    "overshoot",  # by momentum, or by Adam's
    "noise",  # of batches
    "steady steps",  # Adam's, which do not shrink with the slope
    "far start",
    "small rate",
    "unscaled",
    "flat valley",
    "few epochs",
]

USUAL_EPOCHS = 1000


def recent_objectives(run: Run) -> Floats:
    return run.objective[-max(run.epochs // 4, 2) - 1 :]


def blind_height(evidence: Evidence) -> float:
    """The worse of the start and a blind guess."""
    return max(float(evidence.run.objective[0]), math.log(evidence.cases.classes))


def inertia(run: Run) -> float:
    return run.momentum if run.optimizer == "momentum" else 0.0


def is_unstable(run: Run, curvature: float) -> bool:
    """Whether steps along an axis of this curvature grow. Momentum widens the range in which they do not."""
    return run.learning_rate * curvature > 2 * (1 + inertia(run))


def is_unstable_at_optimum(evidence: Evidence) -> bool:
    run = evidence.run
    return is_unstable(run, evidence.bowl(run.standardize, run.l2).curvatures[-1])


def is_unstable_anywhere(evidence: Evidence) -> bool:
    run = evidence.run
    return is_unstable(run, evidence.steepest(run.standardize, run.l2))


def too_large(evidence: Evidence) -> Cause:
    """The scaling shares the blame if the same rate would do on standardised features."""
    run = evidence.run
    if run.standardize:
        return "large rate"
    if run.optimizer == "adam":
        would_do = run.learning_rate <= 10 * ADAM_RATE
    else:
        would_do = not is_unstable(run, evidence.steepest(True, run.l2))
    return "large rate for unscaled" if would_do else "large rate"


def is_only_coasting(evidence: Evidence) -> bool:
    """Whether momentum alone can have carried the run uphill, since its rate is stable everywhere."""
    run = evidence.run
    smooth = inertia(run) > 0 and run.last_updates.count == 1
    return smooth and not is_unstable_anywhere(evidence)


def has_run_away(evidence: Evidence) -> bool:
    """A run can diverge without overflowing: it ends far worse than both its start and a blind guess."""
    run = evidence.run
    lost = recent_objectives(run)[-10:].max() > 2 * blind_height(evidence)
    return bool(lost and run.objective[-1] > run.objective[0] and not is_only_coasting(evidence))


def why_unsettled(evidence: Evidence) -> Cause | None:
    """Why the run swings or hovers, if it does."""
    run = evidence.run
    if run.optimizer == "newton" or run.epochs == 0:
        return None
    recent = recent_objectives(run)
    gaps, climbed = recent - evidence.best.objective, rises(recent).sum()
    swing = (recent - np.minimum.accumulate(recent)).max()  # the longest climb
    lost = run.objective[-1] > blind_height(evidence) * (1 + 1e-9)
    unstable = run.optimizer != "adam" and is_unstable_at_optimum(evidence)
    if run.last_updates.count > 1:
        if lost or (unstable and (climbed or is_hovering(evidence))):
            return too_large(evidence)
        noisy = swing > gaps[-1] / 2 or is_hovering(evidence)
        return "noise" if noisy and not is_still_travelling(evidence) else None
    if run.optimizer != "adam" and not inertia(run):
        return too_large(evidence) if climbed or is_bouncing(run) else None
    # Momentum ripples even when something else is what holds the run back.
    if not (swing > gaps[-1] / 5 or lost or (unstable and climbed) or is_bouncing(run)):
        return None
    if is_only_coasting(evidence):
        return "overshoot"
    if lost or unstable:
        return too_large(evidence)
    # Swings that momentum causes die down by themselves, if slowly.
    half = len(gaps) // 2
    dying = run.epochs < 100 or gaps[half:].max() < 0.7 * gaps[:half].max() or inertia(run) > 0.95
    if run.optimizer == "adam":
        return "overshoot" if dying and run.epochs < USUAL_EPOCHS / 2 else "steady steps"
    return "overshoot" if dying else too_large(evidence)


def is_bouncing(run: Run) -> bool:
    """Whether each step all but undoes the one before, which can leave the objective level."""
    if run.epochs < 2:
        return False
    first, middle, last = run.parameters[-3:]
    return bool(np.linalg.norm(last - first) < 0.1 * np.linalg.norm(last - middle))


def is_hovering(evidence: Evidence) -> bool:
    """Whether progress has stopped although the slope here would allow it."""
    run, recent = evidence.run, recent_objectives(evidence.run)
    if run.epochs < 2:
        return False
    half = len(recent) // 2
    fall = recent[:half].mean() - recent[-half:].mean()
    if fall >= max(0.01 * (recent[-1] - evidence.best.objective), rises(recent).max()):
        return False
    slope = evidence.objective(evidence.cases.rows(run.scaling), run.l2).slope(run.parameters[-1])
    return bool(fall < pace(run) * half * np.vdot(slope, slope * stretch(run)) / 2)


def is_still_travelling(evidence: Evidence) -> bool:
    """Whether most of the gap lies along axes that even steps with no noise would not have crossed yet."""
    run = evidence.run
    bowl = evidence.bowl(run.standardize, run.l2)
    gaps = bowl.gaps(run.parameters[-1])
    uncrossed = pace(run) * np.median(stretch(run)) * run.epochs * bowl.curvatures < 1
    return bool(gaps[uncrossed].sum() > gaps.sum() / 2)


def stretch(run: Run) -> Floats | float:
    """What Adam multiplies each slope by, at the end of the run."""
    return gain(run.updates([run.epochs]).state_after, 0.0)  # momentum's is part of the pace


def pace(run: Run) -> float:
    """What an epoch's steps add up to, for each unit of a steady direction."""
    return run.learning_rate * run.last_updates.count / (1 - inertia(run))


def why_slow(evidence: Evidence) -> Cause:
    """Of the things that hold a run back, the one that costs it most."""
    run, best = evidence.run, evidence.best
    far = run.start != "zero" and run.objective[-1] > 10 * best.objective + 1
    if run.optimizer == "newton":
        if run.start != "zero" and run.objective[0] > 2 * math.log(evidence.cases.classes):
            return "far start"
        return "unscaled" if run.epochs >= 50 and not run.standardize else "few epochs"

    bowl, patience = evidence.bowl(run.standardize, run.l2), max(run.requested_epochs, USUAL_EPOCHS)
    if has_gone_past(run, bowl.optimum):
        if run.optimizer == "adam":
            return too_large(evidence) if run.learning_rate > 10 * ADAM_RATE else "overshoot"
        if is_unstable_anywhere(evidence):
            return too_large(evidence)
        if inertia(run):
            return "overshoot"

    # How many times sooner a larger rate would finish, and how many times sooner standardising would.
    at_safe_rate = evidence.epochs_needed(run.standardize)
    by_scaling = 1.0 if run.standardize else at_safe_rate / min(evidence.epochs_needed(True), 1e5)
    if run.optimizer == "adam":
        # Adam averages about a tenth of its rate in each update on the way.
        needed = 10 * np.abs(bowl.optimum).max() / pace(run) if pace(run) else math.inf
        needed = math.inf if by_scaling > 1000 else needed
        by_rate, by_scaling = ADAM_RATE / max(pace(run), 1e-300), math.sqrt(by_scaling)
        rate_suffices = by_scaling < 30
    else:
        needed = bowl.epochs_at_pace(pace(run))
        by_rate = evidence.safe_rate(run.standardize, run.l2) / max(pace(run) * (1 - inertia(run)), 1e-300)
        rate_suffices = at_safe_rate * (1 - inertia(run)) <= patience

    if far and (needed <= patience or by_rate < 100):
        return "far start"
    if needed <= USUAL_EPOCHS and run.epochs < USUAL_EPOCHS:
        return "few epochs"
    if by_rate >= 2 and (rate_suffices or by_rate >= by_scaling):
        return "small rate"
    if by_scaling >= 3:
        return "unscaled"
    return "few epochs" if needed <= 10 * patience else "flat valley"


def has_gone_past(run: Run, optimum: Floats) -> bool:
    """Whether the run is now well beyond the optimum, and further out than it began."""
    ends = np.stack([run.parameters[0], run.parameters[-1], optimum])
    if len(optimum) > 1:  # what all of a softmax's classes share changes nothing
        ends = ends - ends.mean(axis=1, keepdims=True)
    start, end, goal = np.linalg.norm(ends, axis=(1, 2))
    return bool(end > 1.1 * goal and end > 1.5 * start)
