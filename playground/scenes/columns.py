"""Each column as it was understood, with the controls that change that."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from playground import data
from playground.scenes.controls import Bars, Button, Control, Item, Remark, Row, Section, as_named
from playground.scenes.file_controls import choice, table_if_any
from playground.study import tables
from playground.study.events import Choose, Set
from playground.study.inputs import inputs_of
from playground.study.state import Upload
from playground.study.study import Study

PAGE_COLUMNS = 12
BARS = 12
HEADINGS = ("Name", "Role", "Read as", "Compared with", "Values")
ROLES = {
    "outcome": "Outcome",
    "feature": "Feature",
    "left out": "Left out",
    "count": "Count",
    "trials": "Total",
    "failures": "Failures",
}
COUNTING_ROLES = ("count", "trials", "failures")
KINDS = {"number": "Number", "category": "Category"}
ANSWERED = ("missing", "meanings", "skip", "numbers", "counts", "trials", "failures")


def columns_section(study: Study) -> list[Item]:
    upload = study.state.upload_in_hand
    if upload is None:
        return [_headings(), *_built_in_columns(study)]
    if table_if_any(upload, study) is None:
        return []
    columns = tables.columns_of(upload, study.cache)
    starts = range(0, len(columns), PAGE_COLUMNS)
    first = study.state.place.first_column if study.state.place.first_column in starts else 0
    pages = {
        start: f"{columns[start].name} to {columns[start : start + PAGE_COLUMNS][-1].name}"
        for start in starts
    }
    pager = Control("pick", f"Which of the {len(columns)} columns", Set("first_column", first), pages)
    # A row with no outcome, such as a total, is no case, and would only distort the others' pictures.
    cases = ~tables.interpretation_of(upload, study.cache).plan.target.unusable
    return [
        Section([pager] if len(pages) > 1 else []),
        _headings(),
        Section([_column(column, upload, cases) for column in columns[first : first + PAGE_COLUMNS]]),
        Section(list(_names_and_gaps(study, upload)), "Class names and missing values"),
    ]


def _headings() -> Row:
    return Row([[Remark(heading)] for heading in HEADINGS])


def _column(column: "data.ColumnSummary", upload: Upload, cases: NDArray[np.bool_]) -> Row:
    def control(
        kind: str, label: str, name: str, value: str, options: dict[str, str] | None = None
    ) -> Control:
        return replace(choice(kind, f"{label} {column.name}", name, value, options, column.name), bare=True)

    may_count = column.kind == "number" or column.role in COUNTING_ROLES
    roles = {role: label for role, label in ROLES.items() if may_count or role not in COUNTING_ROLES}
    kind = (
        control("pick", "Kind of", "kind", column.kind, KINDS)
        if column.switchable
        else Remark(column.kind.title())
    )
    wanted = dict(upload.choices.references or ()).get(column.name, "")
    is_compared = column.role == "feature" and len(column.levels) > 1
    compared = is_compared and (wanted if wanted in column.levels else column.levels[0])
    reference = (
        [control("pick", "Reference level of", "references", compared, as_named(column.levels))]
        if compared
        else []
    )
    gaps = int((column.column.unusable & (cases | (column.role == "outcome"))).sum())
    notes = [f"{gaps:,} gap{'s' * (gaps > 1)}"] * bool(gaps) + [column.reason] * bool(column.reason)
    meanings = [(cell, meant) for name, cell, meant in upload.choices.meanings or () if name == column.name]
    notes += [f"{cell or 'blank'} means {meant or 'missing'}" for cell, meant in meanings]
    return Row(
        [
            [replace(control("text", "Name of", "names", column.shown), placeholder=column.name)],
            [control("pick", "Role of", "role", column.role, roles)],
            [kind],
            reference,
            [
                Bars(_bars(column, cases), f"The values of {column.name}"),
                *([Remark("; ".join(notes))] if notes else []),
            ],
        ]
    )


def _bars(summary: "data.ColumnSummary", cases: NDArray[np.bool_]) -> list[int]:
    column = summary.column
    if summary.kind == "number":
        values = column.numbers.values[cases & ~column.unusable]
        return _histogram(values, min(BARS, column.distinct)) if len(values) else []
    return list(column.labels.counts(cases).values())[:BARS] if summary.levels else []


def _histogram(values: NDArray[np.floating], bars: int = BARS) -> list[int]:
    # Measured from the least, since narrow bins far from zero cannot be told apart.
    return [int(count) for count in np.histogram(values.astype(float) - values.min(), bars)[0]]


def _names_and_gaps(study: Study, upload: Upload) -> Iterator[Item]:
    names = dict(upload.choices.class_names or ())
    for name in tables.classes_of(upload, study.cache):
        yield choice("text", f"Name of the class {name}", "class_names", names.get(name, name), of=name)
    missing = choice("text", "Also means missing", "missing", "; ".join(upload.choices.missing or ()))
    yield replace(
        missing, placeholder="999; absent", help="In any column, beside empty cells and marks such as NA."
    )
    if any(getattr(upload.choices, name) is not None for name in ANSWERED):
        yield Button("Drop my choices and ask again", Choose("afresh", None))


def _built_in_columns(study: Study) -> Iterator[Row]:
    whole, used = study.built_in, study.dataset
    roles = {role: ROLES[role] for role in ("feature", "left out")}
    in_use = {each.name: each for each in study.plain_task.inputs}
    for each in inputs_of(whole, whole.X):
        name, is_used = each.name, each.name in in_use
        role = Control(
            "pick",
            f"Role of {name}",
            Set("role", "feature" if is_used else "left out", name),
            roles,
            bare=True,
        )
        shown, X = (in_use[name], used.X) if is_used else (each, whole.X)
        heights = (
            np.bincount(shown.level_of(X), whole.counts).tolist()
            if each.levels
            else _histogram(X[:, shown.columns[0]])
        )
        bars = Bars(heights, f"The values of {name}")
        yield Row(
            [
                [Remark(name, "plain")],
                [role if len(whole.features) > 1 else Remark("Feature")],
                [Remark("Category" if each.levels else "Number")],
                [Remark(level) for level in each.levels[:1]],
                [bars],
            ]
        )
    bars = Bars(np.bincount(used.y, used.counts).tolist(), f"The classes of {used.target_name}")
    yield Row([[Remark(used.target_name, "plain")], [Remark("Outcome")], [Remark("Category")], [], [bars]])
