"""The confusion matrix, as the rows themselves in their four cells."""

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Text, Trace, joined, live
from playground.scenes.charts.rows import lane_names
from playground.scenes.style import ACCENT, Look, area, axis, captions, dots, layout, looks_of
from playground.study.task import Task

MOST_MARKERS = 120  # of a class
INSET = 0.02
HEADING = 0.32  # of a cell's height


def matrix_chart(task: Task, counts: engine.Confusion) -> tuple[Figure, list[str]]:
    """With a note, where a marker stands for several cases."""
    cells = {  # by true and predicted class
        (1, 1): ("true positives", counts.tp),
        (1, 0): ("false negatives", counts.fn),
        (0, 1): ("false positives", counts.fp),
        (0, 0): ("true negatives", counts.tn),
    }
    largest = int(max(counts.tp[0] + counts.fn[0], counts.fp[0] + counts.tn[0]))
    unit = -(-largest // MOST_MARKERS)
    capacity = -(-largest // unit)
    marks: list[Trace] = []
    labels: list[Text] = []
    for (true, predicted), (name, count) in cells.items():
        left, top = 1 - predicted, 1 - true
        x, y = left + np.array([INSET, 1 - INSET]), top + np.array([INSET, 1 - INSET])
        shade = "grid" if true == predicted else Look(ACCENT, "").tint(0.13)
        marks.append(area(x[[0, 1, 1, 0]], y[[0, 0, 1, 1]], shade))
        across, down = _seats(capacity, np.maximum(np.round(count / unit), count > 0).astype(np.intp))
        size = 13 if capacity <= 12 else 9 if capacity <= 48 else 5
        marks.append(dots(left + across, Moving(top + down), looks_of(task)[true], size=size))
        labels.append(live("{} {:d}", name, count))
    marks.append(captions([0.04, 1.04] * 2, [0.19, 0.19, 1.19, 1.19], labels, size=13))
    still = {"tickvals": [0.5, 1.5], "fixedrange": True, "showgrid": False}
    names = lane_names(task)[::-1]
    frame = layout(
        axis("", (0, 2), ticktext=[f"predicted {name}" for name in names], side="top", **still),
        axis("", (2, 0), ticktext=[f"truly<br>{name}" for name in names], **still),
        margin={"t": 22, "b": 0},
    )
    notes = [f"A marker stands for about {task.counted(unit)}."] if unit > 1 else []
    return Figure(marks, frame, joined(labels, ", "), least_height=120), notes


def _seats(capacity: int, taken: Ints) -> tuple[Floats, Floats]:
    """Within a cell, in rows. A seat that is empty in a frame has no height."""
    rows = max(round(np.sqrt(capacity / 3)), 1)
    per_row = -(-capacity // rows)
    row, column = np.divmod(np.arange(capacity), per_row)
    heights = HEADING + (0.95 - HEADING) * (row + 0.5) / rows
    occupied = np.arange(capacity) < taken[:, None]
    return 0.05 + 0.9 * (column + 0.5) / per_row, np.where(occupied, heights, np.nan)
