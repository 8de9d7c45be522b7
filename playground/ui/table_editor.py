"""The editable table: a file's cells, or built-in data's rows. Each change counts at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from playground.export.predictions import rows_as_named
from playground.scenes.controls import Control
from playground.scenes.file_controls import table_if_any
from playground.scenes.sections import undo_buttons
from playground.study import tables
from playground.study.editing import edits_after
from playground.study.events import EditTable, Set
from playground.study.study import Study
from playground.ui.mirror import stem_of
from playground.ui.session import Session
from playground.ui.widgets import Widgets
from playground.ui.words import verbatim

PAGE_ROWS = 500
Changes = dict[str, Any]
UNTOUCHED: Changes = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


def table_section(widgets: Widgets) -> None:
    study = widgets.session.study
    upload = study.state.upload_in_hand
    table = upload and table_if_any(upload, study)
    if not upload and (
        study.dataset.counts is not None or any(each.levels for each in study.dataset.features)
    ):
        st.dataframe(rows_as_named(study.plain_task, study.dataset), hide_index=True, height=320)
        return
    with st.container(horizontal=True, vertical_alignment="center", key="above-table"):
        if table or not upload:
            name = f"**The cells of** {verbatim(upload.file.name)}" if upload else "**The rows**"
            st.markdown(f"{name}: change, add or delete any.")
        widgets.draw(undo_buttons(study))
    if upload and not table:
        return
    ids, noun = (table.lines, "line") if table else (study.dataset.row_ids, "row")
    first = (
        study.state.place.first_row if len(ids) > PAGE_ROWS and study.state.place.first_row <= ids[-1] else 1
    )
    with st.container():
        if len(ids) > PAGE_ROWS:
            label = f"Show {PAGE_ROWS} rows from {noun}"
            pager = Control(
                "number", label, Set("first_row", first), bounds=(1, int(ids[-1])), step=PAGE_ROWS
            )
            widgets.draw([pager], width=260)
    _editor(widgets.session, first)


@dataclass(frozen=True)
class Sheet:
    """What one editor widget was drawn with: some rows, as they were after the first few edits."""

    study: Study
    after: int
    first: int

    @cached_property
    def stem(self) -> str:
        state, upload = self.study.state, self.study.state.upload_in_hand
        shape = (
            (upload or state).source,
            upload and upload.reading,
            state.edits_in_hand[: self.after],
            self.first,
        )
        return f"table_{self.after}_{stem_of(shape)}"

    @cached_property
    def rows(self) -> pd.DataFrame:
        cache, upload = self.study.cache, self.study.state.upload_in_hand
        if upload:
            table, edits = tables.table_as_read(upload, cache), upload.edits[: self.after]
            owner = upload.file, upload.reading
            return cache.own(owner, "sheet", self.stem, lambda: self._page_of(table.with_edits(edits).cells))
        data = self.study.with_first_edits(self.after).dataset
        rows = pd.DataFrame(data.X, pd.Index(data.row_ids, name="row"), data.feature_names)
        rows[data.target_name] = np.array(data.class_names, dtype=object)[data.y]
        return self._page_of(rows)

    def _page_of(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows.take(np.flatnonzero(rows.index >= self.first)[:PAGE_ROWS])

    def reader(self) -> Callable[[Changes], EditTable]:
        """From the widget's list of changes to an event. It keeps no cells alive."""
        state, after = self.study.state, self.after
        source, ids = (state.upload_in_hand or state).source, self.rows.index.tolist()
        names = {f"c{at}": name for at, name in enumerate(self.rows.columns)}

        def named(cells: dict[str, Any]) -> dict[str, Any]:
            return {names[column]: value for column, value in cells.items() if column in names}

        def event(changes: Changes) -> EditTable:
            changed = {ids[int(at)]: named(cells) for at, cells in changes["edited_rows"].items()}
            added = tuple(filter(None, map(named, changes["added_rows"])))
            return EditTable(source, after, changed, added, tuple(ids[at] for at in changes["deleted_rows"]))

        return event


def _sheet_on_screen(session: Session, first: int) -> Sheet:
    """The widget stays while its changes are the state's latest edits, so typing is never cut off."""
    study, mirror = session.study, session.mirror
    edits = study.state.edits_in_hand
    for stem in [stem for stem in mirror.keys if stem.startswith("table_")]:
        sheet, changes = Sheet(study, int(stem.split("_")[1]), first), mirror.held.get(mirror.keys[stem])
        same_rows = sheet.after <= len(edits) and sheet.stem == stem
        if same_rows and (changes is None or edits_after(study, sheet.reader()(changes)) == edits):
            return sheet
        del mirror.keys[stem]
    return Sheet(study, len(edits), first)


def _editor(session: Session, first: int) -> None:
    mirror, sheet = session.mirror, _sheet_on_screen(session, first)
    rows, event = sheet.rows, sheet.reader()
    held = mirror.held.get(mirror.keys.get(sheet.stem, ""), UNTOUCHED)
    key = mirror.key_for(sheet.stem, held, lambda changes: session.hear(event(changes)))
    # Columns go by number, as Streamlit reserves some names. A visible index would have to be typed.
    kinds = {f"c{at}": _column_kind(session.study, name) for at, name in enumerate(rows.columns)}
    shown = rows.set_axis(list(kinds), axis="columns").reset_index(names="id")
    kinds["id"] = st.column_config.NumberColumn(str(rows.index.name), disabled=True, width="small")
    st.data_editor(shown, key=key, num_rows="dynamic", hide_index=True, column_config=kinds, height=320)
    mirror.check(key)


def _column_kind(study: Study, name: str) -> Any:
    if study.state.upload_in_hand:
        return st.column_config.TextColumn(name)
    if name == study.dataset.target_name:
        return st.column_config.SelectboxColumn(name, options=study.dataset.class_names, required=True)
    return st.column_config.NumberColumn(name, required=True)
