"""Tidying, comparing and quoting the user's own words."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from playground.data.dataset import DataError

INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff]")
LONGEST_QUOTE = 40


def tidy(text: str) -> str:
    """The text as it looks on screen: single spaces, whole accents, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """A key that is equal for spellings that differ only in spaces, letter case or a final full stop."""
    key = unicodedata.normalize("NFKC", tidy(text)).casefold().replace("’", "'")
    return key.removesuffix(".") or key


def words(name: str) -> list[str]:
    """The words of a column name, however they are joined: StudentID, student_id, "Student ID"."""
    return re.findall(r"[^\W\d_]+|\d+|#", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def find_name(wanted: object, names: Sequence[str]) -> str | None:
    """The one name that the caller means, by the strictest comparison that finds any."""
    if isinstance(wanted, str) and wanted in names:
        return wanted
    for key in (fold, lambda name: re.sub(r"[\s_]", "", fold(name))):
        wanted_key = key(str(wanted))
        matches = [name for name in names if key(name) == wanted_key]
        if len(matches) == 1:
            return matches[0]
    return None


def require_name(wanted: object, names: Sequence[str], kind: str, choice: str) -> str:
    name = find_name(wanted, names)
    if name is None:
        raise DataError(f"There is no {kind} {quote(wanted)}. Choose from {quote_all(names, 20)}.", choice)
    return name


def shown(pairs: Sequence[tuple[str, str]] | None, name: str) -> str:
    """What the user has paired with this name, or the name itself."""
    given = dict(pairs or ())
    return given.get(find_name(name, list(given)) or name) or name


def quote(value: object) -> str:
    text = tidy(str(value)[: 2 * LONGEST_QUOTE])
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE]}…”"


def quote_all(values: Iterable[object], most: int = 6) -> str:
    listed = list(values)
    parts = [quote(value) for value in listed[:most]]
    if len(listed) > most:
        parts.append(f"{len(listed) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def number_name(value: float) -> str:
    return f"{value + 0.0:.15g}"  # adding zero turns −0 into 0
