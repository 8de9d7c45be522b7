"""Text split into a rectangle of cells that remembers its line numbers."""

import codecs
import encodings.aliases
import re
from dataclasses import dataclass
from typing import Any

import chardet
import numpy as np
from numpy.typing import NDArray

from playground.data.arrow import Texts, holds_any, pa, pa_csv, pc
from playground.data.dataset import DataError
from playground.data.limits import MAX_ROWS, check_grid, check_rows
from playground.data.read.separators import SEPARATORS, find_separator, with_delimiter

# What spreadsheets save. Among all that chardet knows, a short file often fits a museum piece best.
DETECTED = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1251", "cp1252", "cp1254"),
    *("cp932", "cp949", "gb18030", "big5"),
)
_OTHERS = {name.replace("_", "-") for name in encodings.aliases.aliases.values()} - {"rot-13", "mbcs"}
ENCODINGS = tuple(dict.fromkeys([*DETECTED, "mac-roman", *sorted(n for n in _OTHERS if "codec" not in n)]))
SEPARATOR_LINE = re.compile(rb'\A"?sep=([\t;|,])"?[\t;|,]*(?=\n)', re.IGNORECASE)  # Excel's
SPACE_BYTES = b" \t\n\xc2\xe2\xe3"  # the last three start the wider spaces in UTF-8
OTHER_FORMAT = re.compile(rb'\s*(\[?\s*\{\s*"|<(\?xml|!doctype|html|table)\b|%PDF|\{\\rtf)', re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Texts]  # trimmed, and padded with empty cells to one width
    lines: NDArray[np.int64]  # the line on which each row starts
    sizes: NDArray[np.int64]  # how many cells each row had before padding
    reach: NDArray[np.int16]  # the number of each row's last filled column
    separator: str

    def rows(self, positions: NDArray[np.intp]) -> list[tuple[str, ...]]:
        return list(zip(*(column.take(positions).to_pylist() for column in self.columns), strict=True))


