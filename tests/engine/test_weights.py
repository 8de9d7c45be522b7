"""Counts against the repeated rows, and class weights against scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.utils.class_weight import compute_sample_weight

from playground import engine
from tests.engine.samples import BASE, SIX, random_data, random_theta

GRID = ((0, 0), (0, -1)), [-200, -1, 0.5], [-2, 0, 3]


def counted_data(classes, rows=40):
    X, y = random_data(classes, rows, 2, classes, sharpness=0.5)
    counts = np.random.RandomState(0).randint(5, size=rows) * (1 + 2 * (y == 0))
    X[counts == 0] = 1e9  # which must leave no trace
    return (X, y), counts, (X.repeat(counts, axis=0), y.repeat(counts))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize(
    "settings",
    [
        *({"optimizer": name} for name in engine.OPTIMIZERS),
        {"batch_size": 1},
        {"batch_size": 50, "shuffle": True, "optimizer": "adam"},
    ],
)
def test_training_and_its_verdict_equal_those_of_repeated_rows(classes, class_weight, settings):
    data, counts, repeated = counted_data(classes)
    shared = {"l2": 0.01, "standardize": True, "class_weight": class_weight}
    run, plain = (
        engine.train(*d, 0.05, 4, counts=c, **shared, **settings)
        for d, c in [(data, counts), (repeated, None)]
    )
    for name in ("parameters", "loss", "objective"):
        assert_allclose(getattr(run, name), getattr(plain, name), atol=1e-8)  # Adam magnifies rounding
    verdict = engine.diagnose(*data, run, engine.fit(*data, counts=counts, **shared))
    expected = engine.diagnose(*repeated, plain, engine.fit(*repeated, **shared))
    assert verdict == expected


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rows", [40, 1200])
def test_fits_and_surfaces_equal_those_of_repeated_rows(classes, rows):
    data, counts, repeated = counted_data(classes, rows)
    theta = random_theta(0, 2, classes, (3,))

    def results(data, **counts):
        best = engine.fit(*data, standardize=True, **counts)
        return [
            best.parameters,
            best.loss,
            engine.coefficients(*data, best).errors,
            engine.steady_rate(*data, **counts),
            *(f(theta, *data, **counts) for f in (engine.mean_losses, engine.accuracies, engine.gradient)),
            engine.surface(*data, theta[0], *GRID, loss="squared", **counts).values,
            *(
                engine.surface(*data, theta[0], *GRID, class_weight=w, **counts).values
                for w in (None, "balanced")
            ),
        ]

    for ours, expected in zip(results(data, counts=counts), results(repeated), strict=True):
        assert_allclose(ours, expected, rtol=1e-7)


def test_metrics_equal_those_of_repeated_rows():
    (X, y), counts, _ = counted_data(2)
    p = engine.sigmoid(X[:, 0]).round(1)
    for metric, more in [
        (engine.confusion, [[0, 0.3, 0.5, 1]]),
        (engine.operating_points, []),
        (engine.auc, []),
        (engine.average_precision, []),
        (engine.cheapest_threshold, [3, 1]),
        (engine.calibration, []),
    ]:
        pair = metric(p, y, *more, counts=counts), metric(p.repeat(counts), y.repeat(counts), *more)
        assert_allclose(*(list(vars(r).values()) if isinstance(r, engine.Confusion) else r for r in pair))


def test_a_hold_out_draws_cases():
    (_, y), counts, (_, labels) = counted_data(3)
    for ours, rows in zip(
        engine.hold_out_counts(y, counts, 0.3, 5), engine.hold_out(labels, 0.3, 5), strict=True
    ):
        assert_array_equal(np.arange(40).repeat(ours), np.arange(40).repeat(counts)[rows])


def test_huge_counts_cost_nothing_unless_cases_are_drawn():
    counts = np.array([5, 1, 2, 7, 1, 3]) * 10**12
    table = engine.coefficients(*BASE, engine.fit(*BASE, counts=counts))
    inputs = sm.add_constant(BASE[0], prepend=False)
    peer = sm.GLM(BASE[1], inputs, sm.families.Binomial(), freq_weights=counts / 1e12).fit(tol=1e-13)
    assert_allclose([table.estimates[0], table.errors[0] * 1e6], [peer.params, peer.bse], rtol=1e-6)
    assert engine.train(*BASE, epochs=2, counts=counts).last_updates.cases[0] == counts.sum()
    with pytest.raises(engine.LimitError, match="all rows at once"):
        engine.train(*BASE, batch_size=8, counts=counts)
    with pytest.raises(engine.LimitError, match="too many to draw"):
        engine.hold_out_counts(BASE[1], counts, 0.2)


@pytest.mark.parametrize("many", [10, 10**5, 10**12])
def test_one_case_among_many_decides_separation(many):
    assert not engine.fit(*BASE, counts=[many, many, 1, 1, many, many]).separated
    assert engine.fit(*BASE, counts=[many, many, 0, 1, many, many]).separated
    assert engine.fit(*SIX, counts=[many, 1, 1, 1, 1, many]).loss == 0
    assert engine.fit([0, 0, 1], [0, 1, 1], counts=[many, many, 1]).separated


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rows", [200, 12_000])
def test_balanced_weights_match_scikit_learn(classes, rows):
    X, y = random_data(1, rows, classes=classes)
    y[rows // 4 :] = 0
    peer = LogisticRegression(
        C=1 / (0.05 * rows), class_weight="balanced", solver="newton-cholesky", tol=1e-12
    )
    p = peer.fit(X, y).predict_proba(X)
    objective = (
        log_loss(y, p, sample_weight=compute_sample_weight("balanced", y)) + 0.025 * (peer.coef_**2).sum()
    )
    best = engine.fit(X, y, 0.05, class_weight="balanced")
    run = engine.train(X, y, epochs=8, l2=0.05, optimizer="newton", class_weight="balanced")
    assert_allclose([best.model.probabilities(X), run.model().probabilities(X)], [p, p], atol=1e-8)
    assert_allclose([best.loss, run.loss[-1]], log_loss(y, p))
    assert_allclose([best.objective, run.objective[-1]], objective)
    assert engine.coefficients(X, y, best).withheld == "weights"

    first, second = (best.parameters[entry] + np.array([0, 2]) for entry in GRID[0])
    surface = engine.surface(X, y, best.parameters, GRID[0], first, second, 0.05, class_weight="balanced")
    corner = best.parameters.copy()
    corner[0, [0, -1]] += 2
    there = engine.train(
        X, y, epochs=0, l2=0.05, start=engine.Model.from_parameters(corner), class_weight="balanced"
    )
    assert surface.values[0, 0] == pytest.approx(objective)
    assert surface.values[1, 1] == pytest.approx(there.objective[0], abs=surface.error + 1e-10)
