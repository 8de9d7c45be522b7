"""How a table is understood so far, for the controls. Nothing here raises."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ..dataset import DataError
from ..limits import MAX_CLASSES
from ..options import Choices
from ..read.labels import negative_first
from ..read.table import Table
from ..wording import find_name, shown
from .plan import Plan, make_plan
from .target import all_classes, needs_cuts


@dataclass(frozen=True)
class TargetSummary:
    """What the controls for a target need to know."""

    class_names: tuple[str, ...]  # all of them, in order; empty while it needs cuts or has far too many
    numeric: bool  # it can be cut
    needs_cuts: bool
    range: tuple[float, float] | None  # of a numeric target


@dataclass(frozen=True)
class ColumnSummary:
    name: str  # in the file
    shown: str
    role: str  # "outcome", "feature", "count", "trials", "failures" or "left out"
    reason: str  # why it is left out
    kind: str  # "number", "category", "date" or "empty"
    switchable: bool  # between number and category
    gaps: int
    levels: tuple[str, ...]  # empty past 100
    reference: str | None
    bars: tuple[int, ...]


def suggest(table: Table, choices: Choices = Choices()) -> Choices:
    """The choices that suit this table, with defaults for all that is not a question."""
    choices, plan = _suited(table, choices)
    summary = _summary(plan, choices)
    kept = _known(choices.classes or (), list(summary.class_names)) or None
    class_names = [name for name in summary.class_names if kept is None or name in kept]
    class_names = class_names if plan.is_wide else negative_first(class_names)
    positive = _first_known([choices.positive], class_names) if len(class_names) == 2 else None
    choices = replace(choices, positive=positive, classes=kept)
    if plan.question:
        return choices
    uncut = summary.needs_cuts and not choices.cuts
    return replace(
        choices,
        target=choices.target if uncut and plan.offers else plan.target.name,
        features=choices.features if uncut else tuple(c.name for c in plan.features),
        counts=tuple(c.name for c, role in plan.counting.items() if role == "count") or choices.counts,
        positive=(positive or class_names[1]) if len(class_names) == 2 else None,
    )


def describe_columns(table: Table, choices: Choices = Choices()) -> list[ColumnSummary]:
    choices, plan = _suited(table, choices)
    roles = dict.fromkeys(plan.features, "feature") | {plan.target: "outcome"} | plan.counting
    found = []
    for name, column in plan.table.columns.items():
        role, is_number = roles.get(column, "left out"), column.kind == "number"
        as_levels = column.kind == "text" or (is_number and column in plan.categories)
        levels = column.labels.names if as_levels and column.distinct <= 100 else ()
        bars = column.labels.counts()[:12].tolist() if levels else []
        if is_number and not as_levels:
            values = column.numbers.values[~column.unusable].astype(float)
            places = (values - values.min()) / (np.ptp(values) or 1) * min(12, column.distinct)
            bars = np.bincount(np.minimum(places.astype(int), min(12, column.distinct) - 1)).tolist()
        summary = ColumnSummary(
            name=name,
            shown=shown(choices.names, name),
            role=role,
            reason=plan.reasons.get(name, "it was not chosen") if role == "left out" else "",
            kind="category" if as_levels else column.kind,
            switchable=column.distinct <= 100
            if is_number
            else bool(np.isfinite(column.numbers.values).any()),
            gaps=int(column.unusable.sum()),
            levels=levels,
            reference=_first_known([shown(choices.references, name), *levels[:1]], list(levels)),
            bars=tuple(bars),
        )
        found.append(summary)
    return found


def describe_target(table: Table, choices: Choices = Choices()) -> TargetSummary:
    """The chosen target's classes and range."""
    choices, plan = _suited(table, choices)
    return _summary(plan, choices)


def _suited(table: Table, choices: Choices) -> tuple[Choices, Plan]:
    names = list(table.columns)
    target = _first_known([choices.target], names)
    choices = replace(
        choices,
        target=target,
        features=choices.features and tuple(n for n in _known(choices.features, names) if n != target),
        categories=_known(choices.categories or (), names),
        counts=choices.counts and (_known(choices.counts, names) or None),
        trials=_first_known([choices.trials], names),
        failures=_first_known([choices.failures], names),
    )
    plan = make_plan(table, choices)
    columns = plan.table.columns
    references = tuple(
        (name, level)
        for wanted, level in choices.references or ()
        if (name := find_name(wanted, names)) and columns[name].distinct <= 1000
        if find_name(level, columns[name].labels.names)
    )
    cuts = (choices.cuts or None) if plan.target.kind == "number" else None
    plan.features = [column for column in plan.features if column is not plan.target]
    return replace(choices, cuts=cuts, references=references or None), plan


def _summary(plan: Plan, choices: Choices) -> TargetSummary:
    table, target = plan.table, plan.target
    class_names: tuple[str, ...] = ()
    with suppress(DataError):
        labels, _ = all_classes(plan, choices)
        class_names = labels.names if len(labels.names) <= 5 * MAX_CLASSES else ()
    if plan.is_wide or target.kind != "number":
        return TargetSummary(class_names, numeric=False, needs_cuts=False, range=None)
    values = target.numbers.values
    with suppress(DataError):
        values, _ = table.numbers(target, choices.decimal)
    return TargetSummary(
        class_names, True, needs_cuts(plan), (float(np.nanmin(values)), float(np.nanmax(values)))
    )


def _known(wanted: Iterable[object], names: list[str]) -> tuple[str, ...]:
    found = (find_name(name, names) for name in wanted if name is not None)
    return tuple(dict.fromkeys(name for name in found if name is not None))


def _first_known(wanted: Iterable[object], names: list[str]) -> str | None:
    return next(iter(_known(wanted, names)), None)
