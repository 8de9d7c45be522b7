"""What a state looks like: its controls, its remarks and its scene."""

import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from playground import engine
from playground.data import DataError
from playground.player import WORKINGS, Heading, Scene, Timeline, encode
from playground.scenes import file_controls, sections
from playground.scenes.basis import basis
from playground.scenes.controls import (
    Button,
    Item,
    Line,
    PageLink,
    Remark,
    Section,
    control_for,
    entry,
    pick,
)
from playground.scenes.course_page import adding_controls, course_page, report_controls, way_out
from playground.scenes.film import film_by_update, film_of, framed_epochs, stretch_start
from playground.scenes.glossary import terms_in
from playground.scenes.heading import heading
from playground.scenes.landscape import surface_panel
from playground.scenes.lessons import LESSONS, path_title
from playground.scenes.lessons.plan import Part, lesson_scene, narrowed
from playground.scenes.model_controls import model_section
from playground.scenes.overview import overview_scene
from playground.scenes.results.controls import results_controls
from playground.scenes.results.scene import results_scene
from playground.scenes.results.sentences import method
from playground.scenes.run_names import METHODS
from playground.scenes.stops import frames_of_note
from playground.scenes.threshold import threshold_scene
from playground.scenes.training import training_scene
from playground.study.cache import Cache
from playground.study.events import Remedy, Turn
from playground.study.pages import COURSE_PAGE, TRAINING_PAGES
from playground.study.settings import Training
from playground.study.state import Place, State
from playground.study.study import Study, trial_bytes
from playground.study.task import Task
from playground.study.terms import TermsError
from playground.study.trial import affordable_epochs, check_work

TRAINING_TERMS = "sigmoid weight bias gradient learning rate epoch converged regularisation hold-out batch"
RESULTS_TERMS = "odds, odds ratio, standard error, p-value, confidence interval, McFadden's R², interaction"
THRESHOLD_TERMS = (
    "true positive, false positive, false negative, true negative, exact fit, ROC, AUC, accuracy"
)


@dataclass(frozen=True)
class Encoded:
    content: bytes
    digest: int
    timeline: Timeline


@dataclass(frozen=True)
class View:
    controls: Sequence[Item]
    remarks: Sequence[Item] = ()
    scene: Callable[[], Encoded] | None = None  # it may take seconds, so the controls do not wait for it
    basis: Sequence[Item] = ()  # what is predicted from what, where no scene's heading says it
    body: Sequence[Item] = ()  # below any scene
    title: str = ""  # of the scene
    usable: bool = True  # false if the data or the run is refused


def view(state: State, cache: Cache | None = None, whole: bool = False) -> View:
    """A `whole` scene holds even what is folded away, for a page that cannot ask for more."""
    study = Study(state, cache or Cache())
    if state.page == COURSE_PAGE:
        return View([], body=course_page(study))
    made = _page_view(study, whole)
    adding = adding_controls(study, made.title) if made.scene else []
    remarks = made.remarks if made.scene else [*made.remarks, *way_out(study)]
    first, last = (adding, []) if len(adding) > 1 else ([], adding)
    return replace(made, controls=[Section(first), *made.controls, Section(last)], remarks=remarks)


def _page_view(study: Study, whole: bool) -> View:
    state = study.state
    pages = {"threshold": _threshold_view, "data": _data_view, "results": _results_view}
    try:
        if state.page in TRAINING_PAGES:
            made = _training_view(study, workings=whole or state.place.enlarged == WORKINGS)
        else:
            made = pages.get(state.page, _lesson_view)(study)
    except TermsError as refusal:
        straight = Button("Go back to the inputs alone", Remedy({"degree": 1, "terms": ()}))
        controls = [*sections.data_section(study), model_section(study)]
        return View(controls, [Remark(str(refusal), "error"), straight], usable=False)
    except DataError as missing:
        asking = [] if state.page == "data" else [replace(file_controls.FILE_BOX, label="The same file")]
        reason = "The tab keeps only a few files, of up to 1 MB." * (missing.choice == "file")
        return View(
            sections.data_section(study),
            [Remark(f"{reason} {missing}", "warning"), *asking, *file_controls.question(study)],
            usable=False,
        )
    return replace(made, remarks=[*_data_remarks(study), *made.remarks])


def opening_place(state: State, timeline: Timeline) -> Place:
    """Where the player should be. A link's frame that its scene lacks gives way to the scene's own."""
    place = replace(state.place, frame=state.settings.threshold) if state.page == "threshold" else state.place
    first, last = timeline.values[[0, -1]]
    beyond = place.frame is not None and not first <= place.frame <= last
    return replace(place, frame=None) if beyond and state.just_linked else place


