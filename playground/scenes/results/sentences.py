"""A fit in words."""

import re
from collections.abc import Sequence

import numpy as np

from playground.study.inference import Inference
from playground.study.settings import Training
from playground.study.task import Task

BARE_LABEL = re.compile(r"\d|^(y|n|yes|no|true|false)$", re.IGNORECASE)  # says nothing without its column
WITHHELD = {
    "separation": (
        "Some or all rows are separable, so there is no exact fit, and no intervals or tests. L2 gives a fit."
    ),
    "penalty": (
        "A penalty pulls the weights towards zero, so the usual errors, intervals and tests would be wrong."
    ),
    "weights": (
        "With class weights the probabilities do not estimate frequencies, so there are no intervals or "
        "tests."
    ),
    "redundant": "Some terms repeat others, so the weights are not unique, and have no intervals or tests.",
}


def method(training: Training) -> str:
    """So that nobody hands in a forgotten penalty."""
    extras = [f"an L2 penalty of λ = {training.l2:g}"] * bool(training.l2)
    extras += [f"an L1 penalty of λ₁ = {training.l1:g}"] * bool(training.l1)
    extras += ["balanced class weights"] * training.balanced
    return "Logistic regression" + (
        f" with {' and '.join(extras)}." if extras else ", by maximum likelihood."
    )


def reading_aloud(inference: Inference, column: int, unit: float, student: Sequence[float]) -> str:
    """What a step in one input does to the odds. Where that depends on the start, it says which start."""
    task, moved = inference.task, inference.task.input_of(column)
    if inference.best.separated:
        return "Some rows can be told apart without error, so the weights grow for ever: no fit is best."
    if inference.best.withheld == "redundant":
        return "Some terms repeat others, so their effects cannot be told apart. Leave one of them out."
    ends = [0, moved.columns.index(column) + 1] if moved.levels else [student[column], student[column] + unit]
    rise = np.append(np.diff(task.terms.of(moved.set_to(student, np.array(ends))), axis=0), 0)
    row = int(np.abs(inference.table.estimates @ rise).argmax())
    involved = [each for each in task.terms.factors(len(student)) if column in dict(each)]
    bends = any(dict(each)[column] != 1 for each in involved)
    partners = dict.fromkeys(
        task.input_of(other) for each in involved for other in dict(each) if other != column
    )

    if moved.levels:
        change = f"“{moved.name}” being {moved.levels[int(ends[1])]}, not {moved.levels[0]},"
    elif bends:
        change = f"Raising “{moved.name}” from {ends[0]:g} to {ends[1]:g}"
    else:
        change = f"Each extra {'unit' if unit == 1 else format(unit, ',.12g')} of “{moved.name}”"
    factor = ratio(inference.table.estimates[row] @ rise)
    sentence = f"{change} multiplies the odds of {_event(inference, row)} by {factor}"
    if inference.uncertainty:
        wald = inference.uncertainty.contrast(
            np.eye(len(inference.others))[row][:, None] * rise, inference.reference
        )
        sentence += f" (95% confidence interval {ratio(float(wald.lower))} to {ratio(float(wald.upper))})"
    if partners:
        sentence += f", where {' and '.join(each.said(student) for each in partners)}"
    elif len(task.inputs) > 1:
        sentence += ", with the other features held equal"
    return sentence + (". Elsewhere the factor differs." if bends or partners else ".")


def _event(inference: Inference, row: int) -> str:
    dataset, outcome = inference.task.dataset, inference.others[row]
    reference = dataset.class_names[inference.reference]
    if BARE_LABEL.search(outcome):
        return f"“{dataset.target_name}” being {outcome}, not {reference},"
    return f"{outcome} against {reference}"


def ratio(log_odds: float) -> str:
    """With enough digits to tell it from 1."""
    if abs(log_odds) > 700:  # no float can hold it, and it is neither 0 nor ∞
        return f"1e{log_odds / np.log(10):.0f}".replace("-", "−")
    digits = 3 if abs(log_odds) >= 0.02 else int(min(2 - np.floor(np.log10(abs(log_odds) or 1)), 12))
    return significant(float(np.exp(log_odds)), max(digits, 3))


def significant(value: float, digits: int = 4) -> str:
    """Zeros at the end stay, so that a column's numbers look equally exact."""
    whole = 10 ** (digits - 1) - 0.5 <= abs(value) < 1e7
    text = f"{value:,.0f}" if whole else f"{value:#.{digits}g}" if value else "0"
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", "−")


def extrapolation(task: Task, student: Sequence[float]) -> list[str]:
    low, high = task.training_range
    outside = [
        f"{task.features[j]} ({low[j]:g} to {high[j]:g})"
        for j in np.flatnonzero(task.outside_range(np.array(student)))
    ]
    return [
        f"The model has seen nothing like this: it is outside the training range of {', '.join(outside)}."
    ] * bool(outside)
