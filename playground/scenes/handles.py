"""What a hand can take hold of on a training page's data chart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Choice, Figure, Puppet, Trace, live
from playground.scenes.charts.curves import WHOLE, boundary
from playground.scenes.charts.effects import student_dot, student_marker
from playground.scenes.charts.model import effect_of
from playground.scenes.film import Series, Track
from playground.scenes.style import Span, columns, knob, overlaid
from playground.study.task import Task

TILT_AT = 1.6  # the score at which the tilting knob sits


def with_student(
    figure: Figure, task: Task, series: Series, student: Sequence[float], softmax: bool
) -> Figure:
    """Add the chosen student's marker, and let the rows be edited."""
    if task.picture == "groups":
        return overlaid(figure, student_marker(effect_of(task, softmax, student), series))
    if task.picture == "plane":
        marker = student_dot(student[0], student[1])
    else:
        p = series.probabilities(np.array([student]))[:, 0]
        marker = student_dot(student[0], p.max(axis=1) if softmax else p[:, 1])
    # "The rest" is no class that a new row could be given, and a counted row is no single point.
    editable = task.versus is None and task.counts is None
    return replace(overlaid(figure, marker), classes=task.classes if editable else ())


def knobs(parameters: Floats, span: Span) -> list[Trace]:
    """One at a sigmoid's middle, and one on its shoulder. A flat curve has them in sight too."""
    w, width, middle = parameters[:, 0, 0], span[1] - span[0], boundary(parameters)
    low, high = span[0] + 0.05 * width, span[1] - 0.05 * width
    pivot = np.where(np.isnan(middle), span[0] + 0.35 * width, np.clip(middle, low, high))
    arm = np.clip(TILT_AT / np.maximum(np.abs(w), 1e-300), 0.04 * width, 0.35 * width)
    shoulder = np.where(pivot + arm <= high, pivot + arm, pivot - arm)
    opening = np.arange(len(w)) == 0

    def on_curve(x: Floats, colour: str, what: str) -> Trace:
        hint = live("{}", Choice(["", f"drag to {what}"], opening))
        height = engine.sigmoid(w * x + parameters[:, 0, 1])
        return knob(columns(x), columns(height), colour, what, rides=WHOLE, label=hint)

    return [on_curve(pivot, "b", "shift"), on_curve(shoulder, "w", "tilt")]


def puppet_of(track: Track, axes: tuple[int, int]) -> Puppet:
    """Every sigmoid curve is σ itself, stretched by w and shifted by b."""
    z = np.linspace(-12, 12, 241)
    to_start = track.trial.run.scaling.to_descent_units(np.eye(2)[:, None])[:, 0].T[list(axes)]
    return Puppet(
        z, engine.sigmoid(z), track.series.parameters[:, 0], to_start, np.asarray(np.linalg.inv(to_start))
    )
