"""All that can happen to a state.

An event may arrive late, so it names what it means (this row, this class, this pin), and never a
position in a list that could have changed since.
"""

from dataclasses import dataclass, field

from playground.study.state import File

Value = bool | int | float | str | tuple[str, ...] | None
Cells = dict[str, bool | int | float | str | None]  # by column name


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class Message:
    """What `update` has to say, as plain text."""

    text: str
    lasting: bool = False  # it stays on the page until the next action


# Getting about


@dataclass(frozen=True)
class Open(Event):
    page: str


@dataclass(frozen=True)
class Follow(Event):
    """A link's query."""

    query: dict[str, str]


@dataclass(frozen=True)
class Look(Event):
    """Where the player is. It moves without asking, and tells with its next message."""

    cue: int
    frame: float | None = None
    views: str = ""
    enlarged: str = ""
    page: str = ""  # if not the open one


@dataclass(frozen=True)
class Seek(Event):
    """The player asks for a frame that its scene lacks."""

    value: float


@dataclass(frozen=True)
class Rest(Event):
    """The player has come to rest on a threshold."""

    value: float


@dataclass(frozen=True)
class Turn(Event):
    """To a course's later or earlier scene, or else to a lesson's part."""

    by: int


@dataclass(frozen=True)
class Reset(Event):
    """A course's scene as it was saved, or a lesson's part as it opens. `all` is for the whole course."""

    all: bool = False


# Settings


@dataclass(frozen=True)
class Set(Event):
    """A control's new value. `of` names one entry of a setting that holds several."""

    name: str
    value: Value
    of: str = ""


@dataclass(frozen=True)
class Remedy(Event):
    changes: dict[str, Value]


@dataclass(frozen=True)
class Pin(Event):
    pass


@dataclass(frozen=True)
class Unpin(Event):
    pin: str  # as a link writes it


@dataclass(frozen=True)
class Keep(Event):
    """The model on screen, to compare others with; or, with `drop`, none."""

    drop: bool = False


@dataclass(frozen=True)
class SetUpClassic(Event):
    name: str


@dataclass(frozen=True)
class Undo(Event):
    only_edits: bool = False  # so that a chart's Undo cannot run on into the choice of data


@dataclass(frozen=True)
class Redo(Event):
    pass


# Hands on a chart


@dataclass(frozen=True)
class Gesture(Event):
    """The source and the features say which picture it was made on."""

    source: str
    features: tuple[str, ...]
    at: tuple[float, float]


@dataclass(frozen=True)
class StartAt(Gesture):
    pass


@dataclass(frozen=True)
class MoveStudent(Gesture):
    pass


@dataclass(frozen=True)
class AddRow(Gesture):
    label: str


@dataclass(frozen=True)
class MoveRow(Gesture):
    row: int
    label: str = ""  # its new class, if it was dropped in a class's lane


@dataclass(frozen=True)
class RemoveRow(Gesture):
    row: int


@dataclass(frozen=True)
class EditTable(Event):
    """All that the table now shows changed since it was drawn, when it had `after` edits. Rows go by id."""

    source: str
    after: int
    changed: dict[int, Cells] = field(default_factory=dict)
    added: tuple[Cells, ...] = ()
    removed: tuple[int, ...] = ()


# Files


@dataclass(frozen=True)
class Bring(Event):
    file: File
    new_rows: bool = False  # to predict for, and not to learn from
    course: bool = False


@dataclass(frozen=True)
class Choose(Event):
    """A field of a file's Choices or Reading. `of` names the column or class, as the file does."""

    name: str
    value: Value
    new_rows: bool = False
    of: str = ""


@dataclass(frozen=True)
class Accept(Event):
    """One of the answers to the reader's question."""

    label: str


@dataclass(frozen=True)
class DropDraft(Event):
    pass


@dataclass(frozen=True)
class ForgetFile(Event):
    new_rows: bool = False


# Courses. A scene goes by its number, which stays with it.


@dataclass(frozen=True)
class AddScene(Event):
    title: str


@dataclass(frozen=True)
class Write(Event):
    """One of a scene's texts or, without a scene, the title of the visitor's course."""

    name: str
    value: str
    scene: int = 0


@dataclass(frozen=True)
class Arrange(Event):
    scene: int
    by: int = 0  # places later; 0 removes it


@dataclass(frozen=True)
class OpenCourse(Event):
    name: str = ""  # or the visitor's own
    scene: int = 0


@dataclass(frozen=True)
class Visit(Event):
    """A scene of the open course or, without one, the list of them."""

    scene: int = 0


@dataclass(frozen=True)
class TakeCourse(Event):
    """Make the open course the visitor's own or, `empty`, start a new one."""

    empty: bool = False


@dataclass(frozen=True)
class Reply(Event):
    key: str
    text: str


# Requests to the host, which leave the state as it is


@dataclass(frozen=True)
class Share(Event):
    pass


@dataclass(frozen=True)
class Cancel(Event):
    """Give up the work in hand, and whatever asked for it."""


@dataclass(frozen=True)
class Download(Event):
    what: str
