import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import chi2
from statsmodels.stats.proportion import proportion_confint

from playground import engine
from playground.engine.exact.comparison import chi_square_tail
from tests.engine.samples import CHALLENGER, SIX, TWENTY, numerical_gradient, random_data


def peer_fit(X, y):
    kind = sm.Logit if y.max() == 1 else sm.MNLogit
    return kind(y, np.column_stack([X, np.ones(len(y))])).fit(disp=False, tol=1e-12)


def problem(seed):
    """Rows and any counts, and the peer's rows with those repeated."""
    X, y = random_data(seed, 1200 if seed % 5 == 0 else 150, 4, 2 + seed % 3, unscaled=seed % 2)
    counts = np.arange(len(y)) % 3 if seed % 4 == 0 else None
    return X, y, counts, (X, y) if counts is None else (X.repeat(counts, axis=0), y.repeat(counts))


def test_the_twenty_students_and_challenger():
    best = engine.fit(*TWENTY)
    table, (test,) = engine.coefficients(*TWENTY, best), engine.term_tests(*TWENTY, best)
    found = table.z[0, 0], table.p_values[0, 0], best.log_likelihood, best.aic, test.statistic, test.p_value
    assert_allclose(found, [2.3932, 0.016703, -8.029878, 20.05976, 11.66613, 0.00063648], rtol=3e-5)
    low, high = engine.probability_interval(*CHALLENGER, engine.fit(*CHALLENGER), [31])
    assert (low.round(5).tolist(), high.round(7).tolist()) == ([0.48161], [0.9999999])


@pytest.mark.parametrize("seed", range(12))
def test_the_table_and_its_tests_match_statsmodels(seed):
    X, y, counts, repeated = problem(seed)
    best, peer = engine.fit(X, y, counts=counts), peer_fit(*repeated)
    table = engine.coefficients(X, y, best)
    assert_allclose(
        [table.z, table.p_values], np.reshape([peer.tvalues.T, peer.pvalues.T], (2, -1, 5)), rtol=1e-6
    )
    found = best.log_likelihood, best.aic, best.null_deviance, best.mcfadden_r2
    assert_allclose(found, [peer.llf, peer.aic, -2 * peer.llnull, peer.prsquared], rtol=1e-5)

    groups = [[0], [3, 1], [0, 1, 2, 3]]
    for group, test in zip(groups, engine.term_tests(X, y, best, groups), strict=True):
        fall, df = (
            2 * (peer.llf - peer_fit(np.delete(repeated[0], group, axis=1), repeated[1]).llf),
            len(group) * y.max(),
        )
        assert_allclose([test.statistic, test.df, test.p_value], [fall, df, chi2.sf(fall, df)], rtol=1e-6)
        if len(group) < 4:
            same = engine.likelihood_ratio(engine.fit(np.delete(X, group, axis=1), y, counts=counts), best)
            assert (same.statistic, same.df) == (pytest.approx(fall), df)


@pytest.mark.parametrize("seed", range(6))
def test_intervals_follow_from_the_covariance_of_statsmodels(seed):
    X, y, counts, repeated = problem(seed)
    best, peer = engine.fit(X, y, counts=counts), peer_fit(*repeated)
    uncertainty, covariance = engine.Uncertainty(X, y, best), np.asarray(peer.cov_params())
    theta, new = peer.params.T.reshape(-1, 5), X[:3] * 1.1

    def log_odds(theta):
        z = np.column_stack([np.zeros(3), new @ theta[:, :-1].T + theta[:, -1]])
        return engine.logit(engine.softmax(z)).ravel()

    slopes = numerical_gradient(log_odds, theta, 1e-7)
    errors, found = np.sqrt((slopes * (covariance @ slopes)).sum(axis=0)), uncertainty.log_odds(new)
    assert_allclose([found.estimates.ravel(), found.errors.ravel()], [log_odds(theta), errors], rtol=1e-5)
    assert_allclose(
        engine.probability_interval(X, y, best, new), engine.sigmoid([found.lower, found.upper])[..., -1]
    )

    a = np.random.RandomState(seed).standard_normal(theta.shape)
    contrast = uncertainty.contrast(a.squeeze())
    assert_allclose(
        [contrast.estimates, contrast.errors**2], [(a * theta).sum(), a.ravel() @ covariance @ a.ravel()]
    )