def decode(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The file as UTF-8, and the encoding that it was in."""
    if encoding is None:
        encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=DETECTED)["encoding"]
    if encoding is None:
        raise DataError("The file holds bytes that are not text, nor a workbook. Save it as CSV or .xlsx.")
    try:
        text = content.decode(encoding).encode()
        return content if text == content else text, codecs.lookup(encoding).name  # one copy, not two
    except (ValueError, LookupError) as error:
        message = f"The file is not {encoding} text. Choose an encoding, or save it as “CSV UTF-8”."
        raise DataError(message, "encoding") from error


def split(text: bytes, separator: str | None) -> Grid:
    """Split UTF-8 text, working out the separator if none is given."""
    if separator is not None and separator not in SEPARATORS:
        raise DataError(f"Choose a separator from: {', '.join(SEPARATORS.values())}.", "separator")
    if OTHER_FORMAT.match(text := text.removeprefix(codecs.BOM_UTF8)):
        raise DataError("This is JSON, a web page or a document, not a table. Save it as CSV or .xlsx.")
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if declared := SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1].decode(), text[declared.end() :]
    # Spreadsheets can save a million rows of bare separators below a small table.
    if not (end := len(text.rstrip(b" \t\n,;|"))):
        raise DataError("The file is empty. Choose one with a row of column names and rows of data.")
    text = text[: text.find(b"\n", end) + 1] or text + b"\n"
    line_count = text.count(b"\n")
    separator, width = find_separator(text, separator)
    check_grid(line_count, width)
    text, delimiter = with_delimiter(text, separator)
    columns, sizes = _parse_ragged(text, delimiter, width)
    lines = np.arange(1, len(sizes) + 1)
    if len(sizes) != line_count:
        lines += _breaks_above(columns, delimiter, width)
    if len(columns) == 1 and re.match("[^\\d,].*[\t;,]", columns[0][0].as_py()):
        # A spreadsheet that expects another separator keeps each whole line in one cell, and saves it so.
        inner = "\n".join(columns[0].to_pylist()).encode()
        if find_separator(inner, None)[1] > 1:
            return split(inner, None)
    reach = np.zeros(len(lines), dtype=np.int16)
    for index, column in enumerate(columns):
        if holds_any(column, SPACE_BYTES):
            columns[index] = column = pc.utf8_trim_whitespace(column)
        if holds_any(column, b"'\xe2"):
            columns[index] = pc.replace_substring_regex(column, "^['‘“]([^'‘“]*)['’”]$", r"\1")
        reach[np.asarray(pc.binary_length(columns[index])) > 0] = index + 1
    pa.default_memory_pool().release_unused()
    return Grid(columns, lines, sizes, reach, separator)


def _parse_ragged(text: bytes, delimiter: str, width: int) -> tuple[list[Texts], NDArray[np.int64]]:
    """Parse the rows of the usual width, then the others with padding, and put them back in order."""
    columns, ragged = _parse(text, delimiter, width)
    sizes = np.full(len(columns[0]) + len(ragged), width)
    if not ragged:
        return columns, sizes
    sizes[[row.number - 1 for row in ragged]] = [row.actual_columns for row in ragged]
    widest = max(width, int(sizes.max()))
    check_grid(len(sizes), widest)
    padded = "".join(row.text + delimiter * (widest - row.actual_columns) + "\n" for row in ragged)
    others, still_ragged = _parse(padded.encode(), delimiter, widest)
    if still_ragged or len(others[0]) != len(ragged):
        raise _open_quote(ragged[-1].number)

    order = np.argsort(np.argsort(sizes != width, kind="stable"))
    columns += [pa.repeat("", len(columns[0]))] * (widest - width)
    for index, other in enumerate(others):
        columns[index] = pa.concat_arrays([columns[index], other]).take(order)
    return columns, sizes


def _parse(text: bytes, delimiter: str, width: int) -> tuple[list[Texts], list[Any]]:
    ragged: list[Any] = []

    def set_aside(row: Any) -> str:
        ragged.append(row)
        return "skip" if len(ragged) <= 2 * MAX_ROWS else "error"

    names = [str(index) for index in range(width)]
    reading = pa_csv.ReadOptions(column_names=names, use_threads=False)  # threads lose the row numbers
    parsing = pa_csv.ParseOptions(delimiter=delimiter, newlines_in_values=True, ignore_empty_lines=False)
    parsing.invalid_row_handler = set_aside
    as_text = pa_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False)
    try:
        columns = pa_csv.read_csv(pa.BufferReader(text), reading, parsing, as_text).columns
    except pa.ArrowInvalid as error:
        check_rows(len(ragged))
        raise DataError(
            "One row runs on for over a megabyte. Look for an unclosed quotation mark."
        ) from error
    for index, column in enumerate(columns):
        columns[index] = column.combine_chunks()
    return columns, ragged


def _breaks_above(columns: list[Texts], delimiter: str, width: int) -> NDArray[np.int64]:
    """For each row, the line breaks inside quoted cells above it. Such a cell must not hold whole rows."""
    breaks = np.zeros(len(columns[0]), dtype=np.int64)
    for column in (column for column in columns if holds_any(column, b"\n")):
        inside, delimiters = (pc.count_substring(column, mark).to_numpy() for mark in ("\n", delimiter))
        # Prose has a space after its commas; rows of data have none, or go on for many lines.
        prose = np.asarray(pc.match_substring(column, delimiter + " ")) & (inside < 4)
        holds_rows = (inside > 0) & (delimiters >= (width - 1) * np.maximum(inside - 1, 1)) & ~prose
        if holds_rows.any():
            at = int(holds_rows.argmax())
            raise _open_quote(at + 1 + (breaks + inside)[:at].sum())
        breaks += inside
    return np.cumsum(breaks) - breaks


def _open_quote(line: int) -> DataError:
    return DataError(f"A quotation mark on line {line} is not closed. Close or remove it.")
