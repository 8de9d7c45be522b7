"""Opening a link, and making one to share."""

import ipaddress
import json
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlsplit

import segno
import streamlit as st

from playground.data import DataError
from playground.export.link import misfits, query_of, read_link
from playground.export.page import stand_alone_page
from playground.scenes.lessons import LESSONS
from playground.scenes.settings import OWN, Settings
from playground.scenes.style import short
from playground.ui.visit import Visit
from playground.ui.words import verbatim
from playground.ui.work import dataset_of, unedited_dataset

LONGEST_QR_LINK = 1200  # a denser code cannot be read across a hall


def follow(visit: Visit, query: Mapping[str, str]) -> None:
    link = read_link(query)
    if link.newer:
        visit.messages.append(
            f"This link has the unknown format {verbatim(short(query['v']))}, and may open wrongly."
        )
    if link.values.get("data") == OWN:
        del link.values["data"]
        visit.messages.append(
            "Neither a link nor a reload keeps an uploaded file, so this is an example. Upload it again."
        )
    visit.choose(**link.values)
    unusable = misfits(visit.settings, unedited_dataset(visit, visit.settings))
    try:
        dataset_of(visit)
    except DataError:
        unusable.append("edits")
    visit.forget(*unusable)
    if visit.settings.edits:
        visit.choose(data=visit.settings.data)
    for key, text in [*link.problems, *((name, query[name]) for name in unusable)]:
        name_bad_value(visit, key, text)
    if link.frame is not None:
        visit.go_to(link.frame)


def name_bad_value(visit: Visit, key: str, text: str) -> None:
    visit.messages.append(
        f"The link's {verbatim(f'{key}={short(text, 40)}')} is not valid, so the default is used."
    )


def current_query(visit: Visit) -> str:
    settings = visit.settings
    unsuited = {name: getattr(Settings(), name) for name in misfits(settings, dataset_of(visit))}
    return query_of(replace(settings, **unsuited), lesson=visit.page in LESSONS)


def update_address(visit: Visit) -> None:
    """For a page with no player to do it. `st.query_params` would add a step to the browser's history."""
    if visit.customised:
        address = json.dumps(f"?{current_query(visit)}")
        st.html(
            f"<script>history.replaceState(history.state, '', {address})</script>",
            unsafe_allow_javascript=True,
        )


@st.dialog("Share this scene", width="large")
def share_dialog(visit: Visit, encoded_scene: bytes, frame: float, frame_key: str) -> None:
    address = st.context.url or ""
    link = f"{address}?{current_query(visit)}" + (f"&{frame_key}={frame:.10g}" if frame_key else "")
    words, picture = st.columns(2, gap="medium")
    words.code(link, language=None, wrap_lines=True, height="content" if len(link) < LONGEST_QR_LINK else 300)
    if visit.settings.data == OWN:
        words.info("Your uploaded data never enters a link. Whoever opens it sees an example instead.")
    else:
        words.caption("The link restores this page, its data, its settings and this frame.")
    subject = visit.settings.part + 1 if visit.page in LESSONS else visit.settings.data
    words.download_button(
        "Download as HTML",
        lambda: stand_alone_page(encoded_scene, "Logistic Playground", frame),
        file_name=f"{visit.page or 'sigmoid'}-{subject}.html",
        mime="text/html",
        on_click="ignore",
    )
    words.caption("One file that plays with no server and no network. It contains the plotted data.")
    if only_on_this_computer(address):
        picture.info("This address works only on this computer, so there is no QR code.")
    elif len(link) > LONGEST_QR_LINK:
        picture.info("This link is too long for a QR code that a phone could read.")
    else:
        code = segno.make_qr(link, error="L").png_data_uri(scale=12)
        size = "max-width: 100%; max-height: 75vh"
        picture.html(f'<img src="{code}" alt="QR code of the link" style="{size}">')


def only_on_this_computer(address: str) -> bool:
    host = urlsplit(address).hostname or "localhost"
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return number.is_loopback or number.is_unspecified
