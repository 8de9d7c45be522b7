"""Scenes as one HTML file that needs no server and no network."""

import html
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from playground.data import DataError
from playground.player import assets
from playground.scenes.controls import Remark, flattened
from playground.scenes.course_page import place_in_course
from playground.scenes.view import View, opening_place, view
from playground.study import touring
from playground.study.pages import LESSON_PARTS
from playground.study.setters import with_part
from playground.study.study import Study

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="{schemes}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 8px 12px; }} {style}</style>
</head>
<body>
{body}
{scenes}
<script type="text/plain" id="plotly">{plotly}</script>
<script type="module">{script}</script>
</body>
</html>
"""


@dataclass(frozen=True, eq=False)
class Slide:
    study: Study
    view: View
    content: bytes
    envelope: dict[str, Any]


def slide_of(study: Study, whole: bool = True) -> Slide:
    shown, course = view(study.state, study.cache, whole), place_in_course(study)
    if shown.scene is None:
        why = [item.text for item in flattened(shown.remarks) if isinstance(item, Remark)]
        which = f"Scene {course['position'] + 1}" if course else "This page"
        raise DataError(" ".join([f"{which} has no picture to download.", *why[-1:]]))
    scene = shown.scene()
    told = {
        "place": vars(opening_place(study.state, scene.timeline)),
        "course": course and course | {"reply": None},
    }
    return Slide(study, shown, scene.content, told)


def scenes_of_course(study: Study, afresh: bool) -> Iterator[Study]:
    """As they were saved, or as they were left."""
    for position in range(len(study.course.scenes)):
        yield replace(study, state=touring.go_to(study, position, afresh)[0])


def playing_page(studies: Iterable[Study], title: str, first: int = 0) -> str:
    slides = [slide_of(study) for study in studies]
    return html_page(title, f'<main data-first="{first}"></main>', slides, "stand-alone.js")


def this_page(study: Study) -> str:
    """Of a lesson, every part."""
    state = study.state
    if state.tour.on or state.page not in LESSON_PARTS:
        alone = replace(state, tour=replace(state.tour, on=False))
        return playing_page([replace(study, state=alone)], "Logistic Playground")
    parts = [replace(study, state=with_part(state, part)) for part in range(LESSON_PARTS[state.page])]
    return playing_page(parts, "Logistic Playground", state.place.part)


def html_page(title: str, body: str, slides: Sequence[Slide], script: str, style: str = "") -> str:
    """`body` is markup already. A page with a `style` of its own is for paper, and so is light."""
    scenes = (
        f'<script type="text/plain" class="scene" data-envelope="{html.escape(json.dumps(slide.envelope))}">'
        f"{b64encode(slide.content).decode()}</script>"
        for slide in slides
    )
    return _PAGE.format(
        schemes="light" if style else "light dark",
        title=html.escape(title),
        style=assets.style_sheet() + style,
        body=body,
        scenes="\n".join(scenes),
        plotly=b64encode(assets.packed_plotly()).decode(),
        script=assets.script(script),
    )
