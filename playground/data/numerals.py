"""Numbers as people write them: 1,5 and 1.234,5, (12), 45%, $1,200, 3 h."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrow import Texts, flags, holds_any, pa, pc
from .vocabulary import UNITS
from .wording import tidy, words

LARGEST = 1e100  # beyond this, sums of squares overflow
HEAD = 64  # cells that show what a column is like
FEW_SPELLINGS = 200  # up to here, reading each in Python is quicker than setting up whole-column patterns
GAPS = ("", "NA", "?")

PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
# One mark, then three digits: a decimal mark or a thousands separator?
TWO_WAYS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
# A quick sieve, so that a column of names or codes costs no Python.
NUMBER_LIKE = r"^[^\pL\pN]*(R\$)?[^\pL\pN]*\pN[^\pL:/@]*([eE][-+]?\d+)?[^\pN]*$"
DRESSED = re.compile(
    r"'?(?P<open>\()?(?P<sign>[-+])? ?(?P<currency>R?\$|[€£¥₹])? ?(?P<late_sign>[-+])?"
    r"(?P<digits>[0-9][0-9.,' ]*?|[.,][0-9]+)(?P<exponent>[eE][-+]?[0-9]+)?(?P<end_sign>-)?"
    r" ?(?P<unit>[%$€£¥₹]|°?[^\W\d_]{1,12}(?:/[^\W\d_]{1,8})?\.?|°)?(?(open)\))"
)
# By decimal mark. Groups of two are the Indian way: 1,23,456.
GROUPED = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{2,3}})*[{other}' ]\d{{3}})(?:[{mark}](\d*))?")
    for mark, other in (".,", ",.")
}
PUNCTUATION = str.maketrans("−–’", "--'")
NO_GROUPING = str.maketrans("", "", ".,' ")
TO_SHAPE = str.maketrans("23456789", "1" * 8)
NOT_DIGITS = re.compile("[^0-9]+")
INTRICATE = re.compile(r"[eE][-+−–]?[0-9]|[^\x00-\x7f€£¥₹°−\xa0\u202f]")  # an exponent, or maybe other digits
EXACT_DIGITS = 14
CURRENCIES = {"$", "r$", "€", "£", "¥", "₹"}


class Numeral(NamedTuple):
    value: float
    mark: str  # the decimal mark that the writing proves, or ""
    unsure: str  # the mark in a number such as 1,234, which `value` takes as a decimal mark; or ""
    unit: str


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column's numbers, with NaN wherever a cell holds none."""

    values: NDArray[np.floating]
    marks: frozenset[str] = frozenset()  # decimal marks that some cell proves
    unsure: dict[str, NDArray[np.bool_]] = field(default_factory=dict)  # cells such as 1,234, by their mark
    unit: str = ""


def parse_numeral(text: str) -> Numeral | None:
    if len(text) > 80:
        return None
    if not text.isascii():
        if any(unicodedata.category(character) == "No" for character in text):
            return None  # normalising would turn 10² into 102
        text = unicodedata.normalize("NFKC", tidy(text)).translate(PUNCTUATION)
    parts = DRESSED.fullmatch(text)
    if parts is None:
        return None
    signs = [parts[name] for name in ("open", "sign", "late_sign", "end_sign") if parts[name]]
    readings = {
        mark: float(f"0{match[1].translate(NO_GROUPING)}.{match[2] or ''}{parts['exponent'] or ''}")
        for mark, pattern in GROUPED.items()
        if (match := pattern.fullmatch(parts["digits"]))
    }
    if not readings or len(signs) > 1:
        return None
    value = min(readings.values()) * (-1 if signs and signs != ["+"] else 1)
    mark = next(iter(readings)) if len(readings) == 1 else ""
    unsure = parts["digits"][-4] if len(set(readings.values())) > 1 else ""
    return Numeral(value, mark, unsure, (parts["unit"] or parts["currency"] or "").lower().rstrip("."))


def parse_numerals(texts: Iterable[str]) -> Iterator[Numeral | None]:
    """The same for many, and sooner: $2,345.67 is read like $1,111.11, so each shape is studied once."""

    @cache
    def study(shape: str) -> tuple[Numeral, float] | None:
        """What the shape's digits must be divided by, where that gives the value exactly."""
        numeral, digits = parse_numeral(shape), NOT_DIGITS.sub("", shape)
        if not (numeral and numeral.value and len(digits) <= EXACT_DIGITS) or INTRICATE.search(shape):
            return None
        return numeral, float(round(int(digits) / numeral.value))

    for text in texts:
        if known := study(text.translate(TO_SHAPE)):
            (_, mark, unsure, unit), divisor = known
            yield Numeral(int(NOT_DIGITS.sub("", text)) / divisor, mark, unsure, unit)
        else:
            yield parse_numeral(text)


