"""A course file and links of format 1. Teachers keep such things: never edit one to pass."""

import json
import re
from pathlib import Path

import pytest

from playground.scenes.course_page import place_in_course
from playground.scenes.view import view
from playground.study import events
from playground.study.cache import built_in_courses
from tests.packets import headline_of
from tests.study.walker import Walker

HOMEWORK = Path(__file__).with_name("homework-format-1.json").read_bytes()
LINK = (
    "/?v=1&data=given&rate=0.1&epochs=200&batch=0&shuffle=0&seed=0&start=zero&l2=0&standardize=1&balanced"
    "=0&optimizer=descent&momentum=0.9&l1=0&degree=1&centred=0&holdout=0.25&split_seed=0&versus=-1&across"
    "=-1&up=-1&by_update=0&threshold=0.5&miss_cost=1&alarm_cost=1&use_last_epoch=0&pin1=rate:2~epochs:200"
    "~batch:0~shuffle:0~seed:0~start:zero~l2:0~standardize:1~balanced:0~optimizer:descent~momentum:0.9~l1"
    ":0~degree:1~terms:~centred:0&views=surface:1&epoch=40&table=eJx1k8tKxDAUhl9Fsj5ok_Q6iAtXbgRBN1JmEdvM"
    "WKyN9KKIzAP4XL6YiXHmHNp018vJl5Dv_7_Y2IytZht2_6x6XZ_ValQM2E6rcer1wDblF-vUq5u4MVM_sAOcPjz0qnqxw61-160b"
    "ZZdPV7dqfB4uL56u7I_rxrRm_2mffr4r05nXRrPtYQtsVP1ejxZxp4ZB13agat3TH6Qz9v3RPtvBykzdaAc2O9UOGljdm7c3916m"
    "wAs70JsPt6iUIM8Tug84zhbKGDKYn8vDywQ4PaOfzyBfm89BLOcLSMIb8wiKNRLnIJcoLiCds44LJETu1wz3vy6GOEBLIFuj2ctb"
    "p2WQUNpxTQ75Ck5EkAZWCA5R6GKE8K6CuwvpfC1ZsXMVYCUQB1jHVamTuYRlTmQAlnuXK7DC-VzAZORUBm5Fcm8zTJPCC51bk9K5"
    "XJ5Nxt7mCi3xQhe0FMLKZOZtruBs0oO4wokO4OLIqQ4Kjbm3Pbs4W92p03XzV-6yFKctsLdY01M1sYmn9mHbSLmwUKRA2BZsCGkE"
    "xp9EnkScxBqDjKklScVskiCS8GHcSLZInkiCSFwwIBgJ4h-NE8dEKCok0tDRv5XDL9wjvok"
)
LECTURE_LINKS = [
    "/why-sigmoid?v=1&part=0",
    "/why-sigmoid?v=1&part=1&w=0.8&b=-1.2&frame=3",
    "/perceptron?v=1&part=0",
    "/likelihood?v=1&part=0",
    "/likelihood?v=1&part=1",
    "/why-log-loss?v=1&part=0",
    "/why-log-loss?v=1&part=2",
    "/?v=1&data=six&rate=0.1&batch=0&standardize=0&epoch=1",
    "/?v=1&data=twenty&rate=0.5&standardize=0",
    "/?v=1&data=twenty&rate=0.5&standardize=0&pin1=rate:0.01~standardize:0&pin2=rate:2~standardize:0",
    "/?v=1&data=six&rate=0.5&batch=0&standardize=0&pin1=rate:0.5~l2:0.05~standardize:0",
    "/?v=1&data=challenger&student=31&epoch=1000",
    "/threshold?v=1&data=challenger&miss_cost=10&threshold=0.5",
    "/softmax-by-hand?v=1&part=0&frame=1",
    "/softmax?v=1&data=grades&rate=0.5",
]
DOCS = Path(__file__).parents[2] / "docs"
DESCENT = [0.3948018166, -0.4104068712, -0.2989265712, -1.423468851, 0.379270077, 25 / 27, 0.9]


def headline(walker, frame=0):
    return pytest.approx(headline_of(view(walker.state, walker.cache).scene().content, frame), rel=1e-8)


def check_descent(walker):
    assert (walker.state.place.frame, walker.state.place.views) == (40, "surface:1")
    assert [pin.rate for pin in walker.settings.pins] == [2]
    assert headline(walker, 40) == DESCENT


def test_the_stored_link_opens_whole():
    walker = Walker(LINK)
    assert walker.said == ""
    assert walker.dataset.feature_names == ["Hours", "Track=Biology", "Track=Économie"]
    check_descent(walker)


def test_the_stored_course_opens_whole():
    walker = Walker().bring("homework.json", HOMEWORK, course=True)
    assert (walker.state.page, walker.study.data_name, len(walker.dataset.y)) == ("data", "marks.csv", 38)
    assert [row.line for row in walker.dataset.dropped] == [6, 19]
    assert (
        place_in_course(walker.study)["note"] == "Two marks are missing.\nLook at <b>Maths</b> & *the rest*."
    )

    def turn():
        assert walker.do(events.Turn(1)).said == ""
        return walker

    check_descent(turn())
    assert place_in_course(walker.study)["answer"] == "Not by epoch 40."
    assert headline(turn()) == [17.27348306, 25.27348306]
    assert walker.settings.kept.sources == ("Hours",)
    assert headline(turn(), 30) == [0.3, 28 / 30, 0.6, 0.7]
    assert (walker.settings.threshold, walker.dataset.counts.sum()) == (0.3, 60)
    assert (turn().state.page, walker.state.place.part) == ("odds", 1)


@pytest.mark.parametrize("link", LECTURE_LINKS)
def test_a_stored_link_of_the_lecture_opens_on_a_timeline(link):
    walker = Walker(link)
    assert walker.said == ""
    assert len(view(walker.state, walker.cache).scene().timeline.values) > 1


def test_the_manuals_links_and_its_example_open():
    plan = (DOCS / "lecture-plan.md").read_text(encoding="utf-8")
    titles, links = zip(*re.findall(r"\| \[(.+?)\]\(http://localhost:8501(\S+?)\)", plan), strict=True)
    assert tuple(place_in_course(Walker(link).study)["title"] for link in links) == titles
    (example,) = re.findall("```json(.+?)```", (DOCS / "courses.md").read_text(encoding="utf-8"), re.DOTALL)
    walker = Walker().bring("example.json", example.encode(), course=True).do(events.Turn(1))
    assert (walker.said, walker.dataset.feature_names) == ("", ["hours", "track=Science"])


@pytest.mark.parametrize("name", built_in_courses())
def test_each_scene_of_a_built_in_course_opens_with_a_question_and_a_few_stops(name):
    walker = Walker(f"/?course={name}")
    for position, scene in enumerate(json.loads(built_in_courses()[name])["scenes"]):
        course = place_in_course(walker.study)
        assert (walker.said, course["position"], course["title"]) == ("", position, scene["title"])
        assert all([course["question"], course["answer"], len(walker.scene["stops"]) <= 7])
        walker.do(events.Turn(1))
