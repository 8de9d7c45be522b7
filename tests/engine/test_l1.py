import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

from playground import engine
from playground.data.examples import EXAMPLES
from playground.engine import fast
from tests.engine.samples import SIX, TWENTY, curved_data, plain_objective, random_data, random_theta

FIRST_ORDER = engine.OPTIMIZERS[:3]


def check_optimal(X, y, best, standardize=False, weights=None, within=1e-8):
    """L1's pull balances the slope of each weight in use, and is enough to hold each of the others."""
    X = engine.Scaling.of(X, standardize, counts=best.counts).apply(X)
    theta, inputs = best.parameters, np.column_stack([X, np.ones(len(y))])
    errors = (engine.class_probabilities(theta, X) - np.eye(y.max() + 1)[y])[:, -len(theta) :]
    share = np.ones(len(y)) / len(y) if weights is None else weights / weights.sum()
    is_weight = np.arange(theta.shape[1]) < X.shape[1]
    slope, l1 = (errors.T * share) @ inputs + best.l2 * is_weight * theta, best.l1 * is_weight
    left = np.where(theta, np.abs(slope + l1 * np.sign(theta)), np.abs(slope) - l1)
    assert (left <= within * (np.abs(inputs).mean(axis=0) + 1e-9)).all()


@pytest.mark.parametrize("seed", range(60))
def test_the_fit_is_optimal(seed):
    random = np.random.RandomState(seed)
    rows, features, classes = random.choice([8, 60, 4500]), random.randint(1, 12), random.choice([2, 2, 3, 4])
    X, y = random_data(seed, rows, features, classes, unscaled=seed % 2, sharpness=random.choice([1, 30]))
    if seed % 5 == 0:
        X = np.column_stack([X, X[:, 0], np.full(rows, 3.0), X.sum(axis=1)])
    counts, balanced = random.randint(1, 5, rows) if seed % 3 == 0 else None, seed % 4 == 0
    l2, l1, standardize = random.choice([0, 0, 0.01]), 10 ** random.uniform(-6, 0), random.rand() < 0.5
    best = engine.fit(
        X, y, l2, standardize, l1=l1, counts=counts, class_weight="balanced" if balanced else None
    )
    weights = np.ones(rows) if counts is None else counts
    check_optimal(X, y, best, standardize, weights / np.bincount(y, weights)[y] if balanced else weights)
    assert not best.separated
    assert_array_equal(best.model.parameters[:, :-1] == 0, best.parameters[:, :-1] == 0)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l2", [0, 0.03])
def test_the_fit_matches_scikit_learn(classes, l2):
    X, y = random_data(1, 120, 6, classes)
    C, ratio = engine.scikit_learn_c(0.06 + l2, 120), 0.06 / (0.06 + l2)
    peer = LogisticRegression(C=C, l1_ratio=ratio, solver="saga", tol=1e-12, max_iter=10_000).fit(X, y)
    best = engine.fit(X, y, l2, l1=0.06)
    assert_allclose(best.parameters, np.column_stack([peer.coef_, peer.intercept_]), atol=1e-7)
    assert_array_equal(best.parameters[:, :-1] == 0, peer.coef_ == 0)
    assert not best.parameters.all()
    assert best.objective == pytest.approx(plain_objective(best.parameters, X, y, l2, 0.06))


@pytest.mark.parametrize("shape", ["ring", "xor", "sweet spot"])
@pytest.mark.parametrize("rows", [20, 200])
@pytest.mark.parametrize("standardize", [False, True])
def test_degree_six_is_fitted_under_any_penalty(shape, rows, standardize):
    inputs, y = curved_data(shape, rows)
    X = engine.polynomial(inputs, 6)
    for strength in (10, 1e-2, 1e-5, 1e-8):
        for penalty in ("l2", "l1"):
            check_optimal(X, y, engine.fit(X, y, standardize=standardize, **{penalty: strength}), standardize)
    # With no penalty, shifting the inputs changes nothing but the rounding.
    raw, centred = engine.fit(X, y), engine.fit(engine.polynomial(inputs - 5, 6), y)
    assert (raw.separated, raw.loss) == (centred.separated, pytest.approx(centred.loss, abs=1e-8))


def test_high_powers_far_from_zero_keep_their_optimum_and_its_errors():
    inputs, y = curved_data("ring", 400)
    near, far = (engine.polynomial(inputs + shift, 6) for shift in (-5, 15))
    fits = [(X, y, engine.fit(X, y)) for X in (near, far)]
    assert fits[1][2].loss == pytest.approx(fits[0][2].loss, abs=1e-8)
    assert_allclose(*(engine.Uncertainty(*each).log_odds(each[0][:5]).errors for each in fits), rtol=1e-3)


def test_a_softmax_under_faint_l1_leaves_no_weight_shared():
    inputs, y = curved_data("ring", 200)
    best = engine.fit(engine.polynomial(inputs, 6), y + (inputs[:, 0] + np.arange(200) % 7 > 8), l1=1e-12)
    assert not np.median(best.model.weights, axis=1).any()


