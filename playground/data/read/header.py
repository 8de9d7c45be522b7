"""Where a table starts: titles, the row of column names and a row of units."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from playground.data.read.column import DATE
from playground.data.read.grid import Grid
from playground.data.read.numerals import NUMERAL
from playground.data.read.separators import ALIGNED
from playground.data.vocabulary import COLUMN_WORDS, MISSING, NEGATIVE, POSITIVE, UNITS
from playground.data.wording import tidy, words

START_ROWS = 60  # the column names are looked for among these
SAMPLE_ROWS = 30  # the last of those, which show what the columns hold
DATA_ROWS_TO_BE_SURE = 3
UNIT_LIKE = re.compile(r"\(.*\)|\[.*\]|[-=:+ ]{3,}|\w+/\w+|(in|per|out of) .*", re.IGNORECASE)


def find_start(grid: Grid, positions: NDArray[np.intp], header: bool | None) -> tuple[int, int, list[str]]:
    """Where among these rows the table starts, where its data starts, and its column names if it has any."""
    rows, sizes = grid.rows(positions), grid.sizes[positions]
    sampled = range(max(1, len(rows) - SAMPLE_ROWS), len(rows))
    samples = ([rows[at][column].lower() for at in sampled] for column in range(len(grid.columns)))
    values = [Counter(cell for cell in sample if cell not in MISSING) for sample in samples]
    numeric = [2 * sum(map(_is_value, each.elements())) >= each.total() > 0 or not sampled for each in values]
    width = sum(2 * each.total() >= len(sampled) for each in values)
    is_prose = (sizes > np.median(sizes)) & (grid.separator in ALIGNED)
    after_gap = np.diff(grid.lines[positions], prepend=len(grid.lines)) > 1

    def votes(at: int) -> list[int]:
        return [_vote(*each, at in sampled) for each in zip(rows[at], values, numeric, strict=True)]

    def likeness(at: int) -> tuple[int, ...]:
        """To a row of names: the signs of one, the weightiest first."""
        row, is_remark = rows[at], re.match("#.|.*:$", rows[at][0]) is not None
        fills = min(len(set(_names(rows, at)) - {""}), width), min(sum(map(bool, row)), width)
        is_other = is_prose[at] or all(map(_is_unit, row))
        return *fills, not is_other, after_gap[at], _familiar(row), not is_remark

    wide = (at for at, row in enumerate(rows) if sum(map(bool, row)) >= max(min(width, 2), width / 2))
    first = next(wide, 0)
    # The first row gets the benefit of the doubt, since a name may be a number or a label.
    named = [cell for cell, vote in zip(rows[first], votes(first), strict=True) if vote > 0]
    on_numbers = set(compress(votes(first), numeric)) - {0}
    enough_votes = sum(votes(first)) >= (1 if on_numbers == {-1} else 0)
    opens = header or _familiar(named) or on_numbers == {1} or enough_votes
    candidates, data_rows = ([first], 0) if opens else ([], 1)
    for at in wide:
        if data_rows == DATA_ROWS_TO_BE_SURE:
            break
        if min(votes(at)) < 0 or not any(votes(at)):
            data_rows += not is_prose[at]
        elif after_gap[at] or not (data_rows and candidates):
            candidates, data_rows = [*candidates, at], 0

    if header is False or not candidates:
        first = next(at for at, row in enumerate(rows) if at == first or any(map(_is_value, row)))
        return first, first, []
    best = max(candidates, key=likeness)
    below = [_is_unit(cell) for row in rows[best + 1 : best + 2] for cell in row if cell]
    has_units = 2 * sum(below) >= len(below) > 0 and min(votes(best + 1)) >= 0
    return best, best + 1 + has_units, _names(rows, best)


def _names(rows: Sequence[Sequence[str]], at: int) -> list[str]:
    """A gap takes the name above it, which is where merged cells leave it."""
    above = rows[at - 1] if at and sum(map(bool, rows[at - 1])) > 1 else rows[at]
    return [tidy(cell) or tidy(upper) for cell, upper in zip(rows[at], above, strict=True)]


def _vote(cell: str, values: Counter[str], numeric: bool, is_counted: bool) -> int:
    """1 if the cell looks like this column's name, −1 if like one of its values, 0 if either."""
    if (key := cell.lower()) in MISSING:
        return 0
    if numeric:
        return -1 if _is_value(cell) else 1
    if values[key] > is_counted:
        return -1
    return int(2 * len(values) <= values.total() and key not in NEGATIVE | POSITIVE)


def _is_value(cell: str) -> bool:
    return bool(re.match(NUMERAL, cell) or DATE.fullmatch(cell))


def _familiar(row: Sequence[str]) -> int:
    return sum(not COLUMN_WORDS.isdisjoint(words(cell)) for cell in row)


def _is_unit(cell: str) -> bool:
    return cell.lower() in UNITS or (cell.lower() not in MISSING and bool(UNIT_LIKE.fullmatch(cell)))
