"""Chosen columns as features: numbers, or levels with a reference."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..dataset import DataError, Feature
from ..options import Choices
from ..read.column import MAX_SPELLINGS, Column
from ..wording import find_name, quote, require_name, shown
from .matrix import too_many_features
from .plan import Plan, meanings_for

SMALLEST = 1e-100
WIDEST_RATIO = 1e60  # of a column's largest value to its usual one
ROUNDING = 1e-15  # values this close, for their size, are one value


def feature_columns(plan: Plan) -> tuple[list[Column], list[str]]:
    table, target, columns, reasons = plan.table, plan.target, list(plan.features), plan.reasons
    notes = [
        f"{quote(name)} was left out: {reason}."
        for name, reason in reasons.items()
        if table.columns[name] not in columns
    ]
    # A column with nothing to say must not cost the rows in which it has a gap.
    for column in [column for column in columns if column.distinct < 2]:
        columns.remove(column)
        notes.append(f"{quote(column.name)} was left out: {reasons.get(column.name, 'it never varies')}.")
    if not columns:
        raise DataError(
            " ".join(["There is no feature to learn from.", *notes[-5:], "Choose one."]), "features"
        )

    for column in columns:
        if column is target:
            raise DataError(f"{quote(column.name)} is the target, so it cannot be a feature too.", "features")
        if column.kind == "date" and column not in plan.categories:
            example = quote(column.cell(int(column.missing.argmin())))
            raise DataError(
                f"{quote(column.name)} holds dates or times, such as {example}. "
                "Leave it out, or turn it into a number first, such as days or hours.",
                "features",
            )
        if plan.has_levels(column) and column.distinct > MAX_SPELLINGS:
            raise too_many_features(column.distinct - 1, column.name, column.distinct - 1)
    return columns, notes


def make_features(
    plan: Plan, columns: Sequence[Column], rows: NDArray[np.bool_], choices: Choices
) -> tuple[list[Feature], list[NDArray[np.number]], list[str]]:
    """The features that vary in these rows, their sources for `fill_matrix`, and notes."""
    features: list[Feature] = []
    sources: list[NDArray[np.number]] = []
    notes: list[str] = []
    source: NDArray[np.number]
    for column in columns:
        name = quote(column.name)
        if plan.has_levels(column):
            levels = _reference_first(column, column.labels.present(rows), choices)
            source = column.labels.only(levels).codes
            remarks = [
                *column.labels.merge_notes(name),
                f"The levels of {name} are compared with {quote(levels[0])}.",
            ]
        else:
            levels, (source, remarks) = (), plan.table.numbers(column, choices.decimal)
        used = source if rows.all() else source[rows]
        low, high = float(used.min()), float(used.max())
        largest = max(abs(low), abs(high))
        if high - low <= ROUNDING * largest:
            notes.append(f"{name} was left out: it has the same value in every usable row.")
            continue
        if largest < SMALLEST:
            raise DataError(
                f"{name} is below {SMALLEST:g} throughout, so its weight would overflow. "
                "Multiply it by a power of ten, or leave it out.",
                "features",
            )
        if largest > WIDEST_RATIO * float(np.median(np.abs(used[used != 0][:255]))):
            far = int(np.argmax(np.where(rows, np.abs(source), 0)))
            raise plan.table.ask(
                column, far, "That dwarfs its other values. Correct or remove it.", "features"
            )
        meanings = meanings_for(column, choices)
        features.append(Feature(shown(choices.names, column.name), levels, column.name, meanings))
        sources.append(source)
        notes += remarks
    if not features:
        raise DataError(" ".join([*notes[:5], "Choose a feature that varies."]), "features")
    return features, sources, notes


def _reference_first(column: Column, levels: Sequence[str], choices: Choices) -> tuple[str, ...]:
    wanted = [level for name, level in choices.references or () if find_name(name, [column.name])]
    first = [require_name(level, levels, "level", "references") for level in wanted[-1:]]
    return tuple(dict.fromkeys([*first, *levels]))
