import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground import engine
from tests.engine.samples import TWENTY, plain_objective, random_data, random_theta


def cell_by_cell(function, anchor, axes, first, second):
    values, theta = np.empty((len(second), len(first))), anchor.copy()
    for i, j in np.ndindex(values.shape):
        theta[axes[0]], theta[axes[1]] = first[j], second[i]
        values[i, j] = function(theta)
    return values


@pytest.mark.parametrize("reach", [3, 200, 1e5])
@pytest.mark.parametrize(
    ("classes", "axes"),
    [
        (2, ((0, 0), (0, 3))),
        (2, ((0, 2), (0, 1))),
        (3, ((1, 0), (1, -1))),
        (3, ((2, 0), (0, 0))),
        (5, ((0, 1), (4, 3))),
    ],
)
def test_matches_a_loop_over_the_cells(classes, axes, reach):
    (X, y), anchor = random_data(1, 1100, classes=classes), random_theta(1, 3, classes)
    first, second = np.linspace(-reach, reach, 5), np.linspace(-1, reach, 4)
    surface = engine.surface(X, y, anchor, axes, first, second, l2=0.01 / reach)
    expected = cell_by_cell(
        lambda theta: plain_objective(theta, X, y, 0.01 / reach), anchor, axes, first, second
    )
    assert surface.error == 0
    assert_allclose(surface.values, expected, rtol=1e-11)


def test_the_squared_error_surface():
    (x, y), grid = TWENTY, (np.zeros((1, 2)), ((0, 0), (0, 1)), [-3, 0, 2], [8, -4])
    expected = cell_by_cell(lambda t: np.mean((engine.sigmoid(t[0, 0] * x + t[0, 1]) - y) ** 2), *grid)
    assert_allclose(engine.surface(x, y, *grid, loss="squared").values, expected)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("shape", [lambda x: x, lambda x: np.exp(2 * x), lambda x: x > 3])
def test_large_data_stays_within_the_stated_error_and_keeps_its_optimum(classes, shape):
    X, y = random_data(classes, 30_000, classes=classes)
    X[:, 0] = shape(X[:, 0])
    X, y = engine.Scaling.of(X).apply(X)[np.argsort(y)], np.sort(y)
    best, axes = engine.fit(X, y, l2=0.001), ((0, 0), (0, -1))
    first, second = (best.parameters[entry] + np.array([-3, -0.01, 0, 0.01, 3]) for entry in axes)
    surface = engine.surface(X, y, best.parameters, axes, first, second, l2=0.001)
    expected = cell_by_cell(lambda t: plain_objective(t, X, y, 0.001), best.parameters, axes, first, second)
    assert np.abs(surface.values - expected).max() <= surface.error < 0.02 * np.ptp(expected)
    assert surface.values[2, 2] == surface.values.min() == pytest.approx(best.objective)


@pytest.mark.parametrize(
    ("axes", "first", "message"),
    [
        (((0, 1), (0, -1)), [1], "different"),
        (((0, 0), (1, 1)), [1], "entries"),
        (((0, 0), (0, 1)), [np.nan], "finite"),
    ],
)
def test_bad_grids_are_named(axes, first, message):
    with pytest.raises(ValueError, match=message):
        engine.surface(*TWENTY, [[0, 0]], axes, first, [1])
