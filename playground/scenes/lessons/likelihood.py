"""From a product of probabilities to a mean of logarithms."""

from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Choice, Figure, Panel, Scene, Text, Timeline, live
from playground.scenes.charts.curves import grid_over
from playground.scenes.charts.function import function_chart
from playground.scenes.charts.progress import Trend, trend_chart
from playground.scenes.charts.rows import row_markers
from playground.scenes.lessons.plan import Loan, Part, Plan
from playground.scenes.style import (
    ACCENT,
    ALTERNATIVE,
    MAIN,
    Look,
    Stroke,
    axis,
    columns,
    dots,
    feature_span,
    layout,
    line,
    looks_of,
    segments,
    ticks,
)
from playground.study.inputs import numbering
from playground.study.settings import Settings
from playground.study.task import Task

NAMES = ("curve A", "curve B")
STROKES = (ALTERNATIVE, MAIN)
CROWD = 2400
ZERO_HEIGHT = -360  # where an exact zero is drawn, below the smallest float's −324


def candidates(task: Task) -> Floats:
    """A timid curve and a bolder one, the best fit, as (2, 1, 2) parameters."""
    best = engine.fit(task.X, task.y, standardize=True)
    if best.separated:
        best = engine.fit(task.X, task.y, l2=0.01, standardize=True)
    return np.array([0.3 * best.model.parameters, best.model.parameters])


def _running(task: Task, count: int) -> tuple[Floats, Floats]:
    """Each candidate's running product and sum of logs, with the rows repeated up to `count`."""
    rows = np.arange(count) % len(task.y)
    runs = [engine.running_likelihood(theta, task.X[rows], task.y[rows]) for theta in candidates(task)]
    return np.array([product for product, _ in runs]), np.array([logs for _, logs in runs])


def _outcome_chart(task: Task, theta: Floats, given: Floats) -> Figure:
    """Each row sits on its own class's curve, so its height is the probability of what happened to it."""
    span, x = feature_span(task, 0), task.X[:, 0]
    grid = grid_over(task, span)
    p = engine.class_probabilities(theta, grid)
    curves = [
        line(grid, p[:, k], Stroke(look.colour), f"P({task.classes[k]})")
        for k, look in enumerate(looks_of(task))
    ]
    counted = np.where(np.tri(len(x), dtype=bool), given, np.nan)
    marks = [
        *curves,
        line(segments(x, x), segments(np.zeros_like(x), counted), Stroke(ACCENT, width=2)),
        *row_markers(task, x, given, in_lanes=True),
        dots(columns(x), columns(given), Look("ink", "circle-open"), size=24),
    ]
    frame = layout(axis(task.features[0], span), axis("P(what happened)", (0, 1.05)))
    return Figure(
        marks,
        frame,
        live("Each row at the probability of its own class. This one has {:.3p}.", given),
        least_height=115,
    )


def two_curves(task: Task, _: Settings) -> Scene:
    thetas, x, y = candidates(task), task.X[:, 0], task.y
    given = engine.outcome_probabilities(thetas, x, y)
    products, logs = _running(task, len(y))
    panels = []
    for k, name in enumerate(NAMES):
        before = np.append(1.0, products[k, :-1])
        product = live("likelihood = {:.4g} × {:.4f} = {:.4g}", before, given[k], products[k])
        figure = _outcome_chart(task, thetas[k], given[k])
        panels.append(
            Panel(name.replace(" ", "-"), name[0].upper() + name[1:], [figure], lines=[product], place="lead")
        )
    lead = logs[1] - logs[0]
    headline = [
        live(
            "{} {:d}: {} = {:.6g}, {}",
            numbering(task.dataset).title(),
            task.dataset.row_ids,
            task.features[0],
            x,
            Choice(task.classes, y),
        ),
        live("{} is {:.4g} times as likely", Choice(NAMES, lead > 0), np.exp(np.minimum(np.abs(lead), 700))),
    ]
    return Scene(
        "",
        Timeline("rows", np.arange(1, len(y) + 1, dtype=float), opening=1, frames_per_second=2),
        panels,
        headline,
    )


