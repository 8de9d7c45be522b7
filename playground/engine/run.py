"""The record of one run."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.engine.arrays import Floats, Ints, check_count
from playground.engine.cases import Cases
from playground.engine.limits import HESSIAN_KEPT, check_replay
from playground.engine.model import Model
from playground.engine.optimisers import NewtonState, State
from playground.engine.scaling import Scaling
from playground.engine.schedule import Arguments, Schedule, Update


@dataclass(frozen=True, eq=False)
class Updates:
    """F updates. Each array, those in the two states too, has one entry for each along its first axis."""

    count: int  # updates in an epoch
    size: int  # rows in the largest of these batches
    number: Ints  # in the whole run, from 1
    cases: Ints  # in its batch: the gradient is Σ weight · (p − y) · x ÷ cases, plus the L2 penalty's
    rows: Ints  # (F, m): its batch, as rows of X. A short batch is filled up with −1
    weights: Floats | None  # (F, m), unless every row counts once
    before: Floats  # (F, C, d+1), like the next two
    gradient: Floats
    after: Floats
    state_before: State  # the optimiser's
    state_after: State
    shrink: Floats | None  # with L1, after = soft_threshold(before − α · direction, shrink)

    @property
    def epoch(self) -> Ints:
        return (self.number - 1) // self.count + 1

    @property
    def position(self) -> Ints:
        """In its epoch, from 1 to `count`."""
        return (self.number - 1) % self.count + 1

    def __getitem__(self, chosen: slice | Ints) -> "Updates":
        changes: dict[str, Any] = {}
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                changes[name] = value[chosen]
            elif isinstance(value, tuple):
                changes[name] = type(value)(*(field[chosen] for field in value))
        return replace(self, **changes)

    def first_rows(self, count: int) -> "Updates":
        weights = None if self.weights is None else self.weights[:, :count]
        return replace(self, rows=self.rows[:, :count], weights=weights)

    def widened(self, width: int) -> "Updates":
        gap = (0, 0), (0, width - self.rows.shape[1])
        weights = None if self.weights is None else np.pad(self.weights, gap)
        return replace(self, rows=np.pad(self.rows, gap, constant_values=-1), weights=weights)

    def merged(self, other: "Updates") -> "Updates":
        """Those of both, in order. Of one that both hold, this one's record is kept."""
        width = max(self.rows.shape[1], other.rows.shape[1])
        first, second = self.widened(width), other.widened(width)
        changes: dict[str, Any] = {"size": max(self.size, other.size)}
        for name, mine in vars(first).items():
            parts = mine, getattr(second, name)
            if isinstance(mine, np.ndarray):
                changes[name] = np.concatenate(parts)
            elif isinstance(mine, tuple):
                changes[name] = type(mine)(*map(np.concatenate, zip(*parts, strict=True)))
        both = replace(self, **changes)
        return both[np.unique(both.number, return_index=True)[1]]


