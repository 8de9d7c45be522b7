"""The exact optimum: where descent should end."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints, as_counts, as_features, check_amount
from playground.engine.cases import Cases, ClassWeight
from playground.engine.exact.columns import redundant_columns, rescale_by_medians
from playground.engine.exact.lasso import minimise_with_l1
from playground.engine.exact.newton import measure_bowl, minimise, splits_perfectly
from playground.engine.exact.separation import is_separated
from playground.engine.fast import objective_of
from playground.engine.limits import check_parameters
from playground.engine.model import Model
from playground.engine.objective import Objective, Point, Rows, strengths
from playground.engine.progress import Progress, part_of, throttled

TOLERANCE = 1e-14
EXTREME = 1e6  # typical deviations from a column's median
FAINT = 1e-7  # a row with less than this share of the weight may be left unfitted at that tolerance

Withheld = Literal["separation", "penalty", "weights", "redundant"]


@dataclass(frozen=True, eq=False)
class Fit:
    """If separated, the loss is the limit that descent approaches and the model is a point on the way."""

    model: Model  # in the data's own units
    parameters: Floats  # in descent's coordinates; a softmax's sum to zero over the classes, bar L1's weights
    loss: float  # the plain mean over the cases
    objective: float  # with the class weights and the penalty
    separated: bool
    redundant: tuple[int, ...]  # columns that add nothing; with no penalty their weights are zero
    l2: float
    l1: float
    counts: Ints | None
    class_weight: ClassWeight
    class_sizes: Floats  # in cases

    @property
    def withheld(self) -> Withheld | None:
        """Why standard errors, intervals and tests would be invalid, if they would."""
        if self.separated:
            return "separation"
        if self.class_weight:
            return "weights"
        if self.l2 or self.l1:
            return "penalty"
        return "redundant" if self.redundant else None

    @property
    def cases(self) -> int:
        return int(self.class_sizes.sum())

    @property
    def free_parameters(self) -> int:
        """One class is the reference, and redundant columns add nothing."""
        return (len(self.class_sizes) - 1) * (len(self.parameters.T) - len(self.redundant))

    @property
    def log_likelihood(self) -> float:
        return -self.loss * self.cases

    @property
    def deviance(self) -> float:
        return -2 * self.log_likelihood

    @property
    def null_deviance(self) -> float:
        """That of the intercept alone, which gives each class its share of the cases."""
        return float(-2 * self.class_sizes @ np.log(self.class_sizes / self.cases))

    @property
    def mcfadden_r2(self) -> float:
        return 1 - self.deviance / self.null_deviance

    @property
    def aic(self) -> float | None:
        """None unless the fit is the maximum of the likelihood."""
        return self.deviance + 2 * self.free_parameters if self.withheld in (None, "redundant") else None


def fit(
    X: ArrayLike,
    y: ArrayLike,
    l2: float = 0.0,
    standardize: bool = False,
    progress: Progress | None = None,
    *,
    l1: float = 0.0,
    counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
) -> Fit:
    """Minimise the same objective as `train`, to the last digits."""
    return Problem(X, y, standardize, counts, class_weight).solve(l2, l1, throttled(progress))[0]


class Guess(NamedTuple):
    """Where to begin, from the fits under stronger penalties."""

    bold: Floats  # their trend, continued
    safe: Floats  # the last of them
    ceiling: float  # the highest objective at which the bold one is taken


class Problem:
    """Cases made ready once, to be fitted under any number of penalties."""

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        standardize: bool,
        counts: ArrayLike | None,
        class_weight: ClassWeight,
    ) -> None:
        X = as_features(X)
        self.counts = as_counts(counts, len(X))
        self.cases = cases = Cases.of(X, y, self.counts, class_weight)
        check_parameters(cases.features, cases.classes)
        self.class_sizes = np.bincount(cases.y, cases.counts).astype(np.float64)
        self.descent = cases.scaling(standardize)

        # Newton's steps are the same in any coordinates, so work in those that round least.
        self.rows = cases.rows()
        self.working = rescale_by_medians(self.rows)
        furthest = float(np.linalg.norm(self.rows.x))  # no less than any one value, and quicker to find
        if furthest > 1e100:
            raise ValueError(
                "A value of X is over 1e100 times its column's usual spread. Check or drop that row."
            )
        self.extreme = furthest > EXTREME
        self.redundant = redundant_columns(self.rows)

    @np.errstate(over="ignore", invalid="ignore")  # a trial step may overflow; the line search shortens it
    def solve(self, l2: float, l1: float, report: Progress, guess: Guess | None = None) -> tuple[Fit, Floats]:
        """The fit, and its theta in the working coordinates, which are those of a guess too."""
        check_amount(l2, "l2")
        check_amount(l1, "l1")
        if not (l2 or l1):
            return self.unpenalised(report)
        features, descent, working = self.cases.features, self.descent.scale, self.working.scale
        squared = strengths(np.minimum(math.sqrt(l2) * descent / working, 1e100) ** 2, features)
        absolute = strengths(np.minimum(l1 * descent / working, 1e100), features) if l1 else None
        objective = objective_of(self.rows, squared, report, absolute)
        point = optimum(objective, self.extreme, report, guess)
        return self.described(self.with_plain_loss(point, self.rows), l2, l1), point.theta

    def unpenalised(self, report: Progress) -> tuple[Fit, Floats]:
        """This uses the rows up, so it must be the last fit."""
        # A penalty shares the weight among redundant columns. Without one, any share is as good as none.
        rows, used = self.rows, np.delete(np.arange(len(self.rows.x)), self.redundant)
        if self.redundant:
            for place, j in enumerate(used):  # in place, as the data may be large
                rows.x[place] = rows.x[j]
            rows = Rows(rows.x[: len(used)], rows.y, rows.weights)
        free = np.zeros(len(used))
        point = optimum(objective_of(rows, free, report), self.extreme, report)

        # Weights cannot change whether rows are separated, but very uneven ones can hide it.
        even, found = rows, point
        if rows.weights is not None and rows.weights.min() < FAINT * len(rows):
            even = Rows(rows.x, rows.y)
            found = optimum(objective_of(even, free, report), self.extreme, report)
        perfect = splits_perfectly(found, even)
        separated = perfect or is_separated(found.theta, even, part_of(report, 1, 1))

        theta = np.zeros(self.rows.shape)
        theta[:, used] = (found if perfect else point).theta
        limit = point._replace(loss=0.0, objective=0.0) if perfect else self.with_plain_loss(point, rows)
        return self.described(limit._replace(theta=theta), 0.0, 0.0, separated), theta

    def with_plain_loss(self, point: Point, rows: Rows) -> Point:
        if not self.cases.class_weight:
            return point
        plain = objective_of(self.cases.without_class_weights(rows), np.zeros(len(rows.x)))
        return point._replace(loss=plain.loss(point.theta))

    def described(self, point: Point, l2: float, l1: float, separated: bool = False) -> Fit:
        in_data_units = self.working.to_data_units(point.theta)
        parameters = self.descent.to_descent_units(in_data_units)
        if l1 and len(parameters) > 1:  # L1 has its own say on what the weights share, but none on the biases
            shared = parameters[:, -1].mean()
            parameters[:, -1] -= shared
            in_data_units[:, -1] -= shared
        return Fit(
            model=Model.from_parameters(in_data_units),
            parameters=parameters,
            loss=point.loss,
            objective=point.objective,
            separated=separated,
            redundant=self.redundant,
            l2=l2,
            l1=l1,
            counts=self.counts,
            class_weight=self.cases.class_weight,
            class_sizes=self.class_sizes,
        )


def optimum(objective: Objective, extreme: bool, report: Progress, guess: Guess | None = None) -> Point:
    if guess is None:
        return settle(*warm_start(objective, extreme, part_of(report, 0, 0)), objective, TOLERANCE, report)
    start = objective.at(guess.bold)
    start = start if start.objective <= guess.ceiling else objective.at(guess.safe)
    return settle(start, None, objective, TOLERANCE, report)


def settle(
    point: Point, bowl: Floats | None, objective: Objective, tolerance: float, report: Progress
) -> Point:
    if objective.l1 is None:
        return minimise(point, bowl, objective, tolerance, report)
    return minimise_with_l1(point, objective, tolerance, report)


def warm_start(objective: Objective, extreme: bool, report: Progress) -> tuple[Point, Floats | None]:
    """A rough fit to a sample costs far less than the first few steps on all the rows.

    It also gets past an extreme row, whose curvature at zero would drown out every other row's.
    """
    rows, zeros = objective.rows, np.zeros(objective.rows.shape)
    size = max(len(rows) // 16, 15 * zeros.size, 1000)
    if len(rows) >= 4 * size or extreme:
        sample = rows.sample(size)
        sample = Rows(sample.x.clip(-1000, 1000), sample.y, sample.weights)
        # A sample may be separated where the whole is not, so it gets a small penalty.
        smaller = objective_of(sample, objective.l2 + 0.01 / len(sample), report, objective.l1)
        rough = settle(smaller.at(zeros), None, smaller, 1e-2, report)
        point = objective.at(rough.theta)
        if point.objective < math.log(max(len(zeros), 2)):
            return point, None if extreme or objective.l1 is not None else measure_bowl(rough.theta, smaller)
    return objective.at(zeros), None
