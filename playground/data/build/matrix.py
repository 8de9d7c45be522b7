"""The matrix X: its columns' names, its size and its values."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from playground.engine.exact.columns import redundant_columns, robust_scaling
from playground.engine.objective import Rows

from ..dataset import DataError, Feature
from ..limits import MAX_FEATURES
from ..wording import quote, quote_all


def matrix_names(features: Sequence[Feature]) -> list[str]:
    return [name for f in features for name in [f"{f.name}={level}" for level in f.levels[1:]] or [f.name]]


def fill_matrix(
    features: Sequence[Feature], sources: Sequence[NDArray[np.number]], at: slice | NDArray[np.intp], n: int
) -> NDArray[np.float64]:
    """X for these rows. A source holds a feature's numbers, or indices into its levels."""
    X = np.empty((n, len(matrix_names(features))), order="F")  # it is filled column by column
    columns = iter(X.T)
    for feature, source in zip(features, sources, strict=True):
        values = source[at]
        if not feature.levels:
            next(columns)[:] = values
        for level in range(1, len(feature.levels)):
            next(columns)[:] = values == level
    return X


def check_size(features: Sequence[Feature], rows: int, most_values: int | None) -> None:
    count, widest = len(matrix_names(features)), max(features, key=lambda feature: len(feature.levels))
    if count > MAX_FEATURES:
        raise too_many_features(count, widest.name, len(widest.levels) - 1)
    if most_values is not None and rows * count > most_values:
        cause = f": {quote(widest.name)} makes {len(widest.levels) - 1}" if widest.levels else ""
        raise DataError(
            f"{rows:,} rows of {count} features make {rows * count:,} values, and the limit here is "
            f"{most_values:,}. Keep at most {most_values // count:,} rows, or leave out columns{cause}.",
            "features",
        )


def too_many_features(count: int, widest: str, its_count: int) -> DataError:
    cause = f" The levels of {quote(widest)} alone make {its_count:,}." if its_count > 1 else ""
    return DataError(
        f"The chosen columns make {count:,} features, and the limit is {MAX_FEATURES}.{cause} Choose fewer.",
        "features",
    )


def redundancy_notes(X: NDArray[np.float64], names: Sequence[str]) -> list[str]:
    """The engine's verdict. A large table is not copied for a note."""
    if X.shape[1] < 2 or X.size > 10**6:
        return []
    rows = Rows.of(X, np.zeros(len(X), dtype=np.intp), 2)
    robust_scaling(rows).apply_in_place(rows.x)
    if not (redundant := [names[index] for index in redundant_columns(rows)]):
        return []
    return [
        f"Redundant: {quote_all(redundant)} can be worked out exactly from the features before, so the "
        "weights are not unique. The fit is the same without."
    ]
