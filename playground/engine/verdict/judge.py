"""Is it finished? A run is judged by the history of its objective and by its gap to the optimum."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.cases import Cases
from playground.engine.exact.optimum import Fit
from playground.engine.progress import Progress, part_of, throttled
from playground.engine.run import Run
from playground.engine.verdict import causes
from playground.engine.verdict.causes import Cause
from playground.engine.verdict.evidence import Evidence
from playground.engine.verdict.rates import close_enough
from playground.engine.verdict.remedy import Remedy, find_remedy

Outcome = Literal["converged", "on its way", "oscillating", "hovering", "diverged", "separable"]


@dataclass(frozen=True)
class Verdict:
    state: Outcome
    sentence: str
    remedy: Remedy | None


@np.errstate(over="ignore", invalid="ignore")
def diagnose(X: ArrayLike, y: ArrayLike, run: Run, best: Fit, progress: Progress | None = None) -> Verdict:
    """`run` and `best` must come from these rows, with the same penalty, scaling and weights."""
    same_objective = (run.l2, run.l1, run.class_weight) == (best.l2, best.l1, best.class_weight)
    if not same_objective or run.parameters.shape[1:] != best.parameters.shape:
        raise ValueError(
            "The run and the exact fit must share their data, their l2, their l1 and their class_weight."
        )
    if not np.array_equal(np.asarray(run.counts), np.asarray(best.counts)):
        raise ValueError("The run and the exact fit must share their counts.")
    cases = Cases.of(X, y, run.counts, run.class_weight)
    evidence = Evidence(cases, run, best, part_of(throttled(progress), 0.5, 0.5))
    state, cause = judge(evidence)
    return Verdict(state, explain(state, cause, run, best), find_remedy(evidence, cause) if cause else None)


def judge(evidence: Evidence) -> tuple[Outcome, Cause | None]:
    run, best = evidence.run, evidence.best
    if run.overflowed or causes.has_run_away(evidence):
        return "diverged", causes.too_large(evidence)
    if best.separated:
        return "separable", "separation"
    if run.objective[-1] - best.objective <= close_enough(best.objective):
        return "converged", None
    if cause := causes.why_unsettled(evidence):
        return "hovering" if cause in ("noise", "steady steps") else "oscillating", cause
    return "on its way", causes.why_slow(evidence)


def explain(state: Outcome, cause: Cause | None, run: Run, best: Fit) -> str:
    what = "objective" if run.l2 or run.l1 else "weighted loss" if run.class_weight else "loss"
    within = close_enough(best.objective)
    if cause is None:
        return f"Converged: the {what} is within {rounded(within, 2)} of the best possible."
    why, gap = wording(cause, run, best), gap_in_words(run.objective[-1] - best.objective, within)
    match state:
        case "separable":
            until = "until rounding stops them" if run.optimizer == "newton" else "for ever"
            return f"No best fit exists: {why}, so the weights grow {until}."
        case "diverged" if run.overflowed:
            return f"Diverged: {why}, and the numbers overflowed in epoch {run.epochs + 1:,}."
        case "diverged":
            start, end = (rounded(value, 3) for value in run.objective[[0, -1]])
            return f"Diverged: {why}, and the {what} rose from {start} to {end}."
        case "oscillating" if cause == "overshoot":
            return f"Oscillating: {why}, and the {what} ends {gap}."
        case "oscillating":
            return f"Oscillating: {why}, so the steps overshoot and the {what} ends {gap}."
        case "hovering":
            return f"Hovering: {why}, which keeps the {what} {gap}."
        case _ if "large rate" in cause:
            return f"Still on its way back: {why}, so the first steps overshot, and the {what} is {gap}."
        case _:
            return f"Still on its way: {why}, and the {what} is {gap}."


def wording(cause: Cause, run: Run, best: Fit) -> str:
    split = "splits the classes" if best.loss == 0 else "splits off some rows"
    momentum = "Adam's momentum" if run.optimizer == "adam" else "momentum"
    method = {"newton": "Newton's method", "adam": "Adam"}.get(run.optimizer, "descent")
    batches = "single rows" if run.batch_size == 1 else "these batches"
    for_batches = f" for {batches}" if run.last_updates.count > 1 else ""
    return {
        "separation": f"a boundary {split} perfectly",
        "large rate": f"the learning rate is too large{for_batches}",
        "large rate for unscaled": "the learning rate is too large for unscaled features",
        "overshoot": f"{momentum} has carried it past the lowest point",
        "noise": f"each {'row' if run.batch_size == 1 else 'batch'} pulls its own way",
        "steady steps": "Adam's steps do not shrink with the slope",
        "far start": "it started far away",
        "small rate": "the learning rate is too small",
        "unscaled": f"unscaled features slow {method} down",
        "flat valley": "the valley's floor is nearly flat",
        "few epochs": "it needs more epochs",
    }[cause]


def gap_in_words(gap: float, within: float) -> str:
    """A small gap comes with the mark that it missed, and with the digits to tell it from that."""
    digits = next((n for n in range(2, 17) if float(f"{gap:.{n}g}") > float(f"{within:.{n}g}")), 17)
    missed = f", where {rounded(within, digits)} would count as converged" if gap < 2e-4 else ""
    return f"{rounded(gap, digits)} above the best possible{missed}"


def rounded(value: float, digits: int) -> str:
    """Without an exponent, unless it would take a long row of zeros."""
    if 100 <= value < 1e9:
        return f"{value:,.0f}"
    short = f"{value:.{digits}g}"
    return np.format_float_positional(float(short), trim="-") if 1e-7 <= value < 100 else short
