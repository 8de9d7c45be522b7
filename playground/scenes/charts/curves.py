"""One feature: probability curves over the rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Text, Trace, live
from playground.scenes.charts.rows import row_markers
from playground.scenes.film import Series
from playground.scenes.style import (
    GUIDE,
    Span,
    Stroke,
    axis,
    captions,
    columns,
    feature_span,
    layout,
    line,
    looks_of,
    segments,
    ticks,
)
from playground.study.task import Task, size_of

MOST_STICKS = 100
LANE = 0.1  # the height of one class's row of markers, beneath a softmax's curves
BOUNDARY = Stroke("ink", "dash", 1.5)
TRUE_STROKE = Stroke("muted", "dash", 1.5)


def curve_chart(
    task: Task,
    series: Sequence[Series],
    threshold: float | Floats | None = 0.5,
    span: Span | None = None,
    each_class: bool = False,
    errors: bool = True,
) -> Figure:
    """The first series is the one whose errors and boundary are marked."""
    span = span or feature_span(task, 0)
    each_class = each_class or not task.binary
    grid = _grid(task, span)
    marks: list[Trace] = []
    if not each_class and errors:
        marks += _error_sticks(task, series[0].parameters)
    if task.binary and threshold is not None:
        marks += _decision(series[0].parameters, threshold, span)
    if task.dataset.truth is not None:
        marks += _curves(task, Series(task.dataset.truth[None], "true curve", TRUE_STROKE), grid, each_class)
    for one in reversed(series):
        marks += _curves(task, one, grid, each_class)

    heights = row_heights(task.dataset.y, each_class)
    title = "probability" if each_class else f"P({task.classes[1]})"
    up = axis(title, (heights.min() - 0.08, 1.08), **ticks([0, 0.5, 1], ["0", "0.5", "1"]))
    frame = layout(axis(task.features[0], span), up, meta={"classByHeight": not each_class})
    rows = row_markers(task, task.dataset.X[:, 0], heights)
    return Figure([*marks, *rows], frame, _description(task, series, span))


def row_heights(y: Ints, each_class: bool) -> Floats:
    return -LANE * (y + 1.0) if each_class else y.astype(float)


def boundary(parameters: Floats, threshold: float | Floats = 0.5) -> Floats:
    """Where each frame's curve meets the threshold; NaN if it is flat."""
    w, b = parameters[:, 0].T
    with np.errstate(all="ignore"):
        return np.where(w != 0, (engine.logit(threshold) - b) / w, np.nan)


def upright(at: Floats, span: Span, stroke: Stroke, name: str = "", reach: Span = (-0.08, 1.08)) -> Trace:
    """A vertical line, left out in the frames in which it is off the chart."""
    at = _within(at, span)
    return line(columns(at, at), list(reach), stroke, name)


def _within(at: Floats, span: Span) -> Floats:
    return np.where((at >= span[0]) & (at <= span[1]), at, np.nan)


def _grid(task: Task, span: Span) -> Floats:
    """Even steps, and more of them where the rows are dense, so that an outlier leaves no kinks."""
    dense = np.quantile(task.dataset.X[task.drawn_rows, 0], np.linspace(0.02, 0.98, 24))
    return np.union1d(np.linspace(*span, 56), dense)


def _curves(task: Task, series: Series, grid: Floats, each_class: bool) -> list[Trace]:
    p = engine.class_probabilities(series.parameters, grid)
    if not each_class:
        return [line(grid, Moving(p[..., 1]), series.stroke, series.name)]
    # Here colour means class, so only the dashes tell one series from another.
    key = line([0.0], np.array([np.nan]), replace(series.stroke, colour="muted"), series.name)
    strokes = [replace(series.stroke, colour=look.colour) for look in looks_of(task)]
    return [key, *(line(grid, Moving(p[..., k]), stroke) for k, stroke in enumerate(strokes))]


def _error_sticks(task: Task, parameters: Floats) -> list[Trace]:
    drawn = task.drawn_rows
    rows = drawn[:: -(-len(drawn) // MOST_STICKS)]
    x, y = task.dataset.X[rows, 0], task.dataset.y[rows].astype(float)
    p = engine.class_probabilities(parameters, x)[..., 1]
    name = "errors" if len(rows) == len(task.dataset.y) else f"errors of {len(rows)}"
    return [line(segments(x, x), segments(y, p), Stroke("muted", width=1.2), name)]


def _decision(parameters: Floats, threshold: float | Floats, span: Span) -> list[Trace]:
    """The threshold and the boundary, each named where it stands."""
    level, at = np.atleast_1d(threshold), boundary(parameters, threshold)
    clear_of_curve = np.where(parameters[:, 0, 0] < 0, 0.78, 0.22)
    return [
        line(list(span), columns(level, level), GUIDE),
        captions([span[1]], columns(level), [live("threshold {:.4g} ", level)], "top left", 12),
        upright(at, span, BOUNDARY),
        captions(
            columns(_within(at, span)), columns(clear_of_curve), [live(" boundary {:.4g}", at)], size=12
        ),
    ]


def _description(task: Task, series: Sequence[Series], span: Span) -> Text:
    rows = f"{size_of(task.dataset)} by {task.features[0]} and class."
    p = engine.class_probabilities(series[0].parameters, np.array(span))[..., -1]
    template = "{} The probability of {} goes from {:.2f} at the left to {:.2f} at the right."
    return live(template, rows, task.classes[-1], p[:, 0], p[:, 1])
