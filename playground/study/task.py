"""The data as one page sees it: its classes, the rows that are held out, and the model's columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from playground import engine
from playground.data import Dataset
from playground.engine import Floats, Ints
from playground.study.inputs import Input, inputs_of
from playground.study.terms import Terms

Mask = NDArray[np.bool_]
MOST_GROUPS = 6  # that each get a curve


@dataclass(frozen=True, eq=False)
class Task:
    dataset: Dataset
    training_rows: Ints
    held_rows: Ints
    versus: int | None = None  # the class that stands against all the others, if one does
    most_drawn: int = 2000
    in_view: tuple[float, ...] = ()  # a point beyond the rows, that charts should reach too
    positive: tuple[int, ...] = ()  # features whose axes stop short of zero, for a logarithm's sake
    terms: Terms = field(default_factory=Terms)

    @cached_property
    def X(self) -> Floats:
        """The model's columns, in the training rows."""
        return self.terms.of(self.training_inputs)

    @property
    def training_inputs(self) -> Floats:
        return self.dataset.X[self.training_rows] if len(self.held_rows) else self.dataset.X

    @cached_property
    def y(self) -> Ints:
        return self.dataset.y[self.training_rows]

    @cached_property
    def counts(self) -> Ints | None:
        """The cases that each training row stands for; None is one each."""
        return self.counts_of(self.training_rows)

    def counts_of(self, rows: Ints) -> Ints | None:
        return None if self.dataset.counts is None else self.dataset.counts[rows]

    @property
    def cases(self) -> int:
        """That train."""
        return self.cases_in(self.training_rows)

    def cases_in(self, rows: Ints) -> int:
        return len(rows) if self.dataset.counts is None else int(self.dataset.counts[rows].sum())

    @cached_property
    def training_range(self) -> tuple[Floats, Floats]:
        """Each feature's lowest and highest value."""
        rows = self.training_inputs if self.terms.curved else self.X
        return rows.min(axis=0), rows.max(axis=0)

    def outside_range(self, X: Floats) -> Mask:
        """Which of these features' values lie beyond all the training rows'."""
        low, high = self.training_range
        return (low > X) | (high < X)

    @property
    def held(self) -> tuple[Floats, Ints]:
        return self.terms.of(self.dataset.X[self.held_rows]), self.dataset.y[self.held_rows]

    @property
    def binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def width(self) -> int:
        """How many columns the model has."""
        return len(self.column_names)

    @cached_property
    def column_names(self) -> list[str]:
        return self.terms.names(self.dataset.feature_names)

    @cached_property
    def columns(self) -> list[str]:
        """Their names, short enough to show."""
        return (
            self.terms.names(told_apart(self.dataset.feature_names, 20))
            if self.terms.curved
            else self.features
        )

    @cached_property
    def inputs(self) -> list[Input]:
        return inputs_of(self.dataset, self._sampled_features)

    @property
    def picture(self) -> Literal["curve", "plane", "groups", "scores"]:
        """How the model is drawn: over its inputs wherever they are few enough."""
        groups = [len(each.levels) for each in self.inputs if each.levels]
        if len(self.inputs) > 2 or (len(self.inputs) == 2 and min(groups, default=0) > MOST_GROUPS):
            return "scores"
        return "groups" if groups else "curve" if len(self.inputs) == 1 else "plane"

    @property
    def is_one_sigmoid(self) -> bool:
        """Of one number, with just a w and a b."""
        return self.binary and self.picture == "curve" and not self.terms.curved

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of the model's parameters."""
        return 1 if self.binary else len(self.classes), self.width + 1

    @cached_property
    def classes(self) -> list[str]:
        return told_apart(self.dataset.class_names, 24)

    @cached_property
    def features(self) -> list[str]:
        return told_apart(self.dataset.feature_names, 32)

    @cached_property
    def two_valued(self) -> list[bool]:
        """For each of the data set's columns. Such a column makes a poor axis."""
        return [len(np.unique(column)) <= 2 for column in self._sampled_features.T]

    @cached_property
    def ranked(self) -> list[int]:
        return sorted(range(len(self.features)), key=self.two_valued.__getitem__)

    def parameter_name(self, index: int, whole: bool = False) -> str:
        """The name of an entry of the flattened parameters. Only `whole` names are sure to differ."""
        features, classes = (
            (self.column_names, self.dataset.class_names) if whole else (self.columns, self.classes)
        )
        score, column = divmod(index, self.width + 1)
        symbol = "b" if column == self.width else "w" if self.width == 1 else f"w: {features[column]}"
        return symbol if self.binary else f"{symbol} ({classes[score]})"

    @cached_property
    def parameter_names(self) -> list[str]:
        return [self.parameter_name(index, whole=True) for index in range(self.shape[0] * self.shape[1])]

    def counted(self, count: int) -> str:
        return counted(self.dataset, count)

    def sample(self, most: int, fewest: int = 1) -> Ints:
        """The rows of all the cases, or of about `most`: in proportion, or the `fewest` of a rare class."""
        y, counts = self.dataset.y, self.dataset.counts
        if counts is None and fewest == 1:
            return _sample(y, most / len(y))
        counts = np.ones_like(y) if counts is None else counts
        share, picks = min(most / counts.sum(), 1.0), []
        for label in range(len(self.classes)):
            rows = np.flatnonzero(y == label)
            ends = counts[rows].cumsum()
            wanted = max(round(share * ends[-1]), min(fewest, ends[-1]))
            picks.append(rows[ends.searchsorted((np.arange(wanted) + 0.5) * ends[-1] / wanted)])
        return np.sort(np.concatenate(picks))

    def to_draw(self, most: int) -> Ints:
        """All the rows, or about `most` of them with the classes and the held-out rows in proportion."""
        y, parts = self.dataset.y, (self.training_rows, self.held_rows)
        return np.sort(np.concatenate([rows[_sample(y[rows], most / len(y))] for rows in parts if len(rows)]))

    @cached_property
    def drawn_rows(self) -> Ints:
        return self.to_draw(self.most_drawn)

    @cached_property
    def _sampled_features(self) -> Floats:
        """Not the drawn rows, so that a hold-out moves neither the usual row nor the axes."""
        return self.dataset.X[self.sample(self.most_drawn)]

    @cached_property
    def typical(self) -> tuple[float, ...]:
        """A row in the middle of the data, in round numbers where the data's spread allows."""
        middle = np.median(self._sampled_features, axis=0)
        wide = np.ptp(self._sampled_features, axis=0) >= 5
        usual = np.where(
            wide & (middle.round() >= self._sampled_features.min(axis=0)), middle.round(), middle
        )
        for each in self.inputs:
            if each.levels:  # the commonest, or the reference if it is as common
                usual[list(each.columns)] = each.codes[
                    np.bincount(each.level_of(self._sampled_features)).argmax()
                ]
        return tuple(float(f"{value:.6g}") + 0.0 for value in usual)  # never −0

    def input_of(self, column: int) -> Input:
        return next(each for each in self.inputs if column in each.columns)

    def units(self, chosen: tuple[float, ...]) -> tuple[float, ...]:
        """For each of the data set's columns, the step that its odds ratio is for: not one dollar, say."""
        if len(chosen) == len(self.features):
            return chosen
        spreads = self._sampled_features.std(axis=0)
        usual = [
            1.0 if 0.1 <= spread < 30 or not spread else 10.0 ** np.floor(np.log10(spread)).item()
            for spread in spreads
        ]
        return tuple(1.0 if self.input_of(column).levels else unit for column, unit in enumerate(usual))

    def student(self, chosen: tuple[float, ...]) -> tuple[float, ...]:
        usable = len(chosen) == len(self.features) and all(chosen[column] > 0 for column in self.terms.logged)
        row = np.array(chosen if usable else self.typical)
        for each in self.inputs:
            if each.levels:  # nobody is between two groups
                row[list(each.columns)] = each.codes[each.level_of(row)]
        return tuple(row.tolist())

    def effect_axes(self, along: int = -1, by: int = -1) -> tuple[Input, Input | None]:
        """The input to plot against, and the one whose groups get a curve each."""
        inputs = self.inputs
        usual = max(inputs, key=lambda each: len(each.levels) or np.inf)
        across = inputs[along] if 0 <= along < len(inputs) else usual
        groupings = self.groupings(across)
        if by < -1 or not groupings:
            return across, None
        return across, inputs[by] if 0 <= by < len(inputs) and inputs[by] in groupings else groupings[0]

    def groupings(self, across: Input) -> list[Input]:
        return [each for each in self.inputs if each != across and 0 < len(each.levels) <= MOST_GROUPS]


