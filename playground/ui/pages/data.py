import pandas as pd
import streamlit as st

from playground import data
from playground.scenes.portrait import portrait_scene
from playground.scenes.settings import OWN
from playground.scenes.task import Task
from playground.ui import file_controls, sidebar, uploads
from playground.ui.controls import distinct
from playground.ui.editing import undo_edit
from playground.ui.screen import show_scene
from playground.ui.table_editor import cell_editor, row_editor
from playground.ui.visit import Visit, current_visit
from playground.ui.words import verbatim
from playground.ui.work import task_of, workshop

BY_CLASS = -1
MOST_NOTES_IN_SIGHT = 12


def data_page(visit: Visit) -> None:
    task = task_of(visit, sigmoid=False)
    dataset = task.dataset
    with st.sidebar:
        sidebar.data_section(visit, with_upload=False)
        picture = task, *picture_axes(task)
    controls, view = st.columns([1, 2.2], gap="medium")
    with controls:
        own_data_section(visit)
    with view, workshop(visit):
        dropped = f", {len(dataset.dropped):,} dropped" if dataset.dropped else ""
        st.subheader(f"{task.counted(len(dataset.y))} in use{dropped}", anchor=False)
        st.caption(verbatim(visit.data_name))
        with st.container(key="portrait"):
            show_scene(visit, picture, lambda: portrait_scene(*picture), frame_key="")
        with st.container():  # always there, so that the editor keeps its place and its unapplied changes
            notes(dataset)
            dropped_rows(dataset)
        editor_section(visit, dataset)


def picture_axes(task: Task) -> tuple[int, int | None]:
    names = distinct({column: task.features[column] for column in task.ranked})
    across = st.selectbox("Picture: across", list(names), format_func=names.__getitem__)
    heights = {BY_CLASS: "(the class)"} | {index: name for index, name in names.items() if index != across}
    up = st.selectbox("Picture: up", list(heights), min(1, len(heights) - 1), heights.__getitem__)
    return across, None if up == BY_CLASS else up


def own_data_section(visit: Visit) -> None:
    st.subheader("Your own data", anchor=False)
    uploads.file_box(visit)
    with st.expander("Or paste cells"), st.form("paste", border=False):
        st.text_area("Cells from a spreadsheet, with their column names", key="pasted")
        st.form_submit_button(
            "Read", on_click=lambda: uploads.read(visit, "pasted cells", st.session_state["pasted"])
        )
    with st.container():
        file_controls.problem(visit)
    file_controls.model_choices(visit)
    if upload := visit.upload:
        with st.expander("How the file is laid out", expanded=upload.table is None):
            file_controls.layout_choices(visit, upload)
        st.button("Forget my file", on_click=uploads.forget_file, args=(visit,))
    st.download_button(
        "Download a sample file", data.SAMPLE_CSV, "students.csv", "text/csv", on_click="ignore"
    )
    st.caption(uploads.PRIVACY)


def notes(dataset: data.Dataset) -> None:
    points = [f"• {note}" for note in dataset.notes]
    folded = len(points) > MOST_NOTES_IN_SIGHT
    with st.expander(f"How it was read: {len(points)} notes") if folded else st.container():
        st.text("\n".join(points))


def dropped_rows(dataset: data.Dataset) -> None:
    if rows := dataset.dropped:
        with st.expander(f"Dropped rows: {len(rows):,}", expanded=True):
            lines = pd.DataFrame({"line": [row.line for row in rows], "reason": [row.reason for row in rows]})
            st.dataframe(lines, hide_index=True, height=min(250, 36 * len(rows) + 38))


def editor_section(visit: Visit, dataset: data.Dataset) -> None:
    upload = visit.upload
    if upload and upload.table and (visit.settings.data == OWN or visit.upload_problem):
        st.markdown(f"**The cells of** {verbatim(upload.name)}")
        cell_editor(visit, upload, upload.table)
        if upload.earlier:
            st.button("Undo the last change to the file", on_click=uploads.undo, args=(visit,))
    else:
        st.markdown("**The rows**")
        row_editor(visit, dataset)
    if visit.settings.edits:
        st.button("Undo the last change by hand", on_click=undo_edit, args=(visit,))


data_page(current_visit())
