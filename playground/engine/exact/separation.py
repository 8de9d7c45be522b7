"""Whether the loss has no minimum.

A row's margin over another class is its own class's score minus that class's. Data is separated when
some direction of theta raises a margin and lowers none: the loss then falls along it for ever.

Newton's method does most of the work. By the time it stops, every margin that can grow for ever has
grown large. So such a direction must leave all the small margins alone, and few directions do.
"""

import numpy as np

from playground.engine.arrays import Floats
from playground.engine.exact.columns import lengths
from playground.engine.logistic import softmax
from playground.engine.objective import Rows, curvature, for_each_class
from playground.engine.progress import Progress

CONTESTED = 1e-6  # a class with more probability than this is still in the running for a row
TIE = 1e-10  # a margin that moves by less than this, for each unit of theta, does not move


def is_separated(theta: Floats, rows: Rows, tick: Progress) -> bool:
    """`theta` is where Newton's method stopped, with no penalty and no redundant columns."""
    # What a sample of the rows pins down, all of them pin down.
    if not free_directions(theta, rows.sample(3 * theta.size + 100), tick).size:
        return False
    basis = free_directions(theta, rows, tick)
    if not basis.size:
        return False
    margins = Margins(rows, basis)
    scores = for_each_class(theta)
    # Newton's own heading nearly always shows it at once; the sum of all margins is sure to.
    aims = basis.T @ (scores[1:] - scores[0]).ravel(), margins.gradient_of_sum()
    return any(has_direction_towards(aim, margins, tick) for aim in aims)


def free_directions(theta: Floats, rows: Rows, tick: Progress) -> Floats:
    """Columns that span the directions which barely move a contested margin. Class 0 is held still."""
    gram = np.zeros((max(len(theta), 2), len(rows.x)) * 2)
    for block in rows.blocks:
        running = softmax(for_each_class(theta @ block.x), axis=0) > CONTESTED
        running[block.labels, np.arange(len(block))] = True
        gram += curvature(running / lengths(block.x), block.x)
        tick(0.0)
    gram = gram[1:, :, 1:]
    values, vectors = np.linalg.eigh(gram.reshape(len(gram) * len(rows.x), -1))
    return np.asarray(vectors[:, values <= 1e-5 * values[-1]])


class Margins:
    """Every row's margin over every class, as a linear function of a direction within `basis`."""

    def __init__(self, rows: Rows, basis: Floats) -> None:
        self.x, self.labels, self.lengths = rows.x, rows.labels, lengths(rows.x)
        others = basis.reshape(-1, len(rows.x), basis.shape[1])
        self.basis = np.concatenate([np.zeros_like(others[:1]), others])  # (K, d+1, directions)

    def along(self, direction: Floats) -> Floats:
        z = (self.basis @ direction) @ self.x / self.lengths
        margins: Floats = z[self.labels, np.arange(len(self.labels))] - z
        return margins

    def gradient_of(self, index: int) -> Floats:
        other, row = divmod(index, len(self.labels))
        gradient: Floats = self.x[:, row] @ (self.basis[self.labels[row]] - self.basis[other])
        return gradient

    def gradient_of_sum(self) -> Floats:
        classes = len(self.basis)
        signs = classes * (self.labels == np.arange(classes)[:, None]) - 1.0
        return np.tensordot((signs / self.lengths) @ self.x.T, self.basis, axes=2)


def has_direction_towards(aim: Floats, margins: Margins, tick: Progress) -> bool:
    """Whether anything is left of `aim` once it is bent just enough to lower no margin.

    This is Lawson and Hanson's non-negative least squares: each lowered margin pushes back on the aim.
    """
    walls, pushes = np.zeros((len(aim), 0)), np.zeros(0)
    direction = aim
    for _ in range(10 * len(aim) + 10):
        length = np.linalg.norm(direction)
        if length <= 1e-11 * np.linalg.norm(aim):
            break
        moved = margins.along(direction / length)
        if moved.min() >= -TIE:
            return bool(moved.max() > 100 * TIE)
        tick(0.0)
        wall = margins.gradient_of(int(moved.argmin()))
        walls, pushes = np.column_stack([walls, wall / np.linalg.norm(wall)]), np.append(pushes, 0.0)
        walls, pushes = balance(aim, walls, pushes)
        direction = aim + walls @ pushes
        direction -= walls @ np.linalg.lstsq(walls, direction)[0]  # what rounding left across the walls
    return False


def balance(aim: Floats, walls: Floats, pushes: Floats) -> tuple[Floats, Floats]:
    """The pushes that cancel most of the aim. A wall can only push, so one that would pull is let go."""
    while True:
        wanted = np.linalg.lstsq(walls, -aim)[0]
        pulling = np.flatnonzero(wanted < 0)
        if not len(pulling):
            return walls, np.asarray(wanted)
        shares = pushes[pulling] / (pushes[pulling] - wanted[pulling])
        pushes = pushes + shares.min() * (wanted - pushes)
        first = pulling[shares.argmin()]
        walls, pushes = np.delete(walls, first, axis=1), np.delete(pushes, first)
