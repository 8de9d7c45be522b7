import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground import engine
from playground.data.examples import EXAMPLES
from playground.engine import fast, logistic, optimisers
from playground.engine.objective import Objective, Rows, strengths
from tests.engine.samples import (
    CHALLENGER,
    IRIS,
    SIX,
    TWENTY,
    numerical_gradient,
    plain_objective,
    random_data,
    random_theta,
)


def example_settings(name, optimizer="descent"):
    settings = EXAMPLES[name].settings
    standardize = settings.get("standardize", True)
    return {
        "optimizer": optimizer,
        "learning_rate": engine.suited_rate(optimizer, settings["rate"], standardize),
        "batch_size": None if optimizer == "newton" else settings.get("batch"),
        "l2": settings.get("l2", 0),
        "standardize": standardize,
    }


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", engine.OPTIMIZERS)
def test_every_optimiser_keeps_the_contract(name, classes):
    objective = Objective(Rows.of(*random_data(0, classes=classes), classes), strengths(0.1, 3))
    rule, state = optimisers.prepare(name, objective, 0.9)
    theta = random_theta(0, 3, classes)
    gradient = objective.gradient(theta)
    given = copy.deepcopy((state, gradient, theta))
    direction, after = rule(state, gradient, theta)
    np.testing.assert_equal((state, gradient, theta), given)
    np.testing.assert_equal(rule(state, gradient, theta), (direction, after))
    assert type(after) is type(state)
    assert [np.shape(field) for field in after] == [np.shape(field) for field in state]
    assert objective.value(theta - 1e-3 * direction) < objective.value(theta)
    assert not rule(state, 0 * gradient, theta)[0].any()


@pytest.mark.parametrize(
    ("name", "w", "b", "arrival"),
    [
        ("descent", 0.1178261, -0.0095565, 2012),
        ("momentum", 0.2279822, -0.0157602, 158),
        ("adam", 0.2757827, -0.1589502, None),
        ("newton", 1.4873867, -4.0352616, 3),
    ],
)
def test_twenty_students(name, w, b, arrival):
    run = engine.train(*TWENTY, 0.1, 2100 if name == "descent" else 300, optimizer=name)
    assert_allclose(run.parameters[3], [[w, b]], atol=1e-7)
    assert arrival in (None, np.flatnonzero(run.loss > 0.4014939232 + 1e-4)[-1] + 1)


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("optimizer", engine.OPTIMIZERS)
def test_suited_rates_finish_the_examples(name, optimizer):
    data, settings = EXAMPLES[name].make(), example_settings(name, optimizer)
    best = engine.fit(data.X, data.y, settings["l2"], settings["standardize"])
    verdict = engine.diagnose(data.X, data.y, engine.train(data.X, data.y, **settings), best)
    assert verdict.state == ("separable" if name == "six" else "converged")


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_run_through_the_plain_code(name, monkeypatch):
    data, calls = EXAMPLES[name].make(), []
    assert engine.loss_gradient is logistic.loss_gradient  # which a lesson shows

    def watch(function):
        monkeypatch.setattr(
            logistic, function.__name__, lambda *a, **k: calls.append(function) or function(*a, **k)
        )
        return function

    activation = logistic.sigmoid if data.y.max() == 1 else logistic.softmax
    each_update = [watch(function) for function in (activation, logistic.loss_gradient, logistic.gradient)]
    once = [watch(function) for function in (logistic.descend, logistic.row_losses)]
    run = engine.train(data.X, data.y, **example_settings(name))
    assert [calls.count(function) for function in each_update] == [run.total_updates] * 3
    assert all(function in calls for function in once)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        CHALLENGER,
        (np.column_stack([TWENTY[0], 2 * TWENTY[0], np.zeros(20), np.ones(20)]), TWENTY[1]),
        random_data(1, classes=4, unscaled=True),
    ],
)
@pytest.mark.parametrize("distance", [0, 5, 1000])
def test_newton_arrives_from_anywhere_and_never_climbs(X, y, distance):
    best = engine.fit(X, y)
    theta = distance * np.random.RandomState(1).standard_normal(best.parameters.shape)
    run = engine.train(X, y, 1e9, 150, optimizer="newton", start=engine.Model.from_parameters(theta))
    assert (np.diff(run.loss) <= 1e-11 * run.loss[1:]).all()
    assert run.loss[-1] == pytest.approx(best.loss, abs=1e-9)
    assert_allclose(run.parameters[-1], run.parameters[-10], atol=1e-7)
    assert run.last_updates.state_after.halvings[:5].any() == (distance > 0)


@pytest.mark.parametrize("data", [SIX, IRIS])
def test_newton_stays_finite_on_separable_data(data):
    run = engine.train(*data, epochs=200, optimizer="newton")
    assert not run.overflowed
    assert run.loss[-1] == pytest.approx(engine.fit(*data).loss, abs=1e-8)


