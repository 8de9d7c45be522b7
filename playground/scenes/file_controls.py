"""The choices that turn a file into a data set, each showing its current value."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from playground import data
from playground.scenes.controls import Button, Control, FileBox, Item, Line, Remark, Section, as_named
from playground.study import tables
from playground.study.events import Accept, Choose, DropDraft, ForgetFile, Value
from playground.study.state import Upload
from playground.study.study import Study

FILE_BOX = FileBox("CSV, text or Excel file")
NEW_ROWS_BOX = FileBox("A file of new rows, with the same feature columns", new_rows=True)
AUTOMATIC = "Work it out"
DECIMAL_MARKS = {"": AUTOMATIC, ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def question(study: Study) -> list[Item]:
    """Why the latest file, or the latest change to it, is not in use, and the ways on from there."""
    state, in_use = study.state, study.state.upload_in_use
    if not state.draft or not (problem := tables.problem_of(state.draft, study.cache)):
        return []
    name = state.draft.file.name
    what = f"your latest change to {name}" if in_use and in_use.file == state.draft.file else name
    where = "" if state.page == "data" or problem.answers else " The Data page has all the file's controls."
    text = f"{problem}\n\nNot in use yet: {what} (this page shows the earlier data).{where}"
    answers = [
        Button(answer.label, Accept(answer.label), look="plain" if position else "likely")
        for position, answer in enumerate(problem.answers)
    ]
    back = Button("Go back to the data in use", DropDraft())
    return [Remark(text, "info" if answers else "error"), Line([*answers, back])]


def model_choices(study: Study) -> Section:
    upload = study.state.upload_in_hand
    return Section(list(_choices(study, upload)) if upload and table_if_any(upload, study) else [])


def swap_button(study: Study) -> list[Item]:
    upload = study.state.upload_in_use
    if (
        upload is None
        or study.state.draft
        or not (positive := tables.choices_of(upload, study.cache).positive)
    ):
        return []
    other = [name for name in tables.classes_of(upload, study.cache) if name != positive]
    return [Button("Swap the classes", Choose("positive", name), look="quiet") for name in other[:1]]


def table_if_any(upload: Upload, study: Study) -> "data.Table | None":
    try:
        return tables.table_of(upload, study.cache)
    except data.DataError:
        return None


def _choices(study: Study, upload: Upload) -> Iterator[Item]:
    understood = tables.interpretation_of(upload, study.cache)
    choices, classes = understood.choices, understood.class_names
    roles = {column.name: column.role for column in understood.columns}
    shown = {column.name: column.shown for column in understood.columns}
    yield Remark(upload.file.name)
    outcome = next((name for name in roles if roles[name] == "outcome"), None)
    yield choice("pick", "Target", "target", outcome, shown)
    if understood.range and (understood.needs_cuts or choices.cuts or len(classes) > 2):
        (low, high), typed = understood.range, "; ".join(f"{cut:.12g}" for cut in choices.cuts or ())
        yield replace(
            choice("text", "Pass mark, or grade bands", "cuts", typed),
            placeholder="50, or 40; 70",
            help=f"From {low:g} to {high:g}. A score on a mark is in the upper class.",
        )
    others = {name: shown[name] for name in roles if roles[name] in ("feature", "left out")}
    features = tuple(name for name in choices.features or others if roles[name] == "feature")
    yield choice("picks", "Features", "features", features, others)
    kept, called = choices.classes or classes, dict(choices.class_names or ())
    if len(classes) > 2 or kept != classes:
        yield choice("picks", "Classes to keep", "classes", kept, as_named(classes))
    if choices.positive:
        labels = {name: called.get(name, name) for name in kept}
        yield choice("pick", "Positive class", "positive", choices.positive, labels)
    problem = tables.problem_of(upload, study.cache)
    if choices.decimal or (problem and problem.choice == "decimal") or study.state.page == "data":
        yield choice("pick", "Decimal mark", "decimal", choices.decimal or "", DECIMAL_MARKS)


def layout_section(study: Study) -> Section:
    state, upload = study.state, study.state.upload_in_hand
    items: list[Item] = []
    if upload and upload.file.content is not None:
        unreadable = table_if_any(upload, study) is None
        items.append(Section(list(_layout(study, upload)), "How the file is laid out", unreadable))
    if any(setup.uploads for setup in state.setups):
        items.append(Button("Forget my file", ForgetFile()))
    return Section(items)


def _layout(study: Study, upload: Upload) -> Iterator[Control]:
    table = table_if_any(upload, study)
    used = table.reading if table else upload.reading

    def pick(name: str, label: str, options: dict[Any, str]) -> Control:
        value = getattr(used, name)
        options = options if value is None or value in options else {value: str(value)} | options
        return replace(choice("pick", label, name, value, options), placeholder=AUTOMATIC)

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
    controls = [choice("pick", "Its decimal mark", "decimal", upload.choices.decimal or "", DECIMAL_MARKS)]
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
        return choice("text", "Sheet", "sheet", upload.reading.sheet or "")
    return choice("pick", "Sheet", "sheet", table.reading.sheet, as_named(table.sheets))


def _is_workbook(upload: Upload) -> bool:
    return not upload.file.pasted and data.is_workbook(upload.file.content or b"")


def choice(
    kind: Any, label: str, name: str, value: Value, options: Mapping[Any, str] | None = None, of: str = ""
) -> Control:
    return Control(kind, label, Choose(name, value, of=of), options or {})
