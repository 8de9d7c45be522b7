"""The scene whose timeline is the threshold. The model holds still."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Choice, Figure, Moving, Panel, Scene, Text, Timeline, Trace, live, tinted
from playground.scenes.charts.bars import chance
from playground.scenes.charts.calibration import UNIT, Predicted, calibration_panels
from playground.scenes.charts.matrix import matrix_chart
from playground.scenes.charts.model import model_panel
from playground.scenes.charts.rows import CROWD, counted_sizes, marker_size, places_of
from playground.scenes.film import Series
from playground.scenes.style import (
    ACCENT,
    ALTERNATIVE,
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

PRESETS = {"Default 0.5": 0.5, "Miss fewer 0.2": 0.2, "Be surer 0.7": 0.7}
MOST_ROWS_DRAWN = 300
MOST_CURVE_POINTS = 600
LEAD_HEIGHT = 140  # charts that would leave the rows' picture less go below
RARE = 0.2  # below this share of a class, calibration is the matter in hand


@dataclass(frozen=True, eq=False)
class Scored(Predicted):
    """With how they fare at each frame's threshold."""

    counts: engine.Confusion


def _scored(task: Task, name: str, stroke: Stroke, p: Floats, rows: Ints, thresholds: Floats) -> Scored:
    y, cases = task.dataset.y[rows], task.counts_of(rows)
    return Scored(name, stroke, p[rows], y, cases, engine.confusion(p[rows], y, thresholds, counts=cases))


def threshold_scene(
    task: Task,
    model: engine.Model,
    model_name: str,
    costs: tuple[float, float],
    wanted: float,
    unweighted: engine.Model | None = None,
) -> Scene:
    """For a model with balanced class weights, `unweighted` is the same without them."""
    p = chance(model.probabilities(task.terms.of(task.dataset.X))[:, 1])
    cheapest = engine.cheapest_threshold(p[task.training_rows], task.y, *costs, counts=task.counts)
    thresholds = np.union1d(np.arange(101) / 100, [cheapest, wanted])
    parts = [("training", MAIN, task.training_rows), ("held out", HELD_OUT, task.held_rows)]
    groups = [_scored(task, name, stroke, p, rows, thresholds) for name, stroke, rows in parts if len(rows)]
    counts, plain = groups[0].counts, None
    story = live(
        "It finds {:d} of the {:d} who are {}, with {:d} false {}; accuracy {:.1%}. The model is {}. The "
        "other pages use this threshold too.",
        counts.tp,
        counts.tp + counts.fn,
        task.classes[1],
        counts.fp,
        Choice(["positives", "positive"], counts.fp == 1),
        counts.accuracy,
        model_name,
    )
    if unweighted:
        unweighted_p = chance(unweighted.probabilities(task.terms.of(task.dataset.X))[:, 1])
        plain = _scored(task, "unweighted", ALTERNATIVE, unweighted_p, task.training_rows, thresholds)
        story = _what_weights_do(task, model_name, groups[0], plain, int(thresholds.searchsorted(0.5)))
    share = np.average(task.y, weights=task.counts)
    in_sight = plain is not None or min(share, 1 - share) < RARE
    calibration = calibration_panels(
        task,
        [replace(groups[0], name="balanced"), *groups[1:], plain] if plain else groups,
        folded=not in_sight,
    )
    return Scene(
        "threshold",
        Timeline("threshold", thresholds, opening=0.5, frames_per_second=15, step=1e-6, reported=True),
        [
            _mistakes_panel(replace(task, most_drawn=MOST_ROWS_DRAWN), model, p, thresholds),
            _matrix_panel(task, groups, plain),
            _trade_off_panel(groups),
            _cost_panel(groups, thresholds, costs, cheapest),
            *(calibration if in_sight else []),
        ],
        [
            live("sensitivity {:.1%}", counts.recall),
            live("specificity {:.1%}", 1 - counts.false_positive_rate),
            live("precision {:.1%}", counts.precision),
        ],
        details=[] if in_sight else calibration,
        story=story,
        presets=PRESETS | {f"Cheapest {cheapest:.16g}": cheapest},
    )


def _what_weights_do(task: Task, model_name: str, balanced: Scored, plain: Scored, half: int) -> Text:
    said, seen = (float(np.average(values, weights=balanced.cases)) for values in (balanced.p, balanced.y))
    return live(
        "The model is {}, with balanced class weights. At 0.5 they take sensitivity from {:.0%} to {:.0%}, "
        "and false positives from {:,} to {:,}. Its probabilities no longer estimate frequencies: they "
        "average {:.0%}, where {:.0%} are {}.",
        *(model_name, float(plain.counts.recall[half]), float(balanced.counts.recall[half])),
        *(plain.counts.fp[half], balanced.counts.fp[half], said, seen, task.classes[1]),
    )


