"""What the pages and the lesson say about models that are too stiff or too free."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures, scale

from playground.data.generator import Recipe, generate
from playground.scenes.lessons import overfitting as lesson
from playground.study.settings import Settings
from playground.study.task import task_for
from playground.study.transfer import read_event
from tests.scenes.reading import check_scene, panel, scene_for, words
from tests.study.walker import Walker

RING = "/?data=generated&shape=ring&students=100"
TASK = task_for(lesson.ring_students())


@pytest.mark.parametrize("holdout", [0, 0.4])
def test_a_line_through_a_ring_is_too_stiff_and_its_remedy_cures_it(holdout):
    walker = Walker(f"{RING}&holdout={holdout}")
    notice = scene_for(walker).notice
    assert (notice.text[:9], notice.tone, notice.remedy.label) == ("Converged", "warning", "Try degree 2")
    assert "too stiff" in notice.text
    assert "But" not in scene_for(walker.do(read_event(notice.remedy.event))).notice.text


@pytest.mark.parametrize(("penalty", "label"), [("l2=5", "Try λ = 0.5"), ("l1=0.7", "Try λ₁ = 0.07")])
def test_a_model_that_its_penalty_stiffens_is_offered_a_weaker_one(penalty, label):
    notice = scene_for(Walker(f"{RING}&degree=2&{penalty}")).notice
    assert "too stiff" in notice.text
    assert notice.remedy.label == label


def test_overfitting_is_said_with_its_two_losses_and_of_pins_too():
    walker = Walker(f"{RING}&holdout=0.4&degree=6&optimizer=adam&rate=0.1&pin1=degree:1")
    task, notice = walker.study.task, scene_for(walker).notice
    model = walker.study.trial(walker.study.training).run.model(-1)
    X, y = task.held
    held = np.logaddexp(0, (1 - 2 * y) * (X @ model.weights + model.bias)).mean()
    trained = log_loss(task.y, model.probabilities(task.X))
    assert f"it overfits: its loss is {trained:.2f} in training and {held:.2f} held out" in notice.text
    assert notice.text.endswith("has converged, but is too stiff.")
    assert "it overfits" not in scene_for(walker.do(read_event(notice.remedy.event))).notice.text


def test_each_runs_star_is_at_its_lowest_held_out_loss():
    walker = Walker(
        f"{RING}&holdout=0.4&degree=6&optimizer=adam&epochs=150&pin1=degree:2~centred:1~epochs:90"
    )
    study, marks = walker.study, panel(scene_for(walker), "loss").figures[0].data
    stars = [mark for mark in marks if mark.get("marker", {}).get("symbol") == "star"]
    for star, training in zip(stars, (study.training, *study.pins), strict=True):
        trial = study.trial(training)
        X, y = trial.task.held
        losses = [log_loss(y, trial.run.model(e).probabilities(X)) for e in range(training.epochs + 1)]
        assert star["label"] == str(np.argmin(losses))
        assert star["y"].values[-1, 0] == pytest.approx(min(losses))


@pytest.mark.parametrize("page", ["", "softmax", "threshold"])
@pytest.mark.parametrize("shape", ["sweet", "ring&grades=1", "xor", "moons"])
def test_each_pattern_gives_a_sound_curved_scene(page, shape):
    link = (
        f"/{page}?data=generated&shape={shape}&degree=3&l1=0.01&epochs=9&batch=16&by_update=1&pin1=epochs:5"
    )
    check_scene(scene_for(Walker(link)))


def test_the_weights_chart_counts_and_marks_the_exact_zeros():
    walker = Walker(f"{RING}&degree=4&l1=0.03&epochs=200")
    zeros = walker.study.trial(walker.study.training).run.model(-1).weights == 0
    weights = panel(scene_for(walker), "weights")
    assert 1 < zeros.sum() < 14
    assert f"{zeros.sum()} of 14 are exactly zero" in words(weights.title, -1)
    assert (np.isfinite(weights.figures[0].data[1]["y"].values[-1]) == zeros).all()


def test_degree_two_does_best_on_new_students_and_degree_six_separates():
    sweep = lesson.by_degree(TASK)
    assert len(TASK.y) == 80
    assert (np.diff(sweep.training) < 0).all()
    assert sweep.validation.argmin() == 1
    assert (np.diff(sweep.validation[1:]) > 0).all()
    assert sweep.separated.tolist() == [False] * 5 + [True]
    assert (sweep.series.probabilities(TASK.X)[-1].argmax(axis=1) == TASK.y).all()
    others = generate(Recipe(500, 1.3, data_seed=7, shape="ring"))
    given = sweep.series.probabilities(others.X)[-1][np.arange(500), others.y]
    assert np.median(given[given < 0.5]) < 0.01  # sure of itself where it is wrong
    story = lesson.rising_degree(TASK, Settings()).story
    assert ["separable" in words(story, frame) for frame in (4, 5)] == [False, True]


@pytest.mark.parametrize("degree", [1, 2, 4])
def test_each_degrees_frame_is_scikit_learns_fit(degree):
    X = scale(PolynomialFeatures(degree, include_bias=False).fit_transform(scale(TASK.X)))
    theirs = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X, TASK.y)
    ours = lesson.by_degree(TASK).series.probabilities(TASK.X)[degree - 1]
    assert ours == pytest.approx(theirs.predict_proba(X), abs=1e-6)


def test_validation_loss_falls_and_rises_and_cross_validation_lands_near_the_bottom():
    sweep = lesson.by_strength(TASK)
    validation, lowest = sweep.validation, sweep.validation.argmin()
    assert (np.diff(sweep.training) < 0).all()
    assert (np.diff((sweep.weights[:, 0, :-1] ** 2).sum(axis=1)) > 0).all()
    assert (np.diff(validation[: lowest + 1]) < 0).all()
    assert (np.diff(validation[lowest:]) > 0).all()
    [step] = lesson.falling_penalty(TASK, Settings()).presets.values()
    assert validation[int(step) - 1] < validation[lowest] + 0.01 < min(validation[[0, -1]]) - 0.1


def test_l1_switches_terms_off_and_l2_keeps_them_all():
    scene = lesson.lasso_and_ridge(TASK, Settings())
    for frame in range(len(scene.timeline.values)):
        l2, l1 = (words(panel(scene, f"{name}-weights").title, frame).split() for name in ("l2", "l1"))
        assert l2[:5] == ["L2", "weights:", "0", "of", "27"]
        assert int(l1[2]) >= 5


def test_more_students_draw_the_two_losses_together():
    task = task_for(lesson.larger_class())
    sweep = lesson.by_size(task)
    assert (task.X[:80] == TASK.X).all()
    assert sweep.separated[[0, -1]].tolist() == [True, False]
    gaps = sweep.validation - sweep.training
    assert abs(gaps[-1]) < 0.03 < 0.3 < gaps[lesson.CLASS_SIZES < 200].min()


@pytest.mark.parametrize(("degree", "labels"), [(4, ["x₁", "x₂", "x₁²"]), (6, ["1", "2", "3"])])
def test_the_weights_of_a_curved_model_are_labelled_in_large_type(degree, labels):
    chart = panel(scene_for(Walker(f"{RING}&degree={degree}&epochs=2")), "weights").figures[0]
    across = chart.layout["xaxis"]
    assert (across["ticktext"][:3], across["tickfont"]["size"]) == (labels, 13)
    assert len(set(chart.data[-1].get("hovertext", across["ticktext"]))) == {4: 14, 6: 27}[degree]
