"""Four ways to turn a gradient into a direction, for the update theta ← theta − α · direction.

Each is a pure function (state, gradient, theta) -> (direction, new state).
"""

from functools import partial
from typing import Literal, NamedTuple, get_args

import numpy as np

from playground.engine.arrays import Floats, Ints
from playground.engine.logistic import Rule
from playground.engine.objective import Objective

Optimizer = Literal["descent", "momentum", "adam", "newton"]
OPTIMIZERS: tuple[Optimizer, ...] = get_args(Optimizer)

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8  # Adam's
MAX_HALVINGS = 80
FLAT, LEVEL = 1e-12, 1e-10  # a curvature and a slope that cannot be told from rounding


class DescentState(NamedTuple):
    """Plain descent remembers nothing."""


def descent(state: DescentState, gradient: Floats, theta: Floats) -> tuple[Floats, DescentState]:
    return gradient, state


class MomentumState(NamedTuple):
    velocity: Floats


def momentum(
    state: MomentumState, gradient: Floats, theta: Floats, *, beta: float
) -> tuple[Floats, MomentumState]:
    """Slopes that agree build up speed, and slopes that alternate cancel."""
    velocity = beta * state.velocity + gradient
    return velocity, MomentumState(velocity)


class AdamState(NamedTuple):
    steps: int | Ints
    mean: Floats  # a running average of the gradient
    square: Floats  # and of its square

    @property
    def corrected_mean(self) -> Floats:
        return corrected(self.mean, BETA_1, self.steps)

    @property
    def corrected_square(self) -> Floats:
        return corrected(self.square, BETA_2, self.steps)

    @property
    def direction(self) -> Floats:
        return self.corrected_mean / (np.sqrt(self.corrected_square) + EPSILON)


def adam(state: AdamState, gradient: Floats, theta: Floats) -> tuple[Floats, AdamState]:
    """Each parameter's slope is divided by its own usual size, so all of them move at about the rate α."""
    mean = BETA_1 * state.mean + (1 - BETA_1) * gradient
    square = BETA_2 * state.square + (1 - BETA_2) * gradient**2
    state = AdamState(state.steps + 1, mean, square)
    return state.direction, state


def corrected(average: Floats, beta: float, steps: int | Ints) -> Floats:
    """An average that began at zero has reached only 1 − β^steps of its size."""
    reached = 1 - beta**steps + (steps == 0)
    return np.asarray(average.T / reached).T  # transposed so that a record of many states divides too


class NewtonState(NamedTuple):
    """Newton's method needs no memory. This is the working of its last update."""

    hessian: Floats
    full_step: Floats
    halvings: int | Ints


def newton(
    state: NewtonState, gradient: Floats, theta: Floats, *, objective: Objective
) -> tuple[Floats, NewtonState]:
    """H⁻¹ g leads to the bottom of the bowl that fits here. It is halved while it would lead uphill."""
    hessian = objective.hessian(theta)
    full_step = solve(hessian, gradient.ravel(), np.tile(objective.units, len(theta))).reshape(theta.shape)
    height = objective.value(theta) * (1 + FLAT)
    halvings = 0
    while halvings < MAX_HALVINGS and not objective.value(theta - full_step / 2.0**halvings) <= height:
        halvings += 1
    return full_step / 2.0**halvings, NewtonState(hessian, full_step, halvings)


def solve(hessian: Floats, gradient: Floats, units: Floats) -> Floats:
    """H⁻¹ g, one axis of the bowl at a time, since H may have no inverse.

    A softmax or a redundant column leaves an axis flat and level: stay put on it. Far from the optimum
    an axis can be flat but sloping: take a very long step, for the halving to shorten.
    """
    curvatures, axes = np.linalg.eigh(hessian / units / units[:, None])
    slopes = axes.T @ (gradient / units)
    slopes[(curvatures < FLAT) & (np.abs(slopes) < LEVEL)] = 0
    return np.asarray(axes @ (slopes / np.maximum(curvatures, FLAT)) / units)


State = DescentState | MomentumState | AdamState | NewtonState


def gain(state: State, beta: float) -> Floats | float:
    """What an optimiser multiplies a steady slope by. L1's pull gets the same, or the optimum would move."""
    if isinstance(state, AdamState):
        return 1 / (np.sqrt(state.corrected_square) + EPSILON)
    return 1 / (1 - beta) if isinstance(state, MomentumState) else 1.0


def prepare(name: Optimizer, objective: Objective, beta: float) -> tuple[Rule, State]:
    """An optimiser's function, and its state before the first update."""
    zeros = np.zeros(objective.rows.shape)
    match name:
        case "descent":
            return descent, DescentState()
        case "momentum":
            return partial(momentum, beta=beta), MomentumState(zeros)
        case "adam":
            return adam, AdamState(0, zeros, zeros)
        case "newton":
            return partial(newton, objective=objective), NewtonState(np.zeros((zeros.size,) * 2), zeros, 0)
