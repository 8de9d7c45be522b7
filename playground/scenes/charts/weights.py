"""The weights as bars."""

from typing import Any

import numpy as np

from playground.engine import Floats, Ints
from playground.player import Choice, Figure, Moving, Panel, Text, Trace, live
from playground.scenes.charts.scores import steady_span
from playground.scenes.charts.term_names import term_names
from playground.scenes.style import (
    Coordinates,
    Look,
    Span,
    area,
    axis,
    dots,
    height_for,
    layout,
    literal,
    looks_of,
    ticks,
)
from playground.study.task import Task

MOST_LYING, MOST_STANDING = 10, 36
MOST_NAMED_LARGE = 20  # standing bars whose symbols have room for large type
LARGE_TYPE, SMALL_TYPE = 13, 10


def weight_panel(
    task: Task, descent: Floats, standardized: bool, sparse: bool = False, whose: str = ""
) -> Panel:
    """`sparse` marks and counts those that are exactly zero. `whose` tells two such panels apart."""
    weights = descent[..., :-1]
    shown = np.sort(np.argsort(-np.abs(weights[-1]).max(axis=0), kind="stable")[:MOST_STANDING])
    figure, lines = _chart(task, weights[..., shown], shown, "per SD" if standardized else "per unit", sparse)
    heading = f"{whose} weights" if whose else "Weights"
    title: Text | str = heading + f": the largest {len(shown)} of {task.width}" * (len(shown) < task.width)
    if sparse:
        zeros = (weights == 0).sum(axis=(1, 2))
        verb = Choice(["are", "is"], zeros == 1)
        title = live("{}: {:d} of {:,} {} exactly zero ○", title, zeros, weights[0].size, verb)
    return Panel(
        heading.lower().replace(" ", "-"),
        title,
        [figure],
        lines=lines,
        place="side" if task.binary or task.picture != "scores" else "under",
    )


def _chart(task: Task, weights: Floats, shown: Ints, unit: str, sparse: bool) -> tuple[Figure, list[str]]:
    """With any line that explains its labels. `weights` are those of the `shown` columns."""
    lying = task.width <= (MOST_LYING if task.binary else MOST_LYING // 2 + 1)
    span, whole_names = steady_span(weights, least=0.0), [task.columns[column] for column in shown]
    marks = _bars(task, np.clip(weights, *span), lying, sparse)
    values = axis(unit, span, zeroline=True, zerolinecolor="muted", nticks=5)
    names, lines = term_names(task, 18 * lying)
    named: dict[str, Any] = ticks(range(len(shown)), [names[column] for column in shown])
    if lying:
        frame = layout(values, axis("", (len(shown) - 0.5, -0.5), **named, showgrid=False))
    elif (degrees := _degrees(task, shown)) is not None:
        frame, lines = layout(_degree_axis(degrees), values, hovermode="x"), []
        marks.append(_names_on_hover(whole_names, span))
    else:
        size = LARGE_TYPE if lines and len(shown) <= MOST_NAMED_LARGE else SMALL_TYPE
        named |= {"showgrid": False, "tickangle": -90, "tickfont": {"size": size}}
        foot = 10 + size // 2 * max(map(len, named["ticktext"]))
        frame = layout(axis("", (-0.5, len(shown) - 0.5), **named), values, margin={"b": foot})
    description = f"The weights of {', '.join(whole_names)}."
    return Figure(marks, frame, description, least_height=height_for(len(shown) * lying)), lines


def _bars(task: Task, weights: Floats, lying: bool, sparse: bool) -> list[Trace]:
    def placed(lengths: Coordinates, places: Coordinates) -> tuple[Coordinates, Coordinates]:
        return (lengths, places) if lying else (places, lengths)

    frames, scores, width = weights.shape
    marks: list[Trace] = []
    for score, look in enumerate(looks_of(task)[-scores:]):
        lengths = weights[:, score]
        corners = Moving((lengths[..., None] * [0, 1, 1, 0]).reshape(frames, -1))
        sides = np.arange(width)[:, None] - 0.4 + 0.8 / scores * (score + np.array([0, 0, 1, 1]))
        colour, name = ("w", "") if task.binary else (look.colour, task.classes[score])
        marks.append(area(*placed(corners, sides.ravel()), colour, name))
        if sparse:
            zeros = Moving(np.where(lengths == 0, 0, np.nan))
            marks.append(dots(*placed(zeros, sides.mean(axis=1)), Look("muted", "circle-open"), size=7))
    return marks


def _degrees(task: Task, shown: Ints) -> Ints | None:
    """Of a polynomial's terms, if they are too many for names that a back row could read."""
    factors = task.terms.factors(len(task.features))
    degrees = np.array([sum(power for _, power in factors[column]) for column in shown])
    in_order = (np.diff(degrees) >= 0).all()
    return degrees if len(shown) > MOST_NAMED_LARGE and in_order and degrees[-1] > 2 else None


def _degree_axis(degrees: Ints) -> dict[str, Any]:
    """A tick in the middle of each degree's bars, and a line between two degrees."""
    each, firsts, counts = np.unique(degrees, return_index=True, return_counts=True)
    return axis(
        "terms, by their degree",
        (-0.5, len(degrees) - 0.5),
        **ticks(firsts + (counts - 1) / 2, list(map(str, each))),
        tickfont={"size": LARGE_TYPE},
        tickangle=0,
        showgrid=False,
        minor={"tickvals": firsts[1:] - 0.5, "showgrid": True, "gridcolor": "muted", "griddash": "dot"},
    )


def _names_on_hover(names: list[str], span: Span) -> Trace:
    """Near the top, where they hide the fewest bars."""
    places, top = np.arange(len(names), dtype=float), np.full(len(names), np.interp(0.95, (0, 1), span))
    said = list(map(literal, names))
    return dots(places, top, Look("w", "circle"), opacity=0, hoverinfo="text", hovertext=said)
