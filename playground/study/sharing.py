"""A scene with the visitor's own data in it, for a link or a course. Nothing is shared unless they ask."""

from dataclasses import replace
from typing import Any

from playground.data import DataError
from playground.study import tables
from playground.study.extract import Extract, written_extract
from playground.study.link import link_of
from playground.study.packing import as_text, packed
from playground.study.pages import LESSON_PARTS
from playground.study.settings import GIVEN, OWN
from playground.study.study import Study
from playground.study.task import line_count

MOST_ROWS_IN_A_LINK = 400
MOST_VALUES = 1_000_000  # far past what a course can hold, so there is no need to try
UNTITLED = "Shared data"


def shows_own_data(study: Study) -> bool:
    settings = study.settings
    return settings.data in (OWN, GIVEN) and (settings.mine or study.state.page not in LESSON_PARTS)


def with_its_table(study: Study, title: str) -> tuple[str, dict[str, Any]]:
    """The link whose data is `given`, and that table. Raises a DataError if it must not be shared."""
    dataset, settings, upload = study.dataset, study.settings, study.state.upload_in_use
    if dataset.X.size > MOST_VALUES:
        raise DataError("That is more data than a link or a course can hold. Use a sample of the rows.")
    if upload and (named := tables.interpretation_of(upload, study.cache).identifying):
        raise DataError(
            f"“{named[0]}” looks like names or IDs, which are never shared. Leave it out of the model."
        )
    kept, names = settings.kept, {each.source: each.name for each in study.plain_task.inputs}
    if kept and not set(kept.sources) <= set(names):
        raise DataError(
            "The kept model has a column that this one lacks, and so could not be shared. Keep the smaller "
            "model, and show the larger."
        )
    baked = study.state.with_settings(
        data=GIVEN,
        features=(),
        edits=(),
        split_after=0,
        kept=kept and replace(kept, sources=tuple(map(names.__getitem__, kept.sources))),
    )
    return link_of(baked, private=True), written_extract(
        Extract(title, dataset, study.first_rows if settings.holdout else dataset)
    )


def link_with_data(study: Study) -> str:
    """Raises a DataError if it must not be shared, or is too large."""
    if line_count(study.dataset) <= MOST_ROWS_IN_A_LINK:
        link, table = with_its_table(study, UNTITLED)
        if text := as_text(packed(table)):
            return f"{link}&table={text}"
    raise DataError(
        "This is too much data for a link, which holds about 300 rows of a few columns. Add the scene to "
        "your course, and send the course's file."
    )
