"""The shape of the surface, four ways down it, and how many rows to look at before each step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Panel, Scene, Text, Timeline, live
from playground.scenes.charts.progress import Trend, trend_chart
from playground.scenes.charts.surface import GRID, Path, Terrain, contour_chart, solid_chart
from playground.scenes.film import framed_epochs
from playground.scenes.lessons.plan import Part, Plan
from playground.scenes.run_names import SHORT_NAMES
from playground.scenes.style import ALTERNATIVE, MAIN, RIVALS, Span, Stroke
from playground.study.settings import Settings
from playground.study.task import Task

Window = tuple[Span, Span]

# The first two are the same size, so that only the surfaces' shapes differ.
RAVINE: Window = (-3, 5), (-6.5, 1.5)
BOWL: Window = (-2, 6), (-4, 4)
RACE_TRACK: Window = (-0.5, 2.5), (-5.5, 0.7)
BOWLS_BOTTOM: Window = (-0.5, 3.5), (-1.5, 1.5)
SHAPE_RATE, SHAPE_EPOCHS = 0.7, 400
RACE_RATE, RACE_EPOCHS = 0.1, 2500
BATCH_RATE, BATCH_EPOCHS = 0.3, 30


@dataclass(frozen=True, eq=False)
class Runner:
    name: str
    stroke: Stroke
    parameters: Floats  # for each frame, in the coordinates that descent uses
    loss: Floats


def _surface(
    task: Task, key: str, title: str, window: Window, standardize: bool, runners: Sequence[Runner]
) -> Panel:
    best = engine.fit(task.X, task.y, standardize=standardize)
    across, up = (np.linspace(*span, GRID) for span in window)
    scaling = engine.Scaling.of(task.X, standardize)
    values = engine.surface(
        task.X, task.y, best.parameters, ((0, 0), (0, 1)), across, up, scaling=scaling
    ).values
    w, b = best.parameters[0].tolist()
    terrain = Terrain(across, up, values, ("w", "b", "log loss"), (w, b, best.loss))
    paths = [
        Path(each.parameters[:, 0, 0], each.parameters[:, 0, 1], each.loss, each.name, each.stroke)
        for each in runners
    ]
    flat = contour_chart(terrain, paths)
    return Panel(key, title, [flat, solid_chart(terrain, paths, flat)], place="lead")


def _losses(steps: Ints, unit: str, best: engine.Fit, runners: Sequence[Runner]) -> Panel:
    trends = [Trend(each.loss, each.name, each.stroke) for each in runners]
    return Panel("loss", "Loss", [trend_chart(steps, unit, "log loss", trends, (best.loss, "best possible"))])


def _standing(runner: Runner) -> Text:
    return live("{} {:.4f}", runner.name, runner.loss)


def _by_epoch(epochs: Ints) -> Timeline:
    return Timeline("epoch", epochs.astype(float), frames_per_second=90, slow_start=True)


def shape_runs(task: Task) -> list[engine.Run]:
    return [
        engine.train(task.X, task.y, SHAPE_RATE, SHAPE_EPOCHS, standardize=scaled) for scaled in (False, True)
    ]


def ravine_and_bowl(task: Task, _: Settings) -> Scene:
    epochs = np.arange(SHAPE_EPOCHS + 1)
    raw, scaled = (
        Runner(name, stroke, run.parameters, run.loss)
        for name, stroke, run in zip(
            ("raw", "standardised"), (MAIN, ALTERNATIVE), shape_runs(task), strict=True
        )
    )
    panels = [
        _surface(task, "ravine", "Raw hours: a ravine", RAVINE, False, [raw]),
        _surface(task, "bowl", "Standardised hours: a bowl", BOWL, True, [scaled]),
    ]
    return Scene(
        "",
        _by_epoch(epochs),
        panels,
        [f"Each run's log loss, at α = {SHAPE_RATE}", _standing(raw), _standing(scaled)],
    )


def race_runs(task: Task) -> dict[str, engine.Run]:
    return {
        name: engine.train(task.X, task.y, RACE_RATE, RACE_EPOCHS, optimizer=name)
        for name in engine.OPTIMIZERS
    }


def race(task: Task, _: Settings) -> Scene:
    epochs = framed_epochs(RACE_EPOCHS)
    runners = [
        Runner(SHORT_NAMES[name], stroke, run.parameters[epochs], run.loss[epochs])
        for (name, run), stroke in zip(race_runs(task).items(), (MAIN, *RIVALS), strict=True)
    ]
    panels = [
        _surface(task, "ravine", "Four ways down the ravine", RACE_TRACK, False, runners),
        _losses(epochs, "epoch", engine.fit(task.X, task.y), runners),
    ]
    return Scene("", _by_epoch(epochs), panels, ["Each run's log loss", *map(_standing, runners)])


def batch_runners(task: Task) -> list[Runner]:
    """A frame for each row that is read. Each way moves when its batch is complete."""
    read, runners = np.arange(BATCH_EPOCHS * len(task.y) + 1), []
    for name, size, stroke in (
        ("batch", len(task.y), MAIN),
        ("mini-batch", 5, RIVALS[1]),
        ("stochastic", 1, ALTERNATIVE),
    ):
        run = engine.train(task.X, task.y, BATCH_RATE, BATCH_EPOCHS, size, shuffle=True, standardize=True)
        path = np.concatenate([run.parameters[:1], run.replay(task.X, task.y, 1, run.total_updates).after])
        runners.append(
            Runner(
                name, stroke, path[read // size], engine.heights(task.X, task.y, run, path)[0][read // size]
            )
        )
    return runners


def batch_or_stochastic(task: Task, _: Settings) -> Scene:
    runners = batch_runners(task)
    read = np.arange(len(runners[0].loss))
    panels = [
        _surface(task, "bowl", "The bowl, at the same rate", BOWLS_BOTTOM, True, runners),
        _losses(read, "rows read", engine.fit(task.X, task.y), runners),
    ]
    timeline = Timeline("rows read", read.astype(float), frames_per_second=40, slow_start=True)
    return Scene("", timeline, panels, ["Each run's log loss", *map(_standing, runners)])


PLAN = Plan(
    "Which way down is quickest?",
    [
        Part(
            "A ravine and a bowl",
            ravine_and_bowl,
            "The same twenty students, model and learning rate. Raw hours are all positive, so raising w "
            "and lowering b nearly cancel, and the surface is a ravine. Standardised hours centre on zero.",
            "Both descents head for the same curve. Which gets there first?",
            "The one in the bowl, in a quarter of the epochs. The other zigzags between the ravine's walls, "
            "and then creeps along its floor. At three times the rate, it would never stop zigzagging.",
        ),
        Part(
            "Four optimisers",
            race,
            "Back in the ravine, at α = 0.1. Momentum keeps most of its last step. Adam also divides each "
            "slope by its usual size. Newton's method uses the curvature, and needs no rate.",
            "Descent takes 2,012 epochs to settle within 0.0001 of the best loss. And Newton's method?",
            "Three, where momentum takes 158 and Adam 90. But each Newton step solves equations in all the "
            "parameters at once, which a model with millions cannot afford. Other data can change the order.",
        ),
        Part(
            "Batch or stochastic",
            batch_or_stochastic,
            "Batch descent reads all twenty rows before each step, mini-batch descent five, and stochastic "
            "descent one. The timeline counts the rows read, so all three do the same work.",
            "Which has the lowest loss after forty rows? And does it then settle?",
            "Stochastic descent, with forty steps to the batch's two. But each row pulls its own way, so it "
            "hovers around the best and never settles. The batch's loss only ever falls.",
        ),
    ],
)
