"""Products of powers of the features, which let a linear model draw a curved boundary."""

import math
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints, as_features, check_count
from playground.engine.limits import MAX_PARAMETERS, LimitError


def polynomial_powers(features: int, degree: int) -> Ints:
    """(terms, features): each column's power of each feature. Two at degree 2 give a, b, a², ab, b²."""
    check_count(features, "features", least=1)
    check_count(degree, "degree", least=1)
    terms = math.comb(features + degree, degree) - 1
    if terms > max(features, MAX_PARAMETERS):
        raise LimitError(
            f"Degree {degree} on {features:,} features makes {terms:,} terms, "
            f"and {MAX_PARAMETERS:,} is the most. Reduce the degree or the features."
        )
    products = (
        factors
        for size in range(1, degree + 1)
        for factors in combinations_with_replacement(range(features), size)
    )
    return np.array([np.bincount(factors, minlength=features) for factors in products])


def polynomial(X: ArrayLike, degree: int) -> Floats:
    """The columns of scikit-learn's PolynomialFeatures, less the constant."""
    X = as_features(X)
    powers = polynomial_powers(X.shape[1], degree)
    columns = np.ones((len(powers), len(X)))
    for term, feature in np.argwhere(powers):
        for _ in range(powers[term, feature]):  # several times quicker than a power
            columns[term] *= X[:, feature]
    return np.ascontiguousarray(columns.T)
