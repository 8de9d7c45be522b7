"""Putting a scene on the page."""

import json
from collections.abc import Sequence

import streamlit as st

from playground.hosting.routes import script_addresses
from playground.player import assets
from playground.player.encode import packet
from playground.scenes.controls import Item
from playground.scenes.view import Encoded
from playground.ui import express
from playground.ui.session import Session


def show_scene(session: Session, scene: Encoded, controls: Sequence[Item] = ()) -> None:
    ahead = session.mail.get("ahead") or {}
    told = session.envelope(scene, controls) | {
        "scripts": script_addresses(),
        "express": express.line_for(session),
        "after": ahead.get("id"),  # Streamlit passes on only changed data, and this must undo a wrong guess
    }
    content = b"" if ahead.get("digest") == scene.digest else scene.content
    player = st.components.v2.component(
        "player", js=assets.script("loader.js"), css=assets.style_sheet(), isolate_styles=False
    )
    session.scene_digest = scene.digest
    player(key=f"player-{session.state.address}", data=packet(json.dumps(told), content))
