"""The sidebar's sections on data and training, which most pages share."""

import math
from typing import Any

import streamlit as st

from playground.data.examples import EXAMPLES
from playground.scenes.settings import GENERATED, OWN, RANGES
from playground.scenes.task import Task
from playground.ui import file_controls, uploads
from playground.ui.controls import Controls, mirror
from playground.ui.visit import Visit
from playground.ui.words import verbatim
from playground.ui.work import dataset_of

ALL_ROWS, MINI_BATCHES, ROW_BY_ROW = "All rows", "Mini-batches", "Row by row"
FIRST_BATCH_SIZE = 8


def data_section(visit: Visit, sigmoid: bool = False, with_upload: bool = True) -> None:
    controls, dataset = Controls(visit), dataset_of(visit)
    settings = controls.settings
    titles = {name: example.title for name, example in EXAMPLES.items()} | {GENERATED: "Generate students"}
    titles |= {OWN: "Your file"} if visit.own else {}
    st.selectbox(
        "Data",
        list(titles),
        format_func=titles.__getitem__,
        **mirror("data", settings.data, visit.choose_data),
    )
    extras = st.container()  # always there, so that what follows keeps its place and stays unfolded
    if visit.waiting_upload:
        extras.caption(f":orange[**Not in use yet:**] {verbatim(visit.waiting_upload.name)}")
    if dataset.dropped:
        extras.caption(
            f"{len(dataset.y):,} rows used, **{len(dataset.dropped):,} dropped**. The Data page lists them."
        )
    if sigmoid and len(dataset.class_names) > 2:
        classes = dict(enumerate(dataset.class_names))
        chosen = settings.versus if settings.versus in classes else len(classes) - 1
        with extras:
            controls.pick("versus", "This class against the rest", classes, chosen)
    if settings.edits:
        extras.caption(f"Changes made by hand: {len(settings.edits)}. The Data page can undo them.")
    if settings.data == GENERATED:
        with extras.expander("Generator", expanded=True):
            _generator(controls)
    if with_upload:
        with st.expander("Upload your own"):
            uploads.file_box(visit)
            file_controls.problem(visit)
            file_controls.model_choices(visit)
            st.caption("The Data page takes pasted cells, and shows how the file was read.")


def _generator(controls: Controls) -> None:
    controls.number("students", "Number of students", 10)
    controls.slider("overlap", "Overlap", 0.1, help="At 0, one sharp line divides the classes.")
    controls.slider("balance", "Share who pass", 0.05)
    controls.slider("outliers", "Outliers", help="Keen students who fail, and idle ones who come top.")
    controls.switch("sleep", "Add hours slept")
    controls.switch("grades", "Three grades")
    controls.number("data_seed", "Seed of the data")


def training_section(visit: Visit, task: Task) -> None:
    controls = Controls(visit)
    batch = controls.settings.batch
    controls.number("rate", "Learning rate α", _rate_step(controls.settings.rate))
    controls.number("epochs", "Epochs", 100)
    sizes = {ALL_ROWS: 0, MINI_BATCHES: FIRST_BATCH_SIZE, ROW_BY_ROW: 1}
    way = {0: ALL_ROWS, 1: ROW_BY_ROW}.get(batch, MINI_BATCHES)
    st.selectbox(
        "Update by", list(sizes), **mirror("update-by", way, lambda new: visit.choose(batch=sizes[new]))
    )
    size_slot = st.container()
    if way == MINI_BATCHES:
        size_slot.number_input("Rows in a batch", 2, int(RANGES["batch"][1]), **controls.bound("batch"))
    with st.expander("More settings"):
        controls.switch("standardize", "Standardise the features")
        controls.number("l2", "L2 penalty λ", 0.01, help="Adds (λ/2)·‖w‖² to the mean loss.")
        controls.switch("shuffle", "Shuffle the rows each epoch")
        _start(controls, task)
        controls.number("seed", "Seed of shuffling and the random start")
        controls.slider("holdout", "Share of rows held out", 0.05)
        controls.number("split_seed", "Seed of the hold-out")


def _rate_step(rate: float) -> float:
    """Rates span many powers of ten, so the − and + buttons move by a share of the rate."""
    return 10.0 ** math.floor(math.log10(max(rate / 2.5, 1e-9)))


def _start(controls: Controls, task: Task) -> None:
    settings = controls.settings
    starts: dict[str, Any] = {
        "Zeros": "zero",
        "Random": "random",
        "Chosen": (0.0,) * task.shape[0] * task.shape[1],
    }
    by_hand = settings.chosen_start(task.shape) is not None
    current = "Chosen" if by_hand else "Random" if settings.start == "random" else "Zeros"
    st.selectbox(
        "Start",
        list(starts),
        **mirror("start", current, lambda new: controls.visit.choose(start=starts[new])),
    )


def predictor_section(visit: Visit) -> None:
    Controls(visit).switch(
        "use_last_epoch",
        "Use descent's last epoch",
        help="Otherwise the exact fit predicts, where there is one.",
    )
