import gc
import weakref

import pytest

from playground import engine
from playground.hosting import cache
from playground.study.tables import table_of
from tests.study.walker import BASE, THOUSANDS, two_sheets
from tests.ui.visitor import Visitor

NEW_ROWS = "A file of new rows, with the same feature columns"
SCORES = "hours,score\n" + "".join(f"{i % 7 + 0.5},{(i * 37) % 100}\n" for i in range(30))


def test_large_numbers_train_by_default_and_diverge_with_a_reason_when_unscaled():
    visitor = Visitor().upload(THOUSANDS)
    assert visitor.headline()[:3] == pytest.approx([0.0012140276, -4.2490965505, 0.4129978058])
    notice = visitor.set("Standardise the features", False).scene["notice"]
    assert "Diverged" in notice["text"]
    assert "unscaled" in notice["text"]


def test_the_positive_class_can_be_changed():
    assert Visitor().upload(BASE).set("Positive class", "0").headline()[0] == pytest.approx(-1.2140275859)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"", "empty"),
        (b"\x00\xff\x01" * 50, "no rows"),
        (b"x,y\n1,1\n2,1\n3,1\n", "in every row"),
        (b"PK\x03\x04broken", "workbook"),
    ],
)
def test_a_failed_upload_keeps_the_data_that_was_there(bad, cause):
    visitor = Visitor().upload(BASE)
    before = visitor.headline()
    assert before[0] == pytest.approx(1.2140275859)
    assert cause in visitor.upload(bad).alerts
    assert visitor.headline() == before
    assert visitor.go("data").has_scene


def test_a_numeric_target_is_refused_until_it_has_a_pass_mark():
    visitor = Visitor().go("data").upload(SCORES)
    assert "pass mark" in visitor.alerts
    assert "not clear" in visitor.set("Pass mark, or grade bands", "40,70").app.toast[0].value
    assert not visitor.set("Pass mark, or grade bands", "40; 70").alerts
    assert visitor.dataset.class_names == ["under 40", "40 to under 70", "70 or more"]


def test_pasted_cells_and_their_dropped_rows():
    visitor = Visitor().go("data")
    visitor.app.text_area[0].set_value(BASE.replace(",", "\t") + "oops\t1\n")
    visitor.press("Read")
    assert list(visitor.app.dataframe[0].value["line"]) == [8]
    assert "on 6 of 7 rows" in visitor.go("sigmoid").scene["heading"]["basis"]


def test_another_sheet_can_be_chosen():
    visitor = Visitor().go("data").upload(two_sheets(), name="book.xlsx").set("Sheet", "large")
    assert visitor.go("sigmoid").headline()[0] == pytest.approx(0.0012140276)


def test_predictions_for_typed_values_and_for_a_file():
    visitor = Visitor().upload(BASE).go("results").set("x", 30.0)
    assert "outside the training range" in str(visitor.scene["panels"])
    visitor.upload("name,X\nAda,3.5\nBo,?\n", NEW_ROWS)
    table = visitor.app.dataframe[-1].value
    assert list(table["name"]) == ["Ada", "Bo"]
    assert table["P(1)"][0] == pytest.approx(0.5)
    assert table["problem"][1]


def test_one_visitors_file_reaches_neither_another_nor_the_shared_cache():
    first = Visitor()
    shared = {*cache._small, *cache._large}
    for page in ("softmax", "threshold", "results", "data"):
        first.upload(THOUSANDS).go(page)
    assert {*cache._small, *cache._large} == shared
    assert "Your file" not in Visitor().widget("Data").options
    assert first.press("Forget my file").session.state.contents == {}


def test_a_replaced_or_forgotten_file_leaves_memory():
    visitor, tables = Visitor().go("data"), []
    for content in (BASE, THOUSANDS, BASE):
        session = visitor.upload(content).session
        tables.append(weakref.ref(table_of(session.state.upload, session.cache)))
    gc.collect()
    assert tables[0]() is None
    visitor.press("Forget my file").run()
    gc.collect()
    assert [table() for table in tables] == [None] * 3


AWKWARD = {
    "two rows": "x,y\n1,a\n2,b\n",
    "huge": "x,y\n" + "".join(f"{i}e90,{i % 3 % 2}\n" for i in range(1, 9)),
    "too huge": "x,y\n" + "".join(f"{i}e300,{i % 3 % 2}\n" for i in range(1, 9)),
    "too tiny": "x,z,y\n" + "".join(f"{i}e-200,{i % 4},{i % 3 % 2}\n" for i in range(1, 9)),
    "tiny": "x,z,y\n" + "".join(f"{i}e-90,{i % 4},{i % 3 % 2}\n" for i in range(1, 9)),
    "far from zero": "x,y\n" + "".join(f"{1e12 + i / 2},{i % 3 % 2}\n" for i in range(1, 9)),
    "text only": "group,y\n" + "".join(f"{'ab'[i % 2]},{i % 3 % 2}\n" for i in range(9)),
    "redundant": "x,twice,y\n" + "".join(f"{i / 2},{i},{i % 3 % 2}\n" for i in range(9)),
    "twelve classes": "x,z,grade\n"
    + "".join(f"{i * 7 % 11}.5,{i % 5},{'ABCDEFGHIJKL'[i % 12]}\n" for i in range(60)),
}

