"""The course that the visitor is making."""

from dataclasses import replace
from typing import Any

from playground.data import DataError
from playground.study.course_file import LONGEST, MOST_SCENES, Course, CourseScene, written_course
from playground.study.events import Arrange, Write
from playground.study.link import link_of
from playground.study.packing import packed
from playground.study.sharing import shows_own_data, with_its_table
from playground.study.state import State
from playground.study.study import Study


def add_scene(study: Study, title: str) -> State:
    """As it is on screen, with its data if that is the visitor's own."""
    course, link, name = study.making, link_of(study.state), ""
    if len(course.scenes) >= MOST_SCENES:
        raise DataError(f"A course can have {MOST_SCENES} scenes at most.")
    if shows_own_data(study):
        link, table = with_its_table(study, study.data_name)
        name = packed(table).digest[:8]
        course = replace(course, tables={**course.tables, name: table})
    if (study.state.writing, link, name) in [(each.number, each.link, each.table) for each in course.scenes]:
        return study.state  # the second click of two
    number = 1 + max([study.state.last_number, *(scene.number for scene in course.scenes)])
    scene = CourseScene(number, link, title[: LONGEST["title"]], table=name)
    return replace(
        _with(study.state, replace(course, scenes=(*course.scenes, scene))),
        last_number=number,
        writing=number,
    )


def write(study: Study, event: Write) -> State:
    course, text = study.making, event.value.strip()
    if event.name not in LONGEST or (not event.scene and event.name != "title"):
        raise ValueError(event.name)
    if len(text) > LONGEST[event.name]:
        raise DataError(f"A {event.name} can have {LONGEST[event.name]:,} letters at most.")
    if not event.scene:
        return _with(study.state, replace(course, title=text or Course.title))
    scenes = list(course.scenes)
    at = course.position_of(event.scene)
    changes: dict[str, Any] = {event.name: text}
    scenes[at] = replace(scenes[at], **changes)
    return _with(study.state, replace(course, scenes=tuple(scenes)))


def arrange(study: Study, event: Arrange) -> State:
    course, scenes = study.making, list(study.making.scenes)
    if event.scene not in (scene.number for scene in scenes):
        return study.state  # it was removed a moment ago
    at = course.position_of(event.scene)
    moved = scenes.pop(at)
    if event.by:
        scenes.insert(max(at + event.by, 0), moved)
    return _with(study.state, replace(course, scenes=tuple(scenes)))


def _with(state: State, course: Course) -> State:
    return replace(state, making=packed(written_course(course)))
