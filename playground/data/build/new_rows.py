"""A table of new rows, encoded as a dataset's own rows were, for predictions."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..dataset import DataError, Dataset, Feature
from ..read.column import Column
from ..read.labels import synonym_sides
from ..read.numerals import PLAIN
from ..read.table import Table
from ..wording import find_name, fold, number_name, quote, quote_all
from .matrix import fill_matrix


@dataclass(frozen=True, eq=False)
class NewRows:
    X: NDArray[np.float64]  # (n, d), one row for each of the table's; all NaN where there is a problem
    problems: tuple[str, ...]  # why each row is unusable, or ""
    notes: tuple[str, ...] = ()


def encode(dataset: Dataset, table: Table, decimal: str | None = None) -> NewRows:
    problems = np.full(len(table.lines), "", dtype=object)
    usable = np.ones(len(table.lines), dtype=bool)
    sources: list[NDArray[np.number]] = []
    notes = [*table.notes, *(f"Line {row.line} was skipped: {row.reason}." for row in table.dropped[:10])]
    source: NDArray[np.number]
    for feature, column in zip(dataset.features, _match_columns(dataset, table), strict=True):
        column = column.meaning(feature.meanings)
        if feature.levels:
            source = _level_codes(feature, column)
            positions = np.flatnonzero(usable & (source < 0))
            problems[positions] = _level_faults(feature, column, positions)
        else:
            source, remarks = table.numbers(column, decimal)
            notes += remarks
            positions = np.flatnonzero(usable & np.isnan(source))
            problems[positions] = column.faults(positions)
        usable[positions] = False
        sources.append(source)
    X = fill_matrix(dataset.features, sources, slice(None), len(usable))
    X[~usable] = np.nan
    return NewRows(X, tuple(problems), tuple(notes))


def _match_columns(dataset: Dataset, table: Table) -> list[Column]:
    if len(dataset.features) == len(table.columns) == 1 and not table.reading.header:
        return list(table.columns.values())  # a bare list of values can only be for the one feature
    names = list(table.columns)
    found = {
        f.name: find_name(f.source or f.name, names) or find_name(f.name, names) for f in dataset.features
    }
    if absent := [wanted for wanted, name in found.items() if name is None]:
        raise DataError(
            f"The model needs {quote_all(absent, 20)}, but the new rows have {quote_all(table.columns, 20)}. "
            "Add or rename the columns, with their names in the first row."
        )
    return [table.columns[name] for name in found.values() if name is not None]


def _level_codes(feature: Feature, column: Column) -> NDArray[np.intp]:
    places = {fold(level): place for place, level in enumerate(feature.levels)}
    for side in synonym_sides(places) or ():
        for level in side & places.keys():
            places = dict.fromkeys(side, places[level]) | places

    def place(spelling: str) -> int:
        if spelling in feature.levels:
            return feature.levels.index(spelling)
        if (key := fold(spelling)) not in places and re.match(PLAIN, key.replace(",", ".")):
            key = number_name(float(key.replace(",", ".")))  # 2.0 is level 2
        return places.get(key, -1)

    by_spelling = np.array([place(spelling) for spelling in column.spellings.to_pylist()], dtype=np.intp)
    return by_spelling.take(column.codes)


def _level_faults(feature: Feature, column: Column, positions: NDArray[np.intp]) -> list[str]:
    name, known = quote(column.name), quote_all(feature.levels)
    return [
        f"{name} is missing" if missing else f"{name} is {quote(cell)}, but the model knows only {known}"
        for cell, missing in zip(
            column.cells.take(positions).to_pylist(), column.missing[positions], strict=True
        )
    ]
