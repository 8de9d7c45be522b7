"""The exact optimum: where descent should end."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints, as_counts, as_features, check_amount
from playground.engine.cases import Cases, ClassWeight
from playground.engine.exact.columns import redundant_columns, robust_scaling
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


@dataclass(frozen=True, eq=False)
class Fit:
    """If separated, the loss is the limit that descent approaches and the model is a point on the way."""

    model: Model  # in the data's own units
    parameters: Floats  # in descent's coordinates; a softmax's sum to zero over the classes
    loss: float  # the plain mean over the cases
    objective: float  # with the class weights and the penalty
    separated: bool
    redundant: tuple[int, ...]  # columns that add nothing; with no penalty their weights are zero
    l2: float
    counts: Ints | None
    class_weight: ClassWeight


@np.errstate(over="ignore", invalid="ignore")  # a trial step may overflow; the line search then shortens it
def fit(
    X: ArrayLike,
    y: ArrayLike,
    l2: float = 0.0,
    standardize: bool = False,
    progress: Progress | None = None,
    *,
    counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
) -> Fit:
    """Minimise the same objective as `train`, to the last digits."""
    X = as_features(X)
    counts = as_counts(counts, len(X))
    cases = Cases.of(X, y, counts, class_weight)
    check_amount(l2, "l2")
    check_parameters(cases.features, cases.classes)
    descent = cases.scaling(standardize)

    # Newton's steps are the same in any coordinates, so work in those that round least.
    rows = cases.rows()
    working = robust_scaling(rows)
    working.apply_in_place(rows.x)
    furthest = float(np.linalg.norm(rows.x))  # no less than any one value, and quicker to find
    if furthest > 1e100:
        raise ValueError(
            "A value of X is over 1e100 times its column's usual spread. Check or drop that row."
        )
    redundant = redundant_columns(rows)
    strength = strengths(np.minimum(math.sqrt(l2) * descent.scale / working.scale, 1e100) ** 2, X.shape[1])

    # A penalty shares the weight among redundant columns. Without one, any share is as good as none.
    used = np.ones(len(rows.x), dtype=bool)
    theta = np.zeros(rows.shape)
    if redundant and not l2:
        used[list(redundant)] = False
        for place, j in enumerate(np.flatnonzero(used)):  # in place, as the data may be large
            rows.x[place] = rows.x[j]
        rows, strength = Rows(rows.x[: used.sum()], rows.y, rows.weights), strength[used]

    report = throttled(progress)
    point = optimum(objective_of(rows, strength, report), furthest > EXTREME, report)
    perfect = separated = False
    if not l2:
        # Weights cannot change whether rows are separated, but very uneven ones can hide it.
        even, found = rows, point
        if np.min(rows.row_weights) < FAINT * len(rows) and rows.weights is not None:
            even = Rows(rows.x, rows.y)
            found = optimum(objective_of(even, strength, report), furthest > EXTREME, report)
        perfect = splits_perfectly(found, even)
        separated = perfect or is_separated(found.theta, even, part_of(report, 1, 1))
        point = found if perfect else point

    loss = point.loss
    if class_weight:
        loss = objective_of(cases.without_class_weights(rows), strength).loss(point.theta)
    theta[:, used] = point.theta
    in_data_units = working.to_data_units(theta)
    return Fit(
        model=Model.from_parameters(in_data_units),
        parameters=descent.to_descent_units(in_data_units),
        loss=0.0 if perfect else loss,
        objective=0.0 if perfect else point.objective,
        separated=separated,
        redundant=redundant,
        l2=l2,
        counts=counts,
        class_weight=class_weight,
    )


def optimum(objective: Objective, extreme: bool, report: Progress) -> Point:
    return minimise(*warm_start(objective, extreme, part_of(report, 0, 0)), objective, TOLERANCE, report)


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
        smaller = objective_of(sample, objective.l2 + 0.01 / len(sample), report)
        rough = minimise(smaller.at(zeros), None, smaller, 1e-2, report)
        point = objective.at(rough.theta)
        if point.objective < math.log(max(len(zeros), 2)):
            return point, None if extreme else measure_bowl(rough.theta, smaller)
    return objective.at(zeros), None
