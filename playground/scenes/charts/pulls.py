"""The rows of one update, marked on the data chart."""

from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Panel
from playground.scenes.charts.curves import lanes_of
from playground.scenes.charts.model import effect_of
from playground.scenes.charts.rows import places_of
from playground.scenes.charts.scores import leads
from playground.scenes.film import MOST_MARKED, Film
from playground.scenes.style import ACCENT, Look, Stroke, dots, line, overlaid, segments

RING = Look(ACCENT, "circle-open-dot")
PULL = Stroke(ACCENT, width=3.5)


def with_pulls(panel: Panel, film: Film, updates: engine.Updates, each_class: bool) -> Panel:
    """On a sigmoid's curve, each also gets a stick for its error before the update, which is its pull."""
    task, figure = film.tracks[0].trial.task, panel.figures[0]
    # Outside the stretch only an update's first rows are known, and marking those alone would mislead.
    whole = (updates.rows >= 0).sum(axis=1) == np.minimum(updates.cases, MOST_MARKED)
    batch = np.where(whole[:, None] | (updates.count == 1), updates.rows, -1)
    rows, each_class = task.training_rows[batch], each_class or not task.binary
    x, heights = (np.where(batch < 0, np.nan, part) for part in _places(film, figure, rows, each_class))
    name = "this update" + (f" (its first {MOST_MARKED})" if updates.size > MOST_MARKED else "")
    marks = [dots(Moving(x), Moving(heights), RING, name, 22 if updates.size <= 8 else 15)]
    if task.picture == "curve" and not each_class:
        theta = film.tracks[0].trial.run.scaling.to_data_units(updates.before)
        z = (task.X[batch] * theta[..., :-1]).sum(axis=-1) + theta[..., -1]
        marks.insert(0, line(segments(x, x), segments(heights, engine.sigmoid(z)), PULL, "pull", rides=()))
    return replace(panel, figures=[overlaid(figure, *marks)])


def _places(film: Film, figure: Figure, rows: Ints, each_class: bool) -> tuple[Floats, Floats]:
    task, parameters = film.tracks[0].trial.task, film.tracks[0].series.parameters
    X, y = task.dataset.X[rows], task.dataset.y[rows]
    if task.picture == "plane":
        return X[..., 0], X[..., 1]
    # Only a sample of the rows may be drawn. Any other is marked in the middle of its lane.
    drawn, _, drawn_heights = places_of(figure)
    heights = lanes_of(task, each_class and task.picture != "scores")[task.dataset.y]
    heights[drawn] = drawn_heights
    if task.picture != "scores":
        return effect_of(task, each_class).x_of(X), heights[rows]
    scores = np.array(
        [engine.class_scores(theta, batch) for theta, batch in zip(parameters, task.terms.of(X), strict=True)]
    )
    along = scores[..., 1] if task.binary else leads(scores, y)
    return np.clip(along, *figure.layout["xaxis"]["range"]), heights[rows]
