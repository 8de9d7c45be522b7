"""What happens to the visitor's files. Whatever goes wrong, the data in use stays."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playground.data import Choices, DataError, Reading
from playground.data.edits import CellEdit
from playground.study import tables
from playground.study.cache import Cache
from playground.study.events import Bring, Choose
from playground.study.pages import usual_data
from playground.study.settings import OWN, names_of
from playground.study.state import State, Upload
from playground.study.study import Study
from playground.study.switching import (
    NAMING_CLASSES,
    NAMING_COLUMNS,
    with_data,
    with_defaults,
    with_suggestions,
    with_their_edits,
)

SMALL_FILE_BYTES = 2**20
SMALL_FILES_BYTES = 3 * 2**20  # together; a tab's storage holds little more


def bring(study: Study, event: Bring) -> State:
    """A file that the state knows already comes back with its choices and edits."""
    file = event.file
    state = study.state.with_contents({**study.state.contents, file.digest: file.content or b""})
    if event.new_rows:
        return replace(state, new_rows=Upload(file))
    upload = replace(_known(state, lambda each: each.file.digest == file.digest) or Upload(file), file=file)
    asked = state.upload_in_use
    if asked and asked.file.content is None and asked.file.name == file.name:
        # It has been saved again since, so its lines may have moved.
        state, upload = replace(state, awaits_file=True), replace(asked, file=file, edits=())
    return adopt(replace(study, state=state), upload)


def _known(state: State, is_it: Callable[[Upload], bool]) -> Upload | None:
    """The latest such upload, with all that was done to it."""
    uploads = [state.draft, *(each for each in state.known_uploads if each is not state.new_rows)]
    return next((upload for upload in uploads if upload and is_it(upload)), None)


def adopt(study: Study, upload: Upload) -> State:
    """Put the upload to use if it gives a data set. Otherwise it waits as the draft."""
    state = study.state
    if tables.problem_of(upload, study.cache):
        return replace(state, draft=upload)
    after = replace(state, upload=upload, draft=None)
    if state.awaits_file:
        return with_their_edits(state, replace(after, awaits_file=False).with_settings(data=OWN))
    if not state.upload_in_use or state.upload_in_use.file.digest != upload.file.digest:
        return with_data(replace(study, state=after), OWN)
    old, new = study.dataset, tables.dataset_of(upload, study.cache)
    after = with_defaults(after, *(NAMING_COLUMNS if old.feature_names != new.feature_names else ()))
    after = with_defaults(after, *(NAMING_CLASSES if old.class_names != new.class_names else ()))
    return with_suggestions(replace(study, state=after))


def choose(study: Study, event: Choose) -> State:
    state = study.state
    upload = state.new_rows if event.new_rows else state.upload_in_hand
    if upload is None:
        return state
    if event.name == "sheet":
        upload = _other_sheet(study, upload, str(event.value))
    elif event.name in names_of(Reading):
        upload = _read_otherwise(upload, event.name, event.value, study.cache)
    else:
        upload = replace(upload, choices=_chosen(upload.choices, event.name, event.value))
    return replace(state, new_rows=upload) if event.new_rows else adopt(study, upload)


def forget(study: Study, new_rows: bool) -> State:
    """Files go for good, with their choices, edits and history. A refused one goes first, and alone."""
    state = study.state
    if state.draft and not new_rows:
        return replace(state, draft=None)
    if new_rows:
        history, undone = (
            tuple(
                replace(step, before=replace(step.before, new_rows=None))
                for step in steps
                if step.changed != ("new_rows",)
            )
            for steps in (state.history, state.undone)
        )
        return replace(state, new_rows=None, history=history, undone=undone)
    state = with_data(study, usual_data(state.page)) if state.upload_in_use else state
    return replace(state, upload=None, new_rows=None, history=(), undone=())


def with_needed_contents(state: State) -> State:
    """Those in use, and small ones for Undo. If Undo brings back another, the page asks for it."""
    needed = {upload.file.digest for upload in state.uploads} | small_contents(state).keys()
    return state.with_contents({digest: held for digest, held in state.contents.items() if digest in needed})


def small_contents(state: State) -> dict[str, bytes]:
    """The files that a tab keeps, and that Undo can bring back without asking for them."""
    kept: dict[str, bytes] = {}
    for digest, content in state.contents.items():
        if len(content) <= min(SMALL_FILE_BYTES, SMALL_FILES_BYTES - sum(map(len, kept.values()))):
            kept[digest] = content
    return kept


def _chosen(choices: Choices, name: str, value: Any) -> Choices:
    match name:
        case "target":
            features = tuple(kept for kept in choices.features or () if kept != value) or None
            return replace(choices, target=value, features=features, positive=None, cuts=None, classes=None)
        case "cuts":
            return replace(choices, cuts=_cuts(value), positive=None, classes=None)
        case "classes":
            return replace(choices, classes=value or None, positive=None)
        case "decimal":
            return replace(choices, decimal=value or None)
    return replace(choices, **{name: value})


def _cuts(text: str) -> tuple[float, ...] | None:
    parts = [part for part in re.split(r",?\s+|;", text.strip()) if part]
    # With nothing else between them, "40,70" could be two marks or one.
    if len(parts) != 1 or not re.search(r",\d\d", parts[0]):
        numbers = [part.replace(",", ".").removesuffix("%") for part in parts]
        if all(re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", number) for number in numbers):
            return tuple(map(float, numbers)) or None
    raise DataError(f"“{text}” is not clear. Type marks such as 49.5, or 40; 70.", "cuts")


def _other_sheet(study: Study, upload: Upload, sheet: str) -> Upload:
    """Each sheet has its own choices and edits."""

    def is_it(each: Upload) -> bool:
        with suppress(DataError):
            return each.file == upload.file and tables.table_as_read(each, study.cache).reading.sheet == sheet
        return False

    return _known(study.state, is_it) or Upload(upload.file, replace(upload.reading, sheet=sheet))


def _read_otherwise(upload: Upload, name: str, value: Any, cache: Cache) -> Upload:
    """Choices and edits follow their columns, though another encoding or first row renames those."""
    reread = replace(upload, reading=replace(upload.reading, **{name: value}))
    with suppress(DataError):
        old, new = (tables.table_as_read(each, cache).columns for each in (upload, reread))
        if len(old) == len(new):
            return _renamed(reread, dict(zip(old, new, strict=True)))
        if not set(upload.choices.features or ()) & set(new):
            return replace(reread, choices=Choices())
    return reread


def _renamed(upload: Upload, names: dict[str, str]) -> Upload:
    def each(columns: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return columns and tuple(names.get(name, name) for name in columns)

    was = upload.choices
    target = was.target and names.get(was.target, was.target)
    choices = replace(was, target=target, features=each(was.features), categories=each(was.categories))
    edits = tuple(
        CellEdit(edit.line, edit.cells and tuple((names.get(name, name), text) for name, text in edit.cells))
        for edit in upload.edits
    )
    return replace(upload, choices=choices, edits=edits)