def _basis_line(study: Study) -> list[Item]:
    return [Remark(basis(study)), *file_controls.swap_button(study)]


def _data_remarks(study: Study) -> list[Item]:
    state, remarks = study.state, []
    if state.page in LESSONS and not state.settings.mine:
        return []
    if state.awaits_file:
        remarks.append(
            sections.NO_READER_FOR_LINK
            if not study.cache.reads_files
            else "This link was made with an uploaded file, which no link holds, so this is an example. "
            "Upload that file, and the link's settings and pinned runs will apply to it. "
            "The link does not say which target, features or positive class were chosen."
        )
    return [*(Remark(text, "warning") for text in remarks), *file_controls.question(study)]


def _training_view(study: Study, workings: bool) -> View:
    first_lesson = PageLink("New to this? Start the lessons", next(iter(LESSONS)), onward=True)
    invitation = [first_lesson] * (not study.state.tour.on)
    controls = [
        *sections.data_section(study),
        model_section(study),
        *sections.training_section(study),
        *(sections.optimiser_section(study), sections.compare_section(study)),
        *(
            sections.by_hand_section(study),
            sections.chart_section(study),
            Section(invitation),
        ),
    ]
    task, settings = study.task, study.settings
    trainings, remarks = [study.training], []
    for position, (pin, name) in enumerate(zip(study.pins, sections.pin_names(study), strict=True), 1):
        if obstacle := _obstacle(study, pin, position):
            remarks.append(Remark(f"The pinned run “{name}” is left out. {obstacle}", "warning"))
        else:
            trainings.append(pin)
    runs, frame = tuple(dict.fromkeys(trainings)), int(study.state.place.frame or 0)
    shoot = film_by_update if settings.steps_by_update else film_of
    if settings.steps_by_update:
        wanted = stretch_start(task, study.training, frame)
    else:
        wanted = 0 if frame in framed_epochs(max(run.epochs for run in runs)) else frame
    filmed, student = (task, runs, settings.threshold, shoot, wanted), task.student(settings.student)
    softmax = study.state.page == "softmax"
    model = "Softmax logistic regression" if softmax else "Logistic regression"
    above = heading(study, f"{model}, trained by {METHODS[settings.optimizer]}.")

    def build() -> Scene:
        """The film and the surface are kept, so that dragging the student redoes neither."""
        trials = [study.trial(run, position) for position, run in enumerate(runs)]
        film = study.kept(
            "film",
            filmed,
            lambda: shoot(trials, settings.threshold, wanted, study.cache.progress("Scoring")),
            lambda _: sum(map(trial_bytes, trials)),
        )
        surface = study.kept("surface", (filmed, study.axes), lambda: surface_panel(film, study.plane))
        judgements = [study.flexibility(trial, position) for position, trial in enumerate(trials)]
        return training_scene(film, surface, study.axes, student, softmax, workings, judgements)

    scene = _encoded(study, (filmed, study.axes, student, workings), build, above, TRAINING_TERMS)
    return _if_affordable(study, View(controls, remarks, scene, body=invitation, title=above.title))


def _obstacle(study: Study, pin: Training, position: int) -> str:
    try:
        task = study.task_of(pin, position)
    except TermsError as refusal:
        return str(refusal)
    if pin.epochs <= (allowed := affordable_epochs(task, pin)):
        return ""
    return f"On {len(task.y):,} rows it may take {allowed:,} epochs, not {pin.epochs:,}. Use fewer rows."


def _threshold_view(study: Study) -> View:
    settings, task, training = study.settings, study.task, study.training
    own = ("miss_cost", "alarm_cost", "balanced")
    costs = settings.miss_cost, settings.alarm_cost
    # A threshold on the usual steps has its frame already, so stopping there needs no new scene.
    wanted = 0.5 if round(settings.threshold, 2) == settings.threshold else settings.threshold

    def build() -> Scene:
        model, name = study.predictor(training)
        unweighted = study.predictor(replace(training, balanced=False), 1)[0] if training.balanced else None
        return threshold_scene(task, model, name, costs, wanted, unweighted)

    controls = [
        *sections.data_section(study),
        *(control_for(settings, name) for name in own),
        *sections.fit_sections(study, in_sight=own),
    ]
    above = heading(study, "Logistic regression, cut at a threshold.")
    above = replace(above, title=f"How sure is sure enough to say {task.classes[1]}?")
    scene = _encoded(
        study, (task, training, settings.use_last_epoch, costs, wanted), build, above, THRESHOLD_TERMS
    )
    return _if_affordable(study, View(controls, scene=scene, title=above.title))


