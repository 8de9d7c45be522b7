"""A still picture of the classes, with no model."""

import numpy as np

from playground.player import Figure, Panel, Scene, Timeline, live
from playground.scenes.charts.bars import bar_chart
from playground.scenes.charts.rows import lane_names, row_markers, sample_notes, scatter_in_lane
from playground.scenes.style import axis, feature_span, layout, looks_of
from playground.study.task import Task, size_of


def overview_scene(task: Task, across: int, up: int | None) -> Scene:
    """The rows by one feature and their class, or by two features."""
    X, y = task.dataset.X, task.dataset.y
    if up is None:
        heights = y + 0.25 * scatter_in_lane(np.arange(len(y)))
        lanes = {"tickvals": list(range(len(task.classes))), "ticktext": lane_names(task)}
        vertical = axis(task.dataset.target_name, (-0.5, len(task.classes) - 0.5), **lanes)
    else:
        heights, vertical = X[:, up], axis(task.features[up], feature_span(task, up))
    frame = layout(axis(task.features[across], feature_span(task, across)), vertical)
    markers = row_markers(task, X[:, across], heights, in_lanes=up is None)
    rows = Figure(markers, frame, f"{size_of(task.dataset)} by {task.features[across]} and class.")

    counts = np.bincount(y, task.dataset.counts)
    labels = [live("{} ({:.1%})", task.counted(int(count)), count / counts.sum()) for count in counts]
    shares = bar_chart(counts[None] / counts.sum(), task.classes, looks_of(task), labels)
    panels = [Panel("rows", "The rows", [rows], lines=sample_notes(task, len(task.drawn_rows)))]
    return Scene("overview", Timeline("", np.zeros(1)), [*panels, Panel("classes", "The classes", [shares])])
