"""The scene of the Sigmoid and Softmax pages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Action, Notice, Panel, Scene, Text, live
from playground.scenes.charts.bars import sigmoid_chain, softmax_chain, weighted_sum
from playground.scenes.charts.model import model_panel
from playground.scenes.charts.progress import loss_panel
from playground.scenes.charts.pulls import with_pulls
from playground.scenes.charts.scores import weight_panel
from playground.scenes.film import Film, Track
from playground.scenes.style import ACCENT, Look, columns, dots, overlaid
from playground.scenes.update import update_panels
from playground.study.events import Remedy
from playground.study.settings import from_arguments
from playground.study.task import Task
from playground.study.transfer import written_event

STUDENT = Look(ACCENT, "diamond")
OUTCOMES = {
    "converged": "has converged",
    "on its way": "is still on its way",
    "oscillating": "oscillates",
    "hovering": "hovers above the best",
    "diverged": "has diverged",
    "separable": "has no best fit to reach",
}


def training_scene(film: Film, surface: Panel, student: Sequence[float], softmax: bool) -> Scene:
    """`softmax` shows a score for each class, even where there are only two."""
    current = film.tracks[0]
    task, parameters = current.trial.task, current.series.parameters
    model = model_panel(task, [track.series for track in film.tracks], film.threshold, each_class=softmax)
    if film.by_update and film.updates:
        model = with_pulls(model, film, film.updates, each_class=softmax)
    panels = [
        _with_handles(model, task, parameters, student, softmax) if task.width <= 2 else model,
        surface,
        loss_panel(film),
        (softmax_chain if softmax else sigmoid_chain)(task, parameters, student, film.threshold),
    ]
    if task.width > 2:
        panels.append(weight_panel(task, current.descent, current.trial.training.standardize))
    return Scene(
        "training",
        film.timeline,
        panels,
        _headline(film, softmax),
        details=update_panels(film),
        notice=_notice(*film.tracks),
    )


def _with_handles(
    panel: Panel, task: Task, parameters: Floats, student: Sequence[float], softmax: bool
) -> Panel:
    """Add the chosen student's marker, and let the rows be edited."""
    if task.width == 2:
        height = columns(student[1])
    else:
        p = engine.class_probabilities(parameters, np.array([student]))[:, 0]
        height = columns(p.max(axis=1) if softmax else p[:, 1])
    marker = dots(student[:1], height, STUDENT, size=17, meta="student")
    # "The rest" is no class that a new row could be given, and a counted row is no single point.
    editable = task.versus is None and task.counts is None
    figure = replace(overlaid(panel.figures[0], marker), classes=task.classes if editable else ())
    return replace(panel, figures=[figure])


def _headline(film: Film, softmax: bool) -> list[Text | str]:
    current = film.tracks[0]
    task, training = current.trial.task, current.trial.training
    formula: Text | str = "P(class) = softmax(w × x + b), one score for each class"
    if task.binary:
        template = "P({}) = softmax(0, {})" if softmax else "P({}) = σ({})"
        formula = live(
            template, task.classes[1], weighted_sum(current.series.parameters[:, 0], task.features)
        )
    figures = [live("loss {:.4f}", current.loss), live("accuracy {:.1%}", film.accuracy)]
    if training.l2 or training.balanced:
        words = " ".join([*["weighted"] * training.balanced, *["with penalty"] * bool(training.l2)])
        figures.insert(1, live("{} {:.4f}", words, current.objective))
    if film.held_accuracy is not None:
        figures.append(live("held out {:.1%}", film.held_accuracy))
    return [formula, *figures]


def _called(track: Track) -> str:
    name = track.series.name
    return name if name == "this run" or name.startswith("pin ") else f"the run “{name}”"


def _notice(current: Track, *pinned: Track) -> Notice:
    trial, verdict = current.trial, current.trial.verdict
    subject = _called(current) if pinned else "it"
    text = f"Is {subject} finished by epoch {trial.training.epochs:,}? {verdict.sentence}"
    if pinned:
        text += (
            f" Pinned: {'; '.join(f'{_called(pin)} {OUTCOMES[pin.trial.verdict.state]}' for pin in pinned)}."
        )
    remedy = None
    if verdict.remedy:
        remedy = Action(verdict.remedy.label, written_event(Remedy(from_arguments(verdict.remedy.changes))))
    if verdict.state == "converged":
        return Notice(text, "good", remedy)
    return Notice(text, "warning" if verdict.state in ("diverged", "oscillating") else "plain", remedy)
