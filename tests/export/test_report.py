import html
import json
import re

from playground.scenes.course_page import place_in_course
from playground.study import events
from tests.study.walker import UNTIDY, Walker

MARKUP = '</script><img src=x onerror="alert(1)">'


def words_of(page):
    return html.unescape(page.decode().partition("<body>")[2].partition("<script")[0])


def envelopes(page):
    return [json.loads(html.unescape(each)) for each in re.findall('data-envelope="(.*?)"', page.decode())]


def homework():
    teacher = Walker().bring("marks.csv", UNTIDY.encode()).set("Epochs", 20)
    teacher.add_scene(title=MARKUP, note=MARKUP, question=MARKUP, answer="The teacher's own")
    teacher.go("threshold").add_scene(question="Which?").do(events.Write("title", MARKUP))
    student = Walker().bring("course.json", teacher.download("making"), course=True)
    student.do(events.Reply(place_in_course(student.study)["reply"]["key"], f"Mine {MARKUP}"))
    student.set("Learning rate α", 0.03).do(events.Look(student.state.place.cue, 7.0))
    return student.do(events.Visit()).set("Your name", f"Me {MARKUP}")


def test_a_report_has_the_answers_the_data_and_each_scene_as_it_was_left():
    report = homework().download("course-report")
    parts = ["By Me", "Mine", "Not answered", "marks.csv: 38 rows", "Dropped rows: 2 (lines 6, 19:"]
    assert [part for part in [*parts, "Learning rate α: 0.03"] if part not in words_of(report)] == []
    assert [each["place"]["frame"] for each in envelopes(report)] == [7, 0.5]
    assert b"s own&quot;" not in report
    assert b"<img src=x" not in report


def test_a_downloaded_course_has_its_scenes_as_saved_and_plotly_once():
    page = homework().download("course-page")
    first, _ = envelopes(page)
    assert (first["place"]["frame"], first["course"]["note"], first["course"]["reply"]) == (
        None,
        MARKUP,
        None,
    )
    assert (page.count(b'id="plotly"'), b"<img src=x" in page) == (1, False)


def test_results_has_a_report_that_says_why_rows_were_dropped():
    report = Walker("/results").bring("marks.csv", UNTIDY.encode()).download("report")
    assert "Dropped rows: 2 (lines 6, 19: “Hours” is missing)" in words_of(report)


def test_a_lesson_downloads_whole_and_opens_at_the_part_on_screen():
    page = Walker("/likelihood?part=1&frame=20").download("page")
    assert [each["place"]["frame"] for each in envelopes(page)] == [None, 20, None]
    assert b'data-first="1"' in page
