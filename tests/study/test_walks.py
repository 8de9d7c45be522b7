"""Seeded random walks over `update` alone."""

import random
from dataclasses import replace

import pytest

from playground.player import WORKINGS
from playground.scenes.controls import Button, Control
from playground.scenes.lessons import LESSONS
from playground.scenes.view import opening_place, view
from playground.study import events
from playground.study.link import query_of
from playground.study.pages import COURSE_PAGE, LESSON_PARTS, PAGES, TRAINING_PAGES
from playground.study.settings import GIVEN, OWN
from playground.study.sharing import shows_own_data
from playground.study.transfer import read_event, read_state, written_event, written_state
from playground.study.update import NOT_POSSIBLE
from playground.study.uploads import small_contents
from tests.packets import unpacked
from tests.study.walker import FILES, Walker, offered, random_value

STEPS = 60
CURVED = [
    "/?data=generated&shape=ring&degree=3&l1=0.01&holdout=0.3&epochs=20&pin1=terms:0x1~epochs:9",
    "/softmax?data=iris&features=2,3&terms=0x1,onlyln1&epochs=20&pin1=terms:ln0~epochs:9",
    "/?data=generated&shape=sweet&grades=1&degree=6&batch=16&by_update=1&epochs=5",
]


def random_event(walker, dice):
    state, luck = walker.state, dice.random()
    usable = view(state, walker.cache).usable
    if luck < 0.12:
        return events.Open(dice.choice([*PAGES, *TRAINING_PAGES, "data", "data"]))
    if luck < 0.2:
        name = dice.choice(list(FILES))
        return events.Bring(events.File.of(name, FILES[name]), new_rows=dice.random() < 0.2)
    if luck < 0.28:
        look = events.Look(
            state.place.cue,
            1.0 if state.page in TRAINING_PAGES else None,
            "surface:1",
            dice.choice(["loss", WORKINGS]),
        )
        return dice.choice(
            [events.Undo(), events.Undo(only_edits=True), look, events.Turn(dice.choice([-1, 1]))]
        )
    if luck < 0.5 and usable and state.page in TRAINING_PAGES and len(walker.dataset.feature_names) <= 2:
        data = walker.dataset
        row = {"row": int(dice.choice(data.row_ids))}
        kind, more = dice.choice(
            [
                (events.AddRow, {"label": dice.choice(data.class_names)}),
                *((kind, row) for kind in (events.MoveRow, events.RemoveRow)),
                (events.MoveRow, row | {"label": dice.choice(data.class_names)}),
                *((kind, {}) for kind in (events.StartAt, events.MoveStudent)),
            ]
        )
        return walker.gesture(kind, dice.uniform(0, 6), dice.uniform(0, 6), **more)
    if luck < 0.5 and usable and state.page == "data" and not state.draft:
        data = walker.dataset
        row, column = int(dice.choice(data.row_ids)), dice.choice([data.features[0].name, data.target_name])
        cell = dice.choice([None, *data.class_names] if column == data.target_name else [None, 2.5, 4])
        changes = dice.choice(
            [{"changed": {row: {column: cell}}}, {"removed": (row,)}, {"added": ({column: cell},)}]
        )
        return events.EditTable(state.source, len(state.edits_in_hand), **changes)
    if luck < 0.35 and usable and state.page == "results":
        return walker.gesture(events.MoveStudent, dice.uniform(0.1, 6), dice.random())
    if luck < 0.4 and state.page == "threshold":
        return events.Rest(dice.randrange(101) / 100)
    items = [item for item in walker.items if isinstance(item, Control | Button)]
    if state.page in LESSONS and (luck < 0.5 or not items):
        return events.Set("part", dice.randrange(LESSON_PARTS[state.page]))
    if not items:
        return events.Open("sigmoid")
    item = dice.choice([*items, items[0]])
    return item.event if isinstance(item, Button) else replace(item.event, value=random_value(item, dice))


