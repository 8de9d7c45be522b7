"""Feature columns as the matrix X, in one way for training rows and new ones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .dataset import Feature

BLOCK_ROWS = 8_192
# The share of a column's variance that earlier columns may leave unexplained while it still counts as a copy.
REDUNDANT = 1e-12


def matrix_names(features: Sequence[Feature]) -> list[str]:
    return [
        name
        for feature in features
        for name in [f"{feature.name}={level}" for level in feature.levels[1:]] or [feature.name]
    ]


def fill_matrix(
    features: Sequence[Feature], sources: Sequence[NDArray[np.number]], rows: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """X for these rows. A source holds a feature's numbers, or indices into its levels."""
    # Filled column by column, so each column is kept together in memory.
    X = np.empty((np.count_nonzero(rows), len(matrix_names(features))), order="F")
    columns = iter(X.T)
    for feature, source in zip(features, sources, strict=True):
        values = source if len(X) == len(source) else source[rows]
        if not feature.levels:
            next(columns)[:] = values
        for level in range(1, len(feature.levels)):
            next(columns)[:] = values == level
    return X


def redundant_columns(X: NDArray[np.float64]) -> list[int]:
    """The columns that a constant and the columns before them add up to. None may itself be constant."""
    gram = np.zeros((X.shape[1], X.shape[1]))
    mean = X.mean(axis=0)
    for start in range(0, len(X), BLOCK_ROWS):
        block = X[start : start + BLOCK_ROWS] - mean
        gram += block.T @ block
    variances = gram.diagonal().copy()
    redundant = []
    for index, variance in enumerate(variances):  # Gaussian elimination, in the columns' own order
        if gram[index, index] <= REDUNDANT * variance:
            redundant.append(index)
        else:
            gram -= np.outer(gram[index] / gram[index, index], gram[index])
    return redundant
