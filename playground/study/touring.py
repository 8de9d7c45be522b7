"""Going through a course. Its scenes stay live, and each is remembered as it was left."""

import zlib
from collections.abc import Mapping
from dataclasses import replace

from playground.data import DataError
from playground.study.course_file import Course, CourseScene, checked_course, course_from_file, written_course
from playground.study.events import Message
from playground.study.following import follow
from playground.study.link import link_of
from playground.study.packing import from_text, packed, unpacked
from playground.study.pages import COURSE_PAGE
from playground.study.state import State, Tour
from playground.study.study import Study
from playground.study.switching import with_defaults
from playground.study.task import short

LONGEST_ANSWER = 3000
INVITED = ("student", "threshold", "start", "across", "up")  # what a hand on the picture changes

Outcome = tuple[State, list[Message]]


def begin(study: Study, course: Course, name: str = "", position: int = 0, linked: bool = False) -> Outcome:
    """`name` is what a link can call it. The same course again keeps what was done in it."""
    file, state = packed(written_course(course)), _remembered(study)
    left = state.tour.left if state.course == file else {}
    state = replace(state, course=file, tour=Tour(name, linked, left=left))
    return go_to(replace(study, state=state), position)


def begin_by_name(study: Study, name: str, position: int = 0) -> Outcome:
    if (content := study.cache.course_file(name)) is None:
        raise DataError(
            f"This copy of the app has no course called “{short(name, 40)}”. Check the link, or ask for the "
            "course's file."
        )
    return begin(study, course_from_file(content), name, position)


def follow_to_course(study: Study, query: Mapping[str, str]) -> Outcome:
    position = int(query["scene"]) - 1 if query.get("scene", "").isdecimal() else 0
    if "course" in query:
        return begin_by_name(study, query["course"], position)
    try:
        written = unpacked(from_text(query["scenes"]))
    except ValueError as damage:
        raise DataError("The course in this link is damaged. The link may have been cut short.") from damage
    return begin(study, checked_course(written), position=position, linked=True)


def go_to(study: Study, position: int, afresh: bool = False) -> Outcome:
    course, state = study.course, _remembered(study)
    position = min(max(position, 0), len(course.scenes) - 1)
    scene = course.scenes[position]
    left = {
        number: link for number, link in state.tour.left.items() if not (afresh and number == scene.number)
    }
    shown = replace(scene, link=left.get(scene.number, scene.link))
    state = replace(state, page=shown.page, tour=replace(state.tour, position=position, left=left, on=True))
    given = packed(course.tables[scene.table]) if scene.table else None
    after, messages = follow(replace(study, state=state), shown.query, given)
    # Another scene's table must not be on offer here, since this one would be remembered without it.
    return replace(after, data_chosen=True, tour=state.tour, given=given), messages


def has_changed(study: Study) -> bool:
    """Are the data or the model no longer those that the teacher's words are about?"""
    state, position = study.state, study.state.tour.position

    def substance(state: State) -> str:
        return link_of(replace(with_defaults(state, *INVITED), places={}), private=True)

    saved = study.cache.own(
        None,
        "saved scene",
        (state.course, position),
        lambda: substance(go_to(study, position, afresh=True)[0]),
    )
    return substance(state) != saved


def leave(study: Study, page: str = COURSE_PAGE) -> State:
    state = _remembered(study)
    return replace(state, page=page, tour=replace(state.tour, on=False))


def answer_key(course: Course, scene: CourseScene) -> str:
    """An answer outlasts the teacher's correction of a note, but never stands under another question."""
    asked = scene.question or scene.link
    return f"{course.title}/{scene.number}/{zlib.crc32(asked.encode()):x}"


def with_answer(state: State, key: str, text: str) -> State:
    answers = {**state.answers, key: text[:LONGEST_ANSWER]}
    return replace(state, answers={key: text for key, text in answers.items() if text})


def _remembered(study: Study) -> State:
    state, tour = study.state, study.state.tour
    if not tour.on or state.course is None or state.course.content is None:
        return state
    number = study.course.scenes[tour.position].number
    return replace(state, tour=replace(tour, left={**tour.left, number: link_of(state, private=True)}))
