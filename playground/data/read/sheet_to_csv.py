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
import zipfile
from typing import TextIO
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

UNREADABLE = 3  # the exit status for a file that is not a sound workbook
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
XLSX_SIGNS = {
    "hidden rows": rb'<(?:\w+:)?row [^>]*hidden="(?:1|true)',
    "hidden columns": rb'<(?:\w+:)?col [^>]*hidden="(?:1|true)',
    "unsaved": rb'(?<!t="str")><f[ >][^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>',
}
Merges = list[tuple[tuple[int, int], tuple[int, int]]]  # the first and last cell of each, as (row, column)


def cell_text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.15g}"  # as the sheet shows it: 0.57 × 100 is 57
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
    head = itertools.islice(sheet.iter_rows(), 100) if sheet.width > 1 else ()
    rows = [[str(cell) for cell in row if cell != ""] for row in head]
    return min(4, sum(len(row) > 1 and any(re.match(r"-?\d", cell) for cell in row) for row in rows))


def default_sheet(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Sheets are loaded one at a time, and only until one is surely data."""
    sure = filter(lambda sheet: likeness_to_data(sheet) == 4, map(book.get_sheet_by_name, names))
    return next(sure, None) or max(map(book.get_sheet_by_name, names), key=likeness_to_data)


def xlsx_signs(archive: zipfile.ZipFile, name: str) -> set[str]:
    """What the library does not tell: hidden rows and columns, and formulas with no value."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    link = next(v for s in sheets if s.get("name") == name for k, v in s.items() if k.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    path = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    found, text = set[str](), b""
    with archive.open(path[1:] if path.startswith("/") else f"xl/{path}") as file:
        while chunk := file.read(2**20):
            text = text[-9000:] + chunk
            if b"hidden=" in text or b"<f" in text:
                found |= {sign for sign, pattern in XLSX_SIGNS.items() if re.search(pattern, text)}
    return found


def ods_signs(archive: zipfile.ZipFile, name: str) -> tuple[set[str], Merges]:
    """The same for OpenDocument, whose merged cells the library does not report either."""
    found, merges, row = set[str](), Merges(), 0
    for _, node in ElementTree.iterparse(archive.open("content.xml")):
        if node.get(f"{ODS}visibility", "visible") != "visible":
            found.add("hidden rows" if node.tag == f"{ODS}table-row" else "hidden columns")
        if node.tag == f"{ODS}table-row":
            column = 0
            for cell in node:
                if span := cell.get(f"{ODS}number-rows-spanned"):
                    merges.append(((row, column), (row + int(span) - 1, column)))
                if cell.get(f"{ODS}formula") and len(cell) == 0 and len(cell.attrib) <= 2:
                    found.add("unsaved")
                column += int(cell.get(f"{ODS}number-columns-repeated", 1))
            row += int(node.get(f"{ODS}number-rows-repeated", 1))
            node.clear()
        elif node.tag == f"{ODS}table":
            if node.get(f"{ODS}name") == name:
                break
            found, merges, row = set(), [], 0
    return found, merges


def convert(content: bytes, wanted: str | None, max_unpacked: int, max_bytes: int, out: TextIO) -> None:
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    if archive and sum(member.file_size for member in archive.infolist()) > max_unpacked:
        raise MemoryError
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in sheets]
    if wanted is not None and wanted not in names:
        print(json.dumps([None, names, []]), file=out)
        return
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    sheet = default_sheet(book, visible or names) if wanted is None else book.get_sheet_by_name(wanted)
    if archive and "content.xml" in archive.namelist():
        signs, merges = ods_signs(archive, sheet.name)
    elif archive and "xl/workbook.xml" in archive.namelist():
        signs, merges = xlsx_signs(archive, sheet.name), sheet.merged_cell_ranges
    else:
        signs, merges = set(), sheet.merged_cell_ranges
    print(json.dumps([sheet.name, names, sorted(signs)]), file=out)

    edge, cells = (sheet.start or (0, 0))[1], list[str]()
    merged = {(row, left - edge) for (top, left), (last, _) in merges for row in range(top + 1, last + 1)}
    writer = csv.writer(out, lineterminator="\n")
    for number, row in enumerate(sheet.iter_rows() if sheet.width else ()):
        cells = [cells[at] if merged and (number, at) in merged else cell_text(v) for at, v in enumerate(row)]
        max_bytes -= writer.writerow(cells)
        if max_bytes < 0:  # one long text can be shared by a million cells
            raise MemoryError


def main() -> None:
    sheet, memory, max_unpacked, max_bytes = json.loads(sys.stdin.buffer.readline())
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS refuses; so does a host with a lower cap
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
            convert(sys.stdin.buffer.read(), sheet, max_unpacked, max_bytes, out)
    except BaseException as error:  # a panic in the reader is no Exception
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main()
