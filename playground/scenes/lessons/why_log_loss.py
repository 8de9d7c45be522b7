"""Squared error beside log loss, and the gradient that makes the difference."""

import inspect
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from playground import engine
from playground.data import Dataset
from playground.data.examples import one_feature
from playground.engine import Floats
from playground.player import Panel, Scene, Timeline, live
from playground.scenes.charts.curves import curve_chart
from playground.scenes.charts.function import function_chart
from playground.scenes.charts.surface import GRID, Path, Terrain, contour_chart, solid_chart
from playground.scenes.film import Series, framed_epochs
from playground.scenes.lessons.plan import Part, Plan
from playground.scenes.style import ALTERNATIVE, MAIN, Span
from playground.study.settings import Settings
from playground.study.task import Task


@dataclass(frozen=True)
class Contest:
    """Where both descents start, how they run, and the part of the surfaces that is shown."""

    start: tuple[float, float]
    rate: float
    epochs: int
    across: Span
    up: Span


PLATEAU = Contest((-3.0, 8.0), 0.5, 1000, (-5, 5), (-10, 10))
TRAP = Contest((1.6, -3.0), 0.1, 20_000, (-0.6, 2), (-6.5, 2))


def trap_students() -> Dataset:
    return one_feature({"Fail": [1, 2, 4, 20], "Pass": [3, 5, 6]}, "Seven made-up students.")


def descents(task: Task, contest: Contest) -> tuple[Floats, Floats]:
    """The parameters at each epoch, under squared error and under log loss."""
    start = np.array([contest.start])
    run = engine.train(
        task.X, task.y, contest.rate, contest.epochs, start=engine.Model.from_parameters(start)
    )
    return engine.descend_squared_error(task.X, task.y, start, contest.rate, contest.epochs), run.parameters


def both_surfaces(contest: Contest, task: Task, _: Settings) -> Scene:
    X, y, epochs = task.X, task.y, framed_epochs(contest.epochs)
    squared, logged = (steps[epochs] for steps in descents(task, contest))
    best = engine.fit(X, y).parameters
    # Squared error has no exact fit; from log loss's optimum, descent finds its lowest basin on this data.
    lowest = engine.descend_squared_error(X, y, best, contest.rate, 2000)[-1]
    across, up = np.linspace(*contest.across, GRID), np.linspace(*contest.up, GRID)
    panels, losses = [], []
    kind: Any
    for kind, name, steps, optimum, measure, stroke in (
        ("squared", "squared error", squared, lowest, engine.squared_errors, ALTERNATIVE),
        ("log", "log loss", logged, best, engine.mean_losses, MAIN),
    ):
        values = engine.surface(X, y, best, ((0, 0), (0, 1)), across, up, loss=kind).values
        star = (float(optimum[0, 0]), float(optimum[0, 1]), float(measure(optimum, X, y)))
        terrain = Terrain(across, up, values, ("w", "b", name), star)
        paths = [Path(steps[:, 0, 0], steps[:, 0, 1], measure(steps, X, y), "", stroke)]
        flat = contour_chart(terrain, paths)
        panels.append(Panel(kind, name.capitalize(), [flat, solid_chart(terrain, paths, flat)], place="lead"))
        losses.append(live("{:.4f} (best {:.4f})", paths[0].height, star[2]))
    fits = [Series(logged, "log loss"), Series(squared, "squared error", ALTERNATIVE)]
    return Scene(
        "",
        Timeline("epoch", epochs.astype(float), frames_per_second=120, slow_start=True),
        [
            *panels,
            Panel(
                "curves",
                "The two curves",
                [curve_chart(task, fits, threshold=None, errors=False)],
                place="under",
            ),
        ],
        [live("mean (p − y)² = {}", losses[0]), live("mean −ln P(what happened) = {}", losses[1])],
    )


def the_gradient(task: Task, _: Settings) -> Scene:
    z = np.arange(-80, 81) / 10
    # With x = 0 the score is the bias, so the bias's gradient is the slope in z: one step at rate 1.
    thetas, x, y = z[:, None, None] * np.array([[0.0, 1.0]]), np.zeros(1), np.ones(1, dtype=int)
    logged = np.array([engine.gradient(theta, x, y)[0, 1] for theta in thetas])
    squared = z - np.array([engine.descend_squared_error(x, y, theta, 1.0, 1)[1, 0, 1] for theta in thetas])
    curves = [(-logged, "log loss", MAIN), (-squared, "squared error", ALTERNATIVE)]
    source = inspect.cleandoc(inspect.getsource(engine.loss_gradient).rpartition('"""')[2])  # its body
    derivation = [
        "L = −y ln p − (1 − y) ln(1 − p)",
        "∂L/∂p = (p − y) ÷ (p (1 − p))",
        "∂p/∂z = p (1 − p), and ∂z/∂w = x",
        "Multiply, and p (1 − p) cancels:",
        "∂L/∂w = (p − y)·x",
        "Squared error keeps that factor: 2 (p − y) p (1 − p)·x",
    ]
    return Scene(
        "",
        Timeline("z", z, opening=-5),
        [
            Panel(
                "pull",
                "The pull of a student who passed",
                [function_chart("score z", "−∂L/∂z", z, curves, z)],
            ),
            Panel("derivation", "The chain rule, and the engine's own code", lines=derivation, code=source),
        ],
        [
            live("p = {:.4f}", engine.sigmoid(z)),
            live("p − y = {:.4f}", logged),
            live("2 (p − y) p (1 − p) = {:.4f}", squared),
        ],
        stops=[-5.0],  # the question is about that frame
    )


PLAN = Plan(
    "Why not squared error?",
    [
        Part(
            "A plateau",
            partial(both_surfaces, PLATEAU),
            "Two descents start from the same confidently wrong curve, at the same rate. Only the loss "
            "differs.",
            "The start could hardly be more wrong. Will squared error learn quickly from it?",
            "It barely learns. Where the sigmoid is flat, so is squared error, and descent stalls on the "
            "plateau. Log loss is steepest exactly where the model is most wrong.",
        ),
        Part(
            "A local minimum",
            partial(both_surfaces, TRAP),
            "Plateaus are squared error's usual trouble. With particular data it has a true trap as well: "
            "here, one made-up student studied for 20 hours and failed.",
            "Given many more epochs, will squared error reach its star?",
            "Never: it rests in a second, higher valley, and every way out leads up. Log loss is convex, "
            "so it has no such valley on any data.",
            data=trap_students,
        ),
        Part(
            "The gradient",
            the_gradient,
            "The logarithm undoes the sigmoid's flatness, and leaves the simplest rule there is: error "
            "times input.",
            "At z = −5 this student is badly misjudged. Which loss pulls harder, and by how much?",
            "Log loss, about 75 times harder. Its pull nears 1, while squared error's fades with p (1 − p).",
        ),
    ],
)
