"""One epoch after another of theta ← theta − α · gradient, for each size of batch."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from playground.engine.arrays import Floats, Ints, slices
from playground.engine.objective import Rows, loss_and_gradient, loss_gradient, probabilities
from playground.engine.progress import Progress

Order = Ints | None  # the order in which an epoch visits the rows; None is as they stand


class Epoch(NamedTuple):
    """An epoch's last update, and the loss after it where that came for free."""

    before: Floats | list[float]
    gradient: Floats | list[float]
    after: Floats | list[float]
    loss: float = math.nan


def in_batches(
    theta: Floats,
    rows: Rows,
    rate: float,
    strength: Floats,
    size: int,
    orders: Iterable[Order],
    tick: Progress,
) -> Iterator[Epoch]:
    """The general case. The other two give the same numbers sooner."""
    n = len(rows)
    for order in orders:
        for start in range(0, n, size):
            chosen = slice(start, start + size) if order is None else order[start : start + size]
            x, y = rows.x[:, chosen], rows.y[:, chosen]
            gradient = loss_gradient(probabilities(theta @ x), y, x) + strength * theta
            before, theta = theta, theta - rate * gradient
            tick(start / n)
        yield Epoch(before, gradient, theta)


def on_all_rows(theta: Floats, rows: Rows, rate: float, strength: Floats, tick: Progress) -> Iterator[Epoch]:
    """One pass over the rows gives both this epoch's loss and the next epoch's gradient."""
    _, slope = loss_and_gradient(theta, rows)
    while True:
        gradient = slope + strength * theta
        before, theta = theta, theta - rate * gradient
        loss, slope = loss_and_gradient(theta, rows)
        tick(1.0)
        yield Epoch(before, gradient, theta, loss)


def row_by_row(
    theta: Floats, rows: Rows, rate: float, strength: Floats, orders: Iterable[Order], tick: Progress
) -> Iterator[Epoch]:
    """Two classes on plain floats: for a single row, calling numpy costs more than the arithmetic."""
    w, l2 = theta[0].tolist(), strength.tolist()
    columns = range(len(w))
    for order in orders:
        for part in slices(len(rows), 2000):
            chosen = part if order is None else order[part]
            for x, y in zip(rows.x.T[chosen].tolist(), rows.y[0, chosen].tolist(), strict=True):
                z = 0.0
                for j in columns:
                    z += w[j] * x[j]
                error = (1.0 / (1.0 + math.exp(-z)) if z > -709.0 else 0.0) - y
                before = w.copy()
                for j in columns:
                    w[j] -= rate * (error * x[j] + l2[j] * w[j])
            tick(part.stop / len(rows))
        yield Epoch(before, [error * x[j] + l2[j] * before[j] for j in columns], w.copy())
