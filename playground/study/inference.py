"""What a statistics course asks of an exact fit: errors, intervals and a test for each term."""

from dataclasses import dataclass

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.study.task import Task
from playground.study.trial import Progress

MOST_TEST_WORK = 4e10  # rows × parameters² × terms: some seconds


@dataclass(frozen=True, eq=False)
class Inference:
    task: Task
    best: engine.Fit
    reference: int
    table: engine.Coefficients
    uncertainty: engine.Uncertainty | None  # None where `best.withheld` says why
    tests: dict[str, engine.LikelihoodRatio]  # by term; none where they are withheld or would take too long

    @property
    def others(self) -> list[str]:
        """The classes that the table's rows set against the reference."""
        return [name for label, name in enumerate(self.task.dataset.class_names) if label != self.reference]

    def steps(self, units: tuple[float, ...]) -> Floats:
        """For each of the model's columns, and the intercept: the rise that its odds ratio is for."""
        factors = self.task.terms.factors(len(units))
        return np.array(
            [*(np.prod([units[column] ** power for column, power in each]) for each in factors), 1.0]
        )


def inference_of(task: Task, best: engine.Fit, reference: int = 0, progress: Progress = None) -> Inference:
    if best.withheld:
        return table_alone(task, best, reference)
    uncertainty, groups = engine.Uncertainty(task.X, task.y, best, progress), whole_terms(task)
    tests = []
    if len(task.y) * best.parameters.size**2 * len(groups) <= MOST_TEST_WORK:
        tests = engine.term_tests(task.X, task.y, best, list(groups.values()), progress)
    return Inference(
        task,
        best,
        reference,
        uncertainty.coefficients(reference),
        uncertainty,
        dict(zip(groups, tests, strict=False)),
    )


def table_alone(task: Task, best: engine.Fit, reference: int) -> Inference:
    return Inference(task, best, reference, engine.coefficients(task.X, task.y, best, reference), None, {})


def strongest_first(task: Task, best: engine.Fit) -> list[int]:
    """The data set's columns, by how far the strongest term that each is in moves a score."""
    spreads = task.terms.of(task.dataset.X[task.sample(task.most_drawn)]).std(axis=0)
    moves = np.abs(engine.against_reference(best.model.parameters)[:, :-1]).max(axis=0) * spreads
    factors = task.terms.factors(len(task.features))
    return list(
        dict.fromkeys(column for at in np.argsort(-moves, kind="stable") for column, _ in factors[at])
    )


def whole_terms(task: Task) -> dict[str, list[int]]:
    """The model's columns by term: a category's levels go together, in a product too."""
    inputs = [task.input_of(column).name for column in range(len(task.features))]
    groups: dict[str, list[int]] = {}
    for column, name in enumerate(task.terms.names(inputs)):
        groups.setdefault(name, []).append(column)
    return groups
