"""Fixed curves, each with a dot that rides along it."""

from collections.abc import Sequence

import numpy as np

from playground.engine import Floats
from playground.player import Figure, joined, live
from playground.scenes.style import GUIDE, Look, Span, Stroke, axis, columns, dots, layout, line, span_of


def function_chart(
    across: str,
    up: str,
    grid: Floats,
    curves: Sequence[tuple[Floats, str, Stroke]],
    x: Floats,
    heights: Sequence[Floats] | None = None,
    span: Span | None = None,
) -> Figure:
    """In each frame the dots are at `x`. Without `heights`, the grid is the frames' own x."""
    heights = heights or [values for values, _, _ in curves]
    span, reach = span or span_of(*(values for values, _, _ in curves)), span_of(grid, margin=0.04)
    marks = [line(grid, values, stroke, name) for values, name, stroke in curves]
    for y, (_, _, stroke) in zip(heights, curves, strict=True):
        shown = np.clip(y, span[0] - np.ptp(span), span[1] + np.ptp(span))
        marks.append(line(columns(x, x, reach[0]), columns(span[0], shown, shown), GUIDE))
        marks.append(dots(columns(x), columns(shown), Look(stroke.colour, "circle"), size=15))
    values = joined([live("{:.3g}", y) for y in heights], " and ")
    description = live("{} by {}. At {:.3g} it is {}.", up, across, x, values)
    return Figure(marks, layout(axis(across, reach), axis(up, span)), description)
