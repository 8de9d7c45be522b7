"""The downloads that need pandas: tables, and the numpy script."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from playground.data import SAMPLE_CSV
from playground.export import results
from playground.export.predictions import new_predictions, predictor_of
from playground.export.script import numpy_script
from playground.export.tables import append_column, spreadsheet_csv
from playground.study import tables
from playground.study.study import Study

NamedFile = tuple[str, bytes]


def _sheet(study: Study) -> str:
    upload = study.state.upload_in_use
    return (upload and tables.table_of(upload, study.cache).reading.sheet) or ""


def _source(study: Study) -> str:
    return study.data_name + (f", sheet {sheet}" if (sheet := _sheet(study)) else "")


def _predictions(study: Study) -> NamedFile:
    upload = study.state.upload_in_use
    cells = tables.named_cells(upload, study.cache) if upload else None
    table = predictor_of(study).for_own_rows(study.dataset, cells)
    if sheet := _sheet(study):
        append_column(table, "sheet", sheet)
    return "predictions.csv", spreadsheet_csv(table)


def _coefficients(study: Study) -> NamedFile:
    table = results.coefficient_table(study.trial(study.training), study.inference(), _source(study))
    return "coefficients.csv", spreadsheet_csv(table)


def _history(study: Study) -> NamedFile:
    return "history.csv", spreadsheet_csv(results.history_table(study.trial(study.training), _source(study)))


def _script(study: Study) -> NamedFile:
    task, trial = study.task, study.trial(study.training)
    arguments: dict[str, Any] = study.training.arguments(task.shape) | {
        "epochs": trial.run.epochs,
        "threshold": study.settings.threshold,
        "reference": study.reference,
        "separated": trial.best.separated,
        "counts": task.dataset.counts,
    }
    columns = replace(task.dataset, X=task.terms.of(task.dataset.X), feature_names=task.column_names)
    return "logistic.py", numpy_script(columns, task.training_rows, **arguments).encode()


TABLE_DOWNLOADS: dict[str, Callable[[Study], NamedFile]] = {
    "sample": lambda _: ("students.csv", SAMPLE_CSV.encode()),
    "predictions": _predictions,
    "new-predictions": lambda study: ("new-predictions.csv", spreadsheet_csv(new_predictions(study)[0])),
    "coefficients": _coefficients,
    "history": _history,
    "model-rows": lambda study: ("model-rows.csv", spreadsheet_csv(results.model_rows(study.inference()))),
    "script": _script,
}
