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
    """None means the default."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None  # of two classes
    cuts: tuple[float, ...] | None = None  # a score at a cut goes to the upper class
    decimal: str | None = None  # "." or ",": settles numbers such as 1,234
    categories: tuple[str, ...] | None = None  # number columns to read as labels; the target may be one
    classes: tuple[str, ...] | None = None  # the classes to keep; rows of any other are dropped
