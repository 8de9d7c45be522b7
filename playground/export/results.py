"""A fit's results as tables to download."""

import numpy as np
import pandas as pd

from playground import engine
from playground.export.tables import append_column
from playground.scenes.results.tables import INTERCEPT, even_odds
from playground.study.inference import Inference
from playground.study.trial import Trial


def coefficient_table(trial: Trial, inference: Inference, source: str = "") -> pd.DataFrame:
    """The run beside the exact fit, for one unit of each of the data's own, against the reference class."""
    task, exact, others = trial.task, inference.table, inference.others
    terms = [*task.column_names, INTERCEPT]
    descent = engine.against_reference(trial.run.model(-1).parameters, inference.reference)
    classes = {"class": np.repeat(others, len(terms))}
    columns: dict[str, object] = {
        **({} if task.binary else classes),
        "term": terms * len(others),
        trial.training.optimizer: descent.ravel(),
    }
    if not trial.best.separated:
        with np.errstate(over="ignore"):
            low, high = (None if end is None else np.exp(end) for end in (exact.lower, exact.upper))
            numbers = {
                "exact fit": exact.estimates,
                "std. error": exact.errors,
                "95% from": exact.lower,
                "95% to": exact.upper,
                "odds ratio": np.exp(exact.estimates),
                "ratio from": low,
                "ratio to": high,
                "even odds at": even_odds(task, exact.estimates),
                "z": exact.z,
                "p": exact.p_values,
            }
        columns |= {name: values.ravel() for name, values in numbers.items() if values is not None}
    return pd.DataFrame(
        columns | classes | {"against": task.dataset.class_names[inference.reference], "data": source}
    )


def history_table(trial: Trial, source: str = "") -> pd.DataFrame:
    """Every epoch, with the parameters in the data's own units."""
    task, run, classes = trial.task, trial.run, trial.task.dataset.class_names
    parameters = run.scaling.to_data_units(run.parameters).reshape(run.epochs + 1, -1)
    terms = [*(f"w: {name}" for name in task.column_names), "b"]
    names = terms if task.binary else [f"{term} ({name})" for name in classes for term in terms]
    course = pd.DataFrame({"epoch": np.arange(run.epochs + 1), "loss": run.loss, "objective": run.objective})
    about = {"class": classes[1], "against": classes[0]} if task.binary else {}
    return pd.concat([course, pd.DataFrame(parameters, columns=names)], axis=1).assign(**about, data=source)


def model_rows(inference: Inference) -> pd.DataFrame:
    """The training rows as the model sees them: its columns, the class as a number, and the cases."""
    task, reference = inference.task, inference.reference
    order = [task.dataset.class_names[reference], *inference.others]
    codes = ", ".join(f"{code} = {name}" for code, name in enumerate(order))
    rows = pd.DataFrame(task.X, columns=task.column_names)
    outcome = np.where(task.y == reference, 0, task.y + (task.y < reference))
    append_column(rows, f"{task.dataset.target_name} ({codes})", outcome)
    append_column(rows, "cases", 1 if task.counts is None else task.counts)
    return rows
