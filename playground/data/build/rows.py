"""Which lines are cases, and how many cases each stands for."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..dataset import Answer, DataError, DroppedRow
from ..options import Choices
from ..read.column import Column
from ..read.labels import Labels
from ..read.table import Table
from ..wording import quote
from .plan import Plan

MOST_CASES = 10**9


def check_doubtful_rows(plan: Plan, choices: Choices) -> None:
    table = plan.table
    found = np.flatnonzero(np.isin(table.lines, table.doubtful) & ~plan.target.unusable)
    if len(found) and choices.skip is None and not plan.counting:
        lines = tuple(table.lines[found].tolist())
        answers = [
            Answer(f"Leave out line {' and '.join(map(str, lines))}", {"skip": lines}),
            Answer("It is a case", {"skip": ()}),
        ]
        question = "Does that row hold full marks, a total or an average, and not a case?"
        raise table.ask(plan.target, found[0], question, "skip", answers)


def usable_rows(
    table: Table, target: Column, labels: Labels, columns: Sequence[Column]
) -> tuple[NDArray[np.bool_], list[DroppedRow]]:
    rows = np.ones(len(table.lines), dtype=bool)
    dropped = list(table.dropped)
    for column in (target, *columns):
        positions = np.flatnonzero(rows & column.unusable)
        dropped += map(DroppedRow, table.lines[positions].tolist(), column.faults(positions))
        rows[positions] = False
    unwanted = rows & (labels.codes < 0)
    reason = f"its {quote(target.name)} is not one of the chosen classes"
    dropped += (DroppedRow(line, reason) for line in table.lines[unwanted].tolist())
    rows &= ~unwanted
    dropped.sort(key=lambda row: row.line)
    if not rows.any():
        raise DataError(
            f"No row is usable: line {dropped[0].line}, for one, is dropped because {dropped[0].reason}. "
            "Fill in the cells, or choose columns with fewer gaps.",
            "features",
        )
    return rows, dropped


def counted_rows(
    plan: Plan, labels: Labels, rows: NDArray[np.bool_], decimal: str | None
) -> tuple[NDArray[np.intp], Labels, NDArray[np.int64] | None]:
    """For each row of the dataset: its position in the table, its class and its cases."""
    table, at, roles = plan.table, np.flatnonzero(rows), set(plan.counting.values())
    choice = "counts" if "count" in roles else min(roles, default="")
    if len(roles) > 1 or (len(plan.counting) == 1 and plan.target in plan.counting):
        raise DataError("Give one of counts, trials and failures, and not the target itself.", choice)
    each = [_cases(table, column, rows, decimal, choice)[at] for column in plan.counting]
    if not plan.is_wide:
        return at, replace(labels, codes=labels.codes[at]), each[0] if each else None
    if len(each) == 1:
        each.append(_cases(table, plan.target, rows, decimal, "target")[at])
    if "trials" in roles:
        each[0] -= each[1]
        for row in at[each[0] < 0][:1]:
            raise table.ask(plan.target, row, "That is above its total. Correct either.", choice)
    codes = np.tile(np.arange(len(each)), len(at))
    return at.repeat(len(each)), replace(labels, codes=codes), np.column_stack(each).ravel()


def _cases(
    table: Table, column: Column, rows: NDArray[np.bool_], decimal: str | None, choice: str
) -> NDArray[np.int64]:
    values = np.where(rows, table.numbers(column, decimal)[0], 0)
    for at in np.flatnonzero(~((values >= 0) & (values <= MOST_CASES) & (values == np.rint(values))))[:1]:
        problem = f"A count is a whole number from 0 to {MOST_CASES:,}. Correct it, or choose another column."
        raise table.ask(column, at, problem, choice)
    return values.astype(np.int64)
