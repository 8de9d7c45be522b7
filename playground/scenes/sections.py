"""The groups of controls that pages are made of."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from playground.data import MAX_ROWS, DataError
from playground.data.examples import EXAMPLES
from playground.data.generator import SHAPES
from playground.scenes import file_controls
from playground.scenes.controls import (
    Button,
    Control,
    Item,
    Remark,
    Section,
    as_named,
    control_for,
    entry,
    ladder,
    pick,
)
from playground.scenes.model_controls import model_section
from playground.scenes.run_names import run_names
from playground.study import events
from playground.study.classics import CLASSICS
from playground.study.history import undo_label
from playground.study.link import pin_text
from playground.study.pages import TRAINING_PAGES
from playground.study.setters import CHOSEN_START, start_of
from playground.study.settings import GENERATED, GIVEN, MAX_PINS, NONE, OWN, GeneratorSettings, names_of
from playground.study.study import Study
from playground.study.task import noun_of, short, told_apart

OPTIMISERS = {
    "descent": "Gradient descent",
    "momentum": "Momentum",
    "adam": "Adam",
    "newton": "Newton's method",
}
NO_READER = (
    "This site has no server, and cannot read a CSV file or a workbook, or save tables. Use the Streamlit "
    "app for that. A link with its data, or a course file, made there opens here."
)
NO_READER_FOR_LINK = (
    "This link was made with a file that it does not hold, so this is an example. Ask for a link with the "
    "data."
)
FIRST_BATCH_SIZE = 8
MOST_ENTRIES = 9


def data_section(study: Study) -> list[Item]:
    """It stands even while the data's file is not at hand."""
    state, on_data_page = study.state, study.state.page == "data"
    titles = {name: example.title for name, example in EXAMPLES.items()} | {GENERATED: "Generate students"}
    titles |= {OWN: "Your file"} if state.upload else {}
    titles |= {GIVEN: "The shared data"} if state.given else {}
    section: list[Item] = [pick("data", titles, study.settings.data), Section(list(_about_the_data(study)))]
    if not study.cache.reads_files:
        return [*section, Section([Remark(NO_READER)], "Upload your own", unfolded=on_data_page)]
    if on_data_page:
        return section
    hint = Remark("The Data page takes pasted cells, and shows how the file was read.")
    upload = Section([file_controls.FILE_BOX, file_controls.model_choices(study), hint], "Upload your own")
    return [*section, upload]


def undo_buttons(study: Study) -> list[Item]:
    touring = study.state.tour.on  # where R takes back all the rest
    label, undone = undo_label(study.state, only_edits=touring), () if touring else study.state.undone
    undo = (
        [Button(f"Undo {short(label, 40)}", events.Undo(touring), look="quiet", icon="undo")] if label else []
    )
    return [*undo, *(Button("Redo", events.Redo(), look="quiet", icon="redo") for _ in undone[-1:])]


def _about_the_data(study: Study) -> Iterator[Item]:
    settings = study.settings
    yield Section([] if study.state.page == "data" else undo_buttons(study))
    try:
        dataset, versus = study.dataset, study.plain_task.versus
    except DataError:
        return
    edits = (study.state.upload_in_use or settings).edits
    yield Section([Remark(f"Changes made by hand: {len(edits):,}.")] if edits else [])
    every = [] if study.state.upload_in_use else [each.name for each in study.built_in.features]
    chosen = events.Set("features", tuple(each.name for each in dataset.features))
    picker = Control("picks", "Features", chosen, as_named(every))
    yield Section([picker] if len(every) > 1 else [])
    names = dataset.class_names
    yield Section([] if versus is None else [pick("versus", as_named(names), names[versus])])
    if settings.data == GENERATED:
        names = [
            name for name in names_of(GeneratorSettings) if name not in ("shape", *settings.recipe.unused)
        ]
        made = [pick("shape", SHAPES, settings.shape), *(control_for(settings, name) for name in names)]
        yield Section(made, "Generator", True)


def training_section(study: Study) -> list[Item]:
    """Only what the optimiser has a use for."""
    settings = study.settings
    rate: list[Item] = [
        control_for(settings, "rate", step=_rate_step(settings.rate)),
        ladder(settings, "rate", "α on a log scale", -3, 2),
    ]
    return [Section([] if "rate" in study.training.unused else rate), control_for(settings, "epochs")]


def optimiser_section(study: Study) -> Section:
    settings, training = study.settings, study.training
    starts = {"zero": "Zeros", "random": "Random", CHOSEN_START: "Chosen"}
    way: list[Item] = [
        pick("optimizer", OPTIMISERS, settings.optimizer),
        Section([] if "momentum" in training.unused else [control_for(settings, "momentum")]),
        Section([] if "batch" in training.unused else list(_batch_controls(study))),
        pick("start", starts, training.start if isinstance(training.start, str) else CHOSEN_START),
        Section([control_for(settings, "seed")] if training.is_seeded else []),
    ]
    return Section(
        way, "Optimiser and batches", unfolded=settings.optimizer != "descent" or settings.batch > 0
    )


