"""The model over the data, in whichever view suits the number of features and classes."""

from collections.abc import Sequence

from playground.engine import Floats
from playground.player import Panel
from playground.scenes.charts.curves import curve_chart
from playground.scenes.charts.plane import plane_chart
from playground.scenes.charts.rows import sample_notes
from playground.scenes.charts.scores import MOST_MOVING_ROWS, lead_chart, score_chart
from playground.scenes.film import Series
from playground.study.task import Task


def model_panel(
    task: Task,
    series: Sequence[Series],
    threshold: float | Floats,
    each_class: bool = False,
    errors: bool = True,
) -> Panel:
    rows, notes = task.drawn_rows, []
    if task.width == 1:
        title = "Each class's curve" if each_class or not task.binary else "The sigmoid curve"
        figure = curve_chart(task, series, threshold, each_class=each_class, errors=errors)
    elif task.width == 2:
        title = "The decision boundary"
        notes.append(
            "Shades are probabilities, in bands of 10%." if task.binary else "Shades show which class wins."
        )
        figure = plane_chart(task, series, threshold)
    else:
        rows, parameters = task.to_draw(MOST_MOVING_ROWS), series[0].parameters
        title = "Rows along their score" if task.binary else "The true class's lead"
        figure = (
            score_chart(task, parameters, rows, threshold)
            if task.binary
            else lead_chart(task, parameters, rows)
        )
    return Panel("model", title, [figure], lines=sample_notes(task, len(rows), *notes))
