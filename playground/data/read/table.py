"""A file's cells under their column names, before any of them is a feature or a target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from playground.data.arrow import pa
from playground.data.dataset import Answer, DataError, DroppedRow
from playground.data.edits import CellEdit
from playground.data.limits import check_rows
from playground.data.options import Reading
from playground.data.read.column import Column, Position
from playground.data.read.separators import ALIGNED
from playground.data.wording import quote

MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True, eq=False)
class Table:
    columns: Mapping[str, Column]
    lines: NDArray[np.int64]  # each row's line in the file
    reading: Reading  # what was used
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    dropped: tuple[DroppedRow, ...] = ()  # lines inside the table that are not cases, such as totals
    doubtful: tuple[int, ...] = ()  # lines that may be such
    before_edits: "Table | None" = None

    @property
    def original(self) -> "Table":
        """Evidence comes from the file, so that a row typed by hand raises no question."""
        return self.before_edits or self

    @cached_property
    def cells(self) -> pd.DataFrame:
        """All cells as text, indexed by line. The frame shares the columns' memory."""
        texts = {name: pd.arrays.ArrowExtensionArray(column.cells) for name, column in self.columns.items()}
        return pd.DataFrame(texts, index=pd.Index(self.lines, name="line"), copy=False)

    def ask(self, column: Column, at: Position, text: str, choice: str, *answers: Answer) -> DataError:
        """A question, or a refusal, that starts by pointing at a cell."""
        cell = quote(column.cell(at)) if column.cell(at) else "blank"
        return DataError(f"{column} is {cell} on line {self.lines[at]}. {text}", choice, answers)

    @property
    def last_line(self) -> int:
        return max([int(self.lines.max(initial=0)), *(row.line for row in self.dropped)])

    def with_edits(self, edits: Sequence[CellEdit]) -> "Table":
        """A copy with these edits, in order. Edits to lines or columns that the table lacks do nothing."""
        if not edits:
            return self
        named, removed = np.array([e.line for e in edits]), [e.line for e in edits if e.cells is None]
        lines = np.append(self.lines, np.unique(named[named > self.last_line]))
        lines = lines[~np.isin(lines, removed)]
        check_rows(len(lines))
        present = [edit for edit, found in zip(edits, np.isin(named, lines), strict=True) if found]
        columns, is_same = dict(self.columns), np.array_equal(lines, self.lines)
        for name, column in self.columns.items():
            typed = {e.line: text.strip() for e in present for of, text in e.cells or () if of == name}
            if typed or not is_same:
                # Old cells, then one empty cell for new rows, then the typed ones.
                places = self.lines.searchsorted(lines)
                places[lines.searchsorted(list(typed))] = len(self.lines) + 1 + np.arange(len(typed))
                pool = pa.concat_arrays([column.cells, pa.array(["", *typed.values()])])
                columns[name] = replace(column, cells=pool.take(places))
        return replace(self, columns=columns, lines=lines, before_edits=self.original)

    def without(self, lines: Sequence[int], reason: str) -> "Table":
        gone = [DroppedRow(line, reason) for line in self.lines[np.isin(self.lines, lines)].tolist()]
        table = self.with_edits([CellEdit(row.line) for row in gone])
        return replace(table, dropped=(*self.dropped, *gone)) if gone else self

    def numbers(self, column: Column, decimal: str | None) -> tuple[NDArray[np.floating], list[str]]:
        """A column's numbers once cells such as 1,234 are settled, and notes on how they were read."""
        if decimal is not None and decimal not in MARK_NAMES:
            raise DataError(f"The decimal mark is “.” or “,”, not {quote(decimal)}.", "decimal")
        values = column.numbers.values
        notes = [f"{column} is in {quote(column.numbers.unit)}."] if column.numbers.unit else []
        for mark, cells in column.numbers.unsure.items():
            first, settled = cells.argmax(), decimal or self._decimal_mark(column)
            if settled is None:
                raise self._ask_about_mark(column, first, mark)
            if settled != mark:
                values = np.where(cells, np.rint(values * np.float64(1000)), values)
            if settled != "." or mark != "." or self.reading.separator != ",":
                cell, meaning = quote(column.cell(first)), "decimals" if settled == mark else "thousands"
                notes.append(f"In {column}, the {MARK_NAMES[mark]} of {cell} marks {meaning}.")
        return values, notes

    def written(self, column: Column, value: float, decimal: str | None) -> str:
        """A number as a cell with this column's decimal mark, so that no other cell reads differently."""
        if value == round(value) and abs(value) < 1e15:
            return str(round(value))
        digits = np.format_float_positional(value)
        digits += "0" * (len(digits.partition(".")[2]) == 3)  # 1.234 could be a thousand and more
        return digits.replace(".", decimal or self._decimal_mark(column) or ".")

    def _ask_about_mark(self, column: Column, at: Position, mark: str) -> DataError:
        decimals = Answer("It is the decimal mark", {"decimal": mark})
        thousands = Answer("It marks thousands", {"decimal": "." if mark == "," else ","})
        seems_large = _has_hundreds(column) or column.cell(at).endswith("0")
        answers = (thousands, decimals) if seems_large else (decimals, thousands)
        question = f"Is that {MARK_NAMES[mark]} the decimal mark, or does it mark thousands?"
        return self.ask(column, at, question, "decimal", *answers)

    def _decimal_mark(self, column: Column) -> str | None:
        """The mark that the column's other cells prove, or else the table's other columns."""
        numeric = (other for other in self.columns.values() if other.kind == "number")
        proven = column.numbers.marks or {mark for other in numeric for mark in other.numbers.marks}
        if len(proven) == 1:
            return next(iter(proven))
        # Tabs and semicolons also come from countries where 1.234 is a thousand and more.
        separator, as_read = self.reading.separator, self.original.columns.get(column.name, column)
        only_points = set(column.numbers.unsure) == {"."}
        is_usual = only_points and separator in (",", *ALIGNED) and not _has_hundreds(as_read)
        return "." if is_usual and (not proven or separator == ",") else None


def _has_hundreds(column: Column) -> bool:
    """Beside 950, 1.200 may well be more."""
    values = column.numbers.values
    return any(values[cells].max() < 100 <= np.nanmax(values) for cells in column.numbers.unsure.values())
