import json

from playground.hosting.courses import FOLDER_VARIABLE
from tests.study.test_stored_courses import HOMEWORK
from tests.ui.visitor import Visitor


def test_a_course_is_written_in_the_sidebar_and_saved_on_its_page():
    visitor = Visitor(data="six", epochs="5").press("Add to my course")
    visitor.set("Title", "**Six**").set("Question", "Why?").press("Done").go("course")
    (scene,) = json.loads(visitor.download("Save the course file"))["scenes"]
    assert (scene["title"], scene["question"], "data=six" in scene["link"]) == ("**Six**", "Why?", True)
    assert visitor.widget("1: ` **Six** `")


def test_a_hosted_course_opens_by_name_and_an_unknown_one_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    (tmp_path / "week1.json").write_bytes(HOMEWORK)
    assert Visitor(course="week1", scene="2").envelope["course"]["title"] == "Descent"
    lost = Visitor(course="week2")
    assert ("no course called" in lost.alerts, lost.has_scene) == (True, True)


def test_the_course_page_refuses_a_damaged_file_and_opens_a_sound_one():
    visitor = Visitor().go("course").upload(HOMEWORK[:500], "A course file")
    assert "damaged" in visitor.alerts
    assert visitor.upload(HOMEWORK, "A course file").envelope["course"]["count"] == 5
    assert visitor.alerts == ""
