"""Which character divides a text's lines into cells."""

import csv
import re
from collections import Counter

from playground.data.read.numerals import NUMERAL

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
ALIGNED = (SPACES, WIDE_GAPS)  # columns lined up by spaces
SAMPLE_LINES = 60
SAMPLE_BYTES = 60_000
# One name above cells whose only commas are decimal commas.
ONE_COLUMN = re.compile(rb"[^\t;|,\n]*(\n(?:-?[\d.]+,\d+|[^\s;|,]+) *)+")


def with_delimiter(text: bytes, separator: str) -> tuple[bytes, str]:
    """The text as a CSV parser needs it, and the one character that then divides its cells."""
    if separator in ALIGNED:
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


def find_separator(text: bytes, given: str | None) -> tuple[str, int]:
    """The separator that gives the most even rows and the most whole numbers, and the rows' usual width."""
    lines = [line for line in text.lstrip(b"\n")[:SAMPLE_BYTES].split(b"\n") if line.strip()][:SAMPLE_LINES]
    head = b"\n".join(lines)
    if given or ONE_COLUMN.fullmatch(head):
        return given or "\t", _fit(head, given or "\t")[0]
    fits = {separator: _fit(head, separator) for separator in SEPARATORS}
    shares = {separator: share for separator, (_, share, _) in fits.items()}
    # Spaces occur inside cells too, so they must do better than a character that rarely does.
    to_beat = max(0.5, shares[","] - 1e-9, *(shares[separator] for separator in "\t;|"))
    fits = {key: fit for key, fit in fits.items() if key not in ALIGNED or shares[key] > to_beat}
    if shares[SPACES] > shares[WIDE_GAPS]:  # numbers aligned by one space or more
        fits.pop(WIDE_GAPS, None)
    best = max(fits, key=lambda separator: sum(fits[separator][1:]))
    return best, fits[best][0]


def _fit(head: bytes, separator: str) -> tuple[int, float, float]:
    """The usual width, the share of lines that have it, and the share of cells that are numbers."""
    text, delimiter = with_delimiter(head, separator)
    rows = list(csv.reader(text.decode(errors="ignore").split("\n"), delimiter=delimiter))
    [(width, count)] = Counter(len(row) for row in rows if len(row) > 1).most_common(1) or [(1, 0)]
    usual = [row for row in rows if len(row) == width > 1][-5:]
    cells = [cell.strip() for row in usual for cell in row[:20] if cell.strip()]
    others = [cell for cell in cells if not _is_bare_number(cell)]
    # Splitting "3 h,Yes" at its space leaves "h,Yes", which counts against spaces.
    torn = sum("," in cell for cell in others) if separator in ALIGNED else 0
    return width, count / len(rows), (len(cells) - len(others) - torn) / max(len(cells), 1)


def _is_bare_number(cell: str) -> bool:
    """With no word after it: a wrong separator leaves cells such as "5 No"."""
    numeral = re.match(NUMERAL, cell)
    return numeral is not None and not (numeral["unit"] or "").isalpha()
