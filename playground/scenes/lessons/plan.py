"""A lesson is a question and a few parts, each of which is one scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from playground.data import Dataset
from playground.data.dataset import Feature
from playground.data.examples import twenty_students
from playground.player import Lesson, Scene
from playground.study.settings import LessonSettings
from playground.study.task import Task, task_for

MOST_BORROWED_ROWS = 100


@dataclass(frozen=True)
class Part:
    name: str
    build: Callable[[Task, LessonSettings], Scene]
    prose: str
    question: str
    answer: str
    data: Callable[[], Dataset] = twenty_students
    controls: tuple[str, ...] = ()  # the fields of LessonSettings that the user can set here
    borrows: int = 0  # how many features it takes from the user's data; 0 if it has no use for it


@dataclass(frozen=True)
class Plan:
    title: str
    parts: Sequence[Part]


def lesson_scene(plan: Plan, part: Part, settings: LessonSettings, borrowed: Task | None = None) -> Scene:
    scene = part.build(_narrowed(borrowed, part.borrows) if borrowed else task_for(part.data()), settings)
    question = ("(On the lesson's own data.) " if borrowed else "") + part.question
    lesson = Lesson(plan.title, part.prose, question, part.answer, [part.name for part in plan.parts])
    return replace(scene, name=part.name, lesson=lesson)


def _narrowed(task: Task, width: int) -> Task:
    """The first features of a sample that is small enough to follow row by row."""
    rows, whole = task.sample(MOST_BORROWED_ROWS), task.dataset
    names = whole.feature_names[:width]
    X, features = whole.X[rows, :width], tuple(map(Feature, names))
    dataset = replace(
        whole, X=X, y=whole.y[rows], ids=None, counts=None, feature_names=names, features=features, truth=None
    )
    return replace(task_for(dataset), versus=task.versus)
