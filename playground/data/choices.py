"""The user's choices about a table, with the defaults filled in."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from .column import Column
from .dataset import DataError
from .defaults import default_features, default_target, holds_classes
from .limits import MAX_CLASSES
from .options import Choices
from .table import Table
from .target import all_classes
from .wording import find_name


@dataclass(frozen=True)
class TargetSummary:
    """What the controls for a target need to know."""

    class_names: tuple[str, ...]  # all of them, in order; empty while it needs cuts or has far too many
    numeric: bool  # it can be cut
    needs_cuts: bool
    range: tuple[float, float] | None  # of a numeric target


def suggest(table: Table, choices: Choices = Choices()) -> Choices:
    """The choices with defaults in place of any that are open or do not suit this table. Never raises.

    Cuts, the decimal mark and the classes to keep stay open: only the user can settle those.
    """
    names = list(table.columns)
    target = _target(table, choices)
    if choices.features is None:
        features = tuple(column.name for column in default_features(table, target)[0])
    else:
        features = tuple(name for name in _known(choices.features, names) if name != target.name)
    choices = replace(
        choices,
        target=target.name,
        features=features,
        cuts=(choices.cuts or None) if target.kind == "number" else None,
        categories=_known(choices.categories or (), names),
    )
    class_names = list(describe_target(table, choices).class_names)
    kept = _known(choices.classes or (), class_names) or None
    class_names = [name for name in class_names if kept is None or name in kept]
    positive = None
    if len(class_names) == 2:
        positive = _first_known([choices.positive], class_names) or class_names[1]
    return replace(choices, positive=positive, classes=kept)


def describe_target(table: Table, choices: Choices = Choices()) -> TargetSummary:
    """The chosen target's classes and range. Never raises."""
    names = list(table.columns)
    target = _target(table, choices)
    as_category = target.name in _known(choices.categories or (), names)
    class_names: tuple[str, ...] = ()
    with suppress(DataError):
        labels, _ = all_classes(table, target, choices.cuts, choices.decimal, as_category)
        class_names = labels.names if len(labels.names) <= 5 * MAX_CLASSES else ()
    if target.kind != "number":
        return TargetSummary(class_names, numeric=False, needs_cuts=False, range=None)
    values = target.numbers.values
    with suppress(DataError):
        values, _ = table.numbers(target, choices.decimal)
    needs_cuts = target.distinct > 1 and not (as_category or holds_classes(target))
    return TargetSummary(class_names, True, needs_cuts, (float(np.nanmin(values)), float(np.nanmax(values))))


def _target(table: Table, choices: Choices) -> Column:
    name = _first_known([choices.target], list(table.columns))
    return default_target(table) if name is None else table.columns[name]


def _known(wanted: Iterable[object], names: list[str]) -> tuple[str, ...]:
    found = (find_name(name, names) for name in wanted if name is not None)
    return tuple(dict.fromkeys(name for name in found if name is not None))


def _first_known(wanted: Iterable[object], names: list[str]) -> str | None:
    return next(iter(_known(wanted, names)), None)
