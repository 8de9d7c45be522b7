"""A dataset from a file on disk, by the same path as an upload."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

from playground.data.build.builder import build
from playground.data.dataset import DataError, Dataset
from playground.data.limits import MAX_BYTES
from playground.data.options import Choices, Reading
from playground.data.read.reader import read_table


def load(
    path: str | PathLike[str],
    target: str | None = None,
    features: str | Iterable[str] | None = None,
    **options: Any,
) -> Dataset:
    """Read a table and build a dataset.

    The options are the fields of `Choices` and `Reading`. One value may stand for a tuple of one, and a
    mapping for a tuple of pairs.
    """
    layout = {field.name: options.pop(field.name, None) for field in fields(Reading)}
    given = {"target": target, "features": features, **options}
    choices = Choices(**{name: _as_field(name, value) for name, value in given.items()})
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"{path} cannot be opened ({error.strerror}). Check the path.") from error
    return build(read_table(content, Reading(**layout)), choices)


def _as_field(name: str, value: Any) -> Any:
    if value is None or name in ("target", "positive", "decimal", "trials", "failures"):
        return None if value is None else str(value)
    if name == "meanings":
        return tuple((of, *pair) for of, cells in value.items() for pair in _as_field("cells", cells))
    if isinstance(value, Mapping):
        return tuple((str(key), str(meant)) for key, meant in value.items())
    listed = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return tuple(listed if name in ("cuts", "skip") else map(str, listed))
