"""Numbers as people write them: 1,5 and 1.234,5, 45%, $1,200, 3 h, 7 / 10, 1:30."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from playground.data.arrow import Texts, holds_any, matches, pa, pc
from playground.data.vocabulary import UNITS
from playground.data.wording import words
from playground.engine import Floats

LARGEST = 1e100  # beyond this, sums of squares overflow
HEAD = 64  # cells that show what a column is like
GAPS = ("", "NA", "?")
CURRENCIES = ("$", "r$", "€", "£", "¥", "₹")
CLOCK = "h:mm"

# However such a cell is written (1h30, 2-, (3), <5, ½), someone meant a number by it.
NUMBER_LIKE = r"^\PL*\pN"
PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
# One mark, then three digits: a decimal mark or a thousands separator?
TWO_WAYS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_POINT, _COMMA = (  # groups of two are the Indian way: 1,23,456
    rf"(?:\d+|[1-9]\d{{0,2}}(?:[{other}'’ ]\d{{2,3}})*[{other}'’ ]\d{{3}})(?:[{mark}]\d*)?|[{mark}]\d+"
    for mark, other in (".,", ",.")
)
NUMERAL = (
    r"^'?(?P<sign>[-+−–]?) ?(?P<currency>R?\$|[€£¥₹])? ?(?P<minus>-?)"
    rf"(?:(?P<point>{_POINT})|(?P<comma>{_COMMA}))(?P<power>[eE][-+]?\d+)? ?(?P<unit>:[0-5]\d(?::[0-5]\d)?"
    r"|(?:/|(?:out )?[a-z]{2,3} ) ?\d{1,3}|[%$€£¥₹]|[A-Za-z°µÀ-ӿ一-鿿][A-Za-z/.À-ӿ一-鿿]{0,14})?$"
)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column's numbers, with NaN wherever a cell holds none."""

    values: NDArray[np.floating]
    marks: frozenset[str] = frozenset()  # decimal marks that some cell proves
    unsure: dict[str, NDArray[np.bool_]] = field(default_factory=dict)  # cells such as 1,234, by their mark
    unit: str = ""
    odd: NDArray[np.bool_] | None = None  # cells unlike the other numbers, such as 30 min among hours


def parse_plain(cells: Texts) -> Numbers | None:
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
    texts = spellings
    if holds_any(texts, b"\xc2\xe2\xef"):  # narrow spaces and wide digits; but 10² must not become 102
        texts = pc.utf8_normalize(pc.replace_substring_regex(texts, r"\p{No}", "^"), "NFKC")
    is_plain = matches(texts, PLAIN)
    at = np.flatnonzero(~is_plain & matches(texts, NUMERAL))
    if not len(at) and not is_plain.any():
        return Numbers(np.broadcast_to(np.nan, len(codes)))  # takes no memory
    values, units = np.full(len(texts), np.nan), np.full(len(texts), "", dtype=object)
    values[is_plain] = pc.cast(texts.filter(is_plain), pa.float64()).to_numpy()
    is_comma, unit = np.zeros(len(texts), dtype=bool), ""
    if len(at):
        values[at], units[at], is_comma[at], digits = _undress(texts.take(at))
        texts = pc.replace_with_mask(texts, pa.array(np.isin(np.arange(len(texts)), at)), digits)
        unit, in_unit = _usual_unit(values, units, name)
        values[~in_unit] = np.nan
    is_number = ~np.isnan(values)
    two_ways = matches(texts, TWO_WAYS) & is_number
    unsure = {mark: two_ways & matches(texts, f"[{mark}]") for mark in ".,"}
    values[unsure[","]] /= 1000  # until it is settled, the mark counts as a decimal mark
    proof = matches(texts, "[.,]") & ~two_ways & is_number
    marks = frozenset(mark for mark, cells in ((".", ~is_comma), (",", is_comma)) if (proof & cells).any())
    open_cases = {mark: cells[codes] for mark, cells in unsure.items() if cells.any() and marks != {mark}}
    odd = ~is_number & (matches(spellings, NUMBER_LIKE) | (units != ""))
    return Numbers(_usable(values)[codes], marks, open_cases, unit, odd[codes] if odd.any() else None)


def _undress(texts: Texts) -> tuple[Floats, NDArray[np.object_], NDArray[np.bool_], Texts]:
    """Each numeral's value, its unit, whether its decimal mark is a comma, and its digits as written."""
    sign, currency, minus, point, comma, power, unit = pc.extract_regex(texts, NUMERAL).flatten()
    join = pc.binary_join_element_wise
    bare = join(pc.replace_substring(point, ",", ""), pc.replace_substring(comma, ".", ""), power, "")
    for old, new in ((",", "."), (" ", ""), ("'", ""), ("’", "")):
        bare = pc.replace_substring(bare, old, new)
    values = np.array(pc.cast(bare, pa.float64()))
    dress = join(currency, unit, "").dictionary_encode()
    written, which = dress.dictionary.to_pylist(), np.asarray(dress.indices)
    clocks = [re.findall(r":(\d\d)", text) for text in written]
    values += np.array([sum(int(n) / 60**place for place, n in enumerate(c, 1)) for c in clocks])[which]
    values[matches(join(sign, minus, ""), "[-−–]")] *= -1
    units = np.array([_unit(text) for text in written], dtype=object)[which]
    return values, units, np.asarray(pc.not_equal(comma, "")), join(point, comma, "")


def _unit(written: str) -> str:
    unit = re.sub(r"\.$|(?<=\w\w)s$|(?<=/) ", "", written.lower())
    return CLOCK if unit.startswith(":") else {"hr": "h", "hour": "h", "minute": "min"}.get(unit, unit)


def _usual_unit(values: Floats, units: NDArray[np.object_], name: str) -> tuple[str, NDArray[np.bool_]]:
    """The column's unit, and the numerals that are in it: 30 min among hours is not 30."""
    found, bare = Counter(units[units != ""].tolist()), (units == "") & ~np.isnan(values)
    named = {*map(_unit, words(name)), *CURRENCIES}
    for unit in found:
        if unit.replace(CLOCK, "h") in named:
            return unit, bare | (units == unit)
    if "%" in found and (np.abs(values[bare]) > 1).any():  # 80 is 80%, but 0.8 may be too
        return "%", (units == "%") | (bare & ((np.abs(values) > 1) | (values == 0)))
    unit = max(found, key=found.__getitem__, default="")
    are_codes = len(found) > 1 and UNITS.isdisjoint(found) and unit[0] != "/"  # 10A and 10B, 1st and 2nd
    if are_codes or found[unit] <= np.count_nonzero(values[bare]):
        return "", bare
    return unit, (units == unit) | (values == 0)


def _usable(values: Floats) -> NDArray[np.floating]:
    """Without infinities, and in half the memory where that loses nothing."""
    if not -LARGEST <= values.min() <= values.max() <= LARGEST:
        values = np.where(np.abs(values) <= LARGEST, values, np.nan)
    with np.errstate(over="ignore"):
        small = values.astype(np.float32)
    return small if ((small == values) | np.isnan(values)).all() else values
