"""The question that a page's data asks, and how the page answers it."""

from playground.data.examples import EXAMPLES
from playground.player import Action, Heading
from playground.scenes import file_controls
from playground.scenes.basis import basis
from playground.scenes.controls import Button
from playground.study.settings import GIVEN, OWN
from playground.study.study import Study
from playground.study.task import short, told_apart
from playground.study.transfer import written_event


def heading(study: Study, prose: str) -> Heading:
    swaps = (item for item in file_controls.swap_button(study) if isinstance(item, Button))
    swap = next((Action(button.label, written_event(button.event)) for button in swaps), None)
    return Heading(_question(study), prose, basis(study), swap)


def _question(study: Study) -> str:
    task, dataset = study.plain_task, study.dataset
    if task.versus is None and study.settings.data in EXAMPLES:
        return EXAMPLES[study.settings.data].question
    names = told_apart([feature.name for feature in dataset.features], 24)
    known = " and ".join(names) if len(names) <= 2 else f"{len(names)} features"
    if task.versus is not None:
        return f"Can {known} tell {task.classes[1]} from the rest?"
    return f"Can {known} predict " + (
        f"“{short(dataset.target_name)}”?"
        if study.settings.data in (OWN, GIVEN)
        else f"the {dataset.target_name}?"
    )
