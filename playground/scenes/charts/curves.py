"""One feature: probability curves over the rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Figure, Moving, Text, Trace, live
from playground.scenes.charts.rows import CROWD, lane_names, row_markers, scatter_in_lane
from playground.scenes.film import Series
from playground.scenes.style import (
    GUIDE,
    Span,
    Stroke,
    area,
    axis,
    captions,
    columns,
    feature_span,
    layout,
    line,
    literal,
    looks_of,
    segments,
)
from playground.study.task import Task, size_of

MOST_STICKS = 100
LANE, ALL_LANES = 0.12, 0.75  # the height of one class's row of markers beneath a softmax, and of all
RIBBON = 0.075
RIBBON_STEPS = 200
REACH = (-0.1, 1.1)
BOUNDARY = Stroke("ink", "dash", 1.5)
TRUE_STROKE = Stroke("muted", "dash", 1.5)
WHOLE = (0, 1)  # as `rides`


def curve_chart(
    task: Task,
    series: Sequence[Series],
    threshold: float | Floats | None = 0.5,
    span: Span | None = None,
    each_class: bool = False,
    errors: bool = True,
) -> Figure:
    """The first series is the one that is shaded, and whose errors and boundary are marked."""
    span = span or feature_span(task, 0)
    each_class = each_class or not task.binary
    grid, lanes = grid_over(task, span), lanes_of(task, each_class)
    marks = (_class_curves if each_class else _one_curve)(task, series, grid)
    if not each_class and errors:
        marks.append(_error_sticks(task, series[0]))
    if task.binary and threshold is not None:
        marks += _decision(series[0], threshold, span)
    if task.dataset.truth is not None:
        p = engine.softmax(task.dataset.truth(grid[:, None])).T[not each_class :]
        gaps = ((0, 0), (0, 1))
        x, y = (np.pad(np.broadcast_to(part, p.shape), gaps, constant_values=np.nan) for part in (grid, p))
        marks.append(line(x.ravel(), y.ravel(), TRUE_STROKE, "true curve" + "s" * each_class, label_at=0.5))

    up = probability_axis(task, each_class, 1.04 + RIBBON * (len(series) + 0.5) * (len(series) > 1))
    spread = min(0.05, 0.3 * abs(lanes[1] - lanes[0])) * (len(task.drawn_rows) > CROWD)
    heights = lanes[task.dataset.y] + spread * scatter_in_lane(task.dataset.row_ids)
    rows = row_markers(task, task.dataset.X[:, 0], heights, in_lanes=True)
    frame = layout(axis(task.features[0], span, showgrid=False), up)
    return Figure(
        [*marks, *rows],
        frame,
        _description(task, series, span),
        lanes=lanes.tolist(),
        least_height=lane_height(up, lanes),
    )


def probability_axis(task: Task, each_class: bool = False, top: float = 1.04) -> dict[str, Any]:
    """It names the classes too, each at its lane."""
    names, lanes = lane_names(task), lanes_of(task, each_class)
    if each_class:
        named = {"tickvals": [*lanes, 0, 0.5, 1], "ticktext": [*names, "0", "0.5", "1"]}
        return axis("probability", (lanes[-1] + 0.7 * lanes[0], top), **named)
    low, high = (name if task.classes[end] == str(end) else f"{name} {end}" for end, name in enumerate(names))
    return axis(
        f"P({task.classes[1]})",
        REACH,
        tickvals=[0, 0.5, 1],
        ticktext=[low, "0.5", high],
    )


def lane_height(up: dict[str, Any], lanes: Floats) -> int:
    """The least for a plot, so that each lane has a line of text."""
    return max(100, round(13 * float(np.ptp(up["range"]) / abs(lanes[1] - lanes[0]))))


def lanes_of(task: Task, each_class: bool) -> Floats:
    """The height of each class's rows."""
    labels = np.arange(len(task.classes), dtype=float)
    return -min(LANE, ALL_LANES / len(labels)) * (labels + 1) if each_class else labels


def boundary(parameters: Floats, threshold: float | Floats = 0.5) -> Floats:
    """Where each frame's curve meets the threshold; NaN if it is flat."""
    w, b = parameters[:, 0].T
    with np.errstate(all="ignore"):
        return np.where(w != 0, (engine.logit(threshold) - b) / w, np.nan)


def score_at(probability: float | Floats) -> Floats:
    """For each frame. It stays finite at 0 and 1, so that it can be drawn."""
    return np.clip(engine.logit(np.atleast_1d(probability)), -1e6, 1e6)


def upright(at: Floats, span: Span, stroke: Stroke, name: Text | str = "", reach: Span = REACH) -> Trace:
    """A vertical line, left out in the frames in which it is off the chart."""
    at = np.where((at >= span[0]) & (at <= span[1]), at, np.nan)
    return line(columns(at, at), list(reach), stroke, name, label_at=0.25, rides=())


def threshold_line(threshold: float | Floats, span: Span) -> Trace:
    """Where the timeline is the threshold, it can be dragged."""
    level = np.atleast_1d(threshold)
    if len(level) == 1:
        return line(list(span), [level[0]] * 2, GUIDE, live("threshold {:.6g}", level))
    name = live("↕ threshold {:.6g}", level)
    return line(list(span), columns(level, level), Stroke("ink", width=2), name, meta="timeline")