def test_a_faint_penalty_on_separable_rows_still_has_its_optimum_found():
    inputs, y = curved_data("xor", 20, seed=20)
    X = engine.polynomial(inputs, 6)
    cold, warm = engine.fit(X, y, 1e-8), engine.fit_path(X, y, np.geomspace(1e-2, 1e-8, 13))[-1]
    assert cold.objective == pytest.approx(warm.objective, rel=1e-4, abs=0)
    assert cold.objective < 1e-9


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rows", [100, 1100])
@pytest.mark.parametrize("optimizer", FIRST_ORDER)
def test_every_optimiser_reaches_the_fit_and_its_zeros(optimizer, rows, classes):
    X, y = random_data(2, rows, 5, classes, unscaled=True)
    shared = {"l1": 0.05, "l2": 0.01, "standardize": True}
    best = engine.fit(X, y, **shared)
    run = engine.train(X, y, engine.suited_rate(optimizer, 1.0, True), 300, optimizer=optimizer, **shared)
    assert_allclose(*map(engine.against_reference, (run.parameters[-1], best.parameters)), atol=1e-4)
    assert_array_equal(run.model().weights == 0, best.model.weights == 0)
    assert not best.model.weights.all()
    assert run.objective[7] == pytest.approx(
        plain_objective(run.parameters[7], run.scaling.apply(X), y, 0.01, 0.05)
    )
    assert engine.diagnose(X, y, run, best).sentence.startswith("Converged: the objective")


@pytest.mark.parametrize("optimizer", FIRST_ORDER)
@pytest.mark.parametrize("batch_size", [None, 1, 7])
def test_an_update_is_a_step_and_then_a_soft_threshold(optimizer, batch_size):
    X, y = random_data(0, 30)
    run = engine.train(X, y, 0.2, 5, batch_size, True, optimizer=optimizer, l1=0.1)
    for steps in run.replay(X, y, 2, 40), run.updates([1, 5]).merged(run.replay(X, y, 3, 4)):
        state = steps.state_after
        stepped = steps.before - 0.2 * getattr(state, "velocity", getattr(state, "direction", steps.gradient))
        assert_allclose(
            steps.after, np.sign(stepped) * np.maximum(np.abs(stepped) - steps.shrink, 0), atol=1e-15
        )
        assert steps.shrink[..., :-1].all()
        assert not steps.shrink[..., -1].any()
    assert engine.train(X, y, epochs=1).updates([1]).shrink is None


def test_plain_floats_shrink_as_the_plain_code_does(monkeypatch):
    arguments = *random_data(0, 30), 0.1, 5, 1
    quick = engine.train(*arguments, l1=0.1)
    monkeypatch.setattr(fast, "PLAIN_FLOAT_FEATURES", 0)
    assert_allclose(quick.parameters, engine.train(*arguments, l1=0.1).parameters, rtol=1e-10)


def test_the_surface_has_the_corners():
    X, y = random_data(0, 40, 2, 3)
    anchor, values = random_theta(0, 2, 3), [-1, 0, 2]
    for axes in ((0, 0), (2, 1)), ((1, 1), (1, 2)):
        grid = engine.surface(X, y, anchor, axes, values, values, 0.2, l1=0.3)
        for (up, across), height in np.ndenumerate(grid.values):
            theta = anchor.copy()
            theta[axes[0]], theta[axes[1]] = values[across], values[up]
            assert height == pytest.approx(plain_objective(theta, X, y, 0.2, 0.3))


@pytest.mark.parametrize("seed", range(12))
def test_remedies_keep_l1_and_converge(seed):
    X, y = random_data(seed, 40, 4, 2 + seed % 2, unscaled=seed % 3 == 0)
    settings = {"learning_rate": [1e-3, 30][seed % 4 // 2], "epochs": 50, "optimizer": FIRST_ORDER[seed // 4]}

    def verdict(l2=0.0, standardize=False, **others):
        shared = {"l1": 0.02, "l2": l2, "standardize": standardize}
        return engine.diagnose(X, y, engine.train(X, y, **shared, **others), engine.fit(X, y, **shared))

    assert verdict(**settings | verdict(**settings).remedy.changes).state == "converged"


def test_l1_gives_separable_rows_a_fit_but_no_intervals():
    best = engine.fit(*SIX, l1=0.05)
    assert engine.coefficients(*SIX, best).withheld == "penalty"
    assert engine.diagnose(*SIX, engine.train(*SIX, 0.3, 5000, l1=0.05), best).state == "converged"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: engine.train(*SIX, optimizer="newton", l1=0.1), "corner at zero"),
        (lambda: engine.train(*SIX, l1=-1), "l1 must be"),
        (lambda: engine.fit(*SIX, l1=np.nan), "l1 must be"),
        (lambda: engine.diagnose(*SIX, engine.train(*SIX, epochs=1, l1=0.1), engine.fit(*SIX)), "their l1"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("optimizer", FIRST_ORDER)
def test_a_raised_penalty_leaves_no_suited_rate_oscillating(name, optimizer):
    data, brought = EXAMPLES[name].make(), EXAMPLES[name].settings
    for l2 in (0.3, 5, 1000):
        shared = {"l2": l2, "standardize": brought.get("standardize", True)}
        rate = engine.suited_rate(optimizer, brought["rate"], **shared)
        run = engine.train(data.X, data.y, rate, 400, optimizer=optimizer, **shared)
        verdict = engine.diagnose(data.X, data.y, run, engine.fit(data.X, data.y, **shared))
        assert verdict.state in ("converged", "on its way")


def test_batches_and_raw_features_calm_every_rate_but_plain_descents():
    raw = engine.steady_rate(*TWENTY, standardize=False)
    rates = [engine.suited_rate(name, 5.0, False, batch_size=4, raw_rate=raw) for name in FIRST_ORDER]
    assert rates == [5.0, 0.01, 0.01]
    assert engine.suited_rate("descent", 0.5, True, l2=0.01) == 0.5
