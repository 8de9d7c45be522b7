"""A table as people save or type it gives the clean table's result."""

import numpy as np
import pytest

from playground.data import Choices, DataError, Reading, build, read_table
from playground.data.edits import CellEdit

HOURS = [0.5, 1.5, 2.25, 3.0, 4.5, 5.0]
PASSED = [0, 0, 1, 0, 1, 1]
BODY = "0.5,No\n1.5,No\n2.25,Yes\n3,No\n4.5,Yes\n5,Yes\n"
CLEAN = "hours,passed\n" + BODY


def each_line(template, text=CLEAN):
    return "".join(template.format(*line.split(",")) + "\n" for line in text.splitlines())


SAME_AS_CLEAN = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": each_line('"{}",{}').replace(".", ","),
    "aligned": each_line("{:>8}  {:<7}"),
    "aligned with tabs": "hours\tpassed\n" + BODY.replace(",", "\t\t"),
    "markdown": "| hours | passed |\n|---|:--:|\n" + each_line("| {} | {} |", BODY),
    "quotes after spaces": each_line('"{}", "{}"'),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "whole lines in quotes": each_line('"{},{}"'),
    "code fence": f"```csv\n{CLEAN}```\n",
    "title": "Results\n\n" + CLEAN,
    "title with a comma": "Maths, autumn term\n" + CLEAN,
    "title with a year": "Exam results,2024\n\n" + CLEAN,
    "details": "Course:,Maths\nYear:,2024\nTeacher,Smith\n\n" + CLEAN,
    "comments": "# exported 2024-01-02, by hand, twice\n" + CLEAN,
    "units": "hours,passed\n(h),yes/no\n" + BODY,
    "units in words": "hours,passed\nper week,yes or no\n" + BODY,
    "units in cells": "hours,passed\n" + each_line("{} h,{}", BODY),
    "total": CLEAN + "Total,3\n",
    "footnote": CLEAN + "\nSource: the school office\n",
    "empty rows": CLEAN.replace("\n3,", "\n,\n  \n\n3,") + ",\n" * 5,
    "empty columns": each_line(",,{},{},"),
    "joined files": CLEAN.replace("\n3,", "\nhours,passed\n3,"),
    "stray spaces": each_line(" {}\xa0, {} "),
    "remarks on some rows": CLEAN.replace("passed", "passed,remarks").replace("3,No", "3,No,ill"),
    "row names without a name": '"hours" "passed"\n'
    + "".join(f'"{at}" {line.replace(",", " ")}\n' for at, line in enumerate(BODY.split(), 1)),
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
@pytest.mark.parametrize("pasted", [False, True])
def test_same_as_the_clean_file(text, pasted):
    dataset = build(read_table(text if pasted else text.encode()))
    assert (dataset.feature_names, dataset.target_name) == (["hours"], "passed")
    assert (dataset.X[:, 0].tolist(), dataset.y.tolist()) == (HOURS, PASSED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_come_back_as_typed(encoding):
    table = read_table(("Größe,passed\n" + BODY).encode(encoding))
    assert list(table.cells.columns) == ["Größe", "passed"]


def test_an_accent_in_the_last_row_of_a_long_file():
    table = read_table(("x,name\n" + "1,Ann\n" * 40_000 + "2,Zoë\n").encode())
    assert table.cells["name"].iloc[-1] == "Zoë"


def test_the_encoding_can_be_chosen():
    content = ("durée,passed\n" + BODY).encode("mac-roman")
    assert "durée" in read_table(content, Reading(encoding="mac-roman")).columns
    with pytest.raises(DataError) as refusal:
        read_table(content, Reading(encoding="utf-8"))
    assert refusal.value.choice == "encoding"


@pytest.mark.parametrize("text", [BODY, "1,5;0\n2,5;1\n3,5;0\n", "1,0\n2,1\n", "1,A\n2,B\n3,B\n4,C\n"])
def test_a_file_without_a_header_keeps_its_first_row(text):
    table = read_table(text)
    assert list(table.columns) == ["column 1", "column 2"]
    assert len(table.cells) == text.count("\n")
    assert table.reading.header is False


@pytest.mark.parametrize("header", ["2023,2024,passed", "week 1,week 2,y", "1,2,passed"])
def test_numbers_as_column_names(header):
    table = read_table(header + "\n" + "3.5,7,0\n4.5,8,1\n" * 3)
    assert ",".join(table.columns) == header


def test_the_header_can_be_overruled():
    assert len(read_table(CLEAN, Reading(header=False)).cells) == 7
    assert list(read_table(BODY, Reading(header=True)).columns) == ["0.5", "No"]


@pytest.mark.parametrize("row", ["absent,absent", "n/a,n/a", "lost,ill"])
@pytest.mark.parametrize("after", [0, 1, 2])
def test_an_early_row_of_words_is_not_the_header(row, after):
    lines = BODY.splitlines()
    lines.insert(after, row)
    dataset = build(read_table("\n".join(["hours,passed", *lines])))
    assert (dataset.feature_names, dataset.y.tolist()) == (["hours"], PASSED)
    assert [dropped.line for dropped in dataset.dropped] == [after + 2]


def test_names_are_tidy_and_unique():
    table = read_table('x,X, ,"two\nlines",y\n1,2,3,4,0\n')
    assert list(table.columns) == ["x", "X (2)", "column 3", "two lines", "y"]


def test_merged_cells_in_a_two_row_header():
    table = read_table("Name,Hours,,Result\n,study,sleep,\nAnn,1,7,Fail\nBo,2,8,Pass\nCy,3,6,Pass\n")
    assert list(table.columns) == ["Name", "study", "sleep", "Result"]
    assert table.cells.index.tolist() == [3, 4, 5]


def test_aligned_cells_may_hold_spaces():
    table = read_table(
        "name      hours studied  result\nAnn Lee   1.5            Fail\nBo        3    Pass\n"
    )
    assert table.cells.to_numpy().tolist() == [["Ann Lee", "1.5", "Fail"], ["Bo", "3", "Pass"]]


def test_line_numbers_count_titles_gaps_and_breaks_inside_cells():
    text = 'Title\n\nnote,x,y\n"two\nlines",1,0\n\nb,,1\nc,3,1\nd,4,0,9\ne,5,1\nf,6,0\n'
    dataset = build(read_table(text))
    assert [(row.line, row.reason) for row in dataset.dropped] == [
        (7, "“x” is missing"),
        (9, "it has 4 cells where the table has 3 columns"),
    ]


def test_a_gap_between_spaces_does_not_shift_the_other_cells():
    dataset = build(read_table("y a b\n0 1 5\n1   7\n1 3 2\n0 4 4\n"), Choices(features=("a",)))
    assert dataset.X[:, 0].tolist() == [1, 3, 4]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"hours,passed\n", "no rows"),
        (b'[{"x":1,"y":0},\n{"x":2,"y":1},\n{"x":3,"y":1}]', "JSON"),
        (b"hours,1,2,3,4\npassed,0,1,0,1\n", "Transpose"),
        (CLEAN.encode() + b"\nage,member\n20,No\n31,Yes\n", "line 9. A second table"),
        (b"hours\n1\n2\n", "one column"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (b"x,y\n1,5,0\n2,5,1\n3,5,1\n", "Line 2 does not fit"),
        (b'x,y\n1,0\n2,"1\n3,1\n4,0\n', "line 3 is not closed"),
        (b'x,y\n1,0\n2,1\n3,"1\n4,0\n', "line 4 is not closed"),
        (b'n,x,y\na,1,0\n"b,2,1\nc,3,1\nd,4,0\n', "line 3 is not closed"),
        (b'n,x,y\na,1,0\n"b,2,1\nc,3,1\n"d",4,0\ne,5,1\n', "line 3 is not closed"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        build(read_table(content))


NAMED = "name,hours,passed\nAnn,1,0\nBo,2,0\nCy,3,1\nDi,4,0\nEd,6,1\n"


@pytest.mark.parametrize(
    "rows",
    [
        "Total,16,2",
        "Total,16,",
        "Average,3.2,0.4",
        "Mean,3.2,40%",
        ",16,2",
        "Sum,16,2\nAverage,3.2,0.4",
    ],
)
def test_summary_rows_are_dropped(rows):
    dataset = build(read_table(NAMED + rows))
    assert dataset.X[:, 0].tolist() == [1, 2, 3, 4, 6]
    assert {row.reason for row in dataset.dropped} == {"it sums up other rows"}


@pytest.mark.parametrize("row", ["Total,5,1", "Total,3,0", "Max,6,1", "Min,1,0", "Max,5,0"])
def test_a_student_may_be_called_total(row):
    assert len(build(read_table(NAMED + row)).y) == 6


@pytest.mark.parametrize(
    ("rows", "lines"), [("Min,1,0\nMax,6,1\nMedian,3,0", (7, 8, 9)), ("Total,16,1", (7,))]
)
def test_a_summary_that_has_a_class_is_asked_about(rows, lines):
    with pytest.raises(DataError) as question:
        build(read_table(NAMED + rows))
    assert question.value.answers[0].changes == {"skip": lines}


def test_subtotals_are_dropped():
    text = "name,hours,passed\nA,1,Yes\nB,2,Yes\nSubtotal,3,\nC,4,No\nD,5,Yes\nSubtotal,9,\nTotal,12,\n"
    assert read_table(text).cells["name"].tolist() == list("ABCD")


@pytest.mark.parametrize("template", ["{},{}", "{1},{0}"])
def test_average_may_be_a_grade(template):
    text = each_line(template, "hours,grade\n1,Fail\n5,Excellent\n3,Average\n")
    assert build(read_table(text)).class_names == ["Fail", "Average", "Excellent"]


def test_edits_make_a_new_table():
    table = read_table(CLEAN)
    typed = {2: {"hours": " 0,75"}, 4: {"hours": ""}, 8: {"hours": "7", "passed": "no"}}
    edited = table.with_edits(
        [CellEdit(3), *(CellEdit(line, (*row.items(),)) for line, row in typed.items())]
    )
    assert edited.cells.index.tolist() == [2, 4, 5, 6, 7, 8]
    dataset = build(edited)
    assert (dataset.X[:, 0].tolist(), dataset.y.tolist()) == ([0.75, 3, 4.5, 5, 7], [0, 0, 1, 1, 0])
    np.testing.assert_array_equal(build(table).X[:, 0], HOURS)


def test_deleting_every_row_is_explained():
    with pytest.raises(DataError, match="0 rows"):
        build(read_table(CLEAN).with_edits([CellEdit(line) for line in range(2, 8)]))
