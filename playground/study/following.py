"""Opening a link. What it leaves out takes its default; the tab's files and other edits stay at hand."""

from collections.abc import Mapping
from dataclasses import replace

from playground.data import DataError
from playground.study.editing import with_edits
from playground.study.events import Message
from playground.study.extract import read_extract
from playground.study.link import VERSION, read_link
from playground.study.packing import from_text, unpacked
from playground.study.pages import usual_data
from playground.study.settings import GIVEN, OWN, LessonSettings, names_of
from playground.study.state import File, Place, State
from playground.study.study import Study
from playground.study.switching import (
    KEPT_WITH_NEW_DATA,
    edits_by_source,
    misfits,
    with_data,
    with_defaults,
    with_optimiser,
    with_rate_following,
    with_shape,
    with_values,
)
from playground.study.task import short


def follow(study: Study, query: Mapping[str, str], given: File | None = None) -> tuple[State, list[Message]]:
    """`given` is the table of a course's scene. A link has its own."""
    given = given or _table_in(query)
    study = replace(study, state=replace(study.state, given=given or study.state.given))
    before = study.state
    link = read_link(query, before.page)
    chosen = bool(link.values.keys() - set(names_of(LessonSettings)))
    data, edits = link.values.pop("data", usual_data(before.page)), link.values.pop("edits", ())
    data = OWN if data == GIVEN and not given else data
    awaits_file = data == OWN and before.upload is None
    state = with_data(study, usual_data(before.page) if awaits_file else data)
    state = replace(state, set_aside=edits_by_source(state)).with_settings(edits=())
    state = with_defaults(state, *KEPT_WITH_NEW_DATA)
    if "shape" in link.values:
        state = with_shape(state, link.values["shape"])
    if "optimizer" in link.values:  # first, since it brings a rate
        way = {name: link.values[name] for name in ("batch", "standardize") if name in link.values}
        state = with_optimiser(replace(study, state=state.with_settings(**way)), link.values["optimizer"])
    usual = replace(study, state=state)
    # A link without `split_after` draws the hold-out after all its edits.
    state = with_values(state, **{"split_after": len(edits)} | link.values)
    if state.settings.features and not _has_features(replace(study, state=state), data):
        state = with_defaults(state, "features")
        link.problems.append("features")
    aside = {source: theirs for source, theirs in state.set_aside.items() if source != state.source}
    place = Place(cue=1 + max((each.cue for each in before.places.values()), default=0), **link.place)
    state = replace(
        state, places={state.page: place}, set_aside=aside, data_chosen=chosen, awaits_file=awaits_file
    )
    try:
        state = with_edits(replace(study, state=state), () if data == OWN else edits)
    except DataError:  # of the edits, or for want of the file
        state = state.with_settings(split_after=0)
        link.problems += ["edits"] if edits else []
    if "rate" not in link.values and link.values.keys() & {"l2", "degree", "terms"}:
        state = with_rate_following(usual, state)
    if data == GIVEN and "table" in query:
        state = replace(
            state, linked_table=before.given.digest if before.given else "", shared_rows=state.source
        )
    unsuited = misfits(replace(study, state=state))
    messages = [bad_value(key, query[key]) for key in (*link.problems, *unsuited)]
    if query.get("v", VERSION) != VERSION:
        messages.insert(
            0, Message(f"This link has the unknown format {short(query['v'])}, and may open wrongly.", True)
        )
    return with_defaults(state, *unsuited), messages


def _table_in(query: Mapping[str, str]) -> File | None:
    if "table" not in query:
        return None
    try:
        read_extract(unpacked(table := from_text(query["table"])))
    except ValueError as damage:
        raise DataError("The data in this link is damaged. The link may have been cut short.") from damage
    return table


def _has_features(study: Study, data: str) -> bool:
    columns = study.settings.features
    return data != OWN and len(set(columns)) == len(columns) and max(columns) < len(study.built_in.features)


def bad_value(key: str, text: str) -> Message:
    return Message(f"The link's {key}={short(text, 40)} is not valid, so the default is used.", lasting=True)
