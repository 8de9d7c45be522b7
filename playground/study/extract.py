"""A data set as it travels in a link or a course: the model's own columns, already understood.

It needs no reader, so it opens the same in every release. docs/courses.md describes the format.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.data import MAX_CLASSES, MAX_FEATURES, MAX_ROWS, Dataset, DroppedRow, Feature
from playground.study.inputs import inputs_of

LONGEST_NAME = 1000
MOST_VALUES = 1_000_000  # in X, where a category has a column for each level
MOST_CASES = 10**9
LARGEST = 1e100
DROPPED = "left out before the data was shared"


@dataclass(frozen=True, eq=False)
class Extract:
    title: str
    dataset: Dataset
    first: Dataset  # the rows and classes on which a hold-out is drawn: those from before any edit


def written_extract(extract: Extract) -> dict[str, Any]:
    """Each row is its line, its features, its class, and any count."""
    dataset = extract.dataset
    columns = [
        np.array(feature.levels, dtype=object)[each.level_of(dataset.X)].tolist()
        if feature.levels
        else [
            int(x) if x.is_integer() and abs(x) < 1e15 else x for x in dataset.X[:, each.columns[0]].tolist()
        ]
        for feature, each in zip(dataset.features, inputs_of(dataset, dataset.X[:0]), strict=True)
    ]
    rows, first = _rows(dataset, columns), _rows(extract.first, [])
    return {
        "title": extract.title,
        "features": [
            {"name": each.name} | ({"levels": list(each.levels)} if each.levels else {})
            for each in dataset.features
        ],
        "target": dataset.target_name,
        "classes": dataset.class_names,
        "counted": dataset.counts is not None,
        "dropped": [row.line for row in dataset.dropped],
        "rows": rows,
    } | ({"unedited": first} if first != _rows(dataset, []) else {})


def _rows(dataset: Dataset, columns: Sequence[list[Any]]) -> list[list[Any]]:
    classes = np.array(dataset.class_names, dtype=object)[dataset.y].tolist()
    counts = [] if dataset.counts is None else [dataset.counts.tolist()]
    return [list(row) for row in zip(dataset.row_ids.tolist(), *columns, classes, *counts, strict=True)]


def column_names(written: Any) -> list[str]:
    return [*(each["name"] for each in written["features"]), written["target"]]


def read_extract(written: Any) -> Extract:
    """Raises a ValueError for anything that `written_extract` could not have given."""
    try:
        features = tuple(
            Feature(name, _names(each.get("levels", []), MAX_FEATURES + 1), source=name)
            for each, name in zip(
                written["features"],
                _names([each["name"] for each in written["features"]], MAX_FEATURES),
                strict=True,
            )
        )
        (title,), (target,) = _names([written["title"]], 1), _names([written["target"]], 1)
        classes, counted = _names(written["classes"], MAX_CLASSES), bool(written["counted"])
        dataset = _dataset(written["rows"], features, classes, target, counted)
        first = (
            _dataset(written["unedited"], (), classes, target, counted) if "unedited" in written else dataset
        )
        dropped = tuple(DroppedRow(int(line), DROPPED) for line in written["dropped"])
    except (TypeError, KeyError, IndexError, AttributeError, OverflowError) as fault:
        raise ValueError("This is no table.") from fault
    if (
        not features
        or len(classes) < 2
        or np.count_nonzero(np.bincount(dataset.y, dataset.counts)) < len(classes)
    ):
        raise ValueError("A table needs a feature, and rows of each of two classes or more.")
    notes = ("These rows came with a link or a course, which holds only the columns that its model uses.",)
    return Extract(title, replace(dataset, dropped=dropped, notes=notes), first)


def _names(names: Any, most: int) -> tuple[str, ...]:
    sound = isinstance(names, list) and all(
        isinstance(name, str) and len(name) <= LONGEST_NAME for name in names
    )
    if not sound or len(set(names)) < len(names) or len(names) > most:
        raise ValueError("These are no names.")
    return tuple(names)


def _dataset(
    rows: Any, features: tuple[Feature, ...], classes: tuple[str, ...], target: str, counted: bool
) -> Dataset:
    names = [
        f"{each.name}={level}" if each.levels else each.name
        for each in features
        for level in each.levels[1:] or [""]
    ]
    if (
        not 0 < len(rows) <= MAX_ROWS
        or len(names) > MAX_FEATURES
        or len(names) * len(rows) > MOST_VALUES
        or any(len(each.levels) == 1 for each in features)
    ):
        raise ValueError("This table is empty, or too large.")
    lines, *cells = zip(*rows, strict=True)
    counts = np.array(cells.pop(), dtype=np.int64) if counted else None
    y = np.array([classes.index(name) for name in cells.pop()], dtype=np.intp)
    columns = [
        np.eye(len(each.levels))[[each.levels.index(cell) for cell in column], 1:]
        if each.levels
        else np.array(column, dtype=float)[:, None]
        for each, column in zip(features, cells, strict=True)
    ]
    # Laid out as the reader does, since the rounding of a wild run depends on that.
    X, ids = np.asfortranarray(np.hstack([np.empty((len(y), 0)), *columns])), np.array(lines, dtype=np.int64)
    sound = X.shape == (len(y), len(names)) and ids.shape == y.shape and (np.abs(X) < LARGEST).all()
    if not sound or (np.diff(ids, prepend=0) < 0).any() or ids[-1] > 10 * MAX_ROWS:
        raise ValueError("A value or a line number is out of range.")
    if counts is not None and not (
        counts.shape == y.shape and counts.min() >= 0 and counts.max() <= MOST_CASES
    ):
        raise ValueError("A count is out of range.")
    return Dataset(X, y, names, list(classes), target, features, ids=ids, counts=counts)
