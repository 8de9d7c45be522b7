"""The Results page's predictions, for typed values and for a file of new rows."""

import numpy as np
import streamlit as st

from playground import data
from playground.data.edits import LARGEST_VALUE
from playground.export.predictions import Predictor
from playground.export.tables import spreadsheet_csv
from playground.ui import uploads
from playground.ui.file_controls import AUTOMATIC, DECIMAL_MARKS
from playground.ui.numbers import show_numbers
from playground.ui.visit import Visit
from playground.ui.words import verbatim

PREVIEW_ROWS = 1000


def typed_prediction(predictor: Predictor) -> None:
    task = predictor.task
    x: list[float] = []
    with st.container(horizontal=True):
        for feature in task.dataset.features:
            label, key = verbatim(feature.name), f"typed-{feature}"
            if feature.levels:
                usual = int(np.argmax([0.5, *task.typical[len(x) : len(x) + len(feature.levels) - 1]]))
                level = st.selectbox(
                    label, feature.levels, usual, key=key, width=200, persist_state="session"
                )
                x += [float(level == other) for other in feature.levels[1:]]
            else:
                typical = float(np.clip(task.typical[len(x)], -LARGEST_VALUE, LARGEST_VALUE))
                bounds = -LARGEST_VALUE, LARGEST_VALUE
                x.append(
                    st.number_input(
                        label, *bounds, typical, 1.0, "%g", key, width=200, persist_state="session"
                    )
                )
    show_numbers(predictor.columns(np.array([x])).iloc[:, :-1], digits=4, width="content")
    low, high = task.training_range
    outside = [
        f"{task.dataset.feature_names[j]} ({low[j]:g} to {high[j]:g})"
        for j in np.flatnonzero(task.outside_range(np.array(x)))
    ]
    if outside:
        names = verbatim(", ".join(outside))
        st.warning(f"The model has seen nothing like this. It is outside the training range of {names}.")


def file_predictions(visit: Visit, predictor: Predictor) -> None:
    def take(_: str, content: bytes) -> None:
        try:
            with uploads.taking_in(visit, content):
                visit.new_rows = data.read_table(content)
        except data.DataError as problem:
            visit.messages.append(verbatim(str(problem)))

    uploads.file_picker(visit, "A file of new rows, with the same feature columns", take)
    if visit.new_rows is None:
        return
    mark = st.selectbox(
        "Its decimal mark",
        list(DECIMAL_MARKS),
        0,
        DECIMAL_MARKS.__getitem__,
        placeholder=AUTOMATIC,
        width=200,
    )
    try:
        rows = data.encode(predictor.task.dataset, visit.new_rows, mark)
    except data.DataError as problem:
        st.error(verbatim(str(problem)))
        return
    table = predictor.beside(visit.new_rows.cells, rows.X, rows.problems)
    unusable = sum(map(bool, rows.problems))
    st.text(" ".join([f"Predicted: {len(table) - unusable:,} of {len(table):,} rows.", *rows.notes]))
    st.dataframe(table.head(PREVIEW_ROWS), hide_index=True)
    st.download_button(
        "Download these predictions",
        lambda: spreadsheet_csv(table),
        "new-predictions.csv",
        "text/csv",
        on_click="ignore",
    )
