"""A scene: everything that the player shows, for every frame, worked out beforehand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from playground.player.live import Field, Text

# Plotly's own JSON, as plain dicts: its classes would spend longer on validation than a run takes.
# A scatter trace's x and y may be Moving or Trail, and its text a list of Text. The player reads these too:
#   label     words to stand beside it, wherever there is room; `label_at` is the best share of its way
#   key       words for the panel's key, where a label could not point at one place
#   edge      in place of x and y: a `field`, and the value, `at` for each frame, along which to draw
#   floor     a height to which a filled curve is closed
#   meta      what a hand takes hold of: "rows", "student", "curve", "tilt", "shift", "start" or "timeline"
#   rides     which points lie on the curve, as a slice's start and step; empty if a drag should hide it
Trace = dict[str, Any]
WORKINGS = "numbers"  # as the enlarged panel, it opens the workings


@dataclass(frozen=True)
class Puppet:
    """How to preview a dragged curve: it is this one shape, stretched and shifted along the axis."""

    along: NDArray[np.float64]  # ascending, like the heights
    heights: NDArray[np.float64]
    poses: NDArray[np.float64]  # (frames, 2): the shape is read at stretch × x + shift
    to_start: NDArray[np.float64]  # (2, 2): from a pose to its point on the surface
    to_pose: NDArray[np.float64]


@dataclass(frozen=True)
class Shading:
    """A field in flat colours, beneath the traces."""

    field: Field
    cuts: Sequence[float]  # ascending
    colours: Sequence[Sequence[Sequence[int]]]  # RGBA, for each layer: below, between and above the cuts


@dataclass(frozen=True)
class Figure:
    data: Sequence[Trace]
    layout: dict[str, Any]
    description: Text | str  # what a screen reader says in the picture's place
    name: str = ""  # its button's label, where a panel has several figures
    click: str = ""  # the event that a click on the plotting area sends
    classes: Sequence[str] = ()  # given when rows can be added, moved and removed by hand
    lanes: Sequence[float] = ()  # the height of each class's rows, where that tells the class
    least_height: int = 100  # of the plotting area, in pixels
    shading: Shading | None = None
    snug: bool = False  # it has no use for more than its least height


@dataclass(frozen=True)
class Share:
    """One part of a slim bar."""

    size: NDArray[np.float64]  # for each frame, from 0 to 1
    label: Text
    colour: str


@dataclass(frozen=True)
class Panel:
    """A title over a chart, a slim bar, a table, lines of text or source code."""

    key: str  # links name it, and a panel with the same key in the next scene is repainted in place
    title: Text | str
    figures: Sequence[Figure] = ()  # one is shown at a time
    table: Sequence[Sequence[Text | str]] = ()  # the first row and the first column are headings
    lines: Sequence[Text | str] = ()
    code: str = ""
    shares: Sequence[Share] = ()
    folded: bool = False
    place: Literal["lead", "under", "side"] = "side"  # a scene's first panel leads in any case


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
    text: Text | str
    tone: Literal["good", "plain", "warning"] = "plain"
    remedy: Action | None = None
    first_frame: int = 0  # from here on, it takes the story's place


@dataclass(frozen=True)
class Heading:
    title: str
    prose: str
    basis: str = ""  # what is predicted from what
    action: Action | None = None


@dataclass(frozen=True)
class Lesson:
    question: str
    answer: str
    parts: Sequence[str]
    part: int


@dataclass(frozen=True)
class Scene:
    name: str  # the frame is kept from one scene to the next of the same name
    timeline: Timeline
    panels: Sequence[Panel]  # where the screen has no room for all, the last ones move below it
    headline: Sequence[Text | str] = ()
    details: Sequence[Panel] = ()  # these follow below
    notice: Notice | None = None
    lesson: Lesson | None = None
    presets: Mapping[str, float] = field(default_factory=dict)  # buttons that go to a frame
    heading: Heading | None = None
    story: Text | str = ""  # what is happening in this frame
    workings: Sequence[Panel] | None = None  # an update's arithmetic; empty until it is asked for
    puppet: Puppet | None = None
    terms: Mapping[str, str] = field(default_factory=dict)  # the glossary
    stops: Sequence[float] = ()  # on the timeline, for a clicker; left out, its frames of note
