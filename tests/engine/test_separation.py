"""Separation, against a linear program."""

import numpy as np
import pytest
from scipy.optimize import linprog

from playground import engine


def separated_by_linear_program(X, y):
    """Whether some direction raises a margin and lowers none."""
    classes = y.max() + 1
    inputs, eye = np.column_stack([X, np.ones(len(X))]), np.eye(classes)
    margins = np.array(
        [
            np.kron(eye[own] - eye[k], x)
            for x, own in zip(inputs, y, strict=True)
            for k in range(classes)
            if k != own
        ]
    )
    result = linprog(-margins.sum(axis=0), A_ub=-margins, b_ub=np.zeros(len(margins)), bounds=(-1, 1))
    return -result.fun > 1e-6


def borderline_case(seed):
    """Few rows for their features, mostly on a grid of whole numbers, so that ties are common."""
    random = np.random.RandomState(seed)
    classes, features = random.choice([2, 2, 3, 4]), random.randint(1, 5)
    rows = random.randint(classes + 1, 12 * classes + 8 * features)
    kind = random.randint(4)
    X = [
        random.randint(-2, 3, (rows, features)),
        random.randint(-50, 51, (rows, features)),
        random.rand(rows, features) < random.choice([0.1, 0.5, 0.9], features),
        np.column_stack([random.randint(-50, 51, (rows, features)), random.rand(rows, 2) < [0.06, 0.94]]),
    ][kind].astype(float)
    scores = X / np.maximum(X.std(axis=0), 1) @ random.standard_normal((X.shape[1], classes))
    y = (scores * random.choice([0.5, 2, 8]) + random.gumbel(size=scores.shape)).argmax(axis=1)
    y[:classes] = np.arange(classes) if len(set(y)) < classes else y[:classes]
    return X, y


def rescaled(X, random):
    """Powers of two and whole offsets, so that ties stay exact."""
    offsets = random.choice([0, 1e3, 1e9], X.shape[1])
    return (X + offsets) * 2.0 ** random.randint(-60, 60, X.shape[1])


def with_redundant_columns(X, random):
    return np.column_stack([X, X @ random.randint(-3, 4, X.shape[1]) + 7, np.full(len(X), 14.62)])


def mixed(X, random):
    """An invertible change of axes, after which no tie lines up with a column."""
    return X @ (np.eye(X.shape[1]) + np.triu(random.randint(-2, 3, (X.shape[1], X.shape[1])), 1))


def test_agrees_with_a_linear_program_however_the_columns_are_written():
    outcomes = []
    for seed in range(200):
        X, y = borderline_case(seed)
        expected, plain = separated_by_linear_program(X, y), engine.fit(X, y)
        assert plain.separated == expected, seed
        for disguise in (rescaled, with_redundant_columns, mixed):
            best = engine.fit(disguise(X, np.random.RandomState(seed)), y)
            assert best.separated == expected, (seed, disguise)
            assert best.loss == pytest.approx(plain.loss, abs=1e-9), (seed, disguise)
            assert np.isfinite(best.model.parameters).all()
        outcomes.append("none" if not expected else "quasi" if plain.loss else "complete")
    assert min(outcomes.count(kind) for kind in ("none", "quasi", "complete")) >= 25


def test_complete_separation_has_no_loss_and_a_model_that_is_always_right():
    best = engine.fit([1, 2, 3, 4], [0, 0, 1, 1])
    assert best.separated
    assert best.loss == best.objective == 0
    assert best.model.predict([1, 2, 3, 4]).tolist() == [0, 0, 1, 1]


def test_quasi_complete_separation_reports_the_limit_of_the_loss():
    best = engine.fit([0, 0, 1, 1], [0, 1, 1, 1])
    assert best.separated
    assert best.loss == pytest.approx(np.log(2) / 2, abs=1e-12)


@pytest.mark.parametrize("gap", [1e-2, 1e-4, 1e-6, 1e-8])
def test_a_sliver_of_overlap_is_not_separation_and_a_sliver_of_space_is(gap):
    y = [0, 0, 0, 1, 1, 1]
    assert not engine.fit([1, 2, 3 + gap, 3, 4, 5], y).separated
    assert engine.fit([1, 2, 3 - gap, 3, 4, 5], y).separated


@pytest.mark.parametrize("far", [1e3, 1e6, 1e9, 1e15, 1e37])
def test_an_extreme_row_neither_fakes_nor_hides_separation(far):
    x = [1, 2, 3, 4, 5, 6, far]
    agreeing = engine.fit(x, [0, 0, 1, 0, 1, 1, 1])
    assert not agreeing.separated
    assert agreeing.model.weights[0] == pytest.approx(1.2140275859, rel=1e-7)
    disagreeing = engine.fit(x, [0, 0, 1, 0, 1, 1, 0])
    assert not disagreeing.separated
    assert disagreeing.loss == pytest.approx(6 / 7 * np.log(2), abs=20 / far + 1e-11)
    assert not engine.fit(x, [0, 0, 0, 1, 1, 1, 0]).separated
    assert engine.fit(x, [0, 0, 0, 1, 1, 1, 1]).separated


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rare_level_is_the_reference", [False, True])
def test_one_rare_level_among_many_rows(classes, rare_level_is_the_reference):
    random = np.random.RandomState(classes)
    x = random.standard_normal(30_000)
    y = (np.outer(x, np.arange(classes)) + random.gumbel(size=(len(x), classes))).argmax(axis=1)
    level = random.randint(2, size=len(x))
    rare = np.flatnonzero(y == 1)[[101, 202]]
    level[rare] = 2
    columns = [0, 1] if rare_level_is_the_reference else [1, 2]
    assert engine.fit(np.column_stack([x, np.eye(3)[level][:, columns]]), y).separated
    level[[np.flatnonzero(y == k)[303] for k in range(classes)]] = 2
    assert not engine.fit(np.column_stack([x, np.eye(3)[level][:, columns]]), y).separated


def test_a_penalty_always_gives_an_optimum():
    best = engine.fit([1, 2, 3, 4], [0, 0, 1, 1], l2=1e-8)
    assert not best.separated
    assert np.abs(engine.gradient(best.parameters, [1, 2, 3, 4], [0, 0, 1, 1], 1e-8)).max() < 1e-12
