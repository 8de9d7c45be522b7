"""Text cells as classes or levels: which spellings are the same, and in what order they come."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .arrow import compact
from .vocabulary import KNOWN_LABELS, NEGATIONS, NEGATIVE, POSITIVE, SCALES, SYNONYMS
from .wording import fold, number_name, tidy

TYPO_SHARE = 0.05  # of the rows with the right spelling


@dataclass(frozen=True, eq=False)
class Labels:
    codes: NDArray[np.integer]  # each cell's index into names; −1 where it has none
    names: tuple[str, ...]
    merged: tuple[tuple[str, ...], ...] = ()  # a name, then the other spellings that were read as it

    def counts(self, rows: NDArray[np.bool_] | None = None) -> NDArray[np.intp]:
        if rows is None or rows.all():
            return self._all_counts
        return np.bincount(self.codes[rows] + 1, minlength=len(self.names) + 1)[1:]

    @cached_property
    def _all_counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]

    def only(self, names: Sequence[str]) -> "Labels":
        """The same cells with just these names, in this order."""
        if tuple(names) == self.names:
            return self
        place = {name: index for index, name in enumerate(names)}
        recode = np.array([*(place.get(name, -1) for name in self.names), -1])
        return Labels(compact(recode, len(names))[self.codes], tuple(names), self.merged)

    def present(self, rows: NDArray[np.bool_]) -> list[str]:
        return [name for name, count in zip(self.names, self.counts(rows), strict=True) if count]


def number_labels(values: NDArray[np.floating]) -> Labels:
    distinct = np.unique(values[np.isfinite(values)])
    codes = compact(np.where(np.isnan(values), -1, np.searchsorted(distinct, values)), len(distinct))
    names = [number_name(value) for value in distinct.tolist()]
    return Labels(codes, tuple(names if len(set(names)) == len(names) else map(repr, distinct.tolist())))


def text_labels(spellings: Sequence[str], codes: NDArray[np.integer], missing: NDArray[np.bool_]) -> Labels:
    """Labels for a column whose cell i is spellings[codes[i]]; `missing` marks spellings."""
    uses = np.bincount(codes, minlength=len(spellings))
    keys = {index: fold(spellings[index]) for index in np.argsort(-uses, kind="stable") if not missing[index]}
    key_uses: Counter[str] = Counter()
    for index, key in keys.items():
        key_uses[key] += int(uses[index])
    same_as = _mend_typos(key_uses)
    same_as = {key: _first_synonym(right, same_as.values()) for key, right in same_as.items()} or same_as

    groups: dict[str, list[int]] = {}
    for index, key in sorted(keys.items(), key=lambda item: item[1] != same_as.get(item[1], item[1])):
        groups.setdefault(same_as.get(key, key), []).append(int(index))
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
    """The two sides of a yes-or-no question, if every key is a spelling of one of them."""
    return next(((no, yes) for no, yes in SYNONYMS if all(key in no | yes for key in keys)), None)


def natural_order(names: Collection[str]) -> list[str]:
    """Lowest first; of two, the positive one last."""
    keys = {name: fold(name) for name in names}
    ordered = sorted(names, key=lambda name: _alphabetical(keys[name]))
    if len(ordered) == 2 and (lean := _lean(*(keys[name] for name in ordered))):
        return ordered[::lean]
    if "f" in keys.values() and set(keys.values()) <= set("abcdf"):
        return ordered[::-1]  # letter grades; without the F they may be groups
    if scale := scale_of(keys.values()):
        return sorted(names, key=lambda name: scale.index(_spaced(keys[name])))
    return ordered


def scale_of(keys: Collection[str]) -> tuple[str, ...] | None:
    return next((scale for scale in SCALES if all(_spaced(key) in scale for key in keys)), None)


def are_opposites(first: str, second: str) -> bool:
    keys = {fold(first), fold(second)}
    return bool(keys & NEGATIVE and keys & POSITIVE)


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


def _first_synonym(key: str, keys: Collection[str]) -> str:
    sides = synonym_sides(keys)
    if sides is None:
        return key
    side = sides[key in sides[1]]
    return next(other for other in keys if other in side)


def _mend_typos(uses: Counter[str]) -> dict[str, str]:
    """Each key's right spelling, commonest first, or nothing unless all are words such as Pass and Fail.

    Among other words one letter can matter (Iran, Iraq), so those are never merged.
    """
    known = [key for key, _ in uses.most_common() if key in KNOWN_LABELS or key == "m"]
    right = {key: key for key in known}
    for key in uses:
        if key in right:
            continue
        near = [word for word in known if len(word) > 1 and _one_slip_apart(key, word)]
        if len(near) != 1 or len(known) < 2 or uses[key] > max(1, TYPO_SHARE * uses[near[0]]):
            return {}
        right[key] = near[0]
    return right


def _one_slip_apart(typed: str, word: str) -> bool:
    """One letter added, left out, changed or swapped with its neighbour."""
    at = next((i for i, pair in enumerate(zip(typed, word, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return abs(len(typed) - len(word)) == 1
    typed, word = typed[at:], word[at:]
    swapped = typed[:2] == word[:2][::-1] and typed[2:] == word[2:]
    return swapped or typed[1:] in (word, word[1:]) or typed == word[1:]
