"""The Results page: the fit, predictions from it, and downloads."""

import numpy as np
import streamlit as st

from playground.data import DataError
from playground.export import results
from playground.export.predictions import Predictor, new_predictions, predictor_of
from playground.scenes import file_controls, sections
from playground.scenes.controls import Button, Remark
from playground.study.events import Download, Remedy, Share
from playground.study.settings import from_arguments
from playground.ui.numbers import show_numbers, show_predictions
from playground.ui.widgets import Widgets
from playground.ui.words import verbatim

PREVIEW_ROWS = 1000
FILES = {
    "predictions": "Predictions",
    "coefficients": "Coefficients",
    "history": "Epoch history",
    "script": "numpy script",
}


def results_page(widgets: Widgets) -> None:
    _fit_section(widgets)
    _predictions_section(widgets)
    st.subheader("Downloads", anchor=False)
    with st.container(horizontal=True):
        widgets.draw(Button(label, Download(what), icon="download") for what, label in FILES.items())


def _fit_section(widgets: Widgets) -> None:
    study = widgets.session.study
    trial, exact, reference = study.trial(study.training), study.coefficients(), study.reference
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("The fit", anchor=False)
        widgets.draw([Button("Share", Share())])
    st.text(f"{study.data_name}: {results.basis(trial)}")
    st.text(results.reading_aloud(trial, exact, reference))
    show_numbers(results.coefficient_table(trial, exact, reference), digits=6)
    notes = [f"In the data's own units, against the class {verbatim(study.dataset.class_names[reference])}."]
    if trial.task.width > 1 and not trial.best.separated:
        notes.append("Even odds are with the other features at their means, and blank if outside the data.")
    notes.append(results.WITHHELD[exact.withheld] if exact.withheld else "The intervals are Wald intervals.")
    st.caption(" ".join(notes))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Is the run finished? {trial.verdict.sentence}")
        if remedy := trial.verdict.remedy:
            widgets.draw([Button(remedy.label, Remedy(from_arguments(remedy.changes)))])


def _predictions_section(widgets: Widgets) -> None:
    study = widgets.session.study
    predictor = predictor_of(study)
    _, model_name = study.predictor(study.training)
    st.subheader("Predictions", anchor=False)
    cut = f", with the threshold at {predictor.threshold:g}" if predictor.task.binary else ""
    st.caption(f"From {model_name}{cut}.")
    shares = dict.fromkeys(
        ["accuracy", "always guessing the majority"], st.column_config.NumberColumn(format="percent")
    )
    accuracy = results.accuracy_table(predictor.task, predictor.model, predictor.threshold)
    st.dataframe(accuracy, hide_index=True, column_config=shares, width="content")
    with st.container():
        _typed_prediction(widgets, predictor)
    with st.container():
        _file_predictions(widgets)


def _typed_prediction(widgets: Widgets, predictor: Predictor) -> None:
    task, (controls, x) = predictor.task, sections.typed_row(widgets.session.study)
    st.markdown("**For typed values**")
    with st.container(horizontal=True):
        widgets.draw(controls, width=200)
    show_predictions(predictor.columns(np.array([x])).iloc[:, :-1], width="content")
    low, high = task.training_range
    outside = [
        f"{task.dataset.feature_names[j]} ({low[j]:g} to {high[j]:g})"
        for j in np.flatnonzero(task.outside_range(np.array(x)))
    ]
    if outside:
        names = verbatim(", ".join(outside))
        st.warning(f"The model has seen nothing like this. It is outside the training range of {names}.")


def _file_predictions(widgets: Widgets) -> None:
    study = widgets.session.study
    st.markdown("**For a file of new rows**")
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
    show_predictions(table.head(PREVIEW_ROWS))
    widgets.draw([Button("Download these predictions", Download("new-predictions"), icon="download")])
