"""A state as the query of a link, and back. docs/links.md describes the format."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlencode

from playground.data.edits import MAX_EDITS, Edit
from playground.study.pages import LESSON_PARTS, TRAINING_PAGES
from playground.study.settings import (
    DECLARED,
    GENERATED,
    GIVEN,
    MAX_PINS,
    OWN,
    GeneratorSettings,
    Kept,
    LessonSettings,
    Settings,
    Training,
    allows,
    names_of,
)
from playground.study.state import State

VERSION = "1"
PIN_KEYS = [f"pin{number}" for number in range(1, MAX_PINS + 1)]
FROM_THE_DATA = ("edits", "student", "start", "kept")
ONLY_ON = {"picture_across": "data", "picture_up": "data"} | dict.fromkeys(
    ("reference", "along", "by", "explained", "units", "kept"), "results"
)
PLACE_PATTERNS = {"views": r"([\w-]{1,40}:\d,?){0,9}", "enlarged": r"[\w-]{0,40}"}


@dataclass
class Link:
    values: dict[str, Any] = field(default_factory=dict)  # by the names of Settings' fields
    place: dict[str, Any] = field(default_factory=dict)  # by those of Place's
    problems: list[str] = field(default_factory=list)  # the keys whose values are not valid


def link_of(state: State, private: bool = False) -> str:
    """From the page's address on."""
    return f"/{state.page.removeprefix('sigmoid')}?{query_of(state, private)}"


def query_of(state: State, private: bool = False) -> str:
    """Every value that the page depends on. Unless `private`, none that could give away a user's data."""
    settings, place, lesson = state.settings, state.place, state.page in LESSON_PARTS
    data = OWN if state.awaits_file or (settings.data == GIVEN and not private) else settings.data
    left_out = {"data", "pins", *(name for name, page in ONLY_ON.items() if page != state.page)}
    left_out |= {*FROM_THE_DATA, "features"} if data == OWN and not private else set()
    left_out |= {"split_after"} if not settings.edits or data == OWN else set()
    left_out |= {*names_of(GeneratorSettings)} if data != GENERATED else set()
    left_out |= {*names_of(LessonSettings)} if not lesson else set()
    values: dict[str, object] = {"v": VERSION, "part": place.part if lesson else None}
    if lesson and not settings.mine:
        values |= settings.values_of(LessonSettings)
        values |= {"threshold": settings.threshold} if settings.threshold != Settings.threshold else {}
    else:
        values |= {"data": data} | {
            name: value for name, value in vars(settings).items() if name not in left_out
        }
        values |= {key: pin_text(pin, left_out) for key, pin in zip(PIN_KEYS, settings.pins, strict=False)}
    values |= {"views": place.views, "enlarged": place.enlarged, frame_key(state): place.frame}
    return urlencode(
        {key: text for key, value in values.items() if key and (text := _written(value))}, safe=",:"
    )


def frame_key(state: State) -> str:
    """A link's name for the frame. Pages that have no timeline, or a setting as theirs, have none."""
    if state.page in TRAINING_PAGES:
        return "update" if state.settings.steps_by_update else "epoch"
    return "frame" if state.page in LESSON_PARTS else ""


def pin_text(pin: Training, left_out: set[str] | None = None) -> str:
    return "~".join(
        f"{name}:{_written(value)}" for name, value in vars(pin).items() if name not in (left_out or ())
    )


def read_link(query: Mapping[str, str], page: str) -> Link:
    link = Link()
    for key, text in query.items():
        try:
            if key in PIN_KEYS:
                link.values["pins"] = (*link.values.get("pins", ()), _pin(text))
            elif key in ("epoch", "update", "frame"):
                link.place["frame"] = _number(float if key == "frame" else int, text, 1e9)
            elif key == "part":
                link.place[key] = range(LESSON_PARTS.get(page, 1)).index(int(text))
            elif key in PLACE_PATTERNS:
                link.place[key] = _matching(PLACE_PATTERNS[key], text)
            elif key in names_of(Settings):
                link.values[key] = _read(key, text)
        except ValueError:
            link.problems.append(key)
    if link.values.get("optimizer") == "newton":
        link.problems += [key for key in ("batch", "l1") if link.values.pop(key, 0)]
    return link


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
        case Kept():
            sources = tuple(
                re.sub("[%,~]", lambda mark: f"%{ord(mark[0]):X}", each) for each in value.sources
            )
            return "~".join(map(_written, (sources, value.degree, value.terms, value.centred)))
        case (Edit(), *_):
            return "~".join(map(_written, value))
        case tuple():
            return ",".join(map(_written, value))
    return str(value)


def _read(name: str, text: str) -> object:
    if name == "edits" and text.count("~") < MAX_EDITS:
        return tuple(map(_edit, text.split("~")))
    if name == "kept":
        sources, *form = text.split("~")
        values: list[Any] = [_read(*pair) for pair in zip(names_of(Kept)[1:], form, strict=True)]
        return Kept(tuple(map(unquote, sources.split(","))), *values)
    if name not in DECLARED:
        raise ValueError(text)
    declared, default = DECLARED[name], getattr(Settings, name)
    value: object
    if text in declared.words:
        value = text
    elif declared.pattern:
        value = tuple(filter(None, text.split(",")))
    elif isinstance(default, bool):
        value = ("0", "1", "false", "true").index(text.lower()) % 2 == 1
    elif isinstance(default, int | float):
        value = type(default)(text)
    else:
        value = tuple(map(int if name == "features" else float, text.split(",")))
    if not allows(declared, value) or (name == "scores" and text.count(",") != len(default) - 1):
        raise ValueError(text)
    return value


def _number(kind: type[float], text: str, largest: float) -> float:
    if not abs(value := kind(text)) <= largest:
        raise ValueError(text)
    return float(value)


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text):
        raise ValueError(text)
    return text


def _edit(text: str) -> Edit:
    row, label, values = text.split(":")
    if not (row or label):
        raise ValueError(text)
    numbers = tuple(_number(float, part, math.inf) for part in values.split(",") if part)
    return Edit(int(row) if row else None, int(label) if label else None, numbers if label else ())


def _pin(text: str) -> Training:
    written = dict(part.split(":") for part in text.split("~"))
    if not written.keys() <= set(names_of(Training)):
        raise ValueError(text)
    values: dict[str, Any] = {name: _read(name, value) for name, value in written.items()}
    return Training(**values)
