"""Questions about rows and cells that could mean two things."""

import re

import numpy as np

from ..arrow import matches
from ..dataset import Answer
from ..read.column import Column
from ..read.labels import are_opposites, scale_of
from ..wording import number_name, quote
from .plan import Plan

CODE = re.compile(r"-[1789]|-?9+(\.9+)?|-?9+[78]|-?(77+|88+)")


def check_rows(plan: Plan) -> None:
    table = plan.table
    found = np.flatnonzero(np.isin(table.lines, table.doubtful) & ~plan.target.unusable)
    if len(found) and plan.choices.skip is None and not plan.counting:
        lines = tuple(table.lines[found].tolist())
        leave_out = Answer(f"Leave out line {' and '.join(map(str, lines))}", {"skip": lines})
        question = "Does that row hold full marks, a total or an average, and not a case?"
        raise table.ask(
            plan.target, found[0], question, "skip", [leave_out, Answer("It is a case", {"skip": ()})]
        )


def check_cells(plan: Plan, column: Column) -> None:
    table, choices, is_target = plan.table, plan.choices, column is plan.target

    def adding(label: str, choice: str, entry: object) -> Answer:
        return Answer(label, {choice: (*(getattr(choices, choice) or ()), entry)})

    if is_target and column.distinct == 1 and (blank := column.holding("")).any():
        label = column.labels.names[0]
        answer = adding(
            "Blank means no", "meanings", (column.name, "", "0" if label == "1" else f"not {label}")
        )
        raise table.ask(column, blank.argmax(), "Does that mean no?", "meanings", [answer])
    if column.kind == "number" and column.odd.any() and not column.read_as:
        answers = [
            adding("Drop such rows", "numbers", column.name),
            adding("Read it as categories", "categories", column.name),
        ]
        are_levels = matches(column.cells.filter(column.odd), r"^\d+ ?[-+−–] ?\d*$").all()  # 2-, 3+ or 18-25
        question = "That is not written like its other numbers, so how should it be read?"
        raise table.ask(column, column.odd.argmax(), question, "numbers", answers[:: -1 if are_levels else 1])
    if choices.missing is not None or column.read_as == "text":
        return
    for code in _suspects(column, is_target):
        if code.lower() not in column.real and code in _suspects(
            table.original.columns[column.name], is_target
        ):
            answers = [
                adding(f"{quote(code)} means missing", "meanings", (column.name, code, "")),
                adding(f"{quote(code)} is a real value", "meanings", (column.name, code, code)),
            ]
            raise table.ask(
                column, column.holding(code).argmax(), "Does that mean missing?", "missing", answers
            )


def _suspects(column: Column, is_target: bool) -> list[str]:
    """Values that may be codes for a gap, or for NA among country codes, may not be."""
    if column.kind == "number":
        return _number_codes(column)
    names = column.labels.names if column.kind == "text" and column.distinct <= 300 else ()
    pair = (
        {name for name in names for other in names if are_opposites(name, other)} if len(names) < 5 else set()
    )
    if not pair and any(re.fullmatch("[A-Z]{2}", name) for name in names) and all(map(str.isupper, names)):
        return ["NA"] if "NA" in column.spellings[0].to_pylist() else []
    if is_target or len(pair) != 2 or scale_of(names):
        return []
    return [
        name for name in names if name not in pair and 1 < len(name.strip(".")) < 4
    ]  # NR beside Yes and No


def _number_codes(column: Column) -> list[str]:
    """Numbers such as 999 or −9 that lie apart from the rest."""
    values = column.numbers.values
    if not any(CODE.fullmatch(number_name(float(end))) for end in (np.nanmin(values), np.nanmax(values))):
        return []
    distinct, uses = np.unique(values[~np.isnan(values)].astype(float), return_counts=True)
    codes = sorted(
        {end for end in (*distinct[:3], *distinct[-3:]) if CODE.fullmatch(number_name(end))}, key=abs
    )
    rest, found = np.setdiff1d(distinct, codes), []
    for code in codes if len(rest) > 1 else ():
        span, repeats = rest[-1] - rest[0], uses[distinct == code][0] > 2
        gap = max(code - rest[-1], rest[0] - code)
        if code < 0 <= rest[0]:
            is_apart = code < -1 or gap > span or (repeats and span > 10)
        elif abs(code) == 9:  # an ordinary mark, unless the rest is a short scale from 0 or 1
            is_apart = gap > 3 and (gap > 2 * span or (rest[0] <= 1 and len(rest) > span and repeats))
        else:
            is_apart = gap > span * (max(3 / len(rest), 0.25) if repeats else 2 if 10 < code < 100 else 1)
        if is_apart:
            found.append(number_name(code))
        else:
            rest = np.union1d(rest, [code])  # ages of 97 and 98 lead up to 99
    return found[::-1]
