import random
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from playground.data.edits import Edit
from playground.study.link import PIN_KEYS, query_of, read_link
from playground.study.settings import DECLARED, Settings, Training, names_of
from playground.study.state import Place, State

BUSY = Settings(
    data="generated",
    students=37,
    overlap=0.1 + 0.2,
    sleep=True,
    rate=1e-7,
    start=(1e15, -0.25, 3.0),
    edits=(Edit(None, 1, (2.5, -7.0)), Edit(3), Edit(0, 0, (1.0, 1e-9))),
    student=(3.0, 6.5),
    pins=(Training(rate=0.01, batch=1, start="random"), Training(start=(1.0, 2.0, 3.0), l2=0.5)),
    mine=True,
    scores=(1.0, -2.0, 0.0),
)


def test_a_link_restores_every_setting_and_the_place():
    place = {"frame": 2.5, "part": 2, "views": "log-loss:1", "enlarged": "log-loss"}
    state = State(BUSY, page="why-log-loss", places={"why-log-loss": Place(**place)})
    link = read_link(dict(parse_qsl(query_of(state))), state.page)
    assert (Settings(**link.values), link.place, link.problems) == (BUSY, place, [])


def test_a_link_spells_out_defaults_so_that_they_may_change():
    keys = dict(parse_qsl(query_of(State())))
    assert keys.keys() >= {"v", "data", "threshold", "holdout", *names_of(Training)} - {
        "terms"
    }  # none is no text


def test_nothing_from_an_uploaded_file_enters_a_link():
    telling = (123.456, 654.321)
    own = replace(BUSY, data="own", start=telling, student=telling, edits=(Edit(None, 1, telling),))
    query = query_of(State(replace(own, pins=(Training(start=telling),))))
    assert "123.456" not in query
    assert "data=own" in query


@pytest.mark.parametrize(
    "pair",
    [
        "rate=nan",
        "rate=-1",
        "epochs=1e9",
        "epochs=100001",
        "data=x",
        "shuffle=2",
        "edits=::",
        "pin1=x:1",
        "scores=1,2",
        "part=2",
        "part=-1",
        "views=<b>",
        "epoch=" + "9" * 400,
    ],
)
def test_a_bad_value_is_named_and_left_out(pair):
    link = read_link(dict(parse_qsl(f"{pair}&seed=4")), "perceptron")
    assert (link.values, link.place, link.problems) == ({"seed": 4}, {}, [pair.partition("=")[0]])


def test_random_links_give_values_in_range_or_a_named_problem():
    dice = random.Random(0)
    pieces = [
        "",
        "0",
        "1",
        "-",
        ".",
        ",",
        ":",
        "~",
        "e",
        "99",
        "inf",
        "nan",
        "rate",
        "zero",
        "٣",
        " ",
        "1" * 400,
    ]
    for _ in range(20_000):
        key = dice.choice([*names_of(Settings), *PIN_KEYS])
        link = read_link({key: "".join(dice.choices(pieces, k=dice.randint(1, 5)))}, "sigmoid")
        assert len(link.values) + len(link.problems) == 1
        if isinstance(value := link.values.get(key), int | float) and DECLARED[key].bounds:
            assert DECLARED[key].bounds[0] <= value <= DECLARED[key].bounds[1]
