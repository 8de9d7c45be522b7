"""The server's end of the line to the browser tab, which holds the state. `web/tab.js` is the other end."""

from typing import Any

import streamlit as st

from playground.hosting.routes import script_addresses
from playground.player import assets
from playground.ui.session import Session


def mail() -> dict[str, Any]:
    """The tab's latest message. Streamlit repeats it with every rerun, to a new session too."""
    return (
        _mount("line", {"role": "line", "scripts": script_addresses()}, on_mail_change=lambda: None).get(
            "mail"
        )
        or {}
    )


def keep(session: Session) -> None:
    _mount("keeper", {"role": "keeper", "news": session.news()})


def offer_cancel() -> None:
    """Streamlit's own button could be pressed before the tab's script is there to hear it."""
    _mount("canceller", {"role": "canceller"})


def deliver(session: Session) -> None:
    """Through the socket: Streamlit's own downloads can be ended by others, or outlive their owner."""
    for name, content in session.deliveries():
        _mount(f"saver-{name}", content)


def _mount(key: str, data: object, **callbacks: Any) -> Any:
    component = st.components.v2.component("tab", js=assets.script("tab-in-streamlit.js"))
    return component(key=key, data=data, **callbacks)
