"""A column as the classes to predict."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..dataset import Answer, DataError
from ..limits import MAX_CLASSES
from ..options import Choices
from ..read.column import MAX_SPELLINGS, Column
from ..read.labels import Labels, are_opposites, negative_first, scale_of
from ..wording import counted, fold, number_name, quote, quote_all, require_name
from .defaults import holds_classes
from .plan import Plan

STRAY_SHARE = 0.002
ESTABLISHED_ROWS = 5  # a class with this many rows is surely meant


def needs_cuts(plan: Plan) -> bool:
    return not (plan.has_levels(plan.target) or plan.target.distinct == 1 or holds_classes(plan.target))


def all_classes(plan: Plan, choices: Choices) -> tuple[Labels, list[str]]:
    """Every class that the target has, and notes on how they were made."""
    table, target, cuts = plan.table, plan.target, choices.cuts
    if plan.is_wide:
        names = [f"not {target.name}" if role == "trials" else c.name for c, role in plan.counting.items()]
        names += [target.name] if len(names) == 1 else []
        return Labels(np.zeros(len(table.lines), dtype=np.int8), tuple(names)), []
    name = quote(target.name)
    if target.kind == "empty":
        raise DataError(f"The target {name} is empty. Choose another target.", "target")
    if cuts and target.kind != "number":
        raise DataError(f"Only numbers can be cut into classes, and {name} is text. Remove the cuts.", "cuts")
    if cuts or needs_cuts(plan):
        values, notes = table.numbers(target, choices.decimal)
        span = f"{name} runs from {number_name(np.nanmin(values))} to {number_name(np.nanmax(values))}"
        if not cuts:
            above = np.sort(values[values > np.nanmin(values)])
            middle = float(above[len(above) // 2])
            raise DataError(
                f"The target {span}: it is a number, and logistic regression predicts a class. "
                "What is the pass mark that cuts it into two?",
                "cuts",
                [Answer(f"Cut at {number_name(middle)}", {"cuts": (middle,)}), *plan.offers],
            )
        bands = _bands(values, cuts)
        if np.count_nonzero(bands.counts()) < 2:
            raise DataError(f"{span}, so the cuts put every row in one class. Cut inside that range.", "cuts")
        return bands, [*notes, f"{name} was cut into {quote_all(bands.names, MAX_CLASSES)}."]
    if target.distinct > MAX_SPELLINGS:
        raise _too_many(target, target.distinct)
    return target.labels, []


def chosen_classes(labels: Labels, choices: Choices) -> Labels:
    if choices.classes is None:
        return labels
    spelt = {other: name for name, *others in labels.merged for other in others}
    kept = {require_name(spelt.get(n, n), labels.names, "class", "classes") for n in choices.classes}
    return labels.only([name for name in labels.names if name in kept])


def final_classes(
    plan: Plan,
    labels: Labels,
    rows: NDArray[np.bool_],
    at: NDArray[np.intp],
    counts: NDArray[np.int64] | None,
    choices: Choices,
) -> tuple[Labels, list[str]]:
    """The classes that have cases, with the positive one last, and notes."""
    present = labels.present(labels.codes >= 0 if counts is None else counts > 0)
    if not present:
        raise DataError("Every count is 0, so there is no case to learn from. Check the counts.", "counts")
    lost = [name for name in labels.names if name not in present]
    notes = [f"No usable row is {quote_all(lost)}, so that is not a class."] if lost else []
    notes += labels.merge_notes(quote(plan.target.name))
    labels = labels.only(present if plan.is_wide else negative_first(present))
    check_classes(plan.target, labels, rows)
    if choices.classes is None and not choices.cuts and not plan.is_wide:
        _check_strays(plan.target, labels, plan.table.lines[at], counts)
    if len(present) > 2:
        return labels, [*notes, f"There are {len(present)} classes, so none is the positive one."]
    if choices.positive is not None:
        positive = require_name(choices.positive, present, "class", "positive")
        labels = labels.only(sorted(present, key=lambda name: name == positive))
    return labels, [
        *notes,
        f"The positive class is {quote(labels.names[1])}: the model gives its probability.",
    ]


def check_classes(target: Column, labels: Labels, rows: NDArray[np.bool_]) -> None:
    """Refuse one class, and too many. `labels` has only classes that occur in these rows."""
    if len(labels.names) > MAX_CLASSES:
        raise _too_many(target, len(labels.names))
    if len(labels.names) == 1:
        where = "every row" if rows.all() else f"every row that is left after dropping {(~rows).sum():,}"
        raise DataError(
            f"The target {quote(target.name)} is {quote(labels.names[0])} in {where}, and a model needs two "
            "classes to tell apart. Add usable rows of another class, or choose another target.",
            "target",
        )


def _check_strays(
    target: Column, labels: Labels, lines: NDArray[np.int64], cases: NDArray[np.int64] | None
) -> None:
    """Ask about a label that may be a slip: as a class of its own it would change the kind of model."""
    sizes = np.bincount(labels.codes + 1, cases)[1:].astype(int)
    counts, total = dict(zip(labels.names, sizes.tolist(), strict=True)), sizes.sum()
    rare = [name for name, count in counts.items() if count <= max(1, STRAY_SHARE * total)]
    pair = [name for name in counts if any(are_opposites(name, other) for other in counts)]
    if len(pair) == 2 and 2 * sum(counts[name] for name in pair) > total:  # NR beside Yes and No
        is_text, others = target.kind == "text", [name for name in counts if name not in pair]
        most = max(1, total / (5 if is_text else 20))
        rare = [name for name in others if counts[name] <= most or (is_text and len(name) < 4)]
    usual = [name for name in counts if name not in rare]
    if not rare or len(usual) < 2:
        return
    established = min(counts[name] for name in usual) >= ESTABLISHED_ROWS
    is_pair = len(usual) == 2 and are_opposites(*usual)
    if target.kind == "number":
        evenly_spaced = (np.diff([float(name) for name in counts]) == 1).all()
        suspect = is_pair or (established and not evenly_spaced)
    else:
        keys = [fold(name) for name in counts]
        are_grades = all(len(key.rstrip("+-*")) == 1 for key in keys)
        suspect = not scale_of(keys) and (is_pair or (established and not are_grades))
    if suspect:
        size = counted(counts[rare[0]], "row" if cases is None else "case")
        line = lines[labels.codes == labels.names.index(rare[0])][0]
        raise DataError(
            f"The target {quote(target.name)} is {quote(rare[0])} on line {line}, and in only "
            f"{size} in all; the usual values are {quote_all(usual)}. "
            "Is it a class of its own?",
            "classes",
            [
                Answer("No, drop those rows", {"classes": tuple(usual)}),
                Answer("Yes, keep it", {"classes": tuple(counts)}),
            ],
        )


def _bands(values: NDArray[np.floating], cuts: Sequence[float]) -> Labels:
    try:
        edges = np.unique(np.array(cuts, dtype=float))
    except (TypeError, ValueError):
        edges = np.array([np.nan])
    if not np.isfinite(edges).all() or len(edges) >= MAX_CLASSES:
        raise DataError(f"Give from 1 to {MAX_CLASSES - 1} cuts, each of them a number.", "cuts")
    marks = [number_name(edge) for edge in edges]
    between = (f"{low} to under {high}" for low, high in pairwise(marks))
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges, values, side="right"))
    return Labels(codes, (f"under {marks[0]}", *between, f"{marks[-1]} or more"))


def _too_many(target: Column, count: int) -> DataError:
    return DataError(
        f"The target {quote(target.name)} has {count:,} different values, and the limit is {MAX_CLASSES} "
        "classes. Choose another target, or merge or leave out some classes.",
        "target",
    )
