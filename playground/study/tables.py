"""From an upload to its table and its data set, each worked out once."""

from playground import data
from playground.data import Choices, DataError, Dataset
from playground.study.cache import Cache
from playground.study.state import Upload


def table_as_read(upload: Upload, cache: Cache) -> "data.Table":
    file, owner = upload.file, (upload.file, upload.reading)
    if (content := file.content) is None:
        raise DataError(
            f"Bring {file.name} again, and your choices and edits will be as you left them.", "file"
        )

    def read() -> "data.Table":
        return data.read_table(content.decode() if file.pasted else content, upload.reading)

    if (owner, "table") in cache.entries:
        return cache.own(owner, "table", None, read)
    with cache.reading(file.size):
        return cache.own(owner, "table", None, read)


def table_of(upload: Upload, cache: Cache) -> "data.Table":
    table = table_as_read(upload, cache)
    return cache.own(upload, "edited", None, lambda: table.with_edits(upload.edits))


def choices_of(upload: Upload, cache: Cache) -> Choices:
    """With the defaults filled in, and without what no longer suits the table, such as a corrected label."""
    table = table_of(upload, cache)
    return cache.own(upload, "choices", None, lambda: data.suggest(table, upload.choices))


def dataset_of(upload: Upload, cache: Cache) -> Dataset:
    table, choices = table_of(upload, cache), choices_of(upload, cache)
    return cache.own(
        upload, "dataset", None, lambda: data.build(table, choices, most_values=cache.most_values())
    )


def target_of(upload: Upload, cache: Cache) -> "data.TargetSummary":
    table = table_of(upload, cache)
    return cache.own(upload, "target", None, lambda: data.describe_target(table, upload.choices))


def classes_of(upload: Upload, cache: Cache) -> tuple[str, ...]:
    """Those that are kept, by their names in the file."""
    return choices_of(upload, cache).classes or target_of(upload, cache).class_names[: data.MAX_CLASSES]


def columns_of(upload: Upload, cache: Cache) -> "list[data.ColumnSummary]":
    table = table_of(upload, cache)
    return cache.own(upload, "columns", None, lambda: data.describe_columns(table, upload.choices))


def problem_of(upload: Upload, cache: Cache) -> DataError | None:
    """Why it gives no data set."""
    try:
        dataset_of(upload, cache)
    except DataError as problem:
        return problem.with_traceback(None)
    return None


def first_dataset_of(upload: Upload, cache: Cache) -> Dataset:
    """The data set from before the edits, or from after as few as it took to give one."""
    table = table_as_read(upload, cache)
    for count in range(len(upload.edits)):
        earlier = table.with_edits(upload.edits[:count])
        try:
            return data.build(earlier, data.suggest(earlier, upload.choices), most_values=cache.most_values())
        except DataError:
            continue
    return dataset_of(upload, cache)
