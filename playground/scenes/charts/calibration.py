"""Observed shares against predicted probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Panel
from playground.scenes.style import GUIDE, Look, Stroke, axis, dots, layout, line, segments
from playground.study.task import Task

FEWEST_CASES = 100
UNIT = (-0.03, 1.03)


@dataclass(frozen=True, eq=False)
class Predicted:
    """Some rows' probabilities and classes."""

    name: str
    stroke: Stroke
    p: Floats
    y: Ints
    cases: Ints | None  # that each row stands for

    @property
    def total(self) -> int:
        return len(self.y) if self.cases is None else int(self.cases.sum())


def calibration_panels(task: Task, groups: Sequence[Predicted], folded: bool = False) -> list[Panel]:
    """None, where there are too few cases to fill the bins."""
    marks = []
    for group in (group for group in groups if group.total >= FEWEST_CASES):
        said, seen, cases = engine.calibration(group.p, group.y, counts=group.cases)
        low, high = engine.wilson_interval(seen, cases)
        sizes = [task.counted(int(count)) for count in cases]
        name = group.name * (len(groups) > 1)
        bins = dots(
            said, seen, Look(group.stroke.colour, "circle"), name, hoverinfo="x+y+text", hovertext=sizes
        )
        bins["marker"]["size"] = np.maximum(20 * np.sqrt(cases / cases.max()), 6).round(1)
        marks += [
            line(segments(said, said), segments(low, high[None]), Stroke(group.stroke.colour, width=1.2)),
            bins,
        ]
    if not marks:
        return []
    frame = layout(axis("predicted, in bins of 10%", UNIT), axis(f"share truly {task.classes[1]}", UNIT))
    marks.insert(0, line([0, 1], [0, 1], GUIDE, "perfect", label_at=0.5))
    figure = Figure(marks, frame, "The observed share against the predicted probability.")
    return [
        Panel(
            "calibration",
            "Calibration",
            [figure],
            lines=["Area is a bin's size; lines are 95% intervals."],
            folded=folded,
            place="under",
        )
    ]
