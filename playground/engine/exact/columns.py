"""Putting columns of any size on one footing for the exact fit, and finding those that add nothing."""

import numpy as np

from playground.engine.arrays import Floats
from playground.engine.objective import Rows, with_ones
from playground.engine.scaling import Scaling, is_constant

DEPENDENT = 1e-13  # the share of a column's sum of squares that rounding can leave unexplained


def rescale_by_medians(rows: Rows) -> Scaling:
    """In place. One extreme row would drag a mean, and squash all the other rows together."""
    sample = rows.sample(255).x[:-1]
    middle = sample.shape[1] // 2
    centre = np.sort(sample, axis=1)[:, middle]
    spread = np.sort(np.abs(sample - centre[:, None]), axis=1)[:, middle]
    for j in np.flatnonzero(is_constant(centre - spread, centre)):  # mostly one value, like an indicator
        distances = np.abs(rows.x[j] - centre[j])
        distances = distances[~is_constant(centre[j] - distances, centre[j])]
        # An infinite scale turns a constant column into zeros.
        spread[j] = np.quantile(distances, 0.5, method="lower") if len(distances) else np.inf
    scaling = Scaling(centre, spread)
    scaling.apply_in_place(rows.x)
    return scaling


def lengths(x: Floats) -> Floats:
    """Dividing a row of data by its length moves it across no boundary, and tames an extreme one."""
    return np.asarray(np.sqrt(np.einsum("jn,jn->n", x, x)))


def redundant_features(X: Floats) -> tuple[int, ...]:
    """The columns of X that are constant, or linear combinations of earlier ones."""
    unlabelled = Rows(with_ones(X), np.zeros((1, len(X))))
    rescale_by_medians(unlabelled)
    return redundant_columns(unlabelled)


def redundant_columns(rows: Rows) -> tuple[int, ...]:
    """The same for rows that are rescaled already."""
    # Columns that are independent in a sample are independent in the whole.
    return dependent_columns(rows.sample(4 * len(rows.x) + 100)) and dependent_columns(rows)


def dependent_columns(rows: Rows) -> tuple[int, ...]:
    """Gaussian elimination on x xᵀ, the bias first: a dependent column has nothing left on the diagonal."""
    gram = np.zeros((len(rows.x), len(rows.x)))
    for block in rows.blocks:
        x = block.x / lengths(block.x)
        gram += x @ x.T
    sizes = gram.diagonal().copy()
    dependent = []
    for j in range(-1, len(gram) - 1):
        if gram[j, j] <= DEPENDENT * sizes[j]:
            dependent.append(j)
        else:
            gram -= gram[j, :, None] * (gram[j] / gram[j, j])
    return tuple(dependent)
