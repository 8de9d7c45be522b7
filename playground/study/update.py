"""The one way in which a state changes."""

from dataclasses import replace

from playground.data import DataError
from playground.study import editing, events, history, making, touring, uploads
from playground.study.cache import Cache
from playground.study.classics import CLASSICS, set_up
from playground.study.comparison import as_kept
from playground.study.course_file import course_from_file
from playground.study.events import Event, Message
from playground.study.following import follow
from playground.study.link import pin_text
from playground.study.pages import COURSE_PAGE, LESSON_PARTS, PAGES, SCENE_PAGES, usual_data
from playground.study.setters import as_declared, set_value, student_with, with_model, with_part
from playground.study.settings import DECLARED, MAX_PINS, GeneratorSettings, LessonSettings, names_of
from playground.study.state import Place, State
from playground.study.study import Study
from playground.study.switching import (
    misfits,
    with_data,
    with_defaults,
    with_rate_following,
    with_terms_following,
    with_values,
)

NOT_POSSIBLE = "That could not be done: it is out of range, or what it was for has just changed."
CHOICE_NAMES = {
    "positive": "positive class",
    "cuts": "pass mark",
    "decimal": "decimal mark",
    "header": "first row",
    "names": "name",
    "class_names": "name",
    "references": "reference level",
    "missing": "missing values",
    "afresh": "starting afresh",
}


def update(state: State, event: Event, cache: Cache | None = None) -> tuple[State, list[Message]]:
    """An event that cannot be carried out leaves the state as it was, and a message says why."""
    study = Study(state, cache or Cache())
    try:
        if isinstance(event, events.Open | events.Look | events.Share | events.Download):
            return _moved(study, event), []
        if arrival := _arrival(study, event):
            after, messages = arrival
        else:
            after = _changed(study, event)
            if after.rows != state.rows and history.data_of(after) == history.data_of(state):
                after = _with_model_following(study, after, event)
            after = replace(after, data_chosen=state.data_chosen or _settles_the_data(state, after))
            messages = _remarks(state, after, event)
    except DataError as refusal:
        return state, [Message(str(refusal), lasting=isinstance(event, events.Follow | events.Bring))]
    except ValueError:
        return state, [Message(NOT_POSSIBLE)]
    return _tidied(study, after, event, arrived=after is not state and bool(arrival)), messages


def _moved(study: Study, event: Event) -> State:
    state = study.state
    match event:
        case events.Open(page) if page in PAGES and page != state.address:
            state = replace(
                touring.leave(study, page), just_linked=False, writing=state.writing * (page == COURSE_PAGE)
            )
            return state if state.data_chosen else with_data(replace(study, state=state), usual_data(page))
        case events.Look(cue, frame, views, enlarged, page):
            there = replace(state, page=page or state.page)
            if cue == there.place.cue:  # or the player has been sent elsewhere since
                return replace(there.with_place(frame=frame, views=views, enlarged=enlarged), page=state.page)
    return state


def _arrival(study: Study, event: Event) -> touring.Outcome | None:
    """For the events that bring a whole scene with them."""
    state, tour = study.state, study.state.tour
    match event:
        case events.Follow(query) if query.keys() & {"course", "scenes"}:
            return touring.follow_to_course(study, query)
        case events.Follow(query):
            return (state, []) if state.address == COURSE_PAGE else follow(study, query)
        case events.Bring(file, course=True):
            return touring.begin(study, course_from_file(file.content or b""))
        case events.OpenCourse("", scene) if study.making.scenes:
            return touring.begin(
                study, study.making, position=study.making.position_of(scene) if scene else 0
            )
        case events.OpenCourse(name) if name:
            return touring.begin_by_name(study, name)
        case events.Visit(scene):
            return (
                touring.go_to(study, study.course.position_of(scene)) if scene else (touring.leave(study), [])
            )
        case events.Turn(by) if tour.on:
            return (
                touring.go_to(study, tour.position + by)
                if 0 <= tour.position + by < len(study.course.scenes)
                else (state, [])
            )
        case events.Reset(all=False) if tour.on:
            return touring.go_to(study, tour.position, afresh=True)
    return None


