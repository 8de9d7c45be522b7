"""A scene: everything that the player shows, for every frame, worked out beforehand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from playground.player.live import Text

# Plotly's own JSON, as plain dicts: its classes would spend longer on validation than a run takes.
# A scatter trace's x and y may be Moving or Trail, and its text a list of Text.
Trace = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    data: Sequence[Trace]
    layout: dict[str, Any]
    description: Text | str  # what a screen reader says in the picture's place
    name: str = ""  # its button's label, where a panel has several figures
    click: str = ""  # the event that a click on the plotting area sends
    classes: Sequence[str] = ()  # given when rows can be added, moved and removed by hand


@dataclass(frozen=True)
class Panel:
    """A titled box that holds a chart, a table, lines of text or source code."""

    key: str  # links name it, and a panel with the same key in the next scene is repainted in place
    title: Text | str
    figures: Sequence[Figure] = ()  # one is shown at a time
    table: Sequence[Sequence[Text | str]] = ()  # the first row and the first column are headings
    lines: Sequence[Text | str] = ()
    code: str = ""
    folded: bool = False


@dataclass(frozen=True)
class Timeline:
    label: str
    values: NDArray[np.float64]  # one for each frame, ascending
    opening: float = 0.0
    frames_per_second: float = 30.0
    slow_start: bool = False  # linger on the first frames, where most happens
    step: float = 0.0  # when positive, the server can supply any multiple of it that has no frame
    stretch: tuple[float, float] | None = None  # the part with every frame; elsewhere, ask for another
    per_epoch: float = 1.0  # so that the player keeps its place when the unit changes
    reported: bool = False  # the server is told where the user comes to rest


@dataclass(frozen=True)
class Action:
    """A button, and the event that it sends."""

    label: str
    event: Mapping[str, Any]


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Literal["good", "plain", "warning"] = "plain"
    remedy: Action | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    prose: str
    question: str
    answer: str
    parts: Sequence[str]  # the scene has the name of one


@dataclass(frozen=True)
class Scene:
    name: str  # the frame is kept from one scene to the next of the same name
    timeline: Timeline
    panels: Sequence[Panel]  # these share the screen with the transport bar
    headline: Sequence[Text | str] = ()
    details: Sequence[Panel] = ()  # these follow below
    notice: Notice | None = None
    lesson: Lesson | None = None
    presets: Mapping[str, float] = field(default_factory=dict)  # buttons that go to a frame
