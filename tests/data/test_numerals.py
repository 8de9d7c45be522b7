import pytest

from playground.data import Choices, DataError, Reading, build, read_table


def read(cells, decimal=None, separator="\t", beside="7", name="x"):
    rows = [[name, "other", "y"], *([cell, beside, str(at % 2)] for at, cell in enumerate(cells))]
    table = read_table("\n".join(map(separator.join, rows)), Reading(header=True, separator=separator))
    return build(table, Choices(features=(name,), decimal=decimal))


WRITTEN = {
    "1,5": 1.5, "1.234,5": 1234.5, "1,234.5": 1234.5, "1 234,5": 1234.5, "1\u202f234": 1234,
    "1'234.5": 1234.5, "1 234 567": 1234567,
    "1,234,567": 1234567, "1.234.567": 1234567, "1,23,456": 123456, "0,123": 0.123, "1234,567": 1234.567,
    "−4": -4, "+4": 4, ".5": 0.5, "5.": 5, "1.5E+03": 1500, "1,5e-1": 0.15,
    "１２": 12, "$1,200.50": 1200.5, "-$3": -3, "12,50 €": 12.5, "45%": 45, "'12": 12,
}  # fmt: skip
NOT_NUMBERS = ["about 3", "absent", "inf", "1e999"]


@pytest.fixture(params=[4, 201], ids=["short", "long"])
def others(request):
    return [str(number) for number in range(2, 2 + request.param)]


@pytest.mark.parametrize(("cell", "value"), WRITTEN.items())
def test_numbers_as_people_write_them(cell, value, others):
    assert read([*others, cell]).X[-1, 0] == value


@pytest.mark.parametrize("cell", NOT_NUMBERS)
def test_a_mistyped_cell_costs_its_row_only(cell, others):
    dataset = read([*others, cell])
    assert (dataset.feature_names, len(dataset.y)) == (["x"], len(others))
    assert cell in dataset.dropped[0].reason


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("1,234", ";"), ("1.234", ";")])
def test_a_number_that_reads_two_ways_is_asked_about(cell, separator, others):
    with pytest.raises(DataError, match=f"{cell}” on line 2") as refusal:
        read([cell, *others], separator=separator)
    assert refusal.value.choice == "decimal"
    for decimal in ".,":
        assert read([cell, *others], decimal, separator).X[0, 0] == (1.234 if decimal in cell else 1234)


def test_other_cells_settle_the_decimal_mark():
    assert read(["1,234", "2,5"]).X[0, 0] == 1.234
    assert read(["1,234", "2.5"]).X[0, 0] == 1234
    assert read(["25.000", "800"], beside="1,5").X[0, 0] == 25000
    assert read(["1.234", "2.345"], separator=",").X[0, 0] == 1.234


def test_a_chosen_mark_spares_a_column_that_proves_its_own():
    assert read(["1.234", "0.5"], decimal=",").X[:, 0].tolist() == [1.234, 0.5]


def test_one_unit_is_read():
    assert read(["1 hour", "2 hrs", "3h", "6 hours"]).X[:, 0].tolist() == [1, 2, 3, 6]
    assert read(["1", "2", "3 h", "4"], name="hours").X[:, 0].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "cell",
    ["5k", "30 min", "<5", "(4.5)", "($4.5)", "4-", "1/2", "1h30", "1 h 30 min", "1.2.3", "3-4", "10²", "½"],
)
def test_a_number_in_another_dress_is_asked_about(cell, others):
    with pytest.raises(DataError) as question:
        read([*others, cell])
    assert question.value.choice == "numbers"


def test_a_fraction_among_percentages_is_not_guessed():
    with pytest.raises(DataError, match="on line 4"):
        read(["45%", "80%", "0.5", "70", "90%"])


@pytest.mark.parametrize("levels", [["0", "1", "2", "3+"], ["10A", "10B", "11A"], ["1st", "2nd", "3rd"]])
def test_levels_that_look_like_numbers_cost_no_rows(levels):
    dataset = read(levels * 4)
    assert (list(dataset.features[0].levels), dataset.dropped) == (levels, ())
