import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from playground import engine
from playground.engine.objective import Objective, Rows
from tests.engine.samples import numerical_gradient, plain_objective, random_data, random_theta


def test_the_worked_student():
    model = engine.Model([0.8], -1.2)
    assert_allclose(model.scores([3]), [[0, 1.2]])
    assert_allclose(model.probabilities([3]), [[1 - 0.7685248, 0.7685248]], atol=1e-7)
    assert model.predict([3]).tolist() == [1]
    assert model.predict([3], threshold=0.8).tolist() == [0]


def test_the_worked_softmax():
    assert_allclose(engine.softmax([0.5, 2.1, 1.3]), [0.1222707, 0.6056108, 0.2721185], atol=1e-7)
    assert engine.softmax_loss([0.5, 2.1, 1.3], 1) == pytest.approx(0.5015177, abs=1e-7)
    errors = engine.gradient([[0, 0.5], [0, 2.1], [0, 1.3]], [1], [1])[:, -1]
    assert_allclose(errors, [0.1223, -0.3944, 0.2721], atol=1e-4)


def test_extreme_scores_stay_exact():
    assert_allclose(engine.log_loss(40, [1, 0]), [4.248354e-18, 40], rtol=1e-6)
    assert_allclose(engine.softmax_loss([0, 40], [1, 0]), [4.248354e-18, 40], rtol=1e-6)
    assert_allclose(engine.softmax([1000, 1001, 1002]), [0.0900305732, 0.2447284711, 0.6652409558])
    z = np.array([-1e300, -800, -700, -40, 0, 1e-9, 40, 800, 1e300])
    assert_allclose(engine.sigmoid(z), special.expit(z), rtol=1e-14)
    assert_allclose(engine.log_loss(z, 1), -special.log_expit(z), rtol=1e-14)


def test_logit_undoes_the_sigmoid():
    assert_allclose(engine.logit(engine.sigmoid([-30, 0.25, 5])), [-30, 0.25, 5])
    assert engine.logit([0, 1]).tolist() == [-np.inf, np.inf]


def test_a_probability_at_the_threshold_is_class_one():
    assert engine.predicted_classes([[0.5, 0.5], [0.6, 0.4]]).tolist() == [1, 0]
    assert engine.accuracies([[0, 0]], [1, 2, 3], [1, 1, 0]) == pytest.approx(2 / 3)


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_derivatives_match_finite_differences(classes):
    (X, y), theta = random_data(classes, classes=classes), random_theta(1, 3, classes)
    slope = numerical_gradient(lambda t: plain_objective(t, X, y, 0.3), theta)
    assert_allclose(engine.gradient(theta, X, y, 0.3).ravel(), slope, atol=1e-8)
    bend = numerical_gradient(lambda t: engine.gradient(t, X, y).ravel(), theta)
    assert_allclose(Objective(Rows.of(X, y, classes), np.zeros(4)).hessian(theta), bend, atol=1e-8)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("rows", [7, 100, 17_001])
@pytest.mark.parametrize("size", [1, 50, 1e6])
def test_frames_are_scored_like_single_models(classes, rows, size):
    X, y = random_data(rows, rows, classes=classes)
    frames = size * random_theta(2, 3, classes, (2, 3))
    losses, accuracies = engine.mean_losses(frames, X, y), engine.accuracies(frames, X, y, 0.3)
    probabilities = engine.class_probabilities(frames, X)
    for frame in np.ndindex(2, 3):
        model = engine.Model.from_parameters(frames[frame])
        assert losses[frame] == pytest.approx(plain_objective(frames[frame], X, y), rel=1e-12)
        assert accuracies[frame] == pytest.approx(np.mean(model.predict(X, 0.3) == y))
        assert_allclose(probabilities[frame], model.probabilities(X), atol=1e-9)
        assert_allclose(model.parameters, frames[frame])


def test_a_tiny_mean_loss_keeps_its_digits():
    assert engine.mean_losses([[40, 0]], [-1, 1] * 20, [0, 1] * 20) == pytest.approx(
        4.248354e-18, rel=1e-6, abs=0
    )


def test_many_frames_take_little_memory():
    X, y = random_data(0, 20_000, 1)
    tracemalloc.start()
    engine.mean_losses(random_theta(0, 1, 2, (500,)), X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8e6  # all the scores at once would take 80 MB


def test_scaling_changes_the_parameters_but_not_the_scores():
    X, _ = random_data(0, unscaled=True)
    scaling, theta = engine.Scaling.of(X), random_theta(0, 3, 3, (4,))
    assert_allclose(scaling.apply(X), (X - X.mean(axis=0)) / X.std(axis=0))
    in_data_units = scaling.to_data_units(theta)
    assert_allclose(engine.class_scores(in_data_units, X), engine.class_scores(theta, scaling.apply(X)))
    assert_allclose(scaling.to_descent_units(in_data_units), theta)


def test_scaling_does_not_magnify_rounding_or_lose_small_units():
    steps = np.arange(7.0)
    X = np.column_stack([np.full(7, 14.62), [0.3] * 6 + [0.1 + 0.2], steps * 1e-200, steps + 1e12])
    scaled = engine.Scaling.of(X).apply(X)
    assert np.abs(scaled[:, :2]).max() < 1e-15
    assert_allclose(scaled[:, 2:].T, [(steps - 3) / 2] * 2, atol=1e-12)


def test_mismatched_shapes_are_named():
    with pytest.raises(ValueError, match="2 feature"):
        engine.Model([1.0], 0.0).probabilities([[1, 2]])
    with pytest.raises(ValueError, match="K biases"):
        engine.Model([[1, 2, 3]], 0.0)
    with pytest.raises(ValueError, match="classes are 0 to 1"):
        engine.mean_losses([[1, 0]], [1, 2], [0, 2])
