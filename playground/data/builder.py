"""From a Table and the user's choices to a Dataset."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .column import MAX_SPELLINGS, Column
from .dataset import DataError, Dataset, DroppedRow, Feature
from .defaults import default_features, default_target
from .labels import Labels
from .limits import MAX_FEATURES
from .matrix import fill_matrix, matrix_names, redundant_columns
from .options import Choices
from .table import Table
from .target import all_classes, check_classes, check_strays
from .wording import counted, quote, quote_all, require_name

SMALLEST = 1e-100
ROUNDING = 1e-15  # values this close, for their size, are one value


def build(table: Table, choices: Choices = Choices()) -> Dataset:
    _check_shape(table)
    likeliest = default_target(table)
    target = likeliest if choices.target is None else table.column(choices.target, "target")
    categories = {table.column(name, "categories") for name in choices.categories or ()}
    notes = list(table.notes)
    if target is likeliest:
        notes.append(f"The target is {quote(target.name)}, the column that looks most like an outcome.")

    labels, class_notes = all_classes(table, target, choices.cuts, choices.decimal, target in categories)
    if len(labels.names) == 1:
        check_classes(target, labels, ~target.unusable)
    columns, column_notes = _feature_columns(table, target, choices.features, categories)
    if choices.classes is not None:
        kept = {require_name(name, labels.names, "class", "classes") for name in choices.classes}
        labels = labels.only([name for name in labels.names if name in kept])
    rows, dropped = _usable_rows(table, target, labels, columns)

    lost_classes = [name for name, count in zip(labels.names, labels.counts(rows), strict=True) if not count]
    labels = labels.only(labels.present(rows))
    check_classes(target, labels, rows)
    if choices.classes is None and not choices.cuts:
        check_strays(table, target, labels, rows)
    labels, positive_note = _positive_last(labels, choices.positive)
    notes += [*class_notes, *_merge_notes(target, labels), positive_note, *column_notes]
    if lost_classes:
        notes.append(f"No usable row is {quote_all(lost_classes)}, so that is not a class.")

    features, X, feature_notes = _features(table, columns, categories, rows, choices.decimal)
    if dropped:
        first = dropped[0]
        notes.append(
            f"Dropped {counted(len(dropped), 'row')}, starting with line {first.line}: {first.reason}."
        )
    return Dataset(
        X=X,
        y=labels.codes[rows].astype(np.intp),
        feature_names=matrix_names(features),
        class_names=list(labels.names),
        target_name=target.name,
        features=tuple(features),
        notes=(*notes, *feature_notes),
        dropped=tuple(dropped),
        ids=table.lines[rows],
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


def _feature_columns(
    table: Table, target: Column, wanted: Sequence[str] | None, categories: set[Column]
) -> tuple[list[Column], list[str]]:
    columns, reasons = default_features(table, target)
    if wanted is not None:
        columns = list(dict.fromkeys(table.column(name, "features") for name in wanted))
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
    decimal: str | None,
) -> tuple[list[Feature], NDArray[np.float64], list[str]]:
    features: list[Feature] = []
    sources: list[NDArray[np.number]] = []
    notes: list[str] = []
    source: NDArray[np.number]
    for column in columns:
        if _has_levels(column, categories):
            labels = column.labels.only(column.labels.present(rows))
            feature, source = Feature(column.name, labels.names), labels.codes
            reference = f"The levels of {quote(column.name)} are compared with {quote(labels.names[0])}."
            remarks = [*_merge_notes(column, labels), reference]
        else:
            feature, (source, remarks) = Feature(column.name), table.numbers(column, decimal)
        used = source if rows.all() else source[rows]
        if _is_constant(used):
            notes.append(f"{quote(column.name)} was left out: it has the same value in every usable row.")
        elif np.abs(used).max() < SMALLEST:
            raise DataError(
                f"{quote(column.name)} is below {SMALLEST:g} throughout, so its weight would overflow. "
                "Multiply it by a power of ten, or leave it out.",
                "features",
            )
        else:
            features.append(feature)
            sources.append(source)
            notes += remarks
    if not features:
        raise DataError(" ".join([*notes[:5], "Choose a feature that varies."]), "features")

    names = matrix_names(features)
    if len(names) > MAX_FEATURES:
        widest = max(features, key=lambda feature: len(feature.levels))
        raise _too_many_features(len(names), widest.name, len(widest.levels) - 1)
    X = fill_matrix(features, sources, rows)
    if redundant := [names[index] for index in redundant_columns(X)]:
        notes.append(
            f"Redundant: {quote_all(redundant)} can be worked out exactly from the features before, so the "
            "weights are not unique. The fit is the same without."
        )
    return features, X, notes


def _is_constant(values: NDArray[np.number]) -> bool:
    low, high = float(values.min()), float(values.max())
    return high - low <= ROUNDING * max(abs(low), abs(high))


def _too_many_features(count: int, widest: str, its_count: int) -> DataError:
    cause = f" The levels of {quote(widest)} alone make {its_count:,}." if its_count > 1 else ""
    return DataError(
        f"The chosen columns make {count:,} features, and the limit is {MAX_FEATURES}.{cause} Choose fewer.",
        "features",
    )
