"""Every value that a page depends on. The fields' names are also the keys of a link."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from playground import engine
from playground.data.edits import LARGEST_VALUE, Edit
from playground.data.examples import EXAMPLES
from playground.data.generator import Recipe

GENERATED, OWN = "generated", "own"
MAX_PINS = 3


@dataclass(frozen=True)
class Training:
    rate: float = 0.5
    epochs: int = 1000
    batch: int = 0  # rows in an update; 0 is all of them
    shuffle: bool = False
    seed: int = 0
    start: str | tuple[float, ...] = "zero"  # "zero", "random", or parameters in the data's units
    l2: float = 0.0
    standardize: bool = True

    def chosen_start(self, shape: tuple[int, int]) -> engine.Floats | None:
        """The hand-set parameters, unless they were set for a model of another shape."""
        if isinstance(self.start, str) or len(self.start) != shape[0] * shape[1]:
            return None
        return np.reshape(self.start, shape)

    def arguments(self, shape: tuple[int, int]) -> dict[str, Any]:
        """The keyword arguments of `engine.train`, for parameters of this shape."""
        chosen = self.chosen_start(shape)
        named = self.start if isinstance(self.start, str) else "zero"
        return {
            "learning_rate": self.rate,
            "epochs": self.epochs,
            "batch_size": self.batch or None,
            "shuffle": self.shuffle,
            "seed": self.seed,
            "start": named if chosen is None else engine.Model.from_parameters(chosen),
            "l2": self.l2,
            "standardize": self.standardize,
        }


@dataclass(frozen=True)
class LessonSettings:
    part: int = 0
    mine: bool = False  # show the lesson on the chosen data, not on its own
    w: float = 0.8
    b: float = -1.2
    scores: tuple[float, ...] = (0.5, 2.1, 1.3)
    true_class: int = 1


@dataclass(frozen=True)
class Settings(Recipe, Training, LessonSettings):
    data: str = "twenty"
    edits: tuple[Edit, ...] = ()
    holdout: float = 0.0
    split_seed: int = 0
    versus: int = -1  # the class that a sigmoid sets against the rest; -1 is the last
    student: tuple[float, ...] = ()  # the features of the row whose bars are shown; () is a typical one
    across: int = -1  # the parameters along the surface's axes; -1 is a sensible pick
    up: int = -1
    pins: tuple[Training, ...] = ()
    threshold: float = 0.5
    miss_cost: float = 1.0
    alarm_cost: float = 1.0
    use_last_epoch: bool = False  # predict with descent's model even where an exact fit exists

    @property
    def training(self) -> Training:
        return Training(**{name: getattr(self, name) for name in names_of(Training)})

    @property
    def recipe(self) -> Recipe:
        return Recipe(**{name: getattr(self, name) for name in names_of(Recipe)})


def names_of(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def from_arguments(arguments: dict[str, Any]) -> dict[str, Any]:
    """Some of `engine.train`'s keyword arguments, as settings."""
    renamed = {"learning_rate": "rate", "batch_size": "batch"}
    return {renamed.get(name, name): 0 if value is None else value for name, value in arguments.items()}


SOURCES = (*EXAMPLES, GENERATED, OWN)

# What the controls and the links allow. For a tuple, the range holds for each of its numbers.
RANGES: dict[str, tuple[float, float]] = {
    "students": (10, 10_000),
    "overlap": (0.0, 3.0),
    "balance": (0.05, 0.95),
    "outliers": (0, 20),
    "data_seed": (0, 999_999),
    "rate": (1e-30, 1e6),
    "epochs": (1, engine.MAX_EPOCHS),
    "batch": (0, 200_000),
    "seed": (0, 999_999),
    "start": (-LARGEST_VALUE, LARGEST_VALUE),
    "l2": (0.0, 1e6),
    "holdout": (0.0, 0.5),
    "split_seed": (0, 999_999),
    "versus": (-1, 11),
    "student": (-LARGEST_VALUE, LARGEST_VALUE),
    "across": (-1, 1211),
    "up": (-1, 1211),
    "threshold": (0.0, 1.0),
    "miss_cost": (0.0, 1e6),
    "alarm_cost": (0.0, 1e6),
    "part": (0, 3),
    "w": (-3.0, 3.0),
    "b": (-10.0, 10.0),
    "scores": (-20.0, 20.0),
    "true_class": (0, 2),
}
