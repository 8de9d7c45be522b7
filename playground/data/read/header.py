"""Where a table starts: titles, the row of column names and a row of units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..dataset import DataError
from ..vocabulary import COLUMN_WORDS, KNOWN_LABELS, MEASURES, MISSING, OUTCOMES, UNITS
from ..wording import fold, quote_all, tidy, words
from .column import DATE
from .numerals import NUMERAL

Row = Sequence[str]

DATA_ROWS_TO_BE_SURE = 3
PROFILE_ROWS = 30
UNIT_LIKE = re.compile(r"\(.*\)|\[.*\]|[-=:+ ]{3,}|\w+/\w+|(in|per|out of) .*", re.IGNORECASE)


class Start(NamedTuple):
    header: int | None  # positions among the rows that were given
    data: int


@dataclass(frozen=True)
class Profile:
    """What a column's cells are like, judged by rows well inside the table."""

    used: bool
    numeric: bool
    values: Counter[str]

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Profile":
        filled = [cell for cell in cells if cell.lower() not in MISSING]
        numeric = 2 * sum(map(is_value, filled)) >= max(len(filled), 1)
        return cls(2 * len(filled) >= len(cells), numeric, Counter(map(str.lower, filled)))

    def vote(self, cell: str, among_sample: bool) -> int:
        """1 if the cell looks like this column's name, −1 if like one of its values, 0 if either."""
        key = cell.lower()
        if key in MISSING:
            return 0
        if self.numeric:
            if re.fullmatch(r"(19|20)\d\d", cell) and not any(len(value) == 4 for value in self.values):
                return 0
            return -1 if is_value(cell) else 1
        if self.values[key] > among_sample:
            return -1
        return int(2 * len(self.values) <= self.values.total() and key not in KNOWN_LABELS)


def find_start(rows: Sequence[Row], lines: Sequence[int], header: bool | None) -> Start:
    """Find the column names and the first row of data among a file's first rows that are not empty."""
    sampled = range(max(1, len(rows) - PROFILE_ROWS), len(rows))
    profiles = [Profile.of([rows[at][column] for at in sampled]) for column in range(len(rows[0]))]
    width = sum(profile.used for profile in profiles)

    best: int | None = None
    wide_rows: list[int] = []
    data_rows = 0
    for at, row in enumerate(rows):
        if not _is_wide(row, width):
            continue
        wide_rows.append(at)
        if not _looks_like_names(row, profiles, at in sampled, first=len(wide_rows) == 1):
            data_rows += 1
            if data_rows == DATA_ROWS_TO_BE_SURE:
                break
        elif best is None or _replaces(row, rows[best], lines[at] - lines[at - 1] > 1, data_rows):
            best, data_rows = at, 0

    first = wide_rows[0] if wide_rows else 0
    if best is None and header:
        best = first
    if best is None or header is False:
        # Without names above it, a sparse first row is still data if it holds a value.
        while first and any(map(is_value, rows[first - 1])):
            first -= 1
        return Start(None, first)
    has_units = best + 1 < len(rows) and _holds_units(rows[best + 1], profiles)
    return Start(best, best + 1 + has_units)


def check_upright(rows: Sequence[Row]) -> None:
    """Refuse a table that lies on its side, with its names down the first column."""
    first_column = [row[0] for row in rows]
    if not len(set(first_column)) == len(rows) < len(rows[0]):
        return
    number_rows = (row for row in rows if all(map(is_value, filter(None, row[1:]))))
    if any(MEASURES.intersection(words(row[0])) for row in number_rows) and any(
        OUTCOMES.intersection(words(name)) for name in first_column[1:]
    ):
        raise DataError(
            f"The names {quote_all(first_column)} run down the first column. Transpose the table, so that "
            "they run along the first row and each case has a row of its own.",
            "header",
        )


