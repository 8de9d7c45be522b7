"""Made-up students, drawn from a true curve that is known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground import engine
from playground.data.dataset import Dataset, Feature
from playground.engine import Floats, Ints

MOST_HOURS = 8.0
SLEEP_RANGE = (4.0, 9.0)
SLEEP_WORTH = 0.8  # an hour's sleep helps as much as this many hours of study
NARROWEST_OVERLAP = 1e-3  # stands in for 0, where the true curve is a step
SHAPES = {
    "line": "The more, the better",
    "sweet": "A sweet spot",
    "ring": "A ring",
    "xor": "XOR: one or the other",
    "moons": "Two moons",
}
MIDDLE, HALF_WIDTHS = np.array([4.0, 6.5]), np.array([4.0, 2.5])

Truth = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Recipe:
    students: int = 100
    overlap: float = 0.8  # the effort that adds 1 to the true score
    balance: float = 0.5  # the expected share of students who do not fail
    outliers: int = 0
    sleep: bool = False
    grades: bool = False
    data_seed: int = 1
    shape: str = "line"

    @property
    def unused(self) -> tuple[str, ...]:
        """What makes no difference to this shape."""
        return {
            "line": (),
            "xor": ("sleep", "balance", "grades"),
            "moons": ("sleep", "balance", "grades"),
        }.get(self.shape, ("sleep",))


def generate(recipe: Recipe) -> Dataset:
    # Links depend on these draws, and RandomState's streams never change.
    random = np.random.RandomState(recipe.data_seed)
    hours, sleep, luck = random.uniform(size=(recipe.students, 3)).T
    with_sleep = recipe.sleep if recipe.shape == "line" else recipe.shape != "sweet"
    grades = recipe.grades and "grades" not in recipe.unused
    names = ["hours studied", "hours slept"] if with_sleep else ["hours studied"]
    if recipe.shape == "moons":
        X, truth = _moons(hours, sleep > 0.5, random.standard_normal((recipe.students, 2)), recipe.overlap)
        effort = truth(X)[:, 1]
    else:
        both = np.column_stack([hours * MOST_HOURS, np.interp(sleep, (0, 1), SLEEP_RANGE)]).round(2)
        X = both[:, : len(names)]
        effort, truth = _effort(recipe.shape, X), _truth(X, recipe, grades)
    probabilities = engine.softmax(truth(X))
    y = (luck[:, None] > probabilities.cumsum(axis=1)[:, :-1]).sum(axis=1)
    _plant_outliers(y, effort, recipe.outliers, best_class=probabilities.shape[1] - 1)
    _fill_empty_classes(y, probabilities)
    return Dataset(
        X=X,
        y=y,
        feature_names=names,
        class_names=["Fail", "Average", "Excellent"] if grades else ["Fail", "Pass"],
        target_name="grade" if grades else "result",
        features=tuple(map(Feature, names)),
        notes=(f"These {recipe.students:,} students are generated, with seed {recipe.data_seed}.",),
        row_name="student",
        truth=truth,
    )


def _effort(shape: str, X: Floats) -> Floats:
    """What each student's hours are worth. In a sweet spot and a ring, too much is as bad as too little."""
    width = X.shape[1]
    if shape == "line":
        return np.asarray(X @ np.array([1.0, SLEEP_WORTH])[:width])
    away = (X - MIDDLE[:width]) / HALF_WIDTHS[:width]
    return np.asarray(-12 * away.prod(axis=1) if shape == "xor" else -8 * (away**2).sum(axis=1))


def _truth(X: Floats, recipe: Recipe, grades: bool) -> Truth:
    """The scores whose pass mark, found by bisection, gives the wanted balance."""
    effort = _effort(recipe.shape, X)

    def scores(mark: float, worth: Floats) -> Floats:
        passing, excelling = worth - mark, worth - (mark + effort.max()) / 2
        columns = [0 * passing, passing, passing + excelling][: 2 + grades]
        return np.column_stack(columns) / max(recipe.overlap, NARROWEST_OVERLAP)

    mark = 0.0
    if "balance" not in recipe.unused:
        low, high = effort.min() - 20, effort.max() + 20
        for _ in range(30):
            mark = (low + high) / 2
            share = 1 - engine.softmax(scores(mark, effort))[:, 0].mean()
            low, high = (mark, high) if share > recipe.balance else (low, mark)
    return lambda rows: scores(mark, _effort(recipe.shape, rows))


def _moons(along: Floats, upper: NDArray[np.bool_], noise: Floats, overlap: float) -> tuple[Floats, Truth]:
    """Students scattered about two arcs. The true odds are the ratio of the two arcs' densities."""
    spread, units = 0.05 + 0.2 * overlap, np.array([2.0, 1.6])

    def arc(shares: Floats, side: Floats | float) -> Floats:
        return np.column_stack(
            [side * (np.cos(np.pi * shares) - 0.5), side * (np.sin(np.pi * shares) - 0.25)]
        )

    def truth(rows: Floats) -> Floats:
        places, stops = (rows[:, None] - MIDDLE) / units, (np.arange(40) + 0.5) / 40
        nearness = (-((places - arc(stops, side)) ** 2).sum(axis=2) / (2 * spread**2) for side in (-1, 1))
        lower, higher = (np.logaddexp.reduce(each, axis=1) for each in nearness)
        return np.column_stack([0 * lower, higher - lower])

    X = MIDDLE + units * (arc(along, 2.0 * upper - 1) + spread * noise)
    return np.abs(X).round(2), truth  # hours are never negative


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
