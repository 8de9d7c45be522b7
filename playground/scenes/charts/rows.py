"""The data's rows as markers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Trace
from playground.scenes.style import Coordinates, dots, looks_of
from playground.study.task import Mask, Task


def marker_size(count: int) -> float:
    return 11 if count <= 100 else 8 if count <= 400 else 5


def sample_note(task: Task, drawn: int) -> str:
    total = len(task.dataset.y)
    return f" (a sample: {drawn:,} of {total:,})" if drawn < total else ""


def row_markers(task: Task, x: Floats, y: Floats) -> list[Trace]:
    """The drawn rows, from coordinates for all rows."""
    rows = task.drawn_rows
    handles = {"meta": "rows", "hoverinfo": "x+y+name"}
    return markers_by_class(
        task, rows, lambda members: (x[rows[members]], y[rows[members]]), marker_size(len(rows)), **handles
    )


def markers_by_class(
    task: Task, rows: Ints, place: Callable[[Mask], tuple[Coordinates, Coordinates]], size: float, **more: str
) -> list[Trace]:
    """`place` gives the coordinates of some of the rows. Held-out ones are hollow."""
    held, ids = np.isin(rows, task.held_rows), task.dataset.row_ids[rows]
    traces = []
    for label, look in enumerate(looks_of(task)):
        members = task.dataset.y[rows] == label
        hollow = replace(look, symbol=f"{look.symbol}-open")
        for group, style, name in [
            (members & ~held, look, task.classes[label]),
            (members & held, hollow, ""),
        ]:
            if group.any():
                x, y = place(group)
                traces.append(dots(x, y, style, name, size, customdata=ids[group], **more))
    if held.any():
        traces.append(dots([0.0], np.array([np.nan]), replace(hollow, colour="ink"), "held out"))
    return traces


def places_of(task: Task, figure: Figure) -> tuple[Ints, Floats, Floats]:
    """The rows that a figure draws, their x in each frame (in one, if they are still), and their heights."""
    markers = [trace for trace in figure.data if "customdata" in trace]
    x = [trace["x"].values if isinstance(trace["x"], Moving) else trace["x"][None] for trace in markers]
    ids, heights = (np.concatenate([trace[part] for trace in markers]) for part in ("customdata", "y"))
    return task.dataset.row_ids.searchsorted(ids), np.concatenate(x, axis=1), heights


def scatter_in_lane(rows: Ints) -> Floats:
    """An even, repeatable spread from −1 to 1, so that rows of one class do not hide each other."""
    return np.asarray(2 * (rows * 0.6180339887 % 1) - 1)
