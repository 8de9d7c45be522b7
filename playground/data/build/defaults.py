"""Which column is probably the target, and which would spoil the fit as features."""

import re
from itertools import pairwise

import numpy as np

from ..arrow import matches
from ..limits import MAX_CLASSES
from ..options import Choices
from ..read.column import Column
from ..read.labels import are_opposites, scale_of
from ..read.table import Table
from ..vocabulary import BACKGROUND, COUNTERS, COUNTS, FREE_TEXT, IDENTIFIERS, MEASURES, OUTCOMES, SCORES
from ..wording import fold

MAX_MISSING_SHARE = 0.25
SMALL_TABLE = 12  # up to here, a made-up feature often runs 1, 2, 3 and a match can be chance
AN_ID = "it looks like an ID or a row number"


def holds_classes(column: Column) -> bool:
    """Whether the column can be a target as it is, with no cuts."""
    if column.kind not in ("number", "text") or not 2 <= column.distinct <= MAX_CLASSES:
        return False
    if column.kind == "text" or column.distinct == 2:
        return True
    values = column.numbers.values[~column.unusable]
    is_scale = column.distinct > 5 and not {"label", "class", "type", "y", "target"} & set(column.words)
    is_coded = column.is_whole and values.max() - values.min() < MAX_CLASSES
    has_slips = np.isin(values, (0, 1)).mean() > 0.8
    return bool(is_coded or has_slips) and 2 * column.distinct <= len(values) and not is_scale


def is_outcome(column: Column) -> bool:
    name = [word for word in column.words if word != "final"]
    return bool(name) and OUTCOMES.issuperset(name)


def likely_targets(table: Table, columns: list[Column], choices: Choices) -> list[Column]:
    """One column if the table leaves little doubt; else several, the likeliest first."""
    columns = columns or list(table.columns.values())
    usable = [c for c in columns if not _plain_fault(c) and fold(c.name) not in COUNTS] or columns
    if choices.cuts:
        usable = [column for column in usable if column.kind == "number"] or usable
    elif named := [column for column in columns[::-1] if is_outcome(column)]:
        return [column for column in named if column.distinct == 2] or named[:1]
    elif FREE_TEXT.isdisjoint(columns[-1].words) and not any(map(holds_classes, usable)):
        has_labels = columns[-1].kind == "text" and 2 * columns[-1].distinct <= len(table.lines)
        usable = columns[-1:] if has_labels or columns[-1].distinct == 1 else usable
    usable = [column for column in usable if BACKGROUND.isdisjoint(column.words)] or usable
    last = usable[-1]
    classes = [c for c in usable if holds_classes(c) and (c.kind == "text" or c.distinct == 2)]
    if choices.cuts or not classes or (holds_classes(last) and not table.reading.header):
        return [last]
    hinted = [c for c in classes if OUTCOMES & {*c.words, *map(fold, c.labels.names)} - {"y"}]
    if hinted == [last] or (hinted and classes == hinted[:1]):
        return hinted
    if last in classes:
        alike = [c for c in classes[:-1] if c.labels.names == last.labels.names or c in hinted]
        first = usable[0]
        opens = first in classes[:-1] and first.distinct == 2 and are_opposites(*first.labels.names)
        rivals = [last, first] if first.kind == "number" else [first, last]
        return list(dict.fromkeys([*(rivals if opens else [last]), *alike]))
    if classes == usable[:1] and SCORES.isdisjoint(last.words):
        return classes
    return [last, *classes] if SCORES & set(last.words) or len(classes) > 6 else [*classes, last]


def default_features(
    others: list[Column], target: Column, counted: bool
) -> tuple[list[Column], dict[str, str]]:
    """The features to use, and for each other column the reason why not."""
    reasons = {c.name: reason for c in others if (reason := _plain_fault(c, counted))}
    for doubt in (_counts_rows,) if counted else (_counts_rows, _gives_target_away):
        # A doubt never takes the last feature: hours may well run 1, 2, 3.
        left = [column for column in others if column.name not in reasons]
        doubts = {column.name: reason for column in left if (reason := doubt(column, target))}
        if len(doubts) < len(left):
            reasons |= doubts
    left, known = [column for column in others if column.name not in reasons], ~target.unusable
    gaps = {column: lost for column in left if (lost := column.unusable & known).any()}
    for column in sorted(gaps, key=lambda column: -gaps[column].sum()):
        if len(left) == 1 or np.any(list(gaps.values()), 0).sum() <= max(1, MAX_MISSING_SHARE * known.sum()):
            break
        reasons[column.name] = f"it has no usable value in {gaps.pop(column).sum():,} rows"
        left.remove(column)
    return left, reasons