def column_names(header: Row, above: Row = ()) -> list[str]:
    """Tidy and unique names. A gap takes the name above it, which is where merged cells leave it."""
    names: dict[str, str] = {}
    for index, cell in enumerate(header):
        base = tidy(cell) or (tidy(above[index]) if above else "") or f"column {index + 1}"
        name, copy = base, 1
        while name.casefold() in names:
            copy += 1
            name = f"{base} ({copy})"
        names[name.casefold()] = name
    return list(names.values())


def is_value(cell: str) -> bool:
    return bool(re.match(NUMERAL, cell) or DATE.fullmatch(cell))


def _is_remark(row: Row) -> bool:
    return (row[0].startswith("#") and row[0] != "#") or row[0].endswith(":")


def _is_wide(row: Row, width: int) -> bool:
    """Titles and "Course: Maths" lines fill few of the table's columns."""
    filled = [cell for cell in row if cell]
    if _is_remark(row) and len(filled) < width:
        return False
    return len(filled) >= min(width, 2) and 2 * len(filled) >= width


def _looks_like_names(row: Row, profiles: Sequence[Profile], among_sample: bool, first: bool) -> bool:
    votes = [profile.vote(cell, among_sample) for profile, cell in zip(profiles, row, strict=True)]
    if not first:
        return sum(votes) > 0 and min(votes) >= 0
    if _counts_columns(row, profiles):
        return True
    if any(vote > 0 and fold(cell) in COLUMN_WORDS for vote, cell in zip(votes, row, strict=True)):
        return True
    on_numbers = [vote for vote, profile in zip(votes, profiles, strict=True) if profile.numeric]
    if on_numbers and min(on_numbers) > 0 and not any(map(_has_number, row)):
        return True
    if not any(profile.values for profile in profiles):
        return not any(map(is_value, row))
    return sum(votes) > 0 or (sum(votes) == 0 and (-1 not in on_numbers or 1 in on_numbers))


def _has_number(cell: str) -> bool:
    return bool(re.search(r"(^|\s)\d", cell))


def _counts_columns(row: Row, profiles: Sequence[Profile]) -> bool:
    """0, 1, 2, as pandas names its columns, where those cannot all be values."""
    cells = [(cell, profile) for cell, profile in zip(row, profiles, strict=True) if cell]
    return [cell for cell, _ in cells] == [str(index) for index in range(len(cells))] and any(
        len(profile.values) == 2 and profile.values.total() > 4 and cell not in profile.values
        for cell, profile in cells
    )


def _replaces(row: Row, earlier: Row, after_gap: bool, data_rows_between: int) -> bool:
    """Whether a later row of words is the true header, and the earlier one a title or group names."""
    names, earlier_names = ({fold(cell) for cell in cells if cell} for cells in (row, earlier))
    if names == earlier_names or (data_rows_between and not after_gap):
        return False
    fills_gap = any(cell and not above for cell, above in zip(row, earlier, strict=True))
    if len(names) > len(earlier_names) or (fills_gap and not after_gap and not any(map(_is_unit, row))):
        return True
    if _is_remark(earlier) and 2 * len(names) >= len(earlier_names):
        return _familiar_names(row) >= _familiar_names(earlier)
    return len(names) == len(earlier_names) and (after_gap or _familiar_names(row) > _familiar_names(earlier))


def _familiar_names(row: Row) -> int:
    return sum(not COLUMN_WORDS.isdisjoint(words(cell)) for cell in row)


def _is_unit(cell: str) -> bool:
    key = cell.lower()
    return key in UNITS or (key not in MISSING and bool(UNIT_LIKE.fullmatch(cell)))


def _holds_units(row: Row, profiles: Sequence[Profile]) -> bool:
    votes = [profile.vote(cell, among_sample=True) for profile, cell in zip(profiles, row, strict=True)]
    filled = [cell for cell in row if cell]
    return min(votes) >= 0 and 2 * sum(map(_is_unit, filled)) >= len(filled)
