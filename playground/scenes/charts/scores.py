"""More than two inputs: the rows along their score."""

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Trace
from playground.scenes.charts.curves import BOUNDARY, probability_axis, threshold_line, upright
from playground.scenes.charts.rows import lane_names, marker_size, markers_by_class, scatter_in_lane
from playground.scenes.film import Series
from playground.scenes.style import MAIN, Span, area, axis, height_for, layout, line, looks_of, span_of
from playground.study.task import Mask, Task

MOST_MOVING_ROWS = 150


def score_chart(task: Task, series: Series, rows: Ints, threshold: float | Floats = 0.5) -> Figure:
    """Two classes: each row at its score, under the sigmoid itself."""
    z = series.scores(task.dataset.X[rows])[..., 1]
    span = steady_span(z)
    grid = np.union1d(np.linspace(*span, 40), np.linspace(-6, 6, 49))
    p = engine.sigmoid(grid)
    marks = [
        area(grid, Moving(p[None]), looks_of(task)[1].tint(0.15), floor=0),
        line(grid, p, MAIN, "σ(z)", label_at=0.65),
        threshold_line(threshold, span),
        upright(engine.logit(np.atleast_1d(threshold)), span, BOUNDARY, "decision boundary"),
        *_lanes(task, rows, np.clip(z, *span), 0.05),
    ]
    description = f"Each row at its score z. Those right of the boundary are predicted {task.classes[1]}."
    return Figure(
        marks, layout(axis("score z = w·x + b", span, showgrid=False), probability_axis(task)), description
    )


def lead_chart(task: Task, series: Series, rows: Ints) -> Figure:
    """More classes: by how much each row's true class outscores its best rival."""
    lead = leads(series.scores(task.dataset.X[rows]), task.dataset.y[rows])
    span, lanes = steady_span(lead), (-0.5, len(task.classes) - 0.5)
    marks = [upright(np.zeros(1), span, BOUNDARY, "right of this: correct", lanes)]
    marks += _lanes(task, rows, np.clip(lead, *span), 0.3)
    up = axis("", lanes, tickvals=list(range(len(task.classes))), ticktext=lane_names(task))
    description = "Each row at its true class's lead over the best other class. Positive means correct."
    return Figure(
        marks,
        layout(axis("true class's score − best rival's", span), up),
        description,
        least_height=height_for(len(task.classes)),
    )


def leads(scores: Floats, y: Ints) -> Floats:
    true = np.arange(scores.shape[-1]) == y[..., None]
    return np.asarray(np.where(true, scores, 0).sum(axis=-1) - np.where(true, -np.inf, scores).max(axis=-1))


def steady_span(values: Floats, least: float = 2.0) -> Span:
    """Room for the last frame and for most of the others; wilder ones stop at the edge."""
    reach = np.quantile(np.abs(values.reshape(len(values), -1)).max(axis=1), 0.9)
    return span_of(np.clip(values, -reach, reach), values[-1], [-least, least], margin=0.04)


def _lanes(task: Task, rows: Ints, x: Floats, spread: float) -> list[Trace]:
    labels = task.dataset.y[rows]
    heights = labels.astype(float)
    for label in range(len(task.classes)):
        heights[labels == label] += spread * scatter_in_lane(np.arange(np.count_nonzero(labels == label)))

    def place(members: Mask) -> tuple[Moving, Floats]:
        return Moving(x[:, members]), heights[members]

    return markers_by_class(task, rows, place, marker_size(2 * len(rows)), key="")
