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
from ..wording import find_name, fold, number_name, quote_all
from .features import fill_matrix


@dataclass(frozen=True, eq=False)
class NewRows:
    X: NDArray[np.float64]  # (n, d), one row for each of the table's; all NaN where there is a problem
    problems: tuple[str, ...]  # why each row is unusable, or ""
    notes: tuple[str, ...] = ()


def encode(dataset: Dataset, table: Table, decimal: str | None = None) -> NewRows:
    problems = np.full(len(table.lines), "", dtype=object)
    sources: dict[Feature, NDArray[np.number]] = {}
    notes = [*table.notes, *(f"Line {row.line} was skipped: {row.reason}." for row in table.dropped[:10])]
    for feature, column in _matching_columns(dataset, table).items():
        column = column.meaning(feature.meanings)
        if feature.levels:
            sources[feature] = _level_codes(feature, column)
            at = np.flatnonzero(sources[feature] < 0)
            faults = column.faults(at, f"but the model knows only {quote_all(feature.levels)}")
        else:
            sources[feature], remarks = table.numbers(column, decimal)
            at, notes = np.flatnonzero(np.isnan(sources[feature])), notes + remarks
            faults = column.faults(at)
        problems[at] = [first or fault for first, fault in zip(problems[at], faults, strict=True)]
    X = fill_matrix(sources, slice(None), len(problems))
    X[problems != ""] = np.nan
    return NewRows(X, tuple(problems), tuple(notes))


def _matching_columns(dataset: Dataset, table: Table) -> dict[Feature, Column]:
    """Each feature's column, under its name in the first file or the name that the user gave it."""
    names = list(table.columns)
    found = {f: find_name(f.source or f.name, names) or find_name(f.name, names) for f in dataset.features}
    if len(found) == len(names) == 1 and not table.reading.header:
        found = dict.fromkeys(found, names[0])  # a bare list of values can only be for the one feature
    if absent := [feature.name for feature, name in found.items() if name is None]:
        raise DataError(
            f"The model needs {quote_all(absent, 20)}, but the new rows have {quote_all(names, 20)}. "
            "Add or rename the columns, with their names in the first row."
        )
    return {feature: table.columns[name] for feature, name in found.items() if name}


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

    spellings, codes = column.spellings
    return np.array([place(spelling) for spelling in spellings.to_pylist()], dtype=np.intp).take(codes)
