"""The Share dialog."""

import segno
import streamlit as st

from playground.hosting.addresses import only_on_this_computer
from playground.scenes.controls import Address
from playground.scenes.share import share_items
from playground.ui.widgets import Widgets

LONGEST_QR_LINK = 1200  # a denser code cannot be read across a hall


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
    if only_on_this_computer(link):
        st.info("This address works only on this computer, so there is no QR code.")
    elif len(link) > LONGEST_QR_LINK:
        st.info("This link is too long for a QR code that a phone could read.")
    else:
        code = segno.make_qr(link, error="L").png_data_uri(scale=12)
        st.html(f'<img src="{code}" alt="QR code of the link" style="max-width: 100%; max-height: 75vh">')
