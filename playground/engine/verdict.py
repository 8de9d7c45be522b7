"""Is it finished? A run is judged by the course of its objective and by its gap to the optimum."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints, training_data
from playground.engine.model import parameters_and_rows
from playground.engine.newton import evaluate
from playground.engine.objective import strengths
from playground.engine.optimum import Fit
from playground.engine.progress import Progress, throttled
from playground.engine.remedy import Remedy, close_enough, find_remedy, rises
from playground.engine.run import Run

State = Literal["converged", "on its way", "oscillating", "hovering", "diverged", "separable"]


@dataclass(frozen=True)
class Verdict:
    state: State
    sentence: str
    remedy: Remedy | None


@np.errstate(over="ignore", invalid="ignore")
def diagnose(X: ArrayLike, y: ArrayLike, run: Run, best: Fit, progress: Progress | None = None) -> Verdict:
    """`run` and `best` must come from these rows, with the same penalty and scaling."""
    X, y, classes = training_data(X, y)
    if run.l2 != best.l2 or run.parameters.shape[1:] != best.parameters.shape:
        raise ValueError("The run and the exact fit must share their data and their l2.")
    state = judge(X, y, classes, run, best)
    report = throttled(progress)
    remedy = None if state == "converged" else find_remedy(X, y, classes, run, best, lambda _: report(0.5))
    return Verdict(state, explain(state, run, best, remedy), remedy)


def judge(X: Floats, y: Ints, classes: int, run: Run, best: Fit) -> State:
    recent = run.objective[-max(run.epochs // 4, 2) - 1 :]
    in_batches = run.last_updates.count > 1
    # A run can diverge without overflowing: it ends far worse than both its start and a blind guess.
    lost = recent[-10:].max() > 2 * max(run.objective[0], math.log(classes))
    if run.overflowed or (lost and run.objective[-1] > run.objective[0]):
        return "diverged"
    if best.separated:
        return "separable"
    if run.objective[-1] - best.objective <= close_enough(best.objective):
        return "converged"
    if in_batches:
        return "hovering" if is_hovering(X, y, run, recent, best) else "on its way"
    return "oscillating" if rises(recent).any() or is_bouncing(run) else "on its way"


def is_bouncing(run: Run) -> bool:
    """Whether each step all but undoes the one before, which can leave the objective level."""
    if run.epochs < 2:
        return False
    first, middle, last = run.parameters[-3:]
    return bool(np.linalg.norm(last - first) < 0.1 * np.linalg.norm(last - middle))


def is_hovering(X: Floats, y: Ints, run: Run, recent: Floats, best: Fit) -> bool:
    """Whether progress has stopped although the slope here would allow it."""
    if run.epochs < 2:
        return False
    half = len(recent) // 2
    fall = recent[:half].mean() - recent[-half:].mean()
    stalled = fall < max(0.01 * (recent[-1] - best.objective), rises(recent).max())
    theta, rows = parameters_and_rows(run.parameters[-1], X, y)
    run.scaling.apply_in_place(rows.x)
    slope = evaluate(theta, rows, strengths(run.l2, X.shape[1])).gradient
    possible = run.learning_rate * run.last_updates.count * half * np.vdot(slope, slope)
    return bool(stalled and fall < possible / 2)


def explain(state: State, run: Run, best: Fit, remedy: Remedy | None) -> str:
    what = "objective" if run.l2 else "loss"
    changes = remedy.changes if remedy else {}
    gap = f"{rounded(run.objective[-1] - best.objective, 2)} above the best possible"
    rate_falls = changes.get("learning_rate", math.inf) < run.learning_rate
    too_large = "the learning rate is too large"
    if "standardize" in changes and not rate_falls:
        too_large += " for unscaled features"
    match state:
        case "converged":
            within = rounded(close_enough(best.objective), 1)
            return f"Converged: the {what} is within {within} of the best possible."
        case "separable":
            split = "splits the classes perfectly" if best.loss == 0 else "splits off some rows perfectly"
            return f"No best fit exists: a boundary {split}, so the weights grow for ever."
        case "diverged" if run.overflowed:
            return f"Diverged: {too_large}, and the numbers overflowed in epoch {run.epochs + 1:,}."
        case "diverged":
            start, end = (rounded(value, 3) for value in run.objective[[0, -1]])
            return f"Diverged: {too_large}, and the {what} rose from {start} to {end}."
        case "oscillating":
            return f"Oscillating: {too_large}, so each step overshoots and the {what} ends {gap}."
        case "hovering":
            unit = "row" if run.batch_size == 1 else "batch"
            return f"Hovering: each {unit} pulls its own way, which keeps the {what} {gap}."
        case "on its way":
            if "start" in changes and run.objective[-1] > 10 * best.objective + 1:
                cause = "it started far away"
            elif "standardize" in changes:
                cause = "unscaled features slow descent down"
            elif changes.get("learning_rate", 0) > run.learning_rate:
                cause = "the steps are small"
            elif "l2" in changes:
                cause = "the valley is too flat to cross without a larger penalty"
            else:
                cause = "it needs more epochs"
            return f"Still on its way: {cause}, and the {what} is {gap}."


def rounded(value: float, digits: int) -> str:
    """Without an exponent, unless it would take a long row of zeros."""
    if 100 <= value < 1e9:
        return f"{value:,.0f}"
    short = f"{value:.{digits}g}"
    return np.format_float_positional(float(short), trim="-") if 1e-7 <= value < 100 else short
