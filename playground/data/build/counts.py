"""Tables in which a row stands for many cases."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ..dataset import Answer, DataError
from ..read.column import Column
from ..read.labels import are_opposites, natural_order, scale_of
from ..read.table import Table
from ..vocabulary import COUNTS, MEASURES, TRIALS
from ..wording import fold, quote, quote_all

MOST_CASES = 10**9


def count_column(table: Table, columns: Sequence[Column], target: Column) -> tuple[Column | None, bool]:
    """A column that may count cases, and whether its name and its values both say so."""
    for column in reversed(columns):
        if column is target or column.kind != "number":
            continue
        named, crossed = fold(column.name) in COUNTS, False
        others = [other for other in columns if other not in (column, target)]
        if others and 4 <= len(table.lines) <= 5000 and len(others) < 12 and _could_count(column):
            patterns = list(zip(*(other.codes.tolist() for other in others), strict=True))
            cells = set(zip(patterns, target.codes.tolist(), strict=True))
            full = len(set(patterns)) * target.distinct  # each pattern with each class
            crossed = len(cells) == len(patterns) >= 0.8 * full and column.distinct > 2
        if named or (crossed and MEASURES.isdisjoint(column.words)):
            return column, named and crossed
    return None, False


def wide_layouts(columns: Sequence[Column]) -> Iterator[tuple[bool, Answer]]:
    """Ways to read several columns as counts, each with whether the table bears it out."""
    whole = [column for column in columns if _could_count(column)][-12:] if 2 < len(columns) < 30 else []
    for one, other in permutations(whole[::-1][:4], 2):
        a, b, names = one.numbers.values, other.numbers.values, (quote(one.name), quote(other.name))
        if not (a > b).any():
            likely = fold(other.name) in TRIALS or other.distinct == 1 or ((a == b) & (a > 1)).any()
            changes = {"target": one.name, "trials": other.name}
            yield bool(likely), Answer("{} counts successes out of {}".format(*names), changes)
        opposite = are_opposites(one.name, other.name)
        if {one, other} == set(whole[-2:]) or opposite:
            changes = {"target": one.name, "failures": other.name}
            if not opposite or natural_order([one.name, other.name])[1] == one.name:
                likely = opposite or np.ptp(a + b) == 0
                yield bool(likely), Answer("{} counts successes and {} failures".format(*names), changes)
    if len(each := tuple(column.name for column in whole if column is not columns[0])) > 2:
        yield bool(scale_of(each)), Answer(f"{quote_all(each)} each count a class", {"counts": each})


def _could_count(column: Column) -> bool:
    return column.is_whole and np.nanmin(column.numbers.values) >= 0 and np.nanmax(column.numbers.values) > 1


def cases(
    table: Table, column: Column, rows: NDArray[np.bool_], decimal: str | None, choice: str
) -> NDArray[np.int64]:
    values = np.where(rows, table.numbers(column, decimal)[0], 0)
    for at in np.flatnonzero(~((values >= 0) & (values <= MOST_CASES) & (values == np.rint(values))))[:1]:
        raise DataError(
            f"{quote(column.name)} is {quote(column.cell(at))} on line {table.lines[at]}, but a count is a "
            f"whole number from 0 to {MOST_CASES:,}. Correct it, or choose another column.",
            choice,
        )
    return values.astype(np.int64)
