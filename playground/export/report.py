"""Something to hand in: answers, data, settings, tables and charts, as one printable HTML file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from playground.data import DroppedRow
from playground.export.page import Slide, html_page, scenes_of_course, slide_of
from playground.scenes.controls import Control, flattened
from playground.scenes.course_page import place_in_course
from playground.study.events import Set
from playground.study.pages import LESSON_PARTS
from playground.study.settings import DECLARED
from playground.study.study import Study
from playground.study.task import size_of

MOST_DROPPED = 40
STYLE = """
body { max-width: 700px; margin: 2em auto; padding: 0 12px; font: 15px/1.4 system-ui, sans-serif; }
body > section { margin-top: 2.5em; }
body > section > :is(h2, .lead) { break-after: avoid; }
body > section > :is(p, blockquote) { white-space: pre-wrap; overflow-wrap: anywhere; }
blockquote { margin: 0.5em 0 1em; padding: 0.5em 1em; border-left: 4px solid #0b6bb5; background: #f1f4f8; }
.small { color: #444; font-size: 0.88em; }
* { print-color-adjust: exact; }
"""


def course_report(study: Study) -> str:
    slides = [slide_of(each, whole=False) for each in scenes_of_course(study, afresh=False)]
    return _report(study.course.title, study.state.author, slides)


def page_report(study: Study) -> str:
    return _report("Logistic regression: results", study.state.author, [slide_of(study, whole=False)])


def _report(title: str, author: str, slides: list[Slide]) -> str:
    head = f"<h1>{escape(title)}</h1><p>{escape(f'By {author}' if author else 'No name was given.')}</p>"
    data = [_data(slide.study) for slide in slides]
    told = [
        f"As in scene {data.index(text) + 1}." if text and text in data[:at] else text
        for at, text in enumerate(data)
    ]
    sections = "".join(
        f"<section>{''.join(_section(*pair))}</section>" for pair in zip(slides, told, strict=True)
    )
    # The teacher's answers stay out of the file.
    bare = [replace(slide, envelope=slide.envelope | {"course": None}) for slide in slides]
    return html_page(title, head + sections, bare, "report.js", STYLE)


def _section(slide: Slide, data: str) -> Iterator[str]:
    if course := place_in_course(slide.study):
        yield f"<h2>{course['position'] + 1}. {escape(course['title'])}</h2>"
        if course["note"]:
            yield f'<p class="lead">{escape(course["note"])}</p>'
        if course["question"]:
            yield f'<p class="lead"><b>{escape(course["question"])}</b></p>'
            yield f"<blockquote>{escape(course['reply']['text']) or '<i>Not answered.</i>'}</blockquote>"
    yield '<div class="picture"></div>'
    for name, text in {"Data": data, "Settings": _settings(slide)}.items():
        if text:
            yield f'<p class="small"><b>{name}.</b> {escape(text)}</p>'


def _data(study: Study) -> str:
    if study.state.page in LESSON_PARTS and not study.settings.mine:
        return ""
    dataset, edits = study.dataset, study.state.edits_in_hand
    by_hand = [f"Changes made by hand: {len(edits):,}."] if edits else []
    return " ".join(
        [f"{study.data_name}: {size_of(dataset)}.", _dropped(dataset.dropped), *by_hand, *dataset.notes]
    )


def _dropped(rows: Sequence[DroppedRow]) -> str:
    lines: dict[str, list[str]] = {}
    for row in rows[:MOST_DROPPED]:
        lines.setdefault(row.reason, []).append(str(row.line))
    why = "; ".join(f"line{'s' * (len(at) > 1)} {', '.join(at)}: {reason}" for reason, at in lines.items())
    more = "; …" if len(rows) > MOST_DROPPED else ""
    return f"Dropped rows: {len(rows):,} ({why}{more})." if rows else "No row was dropped."


def _settings(slide: Slide) -> str:
    """Those that the page offers, since only they make a difference to it."""
    shown = (
        f"{item.label}: {_value(item)}"
        for item in flattened(slide.view.controls)
        if isinstance(item, Control) and isinstance(item.event, Set) and item.event.name in DECLARED
        if not (item.bare or item.event.name == "data" or (item.event.name == "start" and item.event.of))
    )
    return "; ".join(shown)


def _value(control: Control) -> str:
    match value := control.event.value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(control.options[each] for each in value) or "none"
    return control.options.get(value) or (f"{value:.12g}" if isinstance(value, float) else str(value))
