"""A run beside the exact fit that it should reach."""

from dataclasses import dataclass
from typing import Any

from playground import engine
from playground.study.settings import Training
from playground.study.task import Task

Progress = engine.Progress | None


@dataclass(frozen=True, eq=False)
class Trial:
    task: Task
    training: Training
    run: engine.Run
    best: engine.Fit
    verdict: engine.Verdict


def _size(task: Task) -> tuple[int, int, int]:
    return len(task.y), task.width, len(task.classes)


def _way(task: Task, training: Training) -> dict[str, Any]:
    cases = None if task.counts is None else task.cases
    return {"batch_size": training.batch or None, "optimizer": training.optimizer, "cases": cases}


def affordable_epochs(task: Task, training: Training) -> int:
    return engine.affordable_epochs(*_size(task), **_way(task, training))


def check_work(task: Task, training: Training) -> None:
    engine.check_work(*_size(task), training.epochs, **_way(task, training))


def exact_fit(task: Task, training: Training, progress: Progress = None) -> engine.Fit:
    return engine.fit(
        task.X,
        task.y,
        training.l2,
        training.standardize,
        progress,
        l1=training.l1,
        counts=task.counts,
        class_weight=training.class_weight,
    )


def trial_of(task: Task, training: Training, best: engine.Fit, progress: Progress = None) -> Trial:
    run = engine.train(
        task.X, task.y, **training.arguments(task.shape), counts=task.counts, progress=progress
    )
    return Trial(task, training, run, best, engine.diagnose(task.X, task.y, run, best, progress=progress))
