"""How a table is understood so far, for the controls."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.data.build.builder import build_planned
from playground.data.build.defaults import identifies
from playground.data.build.plan import Plan
from playground.data.build.target import all_classes, kept_classes, needs_cuts
from playground.data.dataset import DataError, Dataset
from playground.data.limits import MAX_CLASSES, MAX_FEATURES
from playground.data.options import Choices
from playground.data.read.column import Column
from playground.data.read.table import Table


@dataclass(frozen=True)
class ColumnSummary:
    name: str  # in the file
    shown: str
    role: str  # "outcome", "feature", "count", "trials", "failures" or "left out"
    reason: str  # why it is left out
    kind: str  # "number", "category", "date" or "empty"
    levels: tuple[str, ...]  # empty if there are too many for a feature
    switchable: bool  # between number and category
    column: Column


class Interpretation:
    """One plan, for the controls and the data set alike. It ignores choices that do not suit the table."""

    def __init__(self, table: Table, wishes: Choices = Choices()) -> None:
        self.plan = plan = Plan(table, wishes, strict=False)
        self.needs_cuts = needs_cuts(plan) and not plan.may_count
        self.class_names: tuple[str, ...] = ()  # empty while it needs cuts or has far too many
        self.kept_classes: list[str] = []  # of two, the positive one is last
        self.range: tuple[float, float] | None = None  # of a target that can be cut
        if plan.may_count:
            return
        if plan.target.kind == "number" and not plan.is_wide:
            values = plan.target.numbers.values
            with suppress(DataError):
                values = plan.table.numbers(plan.target, wishes.decimal)[0]
            self.range = float(np.nanmin(values)), float(np.nanmax(values))
        with suppress(DataError):
            if len((labels := all_classes(plan)[0]).names) <= 5 * MAX_CLASSES:
                self.class_names, self.kept_classes = labels.names, kept_classes(plan, labels, labels.names)

    @property
    def identifying(self) -> list[str]:
        """The chosen features that could tell who a row is."""
        plan = self.plan
        return [each.shown for each in plan.features if identifies(each, plan.target, bool(plan.counting))]

    @cached_property
    def choices(self) -> Choices:
        """With defaults for all that is not a question."""
        plan, kept = self.plan, self.kept_classes
        classes = tuple(plan.match(plan.choices.classes or (), self.class_names, "class", "classes"))
        choices = replace(plan.choices, classes=classes or None, positive=kept[1] if len(kept) == 2 else None)
        if plan.question or (self.needs_cuts and not choices.cuts):
            return choices if plan.question or plan.offers else replace(choices, target=plan.target.name)
        return replace(
            choices,
            target=plan.target.name,
            features=tuple(column.name for column in plan.features),
            counts=tuple(c.name for c, role in plan.counting.items() if role == "count") or choices.counts,
            cuts=choices.cuts if self.range else None,
        )

    @cached_property
    def columns(self) -> list[ColumnSummary]:
        plan, found = self.plan, []
        roles = dict.fromkeys(plan.features, "feature") | {plan.target: "outcome"} | plan.counting
        for name, column in plan.table.columns.items():
            reason = "" if column in roles else plan.reasons.get(column, "it was not chosen")
            kind = "category" if column.kind == "text" or column in plan.categories else column.kind
            levels = column.labels.names if kind == "category" and column.distinct <= MAX_FEATURES else ()
            has_numbers = bool(np.isfinite(column.numbers.values).any())
            switchable = column.distinct <= MAX_FEATURES if column.kind == "number" else has_numbers
            role = roles.get(column, "left out")
            found.append(ColumnSummary(name, column.shown, role, reason, kind, levels, switchable, column))
        return found

    def dataset(self, most_values: int | None = None) -> Dataset:
        return build_planned(self.plan, most_values)


def suggest(table: Table, choices: Choices = Choices()) -> Choices:
    return Interpretation(table, choices).choices


def describe_columns(table: Table, choices: Choices = Choices()) -> list[ColumnSummary]:
    return Interpretation(table, choices).columns