def underflow(task: Task, _: Settings) -> Scene:
    products, logs = _running(task, CROWD)
    last_above_zero = (products > 0).sum(axis=1)
    counts = np.unique([*range(1, 20), *range(20, CROWD + 1, 5), *last_above_zero, *last_above_zero + 1])
    counts = counts[counts <= CROWD]
    products, logs = products[:, counts - 1], logs[:, counts - 1]
    heights = np.log10(products, where=products > 0, out=np.full_like(products, ZERO_HEIGHT))

    def panel(title: str, quantity: str, values: Floats, shown: Floats) -> Panel:
        trends = [Trend(*trend) for trend in zip(values, NAMES, STROKES, strict=True)]
        figure = trend_chart(counts, "students", quantity, trends, stretched=False)
        now: Text = live("A: {:.5g}, B: {:.5g}", *shown)
        return Panel(
            quantity,
            title,
            [replace(figure, description=live("{}. {}", title, now))],
            lines=[now],
            place="lead",
        )

    product = panel("The product, as the computer holds it", "likelihood", heights, products)
    names = ["1", "1e−100", "1e−200", "1e−300", "exactly 0"]
    product.figures[0].layout["yaxis"] |= ticks([0, -100, -200, -300, ZERO_HEIGHT], names)
    return Scene(
        "",
        Timeline("students", counts.astype(float), opening=20, frames_per_second=60),
        [product, panel("The sum of the logarithms", "log-likelihood", logs, logs)],
        [
            live(
                "B's log loss = −(sum of logs) ÷ n = {:.2f} ÷ {:d} = {:.4f}",
                -logs[1],
                counts,
                -logs[1] / counts,
            )
        ],
    )


def price(task: Task, _: Settings) -> Scene:
    p = np.concatenate([[0.001, 0.002, 0.005], np.arange(1, 100) / 100, [0.995, 0.998, 0.999]])
    failed, passed = (engine.log_loss(engine.logit(p), np.full(len(p), label)) for label in (0, 1))
    curves = [
        (passed, "−ln p, if they pass", Stroke(looks_of(task)[1].colour)),
        (failed, "−ln(1 − p), if they fail", Stroke(looks_of(task)[0].colour, "dash")),
    ]
    return Scene(
        "",
        Timeline("p", p, opening=0.5, frames_per_second=15),
        [Panel("price", "One student's loss", [function_chart("the model's P(Pass)", "loss", p, curves, p)])],
        [
            live("A pass costs −ln {:.3g} = {:.4f}", p, passed),
            live("A fail costs −ln {:.3g} = {:.4f}", 1 - p, failed),
        ],
    )


PLAN = Plan(
    "Where does log loss come from?",
    [
        Part(
            "Likelihood",
            two_curves,
            "Each curve gives every student a probability of what really happened. "
            "Multiply them all, and you have the curve's likelihood: how well it foresaw the data.",
            "Curve A is cautious and never badly wrong. Is it the more likely?",
            "No. Curve B loses on a few surprises, but gains more on all the students whom it was sure "
            "about.",
            loan=Loan(
                1,
                "Likelihood",
                "Each curve gives every row a probability of what really happened. Multiply them all, and "
                "you have the curve's likelihood. Curve B is fitted to these rows, and A is a flatter one.",
            ),
        ),
        Part(
            "Logarithms",
            underflow,
            "Repeat the twenty students, and the product shrinks past the smallest number that a computer "
            "can hold. Logarithms turn it into a sum. A minus sign and a mean turn that sum into the log "
            "loss.",
            "How many students does it take before the product is exactly zero?",
            "Under two thousand. A float64 gives out near 5e−324; from there on, both curves score 0 and "
            "cannot be told apart. The sums of logs carry on, and still rank them.",
        ),
        Part(
            "The price",
            price,
            "Log loss charges each student −ln of the probability given to what happened. "
            "Being sure and right is almost free. Being sure and wrong has no upper limit.",
            "A student passes. Which is worse: saying 0.1 twice, or 0.01 once?",
            "They cost the same, 4.6, because 0.1 × 0.1 = 0.01. Each further factor of ten adds 2.3.",
        ),
    ],
)
