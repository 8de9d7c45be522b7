"""What a run is doing in each frame, in plain words, and the verdict on it at its end."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground import engine
from playground.player import Action, Choice, Notice, Text, live
from playground.scenes.charts.curves import boundary
from playground.scenes.film import Film, Track
from playground.scenes.run_names import METHODS, objective_name
from playground.study.events import Remedy
from playground.study.settings import DECLARED, allows, from_arguments
from playground.study.task import noun_of
from playground.study.transfer import written_event

STILL = 2e-5  # a smaller change of any row's score cannot be seen
SLOW = 0.002  # of the loss, in one step
CLEAR_RISE = 0.05  # of the held-out loss, from its lowest
FIRST_PENALTY = 0.01
FAULTS = {None: "", "overfits": ", and overfits", "too stiff": ", but is too stiff"}
OUTCOMES = {
    "converged": "has converged",
    "on its way": "is still on its way",
    "oscillating": "oscillates",
    "hovering": "hovers above the best",
    "diverged": "has diverged",
    "separable": "has no best fit to reach",
}


def story(film: Film) -> Text:
    track = film.tracks[0]
    task, running = track.trial.task, film.timeline.values > 0
    moves = _curve_moves(track) if task.is_one_sigmoid else _loss_moves(track)
    options, index = np.unique(np.where(running, moves, _opening(track)), return_inverse=True)
    wrong = np.round(task.cases * (1 - film.accuracy))
    tally = live(
        "{:d} of {} {} misclassified.", wrong, task.counted(task.cases), Choice(["are", "is"], wrong == 1)
    )
    whose = f"For {called(track)}: " if len(film.tracks) > 1 else ""
    invitation = Choice(
        [f" Press Play to watch {METHODS[track.trial.training.optimizer]} learn.", ""], running
    )
    return live("{}{} {}{}", whose, Choice(options.tolist(), index), tally, invitation)


def _opening(track: Track) -> str:
    task = track.trial.task
    if track.series.parameters[0].any():
        return "This is where the run starts."
    if task.binary:
        return f"Untrained, the model gives every {noun_of(task.dataset)} 50%."
    return "Untrained, the model finds all classes equally likely."


def _change(track: Track) -> np.ndarray:
    """The most by which each frame's step could have changed a row's score."""
    reach = np.append(np.maximum(track.trial.task.X.max(axis=0), -track.trial.task.X.min(axis=0)), 1)
    return np.asarray((np.abs(track.series.parameters - track.former) @ reach).max(axis=1))


def _minimised(track: Track) -> str:
    return "loss" if objective_name(track.trial.training) == "log loss" else "objective"


def _uphill(track: Track) -> str:
    training, what = track.trial.training, _minimised(track)
    return (
        f"the {what} over all rows has risen"
        if training.batch
        else f"the step overshot: the {what} has risen"
    )


def _curve_moves(track: Track) -> np.ndarray:
    now, before = track.series.parameters, track.former
    (low,), (high,) = track.trial.task.training_range
    w, old_w, at, was_at = now[:, 0, 0], before[:, 0, 0], boundary(now), boundary(before)
    tilts = [w * old_w < 0, np.abs(w) > np.abs(old_w), np.abs(w) < np.abs(old_w)]
    tilt = np.select(tilts, ["flipping over", "getting steeper", "getting flatter"], "shifting")
    with np.errstate(invalid="ignore"):
        seen = (np.minimum(at, was_at) > low) & (np.maximum(at, was_at) < high) & (w * old_w > 0)
        slid = np.where(seen, (at - was_at) / (high - low or 1), 0)
    slide = np.select([slid > 1e-4, slid < -1e-4], [" and sliding right", " and sliding left"], "")
    ending = np.where(track.rise > 1e-12, f", but {_uphill(track)}.", ".")
    return np.where(
        _change(track) < STILL,
        "The curve has all but stopped moving.",
        "The curve is " + tilt + slide + ending,
    )


def _loss_moves(track: Track) -> np.ndarray:
    what = _minimised(track)
    wordings = {
        "The weights have all but stopped moving.": _change(track) < STILL,
        f"The weights are moving, but {_uphill(track)}.": track.rise > 1e-12,
        f"The weights are heading downhill, and the {what} is falling fast.": track.rise
        < -SLOW * track.objective,
        f"The weights are still moving, and the {what} is falling slowly.": track.rise < 0,
    }
    return np.select(list(wordings.values()), list(wordings), "The weights are moving.")


def called(track: Track) -> str:
    name = track.series.name
    return name if name == "this run" or name.startswith("pin ") else f"the run “{name}”"


def verdict_notice(tracks: Sequence[Track], judgements: Sequence[engine.Flexibility | None] = ()) -> Notice:
    """It waits for the run's end, so that a class can predict it."""
    current, found = tracks[0], [*judgements, *[None] * len(tracks)]
    verdict, fault = current.trial.verdict, found[0] if found[0] and found[0].state else None
    text, remedy = verdict.sentence, remedy_of(verdict)
    if fault:
        text, remedy = f"{text} {_fault_in_words(current, fault)}", _cure(current, fault) or remedy
    elif rise := _held_out_rise(current):
        text = f"{text} {rise}"
    if len(tracks) > 1:
        others = (
            f"{called(pin)} {OUTCOMES[pin.trial.verdict.state]}" + FAULTS[judged.state if judged else None]
            for pin, judged in zip(tracks[1:], found[1:], strict=False)
        )
        text = f"For {called(current)}: {text} Pinned: {'; '.join(others)}."
    if fault or verdict.state in ("diverged", "oscillating"):
        return Notice(text, "warning", remedy, current.length - 1)
    return Notice(text, "good" if verdict.state == "converged" else "plain", remedy, current.length - 1)


