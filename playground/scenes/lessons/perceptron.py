"""The perceptron and logistic regression, update by update on the same rows."""

from dataclasses import replace
from typing import Literal

import numpy as np

from playground import engine
from playground.data import Dataset
from playground.data.generator import Recipe, generate
from playground.engine import Floats
from playground.player import Panel, Scene, Timeline, live
from playground.scenes.charts.plane import borders, plane_chart
from playground.scenes.charts.progress import Trend, trend_chart
from playground.scenes.film import Series
from playground.scenes.lessons.plan import Loan, Part, Plan
from playground.scenes.style import (
    ACCENT,
    ALTERNATIVE,
    GUIDE,
    MAIN,
    Look,
    Stroke,
    columns,
    dots,
    line,
    overlaid,
    segments,
)
from playground.study.inputs import numbering
from playground.study.settings import Settings
from playground.study.task import Task

Rule = Literal["perceptron", "logistic"]

UPDATES = 600
RATE = 0.5
START = np.array([[-0.5, 1.0, 0.0]])
PULL_LENGTH = 0.8  # of a full pull's stroke, in standard deviations
STROKES: dict[Rule, Stroke] = {"perceptron": ALTERNATIVE, "logistic": MAIN}


def separable_students() -> Dataset:
    return generate(Recipe(students=30, overlap=0.0, sleep=True, data_seed=20))


def overlapping_students() -> Dataset:
    return generate(Recipe(students=30, overlap=1.2, sleep=True, data_seed=20))


def standardised(task: Task) -> Task:
    """Both rules see standardised features, so distances are drawn in those."""
    X = engine.Scaling.of(task.X).apply(task.X)
    names = [f"{name} (scaled)" for name in task.features]
    return replace(task, dataset=replace(task.dataset, X=X, feature_names=names, truth=None))


def feeding_order(task: Task) -> engine.Ints:
    """Generated rows are in random order already. Others may be sorted by class, which drags a line about."""
    rows = np.arange(len(task.y))
    return rows if task.dataset.ids is None else np.random.RandomState(0).permutation(rows)


def steps_of(task: Task, rule: Rule) -> Floats:
    order = feeding_order(task)
    return engine.online_steps(task.X[order], task.y[order], rule, RATE, UPDATES, START)


def race(task: Task, _: Settings) -> Scene:
    origin = task.dataset.notes[:1] if task.dataset.truth is not None else ()
    task = standardised(task)
    updates = np.arange(UPDATES + 1)
    rows = feeding_order(task)[updates % len(task.y)]
    steps = {rule: steps_of(task, rule) for rule in STROKES}
    pulls = {rule: engine.pulls(steps[rule], task.X, task.y, rule) for rule in STROKES}
    trends = [Trend(engine.mean_losses(steps[rule], task.X, task.y), rule, STROKES[rule]) for rule in STROKES]
    return Scene(
        "",
        Timeline("update", updates.astype(float), frames_per_second=60, slow_start=True),
        [
            _rule_panel(task, "perceptron", "Perceptron: a step", steps, pulls, rows),
            _rule_panel(task, "logistic", "Logistic: a sigmoid", steps, pulls, rows),
            Panel(
                "loss",
                "Log loss of both",
                [trend_chart(updates, "update", "log loss", trends)],
                lines=origin,
            ),
        ],
        [
            live(
                "Next, {} {:d}:  w ← w + {:.3g} × pull × x",
                numbering(task.dataset),
                task.dataset.row_ids[rows],
                RATE,
            ),
            live("y − step(z) = {:.0f}", pulls["perceptron"][updates, rows]),
            live("y − σ(z) = {:.4f}", pulls["logistic"][updates, rows]),
        ],
    )


def _rule_panel(
    task: Task,
    rule: Rule,
    title: str,
    steps: dict[Rule, Floats],
    pulls: dict[Rule, Floats],
    rows: engine.Ints,
) -> Panel:
    theta, X = steps[rule], task.X
    length = np.maximum(np.linalg.norm(theta[:, 0, :2], axis=1), 1e-12)
    ends = X - PULL_LENGTH * pulls[rule][..., None] * (theta[:, :, :2] / length[:, None, None])
    margin = engine.margins(theta, X, task.y)
    shift = np.where(margin > 0, margin * length, np.nan)[:, None, None] * [0, 0, 1]
    figure = overlaid(
        plane_chart(task, [Series(theta, stroke=STROKES[rule])], shaded=False),
        borders(task, Series(theta + shift, "margin", GUIDE)),
        borders(task, Series(theta - shift, "", GUIDE)),
        line(
            segments(X[:, 0], ends[..., 0]),
            segments(X[:, 1], ends[..., 1]),
            Stroke(ACCENT, width=2.5),
            "pull",
        ),
        dots(columns(X[rows, 0]), columns(X[rows, 1]), Look("ink", "circle-open"), size=22, label="next"),
    )
    figure.layout["xaxis"] |= {"constrain": "domain"}
    figure.layout["yaxis"] |= {"constrain": "domain", "scaleanchor": "x"}
    wrong = len(task.y) * (1 - engine.accuracies(theta, X, task.y))
    return Panel(
        rule,
        title,
        [replace(figure, least_height=115)],
        lines=[live("mistakes {:d}, margin {:.3f}", wrong, margin)],
        place="lead",
    )


PLAN = Plan(
    "Why not stop at the perceptron?",
    [
        Part(
            "A line that works",
            race,
            "Both rules take the same rows in the same order, from the same start. Each point "
            "pulls by y − prediction. A step gives no pull once a point is right; a sigmoid always leaves "
            "some.",
            "Once every point is on its right side, which line goes on moving?",
            "The logistic one. The perceptron stops at the first line that works, however close it passes. "
            "The sigmoid keeps lowering its loss. That often widens the margin, but likelihood is what it "
            "seeks, not the margin.",
            data=separable_students,
            loan=Loan(
                2,
                "Both rules on your data",
                "Both rules take the same rows in the same shuffled order, from the same start. Each point "
                "pulls by y − prediction. The perceptron's step gives no pull once a point is right; a "
                "sigmoid always leaves some.",
            ),
        ),
        Part(
            "Overlapping classes",
            race,
            "Now no line gets every student right, so some point is always on the wrong side.",
            "Will the perceptron settle on the line with the fewest mistakes?",
            "No. Each mistake gives a full pull, so it never settles. The sigmoid's graded pulls nearly "
            "balance, and its line hovers around the best fit, more tightly the smaller the rate.",
            data=overlapping_students,
        ),
    ],
)
