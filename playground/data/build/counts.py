"""Signs that a row stands for many cases."""

from collections.abc import Sequence
from itertools import groupby, permutations
from typing import NamedTuple

import numpy as np

from ..dataset import Answer
from ..read.column import Column
from ..read.labels import are_opposites, natural_order, scale_of
from ..vocabulary import COUNTS, MEASURES, POSITIVE, TRIALS
from ..wording import fold, quote_all
from .defaults import holds_classes


class Layout(NamedTuple):
    is_likely: bool  # the table bears it out
    answer: Answer
    columns: Sequence[Column]  # the target, then the other counts


def count_column(columns: Sequence[Column], target: Column) -> tuple[Column | None, bool]:
    """A column that may count cases, and whether its name and its values both say so."""
    numeric = [column for column in columns[::-1] if column is not target and column.kind == "number"]
    if named := [column for column in numeric if fold(column.name) in COUNTS]:
        return named[0], _is_crossed(named[0], columns, target)
    unmeasured = [column for column in numeric if MEASURES.intersection(column.words) <= {"count", "weight"}]
    sizes = {c: float(np.nanmean(c.numbers.values)) for c in unmeasured if _is_crossed(c, columns, target)}
    largest = max(sizes, key=sizes.__getitem__, default=None)
    return largest if largest and (sizes[largest] >= 4 or len(target.cells) > 8) else None, False


def wide_layouts(columns: Sequence[Column]) -> list[Layout]:
    """Ways to read several columns as counts, the likely ones first."""
    whole = [column for column in columns if _could_count(column)][-12:] if 2 < len(columns) < 30 else []
    found = []
    for one, other in permutations(whole[::-1][:4], 2):
        a, b, opposite = one.numbers.values, other.numbers.values, are_opposites(one.name, other.name)
        if not (a > b).any():
            is_success = fold(one.name) in POSITIVE and not (opposite or holds_classes(one))
            fills_up = ((a == b) & (a > 1)).mean() > 0.03 and not (holds_classes(one) and a.all())
            likely = fold(other.name) in TRIALS or other.distinct == 1 or is_success or fills_up
            answer = Answer(
                f"{one} counts successes out of {other}", {"target": one.name, "trials": other.name}
            )
            found.append(Layout(bool(likely), answer, (one, other)))
        if (
            natural_order([one.name, other.name])[1] == one.name
            if opposite
            else {one, other} == {*whole[-2:]}
        ):
            changes = {"target": one.name, "failures": other.name}
            answer = Answer(f"{one} counts successes and {other} failures", changes)
            found.append(Layout(bool(opposite or np.ptp(a + b) == 0), answer, (one, other)))
    if len(each := [column for column in whole if column is not columns[0]]) > 2:
        names = tuple(column.name for column in each)
        answer = Answer(f"{quote_all(column.shown for column in each)} each count a class", {"counts": names})
        found.append(Layout(bool(scale_of(names)), answer, each[::-1]))
    return sorted(found, key=lambda layout: not layout.is_likely)


def _is_crossed(column: Column, columns: Sequence[Column], target: Column) -> bool:
    """Whether, without this column, most patterns meet each class, and none meets one twice."""
    others, rows = [other for other in columns if other not in (column, target)], len(column.cells)
    if not (0 < len(others) < 12 and 4 <= rows <= 5000 and _could_count(column) and column.distinct > 2):
        return False
    patterns = list(zip(*(other.cells.to_pylist() for other in others), strict=True))
    classes = target.cells.to_pylist()
    # A table of counts is written in order, and may leave out its zeros. A short list is crossed by chance.
    in_order = any(len(list(groupby(keys))) == len(set(keys)) for keys in (patterns, classes))
    enough = (0.75 if in_order else 0.8 if rows > 8 else 1) * len(set(patterns)) * target.distinct
    return len(set(zip(patterns, classes, strict=True))) == rows >= enough


def _could_count(column: Column) -> bool:
    return column.is_whole and np.nanmin(column.numbers.values) >= 0 and np.nanmax(column.numbers.values) > 1
