"""From a file's bytes or pasted cells to a Table."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..arrow import Texts, flags, holds_any, matches, pc
from ..dataset import DataError, DroppedRow
from ..limits import check_rows, check_size
from ..options import Reading
from ..wording import counted, quote, quote_all
from .column import Column
from .grid import Grid, decode, split, split_again
from .header import Row, check_upright, column_names, find_start, is_value
from .separators import GAPS, SEPARATORS
from .table import Table
from .totals import summary_rows
from .workbook import is_workbook, read_sheet

START_ROWS = 60  # the column names are looked for among these
MISFIT_SHARE = 0.2  # when more rows than this do not fit the header, the fault is not in the rows
UNSAVED = (
    "The workbook has formulas with no saved values. Open it in a spreadsheet program, save it and try again."
)


def read_table(content: bytes | str, reading: Reading = Reading()) -> Table:
    """Read an uploaded file (bytes) or pasted cells (str)."""
    check_size(len(content))
    if reading.separator is not None and reading.separator not in SEPARATORS:
        names = ", ".join(SEPARATORS.values())
        raise DataError(f"{quote(reading.separator)} is not a separator. Choose from: {names}.", "separator")
    if isinstance(content, bytes) and is_workbook(content):
        return _read_workbook(content, reading)

    text, encoding = (
        (content.encode(errors="replace"), None)
        if isinstance(content, str)
        else decode(content, reading.encoding)
    )
    table = _lay_out(split(text, reading.separator), reading.header)
    notes = table.notes
    if encoding and not encoding.startswith(("ascii", "utf")):
        notes += (f"The text was read as {encoding}. If letters look wrong, choose another encoding.",)
    return replace(table, reading=replace(table.reading, encoding=encoding), notes=notes)


def _read_workbook(content: bytes, reading: Reading) -> Table:
    sheet = read_sheet(content, reading.sheet)
    others = [name for name in sheet.all_names if name != sheet.name]
    try:
        table = _lay_out(split(sheet.csv, ","), reading.header)
    except DataError as error:
        if not others:
            raise
        raise DataError(
            f"Sheet {quote(sheet.name)}: {error} The workbook also has {quote_all(others)}.", "sheet"
        ) from error
    notes: tuple[str, ...] = ()
    if others:
        notes += (f"The sheet {quote(sheet.name)} was read, and not {quote_all(others)}.",)
    if sheet.hidden:
        notes += (f"The sheet has hidden {sheet.hidden}, which were read like the others.",)
    if sheet.unsaved:
        if any(column.kind == "empty" for column in table.columns.values()):
            raise DataError(UNSAVED)
        notes += (UNSAVED,)
    used = replace(table.reading, sheet=sheet.name)
    return replace(table, reading=used, notes=notes + table.notes, sheets=sheet.all_names)


def _lay_out(grid: Grid, header: bool | None) -> Table:
    """Find the table inside a grid: its names, its columns and the rows that are cases."""
    grid = split_again(grid)
    reach = np.zeros(len(grid.lines), dtype=np.int16)  # the number of each row's last filled column
    for number, column in enumerate(grid.columns, 1):
        reach[_filled(column)] = number
    rows = np.flatnonzero(reach)
    if not len(rows):
        raise DataError("The file has only empty cells. Choose one with column names and rows of data.")
    check_rows(len(rows) - START_ROWS)

    prose = _prose_above(grid, rows[:START_ROWS])
    title, rows = quote(" ".join(grid.rows(rows[:1])[0])), rows[prose:]
    head = grid.rows(rows[:START_ROWS])
    if header is None:
        check_upright(head)
    start = find_start(head, grid.lines[rows[:START_ROWS]].tolist(), header)
    body = rows[start.data :]
    notes: list[str] = []
    dropped: list[DroppedRow] = []
    if titles := prose + (start.data if start.header is None else start.header):
        notes.append(f"Skipped {counted(titles, 'line')} above the table, starting with {title}.")

    if start.header is None:
        cells: Row = [""] * len(grid.columns)
        names, size = column_names(cells), int(np.bincount(grid.sizes[body]).argmax())
        notes.append(f"Line {grid.lines[body[0]]} is read as data, so the columns are named by number.")
    else:
        cells, size = head[start.header], int(grid.sizes[rows[start.header]])
        if _lacks_name_for_row_names(grid, body, size):
            cells, size = ["row names", *cells[:-1]], size + 1
            notes.append("The header is one name short, so the first column is read as row names.")
        above = head[start.header - 1] if start.header else ()
        names = column_names(cells, above if sum(map(bool, above)) > 1 else ())
        if start.data > start.header + 1:
            dropped.append(DroppedRow(int(grid.lines[rows[start.header + 1]]), "it holds units, not data"))
        repeats = _repeats_of(cells, grid, body)
        dropped += [DroppedRow(line, "it repeats the column names") for line in grid.lines[repeats].tolist()]
        body = np.setdiff1d(body, repeats, assume_unique=True) if len(repeats) else body

    body, misfits = _drop_misfits(grid, body, reach, size)
    if not len(body):
        raise DataError("The file has column names but no rows of data below them. Add the rows.")
    for index, column in enumerate(grid.columns):
        grid.columns[index] = _take(column, body)  # in place, so that a large file is never held twice
    columns = [
        Column(name, column, unnamed=start.header is not None and name in ("column 1", "row names"))
        for name, cell, column in zip(names, cells, grid.columns, strict=True)
        if cell or _filled(column).any()
    ]
    reading = Reading(header=start.header is not None, separator=grid.separator)
    table = Table({column.name: column for column in columns}, grid.lines[body], reading, tuple(notes))

    _check_one_table(table)
    totals, doubtful = summary_rows(columns)
    dropped += misfits + [DroppedRow(int(table.lines[at]), "it sums up other rows") for at in totals]
    check_rows(len(body) - len(totals))
    table = replace(table, dropped=tuple(dropped), doubtful=tuple(table.lines[doubtful].tolist()))
    return replace(table.edited(deleted=totals), before_edits=None) if totals else table


def _prose_above(grid: Grid, rows: NDArray[np.intp]) -> int:
    """How many of these rows are a paragraph, which the separator has cut into any number of pieces."""
    sizes, cells = grid.sizes[rows], grid.rows(rows)
    usual = np.bincount(sizes).argmax()
    for at in range(1, len(rows) - 1):
        is_apart = grid.separator in GAPS or rows[at] - rows[at - 1] > 1
        fits = sizes[at + 1] == usual and usual - sizes[at] in (0, 1) and 2 * (sizes[:at] == usual).sum() < at
        if is_apart and fits and not any(map(is_value, cells[at])) and any(map(is_value, cells[at + 1])):
            return at
    return 0


def _check_one_table(table: Table) -> None:
    """After an empty line, a row of new names above more numbers starts a table about something else."""
    after_gap = np.flatnonzero(np.diff(table.lines) > 1) + 1
    if not 0 < len(after_gap) <= 1 + len(table.lines) // 10:
        return
    numeric = [column for column in table.columns.values() if column.kind == "number"]
    starts = np.union1d(after_gap, after_gap + 1)  # it may have a title
    starts = starts[starts < len(table.lines) - 1]
    for column in numeric:
        unusable = column.unusable
        starts = starts[unusable[starts] & ~column.missing[starts] & ~unusable[starts + 1]]
    for at in starts.tolist() if numeric else ():
        names = [column.cell(at) for column in table.columns.values()]
        if len(set(names)) == len(names) and not any(re.match(r"\W*\d", name) for name in names):
            raise DataError(
                f"A second table seems to start on line {table.lines[at]}, with {quote_all(names)}. "
                "Keep one table in the file, or delete that line if the rows below belong to the first."
            )


def _filled(column: Texts) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(column)) > 0


def _take(column: Texts, rows: NDArray[np.intp]) -> Texts:
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    return column[rows[0] : rows[-1] + 1] if unbroken else column.take(rows)


def _lacks_name_for_row_names(grid: Grid, body: NDArray[np.intp], size: int) -> bool:
    """R writes tables so. With commas, the extra cell may instead be half of a number such as 1,5."""
    if len(body) < 2 or (grid.sizes[body] != size + 1).any():
        return False
    first = grid.columns[0].take(body)
    if grid.separator == "," and matches(first, r"^-?\d+$").all():
        counts_up = len(body) > 4 and first.to_pylist() == [str(at + 1) for at in range(len(body))]
        if not counts_up and not any(holds_any(column.take(body), b".") for column in grid.columns):
            return False
    first_is_unique = len(first.unique()) == len(body)
    return first_is_unique and all(_filled(column)[body].any() for column in grid.columns[: size + 1])


def _repeats_of(header: Row, grid: Grid, body: NDArray[np.intp]) -> NDArray[np.intp]:
    """Where files were joined end to end."""
    for name, column in zip(header, grid.columns, strict=True):
        if len(body):
            body = body[flags(pc.equal(column, name))[body]]
    return body if not all(name.isdigit() for name in header if name) else body[:0]


def _drop_misfits(
    grid: Grid, body: NDArray[np.intp], reach: NDArray[np.int16], size: int
) -> tuple[NDArray[np.intp], list[DroppedRow]]:
    """Drop the rows whose cells may have slid into the wrong columns."""
    misfit = reach[body] > size
    if grid.separator in GAPS:  # an empty cell leaves no trace between spaces
        misfit |= grid.sizes[body] < size
    dropped = [
        DroppedRow(line, f"it has {counted(cells, 'cell')} where the table has {counted(size, 'column')}")
        for line, cells in zip(
            grid.lines[body[misfit]].tolist(), grid.sizes[body[misfit]].tolist(), strict=True
        )
    ]
    if len(dropped) > max(1, MISFIT_SHARE * len(body)) or (dropped and misfit.all()):
        raise DataError(
            f"Line {dropped[0].line} does not fit: {dropped[0].reason} ({counted(len(dropped), 'line')} in "
            f"all, split at each {SEPARATORS[grid.separator].removesuffix('s')}). Give every column a name, "
            'put quotation marks around cells that hold the separator, as in "1,5", or choose another.',
            "separator",
        )
    return body[~misfit], dropped
