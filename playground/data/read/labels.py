"""Text cells as classes or levels: which spellings are the same, and in what order they come."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrow import compact
from ..vocabulary import NEGATIONS, NEGATIVE, POSITIVE, SCALES, SYNONYMS
from ..wording import fold, number_name, quote, quote_all, tidy

GENOTYPE = re.compile(r"(?:([a-z])/?\1)+", re.IGNORECASE)  # in AA, Aa and aa, letter case is the meaning
GRADE = re.compile(r"([a-f])([-−–+*]?)")


@dataclass(frozen=True, eq=False)
class Labels:
    codes: NDArray[np.integer]  # each cell's index into names; −1 where it has none
    names: tuple[str, ...]
    merged: tuple[tuple[str, ...], ...] = ()  # a name, then the other spellings that were read as it

    def counts(self, rows: NDArray[np.bool_] | None = None) -> NDArray[np.intp]:
        codes = self.codes if rows is None or rows.all() else self.codes[rows]
        return np.bincount(codes + 1, minlength=len(self.names) + 1)[1:]

    def only(self, names: Sequence[str]) -> "Labels":
        """The same cells with just these names, in this order."""
        if tuple(names) == self.names:
            return self
        place = {name: index for index, name in enumerate(names)}
        recode = np.array([*(place.get(name, -1) for name in self.names), -1])
        return Labels(compact(recode, len(names))[self.codes], tuple(names), self.merged)

    def present(self, rows: NDArray[np.bool_]) -> list[str]:
        return [name for name, count in zip(self.names, self.counts(rows), strict=True) if count]

    def merge_notes(self, where: str) -> list[str]:
        return [
            f"In {where}, the label {quote(name)} also stands for {quote_all(others)}."
            for name, *others in self.merged
        ]


def number_labels(values: NDArray[np.floating]) -> Labels:
    distinct = np.unique(values[np.isfinite(values)])
    codes = compact(np.where(np.isnan(values), -1, np.searchsorted(distinct, values)), len(distinct))
    names = [number_name(value) for value in distinct.tolist()]
    return Labels(codes, tuple(names if len(set(names)) == len(names) else map(repr, distinct.tolist())))


def text_labels(spellings: Sequence[str], codes: NDArray[np.integer], missing: NDArray[np.bool_]) -> Labels:
    """Labels for a column whose cell i is spellings[codes[i]]; `missing` marks spellings."""
    uses = np.bincount(codes, minlength=len(spellings))
    keys = {index: fold(spellings[index]) for index in np.argsort(-uses, kind="stable") if not missing[index]}
    if all(map(GENOTYPE.fullmatch, keys.values())):
        keys = {index: tidy(spellings[index]) for index in keys}
    sides = synonym_sides(set(keys.values())) or ()
    groups: dict[object, list[int]] = {}
    for index, key in keys.items():
        groups.setdefault(next((side for side in sides if key in side), key), []).append(int(index))
    by_name = {tidy(spellings[group[0]]): group for group in groups.values()}
    names = natural_order(by_name)
    recode = np.full(len(spellings), -1, dtype=np.intp)
    for place, name in enumerate(names):
        recode[by_name[name]] = place
    spelt = (tuple(dict.fromkeys(tidy(spellings[index]) for index in by_name[name])) for name in names)
    return Labels(
        compact(recode, len(names))[codes], tuple(names), tuple(group for group in spelt if len(group) > 1)
    )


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
    keys = {name: fold(name) for name in names}
    ordered = sorted(names, key=lambda name: _alphabetical(keys[name]))
    if len(ordered) == 2 and (lean := _lean(*(keys[name] for name in ordered))):
        return ordered[::lean]
    grades = {name: found for name, key in keys.items() if (found := GRADE.fullmatch(key))}
    # With no F and no signs the letters may be groups, and with AB or O blood types.
    if len(grades) == len(names) and (
        any(g[2] for g in grades.values()) or {"e", "f"} & {*keys.values()} == {"f"}
    ):
        merit = {"": 0, "+": 1, "*": 2}
        return sorted(names, key=lambda name: (-ord(grades[name][1]), merit.get(grades[name][2], -1)))
    if scale := scale_of(keys.values()):
        return sorted(names, key=lambda name: scale.index(_spaced(keys[name])))
    return ordered


def negative_first(names: Sequence[str]) -> list[str]:
    """Ja and Nein are a pair again once a stray third label has gone."""
    return natural_order(names) if len(names) == 2 and are_opposites(*names) else list(names)


def scale_of(keys: Collection[str]) -> tuple[str, ...] | None:
    return next((scale for scale in SCALES if all(_spaced(fold(key)) in scale for key in keys)), None)


def are_opposites(first: str, second: str) -> bool:
    keys = {fold(first), fold(second)}
    negated = any(f"{prefix} {key}" in keys for prefix in NEGATIONS for key in keys)
    return negated or bool(keys & NEGATIVE and keys & POSITIVE)


def _spaced(key: str) -> str:
    return re.sub(r"(?<=\w)[_-](?=\w)", " ", key)


def _alphabetical(key: str) -> list[tuple[int, str]]:
    """So that "group 2" comes before "group 10"."""
    return [(len(part) if part.isdigit() else 1 << 30, part) for part in re.findall(r"\d+|\D+", key)]


def _lean(first: str, second: str) -> int:
    """1 if the second label is the positive one, −1 if the first is, 0 if the words do not tell."""
    first, second = _spaced(first), _spaced(second)
    for sign, negated, plain in ((1, first, second), (-1, second, first)):
        if any(negated in (f"{prefix} {plain}", prefix + plain) for prefix in NEGATIONS):
            return sign
    if len(first) == len(second) == 1 and not are_opposites(first, second):
        return 0  # the F of F / M is not "false"

    def positivity(key: str) -> int:
        return (key in POSITIVE) - (key in NEGATIVE or key.partition(" ")[0] in ("not", "no", "non"))

    return int(np.sign(positivity(second) - positivity(first)))
