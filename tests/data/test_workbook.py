import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from playground.data import DataError, Reading, build, load, read_table
from playground.data.read import workbook

ROWS = [["hours", "passed"], [1.125, False], [2.375, False], [3, True], ["4,5", False], [5, True]]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def test_true_numbers_are_never_in_doubt():
    dataset = build(read_table(saved(book_of(data=ROWS))))
    assert dataset.X[:, 0].tolist() == [1.125, 2.375, 3, 4.5, 5]
    assert dataset.class_names == ["FALSE", "TRUE"]


def test_lines_are_the_sheets_row_numbers():
    rows = [
        [],
        [],
        [None, "Größe\n(m)", "day", "y"],
        [None, 1.5, datetime.date(2024, 1, 2), 0],
        [],
        [None, 2],
    ]
    table = read_table(saved(book_of(data=rows)))
    assert table.cells.index.tolist() == [4, 6]
    assert table.cells.loc[4].to_dict() == {"Größe (m)": "1.5", "day": "2024-01-02", "y": "0"}


def test_the_sheet_with_data_is_the_default_and_another_can_be_chosen():
    content = saved(book_of(Cover=[["Results"], ["Year", 2024]], Blank=[], Autumn=ROWS, Spring=ROWS[:4]))
    table = read_table(content)
    assert (table.reading.sheet, table.sheets) == ("Autumn", ("Cover", "Blank", "Autumn", "Spring"))
    assert len(read_table(content, Reading(sheet="spring ")).cells) == 3
    for sheet in ("Blank", "Winter"):
        with pytest.raises(DataError, match="Autumn") as refusal:
            read_table(content, Reading(sheet=sheet))
        assert refusal.value.choice == "sheet"


@pytest.mark.parametrize("far_cell", ["XFD1048576", "AZ1000000"])
def test_a_huge_sparse_range_is_refused(far_cell):
    book = book_of(data=ROWS)
    book["data"][far_cell] = 1
    with pytest.raises(DataError, match="stray cells"):
        read_table(saved(book))


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(DataError, match="unpacked"):
        read_table(saved(book_of(data=ROWS)))


def test_damaged_workbooks_and_other_archives_are_refused():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("word/document.xml", "<document/>")
    for content in (saved(book_of(data=ROWS))[:900], archive.getvalue(), workbook.COMPOUND_FILE + bytes(600)):
        with pytest.raises(DataError, match="cannot be opened"):
            read_table(content)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks_that_libreoffice_saved(kind):
    dataset = load(Path(__file__).with_name("workbooks") / f"marks.{kind}", "score", ["group"], cuts=57)
    assert (dataset.X[:, 0].tolist(), dataset.y.tolist()) == ([0, 0, 0, 1, 1, 1], [0, 1, 0, 1, 0, 1])
    assert kind == "xls" or any("hidden rows" in note for note in dataset.notes)


def test_formulas_with_no_saved_values():
    with pytest.raises(DataError, match="save it"):
        read_table(saved(book_of(data=[["x", "y"], [1, "=A2>1"], [2, "=A3>1"]])))


def test_hidden_columns_get_a_note():
    book = book_of(data=ROWS)
    book["data"].column_dimensions["A"].hidden = True
    assert any("hidden columns" in note for note in build(read_table(saved(book))).notes)
