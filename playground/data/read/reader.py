"""From a file's bytes or pasted cells to a Table."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..arrow import flags, holds_any, matches, pc
from ..dataset import DataError, DroppedRow
from ..limits import check_rows, check_size
from ..options import Reading
from ..wording import counted, quote, quote_all
from .column import Column
from .grid import Grid, decode, split
from .header import START_ROWS, find_start
from .separators import GAPS, SEPARATORS
from .table import Table
from .totals import without_totals
from .workbook import is_workbook, read_sheet

MISFIT_SHARE = 0.2  # when more rows than this do not fit the header, the fault is not in the rows
UNSAVED = (
    "The workbook has formulas with no saved values. Open it in a spreadsheet program, save it and try again."
)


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
    sheet = read_sheet(content, reading.sheet)
    name, others = quote(sheet.name), quote_all(name for name in sheet.all_names if name != sheet.name)
    notes = [f"The sheet {name} was read, and not {others}."] if others else []
    notes += [f"The sheet has hidden {sheet.hidden}, which were read like the others."] * bool(sheet.hidden)
    try:
        table = _lay_out(split(sheet.csv, ","), replace(reading, sheet=sheet.name), notes)
    except DataError as error:
        if not others:
            raise
        raise DataError(f"Sheet {name}: {error} The workbook also has {others}.", "sheet") from error
    if sheet.unsaved and any(column.kind == "empty" for column in table.columns.values()):
        raise DataError(UNSAVED)
    return replace(table, notes=table.notes + (UNSAVED,) * sheet.unsaved, sheets=sheet.all_names)


def _lay_out(grid: Grid, reading: Reading, notes: list[str]) -> Table:
    """Find the table inside a grid: its names, its columns and the rows that are cases."""
    rows = np.flatnonzero(grid.reach)
    if not len(rows):
        raise DataError("The file has only empty cells. Choose one with column names and rows of data.")
    check_rows(len(rows) - START_ROWS)
    start = find_start(grid, rows[:START_ROWS], reading.header)
    body, names = rows[start.data :], start.names
    if start.titles:
        title = quote(" ".join(grid.rows(rows[:1])[0]))
        notes.append(f"Skipped {counted(start.titles, 'line')} above the table, starting with {title}.")
    if not len(body):
        raise DataError("The file has column names but no rows of data below them. Add the rows.")
    size = int(grid.sizes[rows[start.titles]] if names else np.bincount(grid.sizes[body]).argmax())
    if not names:
        notes.append(f"Line {grid.lines[body[0]]} is read as data, so the columns are named by number.")
    elif _lacks_name_for_row_names(grid, body, size):
        names, size = ["row names", *names[:-1]], size + 1
        notes.append("The header is one name short, so the first column is read as row names.")

    reasons = dict.fromkeys(rows[start.titles + 1 : start.data].tolist(), "it holds units, not data")
    reasons |= _misfits(grid, body, size) | dict.fromkeys(_repeats(grid, body, names), "it repeats the names")
    body = body[~np.isin(body, list(reasons))]
    if not len(body):
        raise DataError("The file has column names but no rows of data below them. Add the rows.")
    columns = _take_columns(grid, body, names)
    reading = replace(reading, header=bool(names), separator=grid.separator)
    dropped = tuple(DroppedRow(int(grid.lines[at]), reason) for at, reason in reasons.items())
    table = Table(columns, grid.lines[body], reading, tuple(notes), dropped=dropped)
    _check_one_table(table)
    table = without_totals(table)
    check_rows(len(table.lines))
    return table


def _take_columns(grid: Grid, body: NDArray[np.intp], names: list[str]) -> dict[str, Column]:
    """Under unique names. It empties the grid as it goes, so that a large file is never held twice."""
    columns: dict[str, Column] = {}
    is_unbroken = body[-1] - body[0] + 1 == len(body)
    for number, given in enumerate(names or [""] * len(grid.columns), 1):
        cells = grid.columns.pop(0)
        cells = cells[body[0] : body[-1] + 1] if is_unbroken else cells.take(body)
        name, copy = given or f"column {number}", 1
        while name.casefold() in map(str.casefold, columns):
            name = f"{given or f'column {number}'} ({(copy := copy + 1)})"
        if given or pc.max(pc.binary_length(cells)).as_py():
            is_index = bool(names) and name in ("column 1", "row names")
            columns[name] = Column(name, cells, is_index)
    return columns


def _check_one_table(table: Table) -> None:
    """After an empty line, a row of new names above more numbers starts a table about something else."""
    after_gap = np.flatnonzero(np.diff(table.lines) > 1) + 1
    if not 0 < len(after_gap) <= 1 + len(table.lines) // 10:
        return
    numeric = [column for column in table.columns.values() if column.kind == "number"]
    starts = np.intersect1d([after_gap, after_gap + 1], np.arange(len(table.lines) - 1))  # or after a title
    for column in numeric:
        starts = starts[
            (column.unusable & ~column.missing & ~column.odd)[starts] & ~column.unusable[starts + 1]
        ]
    if numeric and len(starts):
        names = quote_all(column.cell(starts[0]) for column in table.columns.values())
        raise DataError(
            f"A second table seems to start on line {table.lines[starts[0]]}, with {names}. "
            "Keep one table in the file, or delete that line if the rows below belong to the first."
        )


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


def _repeats(grid: Grid, body: NDArray[np.intp], names: list[str]) -> list[int]:
    """The header again, where files were joined end to end."""
    for name, column in zip(names, grid.columns, strict=False):
        body = body[flags(pc.equal(column, name))[body]] if len(body) else body
    return [] if all(name.isdigit() for name in names if name) else body.tolist()


def _misfits(grid: Grid, body: NDArray[np.intp], size: int) -> dict[int, str]:
    """The rows whose cells may have slid into the wrong columns. Between spaces, a gap leaves no trace."""
    found = body[(grid.reach[body] > size) | ((grid.sizes[body] < size) & (grid.separator in GAPS))].tolist()
    usual = counted(size, "column")
    reasons = {at: f"it has {counted(grid.sizes[at], 'cell')} where the table has {usual}" for at in found}
    if len(found) > max(1, MISFIT_SHARE * len(body)) or len(found) == len(body):
        raise DataError(
            f"Line {grid.lines[found[0]]} does not fit: {reasons[found[0]]} ({counted(len(found), 'line')} "
            "in "
            f"all, split at each {SEPARATORS[grid.separator].removesuffix('s')}). Give every column a name, "
            'put quotation marks around cells that hold the separator, as in "1,5", or choose another.',
            "separator",
        )
    return reasons
