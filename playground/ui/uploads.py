"""Taking in the visitor's own file. Whatever goes wrong, the data that was there stays."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground import data, engine
from playground.data import DataError, Reading
from playground.data.arrow import pa
from playground.scenes.settings import OWN, Training
from playground.ui.visit import Upload, Visit

LARGEST_FIRST_RATE = 2.0  # any faster, and there is little to watch
LARGE_BYTES = 1_000_000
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


def read(visit: Visit, name: str, content: bytes | str, reading: Reading | None = None) -> None:
    """With `reading`, this is the current file again, laid out another way."""
    if len(content) <= LARGE_BYTES:
        return _read(visit, name, content, reading)
    st.toast("Reading your file…", icon="spinner", duration=2)
    visit.remembered.clear()
    visit.former_upload = None
    with _one_large_file_at_a_time:
        _read(visit, name, content, reading)
        if visit.upload_problem is None and reading is None:
            visit.former_upload = None  # Undo is not worth holding two files for
        pa.default_memory_pool().release_unused()


def _read(visit: Visit, name: str, content: bytes | str, reading: Reading | None) -> None:
    try:
        table = data.read_table(content, reading or Reading())
    except DataError as problem:
        visit.upload_problem = _without_frames(problem)
        if problem.choice and reading is None:  # another sheet or separator may still read it
            _replace_upload(visit, Upload(name, content, None, Reading()))
    else:
        _replace_upload(visit, Upload(name, content, table, reading or Reading(), revision=visit.serial))
        adopt(visit, fresh=True)


def reread(visit: Visit, **changes: Any) -> None:
    if upload := visit.upload:
        read(visit, upload.name, upload.content, replace(upload.reading, **changes))


def edit_cells(visit: Visit, upload: Upload, table: data.Table) -> None:
    _replace_upload(visit, replace(upload, table=table, revision=visit.serial))
    adopt(visit)


def undo(visit: Visit) -> None:
    _replace_upload(visit, visit.former_upload)
    adopt(visit)


def change_choices(visit: Visit, **changes: Any) -> None:
    if visit.upload:
        visit.upload = replace(visit.upload, choices=replace(visit.upload.choices, **changes))
        adopt(visit)


def adopt(visit: Visit, fresh: bool = False) -> None:
    """Make the upload the chosen data, if it gives a data set."""
    upload = visit.upload
    if upload is None or upload.table is None:
        return
    try:
        dataset = data.build(upload.table, upload.choices)
    except DataError as problem:
        visit.upload_problem = _without_frames(problem)
        return
    same_model = visit.own and (visit.own.feature_names, visit.own.class_names) == (
        dataset.feature_names,
        dataset.class_names,
    )
    visit.own, visit.own_rows, visit.upload_problem = dataset, (upload.revision, upload.choices), None
    visit.own_settings = _suitable_settings(dataset)
    if fresh or visit.settings.data != OWN:
        visit.choose_data(OWN)
    else:
        visit.choose()
        if not same_model:
            visit.forget("start", "student", "across", "up", "versus", "pins")


def forget_file(visit: Visit) -> None:
    if visit.settings.data == OWN:
        visit.forget("edits")
        visit.choose_data(visit.usual_data)
    visit.upload = visit.former_upload = visit.upload_problem = visit.own = visit.new_rows = None
    visit.remembered.clear()


def _replace_upload(visit: Visit, upload: Upload | None) -> None:
    visit.former_upload, visit.upload = visit.upload, upload
    visit.serial += 1


def _suitable_settings(dataset: data.Dataset) -> dict[str, Any]:
    rate = engine.steady_rate(dataset.X, dataset.y)
    epochs = engine.affordable_epochs(len(dataset.y), len(dataset.feature_names), len(dataset.class_names))
    return {"rate": min(rate, LARGEST_FIRST_RATE), "epochs": min(Training.epochs, epochs)}


def _without_frames(problem: DataError) -> DataError:
    """A traceback would keep the whole file alive."""
    return DataError(str(problem), problem.choice)
