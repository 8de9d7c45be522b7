"""Two features: the rows in their plane, over the model's bands or regions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np

from playground.engine import Floats
from playground.player import Figure, Trace
from playground.scenes.charts.curves import TRUE_STROKE, score_at
from playground.scenes.charts.fields import (
    REGION_OPACITY,
    band_opacity,
    edge,
    field_of,
    shading_of,
    true_field,
)
from playground.scenes.charts.rows import row_markers
from playground.scenes.film import Series
from playground.scenes.geometry import outline, positive_part, rectangle, zero_line
from playground.scenes.style import area, axis, feature_span, layout, line, looks_of
from playground.study.task import Task, size_of

BAND_EDGES = np.linspace(0, 1, 11)


def plane_chart(
    task: Task, series: Sequence[Series], threshold: float | Floats = 0.5, shaded: bool = True
) -> Figure:
    """The first series is the one whose bands or regions are shaded."""
    across, up = feature_span(task, 0), feature_span(task, 1)
    marks: list[Trace] = []
    first, shading = series[0], None
    fields = [field_of(one, across, up, fine=one is first) if one.terms.curved else None for one in series]
    if fields[0]:
        shading = shading_of(task, fields[0], BAND_EDGES)
    elif shaded:
        chart = rectangle(across, up, len(first.parameters))
        marks += (_bands if task.binary else _regions)(task, first.parameters, chart)
    if task.dataset.truth is not None:
        marks.append(
            edge(true_field(task.dataset.truth, across, up), TRUE_STROKE, "") | {"key": "true boundary"}
        )
    marks += row_markers(task, task.dataset.X[:, 0], task.dataset.X[:, 1])
    for one, field in reversed(list(zip(series, fields, strict=True))):
        name, level = one.name or "decision boundary", score_at(threshold if task.binary else 0.5)
        marks.append(
            edge(field, one.stroke, name, level)
            if field
            else borders(task, replace(one, name=name), threshold)
        )
    description = f"{size_of(task.dataset)} by {task.features[0]} and {task.features[1]}"
    frame = layout(axis(task.features[0], across, showgrid=False), axis(task.features[1], up, showgrid=False))
    return Figure(marks, frame, f"{description}, with the model's boundary.", shading=shading)


def borders(task: Task, series: Series, threshold: float | Floats = 0.5) -> Trace:
    """The lines along which the predicted class changes."""
    scores, across, up = series.parameters, feature_span(task, 0), feature_span(task, 1)
    if task.binary:
        plane = _above(scores, threshold)
        return line(*outline(zero_line(rectangle(across, up, len(plane)), plane)), series.stroke, series.name)
    chart = rectangle(across, up, len(scores))
    pieces = []
    for one, other in combinations(range(len(task.classes)), 2):
        ends = zero_line(chart, scores[:, one] - scores[:, other])
        for rival in sorted(set(range(len(task.classes))) - {one, other}):
            ends = _trimmed(ends, scores[:, one] - scores[:, rival])
        if np.isfinite(ends).any():
            pieces += [ends, np.full((len(scores), 1, 2), np.nan)]
    joined = np.concatenate(pieces or [np.full((1, 1, 2), np.nan)], axis=1)
    return line(*outline(joined), replace(series.stroke, width=min(series.stroke.width, 2)), series.name)


def _trimmed(ends: Floats, plane: Floats) -> Floats:
    """A segment is a polygon with two corners; the first two that remain are its new ends."""
    return positive_part(ends, plane)[:, :2]


def _above(parameters: Floats, probability: float | Floats) -> Floats:
    """The plane that is positive where a sigmoid exceeds the probability."""
    return np.asarray(parameters[:, 0] - score_at(probability)[:, None] * [0, 0, 1])


def _bands(task: Task, parameters: Floats, chart: Floats) -> list[Trace]:
    bands = []
    for low, high in pairwise(BAND_EDGES):
        band = positive_part(chart, _above(parameters, low)) if low > 0 else chart
        # The nudge keeps a model that says exactly 0.5 everywhere out of two bands at once.
        band = positive_part(band, -_above(parameters, high - 1e-9)) if high < 1 else band
        middle = (low + high) / 2
        bands.append(area(*outline(band), looks_of(task)[int(middle > 0.5)].tint(band_opacity(middle))))
    return bands


def _regions(task: Task, parameters: Floats, chart: Floats) -> list[Trace]:
    regions = []
    for label, look in enumerate(looks_of(task)):
        region = chart
        for rival in range(len(task.classes)):
            if rival != label:
                # A tie goes to the first class, as it does in the prediction.
                tie = np.array([0, 0, 1e-12 * (rival < label)])
                region = positive_part(region, parameters[:, label] - parameters[:, rival] - tie)
        regions.append(area(*outline(region), look.tint(REGION_OPACITY)))
    return regions
