"""What happens to the visitor's files. Whatever goes wrong, the data in use stays."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playground.data import Choices, DataError, Reading
from playground.study import tables
from playground.study.cache import Cache
from playground.study.choosing import chosen, with_columns_renamed
from playground.study.events import Bring, Choose
from playground.study.pages import usual_data
from playground.study.picks import with_other_columns
from playground.study.settings import OWN, names_of
from playground.study.state import File, LastUse, State, Upload
from playground.study.study import Study
from playground.study.switching import (
    NAMING_CLASSES,
    with_data,
    with_data_again,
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
    if asked := _earlier_version(state, file):
        upload = replace(asked, file=file, edits=())  # its lines may have moved
    return adopt(replace(study, state=state), upload)


def _earlier_version(state: State, file: File) -> Upload | None:
    """The upload that the page is asking for, if this is that file saved again."""
    asked = state.upload_in_use
    return asked if asked and asked.file.content is None and asked.file.name == file.name else None


def _known(state: State, is_it: Callable[[Upload], bool]) -> Upload | None:
    """The latest such upload, with all that was done to it."""
    uploads = [state.draft, *(each for setup in state.setups for each in (setup.upload, setup.draft))]
    return next((upload for upload in uploads if upload and is_it(upload)), None)


def adopt(study: Study, upload: Upload) -> State:
    """Put the upload to use if it gives a data set. Otherwise it waits as the draft."""
    state = study.state
    if tables.problem_of(upload, study.cache):
        return replace(state, draft=upload)
    after = replace(state, upload=upload, draft=None)
    if _earlier_version(state, upload.file):
        return after  # the settings were made for it
    if state.awaits_file:
        return with_their_edits(state, replace(after, awaits_file=False).with_settings(data=OWN))
    if not state.upload_in_use or state.upload_in_use.file.digest != upload.file.digest:
        return with_data_again(replace(study, state=after), OWN)
    old, new = study.dataset, tables.dataset_of(upload, study.cache)
    after = with_other_columns(study, after) if old.feature_names != new.feature_names else after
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
        upload = replace(upload, choices=chosen(upload, event, study.cache))
    return replace(state, new_rows=upload) if event.new_rows else adopt(study, upload)


def accept(study: Study, label: str) -> State:
    """An answer to a question that has been settled meanwhile does nothing."""
    draft = study.state.draft
    question = draft and tables.problem_of(draft, study.cache)
    answer = next((each for each in question.answers if each.label == label), None) if question else None
    if draft is None or answer is None:
        return study.state
    of_reading = {name: value for name, value in answer.changes.items() if name in names_of(Reading)}
    of_choices = {name: value for name, value in answer.changes.items() if name not in of_reading}
    reading, choices = replace(draft.reading, **of_reading), replace(draft.choices, **of_choices)
    return adopt(study, replace(draft, reading=reading, choices=choices))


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


def with_last_use(state: State) -> State:
    """The file in use always carries the settings, so it has them in whichever way it is left."""
    if (upload := state.upload_in_use) is None:
        return state
    return replace(state, upload=replace(upload, last_use=LastUse(state.settings, state.suggested)))


def with_needed_contents(state: State) -> State:
    """Those in use, and small ones for Undo. If Undo brings back another, the page asks for it."""
    needed = {file.digest for file in (*state.files, state.course) if file} | small_contents(state).keys()
    return state.with_contents({digest: held for digest, held in state.contents.items() if digest in needed})


def small_contents(state: State) -> dict[str, bytes]:
    """The files that a tab keeps, and that Undo can bring back without asking for them."""
    kept: dict[str, bytes] = {}
    for digest, content in state.contents.items():
        if len(content) <= min(SMALL_FILE_BYTES, SMALL_FILES_BYTES - sum(map(len, kept.values()))):
            kept[digest] = content
    return kept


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
            return with_columns_renamed(reread, dict(zip(old, new, strict=True)))
        if not set(upload.choices.features or ()) & set(new):
            return replace(reread, choices=Choices())
    return reread
