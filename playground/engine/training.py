"""`train`: follow a schedule, and record every epoch."""

from collections.abc import Iterable, Iterator
from itertools import repeat

import numpy as np
from numpy.typing import ArrayLike

from playground.engine import fast
from playground.engine.arrays import LARGEST, Floats, Ints, as_counts, as_features
from playground.engine.cases import Cases, ClassWeight
from playground.engine.limits import check_history
from playground.engine.model import losses_on
from playground.engine.optimisers import Optimizer
from playground.engine.progress import Progress, part_of, throttled
from playground.engine.run import Run, described, recorded
from playground.engine.scaling import Scaling
from playground.engine.schedule import Arguments, Order, Schedule, Start, Update

ROWS_SHOWN, SHORT_BATCH = 8, 32  # a short batch is recorded whole, so that its mean can be checked
UPDATES_SHARE = 0.8  # of the progress bar; the losses take the rest


@np.errstate(over="ignore", invalid="ignore")  # overflow is an outcome that the run reports
def train(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 0.1,
    epochs: int = 1000,
    batch_size: int | None = None,
    shuffle: bool = False,
    l2: float = 0.0,
    standardize: bool = False,
    seed: int = 0,
    start: Start = "zero",
    progress: Progress | None = None,
    *,
    optimizer: Optimizer = "descent",
    momentum: float = 0.9,
    l1: float = 0.0,
    counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
) -> Run:
    """Descend the objective on all rows at once (batch_size=None), in batches, or row by row (1)."""
    X = as_features(X)
    counts = as_counts(counts, len(X))
    cases = Cases.of(X, y, counts, class_weight)
    basics = learning_rate, epochs, batch_size, shuffle, l2, standardize, seed, start
    settings = Arguments(*basics, optimizer, momentum, counts, class_weight, l1)
    report = throttled(progress)
    schedule = Schedule(cases, settings, part_of(report, 0, UPDATES_SHARE))
    check_history(cases.features, cases.classes, epochs, optimizer)

    theta, state = schedule.first_theta, schedule.first_state
    shown: list[Ints] = []
    known_losses: list[float] = []
    if schedule.count == 1 and fast.is_large(schedule.objective.rows):
        updates = noting_losses(schedule, theta, known_losses)
    else:
        updates = schedule.updates(theta, state, noting_rows(schedule, shown), every=schedule.count)
    path, record = recorded(while_finite(updates, epochs, schedule.report), epochs, theta, state)

    loss, objective = histories(schedule, path, known_losses, part_of(report, UPDATES_SHARE, 1))
    done = last_finite_epoch(path, objective, schedule.scaling)
    rows = np.array(shown if len(shown) > 1 else [rows_shown(schedule, next(schedule.orders()))])
    return Run(
        **vars(settings),
        parameters=path[: done + 1],
        loss=loss[: done + 1],
        objective=objective[: done + 1],
        scaling=schedule.scaling,
        overflowed=done < epochs,
        last_updates=described(schedule, np.arange(1, len(path)) * schedule.count, rows, record)[:done],
    )


def rows_shown(schedule: Schedule, order: Order) -> Ints:
    rows = schedule.batch(order, schedule.count - 1, most=SHORT_BATCH + 1)
    return (rows if len(rows) <= SHORT_BATCH else rows[:ROWS_SHOWN]).copy()


def noting_rows(schedule: Schedule, shown: list[Ints]) -> Iterator[Order]:
    """The schedule's orders. Where they differ, the first rows of each one's last batch go into `shown`."""
    for order in schedule.orders():
        if schedule.settings.shuffle and schedule.count > 1:
            shown.append(rows_shown(schedule, order))
        yield order


def noting_losses(schedule: Schedule, theta: Floats, losses: list[float]) -> Iterator[Update]:
    """On large data, the pass that finds a gradient also finds the loss, which spares a second pass."""

    def gradient_at(theta: Floats, *_: object) -> Floats:
        point = schedule.objective.at(theta)
        losses.append(point.loss)
        return point.gradient

    rows = schedule.objective.rows
    return schedule.descend(
        theta, schedule.first_state, repeat((rows.x, rows.y, rows.row_weights)), gradient_at
    )


def while_finite(updates: Iterable[Update], epochs: int, report: Progress) -> Iterator[Update]:
    for epoch, update in zip(range(1, epochs + 1), updates, strict=False):
        yield update
        report(epoch / epochs)
        _, _, theta, _, _ = update
        if not np.vdot(theta, theta) < np.inf:
            return


@np.errstate(over="ignore", invalid="ignore")
def heights(
    X: ArrayLike, y: ArrayLike, run: Run, theta: Floats, progress: Progress | None = None
) -> tuple[Floats, Floats]:
    """The run's loss and objective at other parameters (F, C, d+1), such as those of replayed updates."""
    return histories(
        Schedule(Cases.of(X, y, run.counts, run.class_weight), run), theta, [], throttled(progress)
    )


def histories(
    schedule: Schedule, path: Floats, known: list[float], report: Progress
) -> tuple[Floats, Floats]:
    """The loss and the objective along the path. The first few weighted losses may be known already."""
    rows = schedule.objective.rows
    loss = weighted = np.append(known, losses_on(path[len(known) :], rows, report))
    if schedule.cases.class_weight:
        loss = losses_on(path, schedule.cases.without_class_weights(rows), report)
    return loss, weighted + schedule.objective.penalty(path)


def last_finite_epoch(path: Floats, objective: Floats, scaling: Scaling) -> int:
    """Stopping at LARGEST, short of infinity, leaves room to draw and square what was recorded."""
    finite = (objective < LARGEST) & (np.abs(path) < LARGEST).all(axis=(1, 2))
    finite &= np.isfinite(scaling.to_data_units(path)).all(axis=(1, 2))
    if not finite[0]:
        raise ValueError("start must hold finite numbers, small enough for its loss to be finite.")
    return len(path) - 1 if finite.all() else int(finite.argmin()) - 1
