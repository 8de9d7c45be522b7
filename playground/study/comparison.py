"""A kept model beside the current one, both fitted on the rows that have all their features."""

from dataclasses import dataclass, replace

from playground import engine
from playground.data import DataError
from playground.data.examples import with_features
from playground.study.inference import Inference, table_alone
from playground.study.settings import Kept
from playground.study.study import Study
from playground.study.task import Task
from playground.study.terms import terms_for
from playground.study.trial import exact_fit


@dataclass(frozen=True, eq=False)
class Comparison:
    kept: Inference
    current: Inference
    own_cases: tuple[int, int]  # that each would have by itself
    test: engine.LikelihoodRatio | None  # None unless one model is the other with more terms
    same: bool  # they can make the very same scores


def as_kept(study: Study) -> Kept:
    return Kept(tuple(each.source for each in study.task.inputs), *study.settings.form)


def comparison(study: Study, kept: Kept) -> Comparison:
    """Raises a DataError if the kept model's features are no longer to be had."""
    current = as_kept(study)
    both = _with_sources(study, tuple(dict.fromkeys([*current.sources, *kept.sources]))).plain_task
    first, second = (_fitted(study, both, model) for model in (kept, current))
    smaller, larger = sorted((first, second), key=lambda each: each.best.free_parameters)
    nested = engine.is_nested(smaller.task.X, larger.task.X)
    same = nested and smaller.best.free_parameters == larger.best.free_parameters
    test = engine.likelihood_ratio(smaller.best, larger.best) if nested and not same else None
    alone = (
        both if set(kept.sources) >= set(current.sources) else _with_sources(study, kept.sources).plain_task
    )
    return Comparison(first, second, (alone.cases, study.task.cases), test, same)


def _fitted(study: Study, both: Task, model: Kept) -> Inference:
    sources = [each.source for each in both.inputs]
    if gone := [source for source in model.sources if source not in sources]:
        raise DataError(f"It has “{gone[0]}”, which is no feature of this data now.")
    task = replace(
        both, dataset=with_features(both.dataset, [sources.index(source) for source in model.sources])
    )
    form = model.degree, model.terms, model.centred
    task = replace(task, terms=terms_for(task.dataset, task.inputs, *form, study.cache.most_values()))
    best = exact_fit(task, study.settings.training, study.cache.progress("Comparing the models"))
    return table_alone(task, best, study.reference)


def _with_sources(study: Study, sources: tuple[str, ...]) -> Study:
    state = study.state
    if set(sources) == {each.source for each in study.plain_task.inputs}:
        return study
    if upload := state.upload_in_use:
        choices = replace(upload.choices, features=sources)
        return replace(study, state=replace(state, upload=replace(upload, choices=choices)))
    if state.settings.edits:
        raise DataError(
            "Points that were changed by hand have only the features now in use. Undo those changes."
        )
    every = [each.name for each in study.built_in.features]
    return replace(
        study,
        state=state.with_settings(features=tuple(every.index(each) for each in sources if each in every)),
    )
