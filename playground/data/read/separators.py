"""Which character divides a text's lines into cells."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from .numerals import NUMERAL

SPACES = " "
WIDE_GAPS = "  "  # aligned columns whose cells may hold single spaces
# In order of preference where two fit equally well.
SEPARATORS = {
    "\t": "tab",
    ";": "semicolon",
    "|": "vertical bar",
    ",": "comma",
    SPACES: "spaces",
    WIDE_GAPS: "two or more spaces",
}
GAPS = (SPACES, WIDE_GAPS)
SAMPLE_LINES = 60
SAMPLE_BYTES = 60_000
ROWS_FOR_NUMBERS = 5


class Fit(NamedTuple):
    width: int  # the usual number of cells in a line
    share: float  # of the lines that have that many
    numbers: float  # the share of cells that are numbers


def with_delimiter(text: bytes, separator: str) -> tuple[bytes, str]:
    """The text as a CSV parser needs it, and the one character that then divides its cells."""
    if separator in GAPS:
        gap = separator.encode()
        text = text.replace(b"\t", gap)
        while gap + b" " in text:
            text = text.replace(gap + gap, gap).replace(gap + b" ", gap)
        for edge in (b"\n ", b" \n") * len(gap):
            text = text.replace(edge, b"\n")
        text = text.strip(b" ")
        return (text, " ") if separator == SPACES else (text.replace(gap, b"\t"), "\t")
    if b'"' in text and b' "' in text:
        # A parser sees quotation marks only straight after the separator.
        text = re.sub(b"(?<=" + re.escape(separator.encode()) + b') +"', b'"', text)
    return text, separator


def sample(text: bytes) -> bytes:
    lines = text.lstrip(b"\n")[:SAMPLE_BYTES].split(b"\n")
    return b"\n".join([line for line in lines if line.strip()][:SAMPLE_LINES])


def fit(head: bytes, separator: str) -> Fit:
    text, delimiter = with_delimiter(head, separator)
    rows = list(csv.reader(text.decode(errors="ignore").split("\n"), delimiter=delimiter))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return Fit(1, 0.0, 0.0)
    width, count = widths.most_common(1)[0]
    usual = [row for row in rows if len(row) == width][-ROWS_FOR_NUMBERS:]
    cells = [cell.strip() for row in usual for cell in row[:20] if cell.strip()]
    numbers = sum(map(_is_bare_number, cells))
    if separator in GAPS:  # splitting "3 h,Yes" at its space leaves "h,Yes"
        numbers -= sum("," in cell and not _is_bare_number(cell) for cell in cells)
    return Fit(width, count / len(rows), numbers / max(len(cells), 1))


def find_separator(head: bytes) -> str:
    """The separator that gives the most even rows and the most whole numbers."""
    if _is_one_column(head):
        return "\t"
    fits = {separator: fit(head, separator) for separator in SEPARATORS}
    # Spaces occur inside cells too, so they must do better than a character that rarely does.
    share_to_beat = max(0.5, fits[","].share - 1e-9, *(fits[separator].share for separator in "\t;|"))
    candidates = [key for key in fits if key not in GAPS or fits[key].share > share_to_beat]
    if fits[SPACES].share > fits[WIDE_GAPS].share:  # numbers aligned by one space or more
        candidates = [key for key in candidates if key != WIDE_GAPS]
    return max(candidates, key=lambda key: fits[key].share + fits[key].numbers)


def _is_bare_number(cell: str) -> bool:
    """With no word after it: a wrong separator leaves cells such as "5 No"."""
    numeral = re.match(NUMERAL, cell)
    return numeral is not None and not (numeral["unit"] or "").isalpha()


def _is_one_column(head: bytes) -> bool:
    """One name above cells whose only commas are decimal commas."""
    name, *cells = head.decode(errors="ignore").split("\n")
    divided = [cell.strip() for cell in cells if re.search(r"[\t;|,]|\S +\S", cell)]
    are_numbers = all(" " not in cell and _is_bare_number(cell) for cell in divided)
    return bool(divided) and are_numbers and not re.search(r"[\t;|,]", name)
