"""Putting a scene on the page."""

import json
from collections.abc import Sequence
from typing import Any

import streamlit as st

from playground.hosting.plotly_route import plotly_address
from playground.player import assets
from playground.player.encode import packet
from playground.scenes.controls import Item
from playground.scenes.envelope import envelope
from playground.scenes.view import Encoded
from playground.study.events import Look
from playground.study.following import bad_value
from playground.study.link import frame_key
from playground.ui.session import Session


def show_scene(session: Session, scene: Encoded, controls: Sequence[Item] = ()) -> None:
    state = session.state
    told: dict[str, Any] = envelope(session.study, scene, controls) | {
        "plotly": plotly_address(),
        "lineage": session.lineage,
    }
    if told["place"]["frame"] is None and (place := state.place).frame is not None:
        session.hear(Look(place.cue, None, place.views, place.enlarged))
        session.messages.append(bad_value(frame_key(state) or "frame", f"{place.frame:.10g}"))
    player = st.components.v2.component(
        "player", js=assets.script("in-streamlit.js"), css=assets.style_sheet(), isolate_styles=False
    )
    player(key=f"player-{state.address}", data=packet(json.dumps(told), scene.content))
