"""From a visit's settings to its data and its runs, with progress shown and limits held."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from playground import engine
from playground.data import DataError, Dataset
from playground.data.edits import edited
from playground.data.examples import EXAMPLES
from playground.data.generator import generate
from playground.scenes.settings import GENERATED, OWN, Settings, Training
from playground.scenes.study import Study, check_work, exact_fit, study_of
from playground.scenes.task import Task, task_for
from playground.ui import process
from playground.ui.memory import remembered
from playground.ui.visit import Visit
from playground.ui.words import verbatim

QUIET_SECONDS = 0.5


def unedited_dataset(visit: Visit, settings: Settings) -> Dataset:
    if settings.data == OWN and visit.own:
        return visit.own
    if settings.data == GENERATED:
        return remembered(visit, "source", settings.recipe, lambda: generate(settings.recipe), _dataset_bytes)
    return remembered(visit, "source", settings.data, EXAMPLES[settings.data].make)


def dataset_of(visit: Visit) -> Dataset:
    settings = visit.settings
    source = unedited_dataset(visit, settings)
    if not settings.edits:
        return source
    return remembered(visit, "edited", (source, settings.edits), lambda: edited(source, settings.edits))


def task_of(visit: Visit, sigmoid: bool) -> Task:
    """With `sigmoid`, data of more than two classes becomes one class against the rest."""
    settings, dataset = visit.settings, dataset_of(visit)
    versus = settings.versus if sigmoid and len(dataset.class_names) > 2 else None
    key = dataset, versus, settings.holdout, settings.split_seed
    kind = f"task/{_slot_group(settings.holdout, merged=versus is not None)}"
    return remembered(visit, kind, key, lambda: task_for(*key), lambda task: 2 * _dataset_bytes(task.dataset))


def _slot_group(holdout: float, merged: bool) -> str:
    """Sigmoid and Softmax each keep their work, unless a hold-out gives each its own copy of the rows."""
    return "merged" if merged and not holdout else "plain"


class Workshop:
    """Does a page's slow work. Drawing its progress is also what lets Streamlit cut it short."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.messages = st.container(key="messages")
        self.bar = st.container(key="progress").empty()
        self.started = time.monotonic()

    def progress(self, label: str) -> Callable[[float], None]:
        def report(fraction: float) -> None:
            if time.monotonic() - self.started > QUIET_SECONDS:
                self.bar.progress(min(max(float(fraction), 0.0), 1.0), label)

        return report

    def study(self, task: Task, training: Training, slot: int = 0) -> Study:
        check_work(task, training)
        objective = task, training.l2, training.standardize
        place = f"{_slot_group(len(task.held_rows), task.merged)}/{slot}"
        best = remembered(
            self.visit,
            f"fit/{place}",
            objective,
            lambda: exact_fit(task, training, self.progress("Finding the exact fit")),
        )
        return remembered(
            self.visit,
            f"study/{place}",
            (task, training),
            lambda: study_of(task, training, best, self.progress("Training")),
            study_bytes,
        )


@contextmanager
def workshop(visit: Visit) -> Iterator[Workshop]:
    """A page's body: a refusal becomes a message, and the controls stay as they are."""
    shop = Workshop(visit)
    try:
        yield shop
    except (DataError, engine.LimitError) as refusal:
        shop.messages.error(verbatim(str(refusal)))
    shop.bar.empty()
    if time.monotonic() - shop.started > QUIET_SECONDS and visit.private:
        process.trim()
    for message in visit.messages:
        shop.messages.warning(message)
    visit.messages.clear()


def study_bytes(study: Study) -> int:
    # Besides the parameters, a run records its last update in each epoch.
    return 4 * study.run.parameters.nbytes + 2 * _dataset_bytes(study.task.dataset)


def _dataset_bytes(dataset: Dataset) -> int:
    return dataset.X.nbytes + dataset.y.nbytes
