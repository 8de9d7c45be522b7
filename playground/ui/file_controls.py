"""The choices that turn a file into a data set, each showing its current value."""

import re
from typing import Any

import streamlit as st

from playground import data
from playground.data.workbook import is_workbook
from playground.ui import uploads
from playground.ui.controls import mirror
from playground.ui.visit import Upload, Visit
from playground.ui.words import verbatim

AUTOMATIC = "Work it out"
DECIMAL_MARKS = {None: AUTOMATIC, ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def problem(visit: Visit) -> None:
    if visit.upload_problem:
        st.error(f"{verbatim(str(visit.upload_problem))}\n\nThe data on screen is as it was.")
        if visit.upload_in_use:
            st.button("Go back to the data in use", on_click=uploads.go_back, args=(visit,))


def model_choices(visit: Visit) -> None:
    upload = visit.upload
    if upload is None or upload.table is None:
        return
    table, names = upload.table, list(upload.table.columns)
    choices, target = data.suggest(table, upload.choices), data.describe_target(table, upload.choices)

    def choice(name: str, value: object, convert: Any = lambda value: value) -> dict[str, Any]:
        key = f"choice-{name}-{upload.revision}"
        return mirror(key, value, lambda new: uploads.change_choices(visit, **{name: convert(new)}))

    st.caption(verbatim(upload.name))
    st.selectbox(
        "Target",
        names,
        **mirror(f"target-{upload.revision}", choices.target, lambda name: _set_target(visit, name)),
    )
    if target.range and (target.needs_cuts or choices.cuts or len(target.class_names) > 2):
        typed = "; ".join(f"{cut:.12g}" for cut in choices.cuts or ())
        st.text_input(
            "Pass mark, or grade bands",
            placeholder="50, or 40; 70",
            help=f"From {target.range[0]:g} to {target.range[1]:g}. A score on a mark is in the upper class.",
            **mirror(f"cuts-{upload.revision}", typed, lambda text: _set_cuts(visit, text)),
        )
    others = [name for name in names if name != choices.target]
    st.multiselect("Features", others, wrap=True, **choice("features", list(choices.features or ()), tuple))
    kept = list(choices.classes or target.class_names)
    if len(target.class_names) > 2:

        def keep(classes: list[str]) -> None:
            uploads.change_choices(visit, classes=tuple(classes) or None, positive=None)

        st.multiselect(
            "Classes to keep",
            target.class_names,
            wrap=True,
            **mirror(f"classes-{upload.revision}", kept, keep),
        )
        if _asks_for(visit, "classes"):
            st.button("Keep these classes", on_click=keep, args=(kept,))
    if choices.positive:
        st.selectbox("Positive class", kept, **choice("positive", choices.positive))
    if upload.choices.decimal or _asks_for(visit, "decimal") or visit.page == "data":
        marks = list(DECIMAL_MARKS)
        st.selectbox(
            "Decimal mark",
            marks,
            format_func=DECIMAL_MARKS.__getitem__,
            placeholder=AUTOMATIC,
            **choice("decimal", choices.decimal),
        )
    if visit.page == "data":
        numeric = [name for name, column in table.columns.items() if column.kind != "text"]
        chosen = [name for name in choices.categories or () if name in numeric]
        st.multiselect("Numbers to read as categories", numeric, **choice("categories", chosen, tuple))


def layout_choices(visit: Visit, upload: Upload) -> None:
    used = upload.table.reading if upload.table else upload.reading

    def control(name: str, value: object) -> dict[str, Any]:
        return mirror(
            f"layout-{name}-{visit.serial}", value, lambda new: uploads.reread(visit, **{name: new})
        )

    def pick(name: str, label: str, options: dict[Any, str]) -> None:
        value = getattr(used, name)
        options = options if value is None or value in options else {value: str(value)} | options
        st.selectbox(
            label, list(options), None, options.__getitem__, placeholder=AUTOMATIC, **control(name, value)
        )

    workbook = isinstance(upload.content, bytes) and is_workbook(upload.content)
    if workbook and upload.table:
        pick("sheet", "Sheet", {name: name for name in upload.table.sheets})
    elif workbook:
        st.text_input("Sheet", **control("sheet", ""))
    pick("header", "First row", {True: "Column names", False: "Data"})
    if not workbook:
        pick("separator", "Separator", dict(data.SEPARATORS))
    if not workbook and isinstance(upload.content, bytes):
        pick("encoding", "Encoding", {name: name for name in data.ENCODINGS})


def _asks_for(visit: Visit, choice: str) -> bool:
    return visit.upload_problem is not None and visit.upload_problem.choice == choice


def _set_target(visit: Visit, name: str) -> None:
    chosen = visit.upload.choices.features if visit.upload else None
    features = tuple(kept for kept in chosen or () if kept != name) or None
    uploads.change_choices(visit, target=name, features=features, positive=None, cuts=None, classes=None)


def _set_cuts(visit: Visit, text: str) -> None:
    parts = [part for part in re.split(r",?\s+|;", text.strip()) if part]
    try:
        # With nothing else between them, "40,70" could be two marks or one.
        if len(parts) == 1 and re.search(r",\d\d", parts[0]):
            raise ValueError(text)
        cuts = tuple(float(part.replace(",", ".").removesuffix("%")) for part in parts)
    except ValueError:
        visit.upload_problem = data.DataError(
            f"“{text}” is not clear. Type marks such as 49.5, or 40; 70.", "cuts"
        )
    else:
        uploads.change_choices(visit, cuts=cuts or None, positive=None, classes=None)
