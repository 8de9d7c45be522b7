"""The scene whose timeline is the threshold. The model holds still."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Figure, Moving, Notice, Panel, Scene, Text, Timeline, Trace, live
from playground.scenes.charts.model import model_panel
from playground.scenes.film import Series
from playground.scenes.style import (
    ACCENT,
    GUIDE,
    HELD_OUT,
    MAIN,
    Look,
    Stroke,
    axis,
    columns,
    dots,
    layout,
    line,
    overlaid,
    span_of,
)
from playground.study.task import Task

PRESETS = {"Default 0.5": 0.5, "Screening 0.2": 0.2, "Spam filter 0.7": 0.7}
MOST_ROWS_DRAWN = 300
MOST_CURVE_POINTS = 600
FEWEST_ROWS_TO_CALIBRATE = 100
UNIT = (-0.03, 1.03)


@dataclass(frozen=True, eq=False)
class Scored:
    """Some rows' probabilities and classes, and how they fare at each frame's threshold."""

    name: str
    stroke: Stroke
    p: Floats
    y: Ints
    counts: engine.Confusion


def threshold_scene(
    task: Task, model: engine.Model, model_name: str, costs: tuple[float, float], wanted: float
) -> Scene:
    p, y = model.probabilities(task.dataset.X)[:, 1], task.dataset.y
    cheapest = engine.cheapest_threshold(p[task.training_rows], task.y, *costs)
    thresholds = np.union1d(np.arange(101) / 100, [cheapest, wanted])
    parts = [("training", MAIN, task.training_rows), ("held out", HELD_OUT, task.held_rows)]
    groups = [
        Scored(name, stroke, p[rows], y[rows], engine.confusion(p[rows], y[rows], thresholds))
        for name, stroke, rows in parts
        if len(rows)
    ]
    counts = groups[0].counts
    return Scene(
        "threshold",
        Timeline("threshold", thresholds, opening=0.5, frames_per_second=15, step=1e-6, reported=True),
        [
            _mistakes_panel(replace(task, most_drawn=MOST_ROWS_DRAWN), model, p, thresholds),
            _matrix_panel(task, groups),
            _trade_off_panel(groups),
            _cost_panel(groups, thresholds, costs, cheapest),
        ],
        [
            live("Predict {} when p ≥ {:.6g}", task.classes[1], thresholds),
            live("precision {:.1%}", counts.precision),
            live("recall {:.1%}", counts.recall),
            live("accuracy {:.1%}", counts.accuracy),
        ],
        details=_calibration_panels(task, groups),
        notice=Notice(
            f"The model is {model_name}. The threshold that you pick is used on the other pages too."
        ),
        presets=PRESETS | {f"Cheapest {cheapest:.4g}": cheapest},
    )


def _mistakes_panel(task: Task, model: engine.Model, p: Floats, thresholds: Floats) -> Panel:
    panel = model_panel(task, [Series(model.parameters[None])], thresholds, errors=False)
    markers = [trace for trace in panel.figures[0].data if "customdata" in trace]
    rows = task.dataset.row_ids.searchsorted(np.concatenate([trace["customdata"] for trace in markers]))
    x = np.concatenate([trace["x"].values[0] if task.width > 2 else trace["x"] for trace in markers])
    heights = np.concatenate([trace["y"] for trace in markers])
    wrong = (p[rows] >= thresholds[:, None]) != task.dataset.y[rows]
    size = markers[0]["marker"]["size"] + 9
    rings = dots(x, Moving(np.where(wrong, heights, np.nan)), Look(ACCENT, "circle-open"), "mistake", size)
    if task.width != 2:
        panel.figures[0].layout["yaxis"]["range"] = [-0.16, 1.16]  # room for the rings
    return replace(panel, figures=[overlaid(panel.figures[0], rings)])


def _matrix_panel(task: Task, groups: list[Scored]) -> Panel:
    negative, positive = task.classes
    counts = groups[0].counts
    table: list[list[Text | str]] = [
        ["", f"predicted {positive}", f"predicted {negative}"],
        [f"truly {positive}", live("hits {:d}", counts.tp), live("misses {:d}", counts.fn)],
        [f"truly {negative}", live("false alarms {:d}", counts.fp), live("rightly cleared {:d}", counts.tn)],
    ]
    lines = [
        live("precision = {:d} ÷ {:d} flagged = {:.1%}", counts.tp, counts.tp + counts.fp, counts.precision),
        live("recall = {:d} ÷ {:d} true = {:.1%}", counts.tp, counts.tp + counts.fn, counts.recall),
    ]
    for held in groups[1:]:
        seen = held.counts
        template = "held out: hits {:d}, misses {:d}, false alarms {:d}; precision {:.1%}, recall {:.1%}"
        lines.append(live(template, seen.tp, seen.fn, seen.fp, seen.precision, seen.recall))
    return Panel(
        "matrix",
        "Confusion matrix" + (", training rows" if len(groups) > 1 else ""),
        table=table,
        lines=lines,
    )


def _trade_off_panel(groups: list[Scored]) -> Panel:
    roc, precision = [line([0, 1], [0, 1], GUIDE, "guessing")], []
    for group in groups:
        if not 0 < group.y.sum() < len(group.y):  # neither curve exists for one class
            continue
        every = engine.operating_points(group.p, group.y)
        area, average = engine.auc(group.p, group.y), engine.average_precision(group.p, group.y)
        roc += _curve(group, every, lambda at: (at.false_positive_rate, at.recall), f"AUC {area:.3f}")
        precision += _curve(
            group, every, lambda at: (at.recall, at.precision), f"average precision {average:.3f}"
        )
    now = groups[0].counts
    figures = [
        Figure(
            roc,
            layout(axis("false-alarm rate", UNIT), axis("recall", UNIT)),
            live("ROC curve. Recall {:.0%}, false alarms {:.0%}.", now.recall, now.false_positive_rate),
            name="ROC",
        ),
        Figure(
            precision,
            layout(axis("recall", UNIT), axis("precision", UNIT)),
            live("Precision {:.0%} at recall {:.0%}.", now.precision, now.recall),
            name="Precision-recall",
        ),
    ]
    return Panel("roc", "Every threshold at once", figures)


def _curve(
    group: Scored,
    every: engine.Confusion,
    rates: Callable[[engine.Confusion], tuple[Floats, Floats]],
    score: str,
) -> list[Trace]:
    """Two rates over every threshold, with a dot at the frame's."""
    x, y = rates(every)
    return [
        line(_thinned(x), _thinned(y), group.stroke, f"{group.name}: {score}"),
        _dot(*rates(group.counts), group),
    ]


