"""Odds ratios and their intervals, on a logarithmic axis."""

from collections.abc import Sequence

import numpy as np

from playground.engine import Floats
from playground.player import Figure, Moving, Text, Trace
from playground.scenes.style import (
    GUIDE,
    Look,
    Span,
    Stroke,
    axis,
    dots,
    layout,
    line,
    segments,
    span_of,
    ticks,
)

FARTHEST = 12.0  # in log-odds


def forest_chart(
    names: Sequence[str], estimates: Floats, low: Floats, high: Floats, description: Text | str
) -> Figure:
    """From log-odds: (terms,), or (frames, terms) with NaN for a term that a frame lacks."""
    estimates, low, high = (
        np.clip(np.atleast_2d(each), -2 * FARTHEST, 2 * FARTHEST) for each in (estimates, low, high)
    )
    places = np.arange(len(names), dtype=float)
    span = span_of(
        np.clip(low, -FARTHEST, FARTHEST), np.clip(high, -FARTHEST, FARTHEST), [-0.2, 0.2], margin=0.08
    )
    lanes = len(names) + 0.2, -0.6  # the foot has room for the line's name
    marks = [
        line([0, 0], list(lanes), GUIDE, "no effect", label_at=0),
        line(segments(low, high), segments(places, places[None]), Stroke("w", width=2.5)),
        dots(Moving(estimates), places, Look("w", "square"), size=11),
        *_arrows(estimates, places, span),
    ]
    ratios = _round_ratios(span[1] - span[0])
    across = axis("odds ratio (log scale)", span, **ticks(np.log(ratios), [f"{ratio:g}" for ratio in ratios]))
    up = axis("", lanes, **ticks(places, names, max(map(len, names))), showgrid=False)
    height = max(100, len(names) * 17, min(len(names) * 26 + 30, 150))
    return Figure(marks, layout(across, up), description, least_height=height, snug=True)


def _arrows(estimates: Floats, places: Floats, span: Span) -> list[Trace]:
    """At the edge beyond which an estimate lies."""
    inset = 0.03 * (span[1] - span[0])
    sides = {"left": (estimates < span[0], span[0] + inset), "right": (estimates > span[1], span[1] - inset)}
    return [
        dots(
            Moving(np.where(beyond, x, np.nan)),
            places,
            Look("w", f"triangle-{side}"),
            f"off to the {side}",
            14,
        )
        for side, (beyond, x) in sides.items()
        if beyond.any()
    ]


def _round_ratios(width: float) -> list[float]:
    if width > 5:
        return [10.0**power for power in range(-6, 7, 1 + int(width // 10))]
    if width > 3:
        return [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
    if width > 1.4:
        return [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20]
    return [0.3, 0.5, 0.8, 1, 1.25, 1.5, 2, 3]
