"""Changing the data, and what comes and goes with it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playground import engine
from playground.data import DataError, Dataset
from playground.data.examples import EXAMPLES
from playground.study import tables
from playground.study.settings import (
    GIVEN,
    OWN,
    SMALLEST_RATE,
    GeneratorSettings,
    LessonSettings,
    Settings,
    Training,
    names_of,
)
from playground.study.state import SetAside, State
from playground.study.study import Study
from playground.study.task import task_for
from playground.study.terms import TermsError, renumbered
from playground.study.trial import affordable_epochs

KEPT_WITH_NEW_DATA = (
    *names_of(GeneratorSettings),
    *names_of(LessonSettings),
    *("holdout", "split_seed", "miss_cost", "alarm_cost"),
)
NAMING_COLUMNS = (
    "student",
    "start",
    "across",
    "up",
    "picture_across",
    "picture_up",
    "along",
    "by",
    "explained",
    "units",
)
NAMING_CLASSES = ("start", "versus", "reference")
SUGGESTED = ("rate", "epochs")
NEWTON_EPOCHS = 30  # it needs few, and each is dear on a large file
NEWTON_AND_L1 = "Newton's method needs a smooth objective, and L1 has a corner at zero. Use one or the other."
LARGEST_FIRST_RATE = 2.0  # any faster, and there is little to watch


def with_data(study: Study, data: str) -> State:
    """Other data brings its own settings, and runs on the old data cannot share its charts."""
    state = study.state
    if (data == OWN and state.upload is None) or (data == GIVEN and state.given is None):
        raise DataError("There is no file to go back to. Upload one.")
    brought: dict[str, Any] = {**EXAMPLES[data].settings} if data in EXAMPLES else {}
    settings = Settings(data=data, **_kept_with_new_data(state), **brought)
    after = replace(
        state,
        settings=settings,
        suggested=SUGGESTED if data in (OWN, GIVEN) else (),
        awaits_file=False,
        draft=None,
    )
    return with_suggestions(replace(study, state=with_their_edits(state, after)))


def with_data_again(study: Study, data: str) -> State:
    """By the visitor's choice. A file that they come back to has the model that they left it with."""
    after = with_data(study, data)
    if left := after.upload_in_use and after.upload_in_use.last_use:
        settings = replace(left.settings, **_kept_with_new_data(after))
        return replace(after, settings=settings, suggested=left.suggested)
    return after


def _kept_with_new_data(state: State) -> dict[str, Any]:
    return {name: getattr(state.settings, name) for name in KEPT_WITH_NEW_DATA}


def edits_by_source(state: State) -> dict[str, SetAside]:
    """Those that are set aside, and those in use."""
    aside = dict(state.set_aside)
    if state.settings.edits:
        aside[state.source] = SetAside(state.settings.edits, state.settings.split_after)
    return aside


def with_their_edits(before: State, after: State) -> State:
    """Edits belong to the rows that they were made on, and come back when those rows do."""
    aside = edits_by_source(before)
    theirs = aside.pop(after.source, SetAside())
    return replace(after, set_aside=aside).with_settings(**vars(theirs))


def with_suggestions(study: Study) -> State:
    """A file gets a rate and epochs that suit it, and an optimiser a rate, until the visitor sets them."""
    state, upload = study.state, study.state.upload_in_use
    if upload and tables.problem_of(upload, study.cache):
        return state
    suitable = {"rate": _suited_rate, "epochs": _suited_epochs}
    with suppress(TermsError):  # the page says what is wrong
        return state.with_settings(
            **{name: suitable[name](study) for name in SUGGESTED if name in state.suggested}
        )
    return state


def with_optimiser(study: Study, name: str) -> State:
    """Each brings a rate that suits it on this data. Newton's method takes all rows at once."""
    if name == "newton" and study.settings.l1:
        raise DataError(NEWTON_AND_L1)
    state = study.state.with_settings(optimizer=name, batch=0 if name == "newton" else study.settings.batch)
    suggested = tuple(sorted({*state.suggested, "rate"}))
    return with_suggestions(replace(study, state=replace(state, suggested=suggested)))


