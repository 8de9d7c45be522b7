"""From a Table and the user's choices to a Dataset."""

from collections.abc import Sequence

import numpy as np

from ..dataset import DataError, Dataset, DroppedRow
from ..options import Choices
from ..read.table import Table
from ..wording import counted, quote, quote_all, shown
from .doubts import check_cells
from .features import feature_columns, make_features
from .matrix import check_size, fill_matrix, matrix_names, redundancy_notes
from .plan import make_plan
from .rows import check_doubtful_rows, counted_rows, usable_rows
from .target import all_classes, check_classes, chosen_classes, final_classes


def build(table: Table, choices: Choices = Choices(), *, most_values: int | None = None) -> Dataset:
    """`most_values` caps rows × features, and is checked before any memory is spent on them."""
    _check_shape(table)
    plan = make_plan(table, choices)
    table, target = plan.table, plan.target
    if plan.question:
        raise plan.question
    check_doubtful_rows(plan, choices)
    notes = list(table.notes)
    if not plan.is_wide:
        check_cells(table, target, choices, is_target=True)
        if plan.target_is_guessed:
            notes.append(f"The target is {quote(target.name)}, the column that looks most like an outcome.")
    labels, class_notes = all_classes(plan, choices)
    if len(labels.names) == 1:
        check_classes(target, labels, ~target.unusable)
    columns, column_notes = feature_columns(plan)
    for column in columns:
        if column not in plan.categories:
            check_cells(table, column, choices, is_target=False)

    # A line that counts every class cannot be dropped for one of them.
    labels = labels if plan.is_wide else chosen_classes(labels, choices)
    rows, dropped = usable_rows(table, target, labels, [*plan.counting, *columns])
    at, labels, counts = counted_rows(plan, labels, rows, choices.decimal)
    labels = chosen_classes(labels, choices) if plan.is_wide else labels
    labels, final_notes = final_classes(plan, labels, rows, at, counts, choices)
    notes += [*class_notes, *final_notes, *column_notes]

    keep, with_cases = labels.codes >= 0, np.zeros_like(rows)
    with_cases[at[keep if counts is None else keep & (counts > 0)]] = True
    features, sources, feature_notes = make_features(plan, columns, with_cases, choices)
    if counts is not None:
        for feature, source in zip(features, sources, strict=True):
            if feature.levels:
                keep &= source[at] >= 0
        counts, empty = counts[keep], np.setdiff1d(table.lines[rows], table.lines[at[keep]]).tolist()
        dropped += [DroppedRow(line, "it has no cases, nor has its level or class") for line in empty]
        totals = [plan.target] if {"trials", "failures"} & set(plan.counting.values()) else []
        counting, lines = (
            quote_all(column.name for column in [*totals, *plan.counting]),
            len(np.unique(at[keep])),
        )
        notes.append(f"By the counts in {counting}, {lines:,} rows stand for {counts.sum():,} cases.")
    at, y = at[keep], labels.codes[keep].astype(np.intp)
    if dropped:
        first = dropped[0]
        where = "starting with line" if len(dropped) > 1 else "line"
        notes.append(f"Dropped {counted(len(dropped), 'row')}, {where} {first.line}: {first.reason}.")

    class_names = [shown(choices.class_names, name) for name in labels.names]
    target_name = "class" if len(plan.counting) > 1 else shown(choices.names, target.name)
    _check_unique(class_names, "class_names")
    _check_unique([*(feature.name for feature in features), target_name], "names")
    check_size(features, len(y), most_values)
    X = fill_matrix(features, sources, slice(None) if counts is None and rows.all() else at, len(y))
    names = matrix_names(features)
    notes += [*feature_notes, *redundancy_notes(X if counts is None else X[counts > 0], names)]
    return Dataset(
        X,
        y,
        names,
        class_names,
        target_name,
        tuple(features),
        tuple(notes),
        tuple(dropped),
        ids=table.lines[at],
        counts=counts,
    )


def _check_shape(table: Table) -> None:
    if len(table.columns) < 2:
        raise DataError(
            f"Only one column was found, {quote_all(table.columns)}, and a model needs a target and a "
            "feature. Add a column, or choose the separator that divides them.",
            None if table.sheets else "separator",
        )
    if len(table.lines) < 2:
        raise DataError(
            f"The table has {counted(len(table.lines), 'row')} of data, and a model needs rows of at least "
            "two classes. Add more rows."
        )
    if all(c.kind != "number" and c.distinct >= (~c.missing).sum() for c in table.columns.values()):
        raise DataError("This is not a table: no column has numbers or repeated labels. Choose another.")


def _check_unique(names: Sequence[str], choice: str) -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise DataError(f"The name {quote(twice[0])} is given twice. Choose another.", choice)
