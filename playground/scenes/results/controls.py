"""The Results page's own controls."""

from dataclasses import replace

from playground.scenes.controls import Button, Item, Remark, Section, as_named, control_for, entry, pick
from playground.scenes.sections import student_controls
from playground.study.comparison import as_kept
from playground.study.events import Keep
from playground.study.study import Study
from playground.study.task import told_apart

MOST_UNITS = 8


def results_controls(study: Study) -> list[Item]:
    task, settings, (along, by) = study.task, study.settings, study.effect_axes
    names = [each.name for each in task.inputs]
    labels = dict(zip(names, told_apart(names, 28), strict=True))
    groupings = {each.name: labels[each.name] for each in task.groupings(along)}
    picture: list[Item] = [
        Section([pick("along", labels, along.name)] * (len(names) > 1)),
        Section([pick("by", {"": "(one curve)"} | groupings, by.name if by else "")] * bool(groupings)),
    ]
    held = [
        Remark("The ◆ is predicted, and the picture holds the other inputs here."),
        *student_controls(study, every=True),
    ]
    held += [control_for(settings, "threshold")] * task.binary
    return [*picture, Section(held, "Predict for typed values"), _ratio_section(study), *_keeping(study)]


def _ratio_section(study: Study) -> Section:
    task, settings, columns = study.task, study.settings, study.dataset.feature_names
    explained, units = study.explained, task.units(settings.units)
    numbers = [each.columns[0] for each in task.inputs if not each.levels]
    classes = study.dataset.class_names
    items: list[Item] = [pick("reference", as_named(classes), classes[study.reference])] * (not task.binary)
    items += [pick("explained", dict(zip(columns, task.features, strict=True)), columns[explained])] * (
        len(columns) > 1
    )
    items += [
        replace(entry("units", columns[at], f"Per how much {task.features[at]}", units[at]), step=units[at])
        for at in numbers
        if at in numbers[:MOST_UNITS] or at == explained
    ]
    return Section(items, "Odds ratios")


def _keeping(study: Study) -> list[Item]:
    kept = study.settings.kept
    label = "Keep this model instead" if kept else "Keep this model to compare"
    keep: list[Item] = [Button(label, Keep(), look="wide", main=True)] * (kept != as_kept(study))
    return keep + [Button("Drop the kept model", Keep(drop=True), look="wide", main=True)] * bool(kept)