def _data_view(study: Study) -> View:
    picture = study.plain_task, *sections.picture_axes(study)
    controls = [*sections.data_section(study), *sections.picture_section(study)]
    return View(
        controls,
        scene=_encoded(study, picture, lambda: overview_scene(*picture)),
        basis=_basis_line(study),
        title="The data",
    )


def _results_view(study: Study) -> View:
    controls = [*sections.data_section(study), *results_controls(study), *sections.fit_sections(study)]
    above = heading(study, method(study.training))
    scene = _encoded(study, (study.task, study.settings), lambda: results_scene(study), above, RESULTS_TERMS)
    body = [Line(report_controls(study, "report"))] * (not study.state.tour.on)
    return _if_affordable(study, View(controls, scene=scene, body=body, title=f"Results: {above.title}"))


def _lesson_view(study: Study) -> View:
    address, settings, position = study.state.page, study.settings, study.state.place.part
    plan = LESSONS[address]
    part, *rest = plan.parts[position:]
    borrowed, lending = _borrowed(study, part)
    later = list(LESSONS)[list(LESSONS).index(address) + 1 :]
    onward, title = (later[0], "Next lesson") if later else ("softmax", "Watch softmax learn")
    path: list[Item] = [
        Remark("The lessons, in order"),
        *(PageLink(path_title(each), each) for each in LESSONS),
    ]
    way_on = [PageLink(title, onward, onward=True)] * (not study.state.tour.on)
    controls: list[Item] = [
        Section(_part_controls(study, part)),
        Section(lending),
        Section([*way_on, *path] if way_on else []),
    ]
    key = position, tuple(getattr(settings, name) for name in part.controls), borrowed
    if borrowed and (loan := part.loan):
        sample = study.kept("loan", (borrowed, loan), lambda: narrowed(borrowed, loan.features))
        above = Heading(plan.title, loan.prose, basis(study, sample))
    else:
        sample, above = None, Heading(plan.title, part.prose)
    return View(
        controls,
        scene=_encoded(study, key, lambda: lesson_scene(plan, part, settings, sample), above),
        body=[Button(f"Next part: {rest[0].name}", Turn(1), look="likely")] if rest and way_on else way_on,
        title=f"{plan.title} {part.name}",
    )


def _part_controls(study: Study, part: Part) -> list[Item]:
    settings = study.settings
    controls: list[Item] = [
        control_for(settings, name) for name in ("w", "b", "threshold", "class_size") if name in part.controls
    ]
    if "scores" in part.controls:
        classes = dict(enumerate(part.data().class_names))
        controls += [
            entry("scores", str(at), f"Score of {name}", settings.scores[at]) for at, name in classes.items()
        ]
        if "true_class" in part.controls:
            controls.append(pick("true_class", classes, settings.true_class))
    return controls


def _borrowed(study: Study, part: Part) -> tuple[Task | None, list[Item]]:
    """The visitor's data, if this part is to show it, and the controls that lend it."""
    switch: list[Item] = [control_for(study.settings, "mine")] if part.loan else []
    if not (part.loan and study.settings.mine):
        return None, switch
    task, items = study.plain_task, [*switch, *sections.data_section(study)]
    if task.two_valued.count(False) < part.loan.features:
        needs = "a feature that takes" if part.loan.features == 1 else "two features that take"
        text = f"This needs {needs} more than two values, so it shows its own data."
        return None, [*items, Remark(f"{text} Try the generator with hours slept.", "info")]
    return task, items


def _if_affordable(study: Study, made: View) -> View:
    try:
        check_work(study.task, study.training)
    except engine.LimitError as refusal:
        epochs = affordable_epochs(study.task, study.training)
        remedy = [Button(f"Train for {epochs:,} epochs", Remedy({"epochs": epochs}))] if epochs else []
        return View(made.controls, [Remark(str(refusal), "error"), *remedy], usable=False)
    return made


def _encoded(
    study: Study,
    key: Hashable,
    build: Callable[[], Scene],
    above: Heading | None = None,
    more_terms: str = "",
) -> Callable[[], Encoded]:
    """`key` holds all that the scene depends on."""

    def encoded() -> Encoded:
        scene = replace(build(), heading=above)
        content = encode(
            replace(scene, terms=terms_in(scene, more_terms), stops=scene.stops or frames_of_note(scene))
        )
        return Encoded(content, zlib.crc32(content), scene.timeline)

    whole_key = study.state.page, key, repr(above)
    return lambda: study.kept("scene", whole_key, encoded, lambda made: len(made.content))
