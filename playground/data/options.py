"""What the user may say about a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reading:
    """The user's word on how a file is laid out. None means "work it out"."""

    sheet: str | None = None
    header: bool | None = None
    separator: str | None = None  # a key of SEPARATORS
    encoding: str | None = None


@dataclass(frozen=True)
class Choices:
    """None means the default. Columns, classes and levels go by their names in the file."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None  # of two classes
    cuts: tuple[float, ...] | None = None  # a score at a cut goes to the upper class
    decimal: str | None = None  # "." or ",": settles numbers such as 1,234
    categories: tuple[str, ...] | None = None  # number columns to read as labels; the target may be one
    classes: tuple[str, ...] | None = None  # the classes to keep; rows of any other are dropped
    numbers: tuple[str, ...] | None = None  # columns to read as numbers; any other cell drops its row
    counts: tuple[str, ...] | None = None  # a column of cases, or one for each class; () if a row is a case
    trials: str | None = None  # the target counts successes out of this column
    failures: str | None = None  # the target counts successes, and this column the rest
    missing: tuple[str, ...] | None = None  # all the codes for a gap, in any column; () if there are none
    meanings: tuple[tuple[str, str, str], ...] | None = None  # column, cell, what it means ("" is a gap)
    skip: tuple[int, ...] | None = None  # lines that are not cases; () if all are
    names: tuple[tuple[str, str], ...] | None = None  # column, the name to show
    class_names: tuple[tuple[str, str], ...] | None = None  # class, the name to show
    references: tuple[tuple[str, str], ...] | None = None  # column, the level that others are compared with
