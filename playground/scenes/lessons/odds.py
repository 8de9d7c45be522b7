"""One effect on three scales: log-odds, odds and probability."""

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Figure, Panel, Scene, Text, Timeline, live
from playground.scenes.charts.function import function_chart
from playground.scenes.lessons.plan import Part, Plan
from playground.scenes.style import (
    ALTERNATIVE,
    MAIN,
    Look,
    Stroke,
    axis,
    columns,
    dots,
    layout,
    line,
    span_of,
)
from playground.study.settings import Settings
from playground.study.task import Task

LAST_HOUR = 4
STEP = Stroke("w", width=4)


def one_more_hour(task: Task, _: Settings) -> Scene:
    model = engine.fit(task.X, task.y).model
    hours, grid = np.arange(10 * LAST_HOUR + 1) / 10, np.linspace(0, LAST_HOUR + 1, 101)
    before, after, along = (model.scores(x)[:, 1] for x in (hours, hours + 1, grid))

    def panel(name: str, curve: Floats, low: Floats, high: Floats, change: Text) -> Panel:
        marks = [
            line(grid, curve, MAIN),
            line(columns(hours, hours + 1), columns(low, low), Stroke("muted", "dot", 2)),
            line(columns(hours + 1, hours + 1), columns(low, high), STEP, change, label_at=0.5),
            dots(columns(hours, hours + 1), columns(low, high), Look("ink", "circle"), size=12),
        ]
        said = live("{:.3f} → {:.3f}: {}", low, high, change)
        frame = layout(
            axis("hours studied", (-0.3, LAST_HOUR + 2.2)), axis(f"{name} of Pass", span_of(curve))
        )
        return Panel(
            name,
            name.capitalize(),
            [Figure(marks, frame, live("The {}: {}", name, said))],
            lines=[said],
            place="lead",
        )

    p, later = engine.sigmoid(before), engine.sigmoid(after)
    return Scene(
        "",
        Timeline("hours", hours, opening=2, frames_per_second=8),
        [
            panel("log-odds", along, before, after, live("{:+.3f}", after - before)),
            panel(
                "odds", np.exp(along), np.exp(before), np.exp(after), live("× {:.2f}", np.exp(after - before))
            ),
            panel("probability", engine.sigmoid(along), p, later, live("{:+.3f}", later - p)),
        ],
        [live("From {:.1f} hours to {:.1f}", hours, hours + 1)],
    )


def twice_the_odds(_: Task, __: Settings) -> Scene:
    p = np.arange(1, 100) / 100
    doubled = engine.sigmoid(engine.logit(p) + np.log(2))
    curves = [(2 * p, "twice the probability", ALTERNATIVE), (doubled, "twice the odds", MAIN)]
    chart = function_chart("probability before", "probability after", p, curves, p, span=(0, 1.05))
    return Scene(
        "",
        Timeline("p", p, opening=0.5, frames_per_second=15),
        [Panel("doubled", "An odds ratio of 2", [chart])],
        [
            live("odds {:.3g} → {:.3g}", p / (1 - p), 2 * p / (1 - p)),
            live("probability {:.0%} → {:.1%}, which is × {:.2f}", p, doubled, doubled / p),
        ],
        stops=[0.5],  # the question is about that frame
    )


PLAN = Plan(
    "What does a coefficient mean?",
    [
        Part(
            "One more hour",
            one_more_hour,
            "The twenty students' exact fit, on three scales. Each chart shows what the same extra hour "
            "does.",
            "On which of the three does one more hour always do the same thing?",
            "On two. It always adds w = 1.505 to the log-odds, and so multiplies the odds by exp(w) = "
            "4.50: the odds ratio. The probability gains most near 0.5, and little near 0 or 1.",
        ),
        Part(
            "Twice the odds",
            twice_the_odds,
            "An odds ratio is often read aloud as “twice as likely”. Slide the starting probability, and "
            "see when that is fair.",
            "A student has an even chance, and something doubles the odds. What is the chance now?",
            "Two in three, not certainty. Twice the odds is nearly twice the probability only while the "
            "outcome is rare.",
        ),
    ],
)
