import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground import engine
from playground.engine import progress
from tests.engine.samples import BASE, CHALLENGER, SIX, TWENTY, plain_objective, random_data


@pytest.mark.parametrize(
    ("batch_size", "epochs", "w", "b"),
    [
        (1, 1, 0.3731205303, 0.0039401918),
        (1, 1000, 3.5846974230, -12.2609804091),
        (None, 1, 0.075, 0),
        (None, 1000, 1.7036105175, -5.6902944128),
    ],
)
def test_six_students(batch_size, epochs, w, b):
    model = engine.train(*SIX, epochs=epochs, batch_size=batch_size).model(-1)
    assert_allclose([*model.weights, model.bias], [w, b], atol=1e-10)


def test_known_losses_and_probabilities():
    assert_allclose(engine.train(*SIX, epochs=1).loss, [0.6931472, 0.6474994], atol=1e-7)
    for batch_size, expected in [
        (1, [0.0061107, 0.5708844, 0.9965382]),
        (None, [0.0925346, 0.5676679, 0.9441575]),
    ]:
        model = engine.train(*SIX, batch_size=batch_size).model(-1)
        assert_allclose(model.probabilities([2, 3.5, 5])[:, 1], expected, atol=1e-7)
    assert engine.train(*TWENTY).loss[-1] == pytest.approx(0.40386, abs=1e-5)


def test_standardising_gives_weights_in_the_data_units():
    model = engine.train(BASE[0] * 1000, BASE[1], 2.0, standardize=True).model(-1)
    assert model.weights[0] == pytest.approx(0.0012140276, abs=1e-10)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize(
    ("rows", "batch_size"), [(23, None), (23, 1), (23, 5), (23, 99), (2100, 1), (17_000, None)]
)
def test_every_kind_of_epoch_follows_the_one_rule(classes, shuffle, rows, batch_size):
    X, y = random_data(rows, rows, classes=classes, unscaled=True)
    epochs = 3 if rows < 100 or batch_size is None else 1
    run = engine.train(
        X, y, 0.2, epochs, batch_size, shuffle, l2=0.05, standardize=True, seed=7, start="random"
    )
    X, size = (X - X.mean(axis=0)) / X.std(axis=0), min(batch_size or rows, rows)
    theta, random = (
        np.random.RandomState(7).standard_normal(run.parameters[0].shape),
        np.random.RandomState(7),
    )
    assert run.loss[0] == pytest.approx(plain_objective(theta, X, y))
    for epoch in range(1, epochs + 1):
        order = random.permutation(rows) if shuffle and size < rows else np.arange(rows)
        batches = np.split(order, range(size, rows, size))
        for batch in batches:
            before, gradient = theta, engine.gradient(theta, X[batch], y[batch], 0.05)
            theta = theta - 0.2 * gradient
        update = run.updates([epoch])
        assert (update.size, update.count) == (len(batch), len(batches))
        assert_array_equal(update.rows, [batch if len(batch) <= 32 else batch[:8]])
        assert_allclose(
            [update.before, update.gradient, update.after], [[before], [gradient], [theta]], atol=1e-10
        )
        assert_allclose(run.parameters[epoch], theta, atol=1e-10)
        assert run.loss[epoch] == pytest.approx(plain_objective(theta, X, y))
        assert run.objective[epoch] == pytest.approx(plain_objective(theta, X, y, 0.05))


def test_a_chosen_start_is_in_the_data_units():
    run = engine.train(*CHALLENGER, epochs=0, standardize=True, start=engine.Model([-0.2], 15.0))
    assert run.epochs == 0
    assert_allclose(run.model(0).parameters, [[-0.2, 15]])
    with pytest.raises(ValueError, match="have an update"):
        run.updates([0])


