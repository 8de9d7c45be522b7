"""One line on what is predicted, from what, and on how many rows."""

from playground.scenes.lessons.plan import MOST_BORROWED_ROWS
from playground.study.study import Study
from playground.study.task import line_count, short, size_of

MOST_NAMED = 3


def basis(study: Study, borrowed: int = 0) -> str:
    """A lesson that borrows the data takes that many of its columns, and a sample of its rows."""
    dataset, task = study.dataset, study.task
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
    names = task.features[:borrowed] or [short(feature.name) for feature in dataset.features]
    features = _listed(names, "features", "and")
    size = size_of(dataset, line_count(dataset) + len(dataset.dropped))
    source = f", in {short(study.data_name, 32)}" if study.state.upload_in_use else ""
    held = f" ({task.cases_in(task.held_rows):,} held out)" if len(task.held_rows) else ""
    if borrowed:
        sampled = task.cases + task.cases_in(task.held_rows) > MOST_BORROWED_ROWS
        size, held = f"about {task.counted(MOST_BORROWED_ROWS)} sampled from " * sampled + size, ""
    return f"Predicting {what} from {features}, on {size}{held}{source}."


def _listed(names: list[str], plural: str, joiner: str) -> str:
    if len(names) > MOST_NAMED + 1:
        return f"{', '.join(names[: MOST_NAMED - 1])} {joiner} {len(names) - MOST_NAMED + 1} more {plural}"
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