REFUSED = {"too huge": "no feature", "too tiny": "would overflow"}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_shown_on_every_page_or_refused_by_name(name):
    visitor = Visitor().upload(AWKWARD[name]).set("Epochs", 20)
    if name in REFUSED:
        assert REFUSED[name] in visitor.alerts
        assert visitor.settings.data == "twenty"
        return
    assert len(visitor.dataset.y) == AWKWARD[name].count("\n") - 1
    for changes in ({}, {"Standardise the features": False, "Share of rows held out": 0.5}):
        for label, value in changes.items():
            visitor.go("sigmoid").set(label, value)
        for page in ("sigmoid", "softmax", "threshold", "data", "why-sigmoid", "perceptron", "likelihood"):
            if page == "why-sigmoid":
                visitor.go(page).set("Use my data", True)
            assert visitor.go(page).has_scene
            assert not visitor.app.main.error
        assert "marks.csv" in visitor.go("results").scene["heading"]["basis"]
        assert not visitor.app.error


def test_the_good_file_and_its_choices_come_back_after_several_bad_ones():
    visitor = Visitor().upload(BASE).set("Positive class", "0")
    visitor.upload("a,b\n1,x\n2,x\n3,x\n").upload("a,b\n1,y\n2,y\n").press("Go back to the data in use")
    assert (visitor.alerts, visitor.widget("Target").value, visitor.widget("Positive class").value) == (
        "",
        "y",
        "0",
    )


def test_a_broken_file_of_new_rows_takes_the_old_predictions_with_it():
    visitor = Visitor().upload(BASE).go("results").upload("x\n3.5\n", NEW_ROWS, "good.csv")
    assert "good.csv" in visitor.app.main.text[-1].value
    assert visitor.download("Download these predictions").splitlines()[1].startswith('"3.5"')
    visitor.upload("other,columns\n1,2\n", NEW_ROWS, "bad.csv")
    assert "bad.csv" in visitor.app.main.error[0].value
    assert "Download these predictions" not in [button.label for button in visitor.app.button]
    assert "good.csv" in visitor.press("Undo bringing bad.csv").app.main.text[-1].value


def test_new_rows_can_come_from_a_second_sheet():
    visitor = Visitor().upload(BASE).go("results").upload(two_sheets(), NEW_ROWS, "book.xlsx")
    assert visitor.set("Its sheet", "large").app.dataframe[-1].value["x"][0] == "1000"


def test_downloaded_predictions_hold_the_edits_and_the_files_other_columns():
    visitor = Visitor().upload(
        "name,x,y\n" + "".join(f"Ann {i},{row}\n" for i, row in enumerate(BASE.split()[1:]))
    )
    picture = visitor.envelope["picture"]
    visitor.send({"kind": "AddRow", **picture, "at": [2.5, 1], "label": "1"})
    lines = visitor.go("results").download("Predictions").splitlines()
    assert [line.split(",")[:4] for line in lines[-2:]] == [
        ["7", '"Ann 5"', '"6"', '"1"'],
        ["8", '""', '"2.5"', '"1"'],
    ]


def test_turning_between_sigmoid_and_softmax_trains_each_once(monkeypatch):
    runs, train = [], engine.train
    monkeypatch.setattr(engine, "train", lambda *data, **how: runs.append(how) or train(*data, **how))
    visitor = Visitor().upload(AWKWARD["twelve classes"]).go("softmax")
    trained = len(runs)
    visitor.go("sigmoid").go("results").go("threshold").go("softmax")
    assert len(runs) == trained >= 2


def test_results_say_which_file_and_rows_they_rest_on():
    visitor = Visitor(threshold="0.9", holdout="0.3").upload(BASE, name="first.csv").go("results")
    assert visitor.settings.threshold == 0.5
    assert visitor.scene["heading"]["basis"].endswith("on 6 rows (2 held out), in first.csv.")
    assert not visitor.alerts
    sentence = visitor.set("Share of rows held out", 0.0).scene["story"]
    assert "the odds of “y” being 1, not 0, by" in sentence

    visitor.upload(SCORES, name="second.csv")
    assert "first.csv" in visitor.scene["heading"]["basis"]
    assert "second.csv" in visitor.app.main.info[0].value
    assert "Not in use yet" in visitor.go("sigmoid").app.main.info[0].value


def test_the_usual_row_is_the_same_on_the_softmax_and_results_pages():
    rows = "".join(f"{i % 7},{'ab'[i % 4 > 0]},{i % 5 % 2}\n" for i in range(24))
    visitor = Visitor().upload("x,group,y\n" + rows).go("softmax")
    assert "group = b" in str(visitor.scene["panels"][1]["title"])
    assert visitor.go("results").widget("group").value == "b"
