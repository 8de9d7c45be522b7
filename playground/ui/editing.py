"""Changes to the rows by hand, from a chart or from the table."""

from collections.abc import Sequence

import streamlit as st

from playground.data import DataError
from playground.data.edits import Edit, edited
from playground.ui.visit import Visit
from playground.ui.words import verbatim
from playground.ui.work import unedited_dataset


def make_edits(visit: Visit, edits: Sequence[Edit]) -> None:
    settings = visit.settings
    try:
        edited(unedited_dataset(visit, settings), (*settings.edits, *edits))
    except DataError as refusal:
        st.toast(verbatim(str(refusal)))
    else:
        visit.choose(data=settings.data, edits=(*settings.edits, *edits))
        visit.serial += 1


def undo_edit(visit: Visit) -> None:
    visit.choose(edits=visit.settings.edits[:-1])
    visit.serial += 1
