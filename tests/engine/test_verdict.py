import numpy as np
import pytest

from playground import engine
from tests.engine.samples import BASE, CHALLENGER, IRIS, SIX, TWENTY, random_data


def verdict_of(X, y, settings):
    best = engine.fit(X, y, settings.get("l2", 0), settings.get("standardize", False))
    return engine.diagnose(X, y, engine.train(X, y, **settings), best)


def check_remedy(X, y, settings, verdict):
    assert (verdict.remedy is None) == (verdict.state == "converged")
    if verdict.remedy:
        mended = {"epochs": 1000, "batch_size": None, **settings, **verdict.remedy.changes}
        engine.check_work(len(y), X.size // len(y), max(y) + 1, mended["epochs"], mended["batch_size"])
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
def test_any_remedy_converges(seed):
    X, y, settings = random_case(seed)
    check_remedy(X, y, settings, verdict_of(X, y, settings))


def test_a_fit_with_another_penalty_is_refused():
    with pytest.raises(ValueError, match="l2"):
        engine.diagnose(*BASE, engine.train(*BASE, epochs=1), engine.fit(*BASE, l2=1))
