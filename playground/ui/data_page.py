"""The Data page: bringing a file, how it was read, and its table."""

import pandas as pd
import streamlit as st

from playground.data import Dataset
from playground.scenes import file_controls
from playground.scenes.columns import columns_section
from playground.scenes.controls import Button
from playground.scenes.view import View
from playground.study.events import Bring, Download
from playground.study.state import File
from playground.study.task import size_of
from playground.ui.screen import show_scene
from playground.ui.table_editor import table_section
from playground.ui.widgets import PRIVACY, Widgets
from playground.ui.words import verbatim

MOST_NOTES_IN_SIGHT = 12


def data_page(widgets: Widgets, shown: View) -> None:
    study = widgets.session.study
    controls, picture = st.columns([1, 2.2], gap="medium")
    with controls:
        _own_data_section(widgets)
    with picture:
        with st.container():  # always there, so that what follows keeps its place
            if draft := study.state.draft:
                st.subheader(f"{verbatim(draft.file.name)}, not in use yet", anchor=False)
            elif shown.scene:
                dropped = f", {len(study.dataset.dropped):,} dropped" if study.dataset.dropped else ""
                st.subheader(f"{size_of(study.dataset)} in use{dropped}", anchor=False)
        above = st.container()
        with st.container(key="columns"):
            widgets.draw(columns_section(study))
        with st.container():
            if shown.scene and study.state.draft:
                st.subheader(f"In use: {verbatim(study.data_name)}", anchor=False)
            if shown.scene:
                _notes(study.dataset)
                # The picture leads, unless the columns above it are those of a file that awaits an answer.
                with (st if draft else above).container(key="overview"):
                    show_scene(widgets.session, shown.scene())
                _dropped_rows(study.dataset)
        table_section(widgets)


def _own_data_section(widgets: Widgets) -> None:
    session = widgets.session
    st.subheader("Your own data", anchor=False)
    widgets.draw([file_controls.FILE_BOX])
    with st.expander("Or paste cells"), st.form("paste", border=False):
        pasted = st.text_area("Cells from a spreadsheet, with their column names", key="pasted")
        if st.form_submit_button("Read"):
            session.hear(Bring(File.of("pasted cells", pasted.encode(errors="replace"), pasted=True)))
            session.rerun_if_behind()
    widgets.draw([file_controls.model_choices(session.study), file_controls.layout_section(session.study)])
    widgets.draw([Button("Download a sample file", Download("sample"))])
    st.caption(PRIVACY)


def _notes(dataset: Dataset) -> None:
    points = [f"• {note}" for note in dataset.notes]
    folded = len(points) > MOST_NOTES_IN_SIGHT
    with st.expander(f"How it was read: {len(points)} notes") if folded else st.container():
        st.text("\n".join(points))


def _dropped_rows(dataset: Dataset) -> None:
    if rows := dataset.dropped:
        with st.expander(f"Dropped rows: {len(rows):,}", expanded=True):
            lines = pd.DataFrame({"line": [row.line for row in rows], "reason": [row.reason for row in rows]})
            st.dataframe(lines, hide_index=True, height=min(250, 36 * len(rows) + 38))
