"""Examples, generated students and the user's own files, each as a Dataset.

A file takes two steps: `read_table` finds its cells, and `build` makes features and classes of them.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from playground.data.dataset import Answer, DataError, Dataset, DroppedRow, Feature
from playground.data.limits import MAX_BYTES, MAX_CLASSES, MAX_FEATURES, MAX_MEGABYTES, MAX_ROWS
from playground.data.options import Choices, Reading
from playground.data.sample import SAMPLE_CSV

if TYPE_CHECKING:
    from playground.data.build.builder import build
    from playground.data.build.new_rows import NewRows, encode
    from playground.data.build.summary import ColumnSummary, Interpretation, describe_columns, suggest
    from playground.data.files import load
    from playground.data.read.grid import ENCODINGS
    from playground.data.read.reader import read_table
    from playground.data.read.separators import SEPARATORS
    from playground.data.read.table import Table
    from playground.data.read.workbook import is_workbook


# The reader needs pandas and pyarrow, which built-in data does without. So these load on first use.
_MODULE_OF = {
    "build": "build.builder",
    "NewRows": "build.new_rows",
    "encode": "build.new_rows",
    **dict.fromkeys(["ColumnSummary", "Interpretation", "describe_columns", "suggest"], "build.summary"),
    "load": "files",
    "ENCODINGS": "read.grid",
    "read_table": "read.reader",
    "SEPARATORS": "read.separators",
    "Table": "read.table",
    "is_workbook": "read.workbook",
}


class _Package(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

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
