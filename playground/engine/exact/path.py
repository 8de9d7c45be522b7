"""Exact fits along a list of penalties, and cross-validation to choose among them."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, as_floats
from playground.engine.cases import Cases, ClassWeight, class_weights
from playground.engine.exact.optimum import Fit, Guess, Problem
from playground.engine.model import losses_on
from playground.engine.objective import Rows
from playground.engine.progress import Progress, ignore, part_of, throttled
from playground.engine.split import fold_counts

Penalty = Literal["l2", "l1"]

MEMORY = {"l2": 6, "l1": 2}  # fits to guess the next from. L1's path bends wherever a weight comes or goes


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    strengths: ArrayLike,
    penalty: Penalty = "l2",
    *,
    standardize: bool = False,
    counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    progress: Progress | None = None,
) -> list[Fit]:
    """`fit` at each strength, in the order given. Each begins from those of the next larger strengths."""
    strengths = as_floats(strengths, "strengths")
    if strengths.ndim != 1 or not strengths.size or not np.all((strengths >= 0) & (strengths < np.inf)):
        raise ValueError("strengths must be a list of finite numbers, zero or more.")
    if penalty not in ("l2", "l1"):
        raise ValueError(f'penalty must be "l2" or "l1", not {penalty!r}.')
    problem, report = Problem(X, y, standardize, counts, class_weight), throttled(progress)
    descending: list[float] = np.unique(strengths)[::-1].tolist()
    fits: dict[float, Fit] = {}
    thetas: list[Floats] = []
    ceiling = math.inf
    for done, strength in enumerate(descending):
        l2, l1 = (strength, 0.0) if penalty == "l2" else (0.0, strength)
        stage = part_of(report, done / len(descending), (done + 1) / len(descending))
        guess = Guess(continued(thetas[-MEMORY[penalty] :]), thetas[-1], ceiling) if done else None
        fits[strength], theta = problem.solve(l2, l1, stage, guess)
        thetas.append(theta)
        ceiling = fits[strength].objective  # a weaker penalty can only lower it
    return [fits[strength] for strength in strengths.tolist()]


def continued(thetas: list[Floats]) -> Floats:
    """The next point of the polynomial through these, which suits evenly spaced strengths. Zeros stay."""
    known = len(thetas)
    shares = [-((-1) ** back) * math.comb(known, back) for back in range(known, 0, -1)]
    trend = np.dot(shares, np.reshape(thetas, (known, -1))).reshape(thetas[0].shape)
    return np.where(thetas[-1] != 0, trend, 0)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    strengths: Floats
    loss: Floats  # the mean over all cases, each predicted by the fit that did not see it
    error: Floats  # its standard error, from the spread of the folds

    @property
    def best(self) -> int:
        """The index of the lowest loss. Of equals, the strongest penalty wins."""
        return int(np.lexsort([-self.strengths, self.loss])[0])


@np.errstate(invalid="ignore")
def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    strengths: ArrayLike,
    penalty: Penalty = "l2",
    *,
    folds: int = 5,
    seed: int = 0,
    standardize: bool = False,
    counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    progress: Progress | None = None,
) -> CrossValidation:
    """The held-out loss along a path, with any class weights. It is infinite where a fold has no fit."""
    cases, report = Cases.of(X, y, counts, class_weight), throttled(progress)
    held = fold_counts(cases.y, cases.counts, folds, seed)
    weights = held * (class_weights(cases.y, cases.counts) if class_weight else 1.0)
    by_fold = []
    for fold, (aside, weight) in enumerate(zip(held, weights, strict=True)):
        fits = fit_path(
            cases.X,
            cases.y,
            strengths,
            penalty,
            standardize=standardize,
            counts=held.sum(axis=0) - aside,
            class_weight=class_weight,
            progress=progress and part_of(report, fold / folds, (fold + 1) / folds),
        )
        report((fold + 1) / folds)
        rows = Rows.of(cases.X[aside > 0], cases.y[aside > 0], cases.classes, weight[aside > 0])
        losses = losses_on(np.array([best.model.parameters for best in fits]), rows, ignore)
        by_fold.append(np.where([best.separated for best in fits], np.inf, losses))
    shares = weights.sum(axis=1) / weights.sum()
    loss = shares @ by_fold
    return CrossValidation(
        as_floats(strengths, "strengths"), loss, np.sqrt(shares @ (by_fold - loss) ** 2 / (folds - 1))
    )
