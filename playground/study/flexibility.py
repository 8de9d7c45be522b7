"""Does a model overfit, or is it too stiff? Only rows that it has not seen can tell."""

from dataclasses import replace

from playground import engine
from playground.engine.verdict.held_out import RIVAL_DEGREE
from playground.study.settings import Training
from playground.study.split import split
from playground.study.task import Task, task_for
from playground.study.trial import Progress, exact_fit

CHECKED_CASES = (50, 5000)  # fewer could show nothing, and more would be felt
CHECKED_SHARE = 0.3


def judged(
    task: Task, training: Training, model: engine.Model, progress: Progress = None
) -> engine.Flexibility:
    return engine.judge_flexibility(
        task.X,
        task.y,
        model,
        task.held,
        inputs=(task.training_inputs, task.dataset.X[task.held_rows]) if task.terms.curved else None,
        counts=task.counts,
        held_counts=task.counts_of(task.held_rows),
        class_weight=training.class_weight,
        progress=progress,
    )


def stiffness(task: Task, training: Training) -> engine.Flexibility | None:
    """With no hold-out, the exact fit is tried on one of its own. That can show only stiffness."""
    if task.picture not in ("curve", "plane") or not CHECKED_CASES[0] <= task.cases <= CHECKED_CASES[1]:
        return None
    if training.degree >= RIVAL_DEGREE and not (training.penalised or training.terms):
        return None  # no rival can bend further
    rows, held = split(task.dataset, task.dataset, CHECKED_SHARE, 0)
    part = replace(task_for(rows, None, held), terms=task.terms)
    found = judged(part, training, exact_fit(part, training).model)
    return found if found.state == "too stiff" else None
