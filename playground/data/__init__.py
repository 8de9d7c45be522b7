"""Examples, generated students and the user's own files, each as a Dataset.

A file takes two steps: `read_table` finds its cells, and `build` makes features and classes of them.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from .dataset import Answer, DataError, Dataset, DroppedRow, Feature
from .limits import MAX_BYTES, MAX_CLASSES, MAX_FEATURES, MAX_MEGABYTES, MAX_ROWS
from .options import Choices, Reading
from .sample import SAMPLE_CSV

if TYPE_CHECKING:
    from .build.builder import build
    from .build.new_rows import NewRows, encode
    from .build.summary import ColumnSummary, Interpretation, describe_columns, suggest
    from .files import load
    from .read.grid import ENCODINGS
    from .read.reader import read_table
    from .read.separators import SEPARATORS
    from .read.table import Table
    from .read.workbook import is_workbook


class _Package(ModuleType):
    def __getattr__(self, name: str) -> object:
        """The reader needs pandas and pyarrow, which built-in data does without."""
        for module in ("files", "build.new_rows", "build.summary", "read.grid", "read.reader"):
            if name in __all__ and hasattr(found := import_module(f".{module}", __name__), name):
                return getattr(found, name)
        raise AttributeError(name)

    def __setattr__(self, name: str, value: object) -> None:
        """Importing the folder `build` must not hide the function `build`."""
        if name != "build" or not isinstance(value, ModuleType):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package

__all__ = [
    "ENCODINGS", "MAX_BYTES", "MAX_CLASSES", "MAX_FEATURES", "MAX_MEGABYTES", "MAX_ROWS", "SAMPLE_CSV",
    "SEPARATORS", "Answer", "Choices", "ColumnSummary", "DataError", "Dataset", "DroppedRow", "Feature",
    "Interpretation", "NewRows", "Reading", "Table", "build", "describe_columns", "encode",
    "is_workbook", "load", "read_table", "suggest",
]  # fmt: skip
