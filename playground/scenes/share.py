"""What Share offers: a link, with the visitor's data only if they ask, and files."""

from urllib.parse import urlencode

from playground.data import DataError
from playground.scenes.controls import Address, Button, Control, Item, Remark
from playground.study.events import Download, Set
from playground.study.link import frame_key, link_of, query_of
from playground.study.packing import as_text
from playground.study.pages import COURSE_PAGE, LESSON_PARTS
from playground.study.settings import GIVEN
from playground.study.sharing import link_with_data, shows_own_data
from playground.study.state import State
from playground.study.study import Study

WITHOUT_DATA = (
    "This link holds your settings, but not your data, your edits or your choice of columns. "
    "Whoever opens it is asked for the file."
)
TOO_MUCH = (
    "A link can hold about 300 rows of a few columns. Yours need a file, which opens on the Course page."
)


def share_items(study: Study) -> list[Item]:
    what = "whole lesson" if study.state.address in LESSON_PARTS else "scene"
    return [
        *_link(study),
        Button("Download as HTML", Download("page")),
        Remark(
            f"The {what} as one file that plays with no server and no network. It contains the plotted data."
        ),
    ]


def _link(study: Study) -> list[Item]:
    state, plain = study.state, Address(link_of(study.state))
    if not shows_own_data(study):
        return [plain, Remark("The link restores this page, its data, its settings and what it shows now.")]
    try:
        with_data = link_with_data(study)
    except DataError as obstacle:
        return [plain, Remark(f"{WITHOUT_DATA} {obstacle}", "info")]
    columns = ", ".join([*(each.name for each in study.dataset.features), study.dataset.target_name])
    holds = f"has the data: every row's {columns}. It holds no other column."
    if with_data is None:
        return [
            plain,
            Remark(f"{WITHOUT_DATA} {TOO_MUCH}", "info"),
            Button("Download as a course file", Download("scene")),
            Remark(f"Anyone who has that file {holds}", "warning"),
        ]
    chosen = state.shared_rows == state.source
    switch = Control("switch", "Include my data in the link", Set("share_rows", chosen))
    if not chosen:
        return [switch, plain, Remark(WITHOUT_DATA, "info")]
    return [switch, Address(with_data), Remark(f"Anyone who has this link {holds}", "warning")]


def address_bar(state: State) -> tuple[str, str]:
    """The query that stands for a state, and the key under which the player adds its frame."""
    if state.address == COURSE_PAGE:
        return _course_query(state), ""
    if state.settings.data == GIVEN and state.given and state.given.digest == state.linked_table:
        return f"{query_of(state, private=True)}&table={as_text(state.given)}", frame_key(state)
    return query_of(state), frame_key(state)


def _course_query(state: State) -> str:
    """So that a bookmark, or the browser's history, opens the course again."""
    tour = state.tour
    key, text = ("scenes", as_text(state.course)) if tour.linked and state.course else ("course", tour.name)
    return urlencode({key: text, "scene": tour.position + 1}) if tour.on and text else ""
