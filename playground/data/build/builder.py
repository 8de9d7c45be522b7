"""From a Table and the user's choices to a Dataset."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from playground.engine.columns import redundant_columns, robust_scaling
from playground.engine.objective import Rows

from ..dataset import Answer, DataError, Dataset, DroppedRow, Feature
from ..limits import MAX_FEATURES
from ..options import Choices
from ..read.column import MAX_SPELLINGS, Column
from ..read.labels import Labels, negative_first
from ..read.table import Table
from ..wording import counted, find_name, quote, quote_all, require_name
from .counts import cases
from .doubts import ask, check_cells
from .plan import Plan, make_plan
from .target import all_classes, check_classes, check_strays

SMALLEST = 1e-100
ROUNDING = 1e-15  # values this close, for their size, are one value


def build(table: Table, choices: Choices = Choices(), *, most_values: int | None = None) -> Dataset:
    """`most_values` caps rows × features, and is checked before any memory is spent on them."""
    _check_shape(table)
    plan = make_plan(table, choices)
    table, target = plan.table, plan.target
    if plan.question:
        raise plan.question
    _check_doubtful_rows(plan, choices)
    categories = {table.column(name, "categories") for name in choices.categories or ()}
    notes = list(table.notes)
    if plan.target_is_guessed and not plan.is_wide:
        notes.append(f"The target is {quote(target.name)}, the column that looks most like an outcome.")
    if plan.is_wide:
        names = tuple(wide_classes(plan))
        labels, class_notes = Labels(np.zeros(len(table.lines), dtype=np.int8), names), list[str]()
    else:
        check_cells(table, target, choices, is_target=True)
        try:
            labels, class_notes = all_classes(
                table, target, choices.cuts, choices.decimal, target in categories
            )
        except DataError as error:
            error.answers += tuple(plan.offers) if error.answers and error.choice == "cuts" else ()
            raise
        if len(labels.names) == 1:
            check_classes(target, labels, ~target.unusable)
    columns, column_notes = _feature_columns(plan, categories)
    for column in columns:
        if column not in categories:
            check_cells(table, column, choices, is_target=False)
    if choices.classes is not None and not plan.is_wide:
        spelt = {other: name for name, *others in labels.merged for other in others}
        kept = {require_name(spelt.get(n, n), labels.names, "class", "classes") for n in choices.classes}
        labels = labels.only([name for name in labels.names if name in kept])
    rows, dropped = _usable_rows(table, target, labels, [*plan.counting, *columns])

    at, labels, counts = _counted_rows(plan, labels, rows, choices.decimal)
    if plan.is_wide and choices.classes:
        labels = labels.only([require_name(n, labels.names, "class", "classes") for n in choices.classes])
    has_cases = labels.codes >= 0 if counts is None else (labels.codes >= 0) & (counts > 0)
    present = labels.present(has_cases)
    if not present:
        raise DataError("Every count is 0, so there is no case to learn from. Check the counts.", "counts")
    if lost := [name for name in labels.names if name not in present]:
        notes.append(f"No usable row is {quote_all(lost)}, so that is not a class.")
    labels = labels.only(present)
    check_classes(target, labels, rows)
    if choices.classes is None and not choices.cuts and not plan.is_wide:
        check_strays(target, labels, table.lines[at], counts)
    labels = labels if plan.is_wide else labels.only(negative_first(labels.names))
    labels, positive_note = _positive_last(labels, choices.positive)
    notes += [*class_notes, *_merge_notes(target, labels), positive_note, *column_notes]

    with_cases = np.zeros_like(rows)
    with_cases[at[has_cases]] = True
    features, sources, feature_notes = _features(table, columns, categories, with_cases, choices)
    keep = labels.codes >= 0
    for feature, source in zip(features, sources, strict=True):
        if feature.levels and counts is not None:
            keep &= source[at] >= 0
    at, y = at[keep], labels.codes[keep].astype(np.intp)
    if counts is not None:
        counts = counts[keep]
        empty = np.setdiff1d(table.lines[rows], table.lines[at]).tolist()
        dropped += [DroppedRow(line, "it has no cases, nor has its level or class") for line in empty]
        counting = quote_all(column.name for column in plan.counting)
        notes.append(f"By the counts in {counting}, {len(y):,} rows stand for {counts.sum():,} cases.")
    feature_names = _matrix_names(features)
    _check_size(features, len(y), most_values)
    X = fill_matrix(features, sources, slice(None) if counts is None and rows.all() else at, len(y))
    if redundant := [feature_names[index] for index in _redundant(X if counts is None else X[counts > 0])]:
        feature_notes.append(
            f"Redundant: {quote_all(redundant)} can be worked out exactly from the features before, so the "
            "weights are not unique. The fit is the same without."
        )
    if dropped:
        first = dropped[0]
        notes.append(
            f"Dropped {counted(len(dropped), 'row')}, starting with line {first.line}: {first.reason}."
        )
    class_names = [shown(choices.class_names, name) for name in labels.names]
    target_name = "class" if len(plan.counting) > 1 else shown(choices.names, target.name)
    for choice, given in (
        ("class_names", class_names),
        ("names", [*(f.name for f in features), target_name]),
    ):
        if twice := [name for name in given if given.count(name) > 1]:
            raise DataError(f"The name {quote(twice[0])} is given twice. Choose another.", choice)
    return Dataset(
        X, y, feature_names, class_names, target_name, tuple(features), (*notes, *feature_notes),
        tuple(dropped), ids=table.lines[at], counts=counts,
    )  # fmt: skip


def shown(pairs: Sequence[tuple[str, str]] | None, name: str) -> str:
    """What the user has paired with this name, or the name itself."""
    given = dict(pairs or ())
    return given.get(find_name(name, list(given)) or name) or name


def wide_classes(plan: Plan) -> list[str]:
    (column, role), *more = plan.counting.items()
    if more:
        return [column.name for column in plan.counting]
    return [f"not {plan.target.name}" if role == "trials" else column.name, plan.target.name]


def _counted_rows(
    plan: Plan, labels: Labels, rows: NDArray[np.bool_], decimal: str | None
) -> tuple[NDArray[np.intp], Labels, NDArray[np.int64] | None]:
    """For each row of the dataset: its position in the table, its class and its cases."""
    table, at, roles = plan.table, np.flatnonzero(rows), set(plan.counting.values())
    choice = "counts" if "count" in roles else min(roles, default="")
    if len(roles) > 1 or (len(plan.counting) == 1 and plan.target in plan.counting):
        raise DataError("Give one of counts, trials and failures, and not the target itself.", choice)
    each = [cases(table, column, rows, decimal, choice)[at] for column in plan.counting]
    if not plan.is_wide:
        return at, replace(labels, codes=labels.codes[at]), each[0] if each else None
    if len(each) == 1:
        each.append(cases(table, plan.target, rows, decimal, "target")[at])
    if "trials" in roles:
        each[0] -= each[1]
        for row in at[each[0] < 0][:1]:
            raise ask(table, plan.target, row, "That is above its total. Correct either.", choice, [])
    codes = np.tile(np.arange(len(each)), len(at))
    return at.repeat(len(each)), replace(labels, codes=codes), np.column_stack(each).ravel()


def _check_doubtful_rows(plan: Plan, choices: Choices) -> None:
    table = plan.table
    found = np.flatnonzero(np.isin(table.lines, table.doubtful) & ~plan.target.unusable)
    if len(found) and choices.skip is None and not plan.counting:
        lines = tuple(table.lines[found].tolist())
        answers = [
            Answer(f"Leave out line {' and '.join(map(str, lines))}", {"skip": lines}),
            Answer("It is a case", {"skip": ()}),
        ]
        question = "Does that row hold full marks, a total or an average, and not a case?"
        raise ask(table, plan.target, found[0], question, "skip", answers)


def _matrix_names(features: Sequence[Feature]) -> list[str]:
    return [name for f in features for name in [f"{f.name}={level}" for level in f.levels[1:]] or [f.name]]


def fill_matrix(
    features: Sequence[Feature], sources: Sequence[NDArray[np.number]], at: slice | NDArray[np.intp], n: int
) -> NDArray[np.float64]:
    """X for these rows. A source holds a feature's numbers, or indices into its levels."""
    X = np.empty((n, len(_matrix_names(features))), order="F")  # it is filled column by column
    columns = iter(X.T)
    for feature, source in zip(features, sources, strict=True):
        values = source[at]
        if not feature.levels:
            next(columns)[:] = values
        for level in range(1, len(feature.levels)):
            next(columns)[:] = values == level
    return X


