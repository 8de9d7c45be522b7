"""One column of text, and all that can be worked out from it alone. Each answer is computed once."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from playground.data.arrow import Texts, compact, matches, pa, pc
from playground.data.limits import MAX_CLASSES
from playground.data.read.labels import Labels, number_labels, synonym_sides, text_labels
from playground.data.read.numerals import HEAD, PLAIN, Numbers, parse_any, parse_plain
from playground.data.vocabulary import MISSING
from playground.data.wording import fold, quote, words

Position = int | np.intp
Kind = Literal["number", "text", "date", "empty"]

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d{1,3}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt)?([-+]\d\d?:?(\d\d)?)?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{4}|\d\d)|\d{4}-[01]\d"
    rf"|\d\d?[-. ]+{_MONTH}([-, ]+\d{{2,4}})?|{_MONTH}[- ]\d\d?(,? \d{{4}})?"
)
DATE = re.compile(rf"({_DAY})(,?[ t]{_TIME})?|{_TIME}", re.IGNORECASE)
TRIMMED = ".\xad\u200b\u2060\ufeff"  # a full stop, or nothing visible

# Far more spellings than any choice of classes or levels has; such a column is never read label by label.
MAX_SPELLINGS = 1_000


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # in the file
    cells: Texts
    is_index: bool = False  # the header leaves it blank, as pandas and R do their row names
    real: frozenset[str] = frozenset()  # cells that the user vouches for, such as NA for Namibia
    read_as: Kind | None = None  # the user's word on its kind
    renamed: str = ""

    @property
    def shown(self) -> str:
        return self.renamed or self.name

    def __str__(self) -> str:
        """As messages name it."""
        return quote(self.shown)

    def cell(self, position: Position) -> str:
        return str(self.cells[position].as_py())

    def holding(self, written: str) -> NDArray[np.bool_]:
        """The cells that say this. 999 also finds 999.0."""
        found = np.asarray(pc.equal(pc.utf8_lower(self.cells), written.strip().lower()))
        return found | (self.numbers.values == np.float64(written)) if re.match(PLAIN, written) else found

    def meaning(self, meanings: Sequence[tuple[str, str]]) -> "Column":
        """With cells replaced by what they stand for."""
        cells = self.cells
        for written, meant in meanings:
            if written != meant and (found := self.holding(written)).any():
                cells = pc.if_else(pa.array(found), meant, cells)
        real = frozenset(meant.lower() for _, meant in meanings if meant)
        return self if cells is self.cells and not real else replace(self, cells=cells, real=real)

    @cached_property
    def words(self) -> list[str]:
        return words(self.name)

    @cached_property
    def numbers(self) -> Numbers:
        return parse_plain(self.cells) or parse_any(*self.spellings, self.name)

    @cached_property
    def spellings(self) -> tuple[Texts, NDArray[np.integer]]:
        """The different texts, and each cell's index into them."""
        encoded = self.cells.dictionary_encode()
        return encoded.dictionary, compact(np.asarray(encoded.indices), len(encoded.dictionary))

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        gaps: NDArray[np.bool_] = np.isnan(self.numbers.values)
        if 2 * np.count_nonzero(gaps) >= len(gaps):
            return self._are_missing(self.spellings[0]).take(self.spellings[1])
        if not gaps.any():
            return np.broadcast_to(False, len(gaps))  # takes no memory
        gaps[gaps] = self._are_missing(self.cells.filter(gaps))  # spared the search for its spellings
        return gaps

    @property
    def odd(self) -> NDArray[np.bool_]:
        """Cells that are numbers in another dress than the rest, such as 30 min, 1h30 or 3+."""
        return np.broadcast_to(False, len(self.cells)) if self.numbers.odd is None else self.numbers.odd

    @property
    def has_steps(self) -> bool:
        """Whether the odd cells are all such as 2-, 3+ or 18-25, which are levels and not slips."""
        return bool(matches(self.cells.filter(self.odd), r"^\d+ ?([-+−–] ?\d*|or more)$|^[<>≤≥]").all())

    @property
    def unusable(self) -> NDArray[np.bool_]:
        return np.isnan(self.numbers.values) if self.kind == "number" else self.missing

    @cached_property
    def kind(self) -> Kind:
        is_number = np.isfinite(self.numbers.values)
        is_text = ~is_number & ~self.missing
        numbers, texts = np.count_nonzero(is_number), np.count_nonzero(is_text)
        if not texts:
            return "number" if numbers else "empty"
        if self.read_as and (numbers or self.read_as != "number"):
            return self.read_as
        head = self.cells.take(np.flatnonzero(is_text)[:HEAD]).to_pylist()
        if texts > numbers and 2 * sum(bool(DATE.fullmatch(cell)) for cell in head) > len(head):
            return "date"
        is_mostly_numbers = numbers and numbers + 2 * np.count_nonzero(self.odd) >= texts
        return "number" if is_mostly_numbers and not self._has_words_as_levels() else "text"

    @cached_property
    def distinct(self) -> int:
        """How many different values the column has."""
        if self.kind == "number":
            ordered = np.sort(self.numbers.values)  # NaN comes last, and is never greater
            return 1 + int(np.count_nonzero(ordered[1:] > ordered[:-1]))
        spellings = len(self.spellings[0])
        return spellings if spellings > MAX_SPELLINGS else len(self.labels.names)

    @cached_property
    def labels(self) -> Labels:
        if self.kind == "number":
            return number_labels(self.numbers.values)
        texts, codes = self.spellings
        return text_labels(texts.to_pylist(), codes, self._are_missing(texts))

    @cached_property
    def is_whole(self) -> bool:
        values = self.numbers.values
        return self.kind == "number" and bool(((values == np.rint(values)) | self.unusable).all())

    def faults(self, positions: NDArray[np.intp], problem: str = "which is not a plain number") -> list[str]:
        """Why these cells, which hold no usable value, hold none."""
        cells, name = self.cells.take(positions).to_pylist(), str(self)
        return [
            f"{name} is missing" if is_missing else f"{name} is {quote(cell)}, {problem}"
            for cell, is_missing in zip(cells, self.missing[positions].tolist(), strict=True)
        ]

    def _are_missing(self, texts: Texts) -> NDArray[np.bool_]:
        keys = pc.utf8_trim(pc.utf8_lower(texts), TRIMMED)
        is_sign = np.asarray(pc.equal(texts, "+")).any()  # then − is one too
        return np.asarray(pc.is_in(keys, pa.array(MISSING - self.real - ({"-"} if is_sign else set()))))

    def _has_words_as_levels(self) -> bool:
        """Whether other cells are values in their own right, as in 1, 0, Yes or 0, 1, 2, 3+."""
        if self.odd.any():
            return self.has_steps and len(self.spellings[0]) <= min(MAX_CLASSES, len(self.cells) / 2)
        is_word = np.isnan(values := self.numbers.values) & ~self.missing
        if not np.isin(values[~np.isnan(values)], range(5)).all():
            return False
        uses = Counter(map(fold, self.cells.filter(is_word).to_pylist()))
        return synonym_sides(uses) is not None or max(uses.values()) > max(1, len(self.cells) / 10)
