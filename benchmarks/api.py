"""Reading files and making downloads, through the Python functions that the pages call."""

import io

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.engine import seconds
from benchmarks.pages import students_csv
from benchmarks.report import duration, print_table
from playground import data
from playground.export import results
from playground.export.page import stand_alone_page
from playground.export.predictions import Predictor
from playground.export.script import numpy_script
from playground.export.tables import spreadsheet_csv
from playground.player import encode
from playground.scenes.threshold import threshold_scene
from playground.study.settings import Training
from playground.study.state import Place
from playground.study.task import task_for
from playground.study.trial import exact_fit, trial_of

SIZES = [(20, 1), (10_000, 3), (200_000, 10)]


def timings(rows, features):
    content = students_csv(rows, features, seed=1)
    task = task_for(data.build(data.read_table(content)))
    trial = trial_of(task, Training(), exact_fit(task, Training()))
    predictor = Predictor(task, trial.best.model, 0.5)
    threshold = lambda: encode(threshold_scene(task, trial.best.model, "", (1, 1), 0.5))  # noqa: E731
    scene = threshold()
    work = {
        "`pandas.read_csv`, for comparison": lambda: pd.read_csv(io.BytesIO(content)),
        "Reading and checking a CSV": lambda: data.build(data.read_table(content)),
        "The Threshold scene": threshold,
        "Download as HTML": lambda: stand_alone_page(scene, "", Place()),
        "Predictions as CSV": lambda: spreadsheet_csv(predictor.for_own_rows(task.dataset)),
        "Epoch history as CSV": lambda: spreadsheet_csv(results.history_table(trial)),
        "The numpy script": lambda: numpy_script(task.dataset, task.training_rows),
    }
    return {name: duration(seconds(action)) for name, action in work.items()}


def main():
    with threadpool_limits(1):  # as in the app
        columns = [timings(*size) for size in SIZES]
    headings = ["What", *(f"{rows:,} × {features}" for rows, features in SIZES)]
    print_table(headings, ([name, *(column[name] for column in columns)] for name in columns[0]))


if __name__ == "__main__":
    main()
