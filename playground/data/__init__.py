"""Examples, generated students and the user's own files, each as a Dataset.

A file takes two steps: `read_table` finds its cells, and `build` makes features and classes of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .dataset import DataError, Dataset, DroppedRow, Feature
from .limits import MAX_BYTES, MAX_CLASSES, MAX_FEATURES, MAX_MEGABYTES, MAX_ROWS
from .options import Choices, Reading
from .sample import SAMPLE_CSV

if TYPE_CHECKING:
    from .builder import build
    from .choices import TargetSummary, describe_target, suggest
    from .files import load
    from .grid import ENCODINGS
    from .new_rows import NewRows, encode
    from .reader import read_table
    from .separators import SEPARATORS
    from .table import Table
    from .workbook import is_workbook
else:

    def __getattr__(name: str) -> object:
        """The reader needs pandas and pyarrow, which built-in data does without."""
        for module in ("builder", "choices", "files", "grid", "new_rows", "reader", "separators", "workbook"):
            if name in __all__ and hasattr(found := import_module(f".{module}", __name__), name):
                return getattr(found, name)
        raise AttributeError(name)


__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CLASSES",
    "MAX_FEATURES",
    "MAX_MEGABYTES",
    "MAX_ROWS",
    "SAMPLE_CSV",
    "SEPARATORS",
    "Choices",
    "DataError",
    "Dataset",
    "DroppedRow",
    "Feature",
    "NewRows",
    "Reading",
    "Table",
    "TargetSummary",
    "build",
    "describe_target",
    "encode",
    "is_workbook",
    "load",
    "read_table",
    "suggest",
]