def _mistakes_panel(task: Task, model: engine.Model, p: Floats, thresholds: Floats) -> Panel:
    panel = model_panel(task, [Series(model.parameters[None], terms=task.terms)], thresholds, errors=False)
    rows, x, heights = places_of(panel.figures[0])
    wrong = (p[rows] >= thresholds[:, None]) != task.dataset.y[rows]
    size, crowded = marker_size(len(rows) * (2 if task.picture == "scores" else 1)), len(rows) > CROWD
    # In a crowd, rings would merge.
    look, scale = (Look(ACCENT, "circle"), 1.0) if crowded else (Look(ACCENT, "circle-open"), 1.7)
    rings = dots(x[0], Moving(np.where(wrong, heights, np.nan)), look, "mistake", scale * size)
    if (sizes := counted_sizes(task, rows)) is not None:
        rings["marker"]["size"] = sizes + 9 * (not crowded)
    rule = live("Predict {} when p ≥ {:.16g}", tinted("name", task.classes[1]), thresholds)
    figure = overlaid(panel.figures[0], rings)
    return replace(
        panel, title=rule, figures=[replace(figure, least_height=max(figure.least_height, LEAD_HEIGHT))]
    )


def _matrix_panel(task: Task, groups: list[Scored], unweighted: Scored | None) -> Panel:
    template = "{}: TP {:d}, FN {:d}, FP {:d}; sensitivity {:.1%}, precision {:.1%}"
    lines = [
        live(template, other.name, seen.tp, seen.fn, seen.fp, seen.recall, seen.precision)
        for other in [*groups[1:], *([unweighted] if unweighted else [])]
        for seen in [other.counts]
    ]
    figure, notes = matrix_chart(task, groups[0].counts)
    title = "Confusion matrix" + (", training rows" if len(groups) > 1 else "")
    return Panel("matrix", title, [figure], lines=[*notes, *lines])


def _trade_off_panel(groups: list[Scored]) -> Panel:
    roc, precision = [line([0, 1], [0, 1], GUIDE, "guessing", label_at=0.5)], []
    for group in groups:
        if not 0 < group.y.sum() < len(group.y):  # neither curve exists for one class
            continue
        every = engine.operating_points(group.p, group.y, counts=group.cases)
        area = engine.auc(group.p, group.y, counts=group.cases)
        average = engine.average_precision(group.p, group.y, counts=group.cases)
        whose = f"{group.name}: " * (len(groups) > 1)
        roc += _curve(group, every, lambda at: (at.false_positive_rate, at.recall), f"{whose}AUC {area:.3f}")
        precision += _curve(
            group, every, lambda at: (at.recall, at.precision), f"{whose}average precision {average:.3f}"
        )
    now = groups[0].counts
    figures = [
        Figure(
            roc,
            layout(axis("false positive rate", UNIT), axis("sensitivity", UNIT)),
            live(
                "ROC curve. Sensitivity {:.0%}, false positive rate {:.0%}.",
                now.recall,
                now.false_positive_rate,
            ),
            name="ROC",
        ),
        Figure(
            precision,
            layout(axis("recall (sensitivity)", UNIT), axis("precision", UNIT)),
            live("Precision {:.0%} at recall {:.0%}.", now.precision, now.recall),
            name="PR",
        ),
    ]
    return Panel("roc", "ROC and precision-recall", figures)


def _curve(
    group: Scored,
    every: engine.Confusion,
    rates: Callable[[engine.Confusion], tuple[Floats, Floats]],
    name: str,
) -> list[Trace]:
    """Two rates over every threshold, with a dot at the frame's."""
    x, y = rates(every)
    return [
        line(_thinned(x), _thinned(y), group.stroke, name, label_at=0.5),
        _dot(*rates(group.counts), group),
    ]


def _cost_panel(
    groups: list[Scored], thresholds: Floats, costs: tuple[float, float], cheapest: float
) -> Panel:
    noun = "row" if groups[0].cases is None else "case"
    best = int(np.searchsorted(thresholds, cheapest))
    per_row = [group.counts.cost(*costs) / group.total for group in groups]
    marks = [dots([cheapest], [per_row[0][best]], Look("#009e73", "star"), size=18, label="cheapest")]
    for group, cost in zip(groups, per_row, strict=True):
        marks += [
            line(thresholds, cost, group.stroke, group.name * (len(groups) > 1)),
            _dot(thresholds, cost, group),
        ]
    frame = layout(axis("threshold", UNIT), axis(f"cost per {noun}", span_of(*per_row, [0], margin=0.1)))
    figure = Figure(marks, frame, live("Cost by threshold: {:.3g} per {} at this one.", per_row[0], noun))
    lowest = thresholds[np.isclose(per_row[0], per_row[0][best], rtol=1e-12, atol=0)]
    ties = f" (tied with others down to {lowest[0]:.4g})" if lowest[0] < cheapest - 0.05 else ""
    summary = f"Cheapest: {cheapest:.16g}{ties}, at {per_row[0][best]:.3g} per {noun}"
    summary += f" in training and {per_row[1][best]:.3g} held out." if len(groups) > 1 else "."
    title = f"Cost, at {costs[0]:g} a miss and {costs[1]:g} a false alarm"
    return Panel("cost", title, [figure], lines=[summary], place="under")


def _thinned(curve: Floats) -> Floats:
    kept: Ints = np.linspace(0, len(curve) - 1, min(len(curve), MOST_CURVE_POINTS)).round().astype(np.intp)
    return curve[kept]


def _dot(x: Floats, y: Floats, group: Scored) -> Trace:
    return dots(columns(x), columns(y), Look(group.stroke.colour, "circle"), size=14)
