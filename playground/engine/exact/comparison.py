"""Likelihood-ratio tests: does a larger model fit better than its extra parameters would by chance?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import as_features
from playground.engine.exact.columns import redundant_features
from playground.engine.exact.inference import Uncertainty
from playground.engine.exact.newton import measure_bowl, minimise
from playground.engine.exact.optimum import TOLERANCE, Fit, Withheld, optimum
from playground.engine.fast import objective_of
from playground.engine.objective import Rows
from playground.engine.progress import Progress, part_of, throttled


@dataclass(frozen=True)
class LikelihoodRatio:
    statistic: float | None  # the fall in deviance
    df: int  # the extra parameters
    withheld: Withheld | None = None  # why there is no statistic

    @property
    def p_value(self) -> float | None:
        return None if self.statistic is None else chi_square_tail(self.statistic, self.df)


def chi_square_tail(statistic: float, df: int) -> float:
    """P(χ² > statistic). For whole df it is a short sum of positive terms, so no digits cancel."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    powers = (df / 2 - step for step in range(1, df // 2 + 1))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, math.fsum(terms) + df % 2 * math.erfc(math.sqrt(half)))


def likelihood_ratio(smaller: Fit, larger: Fit) -> LikelihoodRatio:
    """Two fits on the same rows. The fits alone cannot prove that they are nested: `is_nested` can."""
    if not np.array_equal(smaller.class_sizes, larger.class_sizes):
        raise ValueError("The two fits must be on the same rows, with the same counts.")
    df = larger.free_parameters - smaller.free_parameters
    if withheld := larger.withheld or smaller.withheld:
        return LikelihoodRatio(None, df, withheld)
    if df <= 0 or larger.loss > smaller.loss + 1e-9:
        raise ValueError("The second fit must have all the terms of the first, and more.")
    return LikelihoodRatio(max(smaller.deviance - larger.deviance, 0.0), df)


def is_nested(smaller_X: ArrayLike, larger_X: ArrayLike) -> bool:
    """Whether the larger model can make every score that the smaller can, whatever its columns are called."""
    smaller, larger = as_features(smaller_X), as_features(larger_X)
    if len(smaller) != len(larger) or not len(larger):
        raise ValueError("The two models must have the same rows.")
    both = np.hstack([larger, smaller])
    return set(redundant_features(both)).issuperset(range(larger.shape[1], both.shape[1]))


def term_tests(
    X: ArrayLike,
    y: ArrayLike,
    best: Fit,
    groups: Sequence[Sequence[int]] | None = None,
    progress: Progress | None = None,
) -> list[LikelihoodRatio]:
    """The test for dropping each group of columns from `best`, or each single column."""
    columns, others = range(best.parameters.shape[1] - 1), len(best.class_sizes) - 1
    groups = [[j] for j in columns] if groups is None else groups
    for group in groups:
        known = {j for j in group if isinstance(j, Integral) and j in columns}
        if not known or len(known) != len(group):
            raise ValueError(
                f"Each group must list different columns from 0 to {columns[-1]}, not {group!r}."
            )
    if best.withheld:
        return [LikelihoodRatio(None, others * len(group), best.withheld) for group in groups]
    full, report = Uncertainty(X, y, best, progress), throttled(progress)
    tests = []
    for done, group in enumerate(groups):
        loss = loss_without(group, full, part_of(report, done / len(groups), (done + 1) / len(groups)))
        tests.append(LikelihoodRatio(max(2 * best.cases * (loss - best.loss), 0.0), others * len(group)))
    return tests


@np.errstate(over="ignore", invalid="ignore")
def loss_without(group: Sequence[int], full: Uncertainty, report: Progress) -> float:
    """Fewer columns cannot be separated or redundant if all of them are not, so this only has to descend."""
    rows, kept = full.objective.rows, np.ones(full.theta.shape, dtype=bool)
    kept[:, list(group)] = False
    objective = objective_of(Rows(rows.x[kept[0]], rows.y, rows.weights), full.objective.l2[kept[0]], report)
    # Begin at the lowest point of the full model's bowl at which the dropped weights are zero.
    theta, stays = full.theta.ravel(), kept.ravel()
    bowl = measure_bowl(full.theta[:, kept[0]], objective, full.hessian[stays][:, stays])
    guess = theta[stays] + bowl @ (bowl.T @ (full.hessian[stays][:, ~stays] @ theta[~stays]))
    start = objective.at(guess.reshape(len(kept), -1))
    if start.loss < math.log(len(full.best.class_sizes)):
        return minimise(start, bowl, objective, TOLERANCE, report).loss
    return optimum(objective, extreme=True, report=report).loss
