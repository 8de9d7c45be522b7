"""Examples, generated students and the user's own files, each as a Dataset.

A file takes two steps: `read_table` finds its cells, and `build` makes features and classes of them.
"""

from .builder import build
from .choices import Choices, TargetSummary, describe_target, suggest
from .dataset import DataError, Dataset, DroppedRow, Feature
from .files import load
from .grid import ENCODINGS
from .limits import MAX_BYTES, MAX_CLASSES, MAX_FEATURES, MAX_MEGABYTES, MAX_ROWS
from .new_rows import NewRows, encode
from .reader import read_table
from .sample import SAMPLE_CSV
from .separators import SEPARATORS
from .table import Reading, Table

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
    "load",
    "read_table",
    "suggest",
]
