"""The data's rows as markers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Trace
from playground.scenes.style import Coordinates, dots, literal, looks_of
from playground.study.task import Mask, Task, told_apart

LARGEST_MARKER = 26
CROWD = 100  # more rows than this would hide each other on one line


def marker_size(count: int) -> float:
    return 14 if count <= 40 else 11 if count <= 100 else 8 if count <= 400 else 5


def lane_names(task: Task) -> list[str]:
    """As ticks, each in its class's colour."""
    names = zip(told_apart(task.dataset.class_names, 14), looks_of(task), strict=True)
    return [f'<b><span style="color:{look.colour}">{literal(name)}</span></b>' for name, look in names]


def sample_notes(task: Task, drawn: int, *others: str) -> list[str]:
    """As one line, or none."""
    total = len(task.dataset.y)
    notes = [*others, *[f"A sample is drawn: {drawn:,} of {total:,} rows."] * (drawn < total)]
    return [" ".join(notes)] if notes else []


def row_markers(task: Task, x: Floats, y: Floats, in_lanes: bool = False) -> list[Trace]:
    """The drawn rows, from coordinates for all rows. In lanes, the axis names the classes."""
    rows = task.drawn_rows
    hover = {"hoverinfo": "x+name", "key": ""} if in_lanes else {"hoverinfo": "x+y+name"}
    size = marker_size(len(rows))
    return markers_by_class(
        task, rows, lambda members: (x[rows[members]], y[rows[members]]), size, meta="rows", **hover
    )


def markers_by_class(
    task: Task, rows: Ints, place: Callable[[Mask], tuple[Coordinates, Coordinates]], size: float, **more: str
) -> list[Trace]:
    """`place` gives the coordinates of some of the rows. Held-out ones are hollow.

    Each marker carries its row's position and its id.
    """
    held, ids = np.isin(rows, task.held_rows), np.column_stack([rows, task.dataset.row_ids[rows]])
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
                markers = dots(x, y, style, name, size, customdata=ids[group], **more)
                traces.append(_sized_by_count(markers, task, rows[group]))
    if held.any():
        traces.append(dots([0.0], np.array([np.nan]), replace(hollow, colour="ink"), "hollow: held out"))
    return traces


def counted_sizes(task: Task, rows: Ints) -> Floats | None:
    """A counted row's marker has an area in proportion to its count."""
    counts = task.dataset.counts
    if counts is None:
        return None
    return np.asarray(np.maximum(LARGEST_MARKER * np.sqrt(counts[rows] / counts.max()), 5).round(1))


def _sized_by_count(markers: Trace, task: Task, rows: Ints) -> Trace:
    if (sizes := counted_sizes(task, rows)) is None:
        return markers
    said = {
        "hoverinfo": "x+text+name",
        "hovertext": [task.counted(task.cases_in(row)) for row in rows[:, None]],
    }
    return (
        markers | said | {"marker": markers["marker"] | {"size": sizes, "opacity": 0.7}, "cliponaxis": False}
    )


def places_of(figure: Figure) -> tuple[Ints, Floats, Floats]:
    """The rows that a figure draws, their x in each frame (in one, if they are still), and their heights."""
    markers = [trace for trace in figure.data if "customdata" in trace]
    x = [trace["x"].values if isinstance(trace["x"], Moving) else trace["x"][None] for trace in markers]
    ids, heights = (np.concatenate([trace[part] for trace in markers]) for part in ("customdata", "y"))
    return ids[:, 0], np.concatenate(x, axis=1), heights


def scatter_in_lane(rows: Ints) -> Floats:
    """An even, repeatable spread from −1 to 1, so that rows of one class do not hide each other."""
    return np.asarray(2 * (rows * 0.6180339887 % 1) - 1)
