import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground import engine
from tests.engine.samples import SIX, TWENTY, numerical_gradient


def crossing(theta, level):
    return (level - theta[0, 1]) / theta[0, 0]


def with_keen_student(x, y):
    return np.append(x, 30), np.append(y, 1)


def test_a_keen_student_drags_the_line_but_not_the_sigmoid():
    assert_allclose(engine.least_squares(*SIX), [[0.2571, -0.4]], atol=1e-4)
    assert crossing(engine.least_squares(*with_keen_student(*SIX)), 0.5) == pytest.approx(4.495, abs=1e-3)
    assert crossing(engine.fit(*with_keen_student(*TWENTY)).parameters, 0) == pytest.approx(2.7101, abs=1e-4)


def test_the_perceptron_stops_in_its_tenth_epoch():
    path = engine.online_steps(*SIX, "perceptron", 1.0, 72, [[0, 0]])
    moved = np.diff(path, axis=0).reshape(12, -1).any(axis=1)
    assert moved.tolist() == [True] * 9 + [False] * 3
    assert path[-1].tolist() == [[2, -8]]
    assert not engine.pulls(path[-1], *SIX, "perceptron").any()
    assert engine.pulls(path[-1], *SIX, "logistic").all()


def test_the_logistic_rule_is_row_by_row_descent():
    path = engine.online_steps(*SIX, "logistic", 0.1, 60, [[0, 0]])
    assert_allclose(path[::6], engine.train(*SIX, epochs=10, batch_size=1).parameters)


def test_margins_are_signed_distances():
    assert_allclose(engine.margins([[[2, -7]], [[4, -10]], [[0, 1]]], *SIX), [0.5, -0.5, 0])


def test_squared_error_descent_uses_the_true_gradient():
    start = np.array([[0.3, -1]])
    step = start - engine.descend_squared_error(*TWENTY, start, 1.0, 1)[1]
    assert_allclose(
        step[0], numerical_gradient(lambda t: engine.squared_errors(t, *TWENTY), start), atol=1e-8
    )


def test_squared_error_stalls_where_log_loss_arrives():
    stalled = engine.descend_squared_error(*TWENTY, [[-3, 8]], 0.5, 1000)[-1]
    assert engine.squared_errors(stalled, *TWENTY) == pytest.approx(0.494, abs=5e-3)
    assert engine.train(*TWENTY, 0.5, start=engine.Model([-3], 8)).loss[-1] == pytest.approx(0.4015, abs=1e-4)


@pytest.mark.parametrize(("minimum", "error"), [([0.8923, -3.1230], 0.26410), ([-0.0483, 0.0094], 0.23899)])
def test_squared_error_can_have_two_minima(minimum, error):
    data = [1, 2, 3, 4, 5, 6, 20], [0, 0, 1, 0, 1, 1, 0]
    angles = np.linspace(0, 2 * np.pi, 100)
    around = minimum + 0.02 * np.column_stack([np.cos(angles), np.sin(angles)])
    assert engine.squared_errors([minimum], *data) == pytest.approx(error, abs=1e-5)
    assert engine.squared_errors(around[:, None], *data).min() > engine.squared_errors([minimum], *data)


def test_the_product_reaches_zero_while_the_logs_carry_on():
    best = engine.fit(*TWENTY)
    product, logs = engine.running_likelihood(best.parameters, *(np.tile(column, 100) for column in TWENTY))
    assert product[19] == pytest.approx(3.25588e-4, rel=1e-5)
    assert np.count_nonzero(product) == pytest.approx(1850, abs=20)
    assert logs[-1] == pytest.approx(-2000 * best.loss)
    halves, _ = engine.running_likelihood([[0, 0]], np.zeros(1100), np.ones(1100))
    assert np.count_nonzero(halves) == 1074


def test_the_naive_softmax_overflows_quietly():
    scores = np.array([0.5, 2.1, 1.3])
    assert_allclose(engine.naive_softmax(scores), engine.softmax(scores + 1000))
    assert np.isnan(engine.naive_softmax(scores + 1000)).all()
