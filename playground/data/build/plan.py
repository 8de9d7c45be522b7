"""The role of each column, as far as the choices and the table settle it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from playground.data.build.counts import Support, long_layouts, wide_layouts
from playground.data.build.defaults import (
    default_features,
    holds_classes,
    is_identifier,
    is_outcome,
    likely_targets,
)
from playground.data.dataset import Answer, DataError
from playground.data.options import Choices
from playground.data.read.column import Column
from playground.data.read.table import Table
from playground.data.wording import find_name, require_name


class Plan:
    """A strict plan refuses a choice that does not suit the table. Any other ignores it, and never raises."""

    def __init__(self, table: Table, choices: Choices, strict: bool) -> None:
        self.choices, self.strict = choices, strict
        self.table = table = _as_meant(table, choices)
        self.question: DataError | None = None
        self.offers: list[Answer] = []  # ways to read it as a table of counts
        self.may_count: list[Column] = []  # the columns that the question is about
        self.categories = self._columns(choices.categories, "categories")
        self.counting = dict.fromkeys(self._columns(choices.counts, "counts"), "count")
        for role, name in (("trials", choices.trials), ("failures", choices.failures)):
            self.counting |= dict.fromkeys(self._columns([name], role), role)

        likely = likely_targets(table, [c for c in table.columns.values() if c not in self.counting], choices)
        # With a column of counts for each class, the last stands in for the target.
        given = [*self.counting][-1:] if len(self.counting) > 1 else self._columns([choices.target], "target")
        self.target = (given or likely)[0]
        self.target_is_guessed = likely == [self.target]
        chosen = self._columns(choices.features, "features")
        if choices.counts != () and not self.counting and len(table.lines) > 1:
            self._look_for_counts(set(chosen), bool(given))
        if not given and len(likely) > 1 and not self.question:
            answers = [Answer(f"Predict {column}", {"target": column.name}) for column in likely[:6]]
            question = f"Should that column be predicted, or another, such as {likely[1]}?"
            self.question = table.ask(self.target, 0, question, "target", *answers, *self.offers)

        if strict and self.target in chosen and self.target not in self.counting:
            raise DataError(f"{self.target} is the target, so it cannot be a feature too.", "features")
        taken = {self.target, *self.counting, *self.may_count}
        others = [column for column in table.columns.values() if column not in taken]
        self.features, self.reasons = default_features(others, self.target, bool(self.counting))
        self.reasons |= dict.fromkeys(self.may_count, "it may hold counts")
        if choices.features is not None:
            self.features = [column for column in chosen if column in others]

    @property
    def is_wide(self) -> bool:
        """Whether each line holds cases of every class."""
        return list(self.counting.values()) not in ([], ["count"])

    @property
    def count_columns(self) -> list[Column]:
        """Those that count anything. In a wide table the target does too, and comes last."""
        return list(dict.fromkeys([*self.counting, self.target] if self.is_wide else self.counting))

    def has_levels(self, column: Column) -> bool:
        return column.kind != "number" or column in self.categories

    def match(self, wanted: Iterable[str | None], names: Sequence[str], kind: str, choice: str) -> list[str]:
        """Those of the names that the user means, in the user's order."""
        given = [name for name in wanted if name is not None]
        found = (require_name(n, names, kind, choice) if self.strict else find_name(n, names) for n in given)
        return list(dict.fromkeys(filter(None, found)))

    def _columns(self, wanted: Iterable[str | None] | None, choice: str) -> list[Column]:
        columns = self.table.columns
        return [columns[name] for name in self.match(wanted or (), list(columns), "column", choice)]

    def _look_for_counts(self, features: set[Column], is_given: bool) -> None:
        *columns, last = (c for c in self.table.columns.values() if c.kind != "empty" or c is self.target)
        # In the last place, a column called "number" is likelier a count than an ID.
        columns, target = [*(column for column in columns if not is_identifier(column)), last], self.target
        found = list(long_layouts(columns, target)) if holds_classes(target) else []
        has_labels = target.kind == "text" or target.distinct == 2 < len(last.cells)
        found = [each for each in found if has_labels or each.support is Support.SURE]
        if not (self.choices.cuts or (has_labels and (is_given or target is last or is_outcome(target)))):
            wide = wide_layouts(columns)
            found[:0] = [w for w in wide if not is_given or w.columns[0] is target or "counts" in w.changes]
        found = [each for each in sorted(found, key=lambda e: -e.support) if not features & {*each.columns}]
        self.offers = [Answer(each.label, each.changes) for each in found[:3]]
        if found and found[0].support is Support.SURE:
            self.counting[found[0].columns[1]] = "count"
        elif found and found[0].support is Support.LIKELY:
            label, changes, (self.target, *self.may_count), _ = found[0]
            answers = [*self.offers, Answer("No, each row is one case", {"counts": ()})]
            question, choice = f"Is this a table of counts, in which {label}?", list(changes)[-1]
            self.question = DataError(question, choice, answers)


def meanings_for(column: Column, choices: Choices) -> tuple[tuple[str, str], ...]:
    own = [(cell, meant) for of, cell, meant in choices.meanings or () if find_name(of, [column.name])]
    return (*((code, "") for code in choices.missing or ()), *own)


def _as_meant(table: Table, choices: Choices) -> Table:
    """With the user's word on what its cells mean, what its columns are called and which lines are cases."""
    columns = {name: column.meaning(meanings_for(column, choices)) for name, column in table.columns.items()}
    for name, column in columns.items():
        if find_name(name, choices.categories or ()):
            is_mixed = column.kind == "date" or column.odd.any()
            columns[name] = replace(column, read_as="text") if is_mixed else column
        elif find_name(name, choices.numbers or ()):
            columns[name] = replace(column, read_as="number")
    for wanted, renamed in choices.names or ():
        if found := find_name(wanted, list(columns)):
            columns[found] = replace(columns[found], renamed=renamed)
    if columns != table.columns:
        table = replace(table, columns=columns, before_edits=table.original)
    return table.without(choices.skip or (), "it is not a case")
