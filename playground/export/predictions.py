"""Predictions, beside the rows that they are for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from playground import data, engine
from playground.engine import Floats
from playground.export.tables import append_column
from playground.study import tables
from playground.study.study import Study
from playground.study.task import Task

MOST_NAMED_FEATURES = 3


@dataclass(frozen=True)
class Predictor:
    task: Task
    model: engine.Model
    threshold: float
    uncertainty: engine.Uncertainty | None = None

    def columns(self, X: Floats) -> pd.DataFrame:
        """A row with NaN gets no prediction."""
        terms, names = self.task.terms.of(X), self.task.dataset.class_names
        usable = np.asarray(np.isfinite(terms).all(axis=1))
        terms = terms if usable.all() else np.where(usable[:, None], terms, 0)
        p = self.model.probabilities(terms)
        predicted = np.array(names, dtype=object)[engine.predicted_classes(p, self.threshold)]
        chances = {f"P({name})": np.where(usable, p[:, label], np.nan) for label, name in enumerate(names)}
        outside = {"outside the training range": self._outside(X)}
        intervals = {name: np.where(usable, end, np.nan) for name, end in self._intervals(terms).items()}
        return pd.DataFrame({"predicted": np.where(usable, predicted, ""), **chances, **outside, **intervals})

    def beside(self, rows: pd.DataFrame, X: Floats, problems: tuple[str, ...] = ()) -> pd.DataFrame:
        """The rows keep every column that they had, even one named like a prediction's."""
        table = rows.reset_index(drop=True)
        added = self.columns(X).assign(**({"problem": list(problems)} if any(problems) else {}))
        for name, column in added.items():
            while name in table.columns:
                name = f"{name} (model)"
            table[name] = column
        return table

    def for_own_rows(self, dataset: data.Dataset, cells: pd.DataFrame | None = None) -> pd.DataFrame:
        """One for each of the data set's lines. With a file's cells, they keep all their columns as typed."""
        task = self.task
        lines, first = np.unique(dataset.row_ids, return_index=True)
        if cells is None:
            rows = rows_as_named(task, dataset)
        else:
            rows = cells.loc[pd.Index(lines, name=cells.index.name)].reset_index(allow_duplicates=True)
        if len(task.held_rows):
            at = lines.searchsorted(task.dataset.row_ids[task.held_rows])
            held = np.bincount(at, task.counts_of(task.held_rows), len(lines)).astype(int)
            name, column = ("held out", held > 0) if task.counts is None else ("cases held out", held)
            append_column(rows, name, column)
        return self.beside(rows, dataset.X if len(first) == len(dataset.X) else dataset.X[first])

    def _intervals(self, terms: Floats) -> dict[str, Floats]:
        """Of two classes, only the positive one's."""
        if self.uncertainty is None:
            return {}
        names, (low, high) = self.task.dataset.class_names, self.uncertainty.probabilities(terms)
        return {
            f"P({names[label]}) 95% {side}": end[:, label]
            for label in ([1] if self.task.binary else range(len(names)))
            for side, end in (("from", low), ("to", high))
        }

    def _outside(self, X: Floats) -> list[str]:
        """For each row, the features on which the model would be extrapolating."""
        outside = self.task.outside_range(X)
        names, flags = np.array(self.task.dataset.feature_names, dtype=object), [""] * len(X)
        for row in np.flatnonzero(outside.any(axis=1)):
            found = names[outside[row]]
            more = ", …" if len(found) > MOST_NAMED_FEATURES else ""
            flags[row] = ", ".join(found[:MOST_NAMED_FEATURES]) + more
        return flags


def rows_as_named(task: Task, dataset: data.Dataset) -> pd.DataFrame:
    """Of built-in data, which has no cells."""
    columns = {
        each.name: np.array(each.levels)[each.level_of(dataset.X)]
        if each.levels
        else dataset.X[:, each.columns[0]]
        for each in task.inputs
    }
    columns[dataset.target_name] = np.array(dataset.class_names, dtype=object)[dataset.y]
    return pd.DataFrame(columns | ({} if dataset.counts is None else {"cases": dataset.counts}))


def predictor_of(study: Study) -> Predictor:
    model, _ = study.predictor(study.training)
    is_exact = model is study.best(study.training).model
    uncertainty = study.inference().uncertainty if is_exact else None
    return Predictor(study.task, model, study.settings.threshold, uncertainty)


def new_predictions(study: Study) -> tuple[pd.DataFrame, str]:
    """For the file of new rows: the table, and a sentence on it. Raises a DataError if it does not suit."""
    if (upload := study.state.new_rows) is None:
        raise data.DataError("There is no file of new rows.")
    table = tables.table_of(upload, study.cache)
    rows = data.encode(study.dataset, table, upload.choices.decimal)
    problems = list(rows.problems)
    for column in study.task.terms.logged:
        for row in np.flatnonzero(rows.X[:, column] <= 0):
            problems[row] = f"“{study.dataset.feature_names[column]}” has no logarithm"
    usable = len(rows.X) - sum(map(bool, problems))
    summary = " ".join(
        [f"Predicted: {usable:,} of the {len(rows.X):,} rows of {upload.file.name}.", *rows.notes]
    )
    names = {f.source: f.name for f in study.dataset.features if f.name not in table.columns}
    return predictor_of(study).beside(table.cells.rename(columns=names), rows.X, tuple(problems)), summary
