"""A table of new rows, encoded as a dataset's own rows were, for predictions."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from playground.data.arrow import pa
from playground.data.build.features import Sources, fill_matrix
from playground.data.dataset import DataError, Dataset, Feature
from playground.data.read.column import Column
from playground.data.read.numerals import PLAIN
from playground.data.read.table import Table
from playground.data.wording import find_name, quote_all


@dataclass(frozen=True, eq=False)
class NewRows:
    X: NDArray[np.float64]  # (n, d), one row for each of the table's; all NaN where there is a problem
    problems: tuple[str, ...]  # why each row is unusable, or ""
    notes: tuple[str, ...] = ()


def encode(dataset: Dataset, table: Table, decimal: str | None = None) -> NewRows:
    problems = np.full(len(table.lines), "", dtype=object)
    sources: Sources = {}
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
    """Labelled together with the levels, cells find theirs however spelt: y is Yes, and 2.0 is 2."""
    count, are_numbers = len(feature.levels), all(re.match(PLAIN, level) for level in feature.levels)
    cells = pa.concat_arrays([pa.array(feature.levels), column.cells])
    codes = replace(column, cells=cells, read_as="number" if are_numbers else "text").labels.codes
    places = np.full(len(cells) + 1, -1)  # the last is for the code −1
    places[codes[:count]] = np.arange(count)
    return places.take(codes[count:])
