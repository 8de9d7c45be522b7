"""One column of text, and all that can be worked out from it alone. Each answer is computed once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..arrow import Texts, compact, flags, matches, pa, pc
from ..limits import MAX_CLASSES
from ..vocabulary import MISSING, REGIONS
from ..wording import fold, quote, words
from .labels import Labels, number_labels, synonym_sides, text_labels
from .numerals import HEAD, PLAIN, Numbers, parse_any, parse_plain

Kind = Literal["number", "text", "date", "empty"]

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d{1,3}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt)?([-+]\d\d?:?(\d\d)?)?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{4}|\d\d)|\d{4}-[01]\d"
    rf"|\d\d?[-. ]+{_MONTH}([-, ]+\d{{2,4}})?|{_MONTH}[- ]\d\d?(,? \d{{4}})?"
)
DATE = re.compile(rf"({_DAY})(,?[ t]{_TIME})?|{_TIME}", re.IGNORECASE)

# Far more spellings than any choice of classes or levels has; such a column is never read label by label.
MAX_SPELLINGS = 1_000
STRAY_TEXT_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Texts
    unnamed: bool = False  # the header leaves it blank, as pandas does its index
    real: frozenset[str] = frozenset()  # cells that the user vouches for, such as NA for Namibia
    read_as: Kind | None = None  # the user's word on its kind

    def meaning(self, meanings: Sequence[tuple[str, str]]) -> "Column":
        """With cells replaced by what they stand for. 999 also finds 999.0."""
        cells = self.cells
        for written, meant in meanings:
            found = flags(pc.equal(pc.utf8_lower(self.cells), written.strip().lower()))
            if re.match(PLAIN, written):
                found |= self.numbers.values == np.float64(written)
            if written != meant and found.any():
                cells = pc.if_else(pa.array(found), meant, cells)
        real = frozenset(meant.lower() for _, meant in meanings if meant)
        return self if cells is self.cells and not real else replace(self, cells=cells, real=real)

    def cell(self, position: int) -> str:
        return str(self.cells[position].as_py())

    @cached_property
    def words(self) -> list[str]:
        return words(self.name)

    @cached_property
    def numbers(self) -> Numbers:
        return parse_plain(self.cells) or parse_any(self.spellings, self.codes, self.name)

    @cached_property
    def spellings(self) -> Texts:
        return self._dictionary[0]

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        gaps: NDArray[np.bool_] = np.isnan(self.numbers.values)
        if 2 * np.count_nonzero(gaps) >= len(gaps):
            return self._missing_spellings.take(self.codes)
        if not gaps.any():
            return np.broadcast_to(False, len(gaps))  # takes no memory
        gaps[gaps] = _are_missing(self.cells.filter(gaps), self.real)  # spared the search for its spellings
        return gaps

    @cached_property
    def kind(self) -> Kind:
        is_number = np.isfinite(self.numbers.values)
        is_text = ~is_number & ~self.missing
        numbers, texts = np.count_nonzero(is_number), np.count_nonzero(is_text)
        if not texts:
            return "number" if numbers else "empty"
        if self.read_as and (numbers or self.read_as != "number"):
            return self.read_as
        odd = np.count_nonzero(self.odd)
        if numbers and numbers + odd >= texts - odd and not self._mixes_numbers_into_levels(is_text):
            return "number"
        head = self.cells.take(np.flatnonzero(~self.missing)[:HEAD]).to_pylist()
        return "date" if 2 * sum(bool(DATE.fullmatch(cell)) for cell in head) > len(head) else "text"

    @property
    def odd(self) -> NDArray[np.bool_]:
        """Cells that are numbers in another dress than the rest, such as 30 min or 3+."""
        return flags(pc.is_in(self.cells, pa.array(self.numbers.odd, pa.string())))

    @property
    def unusable(self) -> NDArray[np.bool_]:
        return np.isnan(self.numbers.values) if self.kind == "number" else self.missing

    @cached_property
    def distinct(self) -> int:
        """How many different values the column has."""
        if self.kind == "number":
            ordered = np.sort(self.numbers.values)  # NaN comes last, and is never greater
            return 1 + int(np.count_nonzero(ordered[1:] > ordered[:-1]))
        return len(self.spellings) if len(self.spellings) > MAX_SPELLINGS else len(self.labels.names)

    @cached_property
    def labels(self) -> Labels:
        if self.kind == "number":
            return number_labels(self.numbers.values)
        return text_labels(self.spellings.to_pylist(), self.codes, self._missing_spellings)

    @cached_property
    def is_whole(self) -> bool:
        values = self.numbers.values
        return self.kind == "number" and bool(((values == np.rint(values)) | self.unusable).all())

    def faults(self, positions: NDArray[np.intp]) -> list[str]:
        """Why these cells, which hold no usable value, hold none."""
        cells = self.cells.take(positions).to_pylist()
        missing = self.missing[positions].tolist()
        name = quote(self.name)
        return [
            f"{name} is missing" if is_missing else f"{name} is {quote(cell)}, which is not a plain number"
            for cell, is_missing in zip(cells, missing, strict=True)
        ]

    @property
    def codes(self) -> NDArray[np.integer]:
        """Each cell's index into the spellings."""
        return self._dictionary[1]

    @cached_property
    def _dictionary(self) -> tuple[Texts, NDArray[np.integer]]:
        encoded = self.cells.dictionary_encode()
        return encoded.dictionary, compact(np.asarray(encoded.indices), len(encoded.dictionary))

    @cached_property
    def _missing_spellings(self) -> NDArray[np.bool_]:
        return _are_missing(self.spellings, self.real)

    def _mixes_numbers_into_levels(self, is_text: NDArray[np.bool_]) -> bool:
        """Whether the words are values in their own right, as in 0, 1, 2, 3+ or 1, 0, Yes, and not slips."""
        if len(self.spellings) > MAX_CLASSES:
            return False
        keys = [fold(cell) for cell in self.spellings.filter(~self._missing_spellings).to_pylist()]
        if synonym_sides(keys) and sum(key.isalpha() and synonym_sides([key]) is not None for key in keys):
            return True
        if 2 * len(keys) > len(self.cells):
            return False
        if matches(self.cells.filter(is_text), r"^\d+ ?(\+|[-−–] ?\d*|or more)$|^[<>≤≥]").all():
            return True
        values = np.unique(self.numbers.values[~is_text & ~self.missing])
        are_codes = len(values) <= 4 and values[0] in (0, 1) and (np.diff(values) == 1).all()
        is_common = np.bincount(self.codes[is_text]).max() > max(1, STRAY_TEXT_SHARE * len(self.cells))
        return bool(are_codes and is_common and not self.numbers.odd)


def _are_missing(texts: Texts, real: frozenset[str]) -> NDArray[np.bool_]:
    keys = pc.utf8_lower(texts)
    marks = set(MISSING)
    if len(keys) <= MAX_SPELLINGS:
        present = set(keys.to_pylist())
        marks |= {key for key in present if fold(key) in MISSING}
        marks -= {"-"} if "+" in present else set()
        marks -= {"na"} if present & REGIONS else set()
    return flags(pc.is_in(keys, pa.array(marks - real)))