def grid_over(task: Task, span: Span, column: int = 0) -> Floats:
    """Even steps, and more of them where the rows are dense, so that an outlier leaves no kinks."""
    dense = np.quantile(task.dataset.X[task.drawn_rows, column], np.linspace(0.02, 0.98, 24))
    return np.union1d(np.linspace(*span, 72), dense)


def _one_curve(task: Task, series: Sequence[Series], grid: Floats) -> list[Trace]:
    first, *others = (Moving(one.probabilities(grid)[..., 1]) for one in series)
    return [
        area(grid, first, looks_of(task)[1].tint(0.15), floor=0, rides=WHOLE),
        *(
            line(grid, p, one.stroke, one.name, label_at=0.7)
            for one, p in zip(series[1:], others, strict=True)
        ),
        line(
            grid,
            first,
            replace(series[0].stroke, width=4),
            series[0].name,
            meta="curve",
            rides=WHOLE,
            label_at=0.6,
        ),
    ]


def _class_curves(task: Task, series: Sequence[Series], grid: Floats) -> list[Trace]:
    """Several runs' curves would tangle, so only the first has them, and each has a ribbon."""
    p, marks = series[0].probabilities(grid), []
    x, y = task.dataset.X[task.drawn_rows, 0], task.dataset.y[task.drawn_rows]
    for label, look in enumerate(looks_of(task)):
        curve, home = Moving(p[..., label]), np.interp(np.median(x[y == label]), grid[[0, -1]], (0, 1))
        marks.append(area(grid, curve, look.tint(0.3 / len(task.classes)), floor=0))
        marks.append(
            line(
                grid, curve, Stroke(look.colour, width=3.5), task.classes[label], meta="class", label_at=home
            )
        )
    for position, one in enumerate(series if len(series) > 1 else []):
        marks += _ribbon(task, one, (grid[0], grid[-1]), 1.04 + RIBBON * (len(series) - position))
    return marks


def _ribbon(task: Task, series: Series, span: Span, height: float) -> list[Trace]:
    """The class that a run predicts, all along the axis."""
    edges = np.linspace(*span, RIBBON_STEPS + 1)
    winner = series.scores((edges[1:] + edges[:-1]) / 2).argmax(axis=-1)
    marks = []
    for label, look in enumerate(looks_of(task)):
        turns = np.diff(winner == label, prepend=False, append=False)
        first = np.argsort(~turns, axis=1, kind="stable")[:, : max(turns.sum(axis=1).max(), 2)]
        ends = np.where(np.take_along_axis(turns, first, axis=1), edges[first], span[1])
        y = height + 0.42 * RIBBON * np.tile([-1, 1, 1, -1], ends.shape[1] // 2)
        marks.append(area(Moving(ends.repeat(2, axis=1)), y, look.tint(0.5)))
    return [*marks, captions([span[0]], [height], [f" {literal(series.name)} predicts"], size=12)]


def _error_sticks(task: Task, series: Series) -> Trace:
    drawn = task.drawn_rows
    rows = drawn[:: -(-len(drawn) // MOST_STICKS)]
    x, y = task.dataset.X[rows, 0], task.dataset.y[rows].astype(float)
    p = series.probabilities(x)[..., 1]
    name = "error" if len(rows) == len(task.dataset.y) else f"errors of {len(rows)} rows"
    return line(segments(x, x), segments(y, p), Stroke("muted", width=1), name, rides=(1, 3), label_at=0)


def crossings(series: Series, threshold: float | Floats, span: Span) -> Floats:
    """(frames, most): where a curve that bends meets the threshold, filled up with NaN."""
    x = np.linspace(*span, RIBBON_STEPS + 1)
    above = series.scores(x)[..., 1] - score_at(threshold)[:, None]
    turns = np.diff(above >= 0, axis=1)
    at = np.argsort(~turns, axis=1, kind="stable")[:, : max(turns.sum(axis=1).max(), 1)]
    before, after, real = (np.take_along_axis(part, at, axis=1) for part in (above, above[:, 1:], turns))
    return np.where(real, x[at] + (x[1] - x[0]) * before / np.where(real, before - after, 1), np.nan)


def _decision(series: Series, threshold: float | Floats, span: Span) -> list[Trace]:
    if series.terms.curved:
        marks = (
            upright(at, span, BOUNDARY, live("boundary {:.3g}", at))
            for at in crossings(series, threshold, span).T
        )
        return [threshold_line(threshold, span), *marks]
    at = boundary(series.parameters, threshold)
    return [
        threshold_line(threshold, span),
        upright(at, span, BOUNDARY, live("decision boundary {:.4g}", at)),
    ]


def _description(task: Task, series: Sequence[Series], span: Span) -> Text:
    rows = f"{size_of(task.dataset)} by {task.features[0]} and class."
    p = series[0].probabilities(np.array(span))[..., -1]
    template = "{} The probability of {} goes from {:.2p} at the left to {:.2p} at the right."
    return live(template, rows, task.classes[-1], p[:, 0], p[:, 1])
