"""The server's own routes: scripts from the installed packages, and posts that need no rerun."""

import tempfile
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import runtime
from streamlit.components.v1 import declare_component
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.url_util import make_url_path
from streamlit.web.server.starlette.starlette_websocket import StarletteSessionClient

from playground.player import assets

LARGEST_POST = 100_000  # bytes
FLAT_PLOTLY, WHOLE_PLOTLY = "plotly-flat.min.js.gz", "plotly.min.js.gz"


def script_addresses() -> dict[str, str]:
    """Relative, so that they work under a path prefix. A component's folder serves as a file route."""
    route = declare_component(f"plotly-{plotly.__version__}", path=_folder().name)
    names = {"flat": FLAT_PLOTLY, "whole": WHOLE_PLOTLY, "player": _player_name()}
    return {script: f"component/{route.name}/{name}" for script, name in names.items()}


def answer_posts(name: str, answer: Callable[..., bytes | None]) -> None:
    """From now on, a JSON object posted to this address gives `answer` its arguments."""
    path, context = make_url_path(st.get_option("server.baseUrlPath"), name), get_script_run_ctx()
    client = runtime.get_instance().get_client(context.session_id) if runtime.exists() and context else None
    if not isinstance(client, StarletteSessionClient):
        return

    async def respond(request: Request) -> Response:
        try:
            content = await run_in_threadpool(answer, **await request.json())
        except (ValueError, TypeError):
            return Response(status_code=400)
        # Without this header the server would compress it a second time.
        return Response(content, 200 if content else 204, {"Content-Encoding": "identity"})

    # The public way, `st.App`, would change how every host starts the app. The browser tests hold this one.
    routes: list[Any] = client._websocket.app.router.routes
    if all(route.path != path for route in routes):
        routes.insert(0, Route(path, respond, methods=["POST"], max_body_size=LARGEST_POST))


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
