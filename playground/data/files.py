"""A dataset from a file on disk, by the same path as an upload."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from .build.builder import build
from .dataset import DataError, Dataset
from .limits import MAX_BYTES
from .options import Choices, Reading
from .read.reader import read_table


def load(
    path: str | PathLike[str],
    target: str | None = None,
    features: str | Iterable[str] | None = None,
    *,
    positive: str | int | None = None,
    cuts: float | Iterable[float] | None = None,
    decimal: str | None = None,
    categories: str | Iterable[str] | None = None,
    classes: Iterable[str | int] | None = None,
    numbers: str | Iterable[str] | None = None,
    counts: str | Iterable[str] | None = None,
    trials: str | None = None,
    failures: str | None = None,
    missing: str | float | Iterable[str | float] | None = None,
    meanings: Mapping[str, Mapping[str, str]] | None = None,
    skip: Iterable[int] | None = None,
    names: Mapping[str, str] | None = None,
    class_names: Mapping[str, str] | None = None,
    references: Mapping[str, str] | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a table and build a dataset. The options are the fields of `Choices` and `Reading`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"{path} cannot be opened ({error.strerror}). Check the path.") from error
    choices = Choices(
        target=target,
        features=_names(features),
        positive=None if positive is None else str(positive),
        cuts=None if cuts is None else tuple(cuts) if isinstance(cuts, Iterable) else (cuts,),
        decimal=decimal,
        categories=_names(categories),
        classes=_names(classes),
        numbers=_names(numbers),
        counts=_names(counts),
        trials=trials,
        failures=failures,
        missing=_names(missing),
        meanings=tuple((name, *pair) for name, cells in (meanings or {}).items() for pair in _pairs(cells)),
        skip=None if skip is None else tuple(skip),
        names=_pairs(names),
        class_names=_pairs(class_names),
        references=_pairs(references),
    )
    return build(read_table(content, Reading(sheet, header, separator, encoding)), choices)


def _names(names: object) -> tuple[str, ...] | None:
    is_many = isinstance(names, Iterable) and not isinstance(names, str)
    return None if names is None else tuple(map(str, names if is_many else [names]))  # type: ignore[call-overload]


def _pairs(mapping: Mapping[str, str] | None) -> tuple[tuple[str, str], ...]:
    return tuple((str(key), str(value)) for key, value in (mapping or {}).items())
