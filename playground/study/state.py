"""All that a visitor has chosen, as one immutable value."""

import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from playground.data import Choices, Reading
from playground.data.edits import CellEdit, Edit
from playground.study.pages import COURSE_PAGE
from playground.study.settings import GENERATED, GIVEN, OWN, LessonSettings, Settings


@dataclass(frozen=True)
class File:
    """Known by its digest, so that a state can name a file whose content is no longer at hand."""

    name: str
    digest: str
    size: int
    pasted: bool = False
    content: bytes | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, name: str, content: bytes, pasted: bool = False) -> "File":
        return cls(name, hashlib.sha256(content).hexdigest()[:32], len(content), pasted, content)


@dataclass(frozen=True)
class LastUse:
    """The settings that a file had, for when the visitor returns to it."""

    settings: Settings
    suggested: tuple[str, ...]


@dataclass(frozen=True)
class Upload:
    """A file with all that the visitor has said about it and done to it."""

    file: File
    reading: Reading = field(default_factory=Reading)
    choices: Choices = field(default_factory=Choices)
    edits: tuple[CellEdit, ...] = ()
    last_use: LastUse | None = field(default=None, compare=False)  # its rows do not depend on this

    @property
    def source(self) -> str:
        """Names the table that the edits' lines belong to."""
        return f"{self.file.digest}/{self.reading.sheet or ''}"


@dataclass(frozen=True)
class SetAside:
    """Edits to built-in data that is not shown now."""

    edits: tuple[Edit, ...] = ()
    split_after: int = 0


@dataclass(frozen=True)
class Setup:
    """The part of the state that Undo can bring back."""

    settings: Settings = field(default_factory=Settings)
    set_aside: Mapping[str, SetAside] = field(default_factory=dict)  # by source
    upload: Upload | None = None  # the last one that gave a data set
    draft: Upload | None = None  # a later one that gives none yet
    new_rows: Upload | None = None  # a file to make predictions for
    given: File | None = None  # the table that a link or a course brought, packed
    making: File | None = None  # the visitor's own course, packed
    suggested: tuple[str, ...] = ()  # the settings that still follow what suits the data and the optimiser
    awaits_file: bool = False  # the settings are from a link that was made with a file

    @property
    def upload_in_use(self) -> Upload | None:
        return self.upload if self.settings.data == OWN else None

    @property
    def upload_in_hand(self) -> Upload | None:
        """The one that the file's controls and the table act on."""
        return self.draft or self.upload_in_use

    @property
    def uploads(self) -> list[Upload]:
        return [upload for upload in (self.upload, self.draft, self.new_rows) if upload]

    @property
    def files(self) -> list[File]:
        return [file for file in (self.making, self.given, *(each.file for each in self.uploads)) if file]

    @property
    def source(self) -> str:
        """Names the rows in use as they were before any edit."""
        if self.upload_in_use:
            return self.upload_in_use.source
        settings = self.settings
        made = {GENERATED: settings.recipe, GIVEN: self.given and self.given.digest}
        return f"{made.get(settings.data, settings.data)}{settings.features or ''}"

    @property
    def rows(self) -> Hashable:
        """All that the data set depends on."""
        return self.upload_in_use or (self.source, self.settings.edits)

    @property
    def edits_in_hand(self) -> tuple[Edit, ...] | tuple[CellEdit, ...]:
        return (self.upload_in_hand or self.settings).edits


@dataclass(frozen=True)
class Step:
    """What Undo takes back. Only what the step changed returns, so that later settings stay."""

    label: str
    before: Setup
    changed: tuple[str, ...]  # fields of Setup and of Settings
    by_hand: bool = False  # it edited rows


@dataclass(frozen=True)
class Place:
    """Where the visitor is on one page."""

    frame: float | None = None  # None is the scene's own opening
    cue: int = 0  # rises when something other than the player sets the frame
    views: str = ""  # the panels that show another figure than their first, as "surface:1,curves:1"
    enlarged: str = ""  # a panel's key
    part: int = 0  # of a lesson
    first_row: int = 1  # of the Data page's two tables
    first_column: int = 0


@dataclass(frozen=True)
class Tour:
    """Where the visitor is in the open course."""

    name: str = ""  # by which a link opens it, if one can
    linked: bool = False  # it came whole in a link, and so may stand in the address
    position: int = 0
    on: bool = False  # one of its scenes is on screen
    left: Mapping[int, str] = field(default_factory=dict)  # links to scenes as they were left, by number


@dataclass(frozen=True)
class State(Setup):
    page: str = "sigmoid"
    places: Mapping[str, Place] = field(default_factory=dict)
    history: tuple[Step, ...] = ()  # the latest last
    undone: tuple[Step, ...] = ()  # for Redo, likewise
    data_chosen: bool = False  # until then, each page shows its usual data
    copied_row: int = 0  # tells which row the chosen student was copied from, where several are alike
    just_linked: bool = False  # nothing has been done since a link was followed
    course: File | None = None  # the open one, packed
    tour: Tour = field(default_factory=Tour)
    answers: Mapping[str, str] = field(default_factory=dict)  # to courses' questions
    author: str = ""  # of reports
    writing: int = 0  # the number of the scene of their own course whose texts are open
    last_number: int = 0  # so that no scene takes a removed one's
    shared_rows: str = ""  # the source whose data the visitor has put into Share's link
    linked_table: str = ""  # the digest of one that came in a link, and so may stand in the address

    @property
    def address(self) -> str:
        return COURSE_PAGE if self.tour.on else self.page

    @property
    def place(self) -> Place:
        return self.places.get(self.page, Place())

    @property
    def customised(self) -> bool:
        """Is there anything that the page's bare address would not give?"""
        lessons = LessonSettings(**self.settings.values_of(LessonSettings))
        moved = any(replace(place, cue=0) != Place() for place in self.places.values())
        return self.data_chosen or moved or lessons != LessonSettings()

    @property
    def setups(self) -> list[Setup]:
        """This one, and then those that Redo or Undo could bring back, the latest first."""
        return [self, *(step.before for step in reversed((*self.history, *self.undone)))]

    @property
    def contents(self) -> dict[str, bytes]:
        """Of the files that are at hand, by digest: courses and what is in use first."""
        files = [self.course, *(file for setup in self.setups for file in setup.files)]
        return {file.digest: file.content for file in files if file and file.content is not None}

    def with_settings(self, **values: Any) -> "State":
        return replace(self, settings=replace(self.settings, **values))

    def with_place(self, **values: Any) -> "State":
        return replace(self, places={**self.places, self.page: replace(self.place, **values)})

    def cued(self, frame: float | None) -> "State":
        return self.with_place(frame=frame, cue=self.place.cue + 1)

    def with_contents(self, contents: Mapping[str, bytes]) -> "State":
        """The same state with just these files at hand."""

        def at_hand(file: File | None) -> Any:
            return file and replace(file, content=contents.get(file.digest))

        def filled(setup: Setup) -> dict[str, Any]:
            uploads = {role: getattr(setup, role) for role in ("upload", "draft", "new_rows")}
            brought = {
                role: replace(upload, file=at_hand(upload.file)) for role, upload in uploads.items() if upload
            }
            return brought | {"given": at_hand(setup.given), "making": at_hand(setup.making)}

        history, undone = (
            tuple(replace(step, before=replace(step.before, **filled(step.before))) for step in steps)
            for steps in (self.history, self.undone)
        )
        return replace(self, history=history, undone=undone, course=at_hand(self.course), **filled(self))
