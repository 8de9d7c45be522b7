"""pyarrow, which has no type annotations. Cells live in its arrays, at a few bytes each."""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
import pyarrow.csv as pa_csv  # type: ignore[import-untyped]
from numpy.typing import NDArray

__all__ = ["Texts", "flags", "pa", "pa_csv", "pc"]

Texts: TypeAlias = Any  # a pyarrow array of strings, with no nulls


def flags(booleans: Any) -> NDArray[np.bool_]:
    return np.asarray(booleans.to_numpy(zero_copy_only=False), dtype=bool)