def with_rate_following(study: Study, after: State) -> State:
    """A rate that suited the model as it was is no choice of the visitor's, so it goes on suiting it."""
    with suppress(DataError):
        if "rate" not in after.suggested and study.settings.rate != _suited_rate(study):
            return after
    with suppress(DataError):
        return after.with_settings(rate=_suited_rate(replace(study, state=after)))
    return after


def with_shape(state: State, shape: str) -> State:
    """A curved pattern needs powers, which descent can only handle once they are centred."""
    return with_defaults(state, "features").with_settings(shape=shape, centred=shape != Settings.shape)


def _suited_rate(study: Study) -> float:
    settings, data, terms = study.settings, study.dataset, study.task.terms
    optimizer: Any = settings.optimizer
    brought: Any = EXAMPLES[settings.data].settings if settings.data in EXAMPLES else {}

    def steady(raw: bool) -> float:
        rate = study.kept(
            f"steady rate/{raw}",
            (data, terms, raw),
            lambda: engine.steady_rate(terms.of(data.X), data.y, counts=data.counts, standardize=not raw),
        )
        return min(rate, LARGEST_FIRST_RATE)

    if terms.curved:
        usual = steady(raw=not settings.standardize)
    else:
        usual = steady(raw=False) if settings.data in (OWN, GIVEN) else brought.get("rate", Training.rate)
    rate = engine.suited_rate(
        optimizer,
        usual,
        settings.standardize,
        l2=settings.l2,
        batch_size=settings.batch or None,
        raw_rate=steady(raw=True) if brought.get("standardize", True) and not settings.standardize else None,
    )
    return max(rate, SMALLEST_RATE)


def _suited_epochs(study: Study) -> int:
    training = replace(study.settings.training, batch=0)
    usual = NEWTON_EPOCHS if training.optimizer == "newton" else Training.epochs
    return max(
        min(usual, affordable_epochs(replace(task_for(study.dataset), terms=study.task.terms), training)), 1
    )


def with_values(state: State, **values: Any) -> State:
    """The visitor's own word on some settings."""
    suggested = tuple(name for name in state.suggested if name not in values)
    return replace(state, suggested=suggested).with_settings(**values)


def with_defaults(state: State, *names: str) -> State:
    return state.with_settings(**{name: getattr(Settings, name) for name in names})


def with_terms_following(study: Study, after: Study, restored: Collection[str] = ()) -> State:
    """Single terms name inputs by position, so they move with them, and go when they go."""
    settings = after.settings
    if not any(run.terms for run in (settings, *settings.pins)):
        return after.state
    with suppress(DataError):
        old, new = ([each.source for each in side.plain_task.inputs] for side in (study, after))
        moves = {at: new.index(source) for at, source in enumerate(old) if source in new}
        pins = tuple(replace(pin, terms=renumbered(pin.terms, moves)) for pin in settings.pins)
        moved = {"terms": renumbered(settings.terms, moves), "pins": pins}
        return after.state.with_settings(**{name: moved[name] for name in moved if name not in restored})
    return after.state


def misfits(study: Study) -> list[str]:
    """The settings that are well formed but do not suit the data. A file that is yet to come suits any."""
    with suppress(DataError):
        return [] if study.state.awaits_file else _misfits(study.settings, study.dataset, study.task.width)
    return []


def _misfits(settings: Settings, dataset: Dataset, columns: int) -> list[str]:
    classes, width = len(dataset.class_names), len(dataset.feature_names)
    sizes = (columns + 1, (columns + 1) * classes) if classes > 2 else (columns + 1,)
    fitting = {
        "student": len(settings.student) in (0, width),
        "start": isinstance(settings.start, str) or len(settings.start) in sizes,
        "versus": settings.versus < classes,
        "reference": settings.reference < classes,
        "across": settings.across < max(sizes),
        "up": settings.up < max(sizes),
        "picture_across": settings.picture_across < width,
        "along": settings.along < len(dataset.features),
        "by": settings.by < len(dataset.features),
        "explained": settings.explained < width,
        "units": len(settings.units) in (0, width),
        "picture_up": settings.picture_up < width,
    }
    return [name for name, fits in fitting.items() if not fits]
