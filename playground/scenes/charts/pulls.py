"""The rows of one update, marked on the data chart."""

from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Panel
from playground.scenes.charts.curves import row_heights
from playground.scenes.charts.rows import places_of
from playground.scenes.film import Film
from playground.scenes.style import ACCENT, Look, Stroke, dots, line, overlaid, segments
from playground.study.task import Task

MOST_MARKED = 64
RING = Look(ACCENT, "circle-open")
PULL = Stroke(ACCENT, width=3.5)


def with_pulls(panel: Panel, film: Film, updates: engine.Updates, each_class: bool) -> Panel:
    """On a sigmoid's curve, each also gets a stick for its error before the update, which is its pull."""
    task, figure = film.tracks[0].trial.task, panel.figures[0]
    batch = updates.rows[:, :MOST_MARKED]
    rows, each_class = task.training_rows[batch], each_class or not task.binary
    x, heights = (np.where(batch < 0, np.nan, part) for part in _places(task, figure, rows, each_class))
    name = "this update" + (f" (its first {MOST_MARKED})" if updates.size > MOST_MARKED else "")
    marks = [dots(Moving(x), Moving(heights), RING, name, 22 if updates.size <= 8 else 15)]
    if task.width == 1 and not each_class:
        w, b = film.tracks[0].trial.run.scaling.to_data_units(updates.before)[:, 0].T
        marks.insert(
            0,
            line(
                segments(x, x), segments(heights, engine.sigmoid(w[:, None] * x + b[:, None])), PULL, "pull"
            ),
        )
    return replace(panel, figures=[overlaid(figure, *marks)])


def _places(task: Task, figure: Figure, rows: Ints, each_class: bool) -> tuple[Floats, Floats]:
    X = task.dataset.X
    if task.width <= 2:
        return X[rows, 0], row_heights(task.dataset.y[rows], each_class) if task.width == 1 else X[rows, 1]
    # Along their score only a sample of the rows is drawn, and only those can be marked.
    drawn, x, heights = places_of(figure)
    at = np.full(len(X), -1)
    at[drawn] = np.arange(len(drawn))
    return np.where(at[rows] < 0, np.nan, np.take_along_axis(x, at[rows], axis=1)), heights[at[rows]]
