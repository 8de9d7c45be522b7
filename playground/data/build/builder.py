"""From a Table and the user's choices to a Dataset."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from playground.data.build.defaults import is_outcome
from playground.data.build.doubts import ask_about_cells, ask_about_rows
from playground.data.build.features import (
    Sources,
    check_matrix_size,
    fill_matrix,
    make_feature,
    matrix_names,
    redundancy_notes,
)
from playground.data.build.plan import Plan
from playground.data.build.target import all_classes, cases_of, check_classes, kept_classes
from playground.data.dataset import DataError, Dataset, DroppedRow
from playground.data.options import Choices
from playground.data.read.column import Column
from playground.data.read.labels import Labels
from playground.data.read.table import Table
from playground.data.vocabulary import OUTCOMES
from playground.data.wording import counted, fold, quote, quote_all, shown


def build(table: Table, choices: Choices = Choices(), *, most_values: int | None = None) -> Dataset:
    """`most_values` caps rows × features, and is checked before any memory is spent on them."""
    return build_planned(Plan(table, choices, strict=True), most_values)


def build_planned(plan: Plan, most_values: int | None) -> Dataset:
    table, target = plan.table, plan.target
    _check_shape(table)
    if plan.question:
        raise plan.question
    ask_about_rows(plan)
    notes = list(table.notes)
    if not plan.is_wide:
        ask_about_cells(plan, target)
        if plan.target_is_guessed:
            notes.append(f"The target is {target}, the column that looks most like an outcome.")
    labels, class_notes = all_classes(plan)
    # A column with nothing to say must not cost the rows in which it has a gap.
    columns = [column for column in plan.features if column.distinct > 1 or column.odd.any()]
    left_out = [f"{c} was left out: {reason}." for c, reason in plan.reasons.items() if c not in columns]
    for column in columns:
        if column not in plan.categories:
            ask_about_cells(plan, column)

    rows, dropped = _usable_rows(table, [target, *plan.counting, *columns])
    at, labels, counts = cases_of(plan, labels, rows)
    labels = labels.only(kept_classes(plan, labels, list(labels.counts(counts))))
    check_classes(plan, labels, at, labels.counts(counts))
    class_names = _class_names(plan, labels)
    if len(class_names) == 2:
        class_notes.append(f"The positive class is {quote(class_names[1])}: the model gives its probability.")

    keep = labels.codes >= 0
    with_cases = np.bincount(at[keep if counts is None else keep & (counts > 0)], minlength=len(rows)) > 0
    sources: Sources = {}
    for column in columns:
        feature, remarks = make_feature(plan, column, with_cases)
        sources |= feature
        left_out += remarks
    if not sources:
        raise DataError(" ".join(["There is no feature to learn from.", *left_out[-5:]]), "features")
    if counts is not None:  # a row of no cases stays, unless its level has none anywhere
        keep &= np.all([keep, *(source[at] >= 0 for feature, source in sources.items() if feature.levels)], 0)
    at, y, counts = at[keep], labels.codes[keep].astype(np.intp), None if counts is None else counts[keep]
    is_used = np.bincount(at, minlength=len(rows)) > 0
    reason = f"its {target} is not one of the chosen classes" if counts is None else "it has no cases in use"
    dropped += [DroppedRow(line, reason) for line in table.lines[rows & ~is_used].tolist()]
    dropped.sort(key=lambda row: row.line)
    notes += [*class_notes, *left_out]
    if counts is not None:
        counting = quote_all(c.shown for c in sorted(plan.count_columns, key=lambda c: c is not target))
        notes.append(f"By the counts in {counting}, {is_used.sum():,} rows stand for {counts.sum():,} cases.")
    if dropped:
        first = dropped[0]
        notes.append(f"Dropped {counted(len(dropped), 'row')}, first on line {first.line}: {first.reason}.")

    target_name = "class" if len(plan.counting) > 1 else target.shown
    _check_unique(class_names, "class_names")
    _check_unique([*(c.shown for c in columns), target_name], "names")
    check_matrix_size(sources, len(y), most_values)
    X = fill_matrix(sources, slice(None) if counts is None and is_used.all() else at, len(y))
    names = matrix_names(sources)
    notes += redundancy_notes(X if counts is None else X[counts > 0], names)
    about = tuple(sources), tuple(notes), tuple(dropped)
    return Dataset(X, y, names, class_names, target_name, *about, ids=table.lines[at], counts=counts)


def _check_shape(table: Table) -> None:
    columns, rows = list(table.columns.values()), len(table.lines)
    if len(columns) < 2:
        problem = f"Only one column was found, {quote_all(table.columns)}. Add one, or choose the separator."
        raise DataError(problem, None if table.sheets else "separator")
    names = columns[0].cells.to_pylist() if rows + 1 < len(columns) and columns[0].distinct == rows else []
    if rows < 2 or (OUTCOMES.intersection(map(fold, names)) and not is_outcome(columns[0])):
        problem = f"The table has {counted(rows, 'row')} of data, and a model needs a row for each case."
        raise DataError(f"{problem} Transpose it if its names run down the first column, or add rows.")
    if all(column.kind != "number" and column.distinct >= (~column.missing).sum() for column in columns):
        raise DataError("This is not a table: no column has numbers or repeated labels. Choose another.")


def _class_names(plan: Plan, labels: Labels) -> list[str]:
    """As the user calls them. A wide table's classes are named after its columns, and renamed with them."""
    columns = plan.table.columns.values() if plan.is_wide else ()
    of_columns = [(no + column.name, no + column.shown) for column in columns for no in ("", "not ")]
    return [shown([*of_columns, *(plan.choices.class_names or ())], name) for name in labels.names]


def _usable_rows(table: Table, columns: Sequence[Column]) -> tuple[NDArray[np.bool_], list[DroppedRow]]:
    rows, dropped = np.ones(len(table.lines), dtype=bool), list[DroppedRow]()
    for column in columns:
        positions = np.flatnonzero(rows & column.unusable)
        dropped += map(DroppedRow, table.lines[positions].tolist(), column.faults(positions))
        rows[positions] = False
    if not rows.any():
        problem = f"No row is usable: on line {dropped[0].line}, for one, {dropped[0].reason}."
        raise DataError(f"{problem} Fill in the cells, or choose columns with fewer gaps.", "features")
    return rows, [*table.dropped, *dropped]


def _check_unique(names: Sequence[str], choice: str) -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise DataError(f"The name {quote(twice[0])} is given twice. Choose another.", choice)
