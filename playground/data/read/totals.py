"""Rows that sum up a table, or give its full marks, and are not cases of it."""

import re
from dataclasses import replace
from math import prod

import numpy as np
from numpy.typing import NDArray

from playground.data.arrow import matches
from playground.data.limits import MAX_CLASSES
from playground.data.read.column import Column
from playground.data.read.labels import scale_of
from playground.data.read.table import Table
from playground.data.vocabulary import SUMMARIES
from playground.data.wording import words

LAST_ROWS = 5
SAMPLE_ROWS = 200  # enough to tell what a column is like
COINCIDENCE = 0.005  # a row is asked about if a case would look like it less often than this


def without_totals(table: Table) -> Table:
    """Drop the rows that surely sum up others, and mark those that may. A student may be called Total."""
    columns, count = list(table.columns.values()), len(table.lines)
    inner = np.flatnonzero(columns[0].kind == "text" and matches(columns[0].cells, "(?i)total|summe|итог"))
    ends = sorted({*range(count)[:2], *inner[:200].tolist(), *range(count)[-LAST_ROWS:]})
    # Min and Max are names too, unless they stand beside another summary.
    labelled = {at for at in ends if any(_names_a_summary(c, at, "min", "max") for c in columns)}
    cases, sure = np.ones(count, dtype=bool), []
    for at in ends:
        rows = np.flatnonzero(cases[:at]) if at > 1 else np.arange(at + 1, count)
        chance, is_sure = _judge(columns, at, rows, follows=at > 1 and not cases[at - 1])
        cases[at] = chance > COINCIDENCE and not (at in labelled and labelled & {at - 1, at + 1})
        if is_sure:
            sure.append(int(table.lines[at]))
    doubtful = tuple(table.lines[~cases].tolist())
    return replace(table.without(sure, "it sums up other rows"), doubtful=doubtful, before_edits=None)


def _judge(columns: list[Column], at: int, rows: NDArray[np.intp], follows: bool) -> tuple[float, bool]:
    """How often a case would look so like a summary of these rows, and whether it surely is one."""
    seen = {c: {cell.lower() for cell in c.cells.take(rows[:SAMPLE_ROWS]).to_pylist()} for c in columns[:100]}
    few = {c: min(MAX_CLASSES if c.kind == "text" else 2, len(rows) - 1) for c in seen}
    classes = [c for c in seen if c.cell(at).lower() in seen[c] - {""} and few[c] >= max(len(seen[c]), 2)]
    has_class = any(len(seen[column]) > 1 for column in classes)
    is_named = any(_names_a_summary(column, at) for column in seen)
    if len(rows) < (2 if is_named else 3) or (has_class and at > 0 and not (is_named or follows)):
        return 1, False
    measures = [c for c in seen if c not in classes and c.kind == "number" and not c.unusable[at]]
    each = [_statistics(column, at, rows) for column in measures]
    shared = set.intersection(*map(set, each)) if each else {"sum"} if is_named else set()
    is_marked = follows or any(not column.cell(at) and "" not in seen[column] for column in seen)
    if has_class and not follows:
        shared &= {"sum", "full marks"}
    is_sum = "sum" in shared and (is_named or (len(each) > 1 and len(rows) > 3))
    if is_sum or is_named or (is_marked and len(each) > 1 and not has_class):
        is_sure = not has_class and (is_sum or (is_named and "mean" in shared))
        return float(not shared and (has_class or not is_named)), is_sure
    is_long = any(len(c.cell(at)) > 1 + max(map(len, seen[c])) for c in seen if c.kind == "text")
    chance = min((prod(own[name] for own in each) for name in shared if len(rows) > 3), default=1)
    return chance * (0.05 if is_long or is_marked else 1), False


def _names_a_summary(column: Column, at: int, *also: str) -> bool:
    if SUMMARIES.isdisjoint(words(cell := column.cell(at)[:40])) and cell.lower() not in also:
        return False
    return column.kind != "text" or column.distinct > MAX_CLASSES or not scale_of(column.labels.names)


def _statistics(column: Column, at: int, rows: NDArray[np.intp]) -> dict[str, float]:
    """The statistics of these rows that the cell equals, each with about how often a case's cell would."""
    values = column.numbers.values
    value, others = float(values[at]), values[rows].astype(float)
    if not len(others := others[~np.isnan(others)]):
        return {}
    step = 10.0 ** -len(re.sub(r"^[^.,]*[.,]?|\D+$", "", column.cell(at)))
    high, span = others.max(), np.ptp(others) + step
    # Below a subtotal, another sums only the last rows.
    sums = others[::-1].cumsum() if len(rows) < at else others.sum()
    is_sorted = (np.diff(np.append(others if at else others[::-1], value)) >= 0).all()
    is_inner = 0 < at < len(values) - 1  # where a summary with no name seldom stands
    stands_out = value % 10 == 0 or (value > high + 0.3 * span and not is_sorted)
    tops = 1 if is_inner else 0.06 if stands_out else 1 if is_sorted else 0.3
    tests = {
        "sum": (np.isclose(sums, value, 1e-6, step / 2).any(), step / span / len(others)),
        "mean": (abs(value - others.mean()) <= 0.505 * step, (3 if is_inner else 1) * step / span),
        "highest": (value == high, max(step / span, (np.sum(others == high) - 1) / len(others))),
        "lowest": (value == others.min(), 1),
        "full marks": (value >= high, tops),
    }
    return {name: float(chance) for name, (holds, chance) in tests.items() if holds}
