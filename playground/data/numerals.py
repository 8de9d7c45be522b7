"""Numbers as people write them: 1,5 and 1.234,5, (12), 45%, $1,200, 3 h."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrow import Texts, flags, pa, pc
from .vocabulary import UNITS
from .wording import tidy, words

LARGEST = 1e100  # beyond this, sums of squares overflow
HEAD = 64  # cells that show what a column is like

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
    if len(text) > 60:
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
        mark: float(f"0{re.sub(r'[^0-9]', '', match[1])}.{match[2] or ''}{parts['exponent'] or ''}")
        for mark, pattern in GROUPED.items()
        if (match := pattern.fullmatch(parts["digits"]))
    }
    if not readings or len(signs) > 1:
        return None
    value = min(readings.values()) * (-1 if signs and signs != ["+"] else 1)
    mark = next(iter(readings)) if len(readings) == 1 else ""
    unsure = parts["digits"][-4] if len(set(readings.values())) > 1 else ""
    return Numeral(value, mark, unsure, (parts["unit"] or parts["currency"] or "").lower().rstrip("."))


def parse_clean(cells: Texts) -> Numbers | None:
    """The quick way, for a column of plain numbers with no gaps; None for any other."""
    head = cells[:HEAD].to_pylist()
    if not all(re.match(PLAIN, cell) for cell in head):
        return None
    try:
        values = pc.cast(cells, pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    if any("." in cell and not re.match(TWO_WAYS, cell) for cell in head):
        return Numbers(_usable(values), frozenset("."))
    return None if flags(pc.match_substring(cells, ".")).any() else Numbers(_usable(values))


def parse_any(spellings: Texts, codes: NDArray[np.int32], name: str) -> Numbers:
    """The numbers of a column whose cell i is spellings[codes[i]]."""
    dotted = pc.replace_substring(spellings, ",", ".")
    plain = flags(pc.match_substring_regex(dotted, PLAIN))
    values = np.full(len(spellings), np.nan)
    values[plain] = pc.cast(dotted.filter(plain), pa.float64()).to_numpy()

    two_ways = flags(pc.match_substring_regex(spellings, TWO_WAYS))
    marked = {mark: plain & flags(pc.match_substring(spellings, mark)) for mark in ".,"}
    marks = {mark for mark, cells in marked.items() if (cells & ~two_ways).any()}
    unsure = {mark: cells & two_ways for mark, cells in marked.items()}

    units: dict[str, list[int]] = {}
    dressed = np.flatnonzero(~plain)
    dressed = dressed[flags(pc.match_substring_regex(spellings.take(dressed), NUMBER_LIKE))]
    for index, text in zip(dressed.tolist(), spellings.take(dressed).to_pylist(), strict=True):
        if numeral := parse_numeral(text):
            values[index] = numeral.value
            marks.update(numeral.mark)
            if numeral.unsure:
                unsure[numeral.unsure][index] = True
            if numeral.unit:
                units.setdefault(_singular(numeral.unit), []).append(index)

    unit = _keep_one_unit(values, units, np.bincount(codes, minlength=len(values)), name) if units else ""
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
    values = np.where(np.abs(values) <= LARGEST, values, np.nan)
    with np.errstate(over="ignore"):
        small = values.astype(np.float32)
    return small if (small == values).all() else values
