"""Taking in the visitor's own file. Whatever goes wrong, the data that was there stays."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground import data, engine
from playground.data import DataError, Reading
from playground.scenes.settings import OWN, Training
from playground.ui import process, room
from playground.ui.visit import Upload, Visit

LARGEST_FIRST_RATE = 2.0  # any faster, and there is little to watch
LARGE_BYTES = 1_000_000
UNDO_DEPTH = 20
PRIVACY = (
    "The computer that runs this app receives your file: on a hosted copy, that is the host's server. "
    "It is held in memory for your visit alone, and dropped about two minutes after you leave."
)

_one_large_file_at_a_time = threading.Lock()  # reading takes several times a file's size in memory


def file_picker(visit: Visit, label: str, take: Callable[[str, bytes], None]) -> None:
    """An uploader that hands its file over and empties itself, so that files never pile up in memory."""
    key = f"file-{label}-{visit.files_taken}"

    def hand_over() -> None:
        file, context = st.session_state[key], get_script_run_ctx()
        if file is not None and context is not None:
            visit.files_taken += 1
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
            take(file.name, file.getvalue())

    st.file_uploader(label, key=key, on_change=hand_over, help=PRIVACY)


def file_box(visit: Visit) -> None:
    file_picker(visit, "CSV, text or Excel file", lambda name, content: read(visit, name, content))


def read(visit: Visit, name: str, content: bytes | str) -> None:
    upload = Upload(name, content, None, Reading(), revision=_next_revision(visit))
    _lay_out(visit, upload)
    problem = visit.upload_problem
    if problem and problem.choice and (visit.upload is None or visit.upload.content is not content):
        visit.upload = upload  # another sheet or separator may still read it


def reread(visit: Visit, **changes: Any) -> None:
    """The current file again, laid out another way."""
    if upload := visit.upload:
        _lay_out(visit, replace(upload, reading=replace(upload.reading, **changes), choices=data.Choices()))
        visit.serial += 1


@contextmanager
def taking_in(visit: Visit, content: bytes | str) -> Iterator[None]:
    """Around the reading of any file. Raises a DataError if the server has no room for it."""
    large = len(content) > LARGE_BYTES
    with (
        st.spinner("Reading your file…", show_time=True),
        _one_large_file_at_a_time if large else nullcontext(),
    ):
        room.admit(visit, len(content))
        if large and _is_large(visit.upload_in_use):
            _make_way(visit)
        try:
            yield
        finally:
            if large:
                process.trim()


def _is_large(upload: Upload | None) -> bool:
    return upload is not None and len(upload.content) > LARGE_BYTES


def _make_way(visit: Visit) -> None:
    """The file in use is kept until the new one is read, but what was worked out from it need not be."""
    visit.remembered.clear()
    if visit.upload and visit.upload.table:
        for column in visit.upload.table.columns.values():
            column.forget_answers()
    process.release_unused()


def _lay_out(visit: Visit, upload: Upload) -> None:
    try:
        with taking_in(visit, upload.content):
            edit_cells(visit, upload, data.read_table(upload.content, upload.reading))
    except DataError as problem:
        visit.upload_problem = _without_frames(problem)


def edit_cells(visit: Visit, upload: Upload, table: data.Table) -> None:
    earlier = (*upload.earlier, (upload.revision, upload.table)) if upload.table else ()
    depth = 1 if _is_large(upload) else UNDO_DEPTH
    adopt(visit, replace(upload, table=table, revision=_next_revision(visit), earlier=earlier[-depth:]))


def undo(visit: Visit) -> None:
    if (upload := visit.upload) and upload.earlier:
        revision, table = upload.earlier[-1]
        adopt(visit, replace(upload, table=table, revision=revision, earlier=upload.earlier[:-1]))


def change_choices(visit: Visit, **changes: Any) -> None:
    if upload := visit.upload:
        adopt(visit, replace(upload, choices=replace(upload.choices, **changes)))


def go_back(visit: Visit) -> None:
    if visit.upload_in_use:
        adopt(visit, visit.upload_in_use)


def adopt(visit: Visit, upload: Upload) -> None:
    """Show the upload's controls, and make it the chosen data if it gives a data set."""
    visit.upload = upload
    if upload.table is None:
        return
    try:
        dataset = data.build(upload.table, upload.choices)
    except DataError as problem:
        visit.upload_problem = _without_frames(problem)
        return
    same_file = not visit.waiting_upload
    same_names = visit.own is not None and _names(visit.own) == _names(dataset)
    replaces_much = _is_large(visit.upload_in_use)
    visit.own, visit.upload_in_use, visit.upload_problem = dataset, upload, None
    visit.drop_workings()
    if replaces_much:
        process.release_unused()
    visit.own_rows = upload.revision, data.suggest(upload.table, upload.choices)
    visit.own_settings = _suitable_settings(dataset)
    if not same_file or visit.settings.data != OWN:
        visit.choose_data(OWN)
        return
    visit.choose()  # sets aside edits that were made on other rows
    if not same_names:
        visit.forget("start", "student", "across", "up", "versus", "pins")


def _names(dataset: data.Dataset) -> tuple[list[str], list[str]]:
    return dataset.feature_names, dataset.class_names


def forget_file(visit: Visit) -> None:
    if visit.settings.data == OWN:
        visit.forget("edits")
        visit.choose_data(visit.usual_data)
    visit.upload = visit.upload_in_use = visit.upload_problem = visit.own = visit.new_rows = None
    visit.drop_workings()
    process.release_unused()


def _next_revision(visit: Visit) -> int:
    visit.serial += 1
    return visit.serial


def _suitable_settings(dataset: data.Dataset) -> dict[str, Any]:
    rate = engine.steady_rate(dataset.X, dataset.y)
    epochs = engine.affordable_epochs(len(dataset.y), len(dataset.feature_names), len(dataset.class_names))
    return {"rate": min(rate, LARGEST_FIRST_RATE), "epochs": min(Training.epochs, epochs)}


def _without_frames(problem: DataError) -> DataError:
    """A traceback would keep the whole file alive."""
    return DataError(str(problem), problem.choice)
