"""The data as one page sees it: its classes, their looks, and the rows that are held out."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground import engine
from playground.data import Dataset
from playground.engine import Floats, Ints
from playground.scenes.style import CLASS_LOOKS, REST_LOOK, Look, Span, short, span_of


@dataclass(frozen=True, eq=False)
class Task:
    dataset: Dataset
    looks: tuple[Look, ...]
    training_rows: Ints
    held_rows: Ints
    merged: bool = False  # several classes are taken together as "the rest"
    most_drawn: int = 2000

    @cached_property
    def X(self) -> Floats:
        """The training rows' features."""
        return self.dataset.X[self.training_rows] if len(self.held_rows) else self.dataset.X

    @cached_property
    def y(self) -> Ints:
        return self.dataset.y[self.training_rows]

    @property
    def held(self) -> tuple[Floats, Ints]:
        return self.dataset.X[self.held_rows], self.dataset.y[self.held_rows]

    @property
    def binary(self) -> bool:
        return len(self.looks) == 2

    @property
    def width(self) -> int:
        return len(self.dataset.feature_names)

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of the model's parameters."""
        return 1 if self.binary else len(self.looks), self.width + 1

    @property
    def classes(self) -> list[str]:
        return [short(name) for name in self.dataset.class_names]

    @property
    def features(self) -> list[str]:
        return [short(name, 32) for name in self.dataset.feature_names]

    @cached_property
    def ranked(self) -> list[int]:
        """The columns of X with the 0-or-1 kind last, since those make poor axes."""
        sample = self.dataset.X[self.drawn_rows]
        return sorted(range(self.width), key=lambda column: len(np.unique(sample[:, column])) <= 2)

    def parameter_name(self, index: int) -> str:
        """The name of an entry of the flattened parameters."""
        score, column = divmod(index, self.width + 1)
        symbol = "b" if column == self.width else "w" if self.width == 1 else f"w: {self.features[column]}"
        return symbol if self.binary else f"{symbol} ({self.classes[score]})"

    def counted(self, count: int) -> str:
        noun = self.dataset.row_name
        return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("ch") else "s")

    def span(self, feature: int) -> Span:
        return span_of(self.dataset.X[:, feature], margin=0.1)

    def sample(self, most: int) -> Ints:
        """All the rows, or about `most` of them with the classes in proportion."""
        y = self.dataset.y
        return np.arange(len(y)) if len(y) <= most else engine.hold_out(y, 1 - most / len(y), seed=0)[0]

    @cached_property
    def drawn_rows(self) -> Ints:
        return self.sample(self.most_drawn)

    def sample_note(self, drawn: int) -> str:
        total = len(self.dataset.y)
        return f" (a sample: {drawn:,} of {total:,})" if drawn < total else ""

    @cached_property
    def typical(self) -> tuple[float, ...]:
        """A row in the middle of the data, in round numbers where the data's spread allows."""
        middle = np.median(self.dataset.X[self.drawn_rows], axis=0)
        wide = np.ptp(self.dataset.X[self.drawn_rows], axis=0) >= 5
        return tuple(float(f"{value:.6g}") for value in np.where(wide, middle.round(), middle))

    def student(self, chosen: tuple[float, ...]) -> tuple[float, ...]:
        return chosen if len(chosen) == self.width else self.typical


def task_for(dataset: Dataset, versus: int | None = None, holdout: float = 0.0, seed: int = 0) -> Task:
    """With `versus`, data of more than two classes becomes that class against the rest."""
    rows = np.arange(len(dataset.y))
    training, held = engine.hold_out(dataset.y, holdout, seed) if holdout else (rows, rows[:0])
    count = len(dataset.class_names)
    if versus is None or count == 2:
        return Task(dataset, CLASS_LOOKS[:count], training, held)
    chosen = versus if 0 <= versus < count else count - 1
    y = (dataset.y == chosen).astype(np.intp)
    merged = replace(dataset, y=y, class_names=["The rest", dataset.class_names[chosen]], truth=None)
    return Task(merged, (REST_LOOK, CLASS_LOOKS[chosen]), training, held, merged=True)
