"""Each file that a page offers, made from a state."""

import re
from collections.abc import Callable
from dataclasses import replace

from playground.export import page, report
from playground.scenes.view import view
from playground.study import making
from playground.study.course_file import course_text
from playground.study.pages import LESSON_PARTS
from playground.study.state import Tour
from playground.study.study import Study


def download(study: Study, what: str) -> tuple[str, bytes]:
    """Its name and content. Raises a DataError if there is none to make."""
    if what in DOCUMENTS:
        name, text = DOCUMENTS[what](study)
        return name, text.encode(errors="replace")
    from playground.export.table_downloads import TABLE_DOWNLOADS  # a host without pandas has the others

    return TABLE_DOWNLOADS[what](study)


def _named(title: str, ending: str) -> str:
    return ("-".join(re.findall(r"\w+", title.lower()))[:60] or "course") + ending


def _report_name(study: Study) -> str:
    return _named(f"report {study.state.author}", ".html")


def _page(study: Study) -> tuple[str, str]:
    state = study.state
    subject = "" if state.page in LESSON_PARTS else f"-{state.settings.data}"
    return f"{state.page}{subject}.html", page.this_page(study)


def _course_page(study: Study) -> tuple[str, str]:
    title = study.course.title
    return _named(title, ".html"), page.playing_page(page.scenes_of_course(study, afresh=True), title)


def _course_file(study: Study) -> tuple[str, str]:
    return _named(study.making.title, ".json"), course_text(study.making)


def _one_scene(study: Study) -> tuple[str, str]:
    empty = replace(study, state=replace(study.state, making=None))
    alone = making.add_scene(empty, view(study.state, study.cache).title)
    return "scene.json", course_text(replace(study, state=alone).making)


def _own_opened(study: Study) -> Study:
    return replace(study, state=replace(study.state, course=study.state.making, tour=Tour()))


DOCUMENTS: dict[str, Callable[[Study], tuple[str, str]]] = {
    "page": _page,
    "scene": _one_scene,
    "making": _course_file,
    "making-page": lambda study: _course_page(_own_opened(study)),
    "course-page": _course_page,
    "course-report": lambda study: (_report_name(study), report.course_report(study)),
    "report": lambda study: (_report_name(study), report.page_report(study)),
}
