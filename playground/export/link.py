"""Settings as the query of a link, and back. docs/links.md describes the format."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from playground.data import Dataset
from playground.data.edits import MAX_EDITS, Edit
from playground.data.generator import Recipe
from playground.scenes.settings import (
    GENERATED,
    MAX_PINS,
    OWN,
    RANGES,
    SOURCES,
    LessonSettings,
    Settings,
    Training,
    names_of,
)

VERSION = "1"
PIN_KEYS = [f"pin{number}" for number in range(1, MAX_PINS + 1)]
FROM_THE_DATA = ("edits", "student", "start", "versus", "across", "up")
_DEFAULTS = Settings()


@dataclass
class Link:
    values: dict[str, Any] = field(default_factory=dict)  # by the names of Settings' fields
    frame: float | None = None
    problems: list[tuple[str, str]] = field(default_factory=list)  # a key, and the value that it had
    newer: bool = False  # written by a later release


def query_of(settings: Settings, lesson: bool = False) -> str:
    """Every value that a page depends on, and none that could give away a user's file."""
    private = settings.data == OWN
    left_out = {"pins", *(FROM_THE_DATA if private else ())}
    left_out |= set(names_of(Recipe)) if settings.data != GENERATED else set()
    left_out |= set(names_of(LessonSettings)) if not lesson else set()
    names = ["data", *(name for name in names_of(Settings) if name != "data")]
    if lesson and not settings.mine:
        names = names_of(LessonSettings)
    pairs = {"v": VERSION} | {
        name: _written(getattr(settings, name)) for name in names if name not in left_out
    }
    for key, pin in zip(PIN_KEYS, settings.pins, strict=False):
        kept = [name for name in names_of(Training) if name not in left_out]
        pairs[key] = "~".join(f"{name}:{_written(getattr(pin, name))}" for name in kept)
    return urlencode({key: text for key, text in pairs.items() if text}, safe=",:")


def read_link(query: Mapping[str, str]) -> Link:
    link = Link(newer=query.get("v", VERSION) != VERSION)
    for key, text in query.items():
        try:
            if key in PIN_KEYS:
                link.values["pins"] = (*link.values.get("pins", ()), _pin(text))
            elif key in ("epoch", "frame"):
                link.frame = _number(int if key == "epoch" else float, text, (-1e9, 1e9))
            elif key in names_of(Settings):
                link.values[key] = _read(key, text)
        except ValueError:
            link.problems.append((key, text))
    return link


def misfits(settings: Settings, dataset: Dataset) -> list[str]:
    """The settings that are well formed but do not suit this data."""
    classes, columns = len(dataset.class_names), dataset.X.shape[1] + 1
    sizes = (columns, columns * classes) if classes > 2 else (columns,)
    fitting = {
        "student": len(settings.student) in (0, columns - 1),
        "start": isinstance(settings.start, str) or len(settings.start) in sizes,
        "versus": settings.versus < classes,
        "across": settings.across < max(sizes),
        "up": settings.up < max(sizes),
    }
    return [name for name, fits in fitting.items() if not fits]


def _written(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(int(value))
        case float():
            return repr(value).removesuffix(".0").replace("e+", "e")
        case Edit(row, label, values):
            return ":".join(map(_written, (row, label, values)))
        case (Edit(), *_):
            return "~".join(map(_written, value))
        case tuple():
            return ",".join(map(_written, value))
    return str(value)


def _read(name: str, text: str) -> object:
    default = getattr(_DEFAULTS, name)
    if text in {"data": SOURCES, "start": ("zero", "random")}.get(name, ()):
        return text
    if name == "edits" and text.count("~") < MAX_EDITS:
        return tuple(map(_edit, text.split("~")))
    if isinstance(default, bool):
        return ("0", "1", "false", "true").index(text.lower()) % 2 == 1
    if isinstance(default, int | float):
        return _number(type(default), text, RANGES[name])
    if name in RANGES and (name != "scores" or text.count(",") == len(default) - 1):
        return tuple(_number(float, part, RANGES[name]) for part in text.split(","))
    raise ValueError(text)


def _number(kind: type[float], text: str, allowed: tuple[float, float]) -> float:
    value = kind(text)
    if not allowed[0] <= value <= allowed[1]:
        raise ValueError(text)
    return value


def _edit(text: str) -> Edit:
    row, label, values = text.split(":")
    if not (row or label):
        raise ValueError(text)
    numbers = tuple(_number(float, part, (-math.inf, math.inf)) for part in values.split(",") if part)
    return Edit(int(row) if row else None, int(label) if label else None, numbers)


def _pin(text: str) -> Training:
    written = dict(part.split(":") for part in text.split("~"))
    if not written.keys() <= set(names_of(Training)):
        raise ValueError(text)
    values: dict[str, Any] = {name: _read(name, value) for name, value in written.items()}
    return Training(**values)