def _changed(study: Study, event: Event) -> State:
    state, settings = study.state, study.settings
    match event:
        case events.Set():
            return set_value(study, event)
        case events.Seek(value) | events.Rest(value) if state.page == "threshold":
            return with_values(state, threshold=value if isinstance(event, events.Rest) else round(value, 6))
        case events.Seek(value):
            return state.cued(float(round(value)))
        case events.Turn(by):
            return with_part(state, state.place.part + by)
        case events.Reset(all=True):
            return replace(state, tour=replace(state.tour, left={}))
        case events.Reset() if state.page in LESSON_PARTS:
            opening = with_defaults(state, *(name for name in names_of(LessonSettings) if name != "mine"))
            return opening.with_place(views="", enlarged="").cued(None)
        case events.AddScene(title) if state.page in SCENE_PAGES:
            return making.add_scene(study, title)
        case events.Write():
            return making.write(study, event)
        case events.Arrange():
            return making.arrange(study, event)
        case events.TakeCourse(empty):
            return replace(state, making=None if empty else state.course, writing=0)
        case events.Reply(key, text):
            return touring.with_answer(state, key, text)
        case events.Remedy(changes):
            values = {name: as_declared(name, changes[name]) for name in DECLARED.keys() & changes}
            after = with_values(state, **values)
            return (
                with_model(study, after)
                if "rate" not in values and values.keys() & {"degree", "l2"}
                else after
            )
        case events.Pin() if len(settings.pins) < MAX_PINS and study.training not in study.pins:
            return state.with_settings(pins=(*settings.pins, study.training))
        case events.Unpin(pin):
            return state.with_settings(pins=tuple(kept for kept in settings.pins if pin_text(kept) != pin))
        case events.Keep(drop):
            return state.with_settings(kept=None if drop else as_kept(study))
        case events.SetUpClassic(name) if name in CLASSICS:
            return set_up(study, CLASSICS[name])
        case events.Undo(only_edits):
            return history.undo(study, only_edits)
        case events.Redo():
            return history.redo(state)
        case events.StartAt():
            editing.check_current(study, event)
            return with_values(state, start=study.plane.start_at(*event.at)).cued(0)
        case events.MoveStudent():
            editing.check_current(study, event)
            return with_values(state, student=_student_at(study, event))
        case events.AddRow() | events.MoveRow() | events.RemoveRow():
            return editing.edit_point(study, event)
        case events.EditTable():
            return editing.edit_table(study, event)
        case events.Bring():
            return uploads.bring(study, event)
        case events.Choose():
            return uploads.choose(study, event)
        case events.Accept(label):
            return uploads.accept(study, label)
        case events.DropDraft():
            return replace(state, draft=None)
        case events.ForgetFile(new_rows):
            return uploads.forget(study, new_rows)
    return state


def _with_model_following(study: Study, after: State, event: Event) -> State:
    """The rows or their inputs have changed. What Undo or Redo has brought back suits them already."""
    if isinstance(event, events.Undo | events.Redo):
        step = (after.undone if isinstance(event, events.Undo) else after.history)[-1]
        return with_terms_following(study, replace(study, state=after), restored=step.changed)
    after = with_terms_following(study, replace(study, state=after))
    follows = after.settings.is_curved and not isinstance(event, events.SetUpClassic)
    return with_rate_following(study, after) if follows else after


def _student_at(study: Study, gesture: events.MoveStudent) -> tuple[float, ...]:
    if study.state.page != "results" and study.task.picture != "groups":
        return editing.pointed_at(study.dataset, gesture)
    along, x = study.effect_axes[0], gesture.at[0]
    if along.levels:
        return student_with(study, along.name, along.levels[min(max(round(x), 0), len(along.levels) - 1)])
    return student_with(study, along.name, editing.to_a_pixel(x, study.dataset.X[:, along.columns[0]]))


