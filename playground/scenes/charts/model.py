"""The model over the data, in whichever view suits the number of features and classes."""

from collections.abc import Sequence
from dataclasses import replace

from playground.engine import Floats
from playground.player import Panel
from playground.scenes.charts.curves import curve_chart
from playground.scenes.charts.effects import Effect, effect_chart
from playground.scenes.charts.plane import plane_chart
from playground.scenes.charts.rows import sample_notes
from playground.scenes.charts.scores import MOST_MOVING_ROWS, lead_chart, score_chart
from playground.scenes.film import Series
from playground.study.task import Task


def effect_of(task: Task, each_class: bool, student: Sequence[float] = ()) -> Effect:
    """Of one or two inputs, where no other has to be held."""
    return Effect(
        task, *task.effect_axes(), task.student(tuple(student) or task.in_view), each_class or not task.binary
    )


def model_panel(
    task: Task,
    series: Sequence[Series],
    threshold: float | Floats,
    each_class: bool = False,
    errors: bool = True,
) -> Panel:
    """It has no title: each page gives its own."""
    rows, notes = task.drawn_rows, []
    if logged := tuple(column for one in series for column in one.terms.logged):
        task = replace(task, positive=logged)
    match task.picture:
        case "curve":
            figure = curve_chart(task, series, threshold, each_class=each_class, errors=errors)
        case "plane":
            shades = "are probabilities, in bands of 10%" if task.binary else "show which class wins"
            notes.append(f"Shades {shades}.")
            figure = plane_chart(task, series, threshold)
        case "groups":
            notes.append("Rings are observed shares.")
            figure = effect_chart(effect_of(task, each_class), series, threshold=threshold)
        case _:
            rows = task.to_draw(MOST_MOVING_ROWS)
            figure = (
                score_chart(task, series[0], rows, threshold)
                if task.binary
                else lead_chart(task, series[0], rows)
            )
    return Panel("model", "", [figure], lines=sample_notes(task, len(rows), *notes))
