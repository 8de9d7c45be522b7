import gc
import io
import weakref

import pandas as pd
import pytest

from playground import engine
from playground.data.edits import Edit
from playground.ui import memory, uploads
from tests.ui.visitor import Visitor

BASE = "x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"
THOUSANDS = "x,y\n1000,0\n2000,0\n3000,1\n4000,0\n5000,1\n6000,1\n"
SCORES = "hours,score\n" + "".join(f"{i % 7 + 0.5},{(i * 37) % 100}\n" for i in range(30))


def test_large_numbers_train_by_default_and_diverge_with_a_reason_when_unscaled():
    visitor = Visitor().upload(THOUSANDS)
    assert visitor.headline()[:3] == pytest.approx([0.0012140276, -4.2490965505, 0.4129978058])
    notice = visitor.set("Standardise the features", False).scene["notice"]
    assert "Diverged" in notice["text"]
    assert "unscaled" in notice["text"]


def test_the_positive_class_can_be_changed():
    assert Visitor().upload(BASE).set("Positive class", "0").headline()[0] == pytest.approx(-1.2140275859)


@pytest.mark.parametrize("bad", [b"", b"\x00\xff\x01" * 50, b"x,y\n1,1\n2,1\n3,1\n", b"PK\x03\x04broken"])
def test_a_failed_upload_keeps_the_data_that_was_there(bad):
    visitor = Visitor().upload(BASE)
    before = visitor.headline()
    assert visitor.upload(bad).alerts
    assert visitor.headline() == before
    assert visitor.go("data").has_scene


def test_a_numeric_target_is_refused_until_it_has_a_pass_mark():
    visitor = Visitor().go("data").upload(SCORES)
    assert "pass mark" in visitor.alerts
    assert "not clear" in visitor.set("Pass mark, or grade bands", "40,70").alerts
    assert not visitor.set("Pass mark, or grade bands", "40; 70").alerts
    assert visitor.app.session_state["visit"].own.class_names == ["under 40", "40 to under 70", "70 or more"]


def test_pasted_cells_and_their_dropped_rows():
    visitor = Visitor().go("data")
    visitor.app.text_area[0].set_value(BASE.replace(",", "\t") + "oops\t1\n")
    visitor.press("Read")
    assert list(visitor.app.dataframe[0].value["line"]) == [8]
    assert "1 dropped" in " ".join(caption.value for caption in visitor.go("sigmoid").app.sidebar.caption)


def test_another_sheet_can_be_chosen():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, text in {"small": BASE, "large": THOUSANDS}.items():
            pd.read_csv(io.StringIO(text)).to_excel(writer, sheet_name=name, index=False)
    visitor = Visitor().go("data").upload(book.getvalue(), name="book.xlsx").set("Sheet", "large")
    assert visitor.go("sigmoid").headline()[0] == pytest.approx(0.0012140276)


def test_predictions_for_typed_values_and_for_a_file():
    visitor = Visitor().upload(BASE).go("results").set("x", 30.0)
    assert "outside the training range" in visitor.alerts
    visitor.upload("name,X\nAda,3.5\nBo,?\n", "A file of new rows, with the same feature columns")
    table = visitor.app.dataframe[-1].value
    assert list(table["name"]) == ["Ada", "Bo"]
    assert table["P(1)"][0] == pytest.approx(0.5)
    assert table["problem"][1]


def test_one_visitors_file_reaches_neither_another_nor_the_shared_cache():
    first = Visitor()
    shared = {*memory._small, *memory._large}
    for page in ("softmax", "threshold", "results", "data"):
        first.upload(THOUSANDS).go(page)
    assert {*memory._small, *memory._large} == shared
    assert "Your file" not in Visitor().widget("Data").options
    assert first.press("Forget my file").app.session_state["visit"].own is None


def test_a_replaced_or_forgotten_file_leaves_memory():
    visitor, tables = Visitor().go("data"), []
    for content in (BASE, THOUSANDS, BASE):
        tables.append(weakref.ref(visitor.upload(content).app.session_state["visit"].upload.table))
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


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gives_a_scene_or_a_message_on_every_page(name):
    visitor = Visitor().upload(AWKWARD[name]).set("Epochs", 20)
    for changes in ({}, {"Standardise the features": False, "Share of rows held out": 0.5}):
        for label, value in changes.items():
            visitor.go("sigmoid").set(label, value)
        for page in ("sigmoid", "softmax", "threshold", "data", "why-sigmoid", "perceptron", "likelihood"):
            if page == "why-sigmoid":
                visitor.go(page).set("Use my data", True)
            assert visitor.go(page).has_scene or visitor.alerts
        assert visitor.go("results").app.dataframe or visitor.alerts


def test_the_good_file_and_its_choices_come_back_after_several_bad_ones():
    visitor = Visitor().upload(BASE).set("Positive class", "0")
    visitor.upload("a,b\n1,x\n2,x\n3,x\n").upload("a,b\n1,y\n2,y\n").press("Go back to the data in use")
    assert (visitor.alerts, visitor.widget("Target").value, visitor.widget("Positive class").value) == (
        "",
        "y",
        "0",
    )


def test_points_placed_on_a_file_return_with_its_choices():
    visitor = Visitor().upload(BASE)
    visitor.app.session_state["visit"].choose(edits=(Edit(None, 1, (2.5,)),))
    assert visitor.run().set("Positive class", "0").settings.edits == ()
    assert visitor.set("Positive class", "1").settings.edits


def test_undo_goes_back_through_changes_to_the_cells():
    visitor = Visitor().go("data").upload(BASE)
    visit = visitor.app.session_state["visit"]
    for text in ("10", "20"):
        uploads.edit_cells(visit, visit.upload, visit.upload.table.edited({0: {"x": text}}))
    for expected in (10, 1):
        visitor.run().press("Undo the last change to the file")
        assert visit.own.X[0, 0] == expected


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
    assert visitor.app.main.text[0].value == "first.csv: “y” is fitted on 4 rows, with 2 more held out."
    assert not visitor.app.info
    sentence = visitor.set("Share of rows held out", 0.0).app.main.text[1].value
    assert "the odds of “y” being 1, not 0, by" in sentence

    visitor.upload(SCORES, name="second.csv")
    assert visitor.app.main.text[0].value.startswith("first.csv")
    assert "second.csv" in visitor.app.info[0].value
    assert "Not in use yet" in visitor.go("sigmoid").app.sidebar.caption[0].value


def test_the_usual_row_is_the_same_on_the_softmax_and_results_pages():
    rows = "".join(f"{i % 7},{'ab'[i % 4 > 0]},{i % 5 % 2}\n" for i in range(24))
    visitor = Visitor().upload("x,group,y\n" + rows).go("softmax")
    assert "group=b = 1" in visitor.scene["panels"][3]["title"]
    assert visitor.go("results").widget("group").value == "b"
