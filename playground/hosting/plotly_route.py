"""plotly.js, served from the installed package with no other host."""

import tempfile
from pathlib import Path

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from playground.player import assets

FILE_NAME = "plotly.min.js.gz"


def plotly_address() -> str:
    """A relative address, which works under a path prefix. A component's folder serves as a file route."""
    route = declare_component(f"plotly-{plotly.__version__}", path=_folder().name)
    return f"component/{route.name}/{FILE_NAME}"


@st.cache_resource(show_spinner=False, validate=lambda folder: Path(folder.name, FILE_NAME).exists())
def _folder() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="logistic-playground-")
    Path(folder.name, FILE_NAME).write_bytes(assets.packed_plotly())
    return folder
