import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from playground import engine
from playground.engine.split import fold_counts
from tests.engine.samples import CHALLENGER, SIX, TWENTY, curved_data, random_data

STRENGTHS = np.geomspace(1, 1e-4, 9)


@pytest.mark.parametrize(("features", "degree"), [(1, 1), (1, 6), (2, 6), (4, 3)])
def test_polynomials_match_scikit_learn(features, degree):
    X, peer = random_data(0, 9, features)[0], PolynomialFeatures(degree, include_bias=False)
    assert_allclose(engine.polynomial(X.squeeze(), degree), peer.fit_transform(X), rtol=1e-14)
    assert_array_equal(engine.polynomial_powers(features, degree), peer.powers_)


def test_other_conventions():
    assert engine.ng_lambda(1 / 118, 118) == pytest.approx(1)
    assert (engine.scikit_learn_c(0.01, 50), engine.scikit_learn_c(0, 50)) == (2, np.inf)


@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_path_is_the_fits_in_the_order_given(penalty, classes):
    inputs, y = random_data(0, 60, 2, classes, unscaled=True)
    X, strengths = engine.polynomial(inputs, 3), [1e-3, 0, *STRENGTHS, 1e-7, 1.0]
    shared = {"standardize": True, "counts": np.arange(60) % 4 + 1, "class_weight": "balanced"}
    for strength, found in zip(strengths, engine.fit_path(X, y, strengths, penalty, **shared), strict=True):
        best = engine.fit(X, y, **shared, **{penalty: strength})
        assert (found.l2, found.l1, found.separated) == (best.l2, best.l1, best.separated)
        assert_allclose([found.objective, found.loss], [best.objective, best.loss], rtol=1e-7)
        assert_array_equal(found.model.weights == 0, best.model.weights == 0)


def test_folds_share_out_each_class_evenly():
    y = np.repeat([0, 1, 2], [41, 7, 12])
    held = fold_counts(y, None, 5, 0)
    assert_array_equal(held.sum(axis=0), 1)
    assert np.ptp(held @ np.eye(3)[y], axis=0).max() == 1
    assert (held != fold_counts(y, None, 5, 1)).any()


def test_cross_validation_matches_a_scikit_learn_pipeline():
    X, y = random_data(3, 53, 6, 3, unscaled=True)
    found = engine.cross_validate(X, y, STRENGTHS[:5], folds=4, seed=2, standardize=True)
    for strength, loss in zip(STRENGTHS, found.loss, strict=False):
        p = np.zeros((53, 3))
        for held in fold_counts(y, None, 4, 2) > 0:
            peer = LogisticRegression(C=1 / (strength * (~held).sum()), solver="newton-cholesky", tol=1e-12)
            p[held] = make_pipeline(StandardScaler(), peer).fit(X[~held], y[~held]).predict_proba(X[held])
        assert loss == pytest.approx(log_loss(y, p))
    assert found.best == found.loss.argmin()


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_cross_validation_draws_cases(class_weight):
    (X, y), counts = random_data(0, 30), np.arange(30) % 4
    shared = {"strengths": STRENGTHS, "penalty": "l1", "standardize": True, "class_weight": class_weight}
    counted = engine.cross_validate(X, y, counts=counts, **shared)
    repeated = engine.cross_validate(X.repeat(counts, axis=0), y.repeat(counts), **shared)
    assert_allclose([counted.loss, counted.error], [repeated.loss, repeated.error], atol=1e-9)
    assert (counted.loss[0] == pytest.approx(np.log(2))) == bool(class_weight)


def test_balanced_cross_validation_weighs_the_held_out_classes_alike():
    (X, y), losses = CHALLENGER, np.zeros(23)
    for held in fold_counts(y, None, 5, 0) > 0:
        model = engine.fit(X[~held], y[~held], 0.1, class_weight="balanced").model
        losses[held] = engine.softmax_loss(model.scores(X[held]), y[held])
    found = engine.cross_validate(X, y, [0.1], class_weight="balanced")
    assert found.loss[0] == pytest.approx((losses[y == 0].mean() + losses[y == 1].mean()) / 2)


def test_cross_validation_never_chooses_a_fit_that_does_not_exist():
    found = engine.cross_validate(*SIX, [0, 0.1], folds=3)
    assert (found.loss[0], found.best) == (np.inf, 1)


def test_the_held_out_loss_of_a_run():
    inputs, y = curved_data("line", 200)
    X = engine.polynomial(inputs, 6)
    run = engine.train(X[:25], y[:25], 0.3, 300, standardize=True)
    every, some = (engine.held_out_loss(X[25:], y[25:], run, epochs) for epochs in (None, [1, 20, 300]))
    assert some.loss[1] == pytest.approx(log_loss(y[25:], run.model(20).probabilities(X[25:])))
    assert 0 < every.best_epoch == every.loss.argmin() < 300
    assert some.best_epoch == 1


def judged(shape, rows, degree, seed, l2=1e-6, class_weight=None):
    inputs, y = curved_data(shape, rows, seed)
    X, (seen, held) = engine.polynomial(inputs, degree), engine.hold_out(y, 0.3, seed)
    model = engine.fit(X[seen], y[seen], l2, True, class_weight=class_weight).model
    extras = {"inputs": (inputs[seen], inputs[held]), "class_weight": class_weight}
    return engine.judge_flexibility(X[seen], y[seen], model, (X[held], y[held]), **extras).state


@pytest.mark.parametrize(
    ("shape", "rows", "degree", "settings", "state"),
    [
        ("line", 60, 1, {}, None),
        ("line", 400, 1, {"class_weight": "balanced"}, None),
        ("ring", 400, 2, {}, None),
        ("line", 80, 6, {"l2": 1e-9}, "overfits"),
        ("ring", 200, 1, {}, "too stiff"),
        ("sweet spot", 200, 1, {}, "too stiff"),
        ("xor", 200, 6, {"l2": 10}, "too stiff"),
    ],
)
def test_the_judgement_is_rarely_wrong(shape, rows, degree, settings, state):
    states = [judged(shape, rows, degree, seed, **settings) for seed in range(20)]
    assert states.count(state) >= 18


def test_the_judgement_counts_cases():
    X, y = curved_data("ring", 24)
    model = engine.fit(X[:20], y[:20]).model
    arguments = X[:20], y[:20], model, (X[[0, 1, 2]], y[[0, 1, 2]])
    assert engine.judge_flexibility(*arguments).state is None
    assert engine.judge_flexibility(*arguments, held_counts=[50, 50, 50]).state == "too stiff"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: engine.polynomial([1, 2], 0), "degree must be"),
        (lambda: engine.polynomial(np.ones((2, 30)), 6), "Reduce the degree"),
        (lambda: engine.fit_path(*SIX, [1, -1]), "strengths must be"),
        (lambda: engine.fit_path(*SIX, [1], "l3"), "penalty must be"),
        (lambda: engine.cross_validate([1, 2, 3], [0, 0, 1], [1], folds=2), "two cases of each class"),
        (lambda: engine.held_out_loss(*TWENTY, engine.train(*SIX, epochs=3), [4]), "from 0 to 3"),
        (lambda: engine.judge_flexibility(*SIX, engine.Model([1], 0), ([], [])), "one held-out row"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