def _cost_panel(
    groups: list[Scored], thresholds: Floats, costs: tuple[float, float], cheapest: float
) -> Panel:
    best = int(np.searchsorted(thresholds, cheapest))
    per_row = [group.counts.cost(*costs) / len(group.y) for group in groups]
    marks = [dots([cheapest], [per_row[0][best]], Look("#009e73", "star"), "cheapest", 18)]
    for group, cost in zip(groups, per_row, strict=True):
        marks += [line(thresholds, cost, group.stroke, group.name), _dot(thresholds, cost, group)]
    frame = layout(axis("threshold", UNIT), axis("cost per row", span_of(*per_row, [0])))
    figure = Figure(marks, frame, live("Cost by threshold: {:.3g} per row at this one.", per_row[0]))
    lowest = thresholds[np.isclose(per_row[0], per_row[0][best], rtol=1e-12, atol=0)]
    ties = f" (tied with others down to {lowest[0]:.4g})" if lowest[0] < cheapest - 0.05 else ""
    summary = f"Cheapest: {cheapest:.4g}{ties}, at {per_row[0][best]:.3g} per row"
    summary += f" in training and {per_row[1][best]:.3g} held out." if len(groups) > 1 else "."
    title = f"Cost, at {costs[0]:g} a miss and {costs[1]:g} a false alarm"
    return Panel("cost", title, [figure], lines=[summary])


def _calibration_panels(task: Task, groups: list[Scored]) -> list[Panel]:
    marks = [line([0, 1], [0, 1], GUIDE, "a perfect match")]
    for group in groups:
        if len(group.y) >= FEWEST_ROWS_TO_CALIBRATE:
            said, seen, count = engine.calibration(group.p, group.y)
            sizes = [task.counted(int(rows)) for rows in count]
            look = Look(group.stroke.colour, "circle")
            marks.append(dots(said, seen, look, group.name, 12, hoverinfo="x+y+text", hovertext=sizes))
    frame = layout(
        axis("predicted probability, in bins of 10%", UNIT), axis(f"share truly {task.classes[1]}", UNIT)
    )
    figure = Figure(marks, frame, "The observed share against the predicted probability.")
    return (
        [Panel("calibration", "Calibration: does 80% mean 80%?", [figure], folded=True)]
        if len(marks) > 1
        else []
    )


def _thinned(curve: Floats) -> Floats:
    kept: Ints = np.linspace(0, len(curve) - 1, min(len(curve), MOST_CURVE_POINTS)).round().astype(np.intp)
    return curve[kept]


def _dot(x: Floats, y: Floats, group: Scored) -> Trace:
    return dots(columns(x), columns(y), Look(group.stroke.colour, "circle"), size=14)
