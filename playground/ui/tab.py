"""The server's end of the line to the browser tab, which holds the state. `web/tab.js` is the other end."""

import json
from base64 import b64encode
from typing import Any

import streamlit as st

from playground import engine
from playground.data import DataError
from playground.export.downloads import download
from playground.player import assets
from playground.player.encode import packet
from playground.scenes.share import address_bar
from playground.study.study import Study
from playground.study.transfer import written_state
from playground.study.uploads import small_contents
from playground.ui.session import Session
from playground.ui.words import verbatim


def mail() -> dict[str, Any]:
    """The tab's latest message. Streamlit repeats it with every rerun, to a new session too."""
    return _mount("line", {"role": "line"}, on_mail_change=lambda: None).get("mail") or {}


def keep(session: Session) -> None:
    """Give the tab the state, before any slow work on it."""
    state, has = session.state, session.mail.get("has", ())
    files, (query, frame_key) = small_contents(state), address_bar(state)
    news = {
        "lineage": session.lineage,
        "revision": session.revision,
        "heard": session.heard,
        "mail": session.mail.get("id"),
        "state": written_state(state),
        "files": {
            name: None if name in has else b64encode(content).decode() for name, content in files.items()
        },
        "page": state.address,
        "cue": state.place.cue,
        "query": query,
        "frame_key": frame_key,
        "customised": state.customised,
    }
    _mount("keeper", {"role": "keeper", "news": news})


def deliver(session: Session) -> None:
    """Through the socket: Streamlit's own downloads can be ended by others, or outlive their owner."""
    for name, (state, what) in list(session.downloads.items()):
        try:
            file_name, content = download(Study(state, session.cache), what)
        except (DataError, engine.LimitError) as refusal:
            del session.downloads[name]
            st.toast(verbatim(str(refusal)))
        else:
            header = json.dumps({"id": name, "name": file_name})
            _mount(f"saver-{name}", packet(header, content))


def _mount(key: str, data: object, **callbacks: Any) -> Any:
    component = st.components.v2.component("tab", js=assets.script("tab-in-streamlit.js"))
    return component(key=key, data=data, **callbacks)
