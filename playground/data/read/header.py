"""Where a table starts: titles, the row of column names and a row of units."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..vocabulary import COLUMN_WORDS, MISSING, NEGATIVE, POSITIVE, UNITS
from ..wording import tidy, words
from .column import DATE
from .grid import Grid
from .numerals import NUMERAL
from .separators import GAPS

START_ROWS = 60  # the column names are looked for among these
SAMPLE_ROWS = 30  # the last of those, which show what the columns hold
DATA_ROWS_TO_BE_SURE = 3
UNIT_LIKE = re.compile(r"\(.*\)|\[.*\]|[-=:+ ]{3,}|\w+/\w+|(in|per|out of) .*", re.IGNORECASE)


class Start(NamedTuple):
    titles: int  # how many rows stand above the table
    data: int  # the position of its first row of data
    names: list[str]  # empty if it has no header


def find_start(grid: Grid, positions: NDArray[np.intp], header: bool | None) -> Start:
    """The header is the row most like names among those above the first run of data."""
    rows, sizes = grid.rows(positions), grid.sizes[positions]
    first_sampled = max(1, len(rows) - SAMPLE_ROWS)
    samples = [[row[at].lower() for row in rows[first_sampled:]] for at in range(len(grid.columns))]
    values = [Counter(cell for cell in sample if cell not in MISSING) for sample in samples]
    numeric = [2 * sum(map(_is_value, each.elements())) >= max(each.total(), 1) for each in values]
    width = sum(2 * each.total() >= len(rows) - first_sampled for each in values)

    def votes(at: int) -> list[int]:
        own = at >= first_sampled
        return [_vote(*each, own) for each in zip(rows[at], values, numeric, strict=True)]

    def likeness(at: int) -> tuple[int, ...]:
        names = set(filter(None, _names(rows, at)))
        is_remark = rows[at][0].endswith(":") or re.match("#.", rows[at][0]) is not None
        fills = min(len(names), width), min(sum(map(bool, rows[at])), width), not is_prose[at]
        return *fills, not all(map(_is_unit, rows[at])), after_gap[at], _familiar(rows[at]), not is_remark

    is_prose = (sizes > np.median(sizes)) & (grid.separator in GAPS)
    after_gap = np.diff(grid.lines[positions], prepend=len(grid.lines)) > 1
    wide = [at for at, row in enumerate(rows) if sum(map(bool, row)) >= max(min(width, 2), width / 2)] or [0]
    candidates = (
        wide[:1] if header or _opens_with_names(rows[wide[0]], votes(wide[0]), values, numeric) else []
    )
    data_rows = 1 - len(candidates)
    for at in wide[1:]:
        if min(votes(at)) < 0 or not any(votes(at)):
            data_rows += not is_prose[at]
            if data_rows == DATA_ROWS_TO_BE_SURE:
                break
        elif after_gap[at] or not (data_rows and candidates):
            candidates, data_rows = [*candidates, at], 0

    if header is False or not candidates:
        first = next(at for at, row in enumerate(rows) if at == wide[0] or any(map(_is_value, row)))
        return Start(first, first, [])
    best = max(candidates, key=likeness)
    below = [_is_unit(cell) for row in rows[best + 1 : best + 2] for cell in row if cell]
    has_units = 2 * sum(below) >= len(below) > 0 and min(votes(best + 1)) >= 0
    return Start(best, best + 1 + has_units, _names(rows, best))


def _names(rows: Sequence[Sequence[str]], at: int) -> list[str]:
    """A gap takes the name above it, which is where merged cells leave it."""
    above = rows[at - 1] if at and sum(map(bool, rows[at - 1])) > 1 else rows[at]
    return [tidy(cell) or tidy(upper) for cell, upper in zip(rows[at], above, strict=True)]


def _vote(cell: str, values: Counter[str], numeric: bool, is_counted: bool) -> int:
    """1 if the cell looks like this column's name, −1 if like one of its values, 0 if either."""
    key = cell.lower()
    if key in MISSING or (re.fullmatch(r"(19|20)\d\d", key) and all(len(value) != 4 for value in values)):
        return 0
    if numeric:
        return -1 if _is_value(cell) else 1
    if values[key] > is_counted:
        return -1
    return int(2 * len(values) <= values.total() and key not in NEGATIVE | POSITIVE)


def _opens_with_names(
    row: Sequence[str], votes: list[int], values: list[Counter[str]], numeric: list[bool]
) -> bool:
    """The first row gets the benefit of the doubt, since a name may be a number or a label."""
    if not any(values):
        return not any(map(_is_value, row))
    if list(row) == [str(at) for at in range(len(row))]:  # as pandas names its columns
        return any(
            len(v) == 2 and v.total() > 4 and cell not in v for cell, v in zip(row, values, strict=True)
        )
    on_numbers = {vote for vote, is_numeric in zip(votes, numeric, strict=True) if is_numeric}
    named = _familiar([cell for cell, vote in zip(row, votes, strict=True) if vote > 0])
    return bool(named) or on_numbers == {1} or sum(votes) >= (-1 in on_numbers and 1 not in on_numbers)


def _is_value(cell: str) -> bool:
    return bool(re.match(NUMERAL, cell) or DATE.fullmatch(cell))


def _familiar(row: Sequence[str]) -> int:
    return sum(not COLUMN_WORDS.isdisjoint(words(cell)) for cell in row)


def _is_unit(cell: str) -> bool:
    return cell.lower() in UNITS or (cell.lower() not in MISSING and bool(UNIT_LIKE.fullmatch(cell)))
