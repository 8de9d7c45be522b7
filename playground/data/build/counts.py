"""Tables in which a row stands for many cases."""

from collections.abc import Iterator, Sequence
from itertools import groupby, permutations

import numpy as np

from ..dataset import Answer
from ..read.column import Column
from ..read.labels import are_opposites, natural_order, scale_of
from ..vocabulary import COUNTS, MEASURES, POSITIVE, TRIALS
from ..wording import fold, quote, quote_all
from .defaults import holds_classes


def count_column(columns: Sequence[Column], target: Column) -> tuple[Column | None, bool]:
    """A column that may count cases, and whether its name and its values both say so."""
    numeric = [column for column in columns[::-1] if column is not target and column.kind == "number"]
    named = [column for column in numeric if fold(column.name) in COUNTS]
    if named:
        return named[0], _is_crossed(named[0], columns, target)
    unmeasured = [c for c in numeric if MEASURES.intersection(c.words) <= {"count", "weight"}]
    crossed = [c for c in unmeasured if _is_crossed(c, columns, target)]
    sizes = {column: float(np.nanmean(column.numbers.values)) for column in crossed}
    return max(
        (c for c in crossed if sizes[c] >= 4 or len(c.cells) > 8), key=sizes.__getitem__, default=None
    ), False


def _is_crossed(column: Column, columns: Sequence[Column], target: Column) -> bool:
    """Whether, without this column, most patterns meet each class, and none meets one twice."""
    others, rows = [other for other in columns if other not in (column, target)], len(column.cells)
    if not (0 < len(others) < 12 and 4 <= rows <= 5000 and _could_count(column) and column.distinct > 2):
        return False
    patterns, classes = list(zip(*(o.codes.tolist() for o in others), strict=True)), target.codes.tolist()
    # A table of counts is written in order, and may leave out its zeros. A short list is crossed by chance.
    in_order = any(len(list(groupby(keys))) == len(set(keys)) for keys in (patterns, classes))
    share = 0.75 if in_order else 0.8 if rows > 8 else 1
    return (
        len(set(zip(patterns, classes, strict=True))) == rows >= share * len(set(patterns)) * target.distinct
    )


def wide_layouts(columns: Sequence[Column]) -> Iterator[tuple[bool, Answer]]:
    """Ways to read several columns as counts, each with whether the table bears it out."""
    whole = [column for column in columns if _could_count(column)][-12:] if 2 < len(columns) < 30 else []
    for one, other in permutations(whole[::-1][:4], 2):
        a, b, names = one.numbers.values, other.numbers.values, (quote(one.name), quote(other.name))
        opposite = are_opposites(one.name, other.name)
        if not (a > b).any():
            is_success = fold(one.name) in POSITIVE and not (opposite or holds_classes(one))
            fills_up = ((a == b) & (a > 1)).mean() > 0.03 and not (holds_classes(one) and a.all())
            likely = fold(other.name) in TRIALS or other.distinct == 1 or is_success or fills_up
            changes = {"target": one.name, "trials": other.name}
            yield bool(likely), Answer("{} counts successes out of {}".format(*names), changes)
        if {one, other} == set(whole[-2:]) or opposite:
            changes = {"target": one.name, "failures": other.name}
            if not opposite or natural_order([one.name, other.name])[1] == one.name:
                likely = opposite or np.ptp(a + b) == 0
                yield bool(likely), Answer("{} counts successes and {} failures".format(*names), changes)
    if len(each := tuple(column.name for column in whole if column is not columns[0])) > 2:
        yield bool(scale_of(each)), Answer(f"{quote_all(each)} each count a class", {"counts": each})


def _could_count(column: Column) -> bool:
    return column.is_whole and np.nanmin(column.numbers.values) >= 0 and np.nanmax(column.numbers.values) > 1
