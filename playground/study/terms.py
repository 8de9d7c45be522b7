"""From the user's inputs to the model's columns. Nothing else knows how a term is made.

A single term is written with its inputs' positions: `0x1` is a product, `0x0` a square, `ln0` a logarithm
beside its input, and `onlyln0` one in its place.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from playground import engine
from playground.data import MAX_FEATURES, DataError, Dataset
from playground.engine import Floats
from playground.study.inputs import Input, numbering

PATTERN = r"\d{1,2}x\d{1,2}|(only)?ln\d{1,2}"
MOST_VALUES = 20_000_000  # as many as the largest file has
MOST_MULTIPLIED = 25  # of the inputs, whose products are on offer
LARGEST = 1e100
LOG = 0  # as a power
FEWER = f"The most is {MAX_FEATURES}: lower the degree, or use fewer features or single terms."
RAISED = ("", "", "²", "³", "⁴", "⁵", "⁶")

Factors = tuple[tuple[int, int], ...]  # columns of the data set's X, each with its power


class TermsError(DataError):
    """These terms cannot be made from this data."""


@dataclass(frozen=True)
class Terms:
    """With no columns, it leaves the inputs as they are."""

    columns: tuple[Factors, ...] = ()
    centres: tuple[float, ...] = ()  # for each input column: taken off before it is multiplied

    @property
    def curved(self) -> bool:
        return bool(self.columns)

    @property
    def logged(self) -> list[int]:
        return [column for factors in self.columns for column, power in factors if power == LOG]

    @np.errstate(all="ignore")
    def of(self, X: Floats) -> Floats:
        """Along the last axis. A logarithm that does not exist is NaN."""
        if not self.curved:
            return X
        inputs = np.moveaxis(X, -1, 0)
        made = np.ones((len(self.columns), *X.shape[:-1]))
        for at, factors in enumerate(self.columns):
            for column, power in factors:
                x = inputs[column] - self._centre(column, factors)
                for factor in [np.log(np.where(x > 0, x, np.nan))] if power == LOG else [x] * power:
                    made[at] *= factor
        return np.ascontiguousarray(np.moveaxis(made, 0, -1))

    def names(self, inputs: Sequence[str], times: str = " × ", centred: bool = True) -> list[str]:
        def factor(column: int, power: int, factors: Factors) -> str:
            name, centre = inputs[column], centred and self._centre(column, factors)
            if power == LOG:
                return f"ln({name})"
            base = f"({name} {'−' if centre > 0 else '+'} {abs(centre):.12g})" if centre else name
            return base + RAISED[power]

        if not self.curved:
            return list(inputs)
        return [times.join(factor(*each, factors) for each in factors) for factors in self.columns]

    def factors(self, input_columns: int) -> tuple[Factors, ...]:
        return self.columns or tuple(((column, 1),) for column in range(input_columns))

    def _centre(self, column: int, factors: Factors) -> float:
        return self.centres[column] if sum(power for _, power in factors) > 1 else 0.0


def terms_for(
    dataset: Dataset,
    inputs: Sequence[Input],
    degree: int,
    singles: Sequence[str],
    centred: bool,
    most_values: int | None = None,
) -> Terms:
    """The degree raises the numbers alone, since a group's 0 or 1 is its own square."""
    plain = Terms().factors(dataset.X.shape[1])
    columns = [*plain, *_powers([each.columns[0] for each in inputs if not each.levels], degree)]
    for single in singles:
        if single not in offered(inputs):
            raise TermsError("A single term needs an input that this data lacks, or that is no number here.")
        named = [inputs[int(position)].columns for position in re.findall(r"\d+", single)]
        if "ln" in single:
            columns = [
                each for each in columns if not (single.startswith("only") and each == plain[named[0][0]])
            ]
            columns.append(((named[0][0], LOG),))
        else:
            columns += [((a, 2),) if a == b else ((a, 1), (b, 1)) for a, b in product(*named)]
    if (made := tuple(dict.fromkeys(columns))) == plain:
        return Terms()
    centres = [
        _round_middle(dataset.X[:, column]) if centred and not each.levels else 0.0
        for each in inputs
        for column in each.columns
    ]
    terms = Terms(made, tuple(centres))
    _check(terms, dataset, most_values or MOST_VALUES)
    return terms


def offered(inputs: Sequence[Input]) -> dict[str, str]:
    """Every single term, and its name."""
    numbers = [(at, each.name) for at, each in enumerate(inputs) if not each.levels]
    pairs = combinations(enumerate(inputs[:MOST_MULTIPLIED]), 2)
    return {
        **{f"{at}x{at}": f"{name}²" for at, name in numbers},
        **{f"{i}x{j}": f"{one.name} × {other.name}" for (i, one), (j, other) in pairs},
        **{f"ln{at}": f"ln({name})" for at, name in numbers},
        **{f"onlyln{at}": f"ln({name}), in its place" for at, name in numbers},
    }


def renumbered(singles: Sequence[str], moves: Mapping[int, int]) -> tuple[str, ...]:
    """After the inputs have moved. A term goes with an input that has gone."""
    kept = []
    for single in singles:
        positions = [moves.get(int(position), -1) for position in re.findall(r"\d+", single)]
        kept += [re.sub(r"\d+", "{}", single).format(*sorted(positions))] * (min(positions) >= 0)
    return tuple(kept)


def _powers(numbers: Sequence[int], degree: int) -> list[Factors]:
    if degree == 1 or not numbers:
        return []
    try:
        powers = engine.polynomial_powers(len(numbers), degree)
    except engine.LimitError as refusal:
        raise TermsError(
            f"Degree {degree} on {len(numbers)} inputs makes thousands of terms. {FEWER}"
        ) from refusal
    return [
        tuple((column, power) for column, power in zip(numbers, row, strict=True) if power)
        for row in powers.tolist()
    ]


def _round_middle(values: Floats) -> float:
    """Values that lie about zero already stay as they are, and so keep a textbook's weights."""
    low, high = float(values.min()), float(values.max())
    if abs(low + high) < (high - low) / 3:
        return 0.0
    return round((low + high) / 2, -int(np.floor(np.log10((high - low) / 3 or 1))))


def _check(terms: Terms, dataset: Dataset, most_values: int) -> None:
    X, names, count = dataset.X, dataset.feature_names, len(terms.columns)
    if count > MAX_FEATURES:
        raise TermsError(f"That makes {count:,} terms. {FEWER}")
    if count * len(X) > most_values:
        raise TermsError(
            f"{count} terms on {len(X):,} rows are more than the {most_values:,} values that fit here. "
            "Lower the degree, or use fewer rows."
        )
    for column in terms.logged:
        if (lowest := X[:, column].min()) <= 0:
            where = f"{numbering(dataset)} {dataset.row_ids[X[:, column].argmin()]:,}"
            raise TermsError(
                f"Only positive values have a logarithm, and “{names[column]}” is {lowest:g} in {where}."
            )
    farthest = terms.of(np.array([X.min(axis=0), X.max(axis=0)]))
    for at in np.flatnonzero(~(np.abs(farthest) < LARGEST).all(axis=0)):
        raise TermsError(f"“{terms.names(names)[at]}” is too large. Lower the degree, or use larger units.")
