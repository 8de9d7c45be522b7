"""Text cells as classes or levels: which spellings are the same, and in what order they come."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from playground.data.arrow import compact
from playground.data.vocabulary import NEGATIONS, NEGATIVE, POSITIVE, SCALES, SYNONYMS
from playground.data.wording import fold, number_name, quote, quote_all, tidy

GENOTYPE = re.compile(r"(?:([a-z])/?\1)+", re.IGNORECASE)  # in AA, Aa and aa, letter case is the meaning
GRADE = re.compile(r"([a-f])([-−–+*]?)")


@dataclass(frozen=True, eq=False)
class Labels:
    codes: NDArray[np.integer]  # each cell's index into names; −1 where it has none
    names: tuple[str, ...]
    merged: tuple[tuple[str, ...], ...] = ()  # a name, then the other spellings that were read as it

    def counts(self, cases: NDArray[np.bool_ | np.int64] | None = None) -> dict[str, int]:
        """For each name that has any, its cells, or the cases that they stand for."""
        is_all = cases is None or (cases.dtype == bool and cases.all())
        sizes = np.bincount(self.codes + 1, None if is_all else cases, len(self.names) + 1)[1:]
        return {name: int(size) for name, size in zip(self.names, sizes, strict=True) if size}

    def only(self, names: Sequence[str]) -> "Labels":
        """The same cells with just these names, in this order."""
        place = {name: index for index, name in enumerate(names)}
        recode = np.array([*(place.get(name, -1) for name in self.names), -1])
        return Labels(compact(recode, len(names))[self.codes], tuple(names), self.merged)

    def merge_notes(self, where: object) -> list[str]:
        return [f"In {where}, {quote(one)} also stands for {quote_all(rest)}." for one, *rest in self.merged]


def number_labels(values: NDArray[np.floating]) -> Labels:
    distinct = np.unique(values[np.isfinite(values)])
    codes = compact(np.where(np.isnan(values), -1, np.searchsorted(distinct, values)), len(distinct))
    names = [number_name(value) for value in distinct.tolist()]
    return Labels(codes, tuple(names if len(set(names)) == len(names) else map(repr, distinct.tolist())))


def text_labels(spellings: Sequence[str], codes: NDArray[np.integer], missing: NDArray[np.bool_]) -> Labels:
    """Labels for a column whose cell i is spellings[codes[i]]; `missing` marks spellings."""
    tidied, uses = list(map(tidy, spellings)), np.bincount(codes, minlength=len(spellings))
    keys = {tidied[at]: fold(tidied[at]) for at in np.argsort(-uses, kind="stable") if not missing[at]}
    if all(map(GENOTYPE.fullmatch, keys.values())):
        keys = {spelling: spelling for spelling in keys}
    sides = synonym_sides(set(keys.values())) or ()
    groups: dict[object, list[str]] = {}  # the commonest spelling first, which names the label
    for spelling, key in keys.items():
        groups.setdefault(next((side for side in sides if key in side), key), []).append(spelling)
    spelt = {group[0]: tuple(group) for group in groups.values()}
    names = natural_order(spelt)
    places = {spelling: place for place, name in enumerate(names) for spelling in spelt[name]}
    recode = compact(np.array([places.get(spelling, -1) for spelling in tidied]), len(names))
    return Labels(recode[codes], tuple(names), tuple(group for group in spelt.values() if len(group) > 1))


def synonym_sides(keys: Collection[str]) -> tuple[frozenset[str], frozenset[str]] | None:
    """The two sides of a yes-or-no question, if the keys are spellings of them but for a stray word."""
    for no, yes in SYNONYMS:
        strays = set(keys) - no - yes
        has_both = not no.isdisjoint(keys) and not yes.isdisjoint(keys)
        if not strays or (has_both and len(strays) < 3 and all(key[1:2].isalpha() for key in strays)):
            return no, yes
    return None


def natural_order(names: Collection[str]) -> list[str]:
    """Lowest first; of two, the positive one last."""
    keys = {name: _spaced(name) for name in names}
    ordered = sorted(names, key=lambda name: _alphabetical(keys[name]))
    if len(names) == 2 and (max(map(len, names)) > 1 or are_opposites(*names)):  # F / M has no "false"
        ordered.sort(key=lambda name: _positivity(keys[name], keys.values()))
    grades = {name: found for name, key in keys.items() if (found := GRADE.fullmatch(key))}
    # With no F and no signs the letters may be groups, and with AB or O blood types.
    are_grades = any(grade[2] for grade in grades.values()) or {"e", "f"} & {*keys.values()} == {"f"}
    if len(grades) == len(names) and are_grades:
        merit = {"": 0, "+": 1, "*": 2}
        return sorted(names, key=lambda name: (-ord(grades[name][1]), merit.get(grades[name][2], -1)))
    scale = scale_of(names)
    return sorted(names, key=lambda name: scale.index(keys[name])) if scale else ordered


def scale_of(names: Collection[str]) -> tuple[str, ...] | None:
    return next((scale for scale in SCALES if all(_spaced(name) in scale for name in names)), None)


def are_opposites(first: str, second: str) -> bool:
    keys = _spaced(first), _spaced(second)
    negated = any(f"{prefix} {key}" in keys for prefix in NEGATIONS for key in keys)
    return negated or not (NEGATIVE.isdisjoint(keys) or POSITIVE.isdisjoint(keys))


def opposite_pair(sizes: Mapping[str, int]) -> tuple[str, ...]:
    """The commonest two labels such as Yes and No, unless all are steps of one scale."""
    pairs = [] if scale_of(sizes) else [pair for pair in combinations(sizes, 2) if are_opposites(*pair)]
    return max(pairs, key=lambda pair: sizes[pair[0]] + sizes[pair[1]], default=())


def _spaced(name: str) -> str:
    return re.sub(r"(?<=\w)[_-](?=\w)", " ", fold(name))


def _alphabetical(key: str) -> list[tuple[int, str]]:
    """So that "group 2" comes before "group 10"."""
    return [(len(part) if part.isdigit() else 1 << 30, part) for part in re.findall(r"\d+|\D+", key)]


def _positivity(key: str, pair: Collection[str]) -> int:
    if any(key in (f"{prefix} {other}", prefix + other) for prefix in NEGATIONS for other in pair):
        return -2
    return (key in POSITIVE) - (key in NEGATIVE or key.partition(" ")[0] in ("not", "no", "non"))
