"""Rows that sum up a table and are not cases of it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .arrow import flags, pc
from .column import Column
from .labels import scale_of
from .limits import MAX_CLASSES
from .numerals import parse_numeral
from .vocabulary import SUMMARIES
from .wording import fold, words

LAST_ROWS = 8
FEWEST_ROWS_ABOVE = 4  # for an unlabelled total: in 1, 2, 3 the last is a sum by chance


def summary_rows(columns: Sequence[Column]) -> list[int]:
    """Positions of totals and averages. A label is not enough: a student may be called Total."""
    count = len(columns[0].cells)
    tail = range(max(count - LAST_ROWS, 0), count)
    cells = zip(*(column.cells[tail.start :].to_pylist() for column in columns), strict=True)
    labelled = {at for at, row in zip(tail, cells, strict=True) if any(map(_is_label, row))}
    labelled.update(_subtotal_labels(columns[0]))

    found: list[int] = []
    cases = np.ones(count, dtype=bool)
    for at in sorted(labelled):
        if _sums_up(columns, at, cases, found[-1] + 1 if found else 0, bool(labelled & {at - 1, at + 1})):
            found.append(at)
            cases[at] = False
    if not found and _is_bare_total(columns, count - 1):
        found.append(count - 1)
    return found


def _is_label(cell: str) -> bool:
    return cell != "" and not cell[0].isdigit() and not SUMMARIES.isdisjoint(words(cell[:40]))


def _subtotal_labels(column: Column) -> list[int]:
    """Subtotals stand anywhere, so the whole of the first column is searched for them."""
    if column.kind != "text" or not flags(pc.match_substring(column.spellings, "otal")).any():
        return []
    matches = pc.match_substring_regex(column.cells, r"\b(sub)?totals?\b", ignore_case=True)
    positions = np.flatnonzero(flags(matches))
    return positions.tolist() if len(positions) <= 200 else []


def _sums_up(
    columns: Sequence[Column], at: int, cases: NDArray[np.bool_], group_start: int, among_labels: bool
) -> bool:
    for_summary, against, has_label = 0, 0, False
    for column in columns:
        cell = column.cell(at)
        if _is_label(cell):
            is_name = not among_labels and cell.lower() in ("max", "min")
            has_label |= not (is_name or _is_class(column, cell, is_first=column is columns[0]))
        elif column.kind == "number" and np.isfinite(column.numbers.values[at]):
            values = np.where(cases, column.numbers.values, np.nan)
            groups = (values[:at], values[group_start:at]) if at else (values[1:],)
            agrees = any(_is_statistic(cell, float(values[at]), group, among_labels) for group in groups)
            for_summary, against = for_summary + agrees, against + (not agrees)
        elif column.kind == "text" and column.missing.mean() < 0.5 and not parse_numeral(cell):
            for_summary, against = for_summary + (cell == ""), against + 2 * (cell != "")
    return has_label and for_summary > against


def _is_class(column: Column, label: str, is_first: bool) -> bool:
    """Whether the word is one of the column's own values, as Average is among Fail and Excellent."""
    if column.kind != "text" or column.distinct > MAX_CLASSES:
        return False
    if label.lower() == "average":
        keys = {fold(name) for name in column.labels.names}
        repeats = int(flags(pc.equal(column.cells, label)).sum()) > 1
        return repeats or bool(scale_of(keys) and keys - {"average", "pass", "fail"})
    return not is_first and 2 * column.distinct <= len(column.cells)


def _is_statistic(cell: str, value: float, others: NDArray[np.floating], among_labels: bool) -> bool:
    others = others[np.isfinite(others)].astype(float)
    if not len(others):
        return False
    decimals = len(cell.replace(",", ".").partition(".")[2].rstrip("%"))
    rounding = 0.5 * 10.0**-decimals if decimals else 0.0
    mean = others.mean()
    statistics = [others.sum(), mean, 100 * mean if cell.endswith("%") else mean]
    if among_labels:
        statistics += [others.min(), others.max()]
    if among_labels or value not in others:  # else many a case would pass for a median or a count
        statistics += [len(others), np.median(others), others.std(), others.std(ddof=len(others) > 1)]
        rounding = max(rounding, 0.5 * (not decimals))
    return bool(np.isclose(statistics, value, rtol=1e-9, atol=1.01 * rounding).any())


def _is_bare_total(columns: Sequence[Column], at: int) -> bool:
    """An unlabelled last row in which every filled cell is the sum of its column."""
    filled = [column for column in columns if at >= FEWEST_ROWS_ABOVE and column.cell(at)]
    if len(filled) < 2 or any(column.kind != "number" for column in filled):
        return False
    return all(
        np.isclose(np.nansum(values[:at], dtype=float), values[at], rtol=1e-6, atol=0)
        and np.count_nonzero(values[:at]) > 1
        for values in (column.numbers.values for column in filled)
    )
