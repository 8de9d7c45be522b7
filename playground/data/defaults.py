"""Which column is probably the target, and which would spoil the fit as features."""

import re

import numpy as np

from .column import Column
from .labels import are_opposites
from .limits import MAX_CLASSES
from .table import Table
from .vocabulary import (
    BACKGROUND,
    COUNTERS,
    DATES,
    FREE_TEXT,
    IDENTIFIERS,
    MEASURES,
    OUTCOMES,
    POSSIBLE_OUTCOMES,
    SCORES,
)
from .wording import fold

MAX_DEFAULT_LEVELS = 12
MAX_MISSING_SHARE = 0.25
SMALL_TABLE = 12  # up to here, a made-up feature often runs 1, 2, 3 and a match can be chance
MAX_SCORE_CLASSES = 5  # a "score" with more values than this is a scale, not a set of classes


def holds_classes(column: Column) -> bool:
    """Whether the column can be a target as it is, with no cuts."""
    if column.kind not in ("number", "text") or not 2 <= column.distinct <= MAX_CLASSES:
        return False
    if column.kind == "text" or column.distinct == 2:
        return True
    values = column.numbers.values[~column.unusable]
    is_scale = column.distinct > MAX_SCORE_CLASSES and not SCORES.isdisjoint(column.words)
    is_coded = values.max() - values.min() < MAX_CLASSES or np.isin(values, (0, 1)).mean() > 0.8
    return column.is_whole and bool(is_coded) and 2 * column.distinct <= len(values) and not is_scale


def default_target(table: Table) -> Column:
    """The likeliest outcome; of equals, the last."""
    columns = list(table.columns.values())
    candidates = [column for column in columns if not _plain_fault(column)] or columns
    return max(reversed(candidates), key=lambda column: _promise(column, candidates))


def _promise(column: Column, candidates: list[Column]) -> float:
    name = set(column.words)
    if not holds_classes(column):
        if column.kind != "number":
            return 0
        return 3 + bool(name & {"final", "y", "target"}) / 2 if name & (SCORES | OUTCOMES) else 1

    labels = column.labels.names
    is_yes_or_no = len(labels) == 2 and are_opposites(*labels)
    bonus = is_yes_or_no / 4
    says_pass = any(fold(label) in ("pass", "passed", "fail", "failed") for label in labels)
    if name & OUTCOMES or says_pass:
        # "passed" is likelier than "passed_last_year" or "failed courses".
        return 6 + bonus + (name <= OUTCOMES) / 2 + bool(name & {"final"})
    if name & BACKGROUND:
        return 0.5
    is_count = column.kind == "number" and len(labels) > 2 and not name & (POSSIBLE_OUTCOMES | {"column"})
    if is_count:  # such as a rank or a number of absences
        return 1.5
    if column is candidates[-1]:
        return 5
    if name & POSSIBLE_OUTCOMES - {"class", "type"}:
        return 4
    return 2 + 2 * bonus + (column is candidates[0]) / 4


def default_features(table: Table, target: Column) -> tuple[list[Column], dict[str, str]]:
    """The features to use, and for each other column the reason why not."""
    others = [column for column in table.columns.values() if column is not target]
    reasons = {column.name: reason for column in others if (reason := _plain_fault(column))}
    for doubt in (_has_gaps, _counts_rows, _copies_target):
        # A doubt never takes the last feature: hours may well run 1, 2, 3.
        left = [column for column in others if column.name not in reasons]
        doubts = {column.name: reason for column in left if (reason := doubt(column, target))}
        if len(doubts) < len(left):
            reasons |= doubts
    return [column for column in others if column.name not in reasons], reasons


def _plain_fault(column: Column) -> str | None:
    """Why a column tells nothing about a case, whatever the target is."""
    name = column.words
    if column.kind == "empty":
        return "it is empty"
    if column.kind == "date" or (name and DATES & {name[0], name[-1]} and not MEASURES & set(name)):
        return "it holds dates or times"
    if column.distinct == 1:
        return "it has the same value in every row"
    filled = len(column.cells) - int(column.unusable.sum())
    mostly_unique = column.distinct > max(2, 0.8 * filled)
    if _named_as_identifier(name) or (mostly_unique and column.is_whole and _named_as_counter(name)):
        return "it looks like an ID or a row number"
    if column.kind == "number" or OUTCOMES.issuperset(name or ["?"]):
        return None
    if mostly_unique or (FREE_TEXT & set(name) and not OUTCOMES & set(name) and 3 * column.distinct > filled):
        return "it looks like names or free text"
    if column.distinct > MAX_DEFAULT_LEVELS:
        return f"it is text with {column.distinct:,} different values"
    return None


def _named_as_identifier(name: list[str]) -> bool:
    return bool(name) and bool(IDENTIFIERS & {name[0], name[-1], "".join(name)})


def _named_as_counter(name: list[str]) -> bool:
    """Such as "Student no", but not "no of siblings" or "student age"."""
    return not name or (name[-1] in COUNTERS and not MEASURES & set(name)) or name[0] == "unnamed"


def _has_gaps(column: Column, target: Column) -> str | None:
    lost = int((column.unusable & ~target.unusable).sum())
    if lost > max(1, MAX_MISSING_SHARE * (~target.unusable).sum()):
        return f"using it would drop the {lost:,} rows in which it has no usable value"
    return None


def _counts_rows(column: Column, target: Column) -> str | None:
    """An ID that only its values give away: whole numbers that never repeat and leave few gaps."""
    if not column.is_whole or MEASURES & set(column.words):
        return None
    values = column.numbers.values[~column.unusable].astype(float)
    if column.distinct < max(len(values), 4):
        return None
    span = values.max() - values.min() + 1
    if len(values) > SMALL_TABLE:
        is_id = span <= 1.1 * len(values) or (values.min() >= 1e5 and span < values.min() / 100)
    else:
        is_unnamed = re.fullmatch(r"column 1|V1", column.name) is not None
        is_id = span == len(values) and (is_unnamed or values.min() >= 100)
    return "it looks like an ID or a row number" if is_id else None


def _copies_target(column: Column, target: Column) -> str | None:
    if len(column.cells) <= SMALL_TABLE or not holds_classes(target) or column.distinct != target.distinct:
        return None
    both = ~column.unusable & ~target.unusable
    pairs = np.bincount(column.labels.codes[both] * MAX_CLASSES + target.labels.codes[both])
    same = np.count_nonzero(pairs) == len(column.labels.present(both)) == len(target.labels.present(both))
    return "it only repeats the target in other words" if same and both.sum() > SMALL_TABLE else None
