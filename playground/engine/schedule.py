"""The schedule of a run: which rows each update sees, fed to `logistic.descend`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from numbers import Real
from typing import Literal

import numpy as np

from playground.engine import fast, logistic
from playground.engine.arrays import Floats, Ints, check_amount, check_count, seeded, slices
from playground.engine.cases import Cases, ClassWeight, class_weights, row_weights
from playground.engine.limits import check_cases, check_optimizer, check_parameters
from playground.engine.model import Model
from playground.engine.objective import Rows, l1_strengths, strengths
from playground.engine.optimisers import BETA_1, Optimizer, State, gain, prepare
from playground.engine.progress import Progress, ignore

Start = Literal["zero", "random"] | Model
Order = Ints | None  # the row of each case, in the order of one epoch's visits; None is as the rows stand
Update = tuple[Floats, Floats, Floats, State, State]  # theta before, gradient, theta after, the two states

STRETCH = 2000  # cases gathered at once
STARTS = ("zero", "random")


@dataclass(frozen=True, eq=False)
class Arguments:
    """The arguments of `train`."""

    learning_rate: float
    requested_epochs: int
    batch_size: int | None
    shuffle: bool
    l2: float
    standardize: bool
    seed: int
    start: Start
    optimizer: Optimizer
    momentum: float
    counts: Ints | None
    class_weight: ClassWeight
    l1: float

    def __post_init__(self) -> None:
        check_amount(self.learning_rate, "learning_rate")
        check_amount(self.l2, "l2")
        check_amount(self.l1, "l1")
        check_count(self.requested_epochs, "epochs")
        check_count(self.seed, "seed")
        if self.batch_size is not None:
            check_count(self.batch_size, "batch_size", least=1)
        check_momentum(self.momentum)
        if self.optimizer == "adam" and self.momentum != BETA_1:
            raise ValueError(f'Adam\'s β₁ is fixed at {BETA_1}. `momentum` is for optimizer="momentum".')
        if not (isinstance(self.start, Model) or (isinstance(self.start, str) and self.start in STARTS)):
            raise ValueError(f'start must be "zero", "random" or a Model, not {self.start!r}.')


def check_momentum(momentum: object) -> None:
    if not (isinstance(momentum, Real) and 0 <= float(momentum) < 1):
        raise ValueError(f"momentum must be at least 0 and below 1, not {momentum!r}.")


class Schedule:
    """The same cases and settings give the same updates, so any part of a run can be played again."""

    def __init__(self, cases: Cases, settings: Arguments, report: Progress = ignore) -> None:
        check_optimizer(settings.optimizer, cases.total, settings.batch_size, settings.l1)
        if settings.optimizer == "newton":
            check_parameters(cases.features, cases.classes)
        self.cases, self.settings, self.report = cases, settings, report
        self.size = min(settings.batch_size or cases.total, cases.total)  # cases in a full batch
        self.count = -(-cases.total // self.size)  # updates in an epoch
        if self.count > 1 and cases.counts is not None:
            check_cases(cases.total, "Train on all rows at once.")
        self.scaling = cases.scaling(settings.standardize)
        l2, l1 = strengths(settings.l2, cases.features), l1_strengths(settings.l1, cases.features)
        self.objective = fast.objective_of(cases.rows(self.scaling), l2, report, l1)
        self.rule, self.first_state = prepare(settings.optimizer, self.objective, float(settings.momentum))

        # An update on all rows weighs each by its count. A batch draws single cases.
        self.weights = row_weights(cases.y, cases.counts, cases.class_weight)
        if self.count > 1 and cases.counts is not None:
            self.weights = class_weights(cases.y, cases.counts) if cases.class_weight else None

    @property
    def first_theta(self) -> Floats:
        start, shape = self.settings.start, self.objective.rows.shape
        if not isinstance(start, Model):
            return seeded(self.settings.seed).standard_normal(shape) if start == "random" else np.zeros(shape)
        if start.parameters.shape != shape:
            raise ValueError(f"start has parameters {start.parameters.shape}, but this data needs {shape}.")
        theta = self.scaling.to_descent_units(start.parameters)
        if not np.isfinite(self.objective.value(theta)):
            raise ValueError("start must hold finite numbers, small enough for its loss to be finite.")
        return theta

    def orders(self) -> Iterator[Order]:
        """One for each epoch, without end."""
        if self.count == 1:
            return repeat(None)
        counts, total = self.cases.counts, self.cases.total
        row_of = None if counts is None else np.repeat(np.arange(len(counts)), counts)
        if not self.settings.shuffle:
            return repeat(row_of)
        shuffles = map(seeded(self.settings.seed).permutation, repeat(total))
        return (order if row_of is None else row_of[order] for order in shuffles)

    def updates(
        self, theta: Floats, state: State, orders: Iterable[Order], every: int = 1
    ) -> Iterator[Update]:
        """Each `every`th update from the start of an epoch on."""
        settings, cases, l2 = self.settings, self.cases, self.objective.l2
        if self.count == 1:
            rows = self.objective.rows
            whole = repeat((rows.x, rows.y, rows.row_weights))
            if fast.is_large(rows):
                return self.descend(theta, state, whole, lambda theta, *_: self.objective.gradient(theta))
            return self.descend(theta, state, whole, logistic.gradient)
        stretches = self.stretches(orders)
        many = self.count >= fast.MANY_ROWS or self.count * settings.requested_epochs > fast.MANY_UPDATES
        if many and fast.suits_plain_floats(cases.features, cases.classes, self.size, settings.optimizer):
            return fast.row_by_row(
                theta, stretches, float(settings.learning_rate), l2, float(settings.l1), every
            )
        batches = (batch for rows in stretches for batch in rows.batches(self.size))
        return islice(self.descend(theta, state, batches, logistic.gradient), every - 1, None, every)

    def descend(
        self, theta: Floats, state: State, batches: Iterable[logistic.Batch], gradient: Callable[..., Floats]
    ) -> Iterator[Update]:
        rate = 1.0 if self.settings.optimizer == "newton" else float(self.settings.learning_rate)
        shrink = self.shrink if self.settings.l1 else None
        return logistic.descend(theta, batches, self.objective.l2, rate, self.rule, state, gradient, shrink)

    def shrink(self, state: State) -> Floats:
        """How far L1 moves each parameter towards zero, in the update that left this state."""
        rate, beta = float(self.settings.learning_rate), float(self.settings.momentum)
        return np.asarray(rate * np.asarray(self.objective.l1) * gain(state, beta))

    def stretches(self, orders: Iterable[Order]) -> Iterator[Rows]:
        """The cases in order, a few whole batches at a time, so that large data is never copied whole."""
        rows, total = Rows(self.objective.rows.x, self.objective.rows.y, self.weights), self.cases.total
        parts = list(slices(total, self.size * max(STRETCH // self.size, 1)))
        for epoch, order in enumerate(orders):
            for part in parts:
                yield rows[part] if order is None else rows.gathered(order[part])
                self.report((epoch + part.stop / total) / self.settings.requested_epochs)

    def batch(self, order: Order, position: int, most: int | None = None) -> Ints:
        """The rows of an epoch's update at this position, from 0: all of them, or the first `most`."""
        visits = len(self.cases.y) if order is None else len(order)
        first = position * self.size
        stop = min(first + min(self.size, most or self.size), visits)
        return np.arange(first, stop) if order is None else order[first:stop]
