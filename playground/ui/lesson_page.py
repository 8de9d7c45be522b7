"""The page that every lesson shares."""

import streamlit as st

from playground.scenes.lessons import LESSONS
from playground.scenes.lessons.plan import MOST_BORROWED_ROWS, Part, lesson_scene
from playground.scenes.task import Task
from playground.ui import sidebar
from playground.ui.controls import Controls, mirror
from playground.ui.navigation import page_file
from playground.ui.screen import Event, show_scene
from playground.ui.visit import Visit, current_visit
from playground.ui.work import task_of, workshop


def lesson_page(address: str) -> None:
    visit, plan = current_visit(), LESSONS[address]
    settings = visit.settings
    position = settings.part if settings.part < len(plan.parts) else 0
    part = plan.parts[position]

    def turn_to(name: str) -> None:
        visit.choose(part=[part.name for part in plan.parts].index(name))
        visit.cue = None

    def hear(event: Event) -> None:
        if event["kind"] == "part":
            turn_to(event["name"])

    with st.sidebar:
        st.radio("Part", [part.name for part in plan.parts], **mirror(f"part-{address}", part.name, turn_to))
        _part_controls(Controls(visit), part)
        borrowed = _borrowed_task(visit, part)
        _next_link(address)
    with workshop(visit):
        shown = tuple(getattr(settings, name) for name in part.controls)
        key = position, shown, borrowed
        show_scene(visit, key, lambda: lesson_scene(plan, part, settings, borrowed), on_event=hear)


def _part_controls(controls: Controls, part: Part) -> None:
    for name, label in {"w": "Weight w", "b": "Bias b"}.items():
        if name in part.controls:
            controls.slider(name, label, 0.1)
    if "scores" in part.controls:
        classes = part.data().class_names
        for index, name in enumerate(classes):
            controls.entry("scores", controls.settings.scores, index, f"Score of {name}", 0.1)
        if "true_class" in part.controls:
            controls.pick("true_class", "True class", dict(enumerate(classes)), controls.settings.true_class)


def _borrowed_task(visit: Visit, part: Part) -> Task | None:
    if not part.borrows:
        return None
    Controls(visit).switch("mine", "Use my data")
    if not visit.settings.mine:
        return None
    sidebar.data_section(visit, sigmoid=True)
    task = task_of(visit, sigmoid=True)
    if task.width < part.borrows:
        st.info("This needs two features, so it shows its own data. Try the generator with hours slept.")
        return None
    if task.width > part.borrows:
        st.caption(
            "Only the first " + ("feature is" if part.borrows == 1 else "two features are") + " used here."
        )
    if len(task.dataset.y) > MOST_BORROWED_ROWS:
        st.caption(f"A sample of about {MOST_BORROWED_ROWS} rows is used here.")
    return task


def _next_link(address: str) -> None:
    later = list(LESSONS)[list(LESSONS).index(address) + 1 :]
    target, title = (later[0], LESSONS[later[0]].title) if later else ("softmax", "Watch softmax learn")
    st.page_link(page_file(target), label=f"Next: {title}", icon=":material/arrow_forward:")
