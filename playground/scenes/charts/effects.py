"""The probability against one input, with a curve for each group and the other inputs held still."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Trace
from playground.scenes.charts.curves import grid_over, lane_height, lanes_of, probability_axis, threshold_line
from playground.scenes.charts.rows import row_markers, scatter_in_lane
from playground.scenes.film import Series
from playground.scenes.style import (
    ACCENT,
    Look,
    Span,
    Stroke,
    area,
    axis,
    columns,
    dots,
    feature_span,
    layout,
    line,
    looks_of,
    segments,
    span_of,
    ticks,
)
from playground.study.inputs import Input
from playground.study.task import Task, short

Scale = Literal["probability", "odds", "log-odds"]

GROUP_LOOKS = [
    Look(colour, "circle") for colour in ("#1f83d0", "#c03fc0", "#009e73", "#b38f00", "#7a5bd8", "#a0674b")
]
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
STUDENT = Look(ACCENT, "diamond")
MOST_BINS, ROWS_IN_A_BIN = 12, 5
HIGHEST_ODDS = 30
GROUPS_WIDTH = 0.5  # side by side at one level, whose neighbour is 1 away


@dataclass(frozen=True, eq=False)
class Effect:
    task: Task
    along: Input
    by: Input | None
    student: Sequence[float]  # the other inputs are held at its values
    each_class: bool = False

    @property
    def labels(self) -> range:
        """The classes that get a curve."""
        return range(0 if self.each_class else 1, len(self.task.classes))

    @property
    def groups(self) -> range:
        return range(len(self.by.levels) if self.by else 1)

    @cached_property
    def span(self) -> Span:
        if self.along.levels:
            return -0.5, len(self.along.levels) - 0.5
        return feature_span(self.task, self.along.columns[0])

    @cached_property
    def grid(self) -> Floats:
        if self.along.levels:
            return np.arange(len(self.along.levels), dtype=float)
        return grid_over(self.task, self.span, self.along.columns[0])

    def rows(self, group: int) -> Floats:
        """Along the grid."""
        row = self.by.set_to(self.student, np.array([group]))[0] if self.by else self.student
        return self.along.set_to(row, self.grid)

    def group_of(self, rows: Floats) -> Ints:
        return self.by.level_of(rows) if self.by else np.zeros(rows.shape[:-1], dtype=np.intp)

    def x_of(self, rows: Floats) -> Floats:
        if not self.along.levels:
            return rows[..., self.along.columns[0]]
        offsets = GROUPS_WIDTH * ((self.group_of(rows) + 0.5) / len(self.groups) - 0.5)
        return np.asarray(self.along.level_of(rows) + offsets)

    def look(self, label: int, group: int) -> Look:
        return GROUP_LOOKS[group] if self.by and not self.each_class else looks_of(self.task)[label]

    def name(self, label: int, group: int) -> str:
        level = f"{short(self.by.name, 16)} = {short(self.by.levels[group], 16)}" if self.by else ""
        return ", ".join(filter(None, [self.task.classes[label] * self.each_class, level]))

    @property
    def held(self) -> list[Input]:
        return [each for each in self.task.inputs if each not in (self.along, self.by)]


def effect_chart(
    effect: Effect,
    series: Sequence[Series],
    scale: Scale = "probability",
    uncertainty: engine.Uncertainty | None = None,
    threshold: float | Floats | None = None,
) -> Figure:
    """Later series are drawn thin. The first has the 95% bands, if there is an `uncertainty`."""
    task, marks, heights = effect.task, list[Trace](), []
    for group in effect.groups:
        rows = effect.rows(group)
        x, wald = effect.x_of(rows), uncertainty and uncertainty.log_odds(task.terms.of(rows))
        for label in effect.labels:
            if wald:
                low, high = (_scaled(end[:, label], scale) for end in (wald.lower, wald.upper))
                marks.append(_band(effect, x, low, high, effect.look(label, group)))
            for one in reversed(series):
                y = _scaled(_log_odds(one.scores(rows), label), scale)
                marks.append(_curve(effect, x, y, label, group, None if one is series[0] else one))
            heights.append(y)
            marks.append(_observed(effect, label, group, scale))
    if threshold is not None and task.binary:
        marks.append(threshold_line(threshold, effect.span))
    across = axis(effect.along.name, effect.span, showgrid=False)
    across |= ticks(effect.grid, effect.along.levels) if effect.along.levels else {}
    what = "each class" if effect.each_class else task.classes[1]
    description = f"The {scale} of {what} by {effect.along.name}" + (
        f", for each {effect.by.name}." if effect.by else "."
    )
    if scale != "probability":
        reach = span_of(*heights) if scale == "log-odds" else span_of([0, min(np.max(heights), HIGHEST_ODDS)])
        frame = layout(across, axis(f"{scale} of {what}", reach))
        return Figure([*_beyond_the_data(effect, reach), *marks], frame, description, scale.capitalize())
    up, lanes = probability_axis(task, effect.each_class), lanes_of(task, effect.each_class)
    return Figure(
        [*_beyond_the_data(effect, up["range"]), *marks, *_rug(effect, lanes)],
        layout(across, up),
        description,
        "Probability",
        least_height=lane_height(up, lanes),
    )


def student_marker(effect: Effect, series: Series, scale: Scale = "probability") -> Trace:
    """On its own curve; where each class has one, on the winner's."""
    row = np.array([effect.student])
    log_odds = np.max([_log_odds(series.scores(row), label)[:, 0] for label in effect.labels], axis=0)
    return student_dot(effect.x_of(row)[0], _scaled(log_odds, scale))


