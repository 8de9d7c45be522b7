"""Signs that a row stands for many cases."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import groupby, permutations
from typing import Any, NamedTuple

import numpy as np

from playground.data.build.defaults import holds_classes
from playground.data.read.column import Column
from playground.data.read.labels import are_opposites, natural_order, scale_of
from playground.data.vocabulary import COUNTS, MEASURES, POSITIVE, TRIALS
from playground.data.wording import fold, quote_all


class Support(IntEnum):
    POSSIBLE = 0
    LIKELY = 1
    SURE = 2  # names and values both say so


class Layout(NamedTuple):
    label: str
    changes: dict[str, Any]  # to Choices
    columns: Sequence[Column]  # the target, then the counts
    support: Support


def long_layouts(columns: Sequence[Column], target: Column) -> Iterator[Layout]:
    """Ways to read one column as the number of cases, the likeliest first."""
    numeric = [column for column in columns[::-1] if column is not target and column.kind == "number"]
    named = [column for column in numeric if fold(column.name) in COUNTS]
    unmeasured = [column for column in numeric if MEASURES.intersection(column.words) <= {"count", "weight"}]
    sizes = {c: float(np.nanmean(c.numbers.values)) for c in unmeasured if _is_crossed(c, columns, target)}
    large = [c for c in sorted(sizes, key=lambda c: -sizes[c]) if sizes[c] >= 4 or len(c.cells) > 8]
    for column in (named or large)[:1]:
        support = Support.SURE if column in named and column in sizes else Support.LIKELY
        yield Layout(f"{column} counts cases", {"counts": (column.name,)}, (target, column), support)


def wide_layouts(columns: Sequence[Column]) -> Iterator[Layout]:
    """Ways to read several columns as counts."""
    whole = [column for column in columns if _could_count(column)][-12:] if 2 < len(columns) < 30 else []
    for pair in permutations(whole[::-1][:4], 2):
        one, other = pair
        a, b, opposite = one.numbers.values, other.numbers.values, are_opposites(one.name, other.name)
        if not (a > b).any():
            is_success = fold(one.name) in POSITIVE and not (opposite or holds_classes(one))
            fills_up = ((a == b) & (a > 1)).mean() > 0.03 and not (holds_classes(one) and a.all())
            likely = fold(other.name) in TRIALS or other.distinct == 1 or is_success or bool(fills_up)
            changes = {"target": one.name, "trials": other.name}
            yield Layout(f"{one} counts successes out of {other}", changes, pair, _support(likely))
        if natural_order([one.name, other.name])[1] == one.name if opposite else {*pair} == {*whole[-2:]}:
            changes, likely = {"target": one.name, "failures": other.name}, opposite or not np.ptp(a + b)
            yield Layout(f"{one} counts successes and {other} failures", changes, pair, _support(likely))
    if len(each := [column for column in whole if column is not columns[0]]) > 2:
        names, label = tuple(c.name for c in each), f"{quote_all(c.shown for c in each)} each count a class"
        yield Layout(label, {"counts": names}, each[::-1], _support(bool(scale_of(names))))


def _support(likely: bool) -> Support:
    return Support.LIKELY if likely else Support.POSSIBLE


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
