"""Which column is probably the target, and which would spoil the fit as features."""

from itertools import pairwise

import numpy as np

from playground.data.arrow import matches
from playground.data.limits import MAX_CLASSES
from playground.data.options import Choices
from playground.data.read.column import Column
from playground.data.read.labels import are_opposites, scale_of
from playground.data.read.table import Table
from playground.data.vocabulary import (
    BACKGROUND,
    COUNTERS,
    COUNTS,
    FREE_TEXT,
    IDENTIFIERS,
    MEASURES,
    OUTCOMES,
    PEOPLE,
    SCORES,
)
from playground.data.wording import fold

MAX_MISSING_SHARE = 0.25
SMALL_TABLE = 12  # up to here, a made-up feature often runs 1, 2, 3 and a match can be chance
Reasons = dict[Column, str]  # why each is left out

NAMES = "it looks like names or free text"
AN_ID = "it looks like an ID or a row number"


def holds_classes(column: Column) -> bool:
    """Whether the column can be a target as it is, with no cuts."""
    if column.kind not in ("number", "text") or not 2 <= column.distinct <= MAX_CLASSES:
        return False
    if column.kind == "text" or column.distinct == 2:
        return True
    values = column.numbers.values[~column.unusable]
    is_scale = column.distinct > 5 and not {"label", "class", "type", "y", "target"} & set(column.words)
    is_coded = (column.is_whole and np.ptp(values) < MAX_CLASSES) or np.isin(values, (0, 1)).mean() > 0.8
    return bool(is_coded) and 2 * column.distinct <= len(values) and not is_scale


def is_outcome(column: Column) -> bool:
    name = set(column.words) - {"final"}
    return bool(name) and name <= OUTCOMES


def is_identifier(column: Column) -> bool:
    """By its name, or by long numbers of one length that never repeat."""
    name, values = column.words, column.numbers.values
    if name and IDENTIFIERS & {name[0], name[-1], "".join(name)}:
        return True
    if not column.is_whole or column.distinct <= max(2, 0.8 * np.isfinite(values).sum()):
        return False
    if column.is_index or not name or (name[-1] in COUNTERS and not MEASURES & {*name}):
        return name != ["no"] or bool(np.nanmax(values) <= 2 * len(values))  # or it counts noes
    cells = column.cells.filter(~column.unusable)  # as written, since an ID may start with 0
    width = len(cells[0].as_py())
    return width >= 8 and bool(matches(cells, rf"^\d{{{width}}}$").all() and not matches(cells, "0$").all())


def likely_targets(table: Table, columns: list[Column], choices: Choices) -> list[Column]:
    """One column if the table leaves little doubt; else several, the likeliest first."""
    columns = columns or list(table.columns.values())
    usable = [c for c in columns if not _plain_fault(c) and fold(c.name) not in COUNTS] or columns
    usable = [column for column in usable if BACKGROUND.isdisjoint(column.words)] or usable
    first, last = usable[0], usable[-1]
    if choices.cuts:
        return [column for column in usable if column.kind == "number"][-1:] or [last]
    if named := [column for column in columns[::-1] if is_outcome(column)]:
        return [column for column in named if column.distinct == 2] or named[:1]
    if columns[-1].distinct == 1 and not any(map(holds_classes, usable)):  # ticks and blanks, or one class
        return columns[-1:]
    classes = [c for c in usable if holds_classes(c) and (c.kind == "text" or c.distinct == 2)]
    hinted = [c for c in classes if OUTCOMES & {*c.words, *map(fold, c.labels.names)} - {"y"}]
    if not classes or hinted == [last] or (holds_classes(last) and not table.reading.header):
        return [last]
    if last in classes:
        opens = first in classes and first.distinct == 2 and are_opposites(*first.labels.names)
        alike = [c for c in classes if c.labels.names == last.labels.names or c in hinted]
        rivals = [last] if not opens else [first, last] if first.kind == "text" else [last, first]
        return list(dict.fromkeys([*rivals, *alike]))
    if SCORES.isdisjoint(last.words) and (classes == [first] or classes == hinted[:1]):
        return classes
    return [last, *classes] if SCORES & set(last.words) or len(classes) > 6 else [*classes, last]