@pytest.mark.parametrize(
    ("rows", "classes", "batch_size"), [(20, 2, None), (20, 2, 1), (20, 3, 4), (4000, 2, None)]
)
@pytest.mark.parametrize("rate", [50.0, 1e308])
def test_overflow_stops_the_run_at_its_last_finite_epoch(rows, classes, batch_size, rate):
    run = engine.train(*random_data(0, rows, classes=classes), rate, batch_size=batch_size, l2=1.0)
    assert run.overflowed
    assert run.epochs < run.requested_epochs
    updates = run.updates(np.arange(1, run.epochs + 1))
    for recorded in (run.parameters, run.loss, run.objective, updates.before, updates.gradient):
        assert np.isfinite(recorded).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [1, np.nan, 3]}, "NaN"),
        ({"X": [1, 1e200, 3]}, "larger units"),
        ({"X": ["a", "b", "c"]}, "numbers"),
        ({"X": np.zeros((3, 1, 1))}, "shape"),
        ({"X": [], "y": []}, "at least one row"),
        ({"y": [0, 1]}, "one label for each row"),
        ({"y": [1, 1, 1]}, "only one class"),
        ({"y": [1, 2, 1]}, "every class index"),
        ({"y": [0, 10**12, 1]}, "every class index"),
        ({"y": [-1, 1, 1]}, "negative"),
        ({"y": [0, 0.5, 1]}, "class indices"),
        ({"learning_rate": -1}, "learning_rate"),
        ({"l2": np.nan}, "l2"),
        ({"epochs": 2.5}, "epochs"),
        ({"epochs": 100_001}, "Reduce the epochs to 100,000"),
        ({"X": np.eye(3, 2000), "epochs": 100_000}, "too many to record"),
        ({"batch_size": 0}, "batch_size"),
        ({"optimizer": "sgd"}, "one of 'descent', 'momentum'"),
        ({"optimizer": "newton", "batch_size": 2}, "all rows at once"),
        ({"optimizer": "newton", "batch_size": 3, "counts": [2, 2, 2]}, "all rows at once"),
        ({"momentum": 1}, "momentum"),
        ({"momentum": -0.1}, "momentum"),
        ({"counts": [1, -1, 1]}, "whole numbers, zero or more"),
        ({"counts": [1, 0.5, 1]}, "whole numbers"),
        ({"counts": [1, np.inf, 1]}, "counts"),
        ({"counts": [1, 1]}, "one number for each"),
        ({"counts": [0, 0, 0]}, "at least one case"),
        ({"counts": [0, 1, 1]}, "only one class"),
        ({"class_weight": {0: 2}}, "class_weight"),
        ({"seed": -1}, "seed"),
        ({"start": "ones"}, "start"),
        ({"start": engine.Model([1, 2], 0)}, "start"),
        ({"start": engine.Model([np.inf], 0)}, "start"),
    ],
)
def test_bad_arguments_are_named(change, message):
    with pytest.raises(ValueError, match=message):
        engine.train(**{"X": [1, 2, 3], "y": [0, 1, 1], **change})


@pytest.mark.parametrize(
    "work",
    [
        lambda X, y, report: engine.train(X, y, epochs=1, batch_size=1, progress=report),
        lambda X, y, report: engine.train(X, y, epochs=1, batch_size=500, progress=report),
        lambda X, y, report: engine.train(X, y, epochs=5, progress=report),
        lambda X, y, report: engine.fit(X, y, progress=report),
        lambda X, y, report: engine.mean_losses(np.ones((50, 1, 4)), X, y, progress=report),
        lambda X, y, report: engine.accuracies(np.ones((50, 1, 4)), X, y, progress=report),
    ],
)
def test_long_work_reports_its_progress_and_can_be_cancelled(monkeypatch, work):
    monkeypatch.setattr(progress, "INTERVAL", 0)
    X, y = random_data(0, 7000)
    fractions = []
    work(X, y, fractions.append)
    assert len(fractions) > 3
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] <= 1

    def cancel(fraction):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        work(X, y, cancel)


def test_the_work_cap_allows_small_jobs_and_says_how_to_shrink_large_ones():
    assert engine.affordable_epochs(20, 1, 2, None) == engine.MAX_EPOCHS
    assert engine.affordable_epochs(200_000, 100, 12, 1) >= 1
    allowed = engine.affordable_epochs(200_000, 20, 2, 1)
    engine.check_work(200_000, 20, 2, allowed, 1)
    with pytest.raises(engine.LimitError, match=f"epochs to {allowed}, or update on more rows"):
        engine.check_work(200_000, 20, 2, allowed + 1, 1)
    with pytest.raises(engine.LimitError, match=r"epochs to [\d,]+\.$"):
        engine.check_work(20, 100, 12, 10_000, None)


def test_hold_out_is_seeded_stratified_and_keeps_every_class():
    y = np.random.RandomState(0).permutation(np.repeat([0, 1, 2], [80, 20, 1]))
    training, test = engine.hold_out(y, 0.25, 3)
    assert np.bincount(y[test]).tolist() == [20, 5]
    assert sorted([*training, *test]) == list(range(101))
    assert all(np.diff(rows).min() > 0 for rows in (training, test))
    assert_array_equal(engine.hold_out(y, 0.25, 3)[1], test)
    assert engine.hold_out(y, 0.25, 4)[1].tolist() != test.tolist()
    assert set(y[engine.hold_out(y, 0.99, 3)[0]]) == {0, 1, 2}
    assert engine.hold_out([0, 1] * 5, 0.4, 0)[1].tolist() == [1, 2, 8, 9]  # links depend on these rows
    assert len(engine.hold_out(y, 0, 3)[1]) == 0
    with pytest.raises(ValueError, match="below 1"):
        engine.hold_out(y, 1, 3)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_steady_rate_never_goes_uphill_on_correlated_features(classes):
    random = np.random.RandomState(classes)
    X = 1000 * (random.normal(size=(200, 1)) + 0.1 * random.normal(size=(200, 30)))
    y = random.randint(classes, size=200)
    run = engine.train(X, y, engine.steady_rate(X, y), 200, standardize=True)
    assert (np.diff(run.loss) < 0).all()
