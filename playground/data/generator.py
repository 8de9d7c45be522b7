"""Made-up students, drawn from a true curve that is known."""

from dataclasses import dataclass

import numpy as np

from playground import engine
from playground.data.dataset import Dataset, Feature
from playground.engine import Floats, Ints

MOST_HOURS = 8.0
SLEEP_RANGE = (4.0, 9.0)
SLEEP_WORTH = 0.8  # an hour's sleep helps as much as this many hours of study
NARROWEST_OVERLAP = 1e-3  # stands in for 0, where the true curve is a step


@dataclass(frozen=True)
class Recipe:
    students: int = 100
    overlap: float = 0.8  # the hours of study that add 1 to the true score
    balance: float = 0.5  # the expected share of students who do not fail
    outliers: int = 0
    sleep: bool = False
    grades: bool = False
    data_seed: int = 1


def generate(recipe: Recipe) -> Dataset:
    # Links depend on these draws, and RandomState's streams never change.
    random = np.random.RandomState(recipe.data_seed)
    hours, sleep, luck = random.uniform(size=(recipe.students, 3)).T
    X = np.column_stack([hours * MOST_HOURS, np.interp(sleep, (0, 1), SLEEP_RANGE)]).round(2)
    names = ["hours studied", "hours slept"] if recipe.sleep else ["hours studied"]
    X = X[:, : len(names)]
    worth = np.array([1.0, SLEEP_WORTH])[: len(names)]

    truth = _true_parameters(X, worth, recipe)
    probabilities = engine.class_probabilities(truth, X)
    y = (luck[:, None] > probabilities.cumsum(axis=1)[:, :-1]).sum(axis=1)
    _plant_outliers(y, X @ worth, recipe.outliers, best_class=probabilities.shape[1] - 1)
    _fill_empty_classes(y, probabilities)
    return Dataset(
        X=X,
        y=y,
        feature_names=names,
        class_names=["Fail", "Average", "Excellent"] if recipe.grades else ["Fail", "Pass"],
        target_name="grade" if recipe.grades else "result",
        features=tuple(map(Feature, names)),
        notes=(f"These {recipe.students:,} students are generated, with seed {recipe.data_seed}.",),
        row_name="student",
        truth=truth,
    )


def _true_parameters(X: Floats, worth: Floats, recipe: Recipe) -> Floats:
    """The model whose pass mark, found by bisection, gives the wanted balance."""
    effort = X @ worth

    def parameters(mark: float) -> Floats:
        passing = np.append(worth, -mark)
        excelling = np.append(worth, -(mark + effort.max()) / 2)
        rows = [0 * passing, passing, passing + excelling] if recipe.grades else [passing]
        return np.array(rows, dtype=np.float64) / max(recipe.overlap, NARROWEST_OVERLAP)

    low, high = effort.min() - 20, effort.max() + 20
    for _ in range(30):
        mark = (low + high) / 2
        share = 1 - engine.class_probabilities(parameters(mark), X)[:, 0].mean()
        low, high = (mark, high) if share > recipe.balance else (low, mark)
    return parameters(mark)


def _plant_outliers(y: Ints, effort: Floats, count: int, best_class: int) -> None:
    """By turns, the keenest student fails and the idlest comes top."""
    order = np.argsort(effort, kind="stable")
    count = min(count, len(y) // 2)
    y[order[::-1][: (count + 1) // 2]] = 0
    y[order[: count // 2]] = best_class


def _fill_empty_classes(y: Ints, probabilities: Floats) -> None:
    """A class that nobody drew goes to the likeliest student who can be spared."""
    for label in np.setdiff1d(np.arange(probabilities.shape[1]), y):
        spare = np.bincount(y)[y] > 1
        y[np.where(spare, probabilities[:, label], -1).argmax()] = label
