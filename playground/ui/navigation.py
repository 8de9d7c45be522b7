"""The list of pages, and one run of the app: hear the browser, update the state, draw its view."""

import time
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import Page

from playground.hosting import process
from playground.scenes.lessons import LESSONS, path_title
from playground.scenes.view import view
from playground.study.pages import COURSE_PAGE, MAIN_PAGES
from playground.ui import tab
from playground.ui.data_page import data_page
from playground.ui.results_page import results_page
from playground.ui.screen import show_scene
from playground.ui.session import Session
from playground.ui.share import share_dialog
from playground.ui.widgets import Widgets
from playground.ui.words import verbatim

HEAD_START_SECONDS = 0.04  # Streamlit's page draws nothing while more elements keep arriving


def open_page() -> None:
    """All is drawn from here, so that widgets and the tab's components outlive a change of page."""
    process.prepare()
    pages = _pages()
    alias = st.Page(_nothing, title="Sigmoid", url_path="sigmoid", visibility="hidden")
    menu = {
        "": [*(pages[name] for name in (*MAIN_PAGES, COURSE_PAGE)), alias],
        "Lessons": [pages[name] for name in LESSONS],
    }
    page = st.navigation(menu, position="top").url_path or "sigmoid"
    st.html(Path(__file__).with_name("app.css"))
    session: Session = st.session_state.setdefault("session", Session())
    # A run that a newer one has replaced goes on until it next draws.
    widgets = Widgets(session, pages)
    with session.lock, session.cache.showing_progress(tab.offer_cancel):
        plumbing = st.container(key="plumbing")
        with plumbing:
            first = page if session.lineage else session.begin(page, st.query_params.to_dict())
            if (wanted := session.catch_up(first, tab.mail())) != page:
                # The tab may not have read the address yet.
                st.switch_page(pages[wanted], query_params=st.query_params.to_dict())
            tab.keep(session)
        remarks = _draw(session, widgets)
        with plumbing:
            tab.deliver(session)
        for message in session.told_messages():
            if message.lasting:
                remarks.warning(verbatim(message.text))
            else:
                st.toast(verbatim(message.text), duration="long")


def _draw(session: Session, widgets: Widgets) -> DeltaGenerator:
    """Returns the place for messages."""
    shown, state = view(session.state, session.cache), session.state
    remarks = st.container(key="messages")
    with remarks:
        widgets.draw(shown.remarks)
    with st.container(horizontal=True, vertical_alignment="center", key="basis"):
        widgets.draw(shown.basis)

    @cache
    def draw_controls() -> None:
        with st.sidebar:
            widgets.draw(shown.controls)
        session.rerun_if_behind()

    if state.page == "data" and not state.tour.on:
        draw_controls()
        data_page(widgets, shown)
    elif shown.scene:
        if not (scene_leads := session.controls_can_wait(shown.controls)):
            draw_controls()
        session.cache.when_slow.append(draw_controls)
        scene, former = shown.scene(), session.scene_digest
        show_scene(session, scene, shown.controls)
        time.sleep(HEAD_START_SECONDS * (scene_leads and scene.digest != former))
    draw_controls()
    if shown.scene and state.page == "results":
        results_page(widgets)
    with st.container(key="body"):
        widgets.draw(shown.body)
    session.rerun_if_behind()
    if session.sharing:
        share_dialog(widgets)
    session.mirror.forget_unseen()
    if session.postponed:
        st.rerun()
    return remarks


def _pages() -> dict[str, Page]:
    titles = {name: name.title() for name in (*MAIN_PAGES, COURSE_PAGE)} | {
        name: path_title(name) for name in LESSONS
    }
    return {
        name: st.Page(
            _nothing, title=title, url_path=None if name == "sigmoid" else name, default=name == "sigmoid"
        )
        for name, title in titles.items()
    }


def _nothing() -> None:
    pass