@pytest.mark.parametrize("classes", [2, 3])
def test_each_update_shows_its_own_arithmetic(classes):
    X, y = random_data(2, 40, classes=classes)

    def updates(optimizer):
        run = engine.train(
            X,
            y,
            0.3,
            4,
            l2=0.1,
            start="random",
            optimizer=optimizer,
            momentum=0.5 if optimizer == "momentum" else 0.9,
        )
        update = run.updates([1, 2, 4])
        return (
            update.gradient,
            update.before - update.after,
            update.state_before,
            update.state_after,
            update.before,
        )

    g, step, old, new, _ = updates("momentum")
    assert_allclose([new.velocity, step], [0.5 * old.velocity + g, 0.3 * new.velocity])
    g, step, old, new, _ = updates("adam")
    assert (old.steps.tolist(), new.steps.tolist()) == ([0, 1, 3], [1, 2, 4])
    assert not old.corrected_mean[0].any()
    assert_allclose([new.mean, new.square], [0.9 * old.mean + 0.1 * g, 0.999 * old.square + 0.001 * g**2])
    assert_allclose(new.corrected_square[2], new.square[2] / (1 - 0.999**4))
    assert_allclose(step, 0.3 * new.corrected_mean / (np.sqrt(new.corrected_square) + 1e-8))
    g, step, _, new, before = updates("newton")
    assert_allclose(step, new.full_step / 2.0 ** new.halvings[:, None, None], atol=1e-14)
    assert_allclose(new.hessian[0] @ new.full_step[0].ravel(), g[0].ravel(), atol=1e-12)
    assert_allclose(
        new.hessian[0],
        numerical_gradient(lambda t: engine.gradient(t, X, y, 0.1).ravel(), before[0]),
        atol=1e-8,
    )


@pytest.mark.parametrize(
    ("optimizer", "batch_size", "epochs"),
    [
        ("descent", 1, 6),
        ("descent", 1, 500),
        ("momentum", 5, 6),
        ("adam", 5, 6),
        ("adam", None, 30),
        ("newton", None, 9),
    ],
)
@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("counts", [None, np.arange(23) % 3 + (np.arange(23) < 5)])
def test_a_replay_passes_exactly_through_the_recorded_epochs(optimizer, batch_size, epochs, classes, counts):
    X, y = random_data(3, 23, classes=classes)
    run = engine.train(
        X, y, 0.1, epochs, batch_size, True, 0.01, optimizer=optimizer, counts=counts, class_weight="balanced"
    )
    count = run.last_updates.count
    steps = run.replay(X, y, (epochs - 4) * count + 2, 10**9)
    assert steps.number.tolist() == list(range((epochs - 4) * count + 2, run.total_updates + 1))
    assert_array_equal(steps.before[1:], steps.after[:-1])
    ends = steps[np.flatnonzero(steps.position == count)]
    recorded = run.updates(ends.epoch)
    np.testing.assert_equal(
        (ends.after, ends.state_after), (run.parameters[ends.epoch], recorded.state_after)
    )
    assert_array_equal(ends.rows[:, : recorded.rows.shape[1]], recorded.rows)
    for i, (rows, theta) in enumerate(zip(steps.rows, steps.before, strict=True)):
        pulls = [
            weight * engine.gradient(theta, X[[row]], y[[row]])
            for row, weight in zip(rows, steps.weights[i], strict=True)
        ]
        assert_allclose(
            steps.gradient[i], sum(pulls) / steps.cases[i] + strengths(0.01, 3) * theta, atol=1e-12
        )


@pytest.mark.parametrize(("first", "last", "message"), [(0, 5, "first"), (3, 2, "last"), (13, 20, "only 12")])
def test_a_bad_range_of_updates_is_named(first, last, message):
    with pytest.raises(ValueError, match=message):
        engine.train(*SIX, epochs=2, batch_size=1).replay(*SIX, first, last)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"optimizer": "newton"},
        {"batch_size": 1, "shuffle": True},
        {"batch_size": 1, "learning_rate": 1e4, "epochs": 1, "l2": 0},
    ],
)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_shortcuts_equal_the_plain_code(settings, classes, class_weight, monkeypatch):
    X, y = random_data(4, 60 if "batch_size" in settings else 70_000, classes=classes)
    results = []
    for threshold in (0, np.inf):
        monkeypatch.setattr(fast, "MANY_SCORES", threshold)
        monkeypatch.setattr(fast, "MANY_UPDATES", threshold)
        monkeypatch.setattr(fast, "MANY_ROWS", threshold)
        run = engine.train(X, y, **{"epochs": 2, "l2": 0.1, **settings}, class_weight=class_weight)
        results.append(
            np.hstack([run.parameters.ravel(), run.loss, run.objective, run.last_updates.gradient.ravel()])
        )
    assert_allclose(*results, rtol=1e-9, atol=1e-11)
    assert run.loss[-1] == pytest.approx(plain_objective(run.parameters[-1], X, y))


def test_the_work_cap_costs_each_optimiser():
    for shape in [(100_000, 50, 5), (30, 100, 12)]:
        descent, momentum, adam, newton = (
            engine.affordable_epochs(*shape, optimizer=o) for o in engine.OPTIMIZERS
        )
        assert descent >= momentum >= adam > newton
    assert descent > momentum > adam
    assert engine.affordable_epochs(24, 1, 2, 8, cases=4000) == engine.affordable_epochs(4000, 1, 2, 8)
    assert engine.affordable_epochs(24, 1, 2, cases=10**9) == engine.MAX_EPOCHS
    with pytest.raises(engine.LimitError, match="or use plain descent"):
        engine.check_work(100_000, 50, 5, 100, optimizer="newton")
    with pytest.raises(engine.LimitError, match="Update on all rows"):
        engine.check_work(24, 1, 2, 1, 8, cases=10**9)


def test_adam_takes_no_momentum_and_a_replay_no_other_rows():
    X, y = map(np.asarray, TWENTY)
    with pytest.raises(ValueError, match="fixed"):
        engine.train(X, y, optimizer="adam", momentum=0.5)
    with pytest.raises(ValueError, match="trained on"):
        engine.train(X, y, epochs=5, batch_size=1).replay(X[::-1], y, 1, 3)


def test_a_wild_run_row_by_row_does_not_depend_on_how_long_it_is():
    short, long = (engine.train(*CHALLENGER, 0.1, epochs, batch_size=1) for epochs in (100, 1000))
    assert (short.parameters == long.parameters[:101]).all()
