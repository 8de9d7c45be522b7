"""Rows that sum up a table and are not cases of it."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..arrow import matches
from ..vocabulary import SUMMARIES
from ..wording import words
from .column import Column
from .labels import scale_of

LAST_ROWS = 6
LONG_TABLE = 20_000  # past this, only the likeliest rows are worth a pass over every column


def summary_rows(columns: Sequence[Column]) -> tuple[list[int], list[int]]:
    """Positions of sure summaries, and of rows that may be. A student may be called Total."""
    count, first = len(columns[0].cells), columns[0]
    ends = {at for at in (0, 1, *range(count - LAST_ROWS, count)) if 0 <= at < count}
    inner = np.flatnonzero(matches(first.cells, "(?i)total|summe|итог")) if first.kind == "text" else ()
    ends.update(map(int, inner if len(inner) <= 200 else ()))
    labelled = {at for at in ends if any(_is_label(column, at) for column in columns)}
    cases = np.ones(count, dtype=bool)
    sure: list[int] = []
    unsure: list[int] = []
    for at in sorted(labelled | (ends & {0, count - 3, count - 2, count - 1})):
        if count > LONG_TABLE and at not in labelled and at != count - 1 and not columns[0].missing[at]:
            continue
        above = cases & (np.arange(count) < at if at > 1 else np.arange(count) > at)
        since = above & (np.arange(count) > max(sure, default=0))  # for a subtotal
        in_block = at in labelled and bool(labelled & {at - 1, at + 1})
        groups = [above, since] if sure else [above]
        verdict = max(_verdict(columns, at, rows, at in labelled, in_block) for rows in groups)
        if not verdict and at - 1 in unsure and at > 1:  # below an average, a lowest mark needs no name
            verdict = min(1, _verdict(columns, at, above, label=True, in_block=False))
        elif (
            verdict == 1
            and at not in labelled
            and at - 1 not in unsure
            and 0 < at < count - 1
            and not _is_set_apart(columns, at)
        ):
            continue
        if verdict:
            (sure if verdict == 2 else unsure).append(at)
            cases[at] = False
    return sure, unsure


def _is_label(column: Column, at: int) -> bool:
    name = words(column.cell(at)[:40])
    if SUMMARIES.isdisjoint(name) and name not in (["min"], ["max"]):
        return False
    if column.kind != "text" or column.distinct > 12 or "total" in "".join(name):
        return True
    return not scale_of(column.labels.names) and (column.codes == column.codes[at]).sum() == 1


def _is_set_apart(columns: Sequence[Column], at: int) -> bool:
    """Whether a cell is empty, or has decimals, unlike all those above it."""
    return any(
        (column.missing[at] and not column.missing[1:at].any())
        or (column.kind == "number" and column.numbers.values[at] % 1 > 0 and _all_whole(column, at))
        for column in columns
    )


def _all_whole(column: Column, end: int) -> bool:
    return not (column.numbers.values[: min(end, 1000)] % 1 > 0).any()


def _verdict(columns: Sequence[Column], at: int, rows: NDArray[np.bool_], label: bool, in_block: bool) -> int:
    """2 if the row surely sums up these rows, 1 if it may, 0 if it is a case."""
    found: list[set[str]] = []  # for each measurement, the statistics that it equals
    has_class = spoils_class = False
    for column in sorted(columns, key=lambda column: column.kind != "number"):
        if column.kind == "number" and np.isfinite(value := column.numbers.values[at]):
            others = column.numbers.values[rows]
            others = others[~np.isnan(others)].astype(float)
            if len(others) < (2 if label else 3):
                return 0
            two_valued = bool(((others == others.min()) | (others == others.max())).all())
            if two_valued and value in others and not (label and value == others.sum()):
                has_class = True
            elif kinds := _statistics(column.cell(at), float(value), others):
                found.append(kinds - ({"highest"} if column.distinct < min(10, len(others) / 2) else set()))
                spoils_class |= two_valued and len(others) > 3 and len(set(others[:50])) == 2
            elif not (two_valued and column.cell(at).endswith("%")):
                return 0
        elif column.kind == "text" and not column.missing[at] and column.distinct <= 12:
            has_class |= bool((column.codes[rows] == column.codes[at]).any())
    shared = set.intersection(*found) if found else set()
    is_blank = any(column.missing[at] and not column.missing[rows].any() for column in columns)
    if label and (in_block or (not has_class and all(kinds & {"sum", "mean"} for kinds in found))):
        return 2
    if not has_class and len(found) > 1 and shared & {"sum", "mean"} and spoils_class:
        return 2
    if not has_class and len(found) > 1 and "sum" in shared and rows.sum() > 3:
        return 2
    is_named = label or is_blank or any(c.kind == "text" and c.distinct > rows.sum() for c in columns)
    likely = {"sum", "mean", "highest"} | ({"near mean"} if is_named and not has_class else set())
    likely |= {"full marks"} if is_named and (at == 0 or label or is_blank) else set()
    likely |= {"out of"} if is_named and not has_class else set()
    evidence = len(found) + is_blank + (label and not has_class) - (has_class and not is_named)
    return int(bool(shared & likely or (label and found)) and evidence > 1)


def _statistics(cell: str, value: float, others: NDArray[np.float64]) -> set[str]:
    decimals = len(re.sub(r"^[^.,]*[.,]?|\D+$", "", cell))
    rounding, mean, highest = 0.505 * 10.0**-decimals, others.mean(), others.max()
    tests = {
        "sum": abs(value - others.sum()) <= max(rounding * bool(decimals), 1e-6 * abs(value)),
        "mean": abs(value - mean) <= rounding * bool(decimals),
        "near mean": abs(value - mean) <= rounding,
        "highest": value == highest,
        "full marks": value >= highest and (value % 5 == 0 or value == highest),
        "out of": value > highest and value % 10 == 0,
        "other": value in (others.min(), len(others)) or value > highest,
    }
    if len(others) <= 1000 or not cell[:1].isdigit():  # a median is slow to find
        spreads = np.array([np.median(others), others.std(), others.std(ddof=1)])
        tests["other"] |= bool((np.abs(spreads - value) <= rounding).any())
    return {name for name, holds in tests.items() if holds}
