"""A script that turns one sheet of a workbook into CSV. `workbook.py` runs it, and says why.

In: a line of JSON with the request, then the workbook. Out: a line of JSON with the sheets, then the CSV.
"""

import contextlib
import csv
import datetime
import io
import itertools
import json
import re
import sys
from typing import TextIO

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

UNREADABLE = 3  # the exit status for a file that is not a sound workbook


def cell_text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # The cell is a true number, so its point must never be taken for a thousands separator.
        return text + "0" if text[-4:-3] == "." and 1 <= abs(value) < 1000 else text
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return " ".join(str(value).splitlines())  # one line for each row keeps the sheet's row numbers


def likeness_to_data(sheet: CalamineSheet) -> int:
    """Up to 4: how many rows hold a number beside another cell. Covers and notes have few."""
    if sheet.width < 2:
        return -1
    rows = [[cell for cell in row if cell != ""] for row in itertools.islice(sheet.iter_rows(), 100)]
    return min(4, sum(len(row) > 1 and any(re.match(r"-?\d", str(cell)) for cell in row) for row in rows))


def open_sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def default_sheet(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    best, best_likeness = names[0], -1
    for name in names:
        sheet = open_sheet(book, name)
        likeness = likeness_to_data(sheet)
        if likeness == 4:
            return sheet
        if likeness > best_likeness:
            best, best_likeness = name, likeness
        del sheet  # before the next one is loaded
    return open_sheet(book, best)


def convert(content: bytes, wanted: str | None, max_bytes: int, out: TextIO) -> None:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in sheets]
    if wanted is not None and wanted not in names:
        print(json.dumps({"sheets": names, "sheet": None}), file=out)
        return
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    sheet = default_sheet(book, visible or names) if wanted is None else open_sheet(book, wanted)
    print(json.dumps({"sheets": names, "sheet": sheet.name}), file=out)

    writer = csv.writer(out, lineterminator="\n")
    for row in sheet.iter_rows() if sheet.width else ():
        max_bytes -= writer.writerow(map(cell_text, row))
        if max_bytes < 0:  # one long text can be shared by a million cells
            raise MemoryError


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS refuses; so does a host with a lower cap
            resource.setrlimit(resource.RLIMIT_AS, (request["memory"], request["memory"]))
    try:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
            convert(sys.stdin.buffer.read(), request["sheet"], request["max_bytes"], out)
    except BaseException as error:  # a panic in the reader is no Exception
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main()
