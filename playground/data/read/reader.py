"""From a file's bytes or pasted cells to a Table."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from playground.data.arrow import holds_any, matches, pc
from playground.data.dataset import DataError, DroppedRow
from playground.data.limits import check_rows, check_size
from playground.data.options import Reading
from playground.data.read.column import Column
from playground.data.read.grid import Grid, decode, split
from playground.data.read.header import START_ROWS, find_start
from playground.data.read.separators import ALIGNED, SEPARATORS
from playground.data.read.table import Table
from playground.data.read.totals import without_totals
from playground.data.read.workbook import is_workbook, read_sheet
from playground.data.wording import counted, quote, quote_all

MISFIT_SHARE = 0.2  # when more rows than this do not fit the header, the fault is not in the rows
UNSAVED = "The workbook has formulas with no saved values. Open it in a spreadsheet, save it and try again."


def read_table(content: bytes | str, reading: Reading = Reading()) -> Table:
    """Read an uploaded file (bytes) or pasted cells (str)."""
    check_size(len(content))
    if isinstance(content, str):
        return _lay_out(split(content.encode(errors="replace"), reading.separator), reading, [])
    if is_workbook(content):
        return _read_workbook(content, reading)
    text, encoding = decode(content, reading.encoding)
    note = f"The text was read as {encoding}. If letters look wrong, choose another encoding."
    notes = [] if encoding.startswith(("ascii", "utf")) else [note]
    return _lay_out(split(text, reading.separator), replace(reading, encoding=encoding), notes)


def _read_workbook(content: bytes, reading: Reading) -> Table:
    csv, sheet, sheets, signs = read_sheet(content, reading.sheet)
    others = quote_all(name for name in sheets if name != sheet)
    notes = [f"The sheet {quote(sheet)} was read, and not {others}."] if others else []
    notes += [UNSAVED if sign == "unsaved" else f"The sheet's {sign} were read too." for sign in signs]
    try:
        table = _lay_out(split(csv, ","), replace(reading, sheet=sheet), notes)
    except DataError as error:
        if not others:
            raise
        raise DataError(f"Sheet {quote(sheet)}: {error} The workbook also has {others}.", "sheet") from error
    if "unsaved" in signs and any(column.kind == "empty" for column in table.columns.values()):
        raise DataError(UNSAVED)
    return replace(table, sheets=tuple(sheets))


def _lay_out(grid: Grid, reading: Reading, notes: list[str]) -> Table:
    """Find the table inside a grid: its names, its columns and the rows that are cases."""
    rows = np.flatnonzero(grid.reach)
    if not len(rows):
        raise DataError("The file has only empty cells. Choose one with column names and rows of data.")
    check_rows(len(rows) - START_ROWS)
    titles, start, names = find_start(grid, rows[:START_ROWS], reading.header)
    if not len(body := rows[start:]):
        raise DataError("The file has column names but no rows of data below them. Add the rows.")
    if titles:
        title = quote(" ".join(grid.rows(rows[:1])[0]))
        notes.append(f"Skipped {counted(titles, 'line')} above the table, starting with {title}.")
    size = int(grid.sizes[rows[titles]] if names else np.bincount(grid.sizes[body]).argmax())
    if not names:
        notes.append(f"Line {grid.lines[body[0]]} is read as data, so the columns are named by number.")
    elif _lacks_name_for_row_names(grid, body, size):
        names, size = ["row names", *names[:-1]], size + 1
        notes.append("The header is one name short, so the first column is read as row names.")

    reasons = dict.fromkeys(rows[titles + 1 : start].tolist(), "it holds units, not data")
    reasons |= _misfits(grid, body, size)
    body = body[~np.isin(body, list(reasons))]
    columns = _take_columns(grid, body, names)
    reading = replace(reading, header=bool(names), separator=grid.separator)
    dropped = tuple(DroppedRow(int(grid.lines[at]), reason) for at, reason in reasons.items())
    table = Table(columns, grid.lines[body], reading, tuple(notes), dropped=dropped)
    table = without_totals(_without_more_headers(table) if names else table)
    check_rows(len(table.lines))
    return table


def _take_columns(grid: Grid, body: NDArray[np.intp], names: list[str]) -> dict[str, Column]:
    """Under unique names. It empties the grid as it goes, so that a large file is never held twice."""
    columns: dict[str, Column] = {}
    is_unbroken = body[-1] - body[0] + 1 == len(body)
    for number, given in enumerate(names or [""] * len(grid.columns), 1):
        cells = grid.columns.pop(0)
        cells = cells[body[0] : body[-1] + 1] if is_unbroken else cells.take(body)
        name = _unused_name(given or f"column {number}", columns)
        if given or pc.max(pc.binary_length(cells)).as_py():
            columns[name] = Column(name, cells, is_index=bool(names) and name in ("column 1", "row names"))
    return columns


def _unused_name(wanted: str, names: Iterable[str]) -> str:
    taken = set(map(str.casefold, names))
    numbered = (f"{wanted} ({copy})" for copy in count(2))
    return next(name for name in chain([wanted], numbered) if name.casefold() not in taken)


def _without_more_headers(table: Table) -> Table:
    """Files that were joined end to end repeat their names. Other names, after a gap, start another table."""
    columns, lines = list(table.columns.values()), table.lines
    repeats = np.flatnonzero(pc.equal(columns[-1].cells, columns[-1].name))
    for column in columns:
        name = "" if column.is_index else column.name
        repeats = repeats[np.asarray(pc.equal(column.cells.take(repeats), name))]
    after_gap = np.flatnonzero(np.diff(lines) > 1) + 1
    starts = np.setdiff1d([after_gap, after_gap + 1], [*repeats, len(lines) - 1, len(lines)])  # or a title
    numeric = [c for c in columns if c.kind == "number"] if 0 < len(after_gap) <= 1 + len(lines) // 10 else []
    for c in numeric:
        starts = starts[(c.unusable & ~c.missing & ~c.odd)[starts] & ~c.unusable[starts + 1]]
    if numeric and len(starts):
        question = "A second table seems to start there. Keep one table in the file, or delete that line."
        raise table.ask(numeric[0], starts[0], question, "header")
    return table.without(lines[repeats].tolist(), "it repeats the column names")


def _lacks_name_for_row_names(grid: Grid, body: NDArray[np.intp], size: int) -> bool:
    """R writes tables so. With commas, the extra cell may instead be half of a number such as 1,5."""
    if len(body) < 2 or (grid.sizes[body] != size + 1).any() or grid.reach[body].max() <= size:
        return False
    first = grid.columns[0].take(body)
    if grid.separator == "," and matches(first, r"^-?\d+$").all():
        counts_up = len(body) > 4 and first.to_pylist() == [str(at + 1) for at in range(len(body))]
        if not counts_up and not any(holds_any(column.take(body), b".") for column in grid.columns):
            return False
    return len(first.unique()) == len(body)


def _misfits(grid: Grid, body: NDArray[np.intp], size: int) -> dict[int, str]:
    """The rows whose cells may have slid into the wrong columns. Between spaces, a gap leaves no trace."""
    too_long, too_short = grid.reach[body] > size, grid.sizes[body] < size
    found = body[too_long | (too_short & (grid.separator in ALIGNED))].tolist()
    usual = counted(size, "column")
    reasons = {at: f"it has {counted(grid.sizes[at], 'cell')} where the table has {usual}" for at in found}
    if len(found) > max(1, MISFIT_SHARE * len(body)) or len(found) == len(body):
        raise DataError(
            f"Line {grid.lines[found[0]]} does not fit: {reasons[found[0]]}, with the separator "
            f"“{SEPARATORS[grid.separator]}” ({counted(len(found), 'line')} in all). Name every column, "
            'put quotation marks around cells such as "1,5", or choose another separator.',
            "separator",
        )
    return reasons
