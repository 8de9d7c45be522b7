"""More than two features: the rows along their score, and the weights as bars."""

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Panel, Trace
from playground.scenes.charts.curves import BOUNDARY, probability_axis, threshold_line, upright
from playground.scenes.charts.rows import lane_names, marker_size, markers_by_class, scatter_in_lane
from playground.scenes.style import MAIN, Span, area, axis, height_for, layout, line, looks_of, span_of, ticks
from playground.study.task import Mask, Task

MOST_MOVING_ROWS = 150
MOST_WEIGHT_BARS = 10


def score_chart(task: Task, parameters: Floats, rows: Ints, threshold: float | Floats = 0.5) -> Figure:
    """Two classes: each row at its score, under the sigmoid itself."""
    z = engine.class_scores(parameters, task.dataset.X[rows])[..., 1]
    span = _steady_span(z)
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


def lead_chart(task: Task, parameters: Floats, rows: Ints) -> Figure:
    """More classes: by how much each row's true class outscores its best rival."""
    lead = leads(engine.class_scores(parameters, task.dataset.X[rows]), task.dataset.y[rows])
    span, lanes = _steady_span(lead), (-0.5, len(task.classes) - 0.5)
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


def weight_panel(task: Task, descent: Floats, standardized: bool) -> Panel:
    weights = descent[..., :-1]
    largest = np.argsort(-np.abs(weights[-1]).max(axis=0), kind="stable")
    shown = np.sort(largest[: MOST_WEIGHT_BARS if task.binary else MOST_WEIGHT_BARS // 2 + 1])
    span = _steady_span(weights[..., shown], least=0.0)
    looks = looks_of(task)[-weights.shape[1] :]
    thickness = 0.8 / len(looks)
    bars = []
    for score, look in enumerate(looks):
        lengths = np.clip(weights[:, score, shown], *span)
        x = (lengths[..., None] * [0, 1, 1, 0]).reshape(len(lengths), -1)
        y = np.arange(len(shown))[:, None] - 0.4 + thickness * (score + np.array([0, 0, 1, 1]))
        bars.append(
            area(
                Moving(x),
                y.ravel(),
                "w" if task.binary else look.colour,
                "" if task.binary else task.classes[score],
            )
        )
    names = [task.features[column] for column in shown]
    up = axis("", (len(shown) - 0.5, -0.5), **ticks(range(len(shown)), names), showgrid=False)
    across = axis(
        "per standard deviation" if standardized else "per unit", span, zeroline=True, zerolinecolor="muted"
    )
    title = "Weights" if len(shown) == task.width else f"Weights: the largest {len(shown)} of {task.width}"
    description = f"The weights of {', '.join(names)}."
    figure = Figure(bars, layout(across, up), description, least_height=height_for(len(shown)))
    return Panel("weights", title, [figure], place="side" if task.binary else "under")


def _steady_span(values: Floats, least: float = 2.0) -> Span:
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