def is_identifier(column: Column) -> bool:
    name = column.words
    if name and IDENTIFIERS & {name[0], name[-1], "".join(name)}:
        return True
    filled = len(column.cells) - int(column.unusable.sum())
    if column.kind != "number" or column.distinct <= max(2, 0.8 * filled) or not column.is_whole:
        return False
    if name == ["no"]:  # a row number, or a count of noes
        return bool(np.nanmax(column.numbers.values) <= 2 * filled)
    if not name or (name[-1] in COUNTERS and not MEASURES & set(name)) or name[0] == "unnamed":
        return True
    if column.distinct < filled:
        return False
    cells = column.cells.filter(~column.unusable)  # as written, since an ID may start with 0
    width = len(cells[0].as_py())
    return width >= 8 and bool(matches(cells, rf"^\d{{{width}}}$").all() and not matches(cells, "0$").all())


def _plain_fault(column: Column, counted: bool = False) -> str | None:
    """Why a column tells nothing about a case, whatever the target is."""
    if column.kind in ("empty", "date"):
        return "it is empty" if column.kind == "empty" else "it holds dates or times"
    if column.distinct == 1:
        return "it has the same value in every row"
    if is_identifier(column):
        return AN_ID
    few = column.distinct <= MAX_CLASSES
    has_levels = few and (counted or column.read_as or is_outcome(column) or scale_of(column.labels.names))
    if column.kind == "number" or has_levels:
        return None
    filled = len(column.cells) - int(column.unusable.sum())
    is_named = FREE_TEXT & set(column.words) and not OUTCOMES & set(column.words)
    if column.distinct > max(2, 0.8 * filled) or (is_named and 3 * column.distinct > filled):
        return "it looks like names or free text"
    return None if few else f"it is text with {column.distinct:,} different values"


def _counts_rows(column: Column, target: Column) -> str | None:
    """An ID that only its values give away: whole numbers that never repeat."""
    if column.distinct < max(int((~column.unusable).sum()), 4):
        return None
    if not column.is_whole or MEASURES & set(column.words):
        return None
    values = column.numbers.values[~column.unusable].astype(float)
    span = values.max() - values.min() + 1
    if column.unnamed:
        return AN_ID
    if len(values) > SMALL_TABLE:
        is_id = span <= 1.1 * len(values) or (values.min() >= 1e5 and span < values.min() / 100)
    else:
        is_unnamed = re.fullmatch(r"column 1|V1", column.name) is not None
        is_id = span == len(values) and (is_unnamed or values.min() >= 100 or _splits(column, target))
    return AN_ID if is_id else None


def _gives_target_away(column: Column, target: Column) -> str | None:
    is_large = len(column.cells) > SMALL_TABLE
    if target.kind == "number" and not holds_classes(target):
        is_made = (is_large or is_outcome(column)) and _splits(target, column)
        return "it is worked out from the target, as a grade is from a score" if is_made else None
    if not is_large or not holds_classes(target):
        return None
    if column.kind == "number" and column.distinct > target.distinct:
        is_score = SCORES & set(column.words) or (
            len(column.cells) >= 30 and not MEASURES & set(column.words)
        )
        settles = is_score and _splits(column, target)
        return "it settles the target by itself, as a score does with a pass mark" if settles else None
    if column.distinct > MAX_CLASSES:
        return None
    both = ~column.unusable & ~target.unusable
    pairs = np.bincount(column.labels.codes[both].astype(int) * MAX_CLASSES + target.labels.codes[both])
    levels = len(column.labels.present(both))
    same = np.count_nonzero(pairs) == levels and both.sum() > max(SMALL_TABLE, 3 * levels)
    return "it only repeats the target in other words" if same else None


def _splits(column: Column, classes: Column) -> bool:
    """Whether each class has a stretch of the column's numbers to itself."""
    if not holds_classes(classes):
        return False
    codes = np.where(column.unusable, -1, classes.labels.codes)
    groups = (column.numbers.values[codes == code] for code in range(classes.distinct))
    spans = sorted((group.min(), group.max()) for group in groups if len(group))
    return len(spans) > 1 and all(lower[1] < upper[0] for lower, upper in pairwise(spans))
