"""Controls as plain values, for a host to draw. All their text is plain text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from playground.study.events import Choose, Event, Set, Value, Write
from playground.study.settings import DECLARED, Settings
from playground.study.transfer import written_event

RUNGS = (1, 1.5, 2, 3, 5, 7)


@dataclass(frozen=True)
class Control:
    """It shows its event's value, and sends that event with the new one."""

    kind: Literal["number", "slider", "ladder", "switch", "pick", "picks", "text", "prose"]
    label: str
    event: Set | Choose | Write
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
    icon: Literal["", "undo", "redo", "download", "add"] = ""
    main: bool = False  # it stays in sight while presenting


@dataclass(frozen=True)
class FileBox:
    label: str
    new_rows: bool = False
    course: bool = False


@dataclass(frozen=True)
class Remark:
    text: str
    tone: Literal["caption", "plain", "heading", "info", "warning", "error"] = "caption"


@dataclass(frozen=True)
class Address:
    """A link to copy, from the page's address on."""

    link: str


@dataclass(frozen=True)
class PageLink:
    label: str
    page: str
    onward: bool = False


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


Item = Address | Control | Button | FileBox | Remark | PageLink | Section | Bars | Row | Line


def control_for(settings: Settings, name: str, **changes: Any) -> Control:
    """The control of a setting that is a number or a switch."""
    declared, value = DECLARED[name], getattr(settings, name)
    kind: Any = "switch" if isinstance(value, bool) else "slider" if declared.slider else "number"
    control = Control(
        kind, declared.label, Set(name, value), {}, declared.bounds, declared.step, declared.help
    )
    return replace(control, **changes)


def ladder(settings: Settings, name: str, label: str, low: int, high: int) -> Control:
    """A slider on a logarithmic scale, between two powers of ten. A typed value joins its rungs."""
    rungs = {float(f"{rung}e{power}") for power in range(low, high) for rung in RUNGS}
    value = getattr(settings, name)
    options = {rung: f"{rung:.12g}" for rung in sorted({*rungs, 10.0**high, value})}
    return Control("ladder", label, Set(name, value), options, bare=True)


def pick(name: str, options: Mapping[Any, str], value: Value, label: str = "") -> Control:
    return Control("pick", label or DECLARED[name].label, Set(name, value), options)


def entry(name: str, of: str, label: str, value: float) -> Control:
    """One number of a setting that holds several."""
    declared = DECLARED[name]
    low, high = declared.bounds or (value, value)
    return Control("number", label, Set(name, min(max(value, low), high), of), {}, (low, high), declared.step)


def as_named(names: Sequence[str]) -> dict[str, str]:
    return {name: name for name in names}


def flattened(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Row):
            yield from flattened(each for cell in item.cells for each in cell)
        else:
            yield from flattened(item.items) if isinstance(item, Section | Line) else [item]


def main_controls(items: Iterable[Item]) -> list[dict[str, Any]]:
    def is_main(item: Item) -> bool:
        if isinstance(item, Control) and isinstance(item.event, Set):
            return item.event.name in DECLARED and DECLARED[item.event.name].main
        return isinstance(item, Button) and item.main

    return written_items(filter(is_main, flattened(items)))


def written_items(items: Iterable[Item]) -> list[dict[str, Any]]:
    """As JSON, for the player to draw: see web/controls.js."""

    def written(item: Item) -> dict[str, Any]:
        fields = {"kind": type(item).__name__.lower(), **vars(item)}
        fields |= {"event": written_event(item.event)} if isinstance(item, Control | Button) else {}
        fields |= {"options": list(item.options.items())} if isinstance(item, Control) else {}
        return fields | ({"items": written_items(item.items)} if isinstance(item, Section | Line) else {})

    return list(map(written, items))
