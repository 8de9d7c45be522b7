"""Gradient descent, with every epoch recorded."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import LARGEST, Floats, check_amount, check_count, seeded, training_data
from playground.engine.epochs import Epoch, Order, in_batches, on_all_rows, row_by_row
from playground.engine.limits import check_history, on_plain_floats
from playground.engine.model import Model, losses_on
from playground.engine.objective import Rows, penalty, strengths
from playground.engine.progress import Progress, throttled
from playground.engine.run import Run, Start, Updates
from playground.engine.scaling import Scaling

ROWS_SHOWN, SHORT_BATCH = 4, 8  # a short batch is recorded whole, so that its mean can be checked
MANY_SCORES = 3000  # from here on, a second pass for the loss costs more than numpy's overhead on each call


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
) -> Run:
    """Descend the objective on all rows at once (batch_size=None), in batches, or row by row (1)."""
    X, y, classes = training_data(X, y)
    n, features = X.shape
    check_amount(learning_rate, "learning_rate")
    check_amount(l2, "l2")
    check_count(epochs, "epochs")
    check_count(seed, "seed")
    check_history(features, classes, epochs)
    if batch_size is not None:
        check_count(batch_size, "batch_size", least=1)

    scaling = Scaling.of(X, standardize)
    rows = Rows.of(X, y, classes)
    scaling.apply_in_place(rows.x)
    strength = strengths(l2, features)
    theta = starting_point(start, rows.shape, scaling, seed)

    size = min(batch_size or n, n)
    count = -(-n // size)
    last_batch = range((count - 1) * size, n)
    shown = np.tile(last_batch if len(last_batch) <= SHORT_BATCH else last_batch[:ROWS_SHOWN], (epochs, 1))

    def orders() -> Iterator[Order]:
        random = seeded(seed) if shuffle and count > 1 else None
        for first_rows in shown:
            order = random.permutation(n) if random else None
            if order is not None:
                first_rows[:] = order[first_rows]
            yield order

    report = throttled(progress)
    done = 0
    loss_is_free = count == 1 and rows.y.size >= MANY_SCORES
    share = 1.0 if loss_is_free else 0.8  # of the progress bar; the losses take the rest

    def tick(fraction: float) -> None:
        report(share * (done + fraction) / epochs)

    steps: Iterator[Epoch]
    if loss_is_free:
        steps = on_all_rows(theta, rows, learning_rate, strength, tick)
    elif on_plain_floats(features, classes, size):
        steps = row_by_row(theta, rows, float(learning_rate), strength, orders(), tick)
    else:
        steps = in_batches(theta, rows, learning_rate, strength, size, orders(), tick)

    path, before, gradient = np.empty((3, epochs + 1, *theta.shape))
    loss = np.empty(epochs + 1)
    path[0] = theta
    while done < epochs and (done % 32 or np.isfinite(path[done]).all()):
        before[done], gradient[done], path[done + 1], loss[done + 1] = next(steps)
        done += 1

    missing = 1 if loss_is_free else done + 1
    loss[:missing] = losses_on(path[:missing], rows, lambda fraction: report(share + (1 - share) * fraction))
    objective = loss[: done + 1] + penalty(path[: done + 1], strength)
    done = last_finite_epoch(path[: done + 1], objective, scaling)
    path = path[: done + 1]
    return Run(
        parameters=path,
        loss=loss[: done + 1],
        objective=objective[: done + 1],
        scaling=scaling,
        overflowed=done < epochs,
        last_updates=Updates(shown[:done], len(last_batch), count, before[:done], gradient[:done], path[1:]),
        learning_rate=learning_rate,
        requested_epochs=epochs,
        batch_size=batch_size,
        shuffle=shuffle,
        l2=l2,
        standardize=standardize,
        seed=seed,
        start=start,
    )


def starting_point(start: Start, shape: tuple[int, int], scaling: Scaling, seed: int) -> Floats:
    """The first theta, in descent's coordinates."""
    if isinstance(start, Model):
        if start.parameters.shape != shape:
            raise ValueError(f"start has parameters {start.parameters.shape}, but this data needs {shape}.")
        return scaling.to_descent_units(start.parameters)
    if not isinstance(start, str) or start not in ("zero", "random"):
        raise ValueError(f'start must be "zero", "random" or a Model, not {start!r}.')
    return seeded(seed).standard_normal(shape) if start == "random" else np.zeros(shape)


def last_finite_epoch(path: Floats, objective: Floats, scaling: Scaling) -> int:
    """Stopping at LARGEST, short of infinity, leaves room to draw and square what was recorded."""
    finite = (objective < LARGEST) & (np.abs(path) < LARGEST).all(axis=(1, 2))
    finite &= np.isfinite(scaling.to_data_units(path)).all(axis=(1, 2))
    if not finite[0]:
        raise ValueError("start must hold finite numbers, small enough for its loss to be finite.")
    return len(path) - 1 if finite.all() else int(finite.argmin()) - 1
