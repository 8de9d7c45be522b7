"""A run beside the exact fit that it should reach."""

from dataclasses import dataclass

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

    def predictor(self, use_last_epoch: bool) -> tuple[engine.Model, str]:
        """The model that predictions come from, and its name."""
        if not (use_last_epoch or self.best.separated):
            return self.best.model, "the exact fit"
        return self.run.model(-1), f"descent's model after epoch {self.run.epochs:,}"


def check_work(task: Task, training: Training) -> None:
    engine.check_work(len(task.y), task.width, len(task.classes), training.epochs, training.batch or None)


def exact_fit(task: Task, training: Training, progress: Progress = None) -> engine.Fit:
    return engine.fit(task.X, task.y, l2=training.l2, standardize=training.standardize, progress=progress)


def trial_of(task: Task, training: Training, best: engine.Fit, progress: Progress = None) -> Trial:
    run = engine.train(task.X, task.y, **training.arguments(task.shape), progress=progress)
    return Trial(task, training, run, best, engine.diagnose(task.X, task.y, run, best, progress=progress))