def _sample(y: Ints, share: float) -> Ints:
    return np.arange(len(y)) if share >= 1 else engine.hold_out(y, 1 - share, seed=0)[0]


def short(name: str, length: int = 24) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def told_apart(names: Sequence[str], length: int) -> list[str]:
    """Names that start alike lose their middles instead of their ends."""

    def shortened(name: str) -> str:
        shared = max((_shared_start(name, other) for other in names if other != name), default=0)
        head = length // 3
        if len(name) <= length or shared < length - head:
            return short(name, length)
        rest = length - head - 1
        return f"{name[:head]}…{short(name[min(shared - rest // 3, len(name) - rest) :], rest)}"

    return list(map(shortened, names))


def _shared_start(one: str, other: str) -> int:
    return next(
        (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )


def noun_of(dataset: Dataset) -> str:
    return dataset.row_name if dataset.counts is None else "case"


def counted(dataset: Dataset, count: int) -> str:
    noun = noun_of(dataset)
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("ch") else "s")


def line_count(dataset: Dataset) -> int:
    """A counted line may give several rows. The ids ascend, so this needs no sorting."""
    return 1 + int(np.count_nonzero(np.diff(dataset.row_ids)))


def size_of(dataset: Dataset, lines_in_file: int = 0) -> str:
    lines = line_count(dataset)
    of_all = f"{lines:,} of " if lines_in_file > lines else ""
    if dataset.counts is None:
        return of_all + counted(dataset, max(lines, lines_in_file))
    cases = counted(dataset, int(dataset.counts.sum()))
    return f"{of_all}{max(lines, lines_in_file):,} rows standing for {cases}"


def task_for(dataset: Dataset, versus: int | None = None, held: Ints | None = None) -> Task:
    """With `versus`, data of more than two classes becomes that class against the rest."""
    rows = np.arange(len(dataset.y))
    training, held = (rows, rows[:0]) if held is None else (np.delete(rows, held), held)
    count = len(dataset.class_names)
    if versus is None or count == 2:
        return Task(dataset, training, held)
    chosen = versus if 0 <= versus < count else count - 1
    y = (dataset.y == chosen).astype(np.intp)
    merged = replace(dataset, y=y, class_names=["The rest", dataset.class_names[chosen]], truth=None)
    return Task(merged, training, held, chosen)
