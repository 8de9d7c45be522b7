"""The editable table: a file's cells as they were read, or an example's rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from playground.data import DataError, Dataset, Table
from playground.data.edits import Edit
from playground.ui import uploads
from playground.ui.editing import make_edits
from playground.ui.visit import Upload, Visit, current_visit
from playground.ui.words import verbatim

PAGE_ROWS = 500

Rows = dict[int, dict[str, Any]]
Apply = Callable[[Rows, list[dict[str, Any]], list[int]], None]


def cell_editor(visit: Visit, upload: Upload, table: Table) -> None:
    def apply(changed: Rows, added: list[dict[str, Any]], deleted: list[int]) -> None:
        try:
            uploads.edit_cells(visit, upload, table.edited(changed, added, deleted))
        except DataError as refusal:
            st.toast(verbatim(str(refusal)))

    _editor(f"cells-{upload.revision}", table.cells, apply, {})


def row_editor(visit: Visit, dataset: Dataset) -> None:
    target, features = dataset.target_name, dataset.feature_names
    rows = pd.DataFrame(dataset.X, columns=features, index=pd.RangeIndex(1, len(dataset.y) + 1, name="row"))
    rows[target] = np.array(dataset.class_names, dtype=object)[dataset.y]

    def edit(position: int | None, cells: dict[str, Any]) -> Edit:
        """An empty cell becomes a value that the edit's own check refuses."""
        label = dataset.class_names.index(cells[target]) if cells.get(target) in dataset.class_names else -1
        return Edit(
            position, label, tuple(np.array([cells.get(name) for name in features], dtype=float).tolist())
        )

    def apply(changed: Rows, added: list[dict[str, Any]], deleted: list[int]) -> None:
        moves = [
            edit(at, {**{name: rows[name].iloc[at] for name in rows.columns}, **cells})
            for at, cells in changed.items()
        ]
        additions = [edit(None, cells) for cells in added if cells]
        make_edits(visit, [*moves, *additions, *map(Edit, sorted(deleted, reverse=True))])

    kinds = {name: st.column_config.NumberColumn(required=True) for name in features}
    _editor(
        f"rows-{visit.serial}",
        rows,
        apply,
        kinds | {target: st.column_config.SelectboxColumn(options=dataset.class_names, required=True)},
    )


def _editor(name: str, rows: pd.DataFrame, apply: Apply, kinds: dict[str, Any]) -> None:
    first = 0
    if len(rows) > PAGE_ROWS:
        label = f"Show {PAGE_ROWS} rows from {rows.index.name}"
        first = int(
            rows.index.searchsorted(st.number_input(label, 1, int(rows.index[-1]), step=PAGE_ROWS, width=260))
        )
    key = f"{name}-{first}"

    def submit() -> None:
        state = st.session_state[key]
        changed = {first + int(position): cells for position, cells in state["edited_rows"].items()}
        if changed or state["added_rows"] or state["deleted_rows"]:
            apply(changed, state["added_rows"], [first + position for position in state["deleted_rows"]])

    # The numbers stand in a column of their own: a visible index would have to be typed for each new row.
    shown = rows.iloc[first : first + PAGE_ROWS]
    numbers = f"{rows.index.name} "  # the space keeps it apart from the file's names, which have none
    shown = shown.reset_index(names=numbers)
    kinds = kinds | {numbers: st.column_config.NumberColumn(disabled=True, width="small")}
    with st.form("table", border=False):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Apply changes", on_click=current_visit().handler("table", submit))
            st.caption("Change, add or delete rows. They count once you apply them.")
        st.data_editor(shown, key=key, num_rows="dynamic", hide_index=True, column_config=kinds, height=320)
