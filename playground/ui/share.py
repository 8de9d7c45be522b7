"""The Share dialog."""

import streamlit as st

from playground.dialogue.qr import qr_code
from playground.scenes.controls import Address
from playground.scenes.share import share_items
from playground.ui.widgets import Widgets


def share_dialog(widgets: Widgets) -> None:
    session = widgets.session

    @st.dialog("Share this page", width="large", on_dismiss=lambda: setattr(session, "sharing", False))
    def dialog() -> None:
        items = share_items(session.study)
        words, picture = st.columns(2, gap="medium")
        with words:
            widgets.draw(items)
        session.rerun_if_behind()
        with picture:
            _qr_code(next(widgets.whole_link(item) for item in items if isinstance(item, Address)))

    dialog()


def _qr_code(link: str) -> None:
    code, why_not = qr_code(link)
    if code:
        st.html(f'<img src="{code}" alt="QR code of the link" style="max-width: 100%; max-height: 75vh">')
    else:
        st.info(why_not)
