"""Building scenes without the app, and reading what they show in a frame."""

import re
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import plotly.graph_objects as go

from playground.player import Choice, Moving, Text, Trail, encode
from playground.player.flat_plotly import TRACES
from playground.player.live import Number
from playground.scenes.film import film_by_update, film_of
from playground.scenes.landscape import surface_panel
from playground.scenes.training import training_scene
from playground.scenes.view import view
from playground.study.link import PLACE_PATTERNS
from playground.study.plane import Slice, slice_axes
from playground.study.settings import Training
from playground.study.split import split
from playground.study.task import task_for
from playground.study.trial import exact_fit, trial_of

PLAYERS_KEYS = ("label", "label_at", "key", "floor", "rides", "edge")


def split_task(dataset, holdout, versus=None):
    rows, held = split(dataset, dataset, holdout, 0)
    return task_for(rows, versus, held)


def trained(task, training):
    return trial_of(task, training, exact_fit(task, training))


def scene_of(
    dataset, *changes, softmax=False, holdout=0.0, threshold=0.5, by_update=False, student=(), **settings
):
    task, training = split_task(dataset, holdout, None if softmax else -1), Training(**settings)
    trials = [trained(task, replace(training, **change)) for change in ({}, *changes)]
    film = (film_by_update if by_update else film_of)(trials, threshold, 0)
    axes = slice_axes(task, -1, -1)
    return training_scene(
        film, surface_panel(film, Slice(trials[0], axes)), axes, student or task.typical, softmax
    )


def scene_for(walker):
    """What `view` would encode for a walker's state."""
    with patch("playground.scenes.view.encode", wraps=encode) as encoding:
        view(walker.state, whole=True).scene()
    return encoding.call_args.args[0]


def panel(scene, key):
    return next(
        panel for panel in [*scene.panels, *scene.details, *(scene.workings or ())] if panel.key == key
    )


def traces(scene, key, name):
    return [trace for trace in panel(scene, key).figures[0].data if trace.get("name") == name]


def numbers(text, frame=0):
    if isinstance(text, Text):
        return [number for part in text.parts for number in numbers(part, frame)]
    return [at(text.values, frame)] if isinstance(text, Number) else []


def at(values, frame):
    return values[frame if len(values) > 1 else 0]


def words(text, frame=0):
    if isinstance(text, str | Choice):
        return text if isinstance(text, str) else text.options[int(at(text.index, frame))]
    if isinstance(text, Text):
        return "".join(words(part, frame) for part in text.parts)
    return format(at(text.values, frame), text.format.lstrip("?").replace("d", ".0f").replace("p", "f"))


def check_scene(scene):
    """The scene can be sent, and Plotly's own validators accept each of its figures."""
    assert len(encode(scene)) < 5_000_000
    assert (np.diff(scene.timeline.values) > 0).all()
    for box in [*scene.panels, *scene.details, *(scene.workings or ())]:
        assert re.fullmatch(PLACE_PATTERNS["enlarged"], box.key)
        for figure in box.figures:
            go.Figure(_still(figure.data), _still(figure.layout))
            assert words(figure.description)
            assert "scene" in figure.layout or {each["type"] for each in figure.data} <= {"scatter", *TRACES}


def _still(value):
    if isinstance(value, Moving):
        return value.values[-1]
    if isinstance(value, Trail):
        return value.values
    if isinstance(value, Text):
        return words(value)
    if isinstance(value, dict):
        return {key: _still(item) for key, item in value.items() if key not in PLAYERS_KEYS}
    if isinstance(value, list | tuple):
        return [_still(item) for item in value]
    return (
        "gray" if isinstance(value, str) and value in ("ink", "muted", "grid", "paper", "w", "b") else value
    )