@dataclass(frozen=True, eq=False)
class Run(Arguments):
    """Index e of each history is the state after e epochs, so index 0 is the start."""

    parameters: Floats  # (E+1, C, d+1), in descent's coordinates
    loss: Floats  # the plain mean over the cases
    objective: Floats  # with the class weights and the penalty
    scaling: Scaling
    overflowed: bool  # it stopped early, at the last epoch whose numbers were finite
    last_updates: Updates  # of epochs 1 to E

    @property
    def epochs(self) -> int:
        """The number completed."""
        return len(self.loss) - 1

    @property
    def total_updates(self) -> int:
        return self.epochs * self.last_updates.count

    def model(self, epoch: int = -1) -> Model:
        """The model after an epoch, in the data's own units."""
        return Model.from_parameters(self.scaling.to_data_units(self.parameters[epoch]))

    def updates(self, epochs: ArrayLike) -> Updates:
        """The last update of each of these epochs, with the first few of its rows."""
        at = np.asarray(epochs, dtype=np.intp) - 1
        if np.any((at < 0) | (at >= self.epochs)):
            raise ValueError(f"Only epochs 1 to {self.epochs} have an update.")
        return self.last_updates[at]

    @np.errstate(over="ignore", invalid="ignore")
    def replay(self, X: ArrayLike, y: ArrayLike, first: int, last: int) -> Updates:
        """Updates `first` to `last` (or to the run's end) with all their rows, from the run's own X and y."""
        check_count(first, "first", least=1)
        check_count(last, "last", least=first)
        if first > self.total_updates:
            raise ValueError(f"This run has only {self.total_updates:,} updates.")
        schedule = Schedule(Cases.of(X, y, self.counts, self.class_weight), self)
        if not self.follows(schedule):
            raise ValueError("X and y must be those that the run was trained on.")
        length = min(last, self.total_updates) - first + 1
        width = schedule.size if schedule.count > 1 else 0
        check_replay(schedule.cases.features, schedule.cases.classes, self.optimizer, length, width)

        # Begin at the last epoch's end, which was recorded. The shuffles before it have to be drawn again.
        done, skipped = divmod(first - 1, schedule.count)
        state = one_state(self.last_updates.state_after, done - 1) if done else schedule.first_state
        updates = schedule.updates(self.parameters[done], state, islice(schedule.orders(), done, None))
        _, record = recorded(islice(updates, skipped, skipped + length), length, self.parameters[done], state)

        if schedule.count == 1:
            rows = schedule.batch(None, 0)[None]
        else:
            orders = islice(schedule.orders(), done, None)
            batches = (schedule.batch(order, at) for order in orders for at in range(schedule.count))
            rows = np.full((length, width), -1)
            for line, batch in zip(rows, islice(batches, skipped, None), strict=False):
                line[: len(batch)] = batch
        return described(schedule, first + np.arange(length), rows, record)

    def follows(self, schedule: Schedule) -> bool:
        """Whether the schedule's rows give this run's shapes and its last objective."""
        theta, objective = self.parameters[-1], schedule.objective
        if schedule.count != self.last_updates.count or objective.rows.shape != theta.shape:
            return False
        return bool(np.isclose(objective.value(theta), self.objective[-1], rtol=1e-6))


def recorded(updates: Iterable[Update], most: int, theta: Floats, state: State) -> tuple[Floats, Update]:
    """The path from `theta` on, and the updates as one whose every array has a leading axis."""
    if isinstance(state, NewtonState) and theta.size > HESSIAN_KEPT:
        state = without_hessian(state)
        updates = ((*update[:3], *map(without_hessian, update[3:])) for update in updates)  # type: ignore[misc]
    start = (theta, theta, theta, *state, *state)
    columns: list[NDArray[Any]] = [np.empty((most + 1, *np.shape(v)), np.result_type(v)) for v in start]
    for done, (*arrays, old, new) in enumerate(chain([(theta, theta, theta, state, state)], updates)):
        for column, value in zip(columns, (*arrays, *old, *new), strict=False):
            column[done] = value
    before, gradient, after, *fields = (column[1 : done + 1] for column in columns)
    kind: Any = type(state)
    states = kind(*fields[: len(state)]), kind(*fields[len(state) :])
    return columns[2][: done + 1], (before, gradient, after, *states)


def one_state(states: Any, index: int) -> Any:
    """Counters go back to Python's integers, whose powers may round differently from numpy's."""
    return type(states)(*(field[index] if field.ndim > 1 else int(field[index]) for field in states))


def without_hessian(state: Any) -> NewtonState:
    return NewtonState(np.empty((0, 0)), state.full_step, state.halvings)


def described(schedule: Schedule, numbers: Ints, rows: Ints, record: Update) -> Updates:
    """`rows` has a line for each update, or one for them all, numbered without the rows of count zero."""
    cases = np.minimum(schedule.size, schedule.cases.total - (numbers - 1) % schedule.count * schedule.size)
    shape = len(numbers), rows.shape[1]
    weights = schedule.weights
    if weights is not None:
        weights = np.broadcast_to(np.where(rows < 0, 0.0, weights[rows]), shape)
    if schedule.settings.counts is not None:
        rows = np.where(rows < 0, -1, np.flatnonzero(schedule.settings.counts)[rows])
    size = len(schedule.cases.y) if schedule.count == 1 else int(cases.max(initial=0))
    _, _, after, _, state = record
    shrink = np.broadcast_to(schedule.shrink(state), after.shape) if schedule.settings.l1 else None
    return Updates(
        schedule.count, size, numbers, cases, np.broadcast_to(rows, shape), weights, *record, shrink
    )
