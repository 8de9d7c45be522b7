"""A file's cells under their column names, before any of them is a feature or a target."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrow import pa, pc
from ..dataset import Answer, DataError, DroppedRow
from ..edits import CellEdit
from ..limits import check_rows
from ..options import Reading
from ..wording import quote, require_name
from .column import Column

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

    @property
    def nbytes(self) -> int:
        """Roughly: the cells, and a number for each."""
        return sum(column.cells.nbytes + 8 * len(self.lines) for column in self.columns.values())

    def column(self, name: object, choice: str) -> Column:
        """The column that the caller means, whatever the spaces and letter case."""
        if isinstance(name, str) and name in self.columns:
            return self.columns[name]
        return self.columns[require_name(name, list(self.columns), "column", choice)]

    def ask(
        self, column: Column, at: int, question: str, choice: str, answers: Iterable[Answer] = ()
    ) -> DataError:
        """A question, or a refusal, that starts by pointing at a cell."""
        cell = quote(column.cell(at)) if column.cell(at) else "blank"
        return DataError(
            f"{quote(column.name)} is {cell} on line {self.lines[at]}. {question}", choice, answers
        )

    def edited(
        self,
        changed: Mapping[int, Mapping[str, object]] | None = None,
        added: Sequence[Mapping[str, object]] = (),
        deleted: Iterable[int] = (),
    ) -> "Table":
        """A copy with edits. Positions count this table's rows from 0; new rows get new line numbers."""
        count, gone = len(self.lines), list(deleted)
        edits = {int(position): row for position, row in (changed or {}).items()}
        if not all(0 <= position < count for position in [*edits, *gone]):
            raise DataError("An edit is for a row that the table does not have. Load the table again.")
        edits |= dict(enumerate(added, count))
        kept = np.delete(np.arange(count + len(added)), gone)
        check_rows(len(kept))

        columns = dict(self.columns)
        for name, column in self.columns.items():
            typed = {position: _as_text(row[name]) for position, row in edits.items() if name in row}
            if typed or added or gone:
                # Old cells, then one empty cell for new rows, then the typed ones.
                pool = pa.concat_arrays([column.cells, pa.array(["", *typed.values()])])
                source = np.minimum(np.arange(count + len(added)), count)
                source[list(typed)] = count + 1 + np.arange(len(typed))
                columns[name] = replace(column, cells=pc.utf8_trim_whitespace(pool.take(source[kept])))
        lines = np.concatenate([self.lines, self.last_line + 1 + np.arange(len(added))])
        return replace(self, columns=columns, lines=lines[kept], before_edits=self.original)

    @property
    def last_line(self) -> int:
        return max([int(self.lines.max(initial=0)), *(row.line for row in self.dropped)])

    def with_edits(self, edits: Sequence[CellEdit]) -> "Table":
        """The same by line, in order. Edits to lines or columns that the table lacks do nothing."""
        if not edits:
            return self
        typed: dict[int, dict[str, str]] = {}
        for edit in edits:
            typed.setdefault(edit.line, {}).update(edit.cells or ())
        removed, last = {edit.line for edit in edits if edit.cells is None}, self.last_line
        new = sorted(line for line in typed.keys() - removed if line > last)
        touched = np.flatnonzero(np.isin(self.lines, list(typed))).tolist()
        gone = np.flatnonzero(np.isin(self.lines, list(removed)))
        table = self.edited(
            {at: typed[self.lines[at]] for at in touched}, [typed[line] for line in new], gone
        )
        return replace(table, lines=np.append(np.delete(self.lines, gone), np.array(new, dtype=np.int64)))

    def numbers(self, column: Column, decimal: str | None) -> tuple[NDArray[np.floating], list[str]]:
        """A column's numbers once cells such as 1,234 are settled, and notes on how they were read."""
        if decimal is not None and decimal not in MARK_NAMES:
            raise DataError(f"The decimal mark is “.” or “,”, not {quote(decimal)}.", "decimal")
        values, name = column.numbers.values, quote(column.name)
        notes = [f"{name} is in {quote(column.numbers.unit)}."] if column.numbers.unit else []
        for mark, cells in column.numbers.unsure.items():
            first = int(cells.argmax())
            settled = decimal or self._decimal_mark(column)
            if settled is None:
                thousands = Answer("It marks thousands", {"decimal": "." if mark == "," else ","})
                answers = [Answer("It is the decimal mark", {"decimal": mark}), thousands]
                if _has_hundreds(column) or column.cell(first).endswith("0"):
                    answers.reverse()
                question = f"Is that {MARK_NAMES[mark]} the decimal mark, or does it mark thousands?"
                raise self.ask(column, first, question, "decimal", answers)
            if settled != mark:
                values = np.where(cells, np.rint(values * np.float64(1000)), values)
            if settled != "." or mark != "." or self.reading.separator != ",":
                meaning = "decimals" if settled == mark else "thousands"
                notes.append(
                    f"In {name}, the {MARK_NAMES[mark]} of {quote(column.cell(first))} marks {meaning}."
                )
        return values, notes

    def written(self, column: Column, value: float, decimal: str | None) -> str:
        """A number as a cell with this column's decimal mark, so that no other cell reads differently."""
        if value == round(value) and abs(value) < 1e15:
            return str(round(value))
        digits = np.format_float_positional(value)
        digits += "0" * (len(digits.partition(".")[2]) == 3)  # 1.234 could be a thousand and more
        return digits.replace(".", decimal or self._decimal_mark(column) or ".")

    def _decimal_mark(self, column: Column) -> str | None:
        """The mark that the column's other cells prove, or else the table's other columns."""
        proven = column.numbers.marks or self._proven_marks
        if len(proven) == 1:
            return next(iter(proven))
        # Tabs and semicolons also come from countries where 1.234 is a thousand and more.
        separator, as_read = self.reading.separator or "", self.original.columns.get(column.name, column)
        is_usual = set(column.numbers.unsure) == {"."} and separator in ",  " and not _has_hundreds(as_read)
        return "." if is_usual and (not proven or separator == ",") else None

    @cached_property
    def _proven_marks(self) -> frozenset[str]:
        numeric = (column for column in self.columns.values() if column.kind == "number")
        return frozenset(mark for column in numeric for mark in column.numbers.marks)


def _has_hundreds(column: Column) -> bool:
    """Beside 950, 1.200 may well be more."""
    values = column.numbers.values
    return any(values[cells].max() < 100 <= np.nanmax(values) for cells in column.numbers.unsure.values())


def _as_text(value: object) -> str:
    return "" if value is None or value != value else str(value)  # an editor clears a cell to None or NaN
