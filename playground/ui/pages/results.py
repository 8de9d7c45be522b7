from typing import Any

import pandas as pd
import streamlit as st

from playground import engine
from playground.export import results
from playground.export.predictions import Predictor
from playground.export.script import numpy_script
from playground.export.tables import spreadsheet_csv
from playground.scenes.settings import OWN
from playground.scenes.study import Study
from playground.ui import links, predicting, sidebar
from playground.ui.controls import Controls
from playground.ui.memory import remembered
from playground.ui.numbers import show_numbers
from playground.ui.training_page import apply_remedy
from playground.ui.visit import Visit, current_visit
from playground.ui.words import verbatim
from playground.ui.work import task_of, workshop


def results_page(visit: Visit) -> None:
    settings, task = visit.settings, task_of(visit, sigmoid=False)
    names, reference = task.dataset.class_names, 0
    with st.sidebar:
        sidebar.data_section(visit)
        if task.binary:
            Controls(visit).slider("threshold", "Threshold", 0.01)
        else:
            reference = names.index(st.selectbox("Reference class", names))
        sidebar.predictor_section(visit)
        sidebar.training_section(visit, task)

    with workshop(visit) as shop:
        study, progress = shop.study(task, settings.training), shop.progress("Finding the intervals")
        exact = remembered(
            visit,
            "coefficients",
            (study.best, reference),
            lambda: engine.coefficients(task.X, task.y, study.best, reference, progress),
        )
        model, model_name = study.predictor(settings.use_last_epoch)
        predictor = Predictor(task, model, settings.threshold)
        table = fit_section(visit, study, exact, reference)
        predictions_section(visit, predictor, model_name)
        downloads_section(visit, study, predictor, table, reference)
    links.update_address(visit)


def fit_section(visit: Visit, study: Study, exact: engine.Coefficients, reference: int) -> pd.DataFrame:
    st.subheader("The fit", anchor=False)
    if waiting := visit.waiting_upload:
        st.info(f"These results are not for {verbatim(waiting.name)}, which waits for you on the Data page.")
    st.text(f"{visit.data_name}: {results.basis(study)}")
    st.text(results.reading_aloud(study, exact, reference))
    table = results.coefficient_table(study, exact, reference)
    show_numbers(table, digits=6)
    against = verbatim(study.task.dataset.class_names[reference])
    notes = [f"In the data's own units, against the class {against}."]
    if study.task.width > 1 and not study.best.separated:
        notes.append("Even odds are with the other features at their means, and blank if outside the data.")
    notes.append(results.WITHHELD[exact.withheld] if exact.withheld else "The intervals are Wald intervals.")
    st.caption(" ".join(notes))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Is descent finished? {study.verdict.sentence}")
        if study.verdict.remedy:
            remedy = visit.handler("remedy", lambda: apply_remedy(visit, study))
            st.button(study.verdict.remedy.label, on_click=remedy)
    return table


def predictions_section(visit: Visit, predictor: Predictor, model_name: str) -> None:
    st.subheader("Predictions", anchor=False)
    cut = f", with the threshold at {predictor.threshold:g}" if predictor.task.binary else ""
    st.caption(f"From {model_name}{cut}.")
    shares = dict.fromkeys(
        ["accuracy", "always guessing the majority"], st.column_config.NumberColumn(format="percent")
    )
    accuracy = results.accuracy_table(predictor.task, predictor.model, predictor.threshold)
    st.dataframe(accuracy, hide_index=True, column_config=shares, width="content")
    typed, from_file = st.tabs(["For typed values", "For a file of new rows"])
    with typed:
        predicting.typed_prediction(predictor)
    with from_file:
        predicting.file_predictions(visit, predictor)


def downloads_section(
    visit: Visit, study: Study, predictor: Predictor, coefficients: pd.DataFrame, reference: int
) -> None:
    settings, task = visit.settings, study.task
    st.subheader("Downloads", anchor=False)
    arguments: dict[str, Any] = settings.arguments(task.shape) | {
        "epochs": study.run.epochs,
        "threshold": settings.threshold,
        "reference": reference,
        "separated": study.best.separated,
    }
    in_use = visit.upload_in_use if settings.data == OWN and not settings.edits else None
    cells = in_use.table.cells if in_use and in_use.table else None
    downloads = {
        "Predictions": ("predictions.csv", lambda: spreadsheet_csv(predictor.for_own_rows(cells))),
        "Coefficients": ("coefficients.csv", lambda: spreadsheet_csv(coefficients)),
        "Epoch history": ("history.csv", lambda: spreadsheet_csv(results.history_table(study))),
        "numpy script": (
            "logistic.py",
            lambda: numpy_script(task.dataset, task.training_rows, **arguments).encode(),
        ),
    }
    with st.container(horizontal=True):
        for label, (file_name, make) in downloads.items():
            st.download_button(label, make, file_name, on_click="ignore", icon=":material/download:")


results_page(current_visit())
