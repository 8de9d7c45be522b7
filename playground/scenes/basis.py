"""One line on what is predicted, from what, and on how many rows."""

from playground.study.study import Study
from playground.study.task import Task, line_count, short, size_of, told_apart

MOST_NAMED = 3


def basis(study: Study, sample: Task | None = None) -> str:
    """A lesson that borrows the data shows only a `sample` of its rows and columns."""
    dataset, task = study.dataset, study.plain_task
    target = f"“{short(dataset.target_name, 32)}”"
    if not task.binary:
        what = f"{target} ({_listed(task.classes, 'classes', 'or')})"
    else:
        event = (
            f"that {target} is {task.classes[1]}"
            if dataset.target_name not in dataset.class_names
            else f"of “{task.classes[1]}”"
        )
        what = f"the chance {event}" + (f", rather than {task.classes[0]}," if task.versus is None else "")
    names = sample.features if sample else told_apart([feature.name for feature in dataset.features], 24)
    features = _listed(names, "features", "and")
    size = size_of(dataset, line_count(dataset) + len(dataset.dropped))
    source = f", in {short(study.data_name, 32)}" if study.state.upload_in_use else ""
    held = f" ({task.cases_in(task.held_rows):,} held out)" if len(task.held_rows) else ""
    if sample:
        sampled = sample.cases < task.cases + task.cases_in(task.held_rows)
        size, held = (
            f"{sample.cases:,} ({int(sample.y.sum()):,} {task.classes[1]}) sampled from " * sampled + size,
            "",
        )
    return f"Predicting {what} from {features}, on {size}{held}{source}."


def _listed(names: list[str], plural: str, joiner: str) -> str:
    if len(names) > MOST_NAMED + 1:
        return f"{', '.join(names[: MOST_NAMED - 1])} {joiner} {len(names) - MOST_NAMED + 1} more {plural}"
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
