"""The scene of the Sigmoid and Softmax pages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground import engine
from playground.player import Panel, Scene, Text, live, tinted
from playground.scenes.charts.bars import sigmoid_chain, softmax_chain, weighted_sum
from playground.scenes.charts.model import model_panel
from playground.scenes.charts.progress import loss_panel
from playground.scenes.charts.pulls import with_pulls
from playground.scenes.charts.weights import weight_panel
from playground.scenes.film import Film, Track
from playground.scenes.handles import knobs, puppet_of, with_student
from playground.scenes.story import story, verdict_notice
from playground.scenes.style import overlaid
from playground.scenes.update_panels import update_panels


def training_scene(
    film: Film,
    surface: Panel,
    axes: tuple[int, int],
    student: Sequence[float],
    softmax: bool,
    workings: bool = True,
    judgements: Sequence[engine.Flexibility | None] = (),
) -> Scene:
    """`softmax` shows a score for each class, even where there are only two. `judgements` are by run."""
    current = film.tracks[0]
    task, parameters = current.trial.task, current.series.parameters
    far = task.picture == "groups" or (
        task.picture != "scores" and task.outside_range(np.array(student)).any()
    )
    pictured = replace(task, in_view=tuple(student)) if far else task
    model = model_panel(pictured, [track.series for track in film.tracks], film.threshold, each_class=softmax)
    if film.by_update and film.updates:
        model = with_pulls(model, film, film.updates, each_class=softmax)
    figure, bendable = model.figures[0], task.is_one_sigmoid and not softmax
    if bendable:
        figure = overlaid(figure, *knobs(parameters, figure.layout["xaxis"]["range"]))
    if task.picture != "scores":
        figure = with_student(figure, task, current.series, student, softmax)
    panels = [
        replace(model, title=_formula(current, softmax), figures=[figure]),
        (softmax_chain if softmax else sigmoid_chain)(task, current.series, student, film.threshold),
        surface,
        loss_panel(film),
    ]
    training = current.trial.training
    if task.width > 2 or training.l1:
        panels.append(weight_panel(task, current.descent, training.standardize, sparse=training.l1 > 0))
    if task.terms.curved and task.width > 2:  # a slice through so many parameters tells least
        panels.append(panels.pop(2))
    # One update, as worked by hand, does not show how a run ends.
    can_be_judged = any(track.trial.run.total_updates != 1 for track in film.tracks)
    return Scene(
        "training",
        film.timeline,
        panels,
        _standing(film),
        notice=verdict_notice(film.tracks, judgements) if can_be_judged else None,
        story=story(film),
        workings=None if film.updates is None else update_panels(film) if workings else (),
        puppet=puppet_of(current, axes) if bendable else None,
    )


def _formula(current: Track, softmax: bool) -> Text:
    task, whose = current.trial.task, f"{current.series.name}:  " if current.series.name else ""
    if not task.binary:
        return live("{}P(class) = softmax({} × x + {})", whose, tinted("w", "w"), tinted("b", "b"))
    template = "{}P({}) = softmax(0, {})" if softmax else "{}P({}) = σ({})"
    total = weighted_sum(current.series.parameters[:, 0], task.columns)
    return live(template, whose, tinted("name", task.classes[1]), total)


def _standing(film: Film) -> list[Text | str]:
    current = film.tracks[0]
    training, whose = current.trial.training, f"{current.series.name}: " if current.series.name else ""
    figures: list[Text | str] = [
        live("{}log loss {:.4f}", whose, current.loss),
        live("accuracy {:.1%}", film.accuracy),
    ]
    if training.penalised or training.balanced:
        words = " ".join([*["weighted"] * training.balanced, *["with penalty"] * training.penalised])
        figures.insert(1, live("{} {:.4f}", words, current.objective))
    if film.held_accuracy is not None:
        figures.append(live("held out {:.1%}", film.held_accuracy))
    return figures
