"""Putting a scene on the page, and hearing back from its player."""

import json
import tempfile
import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from playground.player import Scene, Timeline, assets, encode
from playground.player.encode import packet
from playground.ui import links
from playground.ui.memory import remembered
from playground.ui.visit import Visit

Event = dict[str, Any]


@dataclass(frozen=True)
class Encoded:
    content: bytes
    digest: int
    timeline: Timeline


def show_scene(
    visit: Visit,
    key: Hashable,
    build: Callable[[], Scene],
    frame_key: str = "frame",
    on_event: Callable[[Event], None] = lambda _: None,
) -> None:
    """`key` holds all that the scene depends on; `frame_key` is a link's name for the frame."""
    scene = remembered(
        visit,
        "scene",
        (visit.page, key),
        lambda: _encoded(build()),
        lambda made: len(made.content),
    )
    if visit.cue is not None and not scene.timeline.values[0] <= visit.cue <= scene.timeline.values[-1]:
        if visit.scenes_shown == 0:  # so the cue came from a link
            links.name_bad_value(visit, frame_key or "frame", str(visit.cue))
        visit.cue = None
    visit.scenes_shown += 1
    envelope = {
        "digest": scene.digest,
        "plotly": _plotly_address(),
        "cue": None if visit.cue is None else {"value": visit.cue, "serial": visit.cues_given},
        "query": links.current_query(visit),
        "customised": visit.customised,
        "frame_key": frame_key,
        "can_undo": bool(visit.settings.edits),
    }
    widget = f"player-{visit.page}"

    def hear() -> None:
        event = st.session_state.get(widget, {}).get("event")
        if not event:  # its page was left in the same moment
            return
        if event["kind"] == "share":
            visit.sharing = float(event["value"])
        elif event["kind"] == "seek":
            visit.go_to(round(round(event["value"] / scene.timeline.step) * scene.timeline.step, 9))
        on_event(event)

    player = st.components.v2.component(
        "player", js=assets.script("in-streamlit.js"), css=assets.style_sheet(), isolate_styles=False
    )
    player(
        key=widget,
        data=packet(json.dumps(envelope), scene.content),
        on_event_change=visit.handler(widget, hear),
    )
    if visit.sharing is not None:
        frame, visit.sharing = visit.sharing, None
        links.share_dialog(visit, scene.content, frame, frame_key)


def _encoded(scene: Scene) -> Encoded:
    content = encode(scene)
    return Encoded(content, zlib.crc32(content), scene.timeline)


def _plotly_address() -> str:
    """A relative address, which works under a path prefix. A component's folder serves as a file route."""
    route = declare_component(f"plotly-{plotly.__version__}", path=_plotly_folder().name)
    return f"component/{route.name}/plotly.min.js.gz"


@st.cache_resource(show_spinner=False, validate=lambda folder: Path(folder.name, "plotly.min.js.gz").exists())
def _plotly_folder() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="logistic-playground-")
    Path(folder.name, "plotly.min.js.gz").write_bytes(assets.packed_plotly())
    return folder
