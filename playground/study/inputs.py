"""The user's own features: each is a number, or a few groups. Terms and pictures are made of these."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.data import Dataset
from playground.engine import Floats, Ints


@dataclass(frozen=True)
class Input:
    name: str
    source: str  # it stays when the input is renamed
    columns: tuple[int, ...]  # of the data set's X
    levels: tuple[str, ...] = ()  # none for a number; the reference first
    codes: tuple[tuple[float, ...], ...] = ()  # what each level puts in the columns

    def level_of(self, rows: Floats) -> Ints:
        distances = np.abs(rows[..., None, list(self.columns)] - self.codes).sum(axis=-1)
        return np.asarray(distances.argmin(axis=-1))

    def set_to(self, row: Sequence[float] | Floats, values: Floats | Ints) -> Floats:
        """Copies of a row, with this input at each of these numbers, or of these levels' positions."""
        rows = np.tile(np.asarray(row, dtype=float), (len(values), 1))
        rows[:, list(self.columns)] = (
            np.array(self.codes)[values.astype(int)] if self.levels else values[:, None]
        )
        return rows

    def said(self, row: Sequence[float] | Floats) -> str:
        value = self.levels[self.level_of(np.asarray(row))] if self.levels else f"{row[self.columns[0]]:g}"
        return f"{self.name} = {value}"


def inputs_of(dataset: Dataset, sample: Floats) -> list[Input]:
    """A file's column of only two numbers, such as 0 and 1, is two groups: nothing lies between them."""
    inputs, first = [], 0
    for feature in dataset.features:
        levels, codes = feature.levels, np.eye(len(feature.levels))[:, 1:]
        columns = tuple(range(first, first := first + max(len(levels) - 1, 1)))
        values = np.unique(sample[:, columns[0]]) if feature.source and not levels else np.empty(0)
        # The sample may have missed a third value.
        if len(values) == 2 and np.isin(dataset.X[:, columns[0]], values).all():
            levels, codes = tuple(f"{value:.12g}" for value in values), values[:, None]
        source = feature.source or feature.name
        inputs.append(Input(feature.name, source, columns, levels, tuple(map(tuple, codes.tolist()))))
    return inputs


def numbering(dataset: Dataset) -> str:
    """What a row's id counts, as in the Data page's table."""
    return "line" if dataset.features[0].source else "row"
