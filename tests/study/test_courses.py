"""Making a course, opening one, and going through it."""

import json

import pytest

from playground.hosting.courses import FOLDER_VARIABLE, hosted_course
from playground.scenes.controls import Address
from playground.scenes.course_page import place_in_course
from playground.scenes.share import address_bar
from playground.study import events
from playground.study.course_file import FORMAT
from playground.study.history import undo_label
from tests.study.walker import UNTIDY, Walker

TABLE = {"title": "t", "features": [{"name": "x"}], "target": "y", "classes": ["a", "b"]}
TABLE |= {"counted": False, "dropped": [], "rows": [[2, 1, "a"], [3, 2, "b"], [4, 3, "a"]]}


def file_of(*scenes, **more):
    scenes = [{"link": scene} if isinstance(scene, str) else scene for scene in scenes]
    return json.dumps({"format": FORMAT, "version": 1, "title": "T", "scenes": scenes} | more).encode()


def opened(*scenes, walker=None, **more):
    return (walker or Walker()).bring("course.json", file_of(*scenes, **more), course=True)


def titles(walker):
    return [scene.title for scene in walker.study.making.scenes]


def reply(walker):
    return place_in_course(walker.study)["reply"]


def test_scenes_are_added_moved_and_removed_and_a_late_press_does_no_harm():
    walker = Walker()
    for title in "abc":
        walker.add_scene(title=title)
    walker.go("course").do(events.Arrange(3, -1))
    assert titles(walker) == ["a", "c", "b"]
    assert walker.do(events.Arrange(1)).do(events.Arrange(1)).said == ""
    assert titles(walker) == ["c", "b"]
    assert titles(walker.press("Undo")) == ["a", "c", "b"]


def test_a_course_says_which_columns_it_holds_and_drops_those_that_no_scene_needs():
    walker = Walker().add_scene().bring("marks.csv", UNTIDY.encode()).add_scene().add_scene().go("course")
    assert "has its data: Hours, Track, Room, Passed." in walker.remarks
    file = walker.download("making")
    assert (len(json.loads(file)["tables"]), b"Person" in file, b"holds data" in file) == (1, False, True)
    assert b"Hours" not in walker.do(events.Arrange(2)).do(events.Arrange(3)).download("making")


def test_a_course_travels_as_one_link_which_stays_in_the_address():
    teacher = Walker().add_scene().bring("marks.csv", UNTIDY.encode()).add_scene(title="Ours").go("course")
    student = Walker(next(item.link for item in teacher.items if isinstance(item, Address))).do(
        events.Turn(1)
    )
    bookmarked = Walker(f"/course?{address_bar(student.state)[0]}")
    assert (place_in_course(bookmarked.study)["title"], len(bookmarked.dataset.y)) == ("Ours", 38)
    assert address_bar(teacher.press("Try it").state)[0] == ""


def test_a_scene_is_remembered_as_it_was_left_until_it_is_reset():
    walker = opened("/?data=six&rate=0.1&epoch=3", "/softmax?data=iris").set("Learning rate α", 0.7)
    walker.do(events.Look(walker.state.place.cue, 9.0)).add("Pass", 2.5).do(events.Turn(1)).do(
        events.Turn(-1)
    )
    assert (walker.settings.rate, walker.state.place.frame, len(walker.dataset.y)) == (0.7, 9, 7)
    walker.do(events.Reset())
    assert (walker.settings.rate, walker.state.place.frame, len(walker.dataset.y)) == (0.1, 3, 6)


def test_undo_never_takes_one_scenes_edits_to_another():
    walker = opened("/?data=six", "/softmax?data=iris").add("Pass", 2.5).add("Pass", 1.5).do(events.Turn(1))
    assert undo_label(walker.state, only_edits=True) == ""
    walker.go("data").do(events.Undo())
    assert (walker.settings.data, len(walker.dataset.y)) == ("six", 8)


def test_one_undo_after_a_whole_course_brings_back_the_visitors_own_work():
    walker = Walker("/?data=challenger&rate=0.03").add("Damage", 60)
    before = walker.settings
    opened("/odds", "/?data=six", "/softmax?data=iris", walker=walker).do(events.Turn(1)).do(events.Turn(1))
    assert walker.go("sigmoid").do(events.Undo()).settings == before


def test_an_answer_outlasts_a_corrected_note_but_not_another_question():
    walker = opened({"link": "/", "question": "Why?"})
    walker.do(events.Reply(reply(walker)["key"], "Because."))
    assert reply(opened({"link": "/", "question": "How?"}, walker=walker))["text"] == ""
    assert (
        reply(opened({"link": "/", "question": "Why?", "note": "New"}, walker=walker))["text"] == "Because."
    )


def test_a_scene_that_cannot_be_shown_still_leads_on():
    walker = opened("/?data=twenty&terms=ln0&edits=:1:-1")
    assert walker.press("Scenes and report").state.page == "course"


GIVEN = {"link": "/?data=given", "table": "t"}
REFUSED = {
    "has a fault, in line 1": file_of("/")[:-9],
    "no course file, or it is damaged": b"\xff\x00x,y\n1,2",
    "belongs on the Data page": b"[]",
    "8 MB at most": b" " * 8_000_001,
    "from a newer release": file_of("/", version=2),
    "this has 101": file_of(*["/"] * 101),
    "malformed": file_of({"link": "/", "colour": "red"}),
    "scene 1 has no number": file_of({"link": "/", "number": float("inf")}),
    "no number of its own": file_of({"link": "/", "number": 2}, "/"),
    "scene 2 links to no page": file_of("/", "//example.org/"),
    "bad value for rate": file_of("/?rate=fast"),
    "has a note that is no text": file_of({"link": "/", "note": ["a"]}),
    "lacks its data": file_of(GIVEN),
    "a table of its data": file_of(GIVEN, tables={"t": TABLE | {"classes": ["a", "c"]}}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_named_and_changes_nothing(message):
    walker = opened(GIVEN, tables={"t": TABLE}).add_scene()
    before = walker.state
    assert message in walker.bring("bad.json", REFUSED[message], course=True).said
    assert walker.state == before


def test_only_the_folders_own_files_open_by_name(tmp_path, monkeypatch):
    (folder := tmp_path / "courses").mkdir()
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))
    for path in (folder / "week 1.json", folder / "notes.txt", tmp_path / "outside.json"):
        path.write_bytes(b"content")
    (folder / "linked.json").symlink_to(tmp_path / "outside.json")
    assert hosted_course("week 1") == b"content"
    others = ["../outside", str(tmp_path / "outside"), "linked", "notes", "notes.txt", "*", "", "a\0"]
    assert [name for name in others if hosted_course(name)] == []


def test_a_teachers_words_say_when_their_scene_has_been_changed():
    walker = Walker("/?course=lecture&scene=9").set("Threshold", 0.7)
    assert "changed" not in str(place_in_course(walker.study))
    course = place_in_course(walker.set("Data", "challenger").study)
    assert all(course[text].endswith("has since been changed.)") for text in ("note", "answer"))
    assert "changed" not in str(place_in_course(walker.do(events.Turn(1)).study))
    assert "changed" not in str(place_in_course(walker.do(events.Turn(-1)).do(events.Reset()).study))


def test_a_double_click_adds_one_scene():
    walker = Walker()
    adding = walker.item("Add to my course").event
    assert len(walker.do(adding).do(adding).study.making.scenes) == 1
    assert len(walker.press("Done").do(adding).study.making.scenes) == 2
