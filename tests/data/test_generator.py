import hashlib
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm

from playground import engine
from playground.data.generator import SHAPES, Recipe, generate


@pytest.mark.parametrize("sleep", [False, True])
def test_a_fit_finds_the_true_curve_again(sleep):
    data = generate(Recipe(students=10_000, sleep=sleep, balance=0.3))
    fit = sm.Logit(data.y, sm.add_constant(data.X, prepend=False)).fit(disp=False)
    *at_ones, bias = data.truth(np.eye(len(fit.params))[:, :-1])[:, 1]
    assert (np.abs(fit.params - [*(np.array(at_ones) - bias), bias]) < 3.5 * fit.bse).all()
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


def test_the_first_pattern_still_gives_the_students_that_stored_links_name():
    digest = hashlib.sha256()
    for values in product([37], [0.0, 0.8, 3.0], [0.1, 0.5], [0, 3], [False, True], [False, True], [1, 77]):
        data = generate(Recipe(*values))
        digest.update(repr((data.X.tolist(), data.y.tolist())).encode())
    assert digest.hexdigest()[:16] == "6920ed62ec556bc1"


@pytest.mark.parametrize("shape", SHAPES)
def test_each_patterns_true_probabilities_are_those_that_its_students_were_drawn_with(shape):
    data = generate(Recipe(students=5000, overlap=1.5, shape=shape))
    fit = sm.Logit(data.y, sm.add_constant(data.truth(data.X)[:, 1])).fit(disp=False)
    assert (np.abs(fit.params - [0, 1]) < 3.5 * fit.bse).all()
