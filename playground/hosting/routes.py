"""plotly.js and the player, served from the installed packages with no other host."""

import tempfile
import zlib
from functools import cache
from pathlib import Path

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from playground.player import assets

FLAT_PLOTLY, WHOLE_PLOTLY = "plotly-flat.min.js.gz", "plotly.min.js.gz"


def script_addresses() -> dict[str, str]:
    """Relative, so that they work under a path prefix. A component's folder serves as a file route."""
    route = declare_component(f"plotly-{plotly.__version__}", path=_folder().name)
    names = {"flat": FLAT_PLOTLY, "whole": WHOLE_PLOTLY, "player": _player_name()}
    return {script: f"component/{route.name}/{name}" for script, name in names.items()}


@cache
def _player_name() -> str:
    """Browsers keep it, so it changes with its content."""
    return f"player-{zlib.crc32(assets.script('in-streamlit.js').encode()):x}.js"


@st.cache_resource(show_spinner=False, validate=lambda folder: Path(folder.name, WHOLE_PLOTLY).exists())
def _folder() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="logistic-playground-")
    Path(folder.name, FLAT_PLOTLY).write_bytes(assets.packed_plotly(flat=True))
    Path(folder.name, WHOLE_PLOTLY).write_bytes(assets.packed_plotly())
    Path(folder.name, _player_name()).write_text(assets.script("in-streamlit.js"), encoding="utf-8")
    return folder
