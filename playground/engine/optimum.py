"""The exact optimum: where descent should end."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, check_amount, training_data
from playground.engine.columns import redundant_columns, robust_scaling
from playground.engine.limits import check_parameters
from playground.engine.model import Model
from playground.engine.newton import Point, evaluate, measure_bowl, minimise, splits_perfectly
from playground.engine.objective import Rows, strengths
from playground.engine.progress import Progress, throttled
from playground.engine.scaling import Scaling
from playground.engine.separation import is_separated

TOLERANCE = 1e-14
EXTREME = 1e6  # typical deviations from a column's median


@dataclass(frozen=True, eq=False)
class Fit:
    """If separated, the loss is the limit that descent approaches and the model is a point on the way."""

    model: Model  # in the data's own units
    parameters: Floats  # in descent's coordinates; a softmax's sum to zero over the classes
    loss: float
    objective: float
    separated: bool
    redundant: tuple[int, ...]  # columns that add nothing; with no penalty their weights are zero
    l2: float


@np.errstate(over="ignore", invalid="ignore")  # a trial step may overflow; the line search then shortens it
def fit(
    X: ArrayLike, y: ArrayLike, l2: float = 0.0, standardize: bool = False, progress: Progress | None = None
) -> Fit:
    """Minimise the same objective as `train`, to the last digits."""
    X, y, classes = training_data(X, y)
    check_amount(l2, "l2")
    check_parameters(X.shape[1], classes)
    descent = Scaling.of(X, standardize)

    # Newton's steps are the same in any coordinates, so work in those that round least.
    rows = Rows.of(X, y, classes)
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
        rows, strength = Rows(rows.x[: used.sum()], rows.y), strength[used]

    report = throttled(progress)
    point, bowl = warm_start(rows, strength, furthest > EXTREME, report)
    point = minimise(point, bowl, rows, strength, TOLERANCE, report)
    perfect = not l2 and splits_perfectly(point, rows)
    separated = perfect or (not l2 and is_separated(point.theta, rows, lambda _: report(1.0)))

    theta[:, used] = point.theta
    in_data_units = working.to_data_units(theta)
    return Fit(
        model=Model.from_parameters(in_data_units),
        parameters=descent.to_descent_units(in_data_units),
        loss=0.0 if perfect else point.loss,
        objective=0.0 if perfect else point.objective,
        separated=separated,
        redundant=redundant,
        l2=l2,
    )


def warm_start(rows: Rows, strength: Floats, extreme: bool, report: Progress) -> tuple[Point, Floats | None]:
    """A rough fit to a sample costs far less than the first few steps on all the rows.

    It also gets past an extreme row, whose curvature at zero would drown out every other row's.
    """
    zeros = np.zeros(rows.shape)
    size = max(len(rows) // 16, 15 * zeros.size, 1000)
    if len(rows) >= 4 * size or extreme:
        sample = rows.sample(size)
        sample = Rows(sample.x.clip(-1000, 1000), sample.y)
        firmer = strength + 0.01 / len(sample)  # a sample may be separated where the whole is not
        rough = minimise(evaluate(zeros, sample, firmer), None, sample, firmer, 1e-2, lambda _: report(0.0))
        point = evaluate(rough.theta, rows, strength)
        if point.objective < math.log(max(len(zeros), 2)):
            return point, None if extreme else measure_bowl(
                rough.theta, sample, firmer, lambda _: report(0.0)
            )
    return evaluate(zeros, rows, strength), None