def _settles_the_data(before: State, after: State) -> bool:
    """Settings are made for the data on screen, so from the first one on, that data stays."""
    lessons = after.settings.values_of(LessonSettings)
    return after.settings != replace(before.settings, **lessons) or after.uploads != before.uploads


def _tidied(study: Study, after: State, event: Event, arrived: bool) -> State:
    before = study.state
    if after.rows != before.rows:
        after = with_defaults(after, *misfits(replace(study, state=after)))
    if after.settings.threshold != before.settings.threshold and not isinstance(event, events.Rest):
        there = after.places.get("threshold", Place())
        after = replace(after, places={**after.places, "threshold": replace(there, cue=there.cue + 1)})
    if arrived and after.tour.on:  # a scene brings its own data, to which earlier steps do not apply
        after = history.recorded_once(before, after, "opening the course")
    elif _is_a_step(before, after, event):
        after = history.recorded(
            before, after, _label(event), by_hand=isinstance(event, events.Gesture | events.EditTable)
        )
    after = uploads.with_needed_contents(uploads.with_last_use(after))
    return replace(after, just_linked=isinstance(event, events.Follow))


def _is_a_step(before: State, after: State, event: Event) -> bool:
    if isinstance(event, events.Follow):
        return before.data_chosen and not before.just_linked
    if isinstance(event, events.SetUpClassic):
        return True
    if isinstance(event, events.ForgetFile):  # only a refused file can come back
        return bool(before.draft) and not event.new_rows
    return not isinstance(event, events.Undo | events.Redo) and history.puts_work_at_risk(before, after)


def _label(event: Event) -> str:
    match event:
        case events.Set(name):
            if name in names_of(GeneratorSettings):
                return "the change to the generator"
            return "the choice of data" if name == "data" else "the choice of features"
        case events.Bring(file):
            return f"bringing {file.name}"
        case events.Choose(name):
            return f"the choice of {CHOICE_NAMES.get(name, name)}"
    return {
        events.Follow: "opening the link",
        events.AddScene: "adding the scene",
        events.Write: "the change to the text",
        events.Arrange: "moving or removing the scene",
        events.TakeCourse: "replacing your course",
        events.Unpin: "unpinning",
        events.SetUpClassic: "the classic",
        events.AddRow: "adding a point",
        events.MoveRow: "moving a point",
        events.RemoveRow: "removing a point",
        events.EditTable: "the change to the table",
        events.Accept: "the answer",
        events.DropDraft: "going back",
        events.ForgetFile: "forgetting the file",
    }[type(event)]


def _remarks(before: State, after: State, event: Event) -> list[Message]:
    if isinstance(event, events.SetUpClassic):
        title = Study(after, Cache()).data_name
        if before.rows == after.rows and before.settings.holdout == after.settings.holdout:
            return []
        return [Message(f"This classic changes the data to {title}, unedited. Undo brings yours back.")]
    if before.source == after.source or isinstance(event, events.Undo | events.Redo):
        return []
    if isinstance(event, events.Bring) and (asked := before.upload_in_use) and asked.file.content is None:
        kept = (
            "has changed, so it has your choices but not your edits"
            if asked.file.name == event.file.name
            else "is another file, so it starts afresh"
        )
        return [
            Message(
                f"{event.file.name} {kept}. Undo goes back to the {asked.file.name} that was asked for.",
                lasting=True,
            )
        ]
    said = {
        "The pinned runs were on other data, so they are unpinned.": before.settings.pins
        and not after.settings.pins,
        "Your changes by hand are kept for when you return to that data.": before.settings.edits,
    }
    return [Message(text) for text, applies in said.items() if applies]
