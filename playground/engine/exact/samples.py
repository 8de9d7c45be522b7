"""Many samples of one feature and two classes, fitted side by side."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.engine.arrays import Floats, as_floats
from playground.engine.exact.inference import Wald
from playground.engine.exact.newton import MAX_STEPS
from playground.engine.logistic import sigmoid


@dataclass(frozen=True, eq=False)
class SampleFits(Wald):
    """Each array is (samples, 2): the weight, then the bias. They are NaN where a sample is separated."""

    separated: NDArray[np.bool_]  # (samples,): its classes do not overlap, or it has only one


def fit_samples(x: ArrayLike, y: ArrayLike) -> SampleFits:
    """y is (samples, n). x is the same, or (n,) if the samples share it."""
    x, y = as_floats(x, "x"), as_floats(y, "y")
    if y.ndim != 2 or not y.size or x.shape not in (y.shape, y.shape[1:]):
        raise ValueError("y must have shape (samples, n), and x that shape or (n,).")
    if not (np.isfinite(x).all() and np.all((y == 0) | (y == 1))):
        raise ValueError("x must be finite, and y must hold only 0 and 1.")
    x = np.broadcast_to(x, y.shape)
    lowest = [np.where(y == label, x, np.inf).min(axis=1) for label in (0, 1)]
    highest = [np.where(y == label, x, -np.inf).max(axis=1) for label in (0, 1)]
    separated = (highest[0] <= lowest[1]) | (highest[1] <= lowest[0])
    estimates, errors = np.full((2, len(y), 2), np.nan)
    estimates[~separated], errors[~separated] = newton(x[~separated], y[~separated])
    return SampleFits(estimates, errors, separated)


def newton(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Measured from the centre of its curvature, each sample's Hessian is diagonal, and needs no solver."""
    estimates, errors, z = np.zeros((len(y), 2)), np.zeros((len(y), 2)), np.zeros(y.shape)
    busy = np.arange(len(y))
    for _ in range(MAX_STEPS):
        p = sigmoid(z)
        bend = p * (1 - p)
        level = bend.sum(axis=1)
        centre = np.vecdot(bend, x) / level
        centred = x - centre[:, None]
        tilt = np.vecdot(bend * centred, centred)
        errors[busy] = np.sqrt(np.column_stack([1 / tilt, 1 / level + centre**2 / tilt]))
        w, b = np.vecdot(y - p, centred) / tilt, (y - p).sum(axis=1) / level
        change = w[:, None] * centred + b[:, None]
        # The curvature grows at most e-fold for each unit of score, so this much is sure to go downhill.
        reach = np.abs(change).max(axis=1) + 1e-300
        share = np.log1p(reach) / reach
        estimates[busy] += share[:, None] * np.column_stack([w, b - w * centre])
        z += share[:, None] * change
        if not (moving := reach > 1e-9).all():
            busy, x, y, z = busy[moving], x[moving], y[moving], z[moving]
        if not len(busy):
            break
    return estimates, errors
