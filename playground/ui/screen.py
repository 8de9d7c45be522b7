"""Putting a scene on the page."""

import json
from collections.abc import Sequence

import streamlit as st

from playground.hosting.plotly_route import plotly_address
from playground.player import assets
from playground.player.encode import packet
from playground.scenes.controls import Item, main_controls
from playground.scenes.view import Encoded, opening_place
from playground.study.events import Look
from playground.study.following import bad_value
from playground.study.history import undo_label
from playground.study.link import frame_key
from playground.study.pages import TRAINING_PAGES
from playground.ui.session import Session


def show_scene(session: Session, scene: Encoded, controls: Sequence[Item] = ()) -> None:
    state = session.state
    place = opening_place(state, scene.timeline)
    if place.frame is None and state.place.frame is not None:
        session.hear(Look(place.cue, None, place.views, place.enlarged))
        session.messages.append(bad_value(frame_key(state) or "frame", f"{state.place.frame:.10g}"))
    envelope = {
        "digest": scene.digest,
        "plotly": plotly_address(),
        "lineage": session.lineage,
        "page": state.page,
        "place": vars(place),
        "controls": main_controls(controls),
        "undo": undo_label(state, only_edits=True),
    }
    if state.page in (*TRAINING_PAGES, "results"):
        data = session.study.dataset
        envelope["picture"] = {
            "source": state.source,
            "features": data.feature_names,
            "classes": data.class_names,
        }
    player = st.components.v2.component(
        "player", js=assets.script("in-streamlit.js"), css=assets.style_sheet(), isolate_styles=False
    )
    player(key=f"player-{state.page}", data=packet(json.dumps(envelope), scene.content))
