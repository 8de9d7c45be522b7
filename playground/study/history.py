"""One history for every change that could cost work: to the data, its edits, its files and the pins."""

from dataclasses import replace
from typing import Any

from playground.study.editing import without_last_edit
from playground.study.settings import names_of
from playground.study.state import Setup, State, Step
from playground.study.study import Study

MOST_STEPS = 30
MOST_EDITS = 3000  # in all steps together, since the state travels to the browser after each change


def recorded(before: State, after: State, label: str) -> State:
    """`after`, with a step back to `before`."""
    old, new = _values(before), _values(after)
    changed = tuple(name for name in old if old[name] != new[name])
    if not changed:
        return after
    step = Step(label, Setup(**{name: getattr(before, name) for name in names_of(Setup)}), changed)
    history = (*after.history, step)[-MOST_STEPS:]
    while len(history) > 1 and sum(_edits_in(step.before) for step in history) > MOST_EDITS:
        history = history[1:]
    return replace(after, history=history)


def puts_work_at_risk(before: State, after: State) -> bool:
    files = [(state.upload, state.draft, state.new_rows) for state in (before, after)]
    unpinned = set(before.settings.pins) - set(after.settings.pins)
    return before.rows != after.rows or files[0] != files[1] or bool(unpinned)


def undo_label(state: State) -> str:
    """What Undo would take back, or "". Edits can be undone beyond the history, as a link's must."""
    return state.history[-1].label if state.history else "a change by hand" if state.edits_in_hand else ""


def undone(study: Study) -> State:
    state = study.state
    if not state.history:
        return without_last_edit(study) if state.edits_in_hand else state
    step = state.history[-1]
    old = {name: value for name, value in _values(step.before).items() if name in step.changed}
    parts = {name: old.pop(name) for name in names_of(Setup) if name in old}
    return replace(state, history=state.history[:-1], **parts).with_settings(**old)


def _values(setup: Setup) -> dict[str, Any]:
    parts = {name: getattr(setup, name) for name in names_of(Setup) if name != "settings"}
    return parts | vars(setup.settings)


def _edits_in(setup: Setup) -> int:
    aside = sum(len(each.edits) for each in setup.set_aside.values())
    return aside + len(setup.settings.edits) + sum(len(upload.edits) for upload in setup.uploads)
