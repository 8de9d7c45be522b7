"""Which column is probably the target, and which would spoil the fit as features."""

import re
from enum import IntEnum, auto
from itertools import pairwise

import numpy as np

from .column import Column
from .labels import are_opposites, scale_of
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
FEW_RIVALS = 3  # among more two-valued columns than this, being one says little


class Promise(IntEnum):
    """How much a column looks like the target, least first. Fractions are added to break ties."""

    NONE = auto()
    BACKGROUND = auto()
    NUMBER = auto()
    ONE_OF_MANY = auto()
    LAST_NUMBER = auto()
    CLASSES = auto()
    NAMED_SCORE = auto()
    POSSIBLE_OUTCOME = auto()
    LAST_CLASSES = auto()
    NAMED_OUTCOME = auto()


def holds_classes(column: Column) -> bool:
    """Whether the column can be a target as it is, with no cuts."""
    if column.kind not in ("number", "text") or not 2 <= column.distinct <= MAX_CLASSES:
        return False
    if column.kind == "text" or column.distinct == 2:
        return True
    values = column.numbers.values[~column.unusable]
    is_scale = column.distinct > MAX_SCORE_CLASSES and not SCORES.isdisjoint(column.words)
    is_coded = column.is_whole and values.max() - values.min() < MAX_CLASSES
    has_slips = np.isin(values, (0, 1)).mean() > 0.8
    return bool(is_coded or has_slips) and 2 * column.distinct <= len(values) and not is_scale


def default_target(table: Table) -> Column:
    """The likeliest outcome; of equals, the last."""
    columns = list(table.columns.values())
    candidates = [column for column in columns if not _plain_fault(column)] or columns
    rivals = sum(column.distinct == 2 for column in candidates)
    promises = {column: _promise(column, candidates, rivals) for column in candidates}
    # An outcome with too few classes or too many is still the target, so that the refusal names the cause.
    for column in columns:
        if column in promises:
            continue
        if _named_only(column, OUTCOMES):
            promises[column] = Promise.POSSIBLE_OUTCOME
        elif column is columns[-1] and FREE_TEXT.isdisjoint(column.words) and _has_labels(column):
            promises[column] = Promise.LAST_NUMBER
    return max(reversed(promises), key=promises.__getitem__)


def _promise(column: Column, candidates: list[Column], rivals: int) -> float:
    name = set(column.words)
    is_last = column is candidates[-1]
    if not holds_classes(column):
        if column.kind != "number":
            return Promise.NONE
        if name & (SCORES | OUTCOMES):
            return Promise.NAMED_SCORE + bool(name & {"final", "y", "target"}) / 2
        return Promise.LAST_NUMBER if is_last else Promise.NUMBER

    labels = column.labels.names
    bonus = (len(labels) == 2 and are_opposites(*labels)) / 4
    if name & OUTCOMES or any(fold(label) in ("pass", "passed", "fail", "failed") for label in labels):
        # "passed" is likelier than "passed last year" or "failed courses".
        return Promise.NAMED_OUTCOME + bonus + (name <= OUTCOMES or "final" in name) / 2
    if name & BACKGROUND:
        return Promise.BACKGROUND
    if column.kind == "number" and len(labels) > 2 and not name & (POSSIBLE_OUTCOMES | {"column"}):
        return Promise.LAST_NUMBER if is_last else Promise.NUMBER + 0.5  # a rank, or a count of absences
    if is_last:
        return Promise.LAST_CLASSES
    if name & POSSIBLE_OUTCOMES - {"class", "type"}:
        return Promise.POSSIBLE_OUTCOME
    is_first = column is candidates[0]
    if rivals > FEW_RIVALS and not (is_first and bonus):
        return Promise.ONE_OF_MANY + bonus
    return Promise.CLASSES + 2 * bonus + is_first / 4


def default_features(table: Table, target: Column) -> tuple[list[Column], dict[str, str]]:
    """The features to use, and for each other column the reason why not."""
    others = [column for column in table.columns.values() if column is not target]
    reasons = {column.name: reason for column in others if (reason := _plain_fault(column))}
    for doubt in (_has_gaps, _counts_rows, _gives_target_away):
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
    if column.kind == "date" or DATES & {*name[:1], *name[-1:]}:
        return "it holds dates or times"
    if column.distinct == 1:
        return "it has the same value in every row"
    filled = len(column.cells) - int(column.unusable.sum())
    mostly_unique = column.distinct > max(2, 0.8 * filled)
    if _named_as_identifier(name) or (mostly_unique and _named_as_counter(name) and column.is_whole):
        return "it looks like an ID or a row number"
    if column.kind == "number":
        return None
    if column.distinct <= MAX_CLASSES and (
        _named_only(column, OUTCOMES | POSSIBLE_OUTCOMES) or scale_of(list(map(fold, column.labels.names)))
    ):
        return None
    if mostly_unique or (FREE_TEXT & set(name) and not OUTCOMES & set(name) and 3 * column.distinct > filled):
        return "it looks like names or free text"
    if column.distinct > MAX_DEFAULT_LEVELS:
        return f"it is text with {column.distinct:,} different values"
    return None


def _has_labels(column: Column) -> bool:
    return column.distinct == 1 or (column.kind == "text" and 2 * column.distinct <= len(column.cells))


def _named_only(column: Column, words: frozenset[str]) -> bool:
    return bool(column.words) and words.issuperset(column.words)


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
    if column.distinct < max(int((~column.unusable).sum()), 4):
        return None
    if not column.is_whole or MEASURES & set(column.words):
        return None
    values = column.numbers.values[~column.unusable].astype(float)
    span = values.max() - values.min() + 1
    if len(values) > SMALL_TABLE:
        is_id = span <= 1.1 * len(values) or (values.min() >= 1e5 and span < values.min() / 100)
    else:
        is_unnamed = re.fullmatch(r"column 1|V1", column.name) is not None
        is_id = span == len(values) and (is_unnamed or values.min() >= 100 or _splits(column, target))
    return "it looks like an ID or a row number" if is_id else None


def _gives_target_away(column: Column, target: Column) -> str | None:
    if len(column.cells) <= SMALL_TABLE or not holds_classes(target):
        return None
    if column.kind == "number" and SCORES & set(column.words) and _splits(column, target):
        return "it settles the target by itself, as a score does with a pass mark"
    if column.distinct != target.distinct:
        return None
    both = ~column.unusable & ~target.unusable
    pairs = np.bincount(column.labels.codes[both].astype(int) * MAX_CLASSES + target.labels.codes[both])
    same = np.count_nonzero(pairs) == len(column.labels.present(both)) == len(target.labels.present(both))
    return "it only repeats the target in other words" if same and both.sum() > SMALL_TABLE else None


def _splits(column: Column, target: Column) -> bool:
    """Whether each class has a stretch of the column's numbers to itself."""
    if not holds_classes(target):
        return False
    codes = np.where(column.unusable, -1, target.labels.codes)
    groups = (column.numbers.values[codes == code] for code in range(target.distinct))
    spans = sorted((group.min(), group.max()) for group in groups if len(group))
    return len(spans) > 1 and all(lower[1] < upper[0] for lower, upper in pairwise(spans))
