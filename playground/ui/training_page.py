"""The Sigmoid and Softmax pages."""

import numpy as np
import streamlit as st

from playground.data.edits import Edit
from playground.player import Scene
from playground.scenes.experiments import EXPERIMENTS
from playground.scenes.film import MOST_FRAMES, film_of, run_names
from playground.scenes.landscape import Slice, slice_axes, surface_panel
from playground.scenes.settings import MAX_PINS, from_arguments
from playground.scenes.study import Study, check_work
from playground.scenes.task import Task
from playground.scenes.training import training_scene
from playground.ui import sidebar
from playground.ui.controls import Controls, mirror
from playground.ui.editing import make_edits, undo_edit
from playground.ui.memory import remembered
from playground.ui.screen import Event, show_scene
from playground.ui.visit import Visit, current_visit
from playground.ui.words import verbatim
from playground.ui.work import study_bytes, task_of, workshop


def training_page(softmax: bool) -> None:
    visit = current_visit()
    settings, task = visit.settings, task_of(visit, sigmoid=not softmax)
    axes = slice_axes(task, settings.across, settings.up)
    with st.sidebar:
        sidebar.data_section(visit, sigmoid=not softmax)
        sidebar.training_section(visit, task)
        with st.container():
            _chart_section(visit, task, axes)
            _by_hand_section(visit, task, axes)
            _compare_section(visit)

    with workshop(visit) as shop:
        trainings = tuple(dict.fromkeys([settings.training, *settings.pins]))
        for training in trainings:
            check_work(task, training)
        studies = [shop.study(task, training, slot) for slot, training in enumerate(trainings)]
        thinned = max(training.epochs for training in trainings) > MOST_FRAMES
        wanted = int(visit.cue or 0) if thinned else None
        filmed = task, trainings, settings.threshold, wanted
        plane, student = Slice(studies[0], axes), task.student(settings.student)

        def build() -> Scene:
            """The film and the surface are kept, so that dragging the student redoes neither."""
            film = remembered(
                visit,
                "film",
                filmed,
                lambda: film_of(studies, settings.threshold, wanted, shop.progress("Scoring")),
                lambda _: sum(map(study_bytes, studies)),
            )
            surface = remembered(visit, "surface", (filmed, axes), lambda: surface_panel(film, plane))
            return training_scene(film, surface, student, softmax)

        show_scene(visit, (filmed, axes, student), build, "epoch", lambda event: _act(visit, plane, event))


def _act(visit: Visit, plane: Slice, event: Event) -> None:
    task = plane.study.task
    match event:
        case {"kind": "remedy"}:
            apply_remedy(visit, plane.study)
        case {"kind": "start", "x": x, "y": y}:
            visit.choose(start=plane.start_at(x, y))
            visit.go_to(0)
        case {"kind": "student"}:
            visit.choose(student=_pointed_at(task, event))
        case {"kind": "add", "label": label}:
            make_edits(visit, [Edit(None, int(label), _pointed_at(task, event))])
        case {"kind": "move", "row": row}:
            make_edits(visit, [Edit(int(row), int(task.dataset.y[int(row)]), _pointed_at(task, event))])
        case {"kind": "remove", "row": row}:
            make_edits(visit, [Edit(int(row))])
        case {"kind": "undo"}:
            undo_edit(visit)


def apply_remedy(visit: Visit, study: Study) -> None:
    if study.verdict.remedy:
        visit.choose(**from_arguments(dict(study.verdict.remedy.changes)))


def _pointed_at(task: Task, event: Event) -> tuple[float, ...]:
    """The features under the pointer, no finer than a pixel can tell."""
    places = [2 - int(np.floor(np.log10(np.ptp(task.span(j))))) for j in range(task.width)]
    return tuple(round(float(event[name]), digits) for name, digits in zip("xy", places, strict=False))


def _chart_section(visit: Visit, task: Task, axes: tuple[int, int]) -> None:
    controls = Controls(visit)
    student = task.student(controls.settings.student)
    with st.expander(f"Chosen {task.dataset.row_name} and charts"):
        if task.width <= 2:
            st.caption("Or drag the ◆ on the data chart.")
        else:

            def copy_row(number: int | None) -> None:
                if number:
                    visit.choose(student=tuple(task.dataset.X[number - 1].tolist()))

            same = np.flatnonzero(np.equal(task.dataset.X, student).all(axis=1))
            shown = mirror("student-row", int(same[0]) + 1 if len(same) else None, copy_row)
            st.number_input("Copy row number", 1, len(task.dataset.y), value=None, **shown)
        for index in range(min(task.width, 8)):
            controls.entry("student", student, index, verbatim(task.features[index]), 0.5)
        if task.binary:
            controls.slider("threshold", "Threshold", 0.01)
        if task.shape != (1, 2):
            names = {index: task.parameter_name(index) for index in range(task.shape[0] * task.shape[1])}
            controls.pick("across", "Surface: across", names, axes[0])
            controls.pick(
                "up", "Surface: up", {i: name for i, name in names.items() if i != axes[0]}, axes[1]
            )


def _by_hand_section(visit: Visit, task: Task, axes: tuple[int, int]) -> None:
    controls = Controls(visit)
    chosen = controls.settings.chosen_start(task.shape)
    start = tuple((np.zeros(task.shape) if chosen is None else chosen).ravel().tolist())
    with st.expander("Beat the optimiser"):
        st.caption("Set the start in the data's units, or click the surface. See your loss, then press Play.")
        for index in range(len(start)) if len(start) <= 9 else axes:
            controls.entry(
                "start", start, index, verbatim(task.parameter_name(index)), 0.1, lambda: visit.go_to(0)
            )


def _compare_section(visit: Visit) -> None:
    settings = visit.settings
    pins = settings.pins

    def set_up(name: str) -> None:
        visit.forget("holdout")
        visit.choose_data(**EXPERIMENTS[name])
        visit.go_to(0)

    with st.expander("Compare runs"):
        full = len(pins) >= MAX_PINS or settings.training in pins
        st.button(
            "Pin this run", disabled=full, on_click=lambda: visit.choose(pins=(*pins, settings.training))
        )
        for index, name in enumerate(run_names([*pins, settings.training])[:-1]):
            others = {"pins": pins[:index] + pins[index + 1 :]}
            st.button(
                f"Unpin: {name or 'this run'}", key=f"unpin-{index}", on_click=visit.choose, kwargs=others
            )
        st.caption("Pin a run, then change a setting. Or set up a classic:")
        for name in EXPERIMENTS:
            st.button(name, on_click=set_up, args=(name,), width="stretch")
