"""Files that are easy to misread, each with its right result once the likely answers are accepted."""

from dataclasses import replace

import numpy as np
import pytest

from playground import engine
from playground.data import Choices, DataError, Reading, build, describe_columns, read_table, suggest

BASE = "x,y|1,0|2,0|3,1|4,0|5,1|6,1"
BASE_SLOPE = 1.2140275859
COUNTED = "1,Pass,2|1,Fail,18|2,Pass,10|2,Fail,10|3,Pass,18|3,Fail,2"
MARKS = "Ann,2,40|Ben,4,65|Cy,6,55|Di,7,80"
# Admitted and rejected men, then women, in each department (Bickel, Hammel and O'Connell, 1975).
BERKELEY = {
    "A": (512, 313, 89, 19),
    "B": (353, 207, 17, 8),
    "C": (120, 205, 202, 391),
    "D": (138, 279, 131, 244),
    "E": (53, 138, 94, 299),
    "F": (22, 351, 24, 317),
}


def table_of(text):
    return read_table(text.replace("|", "\n"))


def text_of(**columns):
    return "|".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def accepted(text, **options):
    """The dataset after the first answer to each question, and the questions' choices."""
    table, choices, asked = table_of(text), Choices(**options), []
    for _ in range(5):
        try:
            dataset = build(table, choices)
        except DataError as error:
            if not error.answers:
                raise
            asked.append(error.choice)
            choices = replace(choices, **error.answers[0].changes)
        else:
            assert build(table, suggest(table, choices)).class_names == dataset.class_names
            return dataset, asked
    raise AssertionError(f"The questions never end: {asked}")


def slope(dataset):
    counts = 1 if dataset.counts is None else dataset.counts
    return engine.fit(dataset.X.repeat(counts, axis=0), dataset.y.repeat(counts)).model.weights.ravel()[0]


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        (f"hours,result,count|{COUNTED}", []),
        (f"hours,result,count|{COUNTED}|3,Psas,1", ["classes"]),
        ("antal,timer,klar|2,1,1|18,1,0|10,2,1|10,2,0|18,3,1|2,3,0", ["counts"]),
        (f"hours,result,number|{COUNTED}|4,Pass,0", ["counts"]),
        (f"hours,result,student count|{COUNTED}", ["counts"]),
        (f"hours,result,weight|{COUNTED}", ["counts"]),
        ("dose,n,y|1,20,2|2,40,20|3,30,27", ["trials"]),
        ("group,yes,no|a,10,10|b,18,2", ["failures"]),
        ("hours,students,passed|1,20,2|2,40,20|3,30,27", ["trials"]),
        ("hours,passed,failed|1,2,18|2,11,11|3,18,2", ["failures"]),
    ],
)
def test_every_layout_of_counts_gives_the_same_slope(text, questions):
    dataset, asked = accepted(text)
    assert (slope(dataset), asked) == (pytest.approx(np.log(9)), questions)


def test_counts_that_leave_out_their_zeros():
    dataset, _ = accepted("h,result,students|1,Fail,18|2,Pass,10|2,Fail,11|3,Pass,18|3,Fail,2|4,Pass,20")
    assert dataset.counts.sum() == 79


def test_a_column_for_each_class():
    text = "x,low,medium,high|1,5,2,0|2,1,3,4|3,0,2,9"
    assert accepted(text)[0].class_names == ["low", "medium", "high"]
    two, _ = accepted(text, classes=("low", "high"))
    assert (two.class_names, two.counts.tolist()) == (["low", "high"], [5, 0, 1, 4, 0, 9])


def test_berkeley_admissions():
    kinds = ("Admitted,Male", "Rejected,Male", "Admitted,Female", "Rejected,Female")
    rows = [f"{kind},{dept},{n}" for dept, ns in BERKELEY.items() for kind, n in zip(kinds, ns, strict=True)]
    dataset, asked = accepted("|".join(["Admit,Gender,Dept,Freq", *rows]))
    assert (dataset.feature_names[0], dataset.counts.sum(), asked) == ("Gender=Male", 4526, [])
    assert slope(dataset) == pytest.approx(-0.0998701, abs=1e-6)