def default_features(others: list[Column], target: Column, has_counts: bool) -> tuple[list[Column], Reasons]:
    """The features to use, and for each other column the reason why not."""
    reasons = {column: reason for column in others if (reason := _plain_fault(column, has_counts))}
    for doubt in (_counts_rows,) if has_counts else (_counts_rows, _gives_target_away):
        doubts = {c: reason for c in others if c not in reasons and (reason := doubt(c, target))}
        if len(doubts) + len(reasons) < len(others):  # never the last feature: hours may well run 1, 2, 3
            reasons |= doubts
    left, known = [column for column in others if column not in reasons], ~target.unusable
    gaps = {column: lost for column in left if (lost := column.unusable & ~column.odd & known).any()}
    for column in sorted(gaps, key=lambda column: -gaps[column].sum()):
        if len(left) > 1 and np.any(list(gaps.values()), 0).sum() > max(1, MAX_MISSING_SHARE * known.sum()):
            reasons[column] = f"it has no usable value in {gaps.pop(column).sum():,} rows"
            left.remove(column)
    return left, reasons


def identifies(column: Column, target: Column, has_counts: bool) -> bool:
    """Whether it could tell who a row is. Numbering such as 1, 2, 3 could not, nor could counted groups."""
    if _plain_fault(column, has_counts and FREE_TEXT.isdisjoint(column.words)) in (AN_ID, NAMES):
        return True
    if column.kind == "text" and fold(column.name) in FREE_TEXT:  # people's names may repeat
        return True
    return bool(_counts_rows(column, target) and np.nanmin(column.numbers.values) >= 100)


def _plain_fault(column: Column, has_counts: bool = False) -> str | None:
    """Why a column tells nothing about a case, whatever the target is."""
    if column.kind in ("empty", "date"):
        return "it is empty" if column.kind == "empty" else "it holds dates or times"
    if column.distinct == 1 and not column.odd.any():
        return "it has the same value in every row"
    if is_identifier(column):
        return AN_ID
    if column.kind == "text" and "".join(column.words) in PEOPLE:
        return NAMES
    few = column.distinct <= MAX_CLASSES
    if column.kind == "number" or (few and (has_counts or column.read_as or scale_of(column.labels.names))):
        return None
    is_named = FREE_TEXT & set(column.words) and not OUTCOMES & set(column.words)
    if column.distinct > max(2, (0.3 if is_named else 0.8) * (~column.missing).sum()):
        return NAMES
    return None if few else f"it is text with {column.distinct:,} different values"


def _counts_rows(column: Column, target: Column) -> str | None:
    """An ID that only its values give away: whole numbers that never repeat."""
    never_repeats = column.distinct >= max((~column.unusable).sum(), 4)
    if not (never_repeats and column.is_whole) or MEASURES & set(column.words):
        return None
    low = float(np.nanmin(column.numbers.values))
    span = float(np.nanmax(column.numbers.values)) - low + 1
    if column.distinct > SMALL_TABLE:
        return AN_ID if span <= 1.1 * column.distinct or (low >= 1e5 and span < low / 100) else None
    is_id = span == column.distinct and (
        column.name in ("column 1", "V1") or low >= 100 or _splits(column, target)
    )
    return AN_ID if is_id else None


def _gives_target_away(column: Column, target: Column) -> str | None:
    rows = len(column.cells)
    if target.kind == "number" and not holds_classes(target):
        is_made = (rows > SMALL_TABLE or is_outcome(column)) and _splits(target, column)
        return "it is worked out from the target, as a grade is from a score" if is_made else None
    if rows <= SMALL_TABLE or not holds_classes(target):
        return None
    if column.kind == "number" and column.distinct > target.distinct:
        is_score = SCORES & set(column.words) or (rows >= 30 and not MEASURES & set(column.words))
        settles = is_score and _splits(column, target)
        return "it settles the target by itself, as a score does with a pass mark" if settles else None
    both = ~column.unusable & ~target.unusable
    pairs = np.bincount(column.labels.codes[both].astype(int) * MAX_CLASSES + target.labels.codes[both])
    same = np.count_nonzero(pairs) == column.distinct and both.sum() > max(SMALL_TABLE, 3 * column.distinct)
    return "it only repeats the target in other words" if same else None


def _splits(column: Column, classes: Column) -> bool:
    """Whether each class has a stretch of the column's numbers to itself."""
    if not holds_classes(classes):
        return False
    codes = np.where(column.unusable, -1, classes.labels.codes)
    groups = (column.numbers.values[codes == code] for code in range(classes.distinct))
    spans = sorted((group.min(), group.max()) for group in groups if len(group))
    return len(spans) > 1 and all(lower[1] < upper[0] for lower, upper in pairwise(spans))
