"""The ground that a run crossed, and how it would lie with another scaling or penalty."""

from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Floats, Ints
from playground.engine.cases import Cases
from playground.engine.exact.optimum import Fit, fit
from playground.engine.fast import objective_of
from playground.engine.objective import Objective, Rows, l1_strengths, strengths
from playground.engine.progress import Progress
from playground.engine.run import Run
from playground.engine.scaling import Scaling
from playground.engine.split import hold_out
from playground.engine.verdict.rates import Bowl, safe_rate, steepest_curvature


class Ground(NamedTuple):
    """The data under one scaling."""

    scaling: Scaling
    rows: Rows  # enough of them to judge the curvature
    steepest: float  # the loss's greatest curvature anywhere


class Evidence:
    """Each measurement is made when it is first asked for, and kept."""

    def __init__(self, cases: Cases, run: Run, best: Fit, tick: Progress) -> None:
        self.cases, self.run, self.best, self.tick = cases, run, best, tick
        self.grounds: dict[bool, Ground] = {}
        self.bowls: dict[tuple[bool, float], Bowl] = {}

    def ground(self, standardize: bool) -> Ground:
        if standardize not in self.grounds:
            cases, run = self.cases, self.run
            scaling = run.scaling if standardize == run.standardize else cases.scaling(standardize)
            rows = cases.rows(scaling)
            steepest, size = steepest_curvature(rows), max(5000, 10 * self.best.parameters.size)
            if len(rows) > size and cases.counts is None:  # a sample could miss a row with a large count
                rows = rows[hold_out(cases.y, 1 - size / len(rows))[0]]
            self.grounds[standardize] = Ground(scaling, rows, steepest)
        return self.grounds[standardize]

    def steepest(self, standardize: bool, l2: float) -> float:
        return self.ground(standardize).steepest + l2

    def safe_rate(self, standardize: bool, l2: float) -> float:
        return safe_rate(self.steepest(standardize, l2))

    def shares_optimum(self, standardize: bool, l2: float) -> bool:
        """Scaling moves the optimum only through the penalty."""
        return l2 == self.run.l2 and (standardize == self.run.standardize or l2 == self.run.l1 == 0)

    def objective(self, rows: Rows, l2: float) -> Objective:
        features = self.cases.features
        return objective_of(rows, strengths(l2, features), self.tick, l1_strengths(self.run.l1, features))

    def refit(self, X: Floats, y: Ints, standardize: bool, l2: float) -> Fit:
        """With the run's own L1 penalty and weights."""
        run, counts = self.run, self.cases.counts
        return fit(X, y, l2, standardize, self.tick, l1=run.l1, counts=counts, class_weight=run.class_weight)

    def bowl(self, standardize: bool, l2: float) -> Bowl:
        if (standardize, l2) not in self.bowls:
            scaling, rows, _ = self.ground(standardize)
            if self.shares_optimum(standardize, l2):
                best, optimum = self.best, scaling.to_descent_units(self.best.model.parameters)
            else:
                best = self.refit(rows.x[:-1].T, rows.labels, False, l2)  # these rows are scaled already
                optimum = best.parameters
            self.bowls[standardize, l2] = Bowl.of(self.objective(rows, l2), optimum, best.objective)
        return self.bowls[standardize, l2]

    def epochs_needed(self, standardize: bool) -> float:
        """By plain descent at the safe rate, with the run's own penalty."""
        return self.bowl(standardize, self.run.l2).epochs_needed(self.safe_rate(standardize, self.run.l2))


def rises(objective: Floats) -> Floats:
    """How far each epoch went up, beyond rounding."""
    return np.maximum(np.diff(objective) - 1e-10 * objective[1:], 0)
