"""pyarrow, which has no type annotations. Cells live in its arrays, at a few bytes each."""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
import pyarrow.csv as pa_csv  # type: ignore[import-untyped]
from numpy.typing import NDArray

__all__ = ["Texts", "pa", "pa_csv", "pc"]

Texts: TypeAlias = Any  # a pyarrow array of strings, with no nulls


def matches(texts: Texts, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(texts, pattern))


def holds_any(texts: Texts, characters: bytes) -> bool:
    """Whether any text has one of these bytes. One scan of memory is far quicker than asking each text."""
    _, offsets, memory = texts.buffers()
    start, stop = np.frombuffer(offsets, np.int32)[[texts.offset, texts.offset + len(texts)]]
    content = memory[start:stop].to_pybytes()
    return any(character in content for character in characters)


def compact(codes: NDArray[np.integer], count: int) -> NDArray[np.integer]:
    """Codes from −1 to count − 1 in the fewest bytes."""
    return codes.astype(np.min_scalar_type(-count - 2))
