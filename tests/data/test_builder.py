"""Targets, features and their defaults."""

import numpy as np
import pandas as pd
import pytest

from playground import engine
from playground.data import (
    SAMPLE_CSV,
    Choices,
    DataError,
    Interpretation,
    build,
    load,
    read_table,
    suggest,
)

X = [1, 2, 3, 4, 5, 6]
Y = [0, 0, 1, 0, 1, 1]
SLEEP = [7, 5.5, 8, 6, 7.5, 6]


def table_of(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False))


def refusal(table, **choices):
    with pytest.raises(DataError) as caught:
        build(table, Choices(**choices))
    return caught.value


def noted(dataset, *parts):
    return any(all(part in note for part in parts) for note in dataset.notes)


@pytest.mark.parametrize(
    "names",
    [
        ("0", "1"), ("1", "2"), ("-1", "1"), ("No", "Yes"), ("FALSE", "TRUE"), ("Fail", "Pass"), ("F", "P"),
        ("nein", "ja"), ("Rejected", "Admitted"), ("not enrolled", "enrolled"), ("unhappy", "happy"),
        ("low", "high"), ("-", "+"), ("F", "M"), ("nicht bestanden", "bestanden"), ("None", "Mild"),
    ],
)  # fmt: skip
def test_the_positive_class_comes_last_and_can_be_changed(names):
    table = table_of(x=X, y=[names[y] for y in Y])
    dataset = build(table)
    assert (tuple(dataset.class_names), dataset.y.tolist()) == (names, Y)
    assert suggest(table).positive == names[1]
    assert noted(dataset, "positive", names[1])
    assert build(table, Choices(positive=names[0].upper())).y.tolist() == [1 - y for y in Y]


def test_a_file_gives_its_known_fit():
    dataset = build(table_of(x=[1000 * x for x in X], y=Y))
    best = engine.fit(dataset.X, dataset.y)
    assert (best.model.bias, best.model.weights[0]) == pytest.approx((-4.2490965505, 0.0012140275859))


@pytest.mark.parametrize(
    "names",
    [
        ["Fail", "Average", "Excellent"], ["None", "Mild", "Severe"], ["low", "middle", "high"],
        ["Very_Low", "Low", "High"], ["Fail", "Pass", "Merit"], ["group 1", "group 2", "group 10"],
        ["1", "2", "3"], ["F", "C", "A"], ["A", "B", "C"],
    ],
)  # fmt: skip
def test_classes_come_in_their_natural_order(names):
    assert build(table_of(x=X, y=names[::-1] * 2)).class_names == names


@pytest.mark.parametrize(
    "labels",
    [
        ["Fail", "Fail", "Pass", "Fail", "pass ", "PASS"],
        ["Fail", "F", "Pass", "Fail", "passed", "Pass"],
        ["No", "0", "Yes", "No", "Y", "1"],
        ["0", "0", "1", "0", "Yes", "1"],
    ],
)
def test_spellings_of_one_label_are_merged_with_a_note(labels):
    dataset = build(table_of(x=X, y=labels))
    assert dataset.y.tolist() == Y
    assert noted(dataset, "also stands for")


@pytest.mark.parametrize(
    ("pair", "stray"), [(("Fail", "Pass"), "absent"), (("0", "1"), "11"), (("Iran", "Peru"), "Iraq")]
)
def test_a_stray_label_is_asked_about(pair, stray):
    table = table_of(x=np.arange(13) / 2, y=[*pair * 6, stray])
    error = refusal(table)
    assert error.choice == "classes"
    assert f"{stray}” on line 14" in str(error)
    assert [row.line for row in build(table, Choices(classes=pair)).dropped] == [14]
    assert len(build(table, Choices(classes=(*pair, stray))).class_names) == 3


def test_na_is_missing_unless_it_may_be_a_code():
    assert len(build(table_of(sex=["male", "NA", "female"] * 2, y=Y)).dropped) == 2
    assert refusal(table_of(region=["EU", "NA", "APAC"] * 2, y=Y)).choice == "missing"


def test_one_class_is_named():
    assert "“y” is “Pass” in every row" in str(refusal(table_of(x=X, y=["Pass"] * 6)))
    assert "“y” is “0” in every row that is left" in str(refusal(table_of(x=[1, 2, None], y=[0, 0, 1])))


def test_a_score_needs_cuts_and_a_score_at_a_cut_goes_up():
    table = table_of(hours=X, gender=list("MFFMFM"), score=[35, 49.5, 50, 40, 70, 90])
    assert refusal(table).choice == "cuts"
    assert (Interpretation(table).needs_cuts, Interpretation(table).range) == (True, (35, 90))
    assert build(table, Choices(cuts=(50,))).y.tolist() == Y
    bands = build(table, Choices(cuts=(70, 40)))
    assert bands.class_names == ["under 40", "40 to under 70", "70 or more"]
    assert bands.y.tolist() == [0, 1, 1, 1, 2, 2]
    for cuts in [(5,), (float("nan"),), tuple(range(40, 52))]:
        assert refusal(table, cuts=cuts).choice == "cuts"


