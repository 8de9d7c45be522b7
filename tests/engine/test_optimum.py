import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from playground import engine
from tests.engine.samples import BASE, CHALLENGER, IRIS, SIX, TWENTY, plain_objective, random_data

BASE_LOSS = 0.4129978058


@pytest.mark.parametrize(
    ("data", "l2", "w", "b"),
    [
        (BASE, 0, 1.2140275859, -4.2490965505),
        (TWENTY, 0, 1.5046454, -4.0777134),
        (CHALLENGER, 0, -0.2321627, 15.0429016),
        (SIX, 1 / 6, 1.1206096, -3.9221336),
    ],
)
def test_known_optima(data, l2, w, b):
    best = engine.fit(*data, l2=l2)
    assert not best.separated
    assert_allclose(best.model.parameters, [[w, b]], atol=5e-8, rtol=0)


def test_twenty_students_read_aloud():
    best = engine.fit(*TWENTY)
    table = engine.coefficients(*TWENTY, best)
    assert best.loss == pytest.approx(0.4014939232, abs=1e-10)
    assert -best.model.bias / best.model.weights[0] == pytest.approx(2.7101, abs=1e-4)
    assert_allclose(table.errors, [[0.6287208, 1.7609943]], atol=1e-7)
    odds = np.exp([table.lower, table.estimates, table.upper])[:, 0, 0]
    assert_allclose(odds, [1.3131, 4.5026, 15.4393], atol=1e-4)


def test_challenger_at_31_degrees():
    assert engine.fit(*CHALLENGER).model.probabilities([31])[0, 1] == pytest.approx(0.99961, abs=1e-5)


@pytest.mark.parametrize(
    ("rows", "features", "classes"), [(150, 2, 2), (300, 3, 4), (9000, 6, 2), (6000, 4, 3)]
)
def test_coefficients_and_intervals_match_statsmodels(rows, features, classes):
    X, y = random_data(rows, rows, features, classes, unscaled=True)
    best = engine.fit(X, y, standardize=True)
    for reference in (0, classes - 1):
        reference_first = np.where(y == reference, 0, y + (y < reference))
        peer = sm.MNLogit(reference_first, sm.add_constant(X, prepend=False)).fit(disp=False)
        table = engine.coefficients(X, y, best, reference)
        assert best.loss == pytest.approx(-peer.llf / rows, abs=1e-12)
        assert_allclose(table.estimates, peer.params.T, rtol=1e-5)
        assert_allclose(table.errors, peer.bse.T, rtol=1e-6)
        assert_allclose(np.stack([table.lower, table.upper], axis=-1), peer.conf_int(), rtol=1e-4)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("standardize", [False, True])
def test_a_penalised_fit_matches_scikit_learn(classes, standardize):
    X, y = random_data(5, 300, classes=classes, unscaled=True)
    inputs = engine.Scaling.of(X, standardize).apply(X)
    peer = LogisticRegression(C=1 / (0.1 * 300), solver="newton-cholesky", tol=1e-12).fit(inputs, y)
    best = engine.fit(X, y, 0.1, standardize)
    assert_allclose(best.model.probabilities(X), peer.predict_proba(inputs), atol=1e-8)
    assert_allclose(best.parameters[:, :-1], peer.coef_, atol=1e-7)
    assert best.objective == pytest.approx(plain_objective(best.parameters, inputs, y, 0.1))


def test_descent_ends_at_the_same_softmax_parameters():
    best = engine.fit(*IRIS, l2=0.1, standardize=True)
    assert_allclose(best.parameters.sum(axis=0), 0, atol=1e-12)
    assert_allclose(
        engine.train(*IRIS, 1.0, l2=0.1, standardize=True).parameters[-1], best.parameters, atol=1e-7
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_gradient_vanishes_on_awkward_data(seed):
    random = np.random.RandomState(seed)
    rows, classes, l2 = random.choice([60, 900, 8000]), random.choice([2, 5]), random.choice([0, 0, 1e-6, 10])
    X, y = random_data(seed, rows, 5, classes, sharpness=random.choice([0.1, 3, 20]))
    X[:, 1] = np.exp(3 * X[:, 1])
    X[:, 2] = X[:, 0] + 1e-4 * X[:, 2]
    X[:, 3] = X[:, 3] > 2
    X, y = X[np.argsort(y)], np.sort(y)
    best = engine.fit(X, y, l2, standardize=True)
    slope = engine.gradient(best.parameters, engine.Scaling.of(X).apply(X), y, l2)
    if best.loss:
        assert np.abs(slope).max() < 1e-7
    else:
        assert (best.model.predict(X) == y).all()


@pytest.mark.parametrize(("scale", "offset"), [(1000, 0), (1e-200, 0), (1e100, 0), (1, 1e12)])
def test_units_do_not_matter(scale, offset):
    x = BASE[0] * scale + offset
    best = engine.fit(x, BASE[1])
    assert best.loss == pytest.approx(BASE_LOSS, abs=1e-10)
    assert best.model.weights[0] * scale == pytest.approx(1.2140275859, abs=1e-9)
    error = engine.coefficients(*BASE, engine.fit(*BASE)).errors[0, 0]
    assert engine.coefficients(x, BASE[1], best).errors[0, 0] * scale == pytest.approx(error, rel=1e-3)


def test_redundant_columns_are_named_and_change_nothing():
    x, y = BASE
    X = np.column_stack([np.full(6, 14.62), x, 2 * x, 0.1 * x + 0.7])
    best = engine.fit(X, y)
    assert best.redundant == (0, 2, 3)
    assert best.loss == pytest.approx(BASE_LOSS, abs=1e-10)
    assert engine.coefficients(X, y, best).withheld == "redundant"
    assert_allclose(engine.gradient(engine.fit(X, y, l2=0.1).parameters, X, y, 0.1), 0, atol=1e-10)


def test_only_constant_columns_leave_the_base_rate():
    best = engine.fit([3, 3, 3, 3], [0, 1, 1, 1])
    assert not best.separated
    assert_allclose(best.model.parameters, [[0, np.log(3)]])


def test_an_extreme_row_does_not_make_columns_look_alike():
    X, y = random_data(0, 50, 2)
    X[0] = 1e12
    assert engine.fit(X, y).redundant == ()


@pytest.mark.parametrize(
    ("data", "l2", "reason"), [(SIX, 0, "separation"), (IRIS, 0, "separation"), (SIX, 1, "penalty")]
)
def test_invalid_intervals_are_withheld(data, l2, reason):
    table = engine.coefficients(*data, engine.fit(*data, l2=l2))
    assert (table.withheld, table.errors, table.lower, table.upper) == (reason, None, None, None)


def test_a_label_for_each_row_is_refused_before_it_fills_the_memory():
    with pytest.raises(engine.LimitError, match="Reduce the features or classes"):
        engine.fit(np.arange(5000), np.arange(5000))
