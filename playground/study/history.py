"""One history for every change that could cost work: to the data, its edits, its files and the pins."""

from dataclasses import replace
from typing import Any

from playground.study.editing import without_last_edit
from playground.study.settings import GIVEN, Settings, names_of
from playground.study.state import Setup, State, Step
from playground.study.study import Study
from playground.study.switching import KEPT_WITH_NEW_DATA

BY_HAND = "a change by hand"
MOST_STEPS = 30
MOST_EDITS = 3000  # in all steps together, since the state travels to the browser after each change


def recorded(before: State, after: State, label: str, by_hand: bool) -> State:
    """`after`, with a step back to `before`."""
    old, new = _values(before), _values(after)
    if old == new:
        return after
    # What is set for other data later must not come back with this data.
    bound = names_of(Settings) if data_of(before) != data_of(after) else ()
    changed = tuple(
        name for name in old if old[name] != new[name] or (name in bound and name not in KEPT_WITH_NEW_DATA)
    )
    history = (*after.history, Step(label, _setup_of(before), changed, by_hand))[-MOST_STEPS:]
    while len(history) > 1 and sum(_edits_in(step.before) for step in history) > MOST_EDITS:
        history = history[1:]
    return replace(after, history=history, undone=())


def recorded_once(before: State, after: State, label: str) -> State:
    """A run of such changes is one step, so that a long lecture does not push out all the earlier ones."""
    if before.history and before.history[-1].label == label:
        before, after = _stepped(before, before.history[-1])[0], replace(after, history=after.history[:-1])
    return recorded(before, replace(after, undone=()), label, by_hand=False)


def puts_work_at_risk(before: State, after: State) -> bool:
    files = [(state.upload, state.draft, state.new_rows, state.making) for state in (before, after)]
    unpinned = set(before.settings.pins) - set(after.settings.pins)
    return before.rows != after.rows or files[0] != files[1] or bool(unpinned)


def undo_label(state: State, only_edits: bool = False) -> str:
    """What Undo would take back, or "". Edits can be undone beyond the history, as a link's must."""
    if step := _next_step(state, only_edits):
        return step.label
    return BY_HAND if state.edits_in_hand else ""


def undo(study: Study, only_edits: bool) -> State:
    state = study.state
    if step := _next_step(state, only_edits):
        after, back = _stepped(state, step)
        return replace(after, history=state.history[:-1], undone=(*state.undone, back))
    if not state.edits_in_hand:
        return state
    after = without_last_edit(study)
    back = recorded(state, after, BY_HAND, by_hand=True).history[-1]
    return replace(after, undone=(*state.undone, back)[-MOST_STEPS:])


def redo(state: State) -> State:
    if not state.undone:
        return state
    after, back = _stepped(state, state.undone[-1])
    return replace(after, history=(*state.history, back), undone=state.undone[:-1])


def _next_step(state: State, only_edits: bool) -> Step | None:
    return next((step for step in state.history[-1:] if step.by_hand or not only_edits), None)


def _stepped(state: State, step: Step) -> tuple[State, Step]:
    """The state on the step's other side, and the step that leads back from there."""
    old = {name: value for name, value in _values(step.before).items() if name in step.changed}
    parts = {name: old.pop(name) for name in names_of(Setup) if name in old}
    return replace(state, **parts).with_settings(**old), replace(step, before=_setup_of(state))


def _setup_of(state: State) -> Setup:
    return Setup(**{name: getattr(state, name) for name in names_of(Setup)})


def data_of(state: State) -> str:
    """Names the file or the built-in data, whatever its sheet, its features or the generator's settings."""
    if upload := state.upload_in_use:
        return upload.file.digest
    return state.given.digest if state.given and state.settings.data == GIVEN else state.settings.data


def _values(setup: Setup) -> dict[str, Any]:
    parts = {name: getattr(setup, name) for name in names_of(Setup) if name != "settings"}
    return parts | vars(setup.settings)


def _edits_in(setup: Setup) -> int:
    aside = sum(len(each.edits) for each in setup.set_aside.values())
    return aside + len(setup.settings.edits) + sum(len(upload.edits) for upload in setup.uploads)
