"""Coefficients with their standard errors and 95% Wald intervals."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats
from playground.engine.exact.columns import robust_scaling
from playground.engine.exact.newton import measure_bowl
from playground.engine.exact.optimum import Fit
from playground.engine.fast import objective_of
from playground.engine.model import as_parameters, parameters_and_rows
from playground.engine.objective import for_each_class
from playground.engine.progress import Progress, throttled


@dataclass(frozen=True, eq=False)
class Coefficients:
    """Each array is (K−1, d+1), in the data's units: the other classes in order, against the reference."""

    estimates: Floats
    errors: Floats | None = None
    lower: Floats | None = None
    upper: Floats | None = None
    withheld: Literal["separation", "penalty", "weights", "redundant"] | None = (
        None  # why intervals would be invalid
    )


def against_reference(theta: ArrayLike, reference: int = 0) -> Floats:
    """Each other class's parameters minus the reference's. Unlike a softmax's own, these are unique."""
    theta = for_each_class(as_parameters(theta))
    if reference not in range(theta.shape[-2]):
        raise ValueError(f"reference must be a class from 0 to {theta.shape[-2] - 1}, not {reference!r}.")
    return np.delete(theta - theta[..., [reference], :], reference, axis=-2)


def coefficients(
    X: ArrayLike, y: ArrayLike, best: Fit, reference: int = 0, progress: Progress | None = None
) -> Coefficients:
    estimates = against_reference(best.model.parameters, reference)
    if best.separated:
        return Coefficients(estimates, withheld="separation")
    if best.class_weight:
        return Coefficients(estimates, withheld="weights")
    if best.l2 or best.l1:
        return Coefficients(estimates, withheld="penalty")
    if best.redundant:
        return Coefficients(estimates, withheld="redundant")

    theta, rows = parameters_and_rows(best.model.parameters, X, y, best.counts)
    scores, width = rows.shape
    working = robust_scaling(rows)
    working.apply_in_place(rows.x)
    bowl = measure_bowl(
        working.to_descent_units(theta), objective_of(rows, np.zeros(width), throttled(progress))
    )

    # An estimate is a linear function a·theta of the working parameters, so its variance is ‖a·bowl‖² / n.
    # The division by each column's scale comes last, where no square can overflow.
    contrasts = against_reference(np.eye(scores), reference)
    uncentre = np.eye(width)
    uncentre[-1, :-1] = -working.mean / working.scale
    a = np.kron(contrasts, uncentre)
    cases = len(rows) if best.counts is None else best.counts.sum()
    errors = np.linalg.norm(a @ bowl, axis=1).reshape(estimates.shape) / np.sqrt(cases)
    errors[:, :-1] /= working.scale
    reach = NormalDist().inv_cdf(0.975) * errors
    return Coefficients(estimates, errors, estimates - reach, estimates + reach)
