"""The data's rows as markers."""

from dataclasses import replace

import numpy as np

from playground.engine import Floats, Ints
from playground.player import Trace
from playground.scenes.style import dots
from playground.scenes.task import Task


def marker_size(count: int) -> float:
    return 11 if count <= 100 else 8 if count <= 400 else 5


def row_markers(task: Task, x: Floats, y: Floats) -> list[Trace]:
    """The drawn rows, by class, from coordinates for all rows. Held-out ones are hollow."""
    rows = task.drawn_rows
    held = np.isin(rows, task.held_rows)
    traces = []
    for label, look in enumerate(task.looks):
        members = task.dataset.y[rows] == label
        hollow = replace(look, symbol=f"{look.symbol}-open")
        groups = [(rows[members & ~held], look, task.classes[label]), (rows[members & held], hollow, "")]
        for group, style, name in groups:
            if len(group):
                handles = {"meta": "rows", "customdata": group, "hoverinfo": "x+y+name"}
                traces.append(dots(x[group], y[group], style, name, marker_size(len(rows)), **handles))
    if held.any():
        traces.append(dots([0.0], np.array([np.nan]), replace(hollow, colour="ink"), "held out"))
    return traces


def scatter_in_lane(rows: Ints) -> Floats:
    """An even, repeatable spread from −1 to 1, so that rows of one class do not hide each other."""
    return np.asarray(2 * (rows * 0.6180339887 % 1) - 1)
