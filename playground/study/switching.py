"""Changing the data, and what comes and goes with it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from playground import engine
from playground.data import DataError, Dataset
from playground.data.examples import EXAMPLES
from playground.study import tables
from playground.study.settings import OWN, GeneratorSettings, LessonSettings, Settings, Training, names_of
from playground.study.state import SetAside, State
from playground.study.study import Study
from playground.study.task import task_for
from playground.study.trial import affordable_epochs

KEPT_WITH_NEW_DATA = (
    *names_of(GeneratorSettings),
    *names_of(LessonSettings),
    *("holdout", "split_seed", "miss_cost", "alarm_cost"),
)
NAMING_COLUMNS = ("student", "start", "across", "up", "picture_across", "picture_up")
NAMING_CLASSES = ("start", "versus", "reference")
SUGGESTED = ("rate", "epochs")
NEWTON_EPOCHS = 30  # it needs few, and each is dear on a large file
LARGEST_FIRST_RATE = 2.0  # any faster, and there is little to watch


def with_data(study: Study, data: str) -> State:
    """Other data brings its own settings, and runs on the old data cannot share its charts."""
    state = study.state
    if data == OWN and state.upload is None:
        raise DataError("There is no file to go back to. Upload one.")
    kept = {name: getattr(state.settings, name) for name in KEPT_WITH_NEW_DATA}
    brought: dict[str, Any] = {**EXAMPLES[data].settings} if data in EXAMPLES else {}
    settings = Settings(data=data, **kept, **brought)
    after = replace(state, settings=settings, suggested=SUGGESTED if data == OWN else (), awaits_file=False)
    return with_suggestions(replace(study, state=with_their_edits(state, after)))


def with_their_edits(before: State, after: State) -> State:
    """Edits belong to the rows that they were made on, and come back when those rows do."""
    aside = dict(before.set_aside)
    if before.settings.edits:
        aside[before.source] = SetAside(before.settings.edits, before.settings.split_after)
    theirs = aside.pop(after.source, SetAside())
    return replace(after, set_aside=aside).with_settings(**vars(theirs))


def with_suggestions(study: Study) -> State:
    """A file gets a rate that cannot overshoot, and epochs within the cap, until the visitor sets them."""
    state = study.state
    if not (state.upload_in_use and state.suggested) or tables.problem_of(state.upload_in_use, study.cache):
        return state
    epochs = NEWTON_EPOCHS if state.settings.optimizer == "newton" else Training.epochs
    suitable = {"rate": _suited_rate(study), "epochs": min(epochs, _affordable_epochs(study))}
    return state.with_settings(**{name: suitable[name] for name in SUGGESTED if name in state.suggested})


def with_optimiser(study: Study, name: str) -> State:
    """Each brings a rate that suits it on this data. Newton's method takes all rows at once."""
    state = study.state.with_settings(optimizer=name, batch=0 if name == "newton" else study.settings.batch)
    if state.upload_in_use:
        return with_suggestions(
            replace(study, state=replace(state, suggested=tuple(sorted({*state.suggested, "rate"}))))
        )
    return state.with_settings(rate=_suited_rate(replace(study, state=state)))


def _suited_rate(study: Study) -> float:
    settings = study.settings
    optimizer: Any = settings.optimizer
    if study.state.upload_in_use:
        data = study.dataset
        steady = study.kept(
            "steady rate", None, lambda: engine.steady_rate(data.X, data.y, counts=data.counts)
        )
        return engine.suited_rate(optimizer, min(steady, LARGEST_FIRST_RATE), True)
    brought: Any = EXAMPLES[settings.data].settings if settings.data in EXAMPLES else {}
    return engine.suited_rate(optimizer, brought.get("rate", Training.rate), settings.standardize)


def _affordable_epochs(study: Study) -> int:
    return max(affordable_epochs(task_for(study.dataset), replace(study.settings.training, batch=0)), 1)


def with_values(state: State, **values: Any) -> State:
    """The visitor's own word on some settings."""
    suggested = tuple(name for name in state.suggested if name not in values)
    return replace(state, suggested=suggested).with_settings(**values)


def with_defaults(state: State, *names: str) -> State:
    return state.with_settings(**{name: getattr(Settings, name) for name in names})


def misfits(study: Study) -> list[str]:
    """The settings that are well formed but do not suit the data. A file that is yet to come suits any."""
    with suppress(DataError):
        return [] if study.state.awaits_file else _misfits(study.settings, study.dataset)
    return []


def _misfits(settings: Settings, dataset: Dataset) -> list[str]:
    classes, width = len(dataset.class_names), len(dataset.feature_names)
    sizes = (width + 1, (width + 1) * classes) if classes > 2 else (width + 1,)
    fitting = {
        "student": len(settings.student) in (0, width),
        "start": isinstance(settings.start, str) or len(settings.start) in sizes,
        "versus": settings.versus < classes,
        "reference": settings.reference < classes,
        "across": settings.across < max(sizes),
        "up": settings.up < max(sizes),
        "picture_across": settings.picture_across < width,
        "picture_up": settings.picture_up < width,
    }
    return [name for name, fits in fitting.items() if not fits]
