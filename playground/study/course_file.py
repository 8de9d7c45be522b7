"""A course, and its file. Each scene is a link, so it lasts as links do. docs/courses.md has the format."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from playground.data import DataError
from playground.study.extract import read_extract
from playground.study.link import read_link
from playground.study.packing import LARGEST_UNPACKED
from playground.study.pages import SCENE_PAGES

FORMAT, VERSION = "Logistic Playground course", 1
MOST_SCENES = 100
LONGEST = {"title": 120, "note": 2000, "question": 1000, "answer": 2000}
HOLDS_DATA = "This file holds data: the columns that its scenes' models use. Anyone who has it can read them."


@dataclass(frozen=True)
class CourseScene:
    number: int  # it stays when the scenes are reordered
    link: str  # from the page's address on
    title: str = ""
    note: str = ""
    question: str = ""
    answer: str = ""
    table: str = ""  # its name among the course's, if the link's data is `given`

    @property
    def page(self) -> str:
        return urlsplit(self.link).path.strip("/") or "sigmoid"

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.link).query))


@dataclass(frozen=True)
class Course:
    title: str = "My course"
    scenes: tuple[CourseScene, ...] = ()
    tables: Mapping[str, Any] = field(default_factory=dict)  # as `written_extract` gives them

    def position_of(self, number: int) -> int:
        return [scene.number for scene in self.scenes].index(number)


def written_course(course: Course) -> dict[str, Any]:
    scenes = [{key: value for key, value in asdict(scene).items() if value} for scene in course.scenes]
    tables = {
        name: table
        for name, table in course.tables.items()
        if any(scene.table == name for scene in course.scenes)
    }
    head = {"format": FORMAT, "version": VERSION, "title": course.title}
    return head | ({"about": HOLDS_DATA} if tables else {}) | {"scenes": scenes, "tables": tables}


def course_text(course: Course) -> str:
    """For people to read too: a line for each text, and for each row of data."""

    def laid_out(value: Any, indent: str) -> str:
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if not (inner and (isinstance(value, dict) or any(isinstance(each, list | dict) for each in inner))):
            return json.dumps(value, ensure_ascii=False)
        keys = [f"{json.dumps(key)}: " for key in value] if isinstance(value, dict) else [""] * len(value)
        lines = (
            f"{indent} {key}{laid_out(each, indent + ' ')}" for key, each in zip(keys, inner, strict=True)
        )
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        return f"{opening}\n" + ",\n".join(lines) + f"\n{indent}{closing}"

    return laid_out(written_course(course), "") + "\n"


def course_from_file(content: bytes) -> Course:
    """Raises a DataError that names what is wrong with it."""
    if len(content) > LARGEST_UNPACKED:
        raise DataError(f"A course file can have {LARGEST_UNPACKED // 10**6} MB at most, and this is larger.")
    try:
        written = json.loads(content)
    except (ValueError, RecursionError) as damage:
        where = (
            f" It breaks off, or has a fault, in line {damage.lineno:,}."
            if isinstance(damage, json.JSONDecodeError) and damage.pos
            else ""
        )
        raise DataError(f"This is no course file, or it is damaged.{where}") from damage
    return checked_course(written)


def checked_course(written: Any) -> Course:
    if not isinstance(written, dict) or written.get("format") != FORMAT:
        raise DataError("This is no course file. A file of data belongs on the Data page.")
    if (version := written.get("version")) != VERSION:
        newer = isinstance(version, int) and version > VERSION
        raise DataError(
            f"This course has format {version}, from a newer release. Update the app to open it."
            if newer
            else "This course file is damaged: it has no version."
        )
    try:
        course = read_course(written)
    except (TypeError, KeyError, ValueError) as fault:
        raise DataError(
            "This course file is damaged: its title, its scenes or its tables are malformed."
        ) from fault
    if not 0 < len(course.scenes) <= MOST_SCENES:
        raise DataError(
            f"A course needs from 1 to {MOST_SCENES} scenes, and this has {len(course.scenes):,}."
        )
    if not _is_text(course.title, "title"):
        raise DataError(
            f"This course file is damaged: its title is no text of up to {LONGEST['title']} letters."
        )
    for position, scene in enumerate(course.scenes, 1):
        if problem := _fault_of(scene, course):
            raise DataError(f"This course file is damaged: scene {position} {problem}.")
    for table in course.tables.values():
        try:
            read_extract(table)
        except ValueError as fault:
            raise DataError("This course file is damaged: a table of its data is malformed.") from fault
    return course


def read_course(written: Mapping[str, Any]) -> Course:
    """Of a course that has been checked. One written by hand may leave out its scenes' numbers."""
    scenes = tuple(CourseScene(**{"number": at, **scene}) for at, scene in enumerate(written["scenes"], 1))
    return Course(written["title"], scenes, dict(written.get("tables", {})))


def _is_text(value: object, kind: str) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST[kind]


def _fault_of(scene: CourseScene, course: Course) -> str:
    numbers = [each.number for each in course.scenes]
    if type(scene.number) is not int or not 0 < scene.number < 10**9 or numbers.count(scene.number) > 1:
        return "has no number of its own"
    if bad := [kind for kind in LONGEST if not _is_text(getattr(scene, kind), kind)]:
        return f"has a {bad[0]} that is no text of up to {LONGEST[bad[0]]:,} letters"
    if (
        not (isinstance(scene.link, str) and scene.link.startswith("/") and not scene.link.startswith("//"))
        or scene.page not in SCENE_PAGES
    ):
        return "links to no page of the app"
    if problems := read_link(scene.query, scene.page).problems:
        return f"has a bad value for {problems[0]}"
    if not isinstance(scene.table, str) or (scene.query.get("data") == "given") != (
        scene.table in course.tables
    ):
        return "lacks its data"
    return ""
