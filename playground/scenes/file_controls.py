"""The choices that turn a file into a data set, each showing its current value."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from playground import data
from playground.scenes.controls import Button, Control, FileBox, Item, Remark, Section, as_named
from playground.study import tables
from playground.study.events import Choose, DropDraft, ForgetFile, Value
from playground.study.state import Upload
from playground.study.study import Study

FILE_BOX = FileBox("CSV, text or Excel file")
NEW_ROWS_BOX = FileBox("A file of new rows, with the same feature columns", new_rows=True)
AUTOMATIC = "Work it out"
DECIMAL_MARKS = {"": AUTOMATIC, ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def model_choices(study: Study) -> list[Item]:
    state, upload = study.state, study.state.upload_in_hand
    problem = state.draft and tables.problem_of(state.draft, study.cache)
    refusal: list[Item] = []
    if problem:
        refusal = [Remark(f"{problem}\n\nThe data on screen is as it was.", "error")]
        refusal.append(Button("Go back to the data in use", DropDraft()))
    readable = upload and table_if_any(upload, study)
    asked = problem.choice if problem else None
    return [Section(refusal), Section(list(_choices(study, upload, asked)) if upload and readable else [])]


def table_if_any(upload: Upload, study: Study) -> "data.Table | None":
    try:
        return tables.table_of(upload, study.cache)
    except data.DataError:
        return None


def _choices(study: Study, upload: Upload, asked: str | None) -> Iterator[Item]:
    table, choices = tables.table_of(upload, study.cache), tables.choices_of(upload, study.cache)
    target = study.cache.own(upload, "target", None, lambda: data.describe_target(table, upload.choices))
    names, on_data_page = list(table.columns), study.state.page == "data"
    yield Remark(upload.file.name)
    yield _choice("pick", "Target", "target", choices.target, as_named(names))
    if target.range and (target.needs_cuts or choices.cuts or len(target.class_names) > 2):
        typed = "; ".join(f"{cut:.12g}" for cut in choices.cuts or ())
        yield replace(
            _choice("text", "Pass mark, or grade bands", "cuts", typed),
            placeholder="50, or 40; 70",
            help=f"From {target.range[0]:g} to {target.range[1]:g}. A score on a mark is in the upper class.",
        )
    others = as_named([name for name in names if name != choices.target])
    yield _choice("picks", "Features", "features", choices.features or (), others)
    kept = choices.classes or target.class_names
    if len(target.class_names) > 2 or kept != target.class_names:
        yield _choice("picks", "Classes to keep", "classes", kept, as_named(target.class_names))
        if asked == "classes":
            yield Button("Keep these classes", Choose("classes", kept))
    if choices.positive:
        yield _choice("pick", "Positive class", "positive", choices.positive, as_named(kept))
    if choices.decimal or asked == "decimal" or on_data_page:
        yield _choice("pick", "Decimal mark", "decimal", choices.decimal or "", DECIMAL_MARKS)
    if on_data_page:
        numeric = [name for name, column in table.columns.items() if column.kind != "text"]
        chosen = tuple(name for name in choices.categories or () if name in numeric)
        yield _choice("picks", "Numbers to read as categories", "categories", chosen, as_named(numeric))


def layout_section(study: Study) -> Section:
    state, upload = study.state, study.state.upload_in_hand
    items: list[Item] = []
    if upload and upload.file.content is not None:
        unreadable = table_if_any(upload, study) is None
        items.append(Section(list(_layout(study, upload)), "How the file is laid out", unreadable))
    if any(state.known_uploads):
        items.append(Button("Forget my file", ForgetFile()))
    return Section(items)


def _layout(study: Study, upload: Upload) -> Iterator[Control]:
    table = table_if_any(upload, study)
    used = table.reading if table else upload.reading

    def pick(name: str, label: str, options: dict[Any, str]) -> Control:
        value = getattr(used, name)
        options = options if value is None or value in options else {value: str(value)} | options
        return replace(_choice("pick", label, name, value, options), placeholder=AUTOMATIC)

    workbook = _is_workbook(upload)
    if workbook:
        yield _sheet(upload, table)
    yield pick("header", "First row", {True: "Column names", False: "Data"})
    if not workbook:
        yield pick("separator", "Separator", dict(data.SEPARATORS))
    if not workbook and not upload.file.pasted:
        yield pick("encoding", "Encoding", as_named(data.ENCODINGS))


def new_rows_choices(study: Study) -> list[Item]:
    upload = study.state.new_rows
    if upload is None:
        return []
    table = table_if_any(upload, study)
    controls = [_choice("pick", "Its decimal mark", "decimal", upload.choices.decimal or "", DECIMAL_MARKS)]
    if _is_workbook(upload):
        controls.insert(0, replace(_sheet(upload, table), label="Its sheet"))
    return [
        *(
            replace(control, event=Choose(control.event.name, control.event.value, True))
            for control in controls
        ),
        Button("Forget these rows", ForgetFile(new_rows=True)),
    ]


def _sheet(upload: Upload, table: "data.Table | None") -> Control:
    if table is None:
        return _choice("text", "Sheet", "sheet", upload.reading.sheet or "")
    return _choice("pick", "Sheet", "sheet", table.reading.sheet, as_named(table.sheets))


def _is_workbook(upload: Upload) -> bool:
    return not upload.file.pasted and data.is_workbook(upload.file.content or b"")


def _choice(
    kind: Any, label: str, name: str, value: Value, options: Mapping[Any, str] | None = None
) -> Control:
    return Control(kind, label, Choose(name, value), options or {})
