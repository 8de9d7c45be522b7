"""The Course page, and the controls that a course adds to other pages."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from playground.data import DataError
from playground.scenes.controls import Address, Button, Control, FileBox, Item, Line, Remark, Section
from playground.scenes.lessons import LESSONS
from playground.scenes.sections import undo_buttons
from playground.study import events
from playground.study.cache import built_in_courses
from playground.study.course_file import Course, CourseScene
from playground.study.extract import column_names
from playground.study.link import read_link
from playground.study.packing import as_text
from playground.study.study import Study
from playground.study.task import short
from playground.study.touring import answer_key, has_changed

CHANGED = " (The scene has since been changed.)"
HOW = "On any page, set the scene as you want it, and press “Add to my course” in the sidebar."


def question_of(scene: CourseScene) -> tuple[str, str]:
    """With its answer: the teacher's, or else a lesson's own."""
    link = read_link(scene.query, scene.page)
    if scene.question or scene.page not in LESSONS or link.values.get("mine"):
        return scene.question, scene.answer
    part = LESSONS[scene.page].parts[link.place.get("part", 0)]
    return part.question, part.answer


def place_in_course(study: Study) -> dict[str, Any] | None:
    """What the player shows of the course around its scene."""
    if not study.state.tour.on:
        return None
    course, position = study.course, study.state.tour.position
    scene = course.scenes[position]
    (question, answer), key = question_of(scene), answer_key(course, scene)
    caveat = CHANGED * has_changed(study)
    note, answer = (text and text + caveat for text in (scene.note, answer))
    words = {"title": scene.title, "note": note, "question": question, "answer": answer}
    reply = {"key": key, "text": study.state.answers.get(key, "")}
    return {
        **words,
        "name": course.title,
        "position": position,
        "count": len(course.scenes),
        "reply": reply,
    }


def way_out(study: Study) -> list[Item]:
    """Of a course's scene that cannot be shown, and so has no player to lead anywhere."""
    ways = [Button("Reset the scene", events.Reset()), Button("Scenes and report", events.Visit())]
    return [Line(ways)] * study.state.tour.on


def adding_controls(study: Study, title: str) -> list[Item]:
    """A new scene's texts open in place, so that the teacher can write them with the picture in sight."""
    with suppress(DataError):
        if scene := next((each for each in study.making.scenes if each.number == study.state.writing), None):
            place = f"Added as scene {study.making.position_of(scene.number) + 1} of your course"
            held = [Remark(_data_in(study.making), "info")] * bool(scene.table)
            return [
                Remark(place, "heading"),
                *_texts(scene),
                *held,
                Button("Done", events.Set("writing", 0), look="likely"),
            ]
    return [Button("Add to my course", events.AddScene(title), look="quiet", icon="add")]


def report_controls(study: Study, what: str) -> list[Item]:
    name = Control("text", "Your name", events.Set("author", study.state.author))
    return [name, Button("Download report", events.Download(what), look="likely", icon="download")]


def course_page(study: Study) -> list[Item]:
    return [Section(list(part(study))) for part in (_open_course, _own_course, _others)]


def _texts(scene: CourseScene) -> list[Item]:
    labels = {"title": "Title", "note": "Note", "question": "Question", "answer": "Its answer"}
    helps = {"answer": "Students can reveal it, and it stands in the file. For homework, leave it empty."}
    return [
        Control(
            "text" if name == "title" else "prose",
            label,
            events.Write(name, getattr(scene, name), scene.number),
            help=helps.get(name, ""),
        )
        for name, label in labels.items()
    ]


def _data_in(course: Course) -> str:
    """Column by column, since the app may have put one into the model that the teacher has not noticed."""
    columns = (name for table in course.tables.values() for name in column_names(table))
    return f"Anyone who has the course's file or link has its data: {', '.join(dict.fromkeys(columns))}."


def _named(course: Course, scene: CourseScene) -> str:
    return f"{course.position_of(scene.number) + 1}: {short(scene.title or 'Untitled', 70)}"


def _open_course(study: Study) -> Iterator[Item]:
    state = study.state
    if state.course is None:
        return
    try:
        course = study.course
    except DataError as lost:
        yield Remark(str(lost), "warning")
        return
    yield Remark(f"Open now: {course.title}", "heading")
    for scene in course.scenes:
        mark = " (answered)" if answer_key(course, scene) in state.answers else " (not answered yet)"
        label = _named(course, scene) + mark * bool(question_of(scene)[0])
        yield Button(label, events.Visit(scene.number), look="quiet")
    yield Line(report_controls(study, "course-report"))
    yield Remark(
        "One printable file with your answers, and each scene as you left it. Your answers are kept in "
        "this tab alone, until you close it."
    )
    offers = [Button("Download the blank course", events.Download("course-page"), icon="download")]
    offers += [Button("Reset all its scenes", events.Reset(all=True))] * bool(state.tour.left)
    offers += [Button("Edit a copy as my course", events.TakeCourse())] * (state.course != state.making)
    yield Line(offers)


def _own_course(study: Study) -> Iterator[Item]:
    yield Remark("My course", "heading")
    steps = (*study.state.history[-1:], *study.state.undone[-1:])
    yield Line(undo_buttons(study) if any("making" in step.changed for step in steps) else [])
    try:
        course = study.making
    except DataError as lost:
        yield Remark(str(lost), "warning")
        yield Button("Start a new one", events.TakeCourse(empty=True))
        return
    if not course.scenes:
        yield Remark(f"It has no scenes yet. {HOW}", "plain")
        return
    yield Control("text", "The course's title", events.Write("title", course.title))
    for position, scene in enumerate(course.scenes):
        number, writing = scene.number, scene.number == study.state.writing
        yield Line(
            [
                Button(_named(course, scene), events.OpenCourse(scene=number), look="quiet"),
                Button("Done" if writing else "Edit", events.Set("writing", 0 if writing else number)),
                Button("Up", events.Arrange(number, -1), disabled=not position),
                Button("Down", events.Arrange(number, 1), disabled=position == len(course.scenes) - 1),
                Button("Remove", events.Arrange(number)),
            ]
        )
        yield Section(_texts(scene) if writing else [])
    yield Line(
        [
            Button("Save the course file", events.Download("making"), look="likely", icon="download"),
            Button("Download as HTML", events.Download("making-page"), icon="download"),
            Button("Try it", events.OpenCourse()),
            Button("Start a new one", events.TakeCourse(empty=True)),
        ]
    )
    holds = [_data_in(course)] * bool(course.tables)
    yield Remark(" ".join(["It is kept in this tab until you close it, so save its file.", *holds]), "info")
    if study.state.making and (text := as_text(study.state.making)):
        yield Section([Address(f"/course?scenes={text}")], "The whole course as one link")
    else:
        yield Remark(
            "It is too large for a link of its own. Put its file in a hosted copy's folder of courses, and "
            "it opens as /?course=NAME."
        )


def _others(_: Study) -> Iterator[Item]:
    yield Remark("Open a course", "heading")
    yield Line(
        [
            Button(json.loads(content)["title"], events.OpenCourse(name))
            for name, content in built_in_courses().items()
        ]
    )
    yield FileBox("A course file", course=True)
