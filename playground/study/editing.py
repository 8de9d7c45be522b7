"""Changes to the rows by hand, from a chart or from the table. On a file, both are edits of its cells."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from playground.data import DataError, Dataset
from playground.data.edits import MAX_CELL_EDITS, CellEdit, Edit
from playground.engine import Floats
from playground.study import tables
from playground.study.events import AddRow, Cells, EditTable, Gesture, MoveRow, RemoveRow
from playground.study.state import State, Upload
from playground.study.study import Study
from playground.study.uploads import adopt

OUTDATED = "The data had just changed, so that change to the earlier data was not made."


def check_current(study: Study, gesture: Gesture) -> None:
    if (gesture.source, list(gesture.features)) != (study.state.source, study.dataset.feature_names):
        raise DataError(OUTDATED)


def pointed_at(dataset: Dataset, gesture: Gesture) -> tuple[float, ...]:
    return tuple(to_a_pixel(at, column) for at, column in zip(gesture.at, dataset.X.T, strict=False))


def to_a_pixel(value: float, column: Floats) -> float:
    """No finer than a pointer can tell on this feature's axis, which has margins."""
    return round(value, 2 - int(np.floor(np.log10(1.2 * np.ptp(column) or 1))))


def edit_point(study: Study, gesture: AddRow | MoveRow | RemoveRow) -> State:
    check_current(study, gesture)
    state, dataset = study.state, study.dataset
    if dataset.counts is not None:
        raise DataError("Here a point stands for several cases. Change its count in the Data page's table.")
    if isinstance(gesture, AddRow):
        edit = Edit(None, dataset.class_names.index(gesture.label), pointed_at(dataset, gesture))
    elif (row := _position(dataset, gesture.row)) is None:
        return state  # it was removed a moment ago
    elif isinstance(gesture, MoveRow):
        label = dataset.class_names.index(gesture.label) if gesture.label else int(dataset.y[row])
        edit = Edit(row, label, pointed_at(dataset, gesture))
    else:
        edit = Edit(row)
    if (upload := state.upload_in_use) is None:
        return with_edits(study, (*state.settings.edits, edit))
    if state.draft and state.draft.file == upload.file:
        raise DataError("Your latest changes to this file wait on the Data page. Mend or undo them first.")
    edited = _with_cell_edits(study, upload, (*upload.edits, _in_cells(study, upload, edit)))
    # A click that spoils the data is refused, where a typed cell may wait.
    tables.dataset_of(edited, study.cache)
    return replace(adopt(study, edited), draft=state.draft)


def edit_table(study: Study, event: EditTable) -> State:
    edits = edits_after(study, event)
    if upload := study.state.upload_in_hand:
        return adopt(study, _with_cell_edits(study, upload, edits))
    return with_edits(study, edits)


def edits_after(study: Study, event: EditTable) -> tuple[Any, ...]:
    """All the edits to the data in hand, once the table's are in."""
    state, upload = study.state, study.state.upload_in_hand
    if event.source != (upload or state).source or event.after > len(state.edits_in_hand):
        raise DataError(OUTDATED)
    if upload is None:
        base = study.with_first_edits(event.after)
        return (*base.settings.edits, *_row_edits(base.dataset, event))
    earlier = upload.edits[: event.after]
    new_lines = count(_next_line(study, replace(upload, edits=earlier)))
    typed = [*event.changed.items(), *zip(new_lines, event.added, strict=False)]
    return (
        *earlier,
        *(CellEdit(line, _as_text(cells)) for line, cells in typed),
        *map(CellEdit, event.removed),
    )


def without_last_edit(study: Study) -> State:
    if upload := study.state.upload_in_hand:
        return adopt(study, replace(upload, edits=upload.edits[:-1]))
    return with_edits(study, study.settings.edits[:-1])


def with_edits(study: Study, edits: tuple[Edit, ...]) -> State:
    """Raises a DataError if the built-in data cannot take them."""
    after = study.state.with_settings(edits=edits, split_after=min(study.settings.split_after, len(edits)))
    _ = replace(study, state=after).dataset
    return after


def _position(dataset: Dataset, row_id: int) -> int | None:
    return next(iter(np.flatnonzero(dataset.row_ids == row_id).tolist()), None)


def _row_edits(dataset: Dataset, event: EditTable) -> list[Edit]:
    def edit(row: int | None, cells: Cells) -> Edit:
        """An empty cell becomes a value that the edit's own check refuses."""
        if row is not None:
            was = dict(zip(dataset.feature_names, dataset.X[row].tolist(), strict=True))
            cells = {**was, dataset.target_name: dataset.class_names[dataset.y[row]], **cells}
        name = cells.get(dataset.target_name)
        values = np.array([cells.get(feature) for feature in dataset.feature_names], dtype=float)
        return Edit(
            row, dataset.class_names.index(name) if name in dataset.class_names else -1, (*values.tolist(),)
        )

    ids = dataset.row_ids.tolist()
    moved = [edit(ids.index(row_id), cells) for row_id, cells in event.changed.items()]
    removed = sorted(map(ids.index, event.removed), reverse=True)
    return [*moved, *(edit(None, cells) for cells in event.added), *map(Edit, removed)]


def _with_cell_edits(study: Study, upload: Upload, edits: Sequence[CellEdit]) -> Upload:
    """The columns in use stay so: a new row's gaps must not change which look like IDs or features."""
    if len(edits) > MAX_CELL_EDITS:
        raise DataError(f"At most {MAX_CELL_EDITS:,} rows can be changed here. Change the file itself.")
    choices = upload.choices
    if not tables.problem_of(upload, study.cache):
        used = tables.choices_of(upload, study.cache)
        choices = replace(choices, target=used.target, features=used.features, counts=used.counts)
    return replace(upload, choices=choices, edits=tuple(edits))


def _next_line(study: Study, upload: Upload) -> int:
    return 1 + max(
        [tables.table_as_read(upload, study.cache).last_line, *(edit.line for edit in upload.edits)]
    )


def _as_text(cells: Cells) -> tuple[tuple[str, str], ...]:
    return tuple((name, "" if value is None else str(value)) for name, value in cells.items())


def _in_cells(study: Study, upload: Upload, edit: Edit) -> CellEdit:
    """A point as the file would have written it. A class, like a level, is spelt as in its first row."""
    dataset, table = study.dataset, tables.table_of(upload, study.cache)
    line = _next_line(study, upload) if edit.row is None else int(dataset.row_ids[edit.row])
    if edit.label is None:
        return CellEdit(line)

    def cell(name: str, row: np.intp) -> str:
        return table.columns[name].cell(int(table.lines.searchsorted(dataset.row_ids[row])))

    cells, first = {}, 0
    for feature in dataset.features:
        columns = slice(first, first := first + max(len(feature.levels) - 1, 1))
        values = edit.values[columns]
        if feature.levels:
            cells[feature.source] = cell(
                feature.source, np.abs(dataset.X[:, columns] - values).sum(axis=1).argmin()
            )
        else:
            cells[feature.source] = table.written(
                table.columns[feature.source], values[0], upload.choices.decimal
            )
    if edit.row is None or edit.label != dataset.y[edit.row]:
        target = next(each.name for each in tables.columns_of(upload, study.cache) if each.role == "outcome")
        cells[target] = cell(target, np.argmax(dataset.y == edit.label))
    return CellEdit(line, tuple(cells.items()))
