"""From one control's new value to a file's Choices."""

import re
from dataclasses import replace
from typing import Any

from playground.data import Choices, DataError
from playground.data.edits import CellEdit
from playground.study import tables
from playground.study.cache import Cache
from playground.study.events import Choose
from playground.study.state import Upload

BY_COLUMN = ("meanings", "names", "references")  # each entry starts with a column's name
LISTING_COLUMNS = ("features", "categories", "numbers", "counts")
NAMING_A_COLUMN = ("target", "trials", "failures")


def chosen(upload: Upload, event: Choose, cache: Cache) -> Choices:
    choices, name = upload.choices, event.name
    value: Any = event.value
    match name:
        case "target":
            return _with_role(upload, value, "outcome", cache)
        case "role":
            return _with_role(upload, event.of, value, cache)
        case "kind":
            categories = _listed(choices.categories, event.of, value == "category")
            return replace(
                choices, categories=categories, numbers=_listed(choices.numbers, event.of, value == "number")
            )
        case "names" | "class_names" | "references":
            others = tuple(pair for pair in getattr(choices, name) or () if pair[0] != event.of)
            value = (*others, (event.of, value.strip())) if value.strip() else others
        case "missing":
            value = tuple(filter(None, map(str.strip, re.split(r";|,\s", value))))
        case "cuts":
            return replace(choices, cuts=_cuts(value), positive=None, classes=None)
        case "classes":
            return replace(choices, classes=value or None, positive=None)
        case "decimal":
            value = value or None
        case "afresh":
            return Choices(names=choices.names)
    return replace(choices, **{name: value})


def with_columns_renamed(upload: Upload, names: dict[str, str]) -> Upload:
    def now(name: str) -> str:
        return names.get(name, name)

    changes: dict[str, Any] = {}
    for field, value in vars(upload.choices).items():
        if value and field in NAMING_A_COLUMN:
            changes[field] = now(value)
        elif value and field in LISTING_COLUMNS:
            changes[field] = tuple(map(now, value))
        elif value and field in BY_COLUMN:
            changes[field] = tuple((now(column), *rest) for column, *rest in value)
    edits = tuple(
        CellEdit(edit.line, edit.cells and tuple((now(name), text) for name, text in edit.cells))
        for edit in upload.edits
    )
    return replace(upload, choices=replace(upload.choices, **changes), edits=edits)


def _with_role(upload: Upload, column: str, role: str, cache: Cache) -> Choices:
    """The column gives up the role that it had."""
    choices, roles = upload.choices, {each.name: each.role for each in tables.columns_of(upload, cache)}
    if column not in roles:
        raise ValueError(f"There is no column {column!r}.")
    if roles[column] == role:  # it may be only the likeliest outcome so far
        return replace(choices, target=column) if role == "outcome" else choices
    if {roles[column], role} == {"outcome", "failures"} and "failures" in roles.values():
        holder = {had: name for name, had in roles.items()}
        return replace(choices, target=holder["failures"], failures=holder["outcome"], positive=None)
    if roles[column] == "outcome":
        raise DataError("A model needs an outcome. Give that role to another column instead.")
    counts = tuple(name for name, had in roles.items() if had == "count" and name != column)
    if roles[column] in ("count", "trials", "failures"):
        choices = replace(choices, counts=counts, trials=None, failures=None)
    if role == "outcome":
        features = tuple(name for name in choices.features or () if name != column) or None
        return replace(
            choices,
            target=column,
            features=features,
            positive=None,
            cuts=None,
            classes=None,
            class_names=None,
        )
    features = _listed(
        tuple(name for name, had in roles.items() if had == "feature"), column, role == "feature"
    )
    choices = replace(
        choices, features=features, target=next((name for name in roles if roles[name] == "outcome"), None)
    )
    if role == "count":
        return replace(choices, counts=(*counts, column), trials=None, failures=None)
    if role in ("trials", "failures"):
        trials, failures = (column, None) if role == "trials" else (None, column)
        return replace(
            choices, counts=None, trials=trials, failures=failures, cuts=None, classes=None, positive=None
        )
    return choices


def _listed(names: tuple[str, ...] | None, name: str, wanted: bool) -> tuple[str, ...]:
    return (*(other for other in names or () if other != name), *[name] * wanted)


def _cuts(text: str) -> tuple[float, ...] | None:
    parts = [part for part in re.split(r",?\s+|;", text.strip()) if part]
    # With nothing else between them, "40,70" could be two marks or one.
    if len(parts) != 1 or not re.search(r",\d\d", parts[0]):
        numbers = [part.replace(",", ".").removesuffix("%") for part in parts]
        if all(re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", number) for number in numbers):
            return tuple(map(float, numbers)) or None
    raise DataError(f"“{text}” is not clear. Type marks such as 49.5, or 40; 70.", "cuts")
