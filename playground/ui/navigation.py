"""The list of pages, and what happens on the way into one."""

from pathlib import Path

import streamlit as st

from playground.scenes.lessons import LESSONS
from playground.ui import links, process
from playground.ui.visit import current_visit

HERE = Path(__file__).parent


def page_file(address: str) -> Path:
    return HERE / "pages" / f"{address.replace('-', '_')}.py"


def open_page() -> None:
    process.prepare()
    main = [
        st.Page(page_file(name.lower()), title=name, url_path=name.lower(), default=name == "Sigmoid")
        for name in ("Sigmoid", "Softmax", "Threshold", "Data", "Results")
    ]
    lessons = [
        st.Page(page_file(address), title=plan.title, url_path=address) for address, plan in LESSONS.items()
    ]
    page = st.navigation({"": main, "Lessons": lessons}, position="top")
    st.html(HERE / "app.css")
    visit = current_visit()
    arriving = visit.page is None
    visit.enter(page.url_path)
    if arriving:
        links.follow(visit, st.query_params.to_dict())
    page.run()
