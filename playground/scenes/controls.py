"""Controls as plain values, for a host to draw. All their text is plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from playground.study.events import Choose, Event, Set, Value
from playground.study.settings import DECLARED, Settings


@dataclass(frozen=True)
class Control:
    """It shows its event's value, and sends that event with the new one."""

    kind: Literal["number", "slider", "switch", "pick", "radio", "picks", "text"]
    label: str
    event: Set | Choose
    options: Mapping[Any, str] = field(default_factory=dict)  # labels, by value
    bounds: tuple[float, float] | None = None
    step: float = 1
    help: str = ""
    placeholder: str = ""
    bare: bool = False  # its label is for screen readers alone


@dataclass(frozen=True)
class Button:
    label: str
    event: Event
    disabled: bool = False
    look: Literal["plain", "likely", "wide", "quiet"] = "plain"
    icon: Literal["", "undo", "redo", "download"] = ""


@dataclass(frozen=True)
class FileBox:
    label: str
    new_rows: bool = False


@dataclass(frozen=True)
class Remark:
    text: str
    tone: Literal["caption", "plain", "info", "warning", "error"] = "caption"


@dataclass(frozen=True)
class PageLink:
    label: str
    page: str


@dataclass(frozen=True)
class Section:
    """With a title, it folds. Without, it keeps what follows in place while its items come and go."""

    items: Sequence["Item"]
    title: str = ""
    unfolded: bool = False


@dataclass(frozen=True)
class Bars:
    """A small picture of a column's values."""

    heights: Sequence[float]
    description: str


@dataclass(frozen=True)
class Row:
    """A line of the table of columns."""

    cells: Sequence[Sequence["Item"]]


@dataclass(frozen=True)
class Line:
    """Items side by side, wrapping where they must."""

    items: Sequence["Item"]


Item = Control | Button | FileBox | Remark | PageLink | Section | Bars | Row | Line


def control_for(settings: Settings, name: str, **changes: Any) -> Control:
    """The control of a setting that is a number or a switch."""
    declared, value = DECLARED[name], getattr(settings, name)
    kind: Any = "switch" if isinstance(value, bool) else "slider" if declared.slider else "number"
    control = Control(
        kind, declared.label, Set(name, value), {}, declared.bounds, declared.step, declared.help
    )
    return replace(control, **changes)


def pick(name: str, options: Mapping[Any, str], value: Value, label: str = "") -> Control:
    return Control("pick", label or DECLARED[name].label, Set(name, value), options)


def entry(name: str, of: str, label: str, value: float) -> Control:
    """One number of a setting that holds several."""
    declared = DECLARED[name]
    low, high = declared.bounds or (value, value)
    return Control("number", label, Set(name, min(max(value, low), high), of), {}, (low, high), declared.step)


def as_named(names: Sequence[str]) -> dict[str, str]:
    return {name: name for name in names}
