"""Standard errors, 95% Wald intervals and z tests: of the coefficients, and of what they predict."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import BLOCK, Z_95, Floats, as_features, as_floats, slices
from playground.engine.exact.columns import rescale_by_medians
from playground.engine.exact.newton import measure_bowl
from playground.engine.exact.optimum import Fit, Withheld
from playground.engine.fast import objective_of
from playground.engine.logistic import log_sum_exp, sigmoid, softmax
from playground.engine.model import as_parameters, parameters_and_rows
from playground.engine.objective import for_each_class, with_ones
from playground.engine.progress import Progress, throttled

REASONS: dict[Withheld, str] = {
    "separation": "the classes are separated, so no best fit exists",
    "penalty": "a penalty pulls the weights towards zero",
    "weights": "with class weights the probabilities do not estimate frequencies",
    "redundant": "some columns repeat others, so the weights are not unique",
}


class WithheldError(ValueError):
    """Intervals would be invalid. The fit's `withheld` says why."""


@dataclass(frozen=True, eq=False)
class Wald:
    """Estimates whose sampling distributions are about normal."""

    estimates: Floats
    errors: Floats

    @property
    def lower(self) -> Floats:
        return self.estimates - Z_95 * self.errors

    @property
    def upper(self) -> Floats:
        return self.estimates + Z_95 * self.errors

    @property
    @np.errstate(invalid="ignore")  # a contrast of nothing is 0 / 0
    def z(self) -> Floats:
        return self.estimates / self.errors

    @property
    def p_values(self) -> Floats:
        """Two-sided. 1 − Φ(z) would round to zero long before erfc does."""
        return np.reshape([math.erfc(abs(z) / math.sqrt(2)) for z in np.ravel(self.z)], np.shape(self.z))


@dataclass(frozen=True, eq=False)
class Coefficients:
    """Each array is (K−1, d+1), in the data's units: the other classes in order, against the reference."""

    estimates: Floats
    errors: Floats | None = None
    lower: Floats | None = None
    upper: Floats | None = None
    withheld: Withheld | None = None  # why the others would be invalid
    z: Floats | None = None
    p_values: Floats | None = None


def against_reference(theta: ArrayLike, reference: int = 0) -> Floats:
    """Each other class's parameters minus the reference's. Unlike a softmax's own, these are unique."""
    theta = for_each_class(as_parameters(theta))
    if reference not in range(theta.shape[-2]):
        raise ValueError(f"reference must be a class from 0 to {theta.shape[-2] - 1}, not {reference!r}.")
    return np.delete(theta - theta[..., [reference], :], reference, axis=-2)


class Uncertainty:
    """The curvature at the optimum, measured once, from which every standard error follows."""

    def __init__(self, X: ArrayLike, y: ArrayLike, best: Fit, progress: Progress | None = None) -> None:
        if best.withheld:
            raise WithheldError(f"There are no intervals: {REASONS[best.withheld]}.")
        theta, rows = parameters_and_rows(best.model.parameters, X, y, best.counts)
        self.best, self.working = best, rescale_by_medians(rows)
        self.theta = self.working.to_descent_units(theta)
        self.objective = objective_of(rows, np.zeros(len(rows.x)), throttled(progress))
        self.hessian = self.objective.loss_hessian(self.theta)
        # The covariance is (n H)⁻¹ = R Rᵀ, so a·theta has the error ‖a R‖. R is (K, d+1, directions).
        root = measure_bowl(self.theta, self.objective, self.hessian) / math.sqrt(best.cases)
        self.root = for_each_class(root.T.reshape(-1, *rows.shape)).transpose(1, 2, 0)

    def in_working_units(self, x: Floats) -> Floats:
        """Multipliers of a class's weights and bias, along the last axis."""
        centred = x[..., :-1] - x[..., -1:] * self.working.mean
        return np.concatenate([centred / self.working.scale, x[..., -1:]], axis=-1)

    def contrast(self, multipliers: ArrayLike, reference: int = 0) -> Wald:
        """Σ multipliers · coefficients. They are (..., K−1, d+1) like the table, or one such row."""
        estimates = against_reference(self.best.model.parameters, reference)
        a = np.atleast_2d(as_floats(multipliers, "multipliers"))
        if a.shape[-2:] != estimates.shape:
            raise ValueError(f"multipliers must end in the shape {estimates.shape}, not {a.shape}.")
        root = np.delete(self.root - self.root[reference], reference, axis=0)
        spread = np.tensordot(self.in_working_units(a), root, axes=2)
        return Wald(np.tensordot(a, estimates, axes=2), length(spread))

    def coefficients(self, reference: int = 0) -> Coefficients:
        estimates = against_reference(self.best.model.parameters, reference)
        each = np.eye(estimates.size).reshape(estimates.shape * 2)
        wald = Wald(estimates, self.contrast(each, reference).errors)
        return Coefficients(estimates, wald.errors, wald.lower, wald.upper, None, wald.z, wald.p_values)

    def log_odds(self, new_X: ArrayLike) -> Wald:
        """(m, K): each class against all the others. For a softmax, the errors are the delta method's."""
        new_X = as_features(new_X, len(self.working.mean))
        z = self.best.model.scores(new_X)
        estimates, errors = np.empty(z.shape), np.empty(z.shape)
        for k in range(z.shape[1]):
            others, roots = np.delete(z, k, axis=1), np.delete(self.root[k] - self.root, k, axis=0)
            estimates[:, k] = z[:, k] - log_sum_exp(others, axis=1)
            for part in slices(len(z), BLOCK // self.theta.size):
                x = self.in_working_units(with_ones(new_X[part]).T)
                # The slope of the others' pooled score is their own, each by its share of the pool.
                slopes = softmax(others[part])[:, :, None] * x[:, None]
                errors[part, k] = length(np.tensordot(slopes, roots, axes=2))
        return Wald(estimates, errors)

    def probabilities(self, new_X: ArrayLike) -> tuple[Floats, Floats]:
        """The interval of every class's probability, each end (m, K)."""
        log_odds = self.log_odds(new_X)
        return sigmoid(log_odds.lower), sigmoid(log_odds.upper)


def length(vectors: ArrayLike) -> Floats:
    """Along the last axis, with no square that could overflow."""
    sizes = np.abs(vectors)
    largest = sizes.max(axis=-1, keepdims=True, initial=1e-300)
    return np.asarray(largest[..., 0] * np.linalg.norm(sizes / largest, axis=-1))


def coefficients(
    X: ArrayLike, y: ArrayLike, best: Fit, reference: int = 0, progress: Progress | None = None
) -> Coefficients:
    if best.withheld:
        return Coefficients(against_reference(best.model.parameters, reference), withheld=best.withheld)
    return Uncertainty(X, y, best, progress).coefficients(reference)


def probability_interval(X: ArrayLike, y: ArrayLike, best: Fit, new_X: ArrayLike) -> tuple[Floats, Floats]:
    """The 95% interval of the positive class's probability, which is the last class's, at each new row."""
    low, high = Uncertainty(X, y, best).probabilities(new_X)
    return low[:, -1], high[:, -1]
