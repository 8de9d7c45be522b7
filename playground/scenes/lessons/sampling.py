"""One class after another from a known curve: what a standard error and a 95% interval are about."""

import numpy as np
from numpy.typing import NDArray

from playground import engine
from playground.engine import Floats
from playground.player import Choice, Figure, Moving, Panel, Scene, Timeline, Trail, live
from playground.scenes.charts.curves import probability_axis
from playground.scenes.lessons.plan import Part, Plan
from playground.scenes.style import (
    ACCENT,
    MAIN,
    Span,
    Stroke,
    area,
    axis,
    dots,
    layout,
    line,
    looks_of,
)
from playground.study.settings import Settings
from playground.study.task import Task

TRUE_W, TRUE_B, MOST_HOURS = 1.0, -3.0, 6
CLASSES, BINS, MOST_DRAWN = 200, 24, 100
TRUTH = Stroke("#009e73", width=4)
NUMBERS = np.arange(1.0, CLASSES + 1)


def classes_of(size: int) -> tuple[Floats, NDArray[np.bool_], engine.SampleFits]:
    random = np.random.RandomState(1)
    hours = random.uniform(0, MOST_HOURS, (CLASSES, size))
    passed = random.uniform(size=hours.shape) < engine.sigmoid(TRUE_W * hours + TRUE_B)
    return hours, passed, engine.fit_samples(hours, passed)


def _with_gaps(rows: Floats) -> Trail:
    """A stroke more in each frame."""
    return Trail(
        np.pad(np.broadcast_to(rows, (CLASSES, rows.shape[-1])), ((0, 0), (0, 1)), constant_values=np.nan)
    )


def _pile(task: Task, hours: Floats, passed: NDArray[np.bool_], fits: engine.SampleFits) -> Figure:
    grid, shown = np.linspace(0, MOST_HOURS, 31), slice(MOST_DRAWN)
    curves = engine.sigmoid(fits.estimates[:, :1] * grid + fits.estimates[:, 1:])
    marks = [
        line(_with_gaps(grid), _with_gaps(curves), Stroke(looks_of(task)[1].tint(0.3), width=1)),
        line(grid, engine.sigmoid(TRUE_W * grid + TRUE_B), TRUTH, key="true curve"),
        line(grid, Moving(curves), MAIN, "this class's fit", label_at=0.8),
        *(
            dots(
                Moving(hours[:, shown]),
                Moving(np.where(passed[:, shown] == label, label, np.nan)),
                look,
                size=8,
            )
            for label, look in enumerate(looks_of(task))
        ),
    ]
    frame = layout(axis("hours studied", (-0.2, MOST_HOURS + 0.2), showgrid=False), probability_axis(task))
    return Figure(marks, frame, live("The fitted curves of {:d} classes, around the true one.", NUMBERS))


def _histogram(slopes: Floats, span: Span) -> Figure:
    """Slopes beyond the axis are counted in its last bar."""
    edges = np.linspace(*span, BINS + 1)
    bins = np.where(np.isnan(slopes), -1, np.clip(edges.searchsorted(slopes) - 1, 0, BINS - 1))
    counts = (bins[:, None] == np.arange(BINS)).cumsum(axis=0).astype(float)
    top = 1.15 * max(counts.max(), 1)
    marks = [
        area(edges.repeat(2)[1:-1], Moving(counts.repeat(2, axis=1)), "w", floor=0),
        line([TRUE_W] * 2, [0, top], TRUTH, "true w"),
    ]
    return Figure(
        marks,
        layout(axis("fitted slope w", span), axis("classes", (0, top))),
        "A histogram of the fitted slopes.",
    )


def _intervals(fits: engine.SampleFits, caught: NDArray[np.bool_], span: Span) -> Figure:
    ends = np.clip(np.column_stack([fits.lower[:, 0], fits.upper[:, 0]]), -100, 100)
    x = _with_gaps(NUMBERS[:, None].repeat(2, axis=1))
    marks = [
        line(x, _with_gaps(np.where(caught[:, None], ends, np.nan)), Stroke("muted", width=1)),
        line(x, _with_gaps(np.where(caught[:, None], np.nan, ends)), Stroke(ACCENT, width=2.5))
        | {"key": "misses the truth"},
        line([0, CLASSES + 1], [TRUE_W] * 2, Stroke(TRUTH.colour, width=2)),
    ]
    wider = 2 * span[0] - TRUE_W, 2 * span[1] - TRUE_W
    return Figure(
        marks,
        layout(axis("class", (0, CLASSES + 1)), axis("w", wider)),
        "Each class's 95% confidence interval.",
    )


def many_classes(task: Task, settings: Settings) -> Scene:
    hours, passed, fits = classes_of(settings.class_size)
    slopes, errors, fitted = fits.estimates[:, 0], fits.errors[:, 0], (~fits.separated).cumsum()
    caught = (fits.lower[:, 0] <= TRUE_W) & (fits.upper[:, 0] >= TRUE_W)
    usual = float(np.nanmedian(errors))
    span = TRUE_W - 3 * usual, TRUE_W + 5 * usual
    beyond = bool(np.nanmin(slopes) < span[0] or np.nanmax(slopes) > span[1])
    with np.errstate(all="ignore"):
        mean, typical = (np.nancumsum(values) / fitted for values in (slopes, errors))
        spread = np.sqrt((np.nancumsum(slopes**2) - fitted * mean**2) / (fitted - 1))
    shares = [
        f" ({hits / all_:.0%})" if all_ else "" for hits, all_ in zip(caught.cumsum(), fitted, strict=True)
    ]
    share = Choice(shares, np.arange(CLASSES))
    this = np.where(fits.separated, 2, caught)
    outcomes = [
        "This class's interval misses the true w.",
        "This class's interval catches the true w.",
        "This class is separable, so it has no fit and no interval.",
    ]
    return Scene(
        "",
        Timeline("class", NUMBERS, opening=1, frames_per_second=25, slow_start=True),
        [
            Panel(
                "pile",
                f"Generated from the true curve σ({TRUE_W:g} × hours − {-TRUE_B:g})",
                [_pile(task, hours, passed, fits)],
            ),
            Panel(
                "slopes",
                "The fitted slopes",
                [_histogram(slopes, span)],
                lines=["The outer bars count all beyond them."] * beyond,
            ),
            Panel("intervals", "Their 95% confidence intervals", [_intervals(fits, caught, span)]),
        ],
        [
            live("spread of the slopes (SD) {:.3f}", np.where(fitted > 1, spread, np.nan)),
            live("mean standard error {:.3f}", typical),
        ],
        story=live(
            "{} Caught so far: {:d} of {:d}{}. Separable classes, with no fit: {:d}.",
            *(Choice(outcomes, this), caught.cumsum(), fitted, share, fits.separated.cumsum()),
        ),
    )


PLAN = Plan(
    "How sure is a slope?",
    [
        Part(
            "Two hundred classes",
            many_classes,
            "A real study has one sample. Here the true curve is known, and each frame draws a new class "
            "from it and fits it. The standard error is one class's own guess at how much the slopes of "
            "all would vary.",
            "Out of 100 classes, how many 95% intervals will catch the true slope?",
            "About 95: that is all that the 95% means. Four times the students roughly halve the spread. "
            "In very small classes the theory gives way: slopes come out too steep, and some classes "
            "separate and have no fit.",
            controls=("class_size",),
        )
    ],
)
