"""What a run is doing in each frame, in plain words, and the verdict on it at its end."""

import numpy as np

from playground.player import Action, Choice, Notice, Text, live
from playground.scenes.charts.curves import boundary
from playground.scenes.film import Film, Track
from playground.scenes.run_names import METHODS, objective_name
from playground.study.events import Remedy
from playground.study.settings import from_arguments
from playground.study.task import noun_of
from playground.study.transfer import written_event

STILL = 2e-5  # a smaller change of any row's score cannot be seen
SLOW = 0.002  # of the loss, in one step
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
    moves = _curve_moves(track) if task.shape == (1, 2) else _loss_moves(track)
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
    reach = np.append(np.abs(track.trial.task.training_range).max(axis=0), 1)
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


def verdict_notice(current: Track, *pinned: Track) -> Notice:
    """It waits for the run's end, so that a class can predict it."""
    verdict = current.trial.verdict
    text = verdict.sentence
    if pinned:
        others = "; ".join(f"{called(pin)} {OUTCOMES[pin.trial.verdict.state]}" for pin in pinned)
        text = f"For {called(current)}: {text} Pinned: {others}."
    remedy = None
    if verdict.remedy:
        remedy = Action(verdict.remedy.label, written_event(Remedy(from_arguments(verdict.remedy.changes))))
    if verdict.state == "converged":
        return Notice(text, "good", remedy, current.length - 1)
    return Notice(
        text,
        "warning" if verdict.state in ("diverged", "oscillating") else "plain",
        remedy,
        current.length - 1,
    )