def fit_sections(study: Study, in_sight: Sequence[str] = ()) -> list[Item]:
    """For a page that uses one model. The run's settings show only if that is the run's."""
    separated = study.best(study.training).separated
    trains = separated or study.settings.use_last_epoch
    return [
        model_section(study, trains, in_sight),
        Section([] if separated else [control_for(study.settings, "use_last_epoch")]),
        *([*training_section(study), optimiser_section(study)] if trains else []),
    ]


def _batch_controls(study: Study) -> Iterator[Item]:
    settings = study.settings
    size = settings.batch if settings.batch > 1 else FIRST_BATCH_SIZE
    yield pick("batch", {0: "All rows", size: "Mini-batches", 1: "Row by row"}, settings.batch, "Update by")
    if settings.batch > 1:
        yield control_for(settings, "batch", bounds=(2, MAX_ROWS))
    if settings.batch:
        yield control_for(settings, "shuffle")
    if settings.batch and study.state.page in TRAINING_PAGES:
        yield control_for(settings, "by_update")


def _rate_step(rate: float) -> float:
    """Rates span many powers of ten, so the − and + buttons change the rate's first digit."""
    return 10.0 ** max(math.ceil(math.log10(rate)) - 1, -9)


def chart_section(study: Study) -> Section:
    task = study.task
    items: list[Item] = [
        Remark("Or drag the ◆ on the data chart.") if task.picture != "scores" else _row_copier(study)
    ]
    items += student_controls(study)
    if task.binary:
        items.append(control_for(study.settings, "threshold"))
    if task.shape != (1, 2):
        labels = {name: task.parameter_name(index) for index, name in enumerate(task.parameter_names)}
        across, up = (task.parameter_names[index] for index in study.axes)
        others = {name: label for name, label in labels.items() if name != across}
        items += [pick("across", labels, across), pick("up", others, up)]
    return Section(items, f"Chosen {noun_of(task.dataset)} and charts")


def _row_copier(study: Study) -> Control:
    X, copied = study.dataset.X, study.state.copied_row
    alike = (np.flatnonzero(np.equal(X, study.task.student(study.settings.student)).all(axis=1)) + 1).tolist()
    number = copied if copied in alike else next(iter(alike), None)
    return Control("number", "Copy row number", events.Set("copied_row", number), bounds=(1, len(X)))


def by_hand_section(study: Study) -> Section:
    task, start = study.task, start_of(study)
    shown: Sequence[int] = range(len(start)) if len(start) <= MOST_ENTRIES else study.axes
    hint = Remark(
        "Type a start in the data's units, or drag the surface's dot. See your loss, then press Play."
    )
    entries = [entry("start", task.parameter_names[at], task.parameter_name(at), start[at]) for at in shown]
    return Section([hint, *entries], "Beat the optimiser")


def compare_section(study: Study) -> Section:
    pins = study.settings.pins
    full = len(pins) >= MAX_PINS or study.training in study.pins
    unpin = [
        Button(f"Unpin: {name}", events.Unpin(pin_text(pin)))
        for pin, name in zip(pins, pin_names(study), strict=True)
    ]
    return Section(
        [
            Button("Pin this run", events.Pin(), disabled=full, main=True),
            *dict.fromkeys(unpin),
            Remark("Pin a run, then change a setting. Or set up a classic, on its own data:"),
            *(Button(name, events.SetUpClassic(name), look="wide") for name in CLASSICS),
        ],
        "Compare runs",
    )


def pin_names(study: Study) -> list[str]:
    """As they train here, where a start that was chosen for another model gives way to zeros."""
    pins = study.pins
    names = run_names([*pins, study.training], study.task.inputs)
    return ["this run" if pin == study.training else name for pin, name in zip(pins, names, strict=False)]


def picture_axes(study: Study) -> tuple[int, int | None]:
    """The features of the Data page's picture. Without a second, its rows stand in a lane for each class."""
    ranked, settings = study.plain_task.ranked, study.settings
    across = settings.picture_across if settings.picture_across in ranked else ranked[0]
    others = [column for column in ranked if column != across]
    if settings.picture_up == NONE or not others:
        return across, None
    return across, settings.picture_up if settings.picture_up in others else others[0]


def picture_section(study: Study) -> list[Item]:
    task, (across, up) = study.plain_task, picture_axes(study)
    names = task.dataset.feature_names
    shortened = told_apart(names, 24)
    labels = {names[column]: shortened[column] for column in task.ranked}
    heights = {"": "(the class)"} | {name: label for name, label in labels.items() if name != names[across]}
    return [
        pick("picture_across", labels, names[across]),
        pick("picture_up", heights, "" if up is None else names[up]),
    ]


def student_controls(study: Study, every: bool = False) -> list[Item]:
    """A number or a level for each input."""
    task, student = study.task, study.task.student(study.settings.student)
    inputs = task.inputs if every else task.inputs[: MOST_ENTRIES - 1]
    return [
        Control(
            "pick",
            label,
            events.Set("student", each.levels[each.level_of(np.array(student))], each.name),
            as_named(each.levels),
        )
        if each.levels
        else entry("student", each.name, label, student[each.columns[0]])
        for each, label in zip(inputs, told_apart([each.name for each in inputs], 32), strict=True)
    ]
