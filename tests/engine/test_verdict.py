import numpy as np
import pytest

from playground import engine
from playground.data.generator import Recipe, generate
from playground.engine.verdict import remedy
from tests.engine.samples import BASE, CHALLENGER, IRIS, SIX, TWENTY, random_data

MOMENTUM, ADAM, NEWTON = ({"optimizer": name} for name in engine.OPTIMIZERS[1:])


def students(**recipe):
    dataset = generate(Recipe(**recipe))
    return dataset.X, dataset.y


def verdict_of(X, y, settings):
    shared = {name: settings[name] for name in ("l2", "standardize", "class_weight") if name in settings}
    best = engine.fit(X, y, **shared)
    return engine.diagnose(X, y, engine.train(X, y, **settings), best)


def check_remedy(X, y, settings, verdict):
    assert (verdict.remedy is None) == (verdict.state == "converged")
    if verdict.remedy:
        mended = {"epochs": 1000, "batch_size": None, **settings, **verdict.remedy.changes}
        work = len(y), X.size // len(y), max(y) + 1, mended["epochs"], mended["batch_size"]
        engine.check_work(*work, optimizer=mended.get("optimizer", "descent"))
        assert verdict_of(X, y, mended).state == "converged", verdict


@pytest.mark.parametrize(
    ("data", "settings", "state", "cause"),
    [
        (TWENTY, {"learning_rate": 0.5}, "converged", "best possible"),
        (TWENTY, {"learning_rate": 0.1}, "on its way", "0.0024 above"),
        (TWENTY, {"learning_rate": 0.5, "epochs": 30}, "on its way", "more epochs"),
        (TWENTY, {"learning_rate": 0, "standardize": True}, "on its way", "rate is too small"),
        (TWENTY, {"epochs": 0}, "on its way", "0.29 above"),
        (TWENTY, {"learning_rate": 2}, "oscillating", "too large"),
        (TWENTY, {"batch_size": 1}, "hovering", "each row"),
        (TWENTY, {"batch_size": 4, "shuffle": True, "learning_rate": 0.5}, "hovering", "each batch"),
        (TWENTY, {"batch_size": 1, "learning_rate": 1e-4, "shuffle": True}, "on its way", "above"),
        (TWENTY, {"learning_rate": 50, "l2": 1}, "diverged", "overflowed"),
        (TWENTY, {"start": engine.Model([-300], 800), "epochs": 50}, "on its way", "started far"),
        (TWENTY, {"learning_rate": 20}, "diverged", "too large, and"),
        (CHALLENGER, {}, "diverged", "unscaled"),
        (CHALLENGER, {"learning_rate": 1e-4}, "on its way", "unscaled"),
        ((BASE[0] * 1000, BASE[1]), {}, "diverged", "unscaled"),
        (students(), {"learning_rate": 1e-4}, "on its way", "rate is too small"),
        (
            students(students=60, data_seed=7),
            {"learning_rate": 50, "batch_size": 32, "standardize": True},
            "oscillating",
            "rate is too large",
        ),
        (TWENTY, {**MOMENTUM, "momentum": 0.99, "epochs": 150}, "oscillating", "momentum has carried"),
        (TWENTY, {**MOMENTUM, "learning_rate": 30}, "diverged", "too large"),
        (TWENTY, {**MOMENTUM, "learning_rate": 1e-4}, "on its way", "too small"),
        (CHALLENGER, {**MOMENTUM, "learning_rate": 9e-4, "epochs": 30}, "on its way", "unscaled"),
        (CHALLENGER, {**ADAM, "learning_rate": 1}, "hovering", "Adam's steps"),
        (TWENTY, {**ADAM, "learning_rate": 1e-4}, "on its way", "too small"),
        (TWENTY, {**ADAM, "batch_size": 4, "shuffle": True}, "hovering", "each batch"),
        (TWENTY, {**NEWTON, "learning_rate": 1e-9, "epochs": 1}, "on its way", "more epochs"),
        (TWENTY, {**NEWTON, "start": engine.Model([-300], 800), "epochs": 2}, "on its way", "started far"),
        ((TWENTY[0] + 1e9, TWENTY[1]), {**NEWTON, "epochs": 50}, "on its way", "unscaled"),
        (SIX, {**NEWTON, "epochs": 50}, "separable", "rounding"),
        (CHALLENGER, {"learning_rate": 3e-4, "batch_size": 12, "shuffle": True}, "on its way", "unscaled"),
        (SIX, {"batch_size": 1}, "separable", "splits the classes"),
        (IRIS, {}, "separable", "some rows"),
    ],
)
def test_names_the_state_and_its_remedy_works(data, settings, state, cause):
    verdict = verdict_of(*data, settings)
    assert verdict.state == state
    assert cause in verdict.sentence
    check_remedy(*data, settings, verdict)


def test_separable_data_is_offered_a_penalty():
    assert verdict_of(*SIX, {}).remedy.changes["l2"] > 0


def test_a_near_miss_is_told_from_the_mark():
    assert "0.0001002 above" in verdict_of(*TWENTY, {"epochs": 2011}).sentence
    assert "within 0.0001 of" in verdict_of(*TWENTY, {"epochs": 2012}).sentence


def test_a_remedy_keeps_the_optimiser_unless_trials_cost_too_much(monkeypatch):
    settings = {**ADAM, "learning_rate": 1e-4}
    assert verdict_of(*TWENTY, settings).remedy.changes == {"learning_rate": 0.1}
    monkeypatch.setattr(remedy, "TRIAL_SECONDS", 0)
    verdict = verdict_of(*TWENTY, settings)
    assert verdict.remedy.changes["optimizer"] == "descent"
    check_remedy(*TWENTY, settings, verdict)


def random_case(seed):
    random = np.random.RandomState(seed)
    rows, features, classes = random.choice([12, 40, 150]), random.randint(1, 6), random.choice([2, 2, 3, 5])
    X, y = random_data(seed, rows, features, classes, random.rand() < 0.5, random.choice([0.3, 1, 5]))
    if random.rand() < 0.3:
        X[0, 0] *= 30
    return (
        X,
        y,
        {
            "learning_rate": 10 ** random.uniform(-3, 1.5),
            "epochs": random.choice([1, 20, 100]),
            "batch_size": random.choice([None, None, 1, 8]),
            "shuffle": random.rand() < 0.5,
            "l2": random.choice([0, 0, 1e-4, 0.1, 10]),
            "standardize": random.rand() < 0.5,
            "start": ["zero", "random"][random.randint(2)],
        },
    )


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("optimizer", engine.OPTIMIZERS)
def test_any_remedy_converges(seed, optimizer):
    X, y, settings = random_case(seed)
    settings |= {"optimizer": optimizer, "class_weight": None if seed % 4 else "balanced"}
    if optimizer == "newton":
        settings["batch_size"] = None
    check_remedy(X, y, settings, verdict_of(X, y, settings))


def test_a_fit_with_another_penalty_is_refused():
    with pytest.raises(ValueError, match="l2"):
        engine.diagnose(*BASE, engine.train(*BASE, epochs=1), engine.fit(*BASE, l2=1))
