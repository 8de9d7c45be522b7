"""The app, followed by a count of the large files, tables and data sets that the server still holds."""

import gc

import streamlit as st

from playground.data import Dataset, Table
from playground.study.state import File
from playground.ui.navigation import open_page


def held(kind, size):
    return sum(type(thing) is kind and size(thing) > 1000 for thing in gc.get_objects())


open_page()
files = {
    id(thing.content)
    for thing in gc.get_objects()
    if type(thing) is File and len(thing.content or b"") > 1000
}
tables, datasets = held(Table, lambda table: len(table.lines)), held(Dataset, lambda data: len(data.y))
st.text(f"{len(files)} files, {tables} tables, {datasets} data sets")
