"""The scene of the Sigmoid and Softmax pages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Action, Notice, Panel, Scene, Text, Timeline, live
from playground.scenes.charts.bars import sigmoid_chain, softmax_chain, weighted_sum
from playground.scenes.charts.model import model_panel
from playground.scenes.charts.progress import loss_panel
from playground.scenes.charts.scores import weight_panel
from playground.scenes.film import Film, Track
from playground.scenes.style import ACCENT, Look, columns, dots, overlaid
from playground.scenes.update import update_panels
from playground.study.events import Remedy
from playground.study.settings import from_arguments
from playground.study.task import Task
from playground.study.transfer import written_event

STUDENT = Look(ACCENT, "diamond")


def training_scene(film: Film, surface: Panel, student: Sequence[float], softmax: bool) -> Scene:
    """`softmax` shows a score for each class, even where there are only two."""
    current = film.tracks[0]
    task, parameters = current.trial.task, current.series.parameters
    model = model_panel(task, [track.series for track in film.tracks], film.threshold, each_class=softmax)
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
        Timeline("epoch", film.epochs.astype(float), frames_per_second=120, slow_start=True, step=1),
        panels,
        _headline(film, softmax),
        details=update_panels(current),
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
    # "The rest" is no class that a new row could be given.
    figure = replace(overlaid(panel.figures[0], marker), classes=task.classes if task.versus is None else ())
    return replace(panel, figures=[figure])


def _headline(film: Film, softmax: bool) -> list[Text | str]:
    current = film.tracks[0]
    task, run = current.trial.task, current.trial.run
    formula: Text | str = "P(class) = softmax(w × x + b), one score for each class"
    if task.binary:
        template = "P({}) = softmax(0, {})" if softmax else "P({}) = σ({})"
        formula = live(
            template, task.classes[1], weighted_sum(current.series.parameters[:, 0], task.features)
        )
    figures = [live("loss {:.4f}", run.loss[current.epochs]), live("accuracy {:.1%}", film.accuracy)]
    if current.trial.training.l2:
        figures.insert(1, live("with penalty {:.4f}", run.objective[current.epochs]))
    if film.held_accuracy is not None:
        figures.append(live("held out {:.1%}", film.held_accuracy))
    return [formula, *figures]


def _notice(current: Track, *pinned: Track) -> Notice:
    trial, run_name = current.trial, current.series.name
    verdict, which = trial.verdict, (f" ({run_name})" if run_name else "")
    text = f"Is it finished by epoch {trial.training.epochs:,}{which}? {verdict.sentence}"
    if pinned:
        states = (f"{track.series.name}: {track.trial.verdict.state}" for track in pinned)
        text += f" With {'; with '.join(states)}."
    remedy = None
    if verdict.remedy:
        remedy = Action(verdict.remedy.label, written_event(Remedy(from_arguments(verdict.remedy.changes))))
    if verdict.state == "converged":
        return Notice(text, "good", remedy)
    return Notice(text, "warning" if verdict.state in ("diverged", "oscillating") else "plain", remedy)
