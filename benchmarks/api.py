"""Scenes and downloads of an uploaded file, through the Python functions that the pages call."""

import io
from time import perf_counter

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.engine import seconds
from benchmarks.pages import students_csv
from benchmarks.report import duration, print_table
from playground import data
from playground.export.downloads import download
from playground.scenes.view import view
from playground.study import events
from tests.study.walker import Walker

SIZES = [(20, 1), (10_000, 3), (200_000, 10)]
DOWNLOADS = {
    "Download as HTML": "page",
    "The report": "report",
    "Predictions as CSV": "predictions",
    "The model's rows as CSV": "model-rows",
    "Epoch history as CSV": "history",
    "The numpy script": "script",
}


def first_scene(content, page):
    """With the file read, but nothing fitted or trained yet."""
    walker = Walker().bring("students.csv", content).go(page)
    start = perf_counter()
    view(walker.state, walker.cache).scene()
    return perf_counter() - start


def timings(rows, features):
    content = students_csv(rows, features, seed=1)
    times = {
        "`pandas.read_csv`, for comparison": seconds(lambda: pd.read_csv(io.BytesIO(content))),
        "Reading and checking a CSV": seconds(lambda: data.build(data.read_table(content))),
    }
    for page in ("data", "sigmoid", "threshold", "results"):
        times[f"The first scene of {page.title()}"] = min(first_scene(content, page) for _ in range(3))
    study = Walker().bring("students.csv", content).go("results").study
    return times | {name: seconds(lambda w=what: download(study, w)) for name, what in DOWNLOADS.items()}


def lecture_as_html():
    walker = Walker("/course").do(events.OpenCourse("lecture"))
    return seconds(lambda: download(walker.study, "course-page"))


def main():
    with threadpool_limits(1):  # as in the app
        columns = [timings(*size) for size in SIZES]
        lecture = lecture_as_html()
    headings = ["What", *(f"{rows:,} × {features}" for rows, features in SIZES)]
    print_table(headings, ([name, *(duration(column[name]) for column in columns)] for name in columns[0]))
    print(f"\nThe built-in lecture as one HTML file: {duration(lecture)}")


if __name__ == "__main__":
    main()
