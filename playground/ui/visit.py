"""All that one visitor has chosen. It lives in their session and ends with it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from playground.data import Choices, DataError, Dataset, Reading, Table
from playground.data.examples import EXAMPLES
from playground.data.generator import Recipe
from playground.scenes.settings import GENERATED, OWN, LessonSettings, Settings, names_of

USUAL_DATA = {"": "twenty", "softmax": "grades"}  # by page address
KEPT_WITH_NEW_DATA = {
    *names_of(Recipe),
    *names_of(LessonSettings),
    "holdout",
    "split_seed",
    "miss_cost",
    "alarm_cost",
}


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes | str
    table: Table | None  # None while it cannot be laid out as a table
    reading: Reading
    choices: Choices = field(default_factory=Choices)
    revision: int = 0  # changes when the cells do
    earlier: tuple[tuple[int, Table], ...] = ()  # revisions for Undo, the latest last


@dataclass(eq=False)
class Visit:
    chosen: dict[str, Any] = field(default_factory=dict)  # the settings that the visitor has set
    page: str | None = None
    usual_data: str = "twenty"  # shown until the visitor chooses data
    upload: Upload | None = None  # the last readable file, whether or not it gives a data set yet
    upload_in_use: Upload | None = None  # the one that gave `own`
    upload_problem: DataError | None = None
    own: Dataset | None = None  # the last data set that a file did give
    own_rows: object = None  # names the file and the choices that gave it
    new_rows: Table | None = None  # a file to make predictions for
    files_taken: int = 0
    own_settings: dict[str, Any] = field(default_factory=dict)
    edited_rows: object = None  # the data that the edits in `chosen` belong to
    set_aside: dict[object, Any] = field(default_factory=dict)  # edits to data that is not shown now
    cue: float | None = None  # a frame for the player to go to
    cues_given: int = 0
    scenes_shown: int = 0
    sharing: float | None = None  # the frame at which Share was pressed
    messages: list[str] = field(default_factory=list)  # Markdown, shown once
    remembered: dict[str, tuple[object, Any]] = field(default_factory=dict)
    handlers: dict[str, Callable[[], object]] = field(default_factory=dict)
    widgets_before: set[str] = field(default_factory=set)  # those that the last run drew
    widgets_now: set[str] = field(default_factory=set)
    serial: int = 0  # in the keys of widgets that must start afresh

    @property
    def settings(self) -> Settings:
        """The visitor's choices, over those that the data brings, over the defaults."""
        data = self.chosen.get("data", self.usual_data)
        brought = self.own_settings if data == OWN else EXAMPLES[data].settings if data in EXAMPLES else {}
        return replace(Settings(), **{"data": data, **brought, **self.chosen})

    @property
    def private(self) -> bool:
        """Is any of the data on screen the visitor's own?"""
        return self.chosen.get("data") == OWN or bool(self.chosen.get("edits"))

    @property
    def data_name(self) -> str:
        """Where the rows on screen come from."""
        data = self.settings.data
        if data == OWN and self.upload_in_use:
            return self.upload_in_use.name
        return EXAMPLES[data].title if data in EXAMPLES else "Generated students"

    @property
    def waiting_upload(self) -> Upload | None:
        """A file that needs an answer before it can take the place of the data on screen."""
        in_use = self.upload_in_use
        new = self.upload and (in_use is None or in_use.content is not self.upload.content)
        return self.upload if new else None

    @property
    def bytes_held(self) -> int:
        """Roughly what the visitor's files take in memory."""
        uploads = [upload for upload in (self.upload, self.upload_in_use) if upload]
        tables = {self.new_rows, *(upload.table for upload in uploads)}
        held = max((len(upload.content) for upload in uploads), default=0)
        return held + sum(table.nbytes for table in tables if table) + (self.own.X.nbytes if self.own else 0)

    @property
    def customised(self) -> bool:
        return any(value != () for value in self.chosen.values())

    def enter(self, page: str) -> None:
        """Called at the start of every run."""
        self.widgets_before, self.widgets_now = self.widgets_now, set()
        if page == self.page:
            return
        self.widgets_before.clear()
        self.page, self.cue = page, None
        self.usual_data = USUAL_DATA.get(page, self.usual_data)
        self.forget("part")

    def choose(self, **values: Any) -> None:
        self._replace_choices(self.chosen | values, edits_given="edits" in values)

    def forget(self, *names: str) -> None:
        for name in names:
            self.chosen.pop(name, None)

    def choose_data(self, data: str, **values: Any) -> None:
        """Other data brings its own settings, and runs on the old data cannot share its charts."""
        if self.settings.pins and "pins" not in values:
            st.toast("The pinned runs were on other data, so they are unpinned.")
        kept = {name: value for name, value in self.chosen.items() if name in KEPT_WITH_NEW_DATA}
        self._replace_choices({**kept, "data": data, **values}, edits_given="edits" in values)

    def _replace_choices(self, chosen: dict[str, Any], edits_given: bool) -> None:
        """Edits belong to the rows that they were made on, and come back when those rows do."""
        before, self.chosen = self.settings, chosen
        rows = {GENERATED: self.settings.recipe, OWN: self.own_rows}.get(
            self.settings.data, self.settings.data
        )
        if rows == self.edited_rows:
            if not edits_given:
                self.chosen["edits"] = before.edits
            return
        if before.edits:
            self.set_aside[self.edited_rows] = before.edits
            st.toast("Your changes by hand are kept for when you return to that data.")
        if not edits_given:
            self.chosen["edits"] = self.set_aside.pop(rows, ())
        self.edited_rows = rows
        self.serial += 1

    def handler(self, key: str, act: Callable[[], object]) -> Callable[[], None]:
        """A callback for a widget. Streamlit keeps those for good, so they must not hold the data."""
        self.handlers[key] = act

        def call() -> None:
            if key in self.handlers:
                self.handlers[key]()

        return call

    def drop_workings(self) -> None:
        """Let go of all that was made from the visitor's former rows."""
        self.remembered.clear()
        self.handlers.clear()

    def go_to(self, frame: float) -> None:
        self.cue = frame
        self.cues_given += 1


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    return visit
