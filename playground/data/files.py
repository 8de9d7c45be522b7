"""A dataset from a file on disk, by the same path as an upload."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from .builder import build
from .dataset import DataError, Dataset
from .limits import MAX_BYTES
from .options import Choices, Reading
from .reader import read_table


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
    )
    return build(read_table(content, Reading(sheet, header, separator, encoding)), choices)


def _names(names: str | Iterable[object] | None) -> tuple[str, ...] | None:
    if names is None:
        return None
    return (names,) if isinstance(names, str) else tuple(map(str, names))