def _redundant(X: NDArray[np.float64]) -> tuple[int, ...]:
    """The engine's verdict, on a sample first. A large table is not copied for a note."""

    def among(part: NDArray[np.float64]) -> tuple[int, ...]:
        rows = Rows.of(part, np.zeros(len(part), dtype=np.intp), 2)
        robust_scaling(rows).apply_in_place(rows.x)
        return redundant_columns(rows)

    return () if X.shape[1] < 2 or not among(X[:: 1 + len(X) // 500]) or X.size > 10**6 else among(X)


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


def _feature_columns(plan: Plan, categories: set[Column]) -> tuple[list[Column], list[str]]:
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
        if column.kind == "date" and column not in categories:
            example = quote(column.cell(int(column.missing.argmin())))
            raise DataError(
                f"{quote(column.name)} holds dates or times, such as {example}. "
                "Leave it out, or turn it into a number first, such as days or hours.",
                "features",
            )
        if _has_levels(column, categories) and column.distinct > MAX_SPELLINGS:
            raise _too_many_features(column.distinct - 1, column.name, column.distinct - 1)
    return columns, notes


def _has_levels(column: Column, categories: set[Column]) -> bool:
    return column.kind != "number" or column in categories


def _usable_rows(
    table: Table, target: Column, labels: Labels, columns: Sequence[Column]
) -> tuple[NDArray[np.bool_], list[DroppedRow]]:
    rows = np.ones(len(table.lines), dtype=bool)
    dropped = list(table.dropped)
    for column in (target, *columns):
        positions = np.flatnonzero(rows & column.unusable)
        dropped += map(DroppedRow, table.lines[positions].tolist(), column.faults(positions))
        rows[positions] = False
    unwanted = rows & (labels.codes < 0)
    reason = f"its {quote(target.name)} is not one of the chosen classes"
    dropped += (DroppedRow(line, reason) for line in table.lines[unwanted].tolist())
    rows &= ~unwanted
    dropped.sort(key=lambda row: row.line)
    if not rows.any():
        raise DataError(
            f"No row is usable: line {dropped[0].line}, for one, is dropped because {dropped[0].reason}. "
            "Fill in the cells, or choose columns with fewer gaps.",
            "features",
        )
    return rows, dropped


def _positive_last(labels: Labels, positive: str | None) -> tuple[Labels, str]:
    if len(labels.names) > 2:
        return labels, f"There are {len(labels.names)} classes, so none is the positive one."
    if positive is not None and require_name(positive, labels.names, "class", "positive") == labels.names[0]:
        labels = labels.only(labels.names[::-1])
    return labels, f"The positive class is {quote(labels.names[1])}: the model gives its probability."


def _merge_notes(column: Column, labels: Labels) -> list[str]:
    return [
        f"In {quote(column.name)}, the label {quote(name)} also stands for {quote_all(others)}."
        for name, *others in labels.merged
    ]


def _features(
    table: Table,
    columns: Sequence[Column],
    categories: set[Column],
    rows: NDArray[np.bool_],
    choices: Choices,
) -> tuple[list[Feature], list[NDArray[np.number]], list[str]]:
    features: list[Feature] = []
    sources: list[NDArray[np.number]] = []
    notes: list[str] = []
    source: NDArray[np.number]
    for column in columns:
        if _has_levels(column, categories):
            labels = column.labels.only(column.labels.present(rows))
            if any(find_name(name, [column.name]) for name, _ in choices.references or ()):
                first = require_name(
                    shown(choices.references, column.name), labels.names, "level", "references"
                )
                labels = labels.only([first, *(name for name in labels.names if name != first)])
            levels, source = labels.names, labels.codes
            reference = f"The levels of {quote(column.name)} are compared with {quote(labels.names[0])}."
            remarks = [*_merge_notes(column, labels), reference]
        else:
            levels, (source, remarks) = (), table.numbers(column, choices.decimal)
        used = source if rows.all() else source[rows]
        if _is_constant(used):
            notes.append(f"{quote(column.name)} was left out: it has the same value in every usable row.")
        elif np.abs(used).max() < SMALLEST:
            raise DataError(
                f"{quote(column.name)} is below {SMALLEST:g} throughout, so its weight would overflow. "
                "Multiply it by a power of ten, or leave it out.",
                "features",
            )
        elif (sizes := np.abs(used[used != 0][:255])).size and float(np.abs(used).max()) > 1e60 * float(
            np.median(sizes)
        ):
            far = int(np.argmax(np.where(rows, np.abs(source), 0)))
            raise ask(
                table, column, far, "That dwarfs its other values. Correct or remove it.", "features", []
            )
        else:
            own = [
                (cell, meant) for of, cell, meant in choices.meanings or () if find_name(of, [column.name])
            ]
            meanings = (*((code, "") for code in choices.missing or ()), *own)
            features.append(Feature(shown(choices.names, column.name), levels, column.name, meanings))
            sources.append(source)
            notes += remarks
    if not features:
        raise DataError(" ".join([*notes[:5], "Choose a feature that varies."]), "features")
    return features, sources, notes


def _check_size(features: Sequence[Feature], rows: int, most_values: int | None) -> None:
    count, widest = len(_matrix_names(features)), max(features, key=lambda feature: len(feature.levels))
    if count > MAX_FEATURES:
        raise _too_many_features(count, widest.name, len(widest.levels) - 1)
    if most_values is not None and rows * count > most_values:
        cause = f": {quote(widest.name)} makes {len(widest.levels) - 1}" if widest.levels else ""
        raise DataError(
            f"{rows:,} rows of {count} features make {rows * count:,} values, and the limit here is "
            f"{most_values:,}. Keep at most {most_values // count:,} rows, or leave out columns{cause}.",
            "features",
        )


def _is_constant(values: NDArray[np.number]) -> bool:
    low, high = float(values.min()), float(values.max())
    return high - low <= ROUNDING * max(abs(low), abs(high))


def _too_many_features(count: int, widest: str, its_count: int) -> DataError:
    cause = f" The levels of {quote(widest)} alone make {its_count:,}." if its_count > 1 else ""
    return DataError(
        f"The chosen columns make {count:,} features, and the limit is {MAX_FEATURES}.{cause} Choose fewer.",
        "features",
    )
