"""The same penalty in others' terms. They add it to the summed loss, where ours is added to the mean."""

import math


def ng_lambda(strength: float, cases: int) -> float:
    """The λ of Andrew Ng's course, for this many training cases."""
    return strength * cases


def scikit_learn_c(strength: float, cases: int) -> float:
    """scikit-learn's C. With both penalties, the strength is l2 + l1, and `l1_ratio` is l1's share of it."""
    return 1 / ng_lambda(strength, cases) if strength else math.inf
