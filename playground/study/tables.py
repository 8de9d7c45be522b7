"""From an upload to its table and its data set, each worked out once."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from playground import data
from playground.data import Choices, DataError, Dataset
from playground.study.cache import Cache
from playground.study.state import Upload

if TYPE_CHECKING:
    import pandas as pd


def table_as_read(upload: Upload, cache: Cache) -> "data.Table":
    file, owner = upload.file, (upload.file, upload.reading)
    if (content := file.content) is None:
        raise DataError(
            f"Bring {file.name} again, and your choices and edits will be as you left them.", "file"
        )

    def read() -> "data.Table":
        return data.read_table(content.decode() if file.pasted else content, upload.reading)

    return cache.own(owner, "table", None, lambda: cache.read(owner, file.size, read))


def table_of(upload: Upload, cache: Cache) -> "data.Table":
    table = table_as_read(upload, cache)
    return cache.own(upload, "edited", None, lambda: table.with_edits(upload.edits))


def interpretation_of(upload: Upload, cache: Cache) -> "data.Interpretation":
    table = table_of(upload, cache)
    return cache.own(upload, "interpretation", None, lambda: data.Interpretation(table, upload.choices))


def choices_of(upload: Upload, cache: Cache) -> Choices:
    """With the defaults filled in, and without what no longer suits the table, such as a corrected label."""
    return interpretation_of(upload, cache).choices


def dataset_of(upload: Upload, cache: Cache) -> Dataset:
    interpretation = interpretation_of(upload, cache)
    return cache.own(upload, "dataset", None, lambda: interpretation.dataset(cache.most_values()))


def classes_of(upload: Upload, cache: Cache) -> tuple[str, ...]:
    """Those that are kept, by their names in the file."""
    return (
        choices_of(upload, cache).classes or interpretation_of(upload, cache).class_names[: data.MAX_CLASSES]
    )


def columns_of(upload: Upload, cache: Cache) -> "list[data.ColumnSummary]":
    return interpretation_of(upload, cache).columns


def named_cells(upload: Upload, cache: Cache) -> "pd.DataFrame":
    """As typed, under the names that the visitor gave the columns."""
    names = {column.name: column.shown for column in columns_of(upload, cache)}
    return table_of(upload, cache).cells.rename(columns=names)


def problem_of(upload: Upload, cache: Cache) -> DataError | None:
    """Why it gives no data set."""
    try:
        dataset_of(upload, cache)
    except DataError as problem:
        return problem.with_traceback(None)
    return None


def first_dataset_of(upload: Upload, cache: Cache) -> Dataset:
    """The rows and classes from before the edits, or from after as few as it took to give a data set."""
    owner = upload.file, upload.reading  # so that it outlasts each edit
    for count in range(len(upload.edits)):
        earlier = replace(upload, edits=upload.edits[:count])
        with suppress(DataError):
            return cache.own(owner, f"after {count} edits", earlier, partial(_rows_of, earlier, cache))
    return dataset_of(upload, cache)


def _rows_of(upload: Upload, cache: Cache) -> Dataset:
    """Without X, which a split does not need and a large file has no room for twice."""
    table = table_as_read(upload, cache).with_edits(upload.edits)
    dataset = data.Interpretation(table, upload.choices).dataset(cache.most_values())
    return replace(dataset, X=dataset.X[:, :0].copy())