@pytest.mark.parametrize(
    "rows", ["999,0", "-99,0", "-9,0", "9999,0", "999.0,0|-9,1", "7,-99|8,-99", "7,9|8,9|2,9"]
)
def test_codes_for_a_gap(rows):
    dataset, asked = accepted(f"{BASE}|{rows}")
    assert (slope(dataset), set(asked)) == (pytest.approx(BASE_SLOPE), {"missing"})


@pytest.mark.parametrize(
    ("no", "yes"), [("1", "2"), ("-1", "1"), ("No", "Yes"), ("FALSE", "TRUE"), ("'-1'", "'1'")]
)
def test_any_pair_of_labels(no, yes):
    text = text_of(x=range(1, 7), y=[no, no, yes, no, yes, yes])
    assert slope(accepted(text)[0]) == pytest.approx(BASE_SLOPE)
    assert slope(accepted(text, positive=no.strip("'"))[0]) == pytest.approx(-BASE_SLOPE)


@pytest.mark.parametrize(
    "rows",
    [
        f"Points Possible,10,100|{MARKS}",
        f"Maxpoäng,12,90|{MARKS}",
        f"Enimmäispisteet,8,83|{MARKS}",
        f"Top,13,96|{MARKS}",
        f"{MARKS}|Out of,10,100",
        f"{MARKS}|Keskiarvo,4.75,60",
        f"{MARKS}|,4.75,60",
        f"{MARKS}|Snitt,5,60",
        f"{MARKS}|Bäst,7,80",
        f"{MARKS}|Snitt,4.75,60|Bäst,7,80|Sämst,2,40",
    ],
)
def test_full_marks_and_averages_are_not_students(rows):
    assert accepted(f"Student,Quiz,Final|{rows}", cuts=(60,))[0].X.ravel().tolist() == [2, 4, 6, 7]


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        ("1 2- 2 3- 2+", {"1", "2-", "2", "3-", "2+"}),
        ("0 1 2 3+ 1 0 3+", {"0", "1", "2", "3+"}),
    ],
)
def test_marks_with_signs_become_levels(cells, levels):
    dataset, _ = accepted(text_of(mark=cells.split(), y=np.arange(len(cells.split())) % 2))
    assert set(dataset.features[0].levels) == levels


@pytest.mark.parametrize(
    ("text", "choice", "first"),
    [
        ("hours,y|1,0|2,1|(3),0|4,1", "numbers", [1, 2, 4]),
        ("income,y|30k,0|52000,1|41000,0", "numbers", [52000, 41000]),
        ("time,y|30 min,0|45 min,1|2,0|50 min,1", "numbers", [30, 45, 50]),
        ("time,y|1,0|2,1|1h30,0|4,1", "numbers", [1, 2, 4]),
        ("time,age,y|1,20,0|2,31,1|1h30,25,0|2h15,22,0|4,27,1|3,22,0", "numbers", [1, 2, 4, 3]),
        ("share,y|30%,0|45%,1|0.8,0", "numbers", [30, 45]),
        ("gpa,y|2.5,0|3.5,1|9.99,0|3,1", "missing", [2.5, 3.5, 3]),
        ("x\ty|950\t0|1.200\t1|2.500\t0", "decimal", [950, 1200, 2500]),
        ("x,tutor,y|1,Yes,0|2,No,1|3,ND,0|4,Yes,1|5,No,0", "missing", [1, 2, 4, 5]),
    ],
)
def test_cells_unlike_the_rest(text, choice, first):
    dataset, asked = accepted(text)
    assert (dataset.X[:, 0].tolist(), asked) == (first, [choice])


