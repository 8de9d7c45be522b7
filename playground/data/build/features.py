"""Chosen columns as features, and features as the matrix X."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from playground import engine
from playground.data.build.plan import Plan, meanings_for
from playground.data.dataset import DataError, Feature
from playground.data.limits import MAX_FEATURES
from playground.data.read.column import MAX_SPELLINGS, Column
from playground.data.wording import find_name, quote, quote_all

Sources = dict[Feature, NDArray[np.number]]  # for each row, a number or an index into the levels

SMALLEST = 1e-100
WIDEST_RATIO = 1e60  # of a column's largest value to its usual one
ROUNDING = 1e-15  # values this close, for their size, are one value


def make_feature(plan: Plan, column: Column, rows: NDArray[np.bool_]) -> tuple[Sources, list[str]]:
    """The column as a feature, unless it never varies in these rows, and notes."""
    if column.kind == "date" or (plan.has_levels(column) and column.distinct > MAX_SPELLINGS):
        what = "dates or times" if column.kind == "date" else f"{column.distinct:,} different values"
        remedy = f"The column holds {what}. Leave it out, or turn it into numbers first."
        raise plan.table.ask(column, rows.argmax(), remedy, "features")
    source: NDArray[np.number]
    if plan.has_levels(column):
        present = list(column.labels.counts(rows))
        wanted = [level for name, level in plan.choices.references or () if find_name(name, [column.name])]
        levels = tuple(dict.fromkeys([*plan.match(wanted[-1:], present, "level", "references"), *present]))
        source, notes = column.labels.only(levels).codes, column.labels.merge_notes(column)
        notes.append(f"The levels of {column} are compared with {quote(levels[0])}.")
    else:
        levels, (source, notes) = (), plan.table.numbers(column, plan.choices.decimal)
    used = source if rows.all() else source[rows]
    low, high = float(used.min()), float(used.max())
    if high - low <= ROUNDING * (largest := max(-low, high)):
        return {}, [f"{column} was left out: it has the same value in every usable row."]
    if not SMALLEST <= largest <= WIDEST_RATIO * float(np.median(np.abs(used[used != 0][:255]))):
        problem = "Its weight would overflow. Correct that value, or rescale or leave out the column."
        raise plan.table.ask(column, np.where(rows, np.abs(source), 0).argmax(), problem, "features")
    return {Feature(column.shown, levels, column.name, meanings_for(column, plan.choices)): source}, notes


def matrix_names(sources: Sources) -> list[str]:
    return [name for f in sources for name in [f"{f.name}={level}" for level in f.levels[1:]] or [f.name]]


def fill_matrix(sources: Sources, at: slice | NDArray[np.intp], rows: int) -> NDArray[np.float64]:
    X = np.empty((rows, len(matrix_names(sources))), order="F")  # it is filled column by column
    columns = iter(X.T)
    for feature, source in sources.items():
        values = source[at]
        if not feature.levels:
            next(columns)[:] = values
        for level in range(1, len(feature.levels)):
            next(columns)[:] = values == level
    return X


def check_matrix_size(sources: Sources, rows: int, most_values: int | None) -> None:
    count, widest = len(matrix_names(sources)), max(sources, key=lambda feature: len(feature.levels))
    cause = f": {quote(widest.name)} makes {len(widest.levels) - 1}" if widest.levels else ""
    if count > MAX_FEATURES:
        limit = f"The columns make {count:,} features, and the limit is {MAX_FEATURES}."
        raise DataError(f"{limit} Leave some out{cause}.", "features")
    if most_values is not None and rows * count > most_values:
        raise DataError(
            f"{rows:,} rows of {count} features make {rows * count:,} values, and the limit here is "
            f"{most_values:,}. Keep at most {most_values // count:,} rows, or leave out columns{cause}.",
            "features",
        )


def redundancy_notes(X: NDArray[np.float64], names: Sequence[str]) -> list[str]:
    """The engine's verdict. A large table is not copied for a note."""
    if X.shape[1] < 2 or X.size > 10**6:
        return []
    redundant = quote_all(names[index] for index in engine.redundant_features(X))
    note = f"Redundant: {redundant} can be worked out exactly from the features before, so the weights"
    return [f"{note} are not unique. The fit is the same without."] if redundant else []
