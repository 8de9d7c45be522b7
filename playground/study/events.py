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
    """To a lesson's later or earlier part."""

    by: int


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


# Requests to the host, which leave the state as it is


@dataclass(frozen=True)
class Share(Event):
    pass


@dataclass(frozen=True)
class Download(Event):
    what: str