@pytest.mark.parametrize(
    ("labels", "y"),
    [
        ("P Pass F Fail absent P", [1, 1, 0, 0, 1]),
        ("Ja Nein k.A. Ja Nein", [1, 0, 1, 0]),
        ("0 1 " * 20 + "-1 -1", [0, 1] * 20),
        ("Yes No NR Yes No", [1, 0, 1, 0]),
    ],
)
def test_a_dropped_stray_leaves_a_pair_with_the_right_positive_class(labels, y):
    dataset, asked = accepted(text_of(x=np.arange(len(labels.split())) % 7, y=labels.split()))
    assert (dataset.y.tolist(), asked) == (y, ["classes"])


def test_full_marks_may_have_a_class():
    text = "name,quiz,final,passed|Maxpoäng,12,90,1|Ann,7,61,1|Ben,4,65,1|Cy,6,55,0|Di,9,80,1|Ed,3,42,0"
    assert accepted(text)[1] == ["skip"]


def test_blank_means_no():
    assert accepted("x,z,done|1,2,x|2,3,|3,1,x|4,4,|5,2,x")[0].y.tolist() == [1, 0, 1, 0, 1]
    assert accepted("x,passed|1,|2,|3,x|4,|5,x")[0].y.tolist() == [0, 0, 1, 0, 1]


@pytest.mark.parametrize(
    "ids", ["20231045 20231310 20230977 20231500", "01231045 20231310 00230977 20231500"]
)
def test_long_ids_under_any_name(ids):
    dataset, _ = accepted(text_of(学号=ids.split(), h=[1, 2, 3, 4], y=[0, 1, 0, 1]))
    assert dataset.feature_names == ["h"]
    assert any("学号" in note for note in dataset.notes)


def test_columns_that_give_the_target_away():
    hours, score = np.arange(40) % 7, 30 + np.arange(40) * 13 % 65
    letters, result = (
        np.array(list("FCBA"))[np.digitize(score, [60, 70, 80])],
        np.where(score < 60, "Fail", "Pass"),
    )
    for text, options in (
        (text_of(hours=hours, score=score, letter=letters), {"target": "score", "cuts": (60,)}),
        (text_of(hours=hours, poeng=score, result=result), {}),
        ("hours,score,result|1,40,Fail|2,65,Pass|3,55,Fail|4,80,Pass", {"target": "score", "cuts": (60,)}),
    ):
        assert accepted(text, **options)[0].feature_names == ["hours"]


def test_a_quiz_with_absences_is_a_score():
    text = text_of(h=range(12), quiz=[3, "absent", 5, "absent", 7, 8, "absent", 9, 4, "absent", 10, 6])
    with pytest.raises(DataError, match=r"pass mark.*\?"):
        build(table_of(text))
    dataset, _ = accepted(text, cuts=(6,))
    assert (dataset.y.tolist(), len(dataset.dropped)) == ([0, 0, 1, 1, 1, 0, 1, 1], 4)


def test_gaps_together_cost_at_most_a_quarter_of_the_rows():
    rng = np.random.default_rng(0)
    columns = {
        name: np.where(rng.random(300) < 0.11, "", rng.integers(10, 60, 300).astype(str))
        for name in "abcdefgh"
    }
    dataset, _ = accepted(text_of(**columns, y=rng.integers(0, 2, 300)))
    assert len(dataset.y) >= 225
    assert len(dataset.features) >= 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Hi Tom,|thanks for the file, it looks good.|Best wishes,|Ann", "not a table"),
        ("x,y|1e-20,0|2e-20,1|3e-20,0|4e-20,1|1e90,1", "line 6"),
        ("h,result,count|1,Pass,2|1,Fail,-18|2,Pass,10|2,Fail,11", "line 3"),
        ("h,result,count|1,Pass,0|1,Fail,0|2,Pass,0|2,Fail,0", "Every count is 0"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DataError, match=message):
        accepted(text)


