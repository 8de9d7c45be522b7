"""What becomes of the settings that count columns, when the features change."""

from playground.study.state import State
from playground.study.study import Study
from playground.study.switching import NAMING_COLUMNS, with_defaults
from playground.study.task import Task


def with_other_columns(study: Study, after: State) -> State:
    """Results' picks stay with their inputs, so that one effect can be watched as others come and go."""
    settings, after = study.settings, with_defaults(after, *NAMING_COLUMNS)
    if (settings.along, settings.by, settings.explained, settings.units) == (-1, -1, -1, ()):
        return after
    old, new = study.plain_task, Study(after, study.cache).plain_task
    inputs = [[each.source for each in task.inputs] for task in (old, new)]
    columns = [_columns(task) for task in (old, new)]
    chosen = dict(zip(columns[0], settings.units, strict=False))
    units = tuple(chosen.get(column, usual) for column, usual in zip(columns[1], new.units(()), strict=True))
    return after.with_settings(
        along=_moved(settings.along, *inputs),
        by=_moved(settings.by, *inputs),
        explained=_moved(settings.explained, *columns),
        units=units if chosen else (),
    )


def _columns(task: Task) -> list[str]:
    return [f"{each.source}={level}" for each in task.inputs for level in each.levels[1:] or [""]]


def _moved(position: int, old: list[str], new: list[str]) -> int:
    if position < 0:
        return position
    return new.index(old[position]) if position < len(old) and old[position] in new else -1