def picture(walker):
    """All that a link is meant to bring back."""
    shown = view(walker.state, walker.cache)
    scene = shown.scene and shown.scene()
    place = scene and replace(opening_place(replace(walker.state, just_linked=False), scene.timeline), cue=0)
    controls = [item for item in offered(walker.study) if isinstance(item, Control)]
    settings = [
        each.event
        for each in controls
        if isinstance(each.event, events.Set) and each.event.name not in ("copied_row", "role")
    ]
    return scene and scene.digest, place, settings


ON_RESULTS = ["data=berkeley&kept=gender~1~~0", "data=iris&l2=0&features=0,1", "data=generated&sleep=1"]
STARTS = [
    *["/", "/?epochs=20"] * 12,
    *(f"/results?epochs=20&{query}" for query in ON_RESULTS * 2),
    *CURVED * 2,
]


@pytest.mark.parametrize("seed", range(len(STARTS)))
def test_any_walk_survives_the_tab_a_link_and_undo(seed):
    dice, walker = random.Random(seed), Walker(STARTS[seed])
    for _ in range(STEPS):
        before, event = walker.state, random_event(walker, dice)
        if not isinstance(event, events.Bring):
            assert read_event(written_event(event)) == event
        state = walker.do(event).state
        assert walker.said != NOT_POSSIBLE, event

        kept = read_state(written_state(state)).with_contents(small_contents(state))
        assert (kept, kept.contents) == (state, state.contents)

        if state.settings.data not in (OWN, GIVEN) and state.address != COURSE_PAGE and dice.random() < 0.3:
            linked = Walker(f"/{state.page}?{query_of(state)}")
            assert (linked.said, picture(linked)) == ("", picture(walker)), event

        if (
            state.history
            and state.history[-1:] != before.history[-1:]
            and not isinstance(event, events.Undo | events.ForgetFile)
            and not state.tour.on  # where one step stands for many turns
        ):
            undone = walker.do(events.Undo()).state
            assert (undone.settings, undone.uploads, undone.set_aside) == (
                before.settings,
                before.uploads,
                before.set_aside,
            )
            assert walker.do(events.Redo()).state.settings == state.settings
            walker.state = state


def course_event(walker, dice):
    state = walker.state
    if state.tour.on:
        moves = [events.Turn(1), events.Turn(-1), events.Reset(), events.Reply("key", "text"), events.Visit()]
        return dice.choice(moves)
    if state.page == COURSE_PAGE or not view(state, walker.cache).scene:
        return dice.choice([events.Open("sigmoid"), events.Undo(), events.OpenCourse()])
    return dice.choice([*[events.AddScene("A scene")] * 3, events.OpenCourse(), events.Open(COURSE_PAGE)])


def numbers(walker):
    """Not the scene's digest: its heading says where the data is from."""
    shown = view(walker.state, walker.cache)
    return unpacked(shown.scene().content)[1], replace(walker.state.place, cue=0)


@pytest.mark.parametrize("seed", range(8))
def test_any_scene_added_to_a_course_opens_the_same_from_its_file(seed):
    dice, walker = random.Random(seed), Walker("/?epochs=20")
    walker.bring(dice.choice(["graded.csv", "named.csv", "base.csv"])).set("Epochs", 20)
    for _ in range(STEPS):
        event = (course_event if dice.random() < 0.45 else random_event)(walker, dice)
        if isinstance(event, events.OpenCourse) and event.name:
            continue  # the built-in courses' runs are long
        before = walker.state
        state = walker.do(event).state
        assert walker.said != NOT_POSSIBLE, event
        assert read_state(written_state(state)).with_contents(small_contents(state)) == state
        if state.tour.position != before.tour.position:
            assert walker.said == "", event
        if isinstance(event, events.AddScene) and state.making != before.making:
            student = Walker().bring("course.json", walker.download("making"), course=True)
            student.do(events.Visit(state.writing))
            assert (student.said, numbers(student)) == ("", numbers(walker))
            assert shows_own_data(student.study) == shows_own_data(walker.study)


def test_each_lesson_has_as_many_parts_as_links_allow():
    assert {address: len(plan.parts) for address, plan in LESSONS.items()} == LESSON_PARTS
