import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from playground import engine
from playground.data.examples import iris, twenty_students
from playground.data.generator import Recipe, generate
from playground.scenes.threshold import threshold_scene
from playground.study.task import task_for
from tests.scenes.reading import check_scene, numbers, panel, split_task, traces


def built(task, costs=(1.0, 1.0)):
    model = engine.fit(task.X, task.y, l2=1e-9).model
    return model, threshold_scene(task, model, "the exact fit", costs, 0.5)


def matrix(scene, threshold):
    frame = list(scene.timeline.values).index(threshold)
    tp, fn, fp, tn = numbers(panel(scene, "matrix").figures[0].description, frame)
    return tp, fp, fn, tn


def test_the_presets_on_the_twenty_students():
    _, scene = built(task_for(twenty_students()))
    assert [matrix(scene, at) for at in (0.2, 0.5, 0.7)] == [(9, 4, 1, 6), (8, 2, 2, 8), (6, 1, 4, 9)]
    assert scene.details == []


@pytest.mark.parametrize("dataset", [twenty_students(), generate(Recipe(sleep=True)), iris()])
def test_the_rings_mark_exactly_the_mistakes(dataset):
    task = task_for(dataset, versus=1)
    model, scene = built(task)
    check_scene(scene)
    rings = np.isfinite(traces(scene, "model", "mistake")[0]["y"].values).sum(axis=1)
    for frame, threshold in list(enumerate(scene.timeline.values))[::10]:
        (tn, fp), (fn, tp) = confusion_matrix(task.y, model.probabilities(task.X)[:, 1] >= threshold)
        assert matrix(scene, threshold) == (tp, fp, fn, tn)
        assert rings[frame] == fp + fn


def test_the_cheapest_threshold_comes_from_the_training_rows():
    task = split_task(generate(Recipe(students=400)), 0.3)
    model, scene = built(task, costs=(5.0, 1.0))
    p, chosen = model.probabilities(task.X)[:, 1], list(scene.presets.values())[-1]
    cost = lambda at: 5 * ((p < at) & (task.y == 1)).sum() + ((p >= at) & (task.y == 0)).sum()  # noqa: E731
    assert cost(chosen) == min(map(cost, p))
    assert "held out" in panel(scene, "cost").lines[0]
    assert panel(scene, "calibration").folded


def test_a_tie_for_the_cheapest_threshold_is_named():
    _, scene = built(task_for(twenty_students()))
    assert panel(scene, "cost").lines == ["Cheapest: 0.8 (tied with others down to 0.26), at 0.2 per row."]
    assert sum(matrix(scene, 0.26)[1:3]) == sum(matrix(scene, 0.8)[1:3]) == 4
