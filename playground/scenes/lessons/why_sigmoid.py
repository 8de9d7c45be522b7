"""A straight line is the wrong tool for a category; then the sigmoid's pipeline by hand."""

from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Choice, Figure, Notice, Panel, Scene, Timeline, live
from playground.scenes.charts.bars import beside, bracketed, by_hand, probability_bars, weighted_sum
from playground.scenes.charts.curves import BOUNDARY, boundary, curve_chart, upright
from playground.scenes.charts.function import function_chart
from playground.scenes.charts.progress import Trend, trend_chart
from playground.scenes.film import Series
from playground.scenes.lessons.plan import Loan, Part, Plan
from playground.scenes.style import (
    ACCENT,
    ALTERNATIVE,
    MAIN,
    Span,
    area,
    columns,
    dots,
    line,
    looks_of,
    overlaid,
    rule,
    span_of,
)
from playground.study.settings import Settings
from playground.study.task import Task

TALL = (-0.3, 1.4)


def fits_with_outlier(task: Task) -> tuple[Floats, int, Floats, Floats, bool]:
    """The outlier's positions and class, both models' parameters for each, and whether L2 was needed."""
    x = task.X[:, 0]
    plain = engine.fit(x, task.y)
    label = int(plain.model.weights[0] >= 0)
    positions = np.array([float(f"{at:.10g}") for at in x.max() + np.linspace(0, 4.9, 50) * (np.ptp(x) or 1)])
    y, l2 = np.append(task.y, label), 0.01 * plain.separated
    lines = [engine.least_squares(np.append(x, at), y) for at in positions]
    spread = x.var() or 1.0
    curves = [engine.fit(np.append(x, at), y, l2=l2 * spread).model.parameters for at in positions]
    return positions, label, np.array(lines), np.array(curves), plain.separated


def line_against_sigmoid(task: Task, _: Settings) -> Scene:
    positions, label, lines, curves, penalised = fits_with_outlier(task)
    line_crossing, curve_crossing = boundary(lines - [0, 0.5]), boundary(curves)

    def chart(span: Span) -> Figure:
        figure = curve_chart(task, [Series(curves, "logistic fit")], None, span=span, errors=False)
        figure.layout["yaxis"]["range"] = list(TALL)
        heights = engine.class_scores(lines, np.array(span))[..., 1]
        sides = [span[0], span[1], span[1], span[0]]
        return overlaid(
            figure,
            area(sides, [1, 1, 9, 9], "grid", "not a probability"),
            area(sides, [0, 0, -9, -9], "grid"),
            line(list(span), columns(*heights.T), ALTERNATIVE, "least-squares line"),
            upright(curve_crossing, span, BOUNDARY, live("logistic: {:.4g}", curve_crossing), (0, 1)),
            upright(
                line_crossing,
                span,
                replace(BOUNDARY, colour=ALTERNATIVE.colour),
                live("line: {:.4g}", line_crossing),
                (0, 1),
            )
            | {"label_at": 0.4},
            dots(
                columns(positions),
                [label],
                replace(looks_of(task)[label], colour=ACCENT),
                size=16,
                label="the outlier",
            ),
        )

    trends = [
        Trend(curve_crossing, "logistic fit"),
        Trend(line_crossing, "least-squares line", ALTERNATIVE),
    ]
    drift = trend_chart(positions, f"the outlier's {task.features[0]}", "boundary", trends, stretched=False)
    return Scene(
        "",
        Timeline("outlier at", positions, opening=positions[0], frames_per_second=10),
        [
            Panel("wide", "Both fits, with the outlier", [chart(span_of(task.X, positions, margin=0.04))]),
            Panel("drift", "Where each fit crosses 0.5", [drift]),
        ],
        [
            live("line = {}", weighted_sum(lines[:, 0], task.features)),
            live("its boundary {:.4g}", line_crossing),
            live("logistic boundary {:.4g}", curve_crossing),
        ],
        notice=Notice("The rows shown here are separable, so the logistic fit has a small L2 penalty.")
        if penalised
        else None,
    )


def pipeline(task: Task, settings: Settings) -> Scene:
    hours = np.arange(81) / 10
    model = engine.Model(np.array([settings.w]), settings.b)
    scores, threshold = by_hand(engine.class_scores(model.parameters, hours)), settings.threshold
    z, p = scores[:, 1], engine.softmax(scores)
    grid = np.linspace(*span_of(z, [-6, 6], margin=0.02), 121)
    score = function_chart(
        "hours studied", "score z", hours, [(z, "", MAIN)], hours, [z], span_of(z, [-1, 1])
    )
    squash = function_chart(
        "score z", "P(Pass)", grid, [(engine.sigmoid(grid), "", MAIN)], z, [p[:, 1]], (-0.05, 1.05)
    )
    squash = overlaid(squash, rule(threshold, (grid[0], grid[-1]), f"threshold {threshold:g}"))
    odds = [
        live("odds = p ÷ (1 − p) = {:.4g}", p[:, 1] / p[:, 0]),
        live("log-odds = ln(odds) = {:.2f}, which is z again", np.log(p[:, 1] / p[:, 0])),
    ]
    return Scene(
        "",
        Timeline("hours", hours, opening=3, frames_per_second=15),
        [
            Panel("score", "1. A straight line gives the score", [score]),
            Panel("squash", "2. The sigmoid makes it a probability", [squash], place="lead"),
            Panel(
                "bars",
                "3. The threshold picks the class",
                [probability_bars(p, task.classes, looks_of(task), threshold)],
                lines=odds,
                place="under",
            ),
        ],
        [
            live("z = {} = {:.2f}", weighted_sum(model.parameters, [bracketed(hours)]), z),
            live("p = 1 ÷ (1 + exp(−z)) = {:.4p}", beside(p[:, 1], threshold, 4)),
            live("class: {}", Choice(task.classes, engine.predicted_classes(p, threshold))),
        ],
    )


PLAN = Plan(
    "Why a sigmoid?",
    [
        Part(
            "A line fails",
            line_against_sigmoid,
            "A category is not a number. A least-squares line through 0s and 1s leaves the range 0 to 1, "
            "and then counts being very right as an error. Press Play to send one extra row far out.",
            "One more student studies for 30 hours and passes. Which boundary moves?",
            "The line's. It tilts to shrink its overshoot, and now fails the student who passed on 3.25 "
            "hours. The sigmoid already gives the newcomer almost 1, and has nothing to gain by moving.",
            loan=Loan(
                1,
                "A line and a sigmoid",
                "A least-squares line through 0s and 1s, beside the logistic fit. Press Play to send one "
                "extra row far out, and compare how each boundary moves.",
            ),
        ),
        Part(
            "By hand",
            pipeline,
            "Keep the line, but read it as a score. The sigmoid bends any score into a probability.",
            "What does one more hour always do: add to the probability, or multiply the odds?",
            "It multiplies the odds by exp(w), wherever you start. The probability gains most near 0.5.",
            controls=("w", "b", "threshold"),
        ),
    ],
)