def test_grades_come_in_order_of_merit():
    dataset, _ = accepted(text_of(grade=["A", "A-", "B+", "B"] * 2, y=[1, 0, 1, 0, 0, 1, 0, 1]))
    assert dataset.features[0].levels == ("B", "B+", "A-", "A")


@pytest.mark.parametrize("name", ["Attendance to date", "practice tests", "=1+1"])
def test_a_name_alone_costs_no_feature(name):
    dataset, asked = accepted(text_of(**{name: range(1, 14)}, y=[0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1]))
    assert (dataset.feature_names, asked) == ([name], [])


def test_ranks_are_numbers_that_can_become_categories():
    rank = describe_columns(table_of(text_of(rank=[1, 2, 3, 4] * 2, admit=[1, 1, 0, 0, 1, 0, 1, 0])))[0]
    assert (rank.kind, rank.switchable) == ("number", True)


@pytest.mark.parametrize(
    ("name", "saved", "chosen"),
    [("Größe", "cp1252", None), ("Price £", "cp1252", None), ("Größe", "mac-roman", "mac-roman")],
)
def test_short_files_in_old_encodings(name, saved, chosen):
    assert name in read_table(f"{name},y\n1,0\n2,1".encode(saved), Reading(encoding=chosen)).columns


def test_the_redundant_column_is_named():
    dataset, _ = accepted(text_of(x=range(1, 7), twice=range(2, 14, 2), y=[0, 0, 1, 0, 1, 1]))
    assert any(note.startswith("Redundant: “twice”") for note in dataset.notes)


@pytest.mark.parametrize("rows", [30, 100, 600])
@pytest.mark.parametrize("seed", range(3))
def test_clean_class_lists_need_no_question(rows, seed):
    rng = np.random.default_rng(seed)

    def between(low, high):
        return rng.integers(low, high + 1, rows)

    y = rng.permutation(np.arange(rows) % 2)
    for columns in (
        {"quiz": between(0, 10), "test": between(30, 100), "result": np.array(["Fail", "Pass"])[y]},
        {"age": between(18, 99), "income": between(15_000, 120_000), "bought": y},
        {"hours": between(0, 9), "tutored": between(0, 1), "job": between(0, 1), "passed": y},
        {"attendance": between(0, 100), "passed": y},
        {"temperature": between(-9, 25), "rain": y},
        {"admit": y, "gre": 10 * between(22, 80), "rank": between(1, 4)},
        {"x": between(1, 20), "z": between(20, 60), "band": between(1, 3)},
        {"a": between(0, 9), "b": between(0, 9), "letter": np.resize(list("ABCDEFGHIJKL"), rows)},
    ):
        dataset = build(table_of(text_of(**columns)))
        assert dataset.X.shape == (rows, len(columns) - 1)


def short_class_lists(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(6, 17)
    ability = rng.normal(size=rows)

    def marks(most):
        return np.rint(most * (0.5 + 0.15 * (ability + rng.normal(size=rows)))).clip(0, most).astype(int)

    names = rng.permutation(
        ["Max", "Alexandra", *(f"{start}{end}" for start in "BDJKLMN" for end in ("o", "ina"))]
    )
    passed = rng.permutation(np.arange(rows) % 2)
    yield text_of(name=names[:rows], hours=marks(10), sleep=rng.integers(4, 10, rows), passed=passed)
    yield text_of(
        name=names[:rows], quiz=marks(10), test=marks(100), result=np.array(["Fail", "Pass"])[passed]
    )
    yield text_of(name=names[:rows], quiz=marks(10), final=marks(100))


def test_short_clean_class_lists_are_seldom_asked_about():
    texts = [text for seed in range(100) for text in short_class_lists(seed)]
    assert sum(accepted(text)[1] not in ([], ["cuts"]) for text in texts) <= 0.03 * len(texts)
