"""A scene with the visitor's own data in it, for a link or a course. Nothing is shared unless they ask."""

from dataclasses import replace
from typing import Any

from playground.data import DataError
from playground.study import tables
from playground.study.extract import MOST_VALUES, Extract, written_extract
from playground.study.link import link_of
from playground.study.packing import as_text, packed
from playground.study.pages import LESSON_PARTS
from playground.study.settings import GIVEN, OWN
from playground.study.study import Study
from playground.study.task import line_count

MOST_ROWS_IN_A_LINK = 400
UNTITLED = "Shared data"


def shows_own_data(study: Study) -> bool:
    settings = study.settings
    return settings.data in (OWN, GIVEN) and (settings.mine or study.state.page not in LESSON_PARTS)


def with_its_table(study: Study, title: str) -> tuple[str, dict[str, Any]]:
    """The link whose data is `given`, and that table. Raises a DataError if it must not be shared."""
    _check(study)
    return _as_given(study, title)


def link_with_data(study: Study) -> str | None:
    """None if it is too much for a link. Raises a DataError if it must not be shared in any way."""
    _check(study)
    if line_count(study.dataset) > MOST_ROWS_IN_A_LINK:
        return None
    link, table = _as_given(study, UNTITLED)
    text = as_text(packed(table))
    return text and f"{link}&table={text}"


def _as_given(study: Study, title: str) -> tuple[str, dict[str, Any]]:
    dataset, settings, names = study.dataset, study.settings, _names(study)
    kept = settings.kept and replace(
        settings.kept, sources=tuple(names[each] for each in settings.kept.sources)
    )
    given = study.state.with_settings(data=GIVEN, features=(), edits=(), split_after=0, kept=kept)
    extract = Extract(title, dataset, study.first_rows if settings.holdout else dataset)
    return link_of(given, private=True), written_extract(extract)


def _names(study: Study) -> dict[str, str]:
    """A shared table knows its columns by the names that the visitor gave them."""
    return {each.source: each.name for each in study.plain_task.inputs}


def _check(study: Study) -> None:
    upload, kept = study.state.upload_in_use, study.settings.kept
    if study.dataset.X.size > MOST_VALUES:
        raise DataError("That is more data than a link or a course can hold. Use a sample of the rows.")
    if upload and (named := tables.interpretation_of(upload, study.cache).identifying):
        raise DataError(
            f"“{named[0]}” looks like names or IDs, which are never shared. Leave it out of the model."
        )
    if kept and not set(kept.sources) <= set(_names(study)):
        raise DataError(
            "The kept model has a column that this one lacks, and so could not be shared. Keep the smaller "
            "model, and show the larger."
        )
