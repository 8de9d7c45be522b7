"""The app, followed by a count of the uploaded tables and data sets that the server still holds."""

import gc

import streamlit as st

from playground.data import Dataset, Table
from playground.ui.navigation import open_page


def held(kind, rows):
    return sum(type(thing) is kind and len(rows(thing)) > 1000 for thing in gc.get_objects())


open_page()
st.text(f"{held(Table, lambda table: table.lines)} tables, {held(Dataset, lambda data: data.y)} data sets")
