import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.calibration import calibration_curve

from playground import engine
from tests.engine.samples import TWENTY


def tied_predictions(seed):
    random = np.random.RandomState(seed)
    p = random.rand(random.randint(10, 200)).round(random.randint(1, 4))
    return p, np.append([0, 1], random.rand(len(p) - 2) < p[2:])


def test_twenty_students():
    p, y = engine.fit(*TWENTY).model.probabilities(TWENTY[0])[:, 1], TWENTY[1]
    table = engine.confusion(p, y, [0.2, 0.5, 0.7])
    counts = np.column_stack([table.tp, table.fp, table.fn, table.tn])
    assert counts.tolist() == [[9, 4, 1, 6], [8, 2, 2, 8], [6, 1, 4, 9]]
    assert table.cost(10, 1).tolist() == [14, 22, 41]
    assert engine.auc(p, y) == pytest.approx(0.895)


@pytest.mark.parametrize("seed", range(12))
def test_matches_scikit_learn_with_ties(seed):
    p, y = tied_predictions(seed)
    points = engine.operating_points(p, y)
    roc = metrics.roc_curve(y, p, drop_intermediate=False)
    assert_allclose([points.false_positive_rate, points.recall, points.thresholds], roc)
    assert_allclose(points.precision[:0:-1], metrics.precision_recall_curve(y, p)[0][:-1])
    assert engine.confusion(p, y, p[3]).accuracy == pytest.approx(metrics.accuracy_score(y, p >= p[3]))
    assert engine.auc(p, y) == pytest.approx(metrics.roc_auc_score(y, p))
    assert engine.average_precision(p, y) == pytest.approx(metrics.average_precision_score(y, p))
    predicted, observed, counts = engine.calibration(p, y)
    assert_allclose([observed, predicted], calibration_curve(y, p, n_bins=10))
    assert counts.sum() == len(p)


@pytest.mark.parametrize("seed", range(12))
def test_no_threshold_is_cheaper_than_the_cheapest(seed):
    p, y = tied_predictions(seed)
    costs = np.random.RandomState(seed).randint(0, 6, 2)
    threshold = engine.cheapest_threshold(p, y, *costs)
    assert 0 <= threshold <= 1
    assert (
        engine.confusion(p, y, threshold).cost(*costs) == engine.confusion(p, y, [*p, 1]).cost(*costs).min()
    )


@pytest.mark.parametrize(
    ("p", "expected"),
    [
        ([0.12, 0.93], 0.5),
        ([0.31, 0.349], 0.33),
        ([0.3, 0.4], 0.4),
        ([0.1, np.nextafter(0.1, 1)], np.nextafter(0.1, 1)),
    ],
)
def test_the_cheapest_threshold_is_a_short_decimal(p, expected):
    assert engine.cheapest_threshold(p, [0, 1], 1, 1) == expected


def test_flagging_everything_may_need_a_threshold_of_zero():
    assert engine.cheapest_threshold([0, 0.5], [1, 0], 9, 1) == 0


def test_undefined_rates_are_nan_and_bad_probabilities_are_refused():
    table = engine.confusion([0.2, 0.4], [0, 0], 0.9)
    assert np.isnan([table.precision, table.recall, engine.auc([0.2, 0.4], [0, 0])]).all()
    with pytest.raises(ValueError, match="from 0 to 1"):
        engine.auc([0.5, np.nan], [0, 1])
