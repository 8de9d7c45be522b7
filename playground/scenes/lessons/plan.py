"""A lesson is a question and a few parts, each of which is one scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from playground.data import Dataset
from playground.data.dataset import Feature
from playground.data.examples import twenty_students
from playground.player import Lesson, Scene
from playground.study.settings import Settings
from playground.study.task import Task, task_for

MOST_BORROWED_ROWS = 100
FEWEST_OF_A_CLASS = 20  # a rare class's share of the sample would tell nothing about it


@dataclass(frozen=True)
class Loan:
    """How a part shows the user's data. Its words hold on any data, and it has no question."""

    features: int
    name: str
    prose: str


@dataclass(frozen=True)
class Part:
    name: str
    build: Callable[[Task, Settings], Scene]
    prose: str
    question: str
    answer: str
    data: Callable[[], Dataset] = twenty_students
    controls: tuple[str, ...] = ()  # the settings that the user can set here
    loan: Loan | None = None


@dataclass(frozen=True)
class Plan:
    title: str
    parts: Sequence[Part]


def lesson_scene(plan: Plan, part: Part, settings: Settings, sample: Task | None = None) -> Scene:
    names, position = [each.name for each in plan.parts], plan.parts.index(part)
    lesson = Lesson(part.question, part.answer, names, position)
    if sample and part.loan:
        lesson = Lesson("", "", [part.loan.name if name == part.name else name for name in names], position)
    return replace(part.build(sample or task_for(part.data()), settings), name=part.name, lesson=lesson)


def narrowed(task: Task, width: int) -> Task:
    """The first features that can be axes, in a sample that is small enough to follow row by row."""
    rows, columns = task.sample(MOST_BORROWED_ROWS, FEWEST_OF_A_CLASS), task.ranked[:width]
    whole = task.dataset
    names = [whole.feature_names[column] for column in columns]
    features = tuple(Feature(name, source=whole.features[0].source) for name in names)
    dataset = replace(
        whole,
        X=whole.X[rows][:, columns],
        y=whole.y[rows],
        ids=whole.row_ids[rows],
        counts=None,
        feature_names=names,
        features=features,
        truth=None,
    )
    return replace(task_for(dataset), versus=task.versus)
