"""A model that is too stiff, one that is too free, and three cures. Every frame is an exact fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground import engine
from playground.data import Dataset
from playground.data.generator import Recipe, generate
from playground.engine import Floats
from playground.player import Choice, Figure, Moving, Panel, Scene, Text, Timeline, live
from playground.scenes.charts.plane import plane_chart
from playground.scenes.charts.weights import weight_panel
from playground.scenes.film import Series
from playground.scenes.lessons.plan import Part, Plan
from playground.scenes.style import (
    GUIDE,
    HELD_OUT,
    MAIN,
    Look,
    Stroke,
    axis,
    dots,
    layout,
    line,
    span_of,
    ticks,
    trail,
)
from playground.study.settings import Settings
from playground.study.task import Task
from playground.study.terms import terms_for

RECIPE = Recipe(students=80, overlap=1.3, data_seed=1, shape="ring")
VALIDATORS = 2000
DEGREES = range(1, 7)
STRENGTHS = np.geomspace(1, 1e-6, 50)
CLASS_SIZES = np.unique(np.geomspace(80, 1500, 30).round(-1)).astype(int)
HIGHEST_LOSS = 1.05  # a line that passes it leaves the chart
SEPARATED = "These rows are separable, so no best fit exists. This is a model on the way to infinite weights."


def ring_students() -> Dataset:
    return generate(RECIPE)


def larger_class() -> Dataset:
    """It begins with the same eighty."""
    first = ring_students()
    more = generate(replace(RECIPE, students=CLASS_SIZES[-1] - RECIPE.students, data_seed=98))
    return replace(first, X=np.vstack([first.X, more.X]), y=np.append(first.y, more.y))


@dataclass(frozen=True, eq=False)
class Sweep:
    """A fit for each frame, all written with the terms of degree 6."""

    task: Task
    fits: Sequence[engine.Fit]

    def padded(self, parameters: Sequence[Floats]) -> Floats:
        whole = np.zeros((len(parameters), *self.task.shape))
        for frame, theta in zip(whole, parameters, strict=True):
            frame[:, : theta.shape[1] - 1], frame[:, -1] = theta[:, :-1], theta[:, -1]
        return whole

    @property
    def series(self) -> Series:
        return Series(self.padded([best.model.parameters for best in self.fits]), terms=self.task.terms)

    @property
    def weights(self) -> Floats:
        return self.padded([best.parameters for best in self.fits])

    @property
    def separated(self) -> Floats:
        return np.array([best.separated for best in self.fits])

    @property
    def training(self) -> Floats:
        return np.array([best.loss for best in self.fits])

    @cached_property
    def validation(self) -> Floats:
        """Infinite weights make any mistake infinitely dear."""
        others = generate(replace(RECIPE, students=VALIDATORS, data_seed=99))
        losses = engine.mean_losses(self.series.parameters, self.task.terms.of(others.X), others.y)
        return np.where(self.separated, np.inf, losses)


def flexible(task: Task) -> Task:
    return replace(task, terms=terms_for(task.dataset, task.inputs, DEGREES[-1], (), centred=True))


def by_degree(task: Task) -> Sweep:
    task = flexible(task)
    widths = (len(engine.polynomial_powers(2, degree)) for degree in DEGREES)
    return Sweep(task, [engine.fit(task.X[:, :width], task.y, standardize=True) for width in widths])


def by_strength(task: Task, penalty: engine.Penalty = "l2", strengths: Floats = STRENGTHS) -> Sweep:
    task = flexible(task)
    return Sweep(task, engine.fit_path(task.X, task.y, strengths, penalty, standardize=True))


def by_size(task: Task) -> Sweep:
    task = flexible(task)
    return Sweep(task, [engine.fit(task.X[:size], task.y[:size], standardize=True) for size in CLASS_SIZES])


def _picture(sweep: Sweep, key: str = "model", title: Text | str = "The decision boundary") -> Panel:
    return Panel(key, title, [plane_chart(sweep.task, [sweep.series])], place="lead")


def _losses(
    sweep: Sweep, x: Floats, across: dict[str, object], mark: tuple[float, str] | None = None
) -> Panel:
    marks = [line([mark[0]] * 2, [0, HIGHEST_LOSS], GUIDE, mark[1])] if mark else []
    marks += trail(x, sweep.training, MAIN, "training")
    marks += trail(x, np.minimum(sweep.validation, 50), HELD_OUT, "validation")
    description = live("Training loss {:.3f}, validation loss {:.3f}.", sweep.training, sweep.validation)
    figure = Figure(marks, layout(across, axis("log loss", (-0.03, HIGHEST_LOSS))), description)
    return Panel(
        "loss",
        "Training and validation loss",
        [figure],
        lines=[f"{VALIDATORS:,} other generated students validate."],
    )


def _standing(sweep: Sweep) -> list[Text]:
    return [live("training loss {:.3f}", sweep.training), live("validation loss {:.3f}", sweep.validation)]


def _separation(sweep: Sweep, otherwise: str) -> Text:
    return live("{}", Choice([otherwise, SEPARATED], sweep.separated))


def _strength_axis(strengths: Floats) -> dict[str, object]:
    x = -np.log10(strengths)
    powers = np.arange(np.ceil(x[0]), x[-1] + 1e-9)[::2]
    return axis(
        "λ, from large to tiny",
        span_of(x, margin=0.03),
        **ticks(powers, [f"{10**-power:g}" for power in powers]),
    )


def rising_degree(task: Task, _: Settings) -> Scene:
    sweep, degrees = by_degree(task), np.array(DEGREES, dtype=float)
    terms = np.array([best.parameters.size - 1 for best in sweep.fits])
    return Scene(
        "",
        Timeline("degree", degrees, opening=1, frames_per_second=0.8),
        [_picture(sweep), _losses(sweep, degrees, axis("degree", span_of(degrees), dtick=1))],
        [live("{:d} terms", terms), *_standing(sweep)],
        story=_separation(sweep, "This is the exact fit, with no penalty."),
    )


def falling_penalty(task: Task, _: Settings) -> Scene:
    sweep, x = by_strength(task), -np.log10(STRENGTHS)
    chosen = engine.cross_validate(sweep.task.X, task.y, STRENGTHS, standardize=True).best
    weights = np.arcsinh(sweep.weights[:, 0, :-1])
    gaps = np.full((1, weights.shape[1]), np.nan)
    paths = line(
        np.tile(np.append(x, np.nan), weights.shape[1]),
        np.vstack([weights, gaps]).T.ravel(),
        Stroke("w", width=1),
    )
    now = dots(
        Moving(np.repeat(x[:, None], weights.shape[1], axis=1)), Moving(weights), Look("w", "circle"), size=6
    )
    sizes = np.array([-1000, -30, 0, 30, 1000])
    up = axis("weight per SD", span_of(weights), **ticks(np.arcsinh(sizes), [f"{size:,}" for size in sizes]))
    figure = Figure([paths, now], layout(_strength_axis(STRENGTHS), up), "The weights grow as λ falls.")
    choice = f"cross-validation's choice: {STRENGTHS[chosen]:.2g}"
    return Scene(
        "",
        Timeline("step", np.arange(1.0, len(x) + 1), opening=1, frames_per_second=6),
        [
            _picture(sweep),
            _losses(sweep, x, _strength_axis(STRENGTHS), (x[chosen], choice)),
            Panel("paths", "The weights' paths", [figure]),
        ],
        [live("degree 6, L2 with λ = {:.2g}", STRENGTHS), *_standing(sweep)],
        presets={"Cross-validation's choice": chosen + 1.0},
    )


def lasso_and_ridge(task: Task, _: Settings) -> Scene:
    strengths = np.geomspace(0.3, 0.003, 40)
    sweeps = {"L2": by_strength(task, "l2", strengths), "L1": by_strength(task, "l1", strengths)}
    pictures = [
        _picture(sweep, name.lower(), live("{}: validation loss {:.3f}", name, sweep.validation))
        for name, sweep in sweeps.items()
    ]
    weights = [
        replace(
            weight_panel(sweep.task, sweep.weights, True, sparse=True, whose=name),
            place="under",
        )
        for name, sweep in sweeps.items()
    ]
    timeline = Timeline("step", np.arange(1.0, len(strengths) + 1), opening=30, frames_per_second=5)
    return Scene("", timeline, [*pictures, *weights], [live("degree 6, both with λ = {:.2g}", strengths)])


def more_students(task: Task, _: Settings) -> Scene:
    sweep, x = by_size(task), np.log10(CLASS_SIZES)
    picture = _picture(sweep)
    arriving = [
        trace
        | {
            "y": Moving(np.where(trace["customdata"][:, 0] < CLASS_SIZES[:, None], trace["y"], np.nan)),
            "hoverinfo": "skip",
        }
        if "customdata" in trace
        else trace
        for trace in picture.figures[0].data
    ]
    named = [80, 200, 500, 1500]
    across = axis(
        "students (log scale)", span_of(x), **ticks(np.log10(named), [f"{size:,}" for size in named])
    )
    return Scene(
        "",
        Timeline("students", CLASS_SIZES.astype(float), opening=CLASS_SIZES[0], frames_per_second=3),
        [replace(picture, figures=[replace(picture.figures[0], data=arriving)]), _losses(sweep, x, across)],
        ["degree 6, no penalty", *_standing(sweep)],
        story=_separation(sweep, "This is the exact fit."),
    )


PLAN = Plan(
    "When does a model know too much?",
    [
        Part(
            "Degree",
            rising_degree,
            "Eighty generated students. Powers and products of their hours let the boundary bend, and each "
            "degree can do all that the one before could.",
            "The training loss can only fall as the degree rises. Which degree does best on new students?",
            "Degree 2. A straight line is too stiff for a ring. Higher degrees overfit: they curl around "
            "these eighty, until degree 6 makes no mistake on them, and is sure of itself where it is "
            "wrong.",
            data=ring_students,
        ),
        Part(
            "Penalty",
            falling_penalty,
            "Regularisation keeps degree 6, and charges for large weights. Cross-validation picks λ from "
            "the eighty alone, so the validation students remain a fair test.",
            "As λ shrinks towards zero, does the validation loss keep falling with the training loss?",
            "No. It falls while the model gains the freedom that it needs, and rises once the weights grow "
            "to fit the noise. Cross-validation lands near the bottom.",
            data=ring_students,
        ),
        Part(
            "L1 or L2",
            lasso_and_ridge,
            "L2 charges for each weight's square, and L1 for its size. Both tame the same 27 terms.",
            "Which of them switches terms off altogether?",
            "L1. Its pull towards zero is as strong on a tiny weight as on a large one, so weak terms end "
            "at exactly zero. L2's pull fades as a weight shrinks, and it keeps them all.",
            data=ring_students,
        ),
        Part(
            "More students",
            more_students,
            "Degree 6 again, with no penalty at all. This time the class grows.",
            "Is degree 6 simply too high?",
            "Only for few students. With enough of them there is no room to curl around the noise, and the "
            "two losses draw together. Whether a model overfits depends on how much data it has.",
            data=larger_class,
        ),
    ],
)