def remedy_of(verdict: engine.Verdict) -> Action | None:
    remedy = verdict.remedy
    return _action(remedy.label, from_arguments(remedy.changes)) if remedy else None


def _fault_in_words(track: Track, fault: engine.Flexibility) -> str:
    own = f"{fault.held_loss:.2f}"
    if fault.state == "overfits":
        return f"But it overfits: its loss is {fault.training_loss:.2f} in training and {own} held out."
    rows = "the held-out rows" if track.held_loss is not None else "rows held out for a check"
    return f"But it is too stiff: on {rows} its loss is {own}, and a flexible model's {fault.rival_loss:.2f}."


def _held_out_rise(track: Track) -> str:
    """Too few held-out rows may not prove overfitting, but the chart shows this much to everyone."""
    held, descends = track.held_loss, track.trial.verdict.state in ("converged", "on its way", "separable")
    if held is None or not descends or not held[-1] - held.min() > CLEAR_RISE:
        return ""
    return f"The held-out loss has risen from {held.min():.2f} to {held[-1]:.2f}, so it may be overfitting."


def _cure(track: Track, fault: engine.Flexibility) -> Action | None:
    training = track.trial.training
    if fault.state == "overfits":
        l2 = max(10 * training.l2, FIRST_PENALTY)
        return _action(f"Try λ = {l2:g}", {"l2": l2})
    if max(training.l2, training.l1) > FIRST_PENALTY:
        name, symbol = ("l2", "λ") if training.l2 >= training.l1 else ("l1", "λ₁")
        weaker = float(f"{getattr(training, name) / 10:g}")
        return _action(f"Try {symbol} = {weaker:g}", {name: weaker})
    curvable = track.trial.task.picture != "scores" and allows(DECLARED["degree"], training.degree + 1)
    return (
        _action(f"Try degree {training.degree + 1}", {"degree": training.degree + 1, "centred": True})
        if curvable
        else None
    )


def _action(label: str, changes: dict[str, Any]) -> Action:
    return Action(label, written_event(Remedy(changes)))