def parse_clean(cells: Texts) -> Numbers | None:
    """The quick way, for plain numbers with one decimal mark and perhaps gaps; None for any other column."""
    head = [cell for cell in cells[:HEAD].to_pylist() if cell not in GAPS]
    if not head or not all(re.match(PLAIN, cell.replace(",", ".")) for cell in head):
        return None
    marks = frozenset(mark for cell in head for mark in ".," if mark in cell and not re.match(TWO_WAYS, cell))
    if marks != {"."} and holds_any(cells, b"."):
        return None
    if marks == {","}:
        cells = pc.replace_substring(cells, ",", ".")
    for has_gaps in (False, True):
        with suppress(pa.ArrowInvalid):
            known = pc.if_else(pc.is_in(cells, pa.array(GAPS)), None, cells) if has_gaps else cells
            values = pc.cast(known, pa.float64(), memory_pool=pa.system_memory_pool())
            return Numbers(_usable(values.to_numpy(zero_copy_only=False)), marks)
    return None


def parse_any(spellings: Texts, codes: NDArray[np.integer], name: str) -> Numbers:
    """The numbers of a column whose cell i is spellings[codes[i]]."""
    values = np.full(len(spellings), np.nan)
    marks: set[str] = set()
    unsure = {mark: np.zeros(len(spellings), dtype=bool) for mark in ".,"}
    left = np.arange(len(spellings))
    if len(spellings) > FEW_SPELLINGS:
        left = left[flags(pc.match_substring_regex(spellings, NUMBER_LIKE))]
        for mark in ".,":
            pattern = PLAIN.replace(r"\.", f"[{mark}]")
            is_plain = flags(pc.match_substring_regex(spellings.take(left), pattern))
            plain, left = left[is_plain], left[~is_plain]
            texts = spellings.take(plain)
            values[plain] = pc.cast(pc.replace_substring(texts, mark, "."), pa.float64()).to_numpy()
            unsure[mark][plain] = flags(pc.match_substring_regex(texts, TWO_WAYS))
            if (flags(pc.match_substring(texts, mark)) & ~unsure[mark][plain]).any():
                marks.add(mark)

    units: dict[str, list[int]] = {}
    for index, numeral in zip(left.tolist(), parse_numerals(spellings.take(left).to_pylist()), strict=True):
        if numeral:
            values[index] = numeral.value
            marks.update(numeral.mark)
            if numeral.unsure:
                unsure[numeral.unsure][index] = True
            if numeral.unit:
                units.setdefault(_singular(numeral.unit), []).append(index)

    unit = _keep_one_unit(values, units, np.bincount(codes, minlength=len(values)), name) if units else ""
    if np.isnan(values).all():
        return Numbers(np.broadcast_to(np.nan, len(codes)))  # takes no memory
    open_cases = {mark: cells[codes] for mark, cells in unsure.items() if cells.any() and marks != {mark}}
    return Numbers(_usable(values)[codes], frozenset(marks), open_cases, unit)


def _keep_one_unit(
    values: NDArray[np.float64], units: dict[str, list[int]], counts: NDArray[np.intp], name: str
) -> str:
    """Name the column's unit, and blank the values in any other: "30 min" among hours is not 30."""
    uses = Counter({unit: int(counts[indices].sum()) for unit, indices in units.items()})
    unit, used = uses.most_common(1)[0]
    bare = np.isfinite(values)
    bare[[index for indices in units.values() for index in indices]] = False
    usual = 2 * used > counts[np.isfinite(values)].sum()

    if unit == "%" and bare.any():
        # Beside 45%, a bare 80 is a percentage, but a bare 0.8 may be one or a fraction.
        fractions = bare & (np.abs(values) <= 1) & (values != 0)
        accepted = usual or bool(np.abs(values[bare]).max() > 1)
        if usual:
            values[fractions] = np.nan
    elif len(units) > 1 and unit not in UNITS | CURRENCIES:
        accepted = False  # codes such as 10A and 10B, or 1st and 2nd
    else:
        accepted = usual or unit in CURRENCIES or unit in map(_singular, words(name))
    for other, indices in units.items():
        if not (accepted and other == unit):
            values[indices] = np.nan
    return unit if accepted else ""


def _singular(unit: str) -> str:
    unit = unit.removesuffix("s") if len(unit) > 2 else unit
    return "h" if unit in ("hr", "hour") else unit


def _usable(values: NDArray[np.float64]) -> NDArray[np.floating]:
    """Without infinities, and in half the memory where that loses nothing."""
    if not -LARGEST <= values.min() <= values.max() <= LARGEST:
        values = np.where(np.abs(values) <= LARGEST, values, np.nan)
    with np.errstate(over="ignore"):
        small = values.astype(np.float32)
    return small if ((small == values) | np.isnan(values)).all() else values
