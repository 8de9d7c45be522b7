"""What the training pages show of each optimiser, of single updates, and of class weights."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, recall_score

from playground import engine
from playground.data import Feature
from playground.data.examples import iris, rare_prizes, six_students, three_grades, twenty_students
from playground.data.generator import Recipe, generate
from playground.scenes.threshold import threshold_scene
from playground.study.settings import Training
from playground.study.task import task_for
from tests.scenes.reading import check_scene, numbers, panel, scene_of, traces, trained, words

THREE_STEPS = {
    "descent": (0.1178261, -0.0095565),
    "momentum": (0.2279822, -0.0157602),
    "adam": (0.2757827, -0.1589502),
    "newton": (1.4873867, -4.0352616),
}


def table_of(scene, key, frame):
    return {
        words(row[0], frame): [numbers(cell, frame) for cell in row[1:]]
        for row in panel(scene, key).table[1:]
    }


@pytest.mark.parametrize("optimizer", THREE_STEPS)
def test_a_calculator_gets_from_the_gradient_to_the_new_weights(optimizer):
    scene = scene_of(twenty_students(), optimizer=optimizer, rate=0.1, standardize=False, epochs=5)
    check_scene(scene)
    steps = list(table_of(scene, "update-weights", 3).values())
    for (old,), (factor, direction), (new,) in steps:
        assert old - factor * direction == pytest.approx(new)
    assert [new for *_, (new,) in steps] == pytest.approx(THREE_STEPS[optimizer], abs=1e-7)
    if optimizer == "descent":
        return
    shown = np.array([direction for _, (_, direction), _ in steps])
    g, *rows = (np.ravel(row) for row in table_of(scene, "update-optimiser", 3).values())
    if optimizer == "momentum":
        assert shown == pytest.approx(rows[1]) == 0.9 * rows[0] + g
    elif optimizer == "adam":
        old_m, m, old_v, v, m_hat, v_hat = rows
        assert np.array([m, v]) == pytest.approx(
            np.array([0.9 * old_m + 0.1 * g, 0.999 * old_v + 0.001 * g**2])
        )
        assert np.array([m_hat, v_hat]) == pytest.approx(np.array([m / (1 - 0.9**3), v / (1 - 0.999**3)]))
        assert shown == pytest.approx(m_hat / (np.sqrt(v_hat) + 1e-8))
    else:
        assert shown == pytest.approx(rows[2]) == np.linalg.solve(rows[:2], g)


@pytest.mark.parametrize("optimizer", ["momentum", "adam", "newton"])
@pytest.mark.parametrize("make", [three_grades, iris])
def test_each_optimiser_has_a_softmax_scene(optimizer, make):
    check_scene(
        scene_of(make(), {"optimizer": "descent"}, softmax=True, optimizer=optimizer, epochs=8, balanced=True)
    )


def test_by_update_each_frame_marks_its_student_and_that_students_pull():
    scene = scene_of(six_students(), by_update=True, batch=1, rate=0.1, standardize=False, epochs=3)
    check_scene(scene)
    assert scene.timeline.values.tolist() == list(range(19))
    assert traces(scene, "model", "this update")[0]["x"].values[1:8, 0].tolist() == [1, 2, 3, 4, 5, 6, 1]
    w = b = 0.0
    for frame, (x, y) in enumerate(zip(range(1, 7), [0, 0, 0, 1, 1, 1], strict=True), 1):
        p = 1 / (1 + np.exp(-w * x - b))
        w, b = w - 0.1 * (p - y) * x, b - 0.1 * (p - y)
        assert traces(scene, "model", "pull")[0]["y"].values[frame, :2] == pytest.approx([y, p])
        assert numbers(panel(scene, "model").title, frame) == pytest.approx([w, b])
    assert words(panel(scene_of(six_students(), batch=1), "update-weights").title, 0).endswith(
        "epoch 1, row 1 of 6"
    )
    assert words(panel(scene, "update-weights").title, 8).endswith("epoch 2, row 2 of 6")


@pytest.mark.parametrize("softmax", [False, True])
def test_by_update_a_shuffled_epoch_marks_every_training_row_once_and_ends_as_the_epoch_does(softmax):
    how = {"softmax": softmax, "holdout": 0.2, "batch": 7, "shuffle": True, "epochs": 2, "optimizer": "adam"}
    scene, whole = scene_of(iris(), {"batch": 0}, by_update=True, **how), scene_of(iris(), **how)
    check_scene(scene)
    assert np.isfinite(traces(scene, "model", "this update")[0]["x"].values[1:19]).sum() == 120
    assert [numbers(text, 18) for text in scene.headline] == [
        pytest.approx(numbers(text, 1)) for text in whole.headline
    ]


def test_balanced_weights_raise_recall_and_spoil_calibration_as_in_scikit_learn():
    task = task_for(rare_prizes())
    models = [trained(task, Training(balanced=balanced)).best.model for balanced in (True, False)]
    scene = threshold_scene(task, models[0], "the exact fit", (1, 1), 0.5, models[1])
    check_scene(scene)
    peers = [
        LogisticRegression(C=1e12, class_weight=how, tol=1e-10).fit(task.X, task.y)
        for how in ("balanced", None)
    ]
    high, low = (recall_score(task.y, peer.predict(task.X)) for peer in peers)
    assert 0 < low < 0.6 < high
    assert f"sensitivity from {low:.0%} to {high:.0%}" in words(scene.story)
    assert f"they average {peers[0].predict_proba(task.X)[:, 1].mean():.0%}" in words(scene.story)
    balanced = traces(scene, "calibration", "balanced")[0]
    assert (balanced["x"] > balanced["y"]).all()
    assert panel(scene, "calibration") in scene.panels


def test_with_class_weights_the_headline_gives_both_losses():
    data = rare_prizes()
    scene = scene_of(data, balanced=True, epochs=20)
    p = (
        engine.train(data.X, data.y, 0.5, 20, standardize=True, class_weight="balanced")
        .model(-1)
        .probabilities(data.X)
    )
    weights = (len(data.y) / (2 * np.bincount(data.y)))[data.y]
    shown = [numbers(text, 20)[0] for text in scene.headline[:2]]
    assert shown == pytest.approx([log_loss(data.y, p), log_loss(data.y, p, sample_weight=weights)])


def test_by_update_a_long_run_keeps_its_whole_path_and_marks_rows_that_are_not_drawn():
    data = generate(Recipe(students=400, sleep=True))
    wide = replace(
        data,
        X=np.column_stack([data.X, data.X[:, 0] ** 2]),
        feature_names=[*"abc"],
        features=(*map(Feature, "abc"),),
        truth=None,
    )
    scene = scene_of(wide, by_update=True, batch=8, epochs=100)
    assert scene.timeline.values[[0, 600, -1]].tolist() == [0, 600, 5000]
    assert np.isfinite(traces(scene, "model", "this update")[0]["x"].values).all()
