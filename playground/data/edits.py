"""Rows added, moved and removed by hand, kept as a list of changes so that a link can carry them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from playground.data.dataset import DataError, Dataset

MAX_EDITS = 300
MAX_CELL_EDITS = 5000
LARGEST_VALUE = 1e15


@dataclass(frozen=True)
class CellEdit:
    """A change to one line of a file. A line past the file's last is a new row."""

    line: int
    cells: tuple[tuple[str, str], ...] | None = None  # columns' names and their new text; None removes it


@dataclass(frozen=True)
class Edit:
    """A change to built-in data, which has no cells."""

    row: int | None  # its position when the edit is made; None adds a row
    label: int | None = None  # None removes the row
    values: tuple[float, ...] = ()


def edited(dataset: Dataset, edits: Sequence[Edit]) -> Dataset:
    if not edits:
        return dataset
    if dataset.counts is not None:
        raise DataError("This table of counts stays as it was published. Upload a copy to change it.")
    if len(edits) > MAX_EDITS:
        raise DataError(f"At most {MAX_EDITS} changes can be made by hand. Put more in a file and upload it.")
    X, y, ids = dataset.X.copy(), dataset.y.copy(), dataset.row_ids
    new_ids = count(ids[-1] + 1)
    for edit in edits:
        _check(edit, len(y), dataset)
        if edit.label is None:
            kept = np.arange(len(y)) != edit.row
            X, y, ids = X[kept], y[kept], ids[kept]
        elif edit.row is None:
            X, y, ids = np.vstack([X, edit.values]), np.append(y, edit.label), np.append(ids, next(new_ids))
        else:
            X[edit.row], y[edit.row] = edit.values, edit.label
    if empty := [name for label, name in enumerate(dataset.class_names) if label not in y]:
        raise DataError(f"That would leave the class {empty[0]} empty. Add to it first.")
    return replace(dataset, X=X, y=y, ids=ids)


def _check(edit: Edit, rows: int, dataset: Dataset) -> None:
    if edit.row is not None and not 0 <= edit.row < rows:
        raise DataError(f"There is no row {edit.row + 1} to change.")
    if edit.label is None:
        return
    numbers = len(edit.values) == dataset.X.shape[1] and all(abs(v) <= LARGEST_VALUE for v in edit.values)
    if not numbers or not 0 <= edit.label < len(dataset.class_names):
        raise DataError("Each row needs one of the classes, and a number up to 1e15 for every feature.")
