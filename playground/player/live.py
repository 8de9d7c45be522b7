"""Values that change from frame to frame. The first axis of every array here is the frame."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import Formatter
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

_FORMAT = re.compile(r"[+?]?(d|\.\d+[fgp%])")


@dataclass(frozen=True)
class Moving:
    """A scatter trace's coordinates, (frames, points). NaN leaves a gap. Quantised on the way."""

    values: NDArray[np.float64]


@dataclass(frozen=True)
class Trail:
    """One coordinate for each frame, or a row of them, drawn up to the current frame, or for it alone."""

    values: NDArray[np.float64]
    tip_only: bool = False


@dataclass(frozen=True, eq=False)
class Field:
    """Values over a chart, (frames, layers, rows, columns), on an even grid. Quantised on the way."""

    values: NDArray[np.float32]
    across: tuple[float, float]
    up: tuple[float, float]
    last: "Field | None" = None  # the last frame again, on a finer grid


@dataclass(frozen=True)
class Number:
    """A number in a text, sent whole and rounded only for display."""

    values: NDArray[Any]
    format: str


@dataclass(frozen=True)
class Choice:
    """One of a few wordings, picked by an index for each frame."""

    options: Sequence[str]
    index: NDArray[Any]


@dataclass(frozen=True)
class Text:
    """Plain text, never markup, with live parts."""

    parts: tuple["str | Number | Choice | Text", ...]
    tint: Literal["", "w", "b", "name"] = ""  # a parameter's colour, or a name that is never a glossary term


def live(template: str, *values: object) -> Text:
    """Fill a template as `str.format` does, where an array holds one number for each frame.

    Arrays take the formats `d`, `.3f`, `.4g`, `.1%` and, for a probability, `.3p`; the last two never
    round to all or nothing. A leading `+` writes the sign as an operator, for a term of a sum, and a
    leading `?` leaves NaN blank. Users' text goes in as a value, never into the template.
    """
    parts: list[str | Number | Choice | Text] = []
    remaining = iter(values)
    for literal, field, spec, _ in Formatter().parse(template):
        parts.append(literal)
        if field is None:
            continue
        value = next(remaining)
        if isinstance(value, np.ndarray | float):
            if np.ndim(value) > 1 or not _FORMAT.fullmatch(spec or ""):
                raise ValueError(f"Cannot show an array of shape {np.shape(value)} as “{spec}”.")
            parts.append(Number(np.atleast_1d(value), spec or ""))
        elif isinstance(value, Text):
            parts.extend([value] if value.tint else value.parts)
        else:
            parts.append(value if isinstance(value, Choice) else format(value, spec or ""))
    return Text(tuple(part for part in parts if part != ""))


def joined(texts: Sequence[Text | str], separator: str = " ") -> Text:
    return live(separator.join(["{}"] * len(texts)), *texts)


def tinted(tint: Literal["w", "b", "name"], text: Text | str) -> Text:
    return Text(live("{}", text).parts, tint)
