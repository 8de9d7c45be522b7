"""A view's controls as Streamlit's widgets."""

import html
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import streamlit as st
from streamlit.navigation.page import Page
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from playground.scenes.controls import (
    Address,
    Bars,
    Button,
    Control,
    FileBox,
    Item,
    Line,
    PageLink,
    Remark,
    Row,
    Section,
)
from playground.study.events import Bring
from playground.study.packing import LARGEST_UNPACKED
from playground.study.state import File
from playground.study.task import told_apart
from playground.study.transfer import written_event
from playground.ui.mirror import stem_of
from playground.ui.session import Session
from playground.ui.words import verbatim

BOX_LETTERS = 24  # that a select box in the sidebar has room for
ROW_WIDTHS = (5, 4, 4, 4, 6)
PRIVACY = (
    "The computer that runs this app receives your file: on a hosted copy, that is the host's server. "
    "It is held in memory for your visit alone, and dropped about two minutes after you leave. "
    "A file of up to 1 MB is also kept in this tab, until you close it."
)


@dataclass(frozen=True)
class Widgets:
    session: Session
    pages: Mapping[str, Page]

    def draw(self, items: Iterable[Item], width: int | Literal["stretch"] = "stretch") -> None:
        for item in items:
            match item:
                case Control():
                    self._control(item, width)
                case Button():
                    _button(item)
                case FileBox():
                    self._file_box(item)
                case Address():
                    link = self.whole_link(item)
                    with st.container(key="link"):
                        st.code(
                            link,
                            language=None,
                            wrap_lines=True,
                            height="content" if len(link) < 1200 else 200,
                        )
                        st.button("Copy", key="copy-link", icon=":material/content_copy:")
                case Remark(text, "heading"):
                    st.subheader(verbatim(text), anchor=False)
                case Remark(text, tone):
                    getattr(st, "markdown" if tone == "plain" else tone)(
                        "\n\n".join(map(verbatim, text.split("\n\n")))
                    )
                case PageLink(label, page, onward):
                    icon = ":material/arrow_forward:" if onward else None
                    st.page_link(self.pages[page], label=label.replace(".", "\\."), icon=icon)
                case Section(inner, ""):
                    with st.container():
                        self.draw(inner)
                case Section():
                    self._folding(item)
                case Line(inner):
                    with st.container(horizontal=True, vertical_alignment="bottom"):
                        self.draw(inner)
                case Row(cells):
                    for column, cell in zip(
                        st.columns(ROW_WIDTHS, vertical_alignment="center"), cells, strict=True
                    ):
                        with column:
                            self.draw(cell)
                case Bars():
                    _bars(item)

    def whole_link(self, address: Address) -> str:
        here = (st.context.url or "").rstrip("/").removesuffix(f"/{self.session.state.address}")
        return here + address.link

    def _folding(self, section: Section) -> None:
        """Built only while it is open, as Streamlit would send and draw its widgets after every action."""
        key = f"fold_{stem_of(section.title)}"
        session = self.session
        # It may unfold itself, once, but must never fold up under the hand. Streamlit shuts it on a new page.
        asks = section.unfolded and not (session.unfolded.get(key) and key in st.session_state)
        turned = session.drawn is not None and session.drawn.address != session.state.address
        if asks or (turned and session.left_open.get(key)):
            st.session_state[key] = True
        session.unfolded[key] = section.unfolded
        with (folder := st.expander(verbatim(section.title), key=key, on_change="rerun")):
            session.left_open[key] = bool(folder.open)
            self.draw(section.items if folder.open else ())

    def _control(self, control: Control, width: int | Literal["stretch"]) -> None:
        event, session, labels = control.event, self.session, _distinct(control.options)
        value: Any = event.value
        stem = stem_of(control.kind, control.label, vars(event) | {"value": None}, labels, control.bounds)
        key = session.mirror.key_for(stem, value, lambda new: session.hear(replace(event, value=new)))
        label, options = verbatim(control.label), list(labels)
        common: dict[str, Any] = {"key": key, "help": control.help or None, "width": width}
        common["label_visibility"] = "collapsed" if control.bare else "visible"
        position = options.index(value) if value in options else None
        low, high = control.bounds or (None, None)
        match control.kind:
            case "number":
                shown = "%g" if isinstance(control.step, float) else "%d"
                st.number_input(label, low, high, value, control.step, shown, **common)
            case "slider":
                st.slider(label, low, high, value, control.step, **common)
            case "ladder":
                st.select_slider(label, options, value, labels.__getitem__, **common)
            case "switch":
                st.toggle(label, value, **common)
            case "pick":
                st.selectbox(
                    label,
                    options,
                    position,
                    labels.__getitem__,
                    placeholder=control.placeholder or None,
                    **common,
                )
            case "picks":
                st.multiselect(label, options, list(value), labels.__getitem__, wrap=True, **common)
            case "text":
                st.text_input(label, value, placeholder=control.placeholder, **common)
            case "prose":
                st.text_area(label, value, "content", **common)
        session.mirror.check(key)

    def _file_box(self, box: FileBox) -> None:
        """It hands its file over and is replaced by an empty one, so that files never pile up in memory."""
        session = self.session

        def hand_over(file: object) -> None:
            if isinstance(file, UploadedFile) and (context := get_script_run_ctx()):
                session.hear(Bring(File.of(file.name, file.getvalue()), box.new_rows, box.course))
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]

        key = session.mirror.key_for(stem_of(box), None, hand_over)
        megabytes = LARGEST_UNPACKED // 10**6 if box.course else None
        st.file_uploader(box.label, key=key, help=PRIVACY, max_upload_size=megabytes)
        session.mirror.check(key)


def _button(button: Button) -> None:
    """Its key spells its event, which the tab sends. Streamlit would merge two quick presses, or drop one."""
    st.button(
        verbatim(button.label),
        key="send-" + json.dumps(written_event(button.event)).encode().hex(),
        disabled=button.disabled,
        type="tertiary" if button.look == "quiet" else "primary" if button.look == "likely" else "secondary",
        icon=f":material/{button.icon}:" if button.icon else None,
        width="stretch" if button.look == "wide" else "content",
    )


def _bars(bars: Bars) -> None:
    tallest = max(bars.heights, default=0) or 1
    marks = "".join(f'<i style="height: {100 * height / tallest:.0f}%"></i>' for height in bars.heights)
    st.html(f'<div class="small-bars" role="img" aria-label="{html.escape(bars.description)}">{marks}</div>')


def _distinct(options: Mapping[Any, str]) -> dict[Any, str]:
    """Streamlit tells options apart by their labels, and shortened names can coincide."""
    labels = list(options.values())
    if len({label[:BOX_LETTERS] for label in labels}) < len(set(labels)):  # the box cuts off their ends
        labels = told_apart(labels, BOX_LETTERS)
    return {
        option: label if labels.count(label) == 1 else f"{label} #{position + 1}"
        for position, (option, label) in enumerate(zip(options, labels, strict=True))
    }
