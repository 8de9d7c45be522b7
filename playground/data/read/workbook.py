"""Workbooks, read in a process of their own.

The reader lays a sheet out in full, so a tiny file with one far-away cell can ask for gigabytes and abort
the process. In a child with capped memory and time, that costs one refusal and not the server.
"""

import json
import subprocess
import sys
import threading
from typing import NamedTuple

from ..dataset import DataError
from ..limits import MAX_BYTES, MAX_UNPACKED_BYTES, WORKBOOK_MEMORY_BYTES, WORKBOOK_SECONDS
from ..wording import require_name
from . import sheet_to_csv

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

_one_at_a_time = threading.Lock()  # so that the cap on a child's memory holds for all visitors together


class Sheet(NamedTuple):
    csv: bytes
    name: str
    all_names: tuple[str, ...]
    hidden: str  # "rows", "columns", both or neither
    unsaved: bool  # some formula has no value


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, COMPOUND_FILE))


def read_sheet(content: bytes, wanted: str | None) -> Sheet:
    request = [wanted, WORKBOOK_MEMORY_BYTES, MAX_UNPACKED_BYTES, 2 * MAX_BYTES]
    try:
        with _one_at_a_time:
            child = subprocess.run(
                [sys.executable, "-P", sheet_to_csv.__file__],
                input=json.dumps(request, default=str).encode() + b"\n" + content,
                capture_output=True,
                timeout=WORKBOOK_SECONDS,
            )
    except subprocess.TimeoutExpired as error:
        raise DataError(TOO_LARGE) from error
    if child.returncode:
        raise DataError(UNREADABLE if child.returncode == sheet_to_csv.UNREADABLE else TOO_LARGE)

    first_line, _, csv = child.stdout.partition(b"\n")
    reply = json.loads(first_line)
    if reply["sheet"] is None:
        return read_sheet(content, require_name(wanted, reply["sheets"], "sheet", "sheet"))
    return Sheet(csv, reply["sheet"], tuple(reply["sheets"]), reply["hidden"], reply["unsaved"])
