"""Workbooks, read in a process of their own.

The reader lays a sheet out in full, so a tiny file with one far-away cell can ask for gigabytes and abort
the process. In a child with capped memory and time, that costs one refusal and not the server.
"""

import json
import subprocess
import sys
import threading

from playground.data.dataset import DataError
from playground.data.limits import MAX_BYTES, MAX_UNPACKED_BYTES, WORKBOOK_MEMORY_BYTES, WORKBOOK_SECONDS
from playground.data.read import sheet_to_csv
from playground.data.wording import require_name

ZIP = b"PK\x03\x04"  # .xlsx, .xlsm, .xlsb and .ods
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password

TOO_LARGE = (
    "The workbook is too large once it is unpacked. Delete the sheets, rows and columns that you do not "
    "need and any stray cells far from the table, or save the one sheet as CSV."
)
UNREADABLE = (
    "The file cannot be opened as a workbook: it is damaged, has a password or is another kind of file. "
    "Save the table as CSV, or as .xlsx with no password."
)

COMMAND = (sys.executable, "-P", sheet_to_csv.__file__)
_one_at_a_time = threading.Lock()  # so that the cap on a child's memory holds for all visitors together


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, COMPOUND_FILE))


def read_sheet(content: bytes, wanted: str | None) -> tuple[bytes, str, list[str], list[str]]:
    """The sheet as CSV, its name, all sheets' names, and its signs: the keys of `XLSX_SIGNS` that apply."""
    request = [wanted, WORKBOOK_MEMORY_BYTES, MAX_UNPACKED_BYTES, 2 * MAX_BYTES]
    sent = json.dumps(request, default=str).encode() + b"\n" + content
    try:
        with _one_at_a_time:
            child = subprocess.run(COMMAND, input=sent, capture_output=True, timeout=WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise DataError(TOO_LARGE) from error
    if child.returncode:
        raise DataError(UNREADABLE if child.returncode == sheet_to_csv.UNREADABLE else TOO_LARGE)

    first_line, _, csv = child.stdout.partition(b"\n")
    sheet, sheets, signs = json.loads(first_line)
    if sheet is None:
        return read_sheet(content, require_name(wanted, sheets, "sheet", "sheet"))
    return csv, sheet, sheets, signs
