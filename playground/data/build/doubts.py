"""Questions about rows and cells that could mean two things."""

import re

import numpy as np

from playground.data.build.plan import Plan
from playground.data.dataset import Answer
from playground.data.read.column import Column
from playground.data.read.labels import opposite_pair, scale_of
from playground.data.wording import number_name, quote

CODE = re.compile(r"-[1789]|-?9+(\.9+)?|-?9+[78]|-?(77+|88+)")


def ask_about_rows(plan: Plan) -> None:
    table = plan.table
    found = np.flatnonzero(np.isin(table.lines, table.doubtful) & ~plan.target.unusable)
    if len(found) and plan.choices.skip is None and not plan.counting:
        lines = tuple(table.lines[found].tolist())
        drop = Answer(f"Leave out line {' and '.join(map(str, lines))}", {"skip": lines})
        question = "Does that row hold full marks, a total or an average, and not a case?"
        raise table.ask(plan.target, found[0], question, "skip", drop, Answer("It is a case", {"skip": ()}))


def ask_about_cells(plan: Plan, column: Column) -> None:
    table, choices, name, is_target = plan.table, plan.choices, column.name, column is plan.target

    def adding(label: str, choice: str, entry: object) -> Answer:
        return Answer(label, {choice: (*(getattr(choices, choice) or ()), entry)})

    if is_target and column.distinct == 1 and (blank := column.holding("")).any():
        label = column.labels.names[0]
        no = adding("Blank means no", "meanings", (name, "", "0" if label == "1" else f"not {label}"))
        raise table.ask(column, blank.argmax(), "Does that mean no?", "meanings", no)
    if column.kind == "number" and column.odd.any() and not column.read_as:
        drop, keep = adding("Drop such rows", "numbers", name), adding("Use categories", "categories", name)
        answers = (keep, drop) if column.has_steps else (drop, keep)
        at, question = column.odd.argmax(), "That is unlike its other numbers, so how should it be read?"
        raise table.ask(column, at, question, "numbers", *answers)
    if choices.missing is not None or column.read_as == "text":
        return
    for code in _suspects(column, is_target):
        if code.lower() not in column.real and code in _suspects(table.original.columns[name], is_target):
            gap = adding(f"{quote(code)} means missing", "meanings", (name, code, ""))
            real = adding(f"{quote(code)} is a real value", "meanings", (name, code, code))
            at, answers = column.holding(code).argmax(), (real, gap) if code == "NA" else (gap, real)
            raise table.ask(column, at, "Does that mean missing?", "missing", *answers)


def _suspects(column: Column, is_target: bool) -> list[str]:
    """Values that may be codes for a gap, or for NA among country codes, may not be."""
    if column.kind == "number":
        return _number_codes(column)
    sizes = column.labels.counts() if column.kind == "text" and column.distinct <= 300 else {}
    if len(sizes) < 5 and (pair := opposite_pair(sizes)):  # NR beside Yes and No
        return [n for n in sizes if n not in pair and re.fullmatch(r"\D{2,3}\.?", n) and not is_target]
    are_codes = all(map(str.isupper, sizes)) and 2 in map(len, sizes) and not scale_of(sizes)
    return ["NA"] if are_codes and "NA" in column.spellings[0].to_pylist() else []


def _number_codes(column: Column) -> list[str]:
    """Numbers such as 999 or −9 that lie apart from the rest."""
    values = column.numbers.values
    if not any(CODE.fullmatch(number_name(float(end))) for end in (np.nanmin(values), np.nanmax(values))):
        return []
    distinct, uses = np.unique(values[~np.isnan(values)].astype(float), return_counts=True)
    ends = {*distinct[:3], *distinct[-3:]}
    codes = sorted((end for end in ends if CODE.fullmatch(number_name(end))), key=abs)
    rest, found = np.setdiff1d(distinct, codes), []
    if len(rest) < 2:
        return []
    for code in codes:
        span, repeats = rest[-1] - rest[0], uses[distinct == code][0] > 2
        is_scale = repeats or uses.mean() >= 3
        gap = max(code - rest[-1], rest[0] - code)
        if code < 0 <= rest[0]:
            is_apart = code < -1 or gap > span or (repeats and span > 10)
        elif abs(code) == 9:  # an ordinary mark, unless the rest is a short scale from 0 or 1
            is_apart = gap > 3 and (gap > 2 * span or (rest[0] <= 1 and len(rest) > span and is_scale))
        else:
            is_apart = gap > span * (max(3 / len(rest), 0.25) if repeats else 2 if 10 < code < 100 else 1)
        if is_apart:
            found.append(number_name(code))
        else:
            rest = np.union1d(rest, [code])  # ages of 97 and 98 lead up to 99
    return found[::-1]
