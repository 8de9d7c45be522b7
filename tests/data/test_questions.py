"""Meaning is settled by the table or asked about, never guessed."""

import subprocess
import sys
from dataclasses import replace

import pytest

from playground.data import Choices, DataError, build, describe_columns, encode, read_table, suggest
from playground.data.edits import CellEdit

BASE = "x,y/1,0/2,0/3,1/4,0/5,1/6,1"
TRIALS = "dose,n,killed/1.5,20,3/2.5,25,11/3.5,30,26"
QUESTIONS = [
    (BASE + "/999,0", "missing"),
    (BASE + "/-9,0", "missing"),
    (BASE + "/7,-99/8,-99", "missing"),
    (BASE + "/7,9/8,9/2,9", "missing"),
    ("x,y/1,Yes/2,No/3,NR/4,Yes/5,No", "classes"),
    ("land,y/DE,0/NA,1/FR,1/DE,1/FR,0/NA,0", "missing"),
    ("x,passed/1,/2,/3,x/4,/5,x", "meanings"),
    ("hours,y/30 min,0/45 min,1/2,0/3,1", "numbers"),
    ("x\ty/950\t0/1.200\t1/2.500\t0", "decimal"),
    ("hours,failed before,graduated/1,1,0/2,0,0/3,1,1/4,0,1", "target"),
    ("h,result,wie oft/1,Pass,2/1,Fail,18/2,Pass,10/2,Fail,10/3,Pass,18/3,Fail,2", "counts"),
    (TRIALS, "trials"),
    ("snoring,yes,no/never,24,1355/often,35,603/always,21,192", "failures"),
    ("Student,Quiz,Final/Points Possible,10,100/Ann,2,40/Ben,4,65/Cy,6,55/Di,7,80", "skip"),
]


def table_of(text):
    return read_table(text.replace("/", "\n"))


def question(table, choices):
    try:
        build(table, choices)
    except DataError as error:
        return error
    return None


@pytest.mark.parametrize(("text", "choice"), QUESTIONS)
def test_each_answer_settles_its_question(text, choice):
    table = table_of(text)
    asked = question(table, Choices())
    assert asked.choice == choice
    assert str(question(table, suggest(table))) == str(asked)
    assert len(describe_columns(table)) == len(table.columns)
    for answer in asked.answers:
        assert str(question(table, replace(Choices(), **answer.changes))) != str(asked)
    choices = Choices()
    for _ in range(3):
        if asked := question(table, choices):
            choices = replace(choices, **asked.answers[0].changes)
    assert question(table, choices) is None


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("time,y/1:30,0/0:45,1", [1.5, 0.75]),
        (",hours,y/0,1,0/2,2,1/3,3,0/7,4,1", [1, 2, 3, 4]),
        ("Kennung,h,y/20481234,1,0/31577421,2,1/27000913,3,0", [1, 2, 3]),
        ("h,sleep,y/1,3.3,7.1,0/2,5.8,6.2,1", [3.3, 5.8]),
        ("'GPA' 'y'/2 '-1'/3 '1'", [2, 3]),
        ("days to due date,y/3,0/5,1", [3, 5]),
        ("_index,y/1.5,0/2.5,1", [1.5, 2.5]),
        ("name,h,y/Ann,1,0/Bo,2,1/Cy,3,0/Min Lee,4,1/Max Müller,6,1", [1, 2, 3, 4, 6]),
        ("gene,y/AA,0/Aa,1/aa,1/AA,1/Aa,0/aa,0", [0, 1, 0, 0, 1, 0]),
    ],
)
def test_ordinary_files_need_no_question(text, first):
    assert build(table_of(text)).X[:, 0].tolist() == first


def test_scores_out_of_ten():
    assert build(read_table("Score,y\n3 / 10,0\n5 / 10,1\n6 / 10,0")).X[:, 0].tolist() == [3, 5, 6]


def test_counts():
    choices = Choices(target="killed", trials="n")
    dataset = build(table_of(TRIALS), choices)
    assert (dataset.counts.tolist(), dataset.ids.tolist()) == ([17, 3, 14, 11, 4, 26], [2, 2, 3, 3, 4, 4])
    for bad in ("-1", "2.5", "41"):
        assert "line 5" in str(question(table_of(f"{TRIALS}/4.5,40,{bad}"), choices))
    wide = build(table_of("x,a,b,c/1,5,2,0/2,1,3,4"), Choices(counts=("a", "b", "c")))
    assert (wide.class_names, wide.counts.tolist()) == (["a", "b", "c"], [5, 2, 0, 1, 3, 4])


def test_names_references_and_codes_hold_for_new_rows():
    choices = Choices(
        names=(("g", "team"),), class_names=(("1", "won"),), references=(("g", "b"),), missing=("999",)
    )
    dataset = build(table_of("g,x,y/a,1,0/b,2,1/a,3,1/b,4,0/b,5,0"), choices)
    assert (dataset.feature_names, dataset.class_names) == (["team=a", "x"], ["0", "won"])
    rows = encode(dataset, table_of("team,x/a,2/b,999"))
    assert (rows.X[0].tolist(), rows.problems[1]) == ([1, 2], "“x” is missing")


def test_a_row_added_by_hand_raises_no_question():
    assert len(build(table_of(BASE).with_edits([CellEdit(8, (("x", "99"), ("y", "1")))])).y) == 7


def test_too_many_values_are_refused():
    with pytest.raises(DataError, match="at most 5 rows"):
        build(table_of(BASE), most_values=5)


def test_the_folder_does_not_hide_the_function():
    code = "import playground.data.build.plan; from playground import data; assert callable(data.build)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_renamed_counts_name_their_classes_but_are_chosen_as_in_the_file():
    choices = Choices(target="killed", trials="n", names=(("killed", "dead"),), positive="not killed")
    assert build(table_of(TRIALS), choices).class_names == ["dead", "not dead"]