def student_dot(x: float, height: Floats | float) -> Trace:
    marker = dots(columns(x), columns(height), STUDENT, size=17, meta="student", rides=(0, 1))
    return marker | {"marker": marker["marker"] | {"line": {"color": "ink", "width": 2}}}


def _log_odds(scores: Floats, label: int) -> Floats:
    """Of a class against all the others."""
    return np.asarray(scores[..., label] - np.logaddexp.reduce(np.delete(scores, label, axis=-1), axis=-1))


def _scaled(log_odds: Floats, scale: Scale) -> Floats:
    """Odds far beyond the chart stop short, so that the others keep their digits on the way to the player."""
    if scale == "odds":
        return np.asarray(np.exp(np.minimum(log_odds, np.log(4 * HIGHEST_ODDS))))
    return engine.sigmoid(log_odds) if scale == "probability" else log_odds


def _curve(effect: Effect, x: Floats, y: Floats, label: int, group: int, pinned: Series | None) -> Trace:
    look, name = effect.look(label, group), effect.name(label, group)
    stroke = Stroke(look.colour, DASHES[group * effect.each_class], 3.5)
    if pinned:
        first = (label, group) == (effect.labels[0], 0)
        stroke, name = replace(pinned.stroke, width=1.5), pinned.name * first
    if effect.along.levels:  # a short bar at each level, as nothing lies between two
        half = 0.45 * GROUPS_WIDTH / len(effect.groups)
        return line(segments(x - half, x + half), segments(y, y), stroke, name, label="", key=name)
    own = not pinned and group == effect.group_of(np.array(effect.student))
    crowded = len(effect.groups) * len(effect.labels) > 8
    more: dict[str, Any] = {"label": "", "key": name} if crowded else {"label_at": 0.6}
    return line(x, Moving(y), stroke, name, **more, **({"meta": "class"} if own else {}))


def _band(effect: Effect, x: Floats, low: Floats, high: Floats, look: Look) -> Trace:
    if effect.along.levels:
        return line(segments(x, x), segments(low, high[None]), Stroke(look.tint(0.35), width=9))
    return area(np.append(x, x[::-1]), np.append(low, high[::-1]), look.tint(0.17))


def _observed(effect: Effect, label: int, group: int, scale: Scale) -> Trace:
    """The class's share in each bin, as a ring whose area follows the bin's size."""
    task, rows = effect.task, effect.task.training_inputs
    members = effect.group_of(rows) == group
    x, hits = effect.x_of(rows[members]), task.y[members] == label
    counts = np.ones(len(x)) if task.counts is None else task.counts[members]
    values, bins = np.unique(x, return_inverse=True)
    wanted = int(np.clip(counts.sum() // ROWS_IN_A_BIN, 1, MOST_BINS))
    if not effect.along.levels and len(values) > (wanted if task.counts is None else 3 * MOST_BINS):
        # Equal widths, since with equal sizes the few rows at a rare class's end would share one wide bin.
        bins = np.minimum((wanted * (x - values[0]) / np.ptp(values)).astype(int), wanted - 1)
    cases, total, found = (np.bincount(bins, counts * each) for each in (1, x, hits))
    cases, total, found = (each[cases > 0] for each in (cases, total, found))
    heights = found / cases if scale == "probability" else _scaled(engine.logit(found / cases), scale)
    drawable = np.where((scale == "probability") | ((found > 0) & (found < cases)), heights, np.nan)
    said = [f"{int(hit):,} of {task.counted(int(size))}" for hit, size in zip(found, cases, strict=True)]
    rings = dots(
        total / cases,
        drawable,
        replace(effect.look(label, group), symbol="circle-open-dot"),
        hoverinfo="text",
        hovertext=said,
    )
    rings["marker"]["size"] = np.maximum(34 * np.sqrt(cases / task.cases), 7).round(1)
    return rings


def _rug(effect: Effect, lanes: Floats) -> list[Trace]:
    task = effect.task
    x, jitter = effect.x_of(task.dataset.X), scatter_in_lane(task.dataset.row_ids)
    if effect.along.levels and task.counts is None:
        x = x + 0.4 * GROUPS_WIDTH / len(effect.groups) * scatter_in_lane(task.dataset.row_ids**2)
    heights = lanes[task.dataset.y]
    if task.counts is None and len(task.drawn_rows) > 40:
        # Outside 0 to 1, where a crowd cannot hide the curve of a rare class.
        outwards = np.sign(heights - 0.5) * (0.045 + 0.025 * jitter)
        heights = heights + (
            min(0.04, 0.3 * abs(lanes[1] - lanes[0])) * jitter if effect.each_class else outwards
        )
    markers = row_markers(task, x, heights, in_lanes=True)
    return [
        each | {"marker": each["marker"] | {"size": 0.7 * each["marker"]["size"], "opacity": 0.6}}
        for each in markers
    ]


def _beyond_the_data(effect: Effect, heights: Span) -> list[Trace]:
    if effect.along.levels:
        return []
    low, high = (float(end[effect.along.columns[0]]) for end in effect.task.training_range)
    (left, right), tall = effect.span, np.repeat(heights, 2)
    return [
        area([left, low, low, left], tall, "grid", "beyond the data"),
        area([high, right, right, high], tall, "grid"),
    ]
