"""The classes to predict, and how many cases of each a line holds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from playground.data.build.defaults import holds_classes
from playground.data.build.plan import Plan
from playground.data.dataset import Answer, DataError
from playground.data.limits import MAX_CLASSES
from playground.data.read.column import MAX_SPELLINGS, Column
from playground.data.read.labels import Labels, are_opposites, natural_order, opposite_pair, scale_of
from playground.data.wording import counted, number_name, quote, quote_all

MOST_CASES = 10**9
STRAY_SHARE = 0.002
ESTABLISHED_ROWS = 5  # a class with this many rows is surely meant


def needs_cuts(plan: Plan) -> bool:
    target = plan.target
    return not (plan.is_wide or plan.has_levels(target) or target.distinct == 1 or holds_classes(target))


def all_classes(plan: Plan) -> tuple[Labels, list[str]]:
    """Every class that the target has, and notes on how they were made."""
    target, cuts = plan.target, plan.choices.cuts
    if plan.is_wide:
        names = [f"not {target.name}" if role == "trials" else c.name for c, role in plan.counting.items()]
        return Labels(np.zeros(0, dtype=np.int8), (*names, target.name)[: max(len(names), 2)]), []
    if cuts and target.kind != "number" and plan.strict:
        raise DataError(f"Only numbers can be cut, and {target} is text. Remove the cuts.", "cuts")
    if target.kind == "empty":
        raise DataError(f"The target {target} is empty. Choose another target.", "target")
    if target.kind != "number" or not (cuts or needs_cuts(plan)):
        _check_count(target, target.distinct, MAX_SPELLINGS)
        return target.labels, target.labels.merge_notes(target)
    values, notes = plan.table.numbers(target, plan.choices.decimal)
    span = f"{target} runs from {number_name(np.nanmin(values))} to {number_name(np.nanmax(values))}"
    if not cuts:
        middle = float(np.quantile(values[values > np.nanmin(values)], 0.5, method="higher"))
        question = "it is a number, and logistic regression predicts a class. What is the pass mark?"
        answer = Answer(f"Cut at {number_name(middle)}", {"cuts": (middle,)})
        raise DataError(f"The target {span}: {question}", "cuts", [answer, *plan.offers])
    bands = _bands(values, cuts)
    if len(bands.counts()) < 2:
        raise DataError(f"{span}, so the cuts put every row in one class. Cut inside that range.", "cuts")
    return bands, [*notes, f"{target} was cut into {quote_all(bands.names, MAX_CLASSES)}."]


def kept_classes(plan: Plan, labels: Labels, present: Sequence[str]) -> list[str]:
    """Those of the present classes that the user keeps, in order. Of two, the positive one is last."""
    spelt = {other: name for name, *others in labels.merged for other in others}
    asked_for = [spelt.get(name, name) for name in plan.choices.classes or ()]
    wanted = plan.match(asked_for, labels.names, "class", "classes")
    kept = [name for name in present if name in wanted or not wanted]
    if len(kept) != 2:
        return kept
    if are_opposites(*kept) and not plan.is_wide:  # Ja and Nein are a pair again once a stray has gone
        kept = natural_order(kept)
    positive = plan.match([plan.choices.positive], kept, "class", "positive")
    return sorted(kept, key=positive.__contains__)


def cases_of(
    plan: Plan, labels: Labels, rows: NDArray[np.bool_]
) -> tuple[NDArray[np.intp], Labels, NDArray[np.int64] | None]:
    """For each row of the dataset: its position in the table, its class and its cases."""
    at, roles = np.flatnonzero(rows), set(plan.counting.values())
    choice = "counts" if "count" in roles else min(roles, default="")
    if len(roles) > 1 or list(plan.counting) == [plan.target]:
        raise DataError("Give one of counts, trials and failures, and not the target itself.", choice)
    each = []
    for column in plan.count_columns:
        values = plan.table.numbers(column, plan.choices.decimal)[0][at]
        if len(unfit := at[(values < 0) | (values > MOST_CASES) | (values != np.rint(values))]):
            raise plan.table.ask(column, unfit[0], f"Counts are whole, from 0 to {MOST_CASES:,}.", choice)
        each.append(values.astype(np.int64))
    if not plan.is_wide:
        return at, replace(labels, codes=labels.codes[at]), each[0] if each else None
    if "trials" in roles:
        each[0] -= each[1]
        if len(unfit := at[each[0] < 0]):
            raise plan.table.ask(plan.target, unfit[0], "That is above its total. Correct either.", choice)
    codes = np.tile(np.arange(len(each)), len(at))
    return at.repeat(len(each)), replace(labels, codes=codes), np.column_stack(each).ravel()


def check_classes(plan: Plan, labels: Labels, at: NDArray[np.intp], sizes: dict[str, int]) -> None:
    """Refuse too few or too many, and ask about one that may be a slip: it would change the kind of model."""
    target = plan.target
    if not sizes:
        raise DataError("Every count is 0, so there is no case to learn from. Check the counts.", "counts")
    if len(sizes) == 1:
        where = "every row" if target.distinct == 1 else "every row that is left"
        remedy = "A model needs two classes: add usable rows of another, or choose another target."
        raise DataError(f"The target {target} is {quote(*sizes)} in {where}. {remedy}", "target")
    _check_count(target, len(sizes), MAX_CLASSES)
    if not (plan.choices.classes or plan.choices.cuts or plan.is_wide) and (rare := _strays(sizes)):
        usual, size = tuple(name for name in sizes if name not in rare), counted(sizes[rare[0]], "time")
        question = f"That occurs only {size}, and the usual values are {quote_all(usual)}. Is it a class?"
        row = at[labels.codes == labels.names.index(rare[0])][0]
        drop = Answer("No, drop those rows", {"classes": usual})
        keep = Answer("Yes, keep it", {"classes": tuple(sizes)})
        raise plan.table.ask(target, row, question, "classes", drop, keep)


def _strays(sizes: dict[str, int]) -> list[str]:
    total, pair = sum(sizes.values()), opposite_pair(sizes)
    if 2 * sum(sizes[name] for name in pair) > total:  # NR beside Yes and No
        most = max(1, total / (20 if pair[0].isdigit() else 5))
        return [n for n in sizes if n not in pair and (sizes[n] <= most or re.fullmatch(r"\D{1,3}", n))]
    usual = [size for size in sizes.values() if size > max(1, STRAY_SHARE * total)]
    are_letters = all(re.fullmatch(r"\D[-+*]?", name) for name in sizes)
    count_up = " ".join(sizes) in " ".join(map(str, range(-5, 20)))
    are_steps = are_letters or scale_of(sizes) or count_up
    is_settled = len(usual) > 1 and min(usual) >= ESTABLISHED_ROWS and not are_steps
    return [name for name, size in sizes.items() if is_settled and size not in usual]


def _bands(values: NDArray[np.floating], cuts: Sequence[float]) -> Labels:
    if len(cuts) >= MAX_CLASSES or not all(isinstance(cut, Real) and np.isfinite(cut) for cut in cuts):
        raise DataError(f"Give from 1 to {MAX_CLASSES - 1} cuts, each of them a number.", "cuts")
    edges = np.unique(np.array(cuts, dtype=float))
    marks = [number_name(edge) for edge in edges]
    between = (f"{low} to under {high}" for low, high in pairwise(marks))
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges, values, side="right"))
    return Labels(codes, (f"under {marks[0]}", *between, f"{marks[-1]} or more"))


def _check_count(target: Column, count: int, most: int) -> None:
    if count > most:
        problem = f"The target {target} has {count:,} values, and the limit is {MAX_CLASSES} classes."
        raise DataError(f"{problem} Choose another target, or merge or leave out some classes.", "target")
