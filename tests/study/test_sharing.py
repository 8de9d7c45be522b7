"""The visitor's own data in a link."""

import json
import zlib
from base64 import urlsafe_b64decode
from unittest.mock import patch
from urllib.parse import parse_qs

import numpy as np
import pytest

from playground.scenes.controls import Address, Button, Control, Remark
from playground.scenes.share import address_bar, share_items
from playground.study import events, sharing
from playground.study.packing import as_text, packed
from tests.study.walker import UNTIDY, Walker

INCLUDE = events.Set("share_rows", True)


def teacher(text=UNTIDY, **choices):
    walker = Walker().bring("Class 7B.csv", text.encode())
    for name, value in choices.items():
        assert walker.do(events.Choose(name, value)).said == ""
    return walker


def shared(walker, kind):
    return [item for item in share_items(walker.study) if isinstance(item, kind)]


def link(walker):
    return shared(walker, Address)[0].link


def words(walker):
    return " ".join(remark.text for remark in shared(walker, Remark))


def table_in(link):
    return zlib.decompress(urlsafe_b64decode(parse_qs(link)["table"][0] + "==")).decode()


def measurements(rows):
    dice = np.random.RandomState(0)
    return "a,b,c,y\n" + "".join(
        "{:.1f},{:.2f},{:.1f},{:.0f}\n".format(*dice.rand(4) * (99, 9, 99, 1)) for _ in range(rows)
    )


def test_data_enters_a_link_only_when_asked_and_never_the_address_bar():
    walker = teacher()
    assert "table=" not in link(walker)
    assert "table=" in link(walker.do(INCLUDE))
    assert "Anyone who has this link has the data: every row's Hours, Track, Room, Passed." in words(walker)
    assert "table=" not in address_bar(walker.state)[0]
    assert "table=" not in link(walker.bring("base.csv"))


def test_a_link_holds_the_models_columns_and_nothing_else_of_the_file():
    walker = teacher(features=("Hours", "Track")).do(INCLUDE)
    table = table_in(link(walker))
    assert [word for word in ("Person", "8800", "Attic", "Room", "Student", "7B") if word in table] == []
    student = Walker(link(walker))
    assert np.array_equal(student.dataset.X, walker.dataset.X)
    assert np.array_equal(student.dataset.y, walker.dataset.y)
    assert address_bar(student.state)[0] in link(walker)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (UNTIDY, "Student ID"),
        ("x,ticket,y\n" + "".join(f"{i % 7},{5001 + i},{i % 2}\n" for i in range(40)), "ticket"),
        ("x,who,y\n" + "".join(f"{i % 3},P{name},{i % 2}\n" for i, name in enumerate("abcdefgh")), "who"),
        *(
            (
                f"x,{name},y\n"
                + "".join(f"{i % 7},{['Ng', 'Li', 'Wu'][i % 3]},{i % 2}\n" for i in range(60)),
                name,
            )
            for name in ("Surname", "First name", "Name")
        ),
    ],
    ids=[
        "by its name",
        "by its values",
        "a small class",
        "surnames that repeat",
        "first names",
        "bare names",
    ],
)
def test_names_and_ids_are_not_shared_even_as_features(text, column):
    walker = teacher(text)
    walker.do(events.Choose("features", (column,))).do(INCLUDE)
    assert walker.dataset.features[0].name == column
    assert (shared(walker, Control), "table=" in link(walker)) == ([], False)
    assert [button.label for button in shared(walker, Button)] == ["Download as HTML"]
    assert "looks like names or IDs" in words(walker)
    assert "looks like names or IDs" in walker.do(events.AddScene("")).said
    assert walker.state.making is None


def test_peoples_names_are_no_features_however_often_they_repeat_but_a_schools_is():
    rows = (f"{i % 7},{['Ng', 'Li', 'Wu'][i % 3]},{['Elm', 'Oak'][i // 30]},{i % 2}\n" for i in range(60))
    walker = teacher("x,Last name,School name,y\n" + "".join(rows)).do(INCLUDE)
    assert Walker(link(walker)).dataset.feature_names == ["x", "School name=Oak"]


def test_the_groups_of_a_table_of_counts_are_no_names():
    walker = teacher("drug,killed,n\nA,2,20\nB,9,20\nC,15,20\n", trials="n", target="killed").do(INCLUDE)
    assert Walker(link(walker)).dataset.counts.sum() == 60


def test_three_hundred_rows_fit_a_link_and_more_get_a_course_file():
    assert len(Walker(link(teacher(measurements(300)).do(INCLUDE))).dataset.y) == 300
    walker = teacher(measurements(1000)).do(INCLUDE)
    assert "table=" not in link(walker)
    assert "Anyone who has that file has the data" in words(walker)
    file = walker.download(shared(walker, Button)[0].event.what)
    assert np.array_equal(Walker().bring("scene.json", file, course=True).dataset.X, walker.dataset.X)


def test_a_link_that_is_cut_short_says_so_and_changes_nothing():
    walker = Walker("/?data=six")
    before = walker.state
    assert "cut short" in walker.open(link(teacher().do(INCLUDE))[:-40]).said
    assert walker.state == before


def test_a_short_link_cannot_unfold_into_a_huge_table():
    table = json.loads(table_in(link(teacher().do(INCLUDE))))
    table["features"] = [{"name": "x", "levels": [str(level) for level in range(100)]}]
    table["rows"] = [[1, "0", "no"], [1, "1", "Yes"]] * 20_000
    assert "damaged" in Walker(f"/?data=given&table={as_text(packed(table))}").said


def test_a_table_of_counts_travels_with_its_zeros():
    walker = Walker("/data").bring("f.csv", b"dose,n,dead\n1,20,0\n2,20,6\n3,20,13\n4,20,20\n")
    walker.set("Role of dead", "outcome").set("Role of n", "trials").go("results").do(INCLUDE)
    assert Walker(link(walker)).dataset.counts.tolist() == [20, 0, 14, 6, 7, 13, 0, 20]


def test_a_link_checks_its_data_once():
    with patch.object(sharing, "_check", wraps=sharing._check) as check:
        assert sharing.link_with_data(teacher().study)
    assert check.call_count == 1
