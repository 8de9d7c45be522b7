import numpy as np
import pytest

from playground.data import SAMPLE_CSV, Choices, DataError, build, encode, read_table


def trained(*features):
    return build(read_table(SAMPLE_CSV), Choices(features=features or None))


def test_the_training_file_encodes_to_the_training_rows():
    rows = encode(trained(), read_table(SAMPLE_CSV))
    np.testing.assert_array_equal(rows.X, trained().X)
    assert set(rows.problems) == {""}


def test_columns_match_by_name_and_each_bad_row_says_why():
    text = "Tutored ;who;HOURS STUDIED\ny;Ann;2,5\nMaybe;Bo;3\nno;Cy;lots\nNo;Di;\nNO;Ed;4\n"
    rows = encode(trained("hours studied", "tutored"), read_table(text))
    np.testing.assert_array_equal(rows.X, [[2.5, 1], *[[np.nan, np.nan]] * 3, [4, 0]])
    assert rows.problems == (
        "",
        "“Tutored” is “Maybe”, but the model knows only “No” and “Yes”",
        "“HOURS STUDIED” is “lots”, which is not a plain number",
        "“HOURS STUDIED” is missing",
        "",
    )


@pytest.mark.parametrize(
    ("feature", "text", "values"),
    [
        ("hours studied", "hours studied\n3", [3]),
        ("hours studied", "hours studied\n3,5\n", [3.5]),
        ("hours studied", "hours studied\n3,5\nNA\n4,5\n", [3.5, np.nan, 4.5]),
        ("hours studied", "hours studied\nlots\n2\n3\n", [np.nan, 2, 3]),
        ("hours studied", "3", [3]),
        ("hours studied", "3\n4.5\n", [3, 4.5]),
        ("tutored", "tutored\nYes", [1]),
    ],
)
def test_one_column(feature, text, values):
    np.testing.assert_array_equal(encode(trained(feature), read_table(text.encode())).X[:, 0], values)


def test_missing_columns_are_named():
    with pytest.raises(DataError, match="needs “hours slept” and “tutored”"):
        encode(trained(), read_table("hours studied\n3\n"))


def test_the_decimal_mark_can_be_chosen():
    table = read_table("who;hours studied\nAnn;1,250\n")
    with pytest.raises(DataError, match="decimal mark"):
        encode(trained("hours studied"), table)
    assert encode(trained("hours studied"), table, ",").X.tolist() == [[1.25]]