def test_text_features_become_indicators():
    dataset = build(table_of(student=["Yes", "No"] * 3, ses=["high", "low", "middle"] * 2, y=Y))
    assert dataset.feature_names == ["student=Yes", "ses=middle", "ses=high"]
    assert dataset.X[:3].tolist() == [[1, 0, 1], [0, 0, 0], [1, 1, 0]]
    assert noted(dataset, "ses", "low")


def test_a_repeated_word_among_measurements_does_not_make_them_levels():
    dataset = build(table_of(hours=[1, "absent", "absent", 4, 5, 1, 4, 5], y=[0, 1] * 4))
    assert (dataset.feature_names, len(dataset.dropped)) == (["hours"], 2)


def test_numbers_can_be_categories():
    dataset = build(table_of(rank=[1, 2, 10] * 2, y=Y), Choices(categories=("rank",)))
    assert dataset.feature_names == ["rank=2", "rank=10"]


def test_a_redundant_column_is_named():
    dataset = build(table_of(x=X, double=[2 * x for x in X], sleep=SLEEP, y=Y))
    assert dataset.feature_names == ["x", "double", "sleep"]
    assert noted(dataset, "Redundant: “double” can")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("ID", X), ("StudentID", [7, 19, 23, 40, 41, 77]), ("Roll no", X), ("Kandidat", X), ("", X), ("#", X),
        ("Matr", [1000 + x for x in X]), ("name", list("ABCDEF")), ("fee", [14.62] * 6),
        ("taken", [f"2024-01-0{x}" for x in X]),
        ("resit", [None, 3, None, None, 4, None]), ("comments", ["late", "", "ill", "", "", ""]),
    ],
)  # fmt: skip
def test_unhelpful_columns_are_left_out_with_a_note(name, values):
    dataset = build(table_of(**{name: values}, sleep=SLEEP, y=sorted(Y)))
    assert (dataset.feature_names, len(dataset.y)) == (["sleep"], 6)
    assert noted(dataset, name, "left out")


def test_an_id_can_be_put_back():
    assert build(table_of(ID=X, sleep=SLEEP, y=Y), Choices(features=("id",))).feature_names == ["ID"]


@pytest.mark.parametrize("name", ["hours", "x", "lessons", "no of tests"])
def test_a_feature_may_run_1_2_3(name):
    assert build(table_of(**{name: X}, y=sorted(Y))).feature_names == [name]
    assert build(table_of(**{name: X}, sleep=SLEEP, y=Y)).feature_names == [name, "sleep"]


def test_columns_that_give_the_target_away_are_left_out():
    score = np.arange(30, 70, 2)
    table = table_of(sleep=SLEEP * 3 + [5, 9], score=score, code=score // 50, passed=score >= 50)
    assert suggest(table).features == ("sleep",)


def test_a_column_that_is_constant_after_dropping_rows_is_left_out():
    dataset = build(table_of(x=[*X, None], fee=[14.62] * 6 + [3], y=[*Y, 1]))
    assert dataset.feature_names == ["x"]
    assert noted(dataset, "fee", "same value")


def test_dates_are_refused_as_features():
    assert "dates" in str(refusal(table_of(day=[f"{x}/1/2024" for x in X], y=Y), features=("day",)))


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"got in": Y, "gpa": SLEEP, "rank": [1, 2, 3] * 2}, "got in"),
        ({"hours": X, "outcome": Y, "tutored": ["Yes", "No"] * 3}, "outcome"),
        ({"verdict": ["Pass", "Fail"] * 3, "hours": X, "sex": list("MF") * 3}, "verdict"),
        ({"class": list("AB") * 3, "test score": SLEEP, "hired": Y}, "hired"),
        ({"hours": X, "hired": Y, "name": list("ABCDEF")}, "hired"),
        ({"school": list("GM") * 3, **dict.fromkeys("abcde", ("yes", "no") * 3), "G3": SLEEP}, None),
    ],
)
def test_default_target(columns, target):
    assert suggest(table_of(**columns)).target == target


def test_suggest_replaces_choices_that_do_not_suit_the_table():
    stale = Choices(target="gone", features=("X ", "gone", "y"), positive="Maybe", classes=("Maybe",))
    assert suggest(table_of(x=X, y=Y), stale) == Choices("y", ("x",), "1")


def test_load_matches_names_loosely_and_lists_them_when_it_cannot(tmp_path):
    path = tmp_path / "sample.csv"
    path.write_text(SAMPLE_CSV)
    assert load(path).feature_names == ["hours studied", "hours slept", "tutored=Yes"]
    assert load(path, " RESULT", "Hours_Studied", positive="fail").class_names == ["Pass", "Fail"]
    assert load(path, "hours slept", cuts=7).class_names == ["under 7", "7 or more"]
    with pytest.raises(DataError, match=r"no column “age”.*“hours studied”"):
        load(path, features=["age"])
    with pytest.raises(DataError, match="cannot be opened"):
        load(tmp_path / "absent.csv")
