"""A quantity against the timeline: the loss by epoch, above all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.engine import Floats, Ints
from playground.player import Figure, Panel, Trail, joined, live
from playground.scenes.film import Film
from playground.scenes.run_names import objective_name
from playground.scenes.style import HELD_OUT, MAIN, Stroke, axis, layout, rule, span_of, ticks, trail

MOST_LABELLED = 3  # more names would hide the lines, so they go into a key
ROUND_NUMBERS = [0, *(10**power for power in range(6))]


@dataclass(frozen=True, eq=False)
class Course:
    values: Floats  # one for each frame; a run that ends early has fewer
    name: str = ""
    stroke: Stroke = MAIN


def course_chart(
    steps: Ints | Floats,
    step_name: str,
    quantity: str,
    courses: Sequence[Course],
    level: tuple[float, str] | None = None,
    stretched: bool = True,
) -> Figure:
    """`stretched` gives the early steps more room, on a logarithmic axis that still has a zero."""
    x = np.log1p(steps) if stretched else steps.astype(float)
    across = axis(step_name + (" (log scale)" if stretched else ""), span_of(x, margin=0.02))
    if stretched:
        across |= ticks(np.log1p(ROUND_NUMBERS), [f"{number:,}" for number in ROUND_NUMBERS])
    values = np.concatenate([*(course.values for course in courses), level[:1] if level else []])
    up = axis(quantity, span_of(values, margin=0.1), nticks=5)
    if values.min() > 0 and values.max() > 20 * max(course.values[0] for course in courses):
        # On an even scale, a run that blows up would flatten all the others.
        powers = span_of(np.log10(values))
        decades = float(np.ceil(np.ptp(powers) / 4))
        up = axis(f"{quantity} (log scale)", powers, type="log", dtick=decades, exponentformat="e")
    marks = [rule(level[0], across["range"], level[1])] if level else []
    for course in reversed(courses):
        marks += trail(x[: len(course.values)], course.values, course.stroke, course.name)
    if len(courses) > MOST_LABELLED:
        marks = [
            mark | {"label": "", "key": mark["label"]}
            if isinstance(mark["x"], Trail) and "label" in mark
            else mark
            for mark in marks
        ]
    now = [live("{} {:.4g}.", course.name or "Now", _rested(course.values, len(x))) for course in courses]
    return Figure(marks, layout(across, up), joined([f"{quantity} by {step_name}.", *now]))


def loss_panel(film: Film) -> Panel:
    current = film.tracks[0].trial
    # Other penalties or weights make another quantity of the objective; the plain loss is common to all.
    comparable = all(same_objective(film, index) for index in range(len(film.tracks)))
    quantity = objective_name(current.training) if comparable else "log loss"
    courses = [
        Course(
            (track.objective if comparable else track.loss)[: track.length],
            track.series.name,
            track.series.stroke,
        )
        for track in film.tracks
    ]
    if film.held_loss is not None:
        courses[0] = Course(courses[0].values, courses[0].name or "training")
        held = film.held_loss[: len(courses[0].values)]
        courses.append(
            Course(held, "held-out " + ("loss" if quantity == "log loss" else "plain loss"), HELD_OUT)
        )
    floor = "never reached" if current.best.separated else "best possible"
    level = (current.best.objective, f"{floor}: {current.best.objective:.4f}") if comparable else None
    unit, steps = film.timeline.label, film.timeline.values
    chart = course_chart(steps, unit, quantity, courses, level, stretched=steps[0] == 0)
    return Panel(
        "loss",
        f"Log loss by {unit}" if quantity == "log loss" else f"Objective by {unit}",
        [chart],
        lines=[". ".join(film.key)] if film.key else [],
    )


def same_objective(film: Film, index: int) -> bool:
    """Does this track minimise the same function of the model as the current run?"""
    current, other = film.tracks[0].trial.training, film.tracks[index].trial.training
    same_penalty = current.l2 == other.l2 and (current.l2 == 0 or current.standardize == other.standardize)
    return same_penalty and current.balanced == other.balanced


def _rested(values: Floats, frames: int) -> Floats:
    return np.pad(values, (0, frames - len(values)), mode="edge")
