"""Below the Results page's scene: predictions for a file of new rows, and downloads."""

import streamlit as st

from playground.data import DataError
from playground.export.predictions import new_predictions
from playground.scenes import file_controls
from playground.scenes.controls import Button, Remark
from playground.study.events import Download
from playground.ui.widgets import Widgets

PREVIEW_ROWS = 1000
FILES = {
    "predictions": "Predictions",
    "coefficients": "Coefficients",
    "history": "Epoch history",
    "model-rows": "The model's rows",
    "script": "numpy script",
}


def results_page(widgets: Widgets) -> None:
    st.subheader("Downloads", anchor=False)
    with st.container(horizontal=True):
        widgets.draw(Button(label, Download(what), icon="download") for what, label in FILES.items())
    _file_predictions(widgets)


def _file_predictions(widgets: Widgets) -> None:
    study = widgets.session.study
    st.subheader("Predictions for a file of new rows", anchor=False)
    widgets.draw([file_controls.NEW_ROWS_BOX])
    if (upload := study.state.new_rows) is None:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.draw(file_controls.new_rows_choices(study), width=200)
    try:
        table, summary = new_predictions(study)
    except DataError as problem:
        widgets.draw([Remark(f"{upload.file.name}: {problem}", "error")])
        return
    st.text(summary)
    st.dataframe(table.head(PREVIEW_ROWS), hide_index=True)
    widgets.draw([Button("Download these predictions", Download("new-predictions"), icon="download")])
