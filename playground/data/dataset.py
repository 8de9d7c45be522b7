"""The one form in which examples, generated students and files reach the rest of the app."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Answer:
    label: str
    changes: dict[str, Any]  # the whole new value of each field of Choices that it sets


class DataError(ValueError):
    """The data cannot be used as it is. The message names the cause and the remedy."""

    def __init__(self, message: str, choice: str | None = None, answers: Iterable[Answer] = ()) -> None:
        super().__init__(message)
        self.choice = choice  # the field of Choices or Reading that is the remedy, if one is
        self.answers = tuple(answers)  # if it is a question; the likely one first


@dataclass(frozen=True)
class DroppedRow:
    line: int
    reason: str


@dataclass(frozen=True)
class Feature:
    """A source column. A text column has levels: the reference first, then one indicator column each."""

    name: str
    levels: tuple[str, ...] = ()
    source: str = ""  # its column's name in the file; empty for built-in data
    meanings: tuple[tuple[str, str], ...] = ()  # cells as written and as meant, for new rows


@dataclass(frozen=True, eq=False)
class Dataset:
    X: NDArray[np.float64]  # (n, d)
    y: NDArray[np.intp]  # (n,), class indices; with two classes the positive one is 1
    feature_names: list[str]  # one for each column of X
    class_names: list[str]
    target_name: str
    features: tuple[Feature, ...]
    notes: tuple[str, ...] = ()
    dropped: tuple[DroppedRow, ...] = ()
    row_name: str = "row"  # what one row is called in labels, such as "student"
    # For generated data: from rows of X to the classes' scores that it was drawn with.
    truth: Callable[[NDArray[np.float64]], NDArray[np.float64]] | None = None
    ids: NDArray[np.int64] | None = None  # ascending; of a file's rows, their lines
    counts: NDArray[np.int64] | None = None  # the cases that each row stands for; None if one each

    @cached_property
    def row_ids(self) -> NDArray[np.int64]:
        """A number for each row that stays with it when other rows come and go."""
        return np.arange(1, len(self.y) + 1) if self.ids is None else self.ids
