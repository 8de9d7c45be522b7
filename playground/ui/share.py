"""The link to what is on screen, its QR code, and the scene as a file."""

import segno
import streamlit as st

from playground.hosting.addresses import only_on_this_computer
from playground.scenes.controls import Button
from playground.study.events import Download
from playground.study.link import query_of
from playground.ui.widgets import Widgets

LONGEST_QR_LINK = 1200  # a denser code cannot be read across a hall


def share_dialog(widgets: Widgets, has_scene: bool) -> None:
    session = widgets.session

    @st.dialog("Share this page", width="large", on_dismiss=lambda: setattr(session, "sharing", False))
    def dialog() -> None:
        address = st.context.url or ""
        link = f"{address}?{query_of(session.state)}"
        words, picture = st.columns(2, gap="medium")
        with words:
            st.code(
                link, language=None, wrap_lines=True, height="content" if len(link) < LONGEST_QR_LINK else 300
            )
            st.button("Copy", key="copy-link", icon=":material/content_copy:")
            if "data=own" in link:
                st.info(
                    "Your file never enters a link, and neither do your edits or your choice of target, "
                    "features and positive class. Whoever opens the link is asked for the file."
                )
            else:
                st.caption("The link restores this page, its data, its settings and what it shows now.")
            if has_scene:
                widgets.draw([Button("Download as HTML", Download("page"))])
                st.caption("One file that plays with no server and no network. It contains the plotted data.")
        with picture:
            _qr_code(address, link)

    dialog()


def _qr_code(address: str, link: str) -> None:
    if only_on_this_computer(address):
        st.info("This address works only on this computer, so there is no QR code.")
    elif len(link) > LONGEST_QR_LINK:
        st.info("This link is too long for a QR code that a phone could read.")
    else:
        code = segno.make_qr(link, error="L").png_data_uri(scale=12)
        st.html(f'<img src="{code}" alt="QR code of the link" style="max-width: 100%; max-height: 75vh">')
