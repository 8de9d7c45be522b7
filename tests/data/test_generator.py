import numpy as np
import pytest
import statsmodels.api as sm

from playground import engine
from playground.data.generator import Recipe, generate


@pytest.mark.parametrize("sleep", [False, True])
def test_a_fit_finds_the_true_curve_again(sleep):
    data = generate(Recipe(students=10_000, sleep=sleep, balance=0.3))
    fit = sm.Logit(data.y, sm.add_constant(data.X, prepend=False)).fit(disp=False)
    assert (np.abs(fit.params - data.truth[0]) < 3.5 * fit.bse).all()
    assert data.y.mean() == pytest.approx(0.3, abs=0.02)


def test_no_overlap_is_separable_until_an_outlier_joins():
    assert all(
        engine.fit(d.X, d.y).separated for d in (generate(Recipe(overlap=0.0, data_seed=s)) for s in range(9))
    )
    spoilt = generate(Recipe(overlap=0.0, outliers=2))
    assert (spoilt.y[spoilt.X.argmax()], spoilt.y[spoilt.X.argmin()]) == (0, 1)


@pytest.mark.parametrize("seed", range(20))
def test_even_a_tiny_lopsided_class_list_has_every_class(seed):
    data = generate(Recipe(10, balance=0.05, grades=True, data_seed=seed))
    assert set(data.y) == {0, 1, 2}
