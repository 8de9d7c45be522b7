"""Links of format 1, pinned to their numbers. They sit in people's slides: never edit one to pass."""

from urllib.parse import parse_qsl

import pytest

from playground.study.link import query_of
from tests.ui.visitor import Visitor

COMMON = (
    "holdout=0&split_seed=0&versus=-1&across=-1&up=-1&threshold=0.5&miss_cost=1&alarm_cost=1&use_last_epoch=0"
)
STORED = [
    (
        "sigmoid",
        f"v=1&data=six&rate=0.1&epochs=1000&batch=1&shuffle=0&seed=0&start=zero&l2=0&standardize=0&{COMMON}&epoch=1",
        [0.3731205303, 0.003940191804, 0.647930885, 0.5],
    ),
    (
        "sigmoid",
        "v=1&data=generated&rate=0.3&epochs=200&batch=8&shuffle=1&seed=5&start=random&l2=0.01&standardize=1"
        "&students=50&overlap=1.2&balance=0.4&outliers=2&sleep=1&grades=0&data_seed=7&edits=:1:2.5,6~3::~0:0:7,8"
        "&holdout=0.2&split_seed=3&versus=-1&student=3,7&across=0&up=2&threshold=0.4&miss_cost=1&alarm_cost=1"
        "&use_last_epoch=0&pin1=rate:0.05~epochs:100~batch:0~shuffle:0~seed:0~start:1,-1,0~l2:0.01~standardize:1"
        "&epoch=12",
        [0.5091938295, -0.2785798934, -1.037031582, 0.5411034944, 0.547997318, 0.675, 0.6],
    ),
    (
        "softmax",
        f"v=1&data=grades&rate=0.5&epochs=1000&batch=0&shuffle=0&seed=0&start=zero&l2=0&standardize=1&{COMMON}&epoch=30",
        [0.6515458083, 0.7166666667],
    ),
    (
        "sigmoid",
        f"v=1&data=iris&rate=0.5&epochs=1000&batch=0&shuffle=0&seed=0&start=zero&l2=0.01&standardize=1&{COMMON}&epoch=9",
        [0.5730410779, 0.06148360724, -6.426660376, 0.3300003257, 0.3352291839, 0.86],
    ),
]


@pytest.mark.parametrize(("page", "link", "expected"), STORED)
def test_a_stored_link_opens_whole(page, link, expected):
    query = dict(parse_qsl(link))
    visitor = Visitor(**query)
    frame = int(query.pop("epoch"))
    assert (visitor.envelope["place"]["frame"], visitor.alerts) == (frame, "")
    written = dict(parse_qsl(query_of(visitor.session.state)))
    assert set(written.pop("pin1", "").split("~")) >= set(query.pop("pin1", "").split("~"))
    assert written.items() >= query.items()
    assert visitor.go(page).headline(frame) == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize(
    "pair", ["rate=fast", "epoch=5000", "edits=99::", "student=1,2", "start=1", "versus=5", "part=9"]
)
def test_a_bad_value_is_named_and_the_default_is_shown(pair):
    visitor = Visitor(**dict(parse_qsl(pair)))
    assert pair in visitor.alerts
    assert visitor.headline() == Visitor().headline()
    assert visitor.envelope["place"]["frame"] is None


def test_a_link_made_with_a_file_says_that_the_file_is_not_in_it():
    visitor = Visitor(v="1", data="own")
    assert "uploaded file" in visitor.alerts
    assert visitor.settings.data == "twenty"
