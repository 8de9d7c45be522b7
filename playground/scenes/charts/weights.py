"""The weights as bars."""

from typing import Any

import numpy as np

from playground.engine import Floats
from playground.player import Choice, Figure, Moving, Panel, Text, Trace, live
from playground.scenes.charts.scores import steady_span
from playground.scenes.style import Coordinates, Look, area, axis, dots, height_for, layout, looks_of, ticks
from playground.study.task import Task

MOST_LYING, MOST_STANDING = 10, 36
SYMBOLS = [f"x{mark}" for mark in "₁₂₃₄₅₆₇₈₉"]


def weight_panel(
    task: Task, descent: Floats, standardized: bool, sparse: bool = False, whose: str = ""
) -> Panel:
    """`sparse` marks and counts those that are exactly zero. `whose` tells two such panels apart."""
    weights = descent[..., :-1]
    lying = task.width <= (MOST_LYING if task.binary else MOST_LYING // 2 + 1)
    shown = np.sort(np.argsort(-np.abs(weights[-1]).max(axis=0), kind="stable")[:MOST_STANDING])
    span = steady_span(weights[..., shown], least=0.0)
    looks = looks_of(task)[-weights.shape[1] :]
    thickness = 0.8 / len(looks)

    def placed(lengths: Coordinates, places: Coordinates) -> tuple[Coordinates, Coordinates]:
        return (lengths, places) if lying else (places, lengths)

    marks: list[Trace] = []
    for score, look in enumerate(looks):
        lengths = np.clip(weights[:, score, shown], *span)
        corners = Moving((lengths[..., None] * [0, 1, 1, 0]).reshape(len(lengths), -1))
        sides = np.arange(len(shown))[:, None] - 0.4 + thickness * (score + np.array([0, 0, 1, 1]))
        colour, name = ("w", "") if task.binary else (look.colour, task.classes[score])
        marks.append(area(*placed(corners, sides.ravel()), colour, name))
        if sparse:
            zeros = Moving(np.where(lengths == 0, 0, np.nan))
            marks.append(dots(*placed(zeros, sides.mean(axis=1)), Look("muted", "circle-open"), size=7))
    names, lines = short_names(task, 18 * lying)
    named: dict[str, Any] = ticks(range(len(shown)), [names[column] for column in shown]) | {
        "showgrid": False
    }
    values = axis(
        "per SD" if standardized else "per unit", span, zeroline=True, zerolinecolor="muted", nticks=5
    )
    if lying:
        frame = layout(values, axis("", (len(shown) - 0.5, -0.5), **named))
    else:
        longest = max(map(len, named["ticktext"]))
        across = axis("", (-0.5, len(shown) - 0.5), **named, tickangle=-90, tickfont={"size": 10})
        frame = layout(across, values, margin={"b": 10 + 5 * longest})
    title: Text | str = (f"{whose} weights" if whose else "Weights") + (
        f": the largest {len(shown)} of {task.width}" if len(shown) < task.width else ""
    )
    if sparse:
        count = (weights == 0).sum(axis=(1, 2))
        title = live(
            "{}: {:d} of {:,} {} exactly zero ○",
            title,
            count,
            weights[0].size,
            Choice(["are", "is"], count == 1),
        )
    description = f"The weights of {', '.join(task.columns[column] for column in shown)}."
    figure = Figure(marks, frame, description, least_height=height_for(len(shown) * lying))
    return Panel(
        f"{whose.lower()}-weights".lstrip("-"),
        title,
        [figure],
        lines=lines,
        place="side" if task.binary or task.picture != "scores" else "under",
    )


def short_names(task: Task, letters: int) -> tuple[list[str], list[str]]:
    """Terms with no room for their names are written in symbols, with a line that explains those."""
    if not task.terms.curved or len(task.features) > len(SYMBOLS) or max(map(len, task.columns)) <= letters:
        return task.columns, []
    symbols = SYMBOLS if len(task.features) > 1 else ["x"]
    meanings = ", ".join(f"{symbol} = {name}" for symbol, name in zip(symbols, task.features, strict=False))
    return task.terms.names(symbols, "", centred=False), [
        meanings + " (centred in products)" * any(task.terms.centres)
    ]
