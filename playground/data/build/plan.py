"""The role of each column, as far as the choices and the table settle it."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..dataset import Answer, DataError, DroppedRow
from ..options import Choices
from ..read.column import Column
from ..read.table import Table
from ..wording import find_name, quote
from .counts import count_column, wide_layouts
from .defaults import default_features, holds_classes, is_identifier, is_outcome, likely_targets


@dataclass
class Plan:
    table: Table  # with its cells as they are meant
    target: Column
    counting: dict[Column, str]  # "count", "trials" or "failures"
    categories: set[Column]  # to be read as labels, whatever they hold
    features: list[Column] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)  # why the defaults leave columns out
    question: DataError | None = None
    offers: list[Answer] = field(default_factory=list)  # ways to read it as a table of counts
    target_is_guessed: bool = False

    @property
    def is_wide(self) -> bool:
        """Whether each line holds cases of every class."""
        return list(self.counting.values()) not in ([], ["count"])

    def has_levels(self, column: Column) -> bool:
        return column.kind != "number" or column in self.categories


def meanings_for(column: Column, choices: Choices) -> tuple[tuple[str, str], ...]:
    own = [(cell, meant) for of, cell, meant in choices.meanings or () if find_name(of, [column.name])]
    return (*((code, "") for code in choices.missing or ()), *own)


def as_meant(table: Table, choices: Choices) -> Table:
    columns = dict(table.columns)
    for name, column in table.columns.items():
        column = column.meaning(meanings_for(column, choices))
        if any(find_name(of, [name]) for of in choices.categories or ()):
            if column.kind == "date" or (column.kind == "number" and column.numbers.odd):
                column = replace(column, read_as="text")
        elif any(find_name(of, [name]) for of in choices.numbers or ()):
            column = replace(column, read_as="number")
        columns[name] = column
    if columns != table.columns:
        table = replace(table, columns=columns, before_edits=table.original)
    if len(gone := np.flatnonzero(np.isin(table.lines, choices.skip or ()))):
        dropped = [DroppedRow(line, "it is not a case") for line in table.lines[gone].tolist()]
        table = replace(table.edited(deleted=gone), dropped=(*table.dropped, *dropped))
    return table


def make_plan(table: Table, choices: Choices) -> Plan:
    """Raises only for names that the table lacks. A question about roles is returned in the plan."""
    table = as_meant(table, choices)
    counting = {table.column(name, "counts"): "count" for name in choices.counts or ()}
    for role, name in (("trials", choices.trials), ("failures", choices.failures)):
        counting |= {table.column(name, role): role} if name else {}
    likely = likely_targets(table, [c for c in table.columns.values() if c not in counting], choices)
    target = likely[0] if choices.target is None else table.column(choices.target, "target")
    if len(choices.counts or ()) > 1:
        target = list(counting)[-1]
    categories = {table.column(name, "categories") for name in choices.categories or ()}
    plan = Plan(table, target, counting, categories, target_is_guessed=likely == [target])
    chosen = [table.column(name, "features") for name in choices.features or ()]
    if choices.counts is None and not counting and len(table.lines) > 1:
        _look_for_counts(plan, choices, chosen)
    if choices.target is None and len(likely) > 1 and target not in counting and not plan.question:
        answers = [Answer(f"Predict {quote(c.name)}", {"target": c.name}) for c in likely[:6]]
        message = (
            f"Which column should be predicted: {quote(target.name)}, which is {quote(target.cell(0))} on "
            f"line {table.lines[0]}, or another, such as {quote(likely[1].name)}?"
        )
        plan.question = DataError(message, "target", [*answers, *plan.offers])
    others = [c for c in table.columns.values() if c is not target and c not in plan.counting]
    plan.features, plan.reasons = default_features(others, target, bool(plan.counting))
    if choices.features is not None:
        plan.features = [column for column in dict.fromkeys(chosen) if column not in plan.counting]
    return plan


def _look_for_counts(plan: Plan, choices: Choices, chosen: list[Column]) -> None:
    table, source = plan.table, plan.table.original
    target, features = source.columns[plan.target.name], {column.name for column in chosen}
    columns = [c for c in source.columns.values() if c.kind != "empty" and not is_identifier(c)]
    refusal = Answer("No, each row is one case", {"counts": ()})
    has_classes = holds_classes(target) and (
        target.kind == "text" or target.distinct == 2 < len(source.lines)
    )
    if holds_classes(target):
        last = list(source.columns.values())[-1]  # there, "number" is likelier a count than an ID
        column, is_sure = count_column([*columns, last] if is_identifier(last) else columns, target)
        if column and column.name not in features and (has_classes or is_sure):
            if is_sure:
                plan.counting[table.columns[column.name]] = "count"
                return
            answer = Answer(f"Yes, {quote(column.name)} counts cases", {"counts": (column.name,)})
            plan.question = source.ask(column, 0, "Is that a number of cases?", "counts", [answer, refusal])
    if choices.cuts or (has_classes and (choices.target or target in columns[-1:] or is_outcome(target))):
        return
    layouts = [
        (likely, answer)
        for likely, answer in sorted(wide_layouts(columns), key=lambda layout: not layout[0])
        if features.isdisjoint(answer.changes.get("counts") or answer.changes.values())
        and (choices.target is None or answer.changes.get("target", target.name) == target.name)
    ]
    plan.offers = [answer for _, answer in layouts[:3]]
    if layouts and layouts[0][0]:
        best = plan.offers[0]
        question = f"Is this a table of counts, in which {best.label}?"
        plan.question = DataError(question, list(best.changes)[-1], [*plan.offers, refusal])