def test_a_dropped_term_that_all_but_separates_is_still_tested():
    x = np.append(np.linspace(-1, 1, 200), [0.011, -0.011])
    X, y = np.column_stack([x, x + np.cos(99 * x)]), np.append(x[:200] > 0, [0, 1])
    best = engine.fit(X, y)
    expected = engine.likelihood_ratio(engine.fit(X[:, 1], y), best).statistic
    assert engine.term_tests(X, y, best)[0].statistic == pytest.approx(expected)


@pytest.mark.parametrize("df", [1, 2, 3, 10, 51, 2000])
def test_the_chi_square_tail_is_right_far_out(df):
    statistics = [0, 1e-9, 0.5, df, 3 * df, 1300, 1e6]
    assert_allclose(
        [chi_square_tail(x, df) for x in statistics], chi2.sf(statistics, df), rtol=1e-10, atol=1e-300
    )


@pytest.mark.parametrize(
    ("data", "settings", "reason"),
    [
        (SIX, {}, "separation"),
        (TWENTY, {"l2": 0.1}, "penalty"),
        (TWENTY, {"l1": 0.1}, "penalty"),
        (CHALLENGER, {"class_weight": "balanced"}, "weights"),
        ((np.outer(TWENTY[0], [1, 2]), TWENTY[1]), {}, "redundant"),
    ],
)
def test_invalid_inference_is_withheld(data, settings, reason):
    best = engine.fit(*data, **settings)
    table, plain = engine.coefficients(*data, best), engine.fit(np.arange(len(data[1])) % 2, data[1])
    assert (best.withheld, table.withheld, table.z, table.p_values) == (reason, reason, None, None)
    assert best.aic == (pytest.approx(20.05976) if reason == "redundant" else None)
    for test in (
        engine.term_tests(*data, best)[0],
        engine.likelihood_ratio(plain, best),
        engine.likelihood_ratio(best, plain),
    ):
        assert (test.withheld, test.statistic, test.p_value) == (reason, None, None)
    with pytest.raises(engine.WithheldError, match="no intervals"):
        engine.probability_interval(*data, best, data[0])


def test_only_nested_models_on_the_same_rows_are_compared():
    X, y = random_data(0, sharpness=3)
    best, noise = engine.fit(X, y), np.random.RandomState(9).rand(200, 4)
    for other in engine.fit(X[:, 0], y), best, engine.fit(noise, y):
        with pytest.raises(ValueError, match="all the terms"):
            engine.likelihood_ratio(best, other)
    with pytest.raises(ValueError, match="same rows"):
        engine.likelihood_ratio(engine.fit(X[1:, 0], y[1:]), best)
    for group in [], [3], [0, 0], [-1]:
        with pytest.raises(ValueError, match="Each group"):
            engine.term_tests(X, y, best, [group])
    assert engine.is_nested(X[:, 0] - 2 * X[:, 2] + 7, X)
    assert not engine.is_nested(np.column_stack([X[:, 0], X[:, 1] ** 2]), X)


def test_wilson_intervals_match_statsmodels():
    successes, cases = np.array([0, 1, 7, 10, 400]), np.array([10, 1, 10, 10, 1000])
    low, high = engine.wilson_interval(successes / cases, cases)
    assert_allclose([low, high], proportion_confint(successes, cases, method="wilson"), atol=1e-15)


@pytest.mark.parametrize(("rows", "slope", "decimals"), [(5, 1, 0), (30, 2, 9), (300, 40, 9)])
def test_samples_fitted_together_match_those_fitted_alone(rows, slope, decimals):
    random = np.random.RandomState(rows)
    x = random.uniform(997, 1003, (40, rows)).round(decimals)
    y = slope * (x - 1000) > random.logistic(size=x.shape)
    fits = engine.fit_samples(x, y)
    for i, labels in enumerate(y):
        best = engine.fit(x[i], labels) if np.ptp(labels * 1) else None
        assert fits.separated[i] == (best is None or best.separated) == np.isnan(fits.lower[i]).all()
        if not fits.separated[i]:
            table = engine.coefficients(x[i], labels, best)
            assert_allclose([fits.lower[i], fits.upper[i]], [table.lower[0], table.upper[0]], rtol=1e-6)
    assert not fits.separated.all()
    assert engine.fit_samples(SIX[0], [SIX[1]]).separated.all()
