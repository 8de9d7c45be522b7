"""A trial's results as tables and sentences."""

import re

import numpy as np
import pandas as pd

from playground import engine
from playground.engine import Floats
from playground.study.task import Task
from playground.study.trial import Trial

BARE_LABEL = re.compile(r"\d|^(y|n|yes|no|true|false)$", re.IGNORECASE)  # says nothing without its column
WITHHELD = {
    "separation": "The classes are separable, so there is no exact fit, and no intervals. L2 gives a fit.",
    "penalty": "A penalty pulls the weights towards zero, so the usual errors and intervals would be wrong.",
    "weights": "With class weights the probabilities do not estimate frequencies, so there are no intervals.",
    "redundant": "Some features repeat others, so the weights are not unique and have no intervals.",
}


def coefficient_table(trial: Trial, exact: engine.Coefficients, reference: int = 0) -> pd.DataFrame:
    """Descent beside the exact fit, in the data's own units, against the reference class."""
    task = trial.task
    terms = [*task.column_names, "(intercept b)"]
    others = [name for label, name in enumerate(task.dataset.class_names) if label != reference]
    descent = engine.against_reference(trial.run.model(-1).parameters, reference)
    columns: dict[str, object] = {} if task.binary else {"class": np.repeat(others, len(terms))}
    columns |= {"term": terms * len(others), trial.training.optimizer: descent.ravel()}
    if trial.best.separated:
        return pd.DataFrame(columns)
    columns["exact fit"] = exact.estimates.ravel()
    ratios = {"odds ratio": exact.estimates}
    if exact.errors is not None and exact.lower is not None and exact.upper is not None:
        columns |= {
            "std. error": exact.errors.ravel(),
            "95% from": exact.lower.ravel(),
            "95% to": exact.upper.ravel(),
        }
        ratios |= {"ratio from": exact.lower, "ratio to": exact.upper}
    with np.errstate(over="ignore"):
        columns |= {name: np.exp(values).ravel() for name, values in ratios.items()}
    return pd.DataFrame(columns | {"even odds at": even_odds(task, exact.estimates).ravel()})


def even_odds(task: Task, estimates: Floats) -> Floats:
    """Where each numeric feature makes the score zero, with the other features at their means."""
    means, weights = np.average(task.X, 0, task.counts), estimates[:, :-1]
    at_means = weights @ means + estimates[:, -1]
    usable = np.array([not level for _, level in task.column_sources]) & (weights != 0)
    points = means - np.divide(at_means[:, None], weights, out=np.full_like(weights, np.nan), where=usable)
    if task.width > 1:  # a weak feature would have to take an absurd value
        points[task.outside_range(points)] = np.nan
    return np.column_stack([points, np.full(len(points), np.nan)])


def basis(trial: Trial) -> str:
    """What the fit rests on, so that nobody hands in a forgotten hold-out or penalty."""
    task, l2 = trial.task, trial.training.l2
    held = f", with {task.cases_in(task.held_rows):,} more held out" if len(task.held_rows) else ""
    penalty = f", and an L2 penalty of λ = {l2:g}" if l2 else ""
    weights = ", with balanced class weights" if trial.training.balanced else ""
    return f"“{task.dataset.target_name}” is fitted on {task.counted(task.cases)}{weights}{held}{penalty}."


def reading_aloud(trial: Trial, exact: engine.Coefficients, reference: int = 0) -> str:
    """One sentence on the weight that matters most."""
    task = trial.task
    if trial.best.separated:
        return "Some rows can be told apart without error, so the weights grow for ever: no fit is best."
    influence = np.abs(exact.estimates[:, :-1]) * [
        np.sqrt(np.cov(column, fweights=task.counts, bias=True)) for column in task.X.T
    ]
    row, column = divmod(int(influence.argmax()), task.width)
    names = task.dataset.class_names
    outcome = [name for label, name in enumerate(names) if label != reference][row]
    source, level = task.column_sources[column]
    feature = task.dataset.features[source]
    change = f"Each extra unit of “{feature.name}”"
    if level:
        change = f"“{feature.name}” being {level}, not {feature.levels[0]},"
    event = f"{outcome} against {names[reference]}"
    if BARE_LABEL.search(outcome):
        event = f"“{task.dataset.target_name}” being {outcome}, not {names[reference]},"
    sentence = f"{change} multiplies the odds of {event}"
    sentence += f" by {_ratio(exact.estimates[row, column])}"
    if exact.lower is not None and exact.upper is not None:
        low, high = _ratio(exact.lower[row, column]), _ratio(exact.upper[row, column])
        sentence += f" (95% interval {low} to {high})"
    if task.width > 1:
        return f"{sentence}, with the other features held equal."
    point = even_odds(task, exact.estimates)[row, 0]
    return sentence + (f", and the odds are even at {point:.5g}." if np.isfinite(point) else ".")


def _ratio(weight: float) -> str:
    """With enough digits to tell it from 1."""
    digits = int(np.clip(3 - np.floor(np.log10(abs(weight) or 1)), 4, 12))
    with np.errstate(over="ignore"):
        return f"{np.exp(weight):.{digits}g}"


def accuracy_table(task: Task, model: engine.Model, threshold: float) -> pd.DataFrame:
    majority, table = np.bincount(task.y, task.counts).argmax(), []
    for name, rows in {"training": task.training_rows, "held out": task.held_rows}.items():
        if len(rows):
            (X, y), counts = (task.X, task.y) if name == "training" else task.held, task.counts_of(rows)
            table.append(
                {
                    "rows": name,
                    "count": task.cases_in(rows),
                    "log loss": float(engine.mean_losses(model.parameters, X, y, counts=counts)),
                    "accuracy": float(np.average(model.predict(X, threshold) == y, weights=counts)),
                    "always guessing the majority": float(np.average(y == majority, weights=counts)),
                }
            )
    return pd.DataFrame(table)


def history_table(trial: Trial) -> pd.DataFrame:
    """Every epoch, with the parameters in the data's own units."""
    task, run = trial.task, trial.run
    parameters = run.scaling.to_data_units(run.parameters).reshape(run.epochs + 1, -1)
    terms = [*(f"w: {name}" for name in task.column_names), "b"]
    names = (
        terms if task.binary else [f"{term} ({name})" for name in task.dataset.class_names for term in terms]
    )
    course = pd.DataFrame({"epoch": np.arange(run.epochs + 1), "loss": run.loss, "objective": run.objective})
    return pd.concat([course, pd.DataFrame(parameters, columns=names)], axis=1)
