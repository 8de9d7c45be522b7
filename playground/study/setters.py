"""What a control's new value does. Controls name classes and features; settings count them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from playground.data import DataError
from playground.data.examples import EXAMPLES
from playground.study.events import Set, Value
from playground.study.pages import LESSON_PARTS
from playground.study.picks import with_other_columns
from playground.study.settings import DECLARED, NONE, GeneratorSettings, Settings, Training, names_of
from playground.study.state import State
from playground.study.study import Study
from playground.study.switching import (
    NEWTON_AND_L1,
    with_data_again,
    with_defaults,
    with_optimiser,
    with_rate_following,
    with_shape,
    with_suggestions,
    with_their_edits,
    with_values,
)

CHOSEN_START = "chosen"


def set_value(study: Study, event: Set) -> State:
    """Raises a ValueError for a value that is not allowed, or that names something that has gone."""
    state, name = study.state, event.name
    value: Any = event.value
    match name:
        case "data":
            return state if value == state.settings.data else with_data_again(study, value)
        case "optimizer":
            return with_optimiser(study, value)
        case "shape":
            return with_rate_following(study, with_their_edits(state, with_shape(state, value)))
        case "l1" if value and state.settings.optimizer == "newton":
            raise DataError(NEWTON_AND_L1)
        case "features":
            return _with_features(study, value)
        case "role":
            others = [each.name for each in study.dataset.features if each.name != event.of]
            return _with_features(study, [*others, *[event.of] * (value == "feature")])
        case "author":
            return replace(state, author=str(value).strip()[:200])
        case "writing":
            return replace(state, writing=int(value))
        case "share_rows":
            return replace(state, shared_rows=state.source if value else "")
        case "part":
            return with_part(state, int(value))
        case "first_row" | "first_column":
            return state.with_place(**{name: int(value)})
        case "copied_row":
            return _with_copied_row(study, int(value or 0))
        case "student":
            return with_values(state, student=student_with(study, event.of, value))
        case "start" if event.of:
            start = _with_entry(start_of(study), study.task.parameter_names.index(event.of), value)
            return with_values(state, start=start).cued(0)
        case "start" if value == CHOSEN_START:
            return with_values(state, start=start_of(study))
        case "scores":
            return with_values(state, scores=_with_entry(state.settings.scores, int(event.of), value))
        case "units":
            column = study.dataset.feature_names.index(event.of)
            return with_values(
                state, units=_with_entry(study.task.units(state.settings.units), column, value)
            )
        case "explained":
            value = study.dataset.feature_names.index(value)
        case "along" | "by":
            value = [each.name for each in study.task.inputs].index(value) if value else NONE
        case "versus" | "reference":
            value = study.dataset.class_names.index(value)
        case "across" | "up":
            value = study.task.parameter_names.index(value)
        case "picture_across" | "picture_up":
            value = study.dataset.feature_names.index(value) if value else NONE
        case _ if name in DECLARED:
            value = as_declared(name, value)
        case _:
            raise ValueError(f"There is no setting {name!r}.")
    after = with_values(state, **{name: value})
    if name in ("degree", "terms", "centred"):
        return with_model(study, after)
    if name == "l2" or (name == "standardize" and state.settings.form != Training().form):
        return with_rate_following(study, after)
    if name in ("batch", "standardize"):
        return with_suggestions(replace(study, state=after))
    if name not in names_of(GeneratorSettings):
        return after
    return with_their_edits(state, with_defaults(after, "features") if name == "sleep" else after)


def with_model(study: Study, after: State) -> State:
    """Other terms. What named the former parameters goes."""
    after = with_defaults(after, "across", "up", *["start"] * isinstance(after.settings.start, tuple))
    example = EXAMPLES.get(after.settings.data)
    if example and after.settings.is_curved and not study.settings.is_curved:
        after = after.with_settings(**example.for_curves)
    return with_suggestions(replace(study, state=with_rate_following(study, after)))


def as_declared(name: str, value: Value) -> Any:
    """JSON does not tell 1.0 from 1."""
    return type(getattr(Settings, name))(value)


def with_part(state: State, part: int) -> State:
    if part == state.place.part or not 0 <= part < LESSON_PARTS.get(state.page, 1):
        return state
    return state.with_place(part=part).cued(None)


def start_of(study: Study) -> tuple[float, ...]:
    """The hand-set parameters, or zeros."""
    start = study.training.start
    return (0.0,) * len(study.task.parameter_names) if isinstance(start, str) else start


def _with_features(study: Study, names: Sequence[str]) -> State:
    """Of built-in data."""
    if not names or study.state.upload_in_use:
        raise DataError("A model needs at least one feature.")
    every = [each.name for each in study.built_in.features]
    columns = () if len(names) == len(every) else tuple(map(every.index, names))
    return with_other_columns(
        study, with_their_edits(study.state, study.state.with_settings(features=columns))
    )


def _with_copied_row(study: Study, number: int) -> State:
    if not 1 <= number <= len(study.dataset.y):
        return study.state
    student = _within_bounds(study.dataset.X[number - 1].tolist())
    return replace(with_values(study.state, student=student), copied_row=number)


def student_with(study: Study, name: str, value: str | float) -> tuple[float, ...]:
    """The chosen student with one input at another number, or at another level."""
    task = study.task
    changed = task.inputs[[each.name for each in task.inputs].index(name)]
    place = changed.levels.index(str(value)) if changed.levels else float(value)
    if place <= 0 and changed.columns[0] in task.terms.logged:
        raise DataError(f"The model takes the logarithm of “{name}”, so that must be positive.")
    return _within_bounds(changed.set_to(task.student(study.settings.student), np.array([place]))[0].tolist())


def _within_bounds(student: list[float]) -> tuple[float, ...]:
    """A file may hold larger numbers than can be typed."""
    low, high = DECLARED["student"].bounds or (None, None)
    return tuple(np.clip(student, low, high).tolist())


def _with_entry(values: tuple[float, ...], index: int, value: Any) -> tuple[float, ...]:
    return tuple(float(value) if at == index else entry for at, entry in enumerate(values))
