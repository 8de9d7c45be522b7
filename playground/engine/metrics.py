"""Judging probabilities p of class 1 against labels y. A row is flagged when p ≥ the threshold."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import (
    Z_95,
    Floats,
    Ints,
    as_counts,
    as_floats,
    as_labels,
    check_amount,
    check_count,
    without_zero_counts,
)


@dataclass(frozen=True, eq=False)
class Confusion:
    """The four counts at each threshold. A rate with nothing to divide by is NaN."""

    thresholds: Floats
    tp: Ints
    fp: Ints
    fn: Ints
    tn: Ints

    @property
    def precision(self) -> Floats:
        return share(self.tp, self.fp)

    @property
    def recall(self) -> Floats:
        return share(self.tp, self.fn)

    @property
    def false_positive_rate(self) -> Floats:
        return share(self.fp, self.tn)

    @property
    def accuracy(self) -> Floats:
        return share(self.tp + self.tn, self.fp + self.fn)

    def cost(self, miss: float, false_alarm: float) -> Floats:
        """The total over all cases."""
        return np.asarray(float(miss) * self.fn + float(false_alarm) * self.fp)


@np.errstate(invalid="ignore")
def share(part: Ints, rest: Ints) -> Floats:
    return np.asarray(part / (part + rest), dtype=np.float64)


def checked(p: ArrayLike, y: ArrayLike, counts: ArrayLike | None) -> tuple[Floats, Ints, Ints | None]:
    p = as_floats(p, "p")
    if p.ndim != 1 or not np.all((p >= 0) & (p <= 1)):
        raise ValueError("p must hold one probability from 0 to 1 for each row.")
    return without_zero_counts(p, as_labels(y, len(p), classes=2), as_counts(counts, len(p)))


def confusion(
    p: ArrayLike, y: ArrayLike, thresholds: ArrayLike, *, counts: ArrayLike | None = None
) -> Confusion:
    p, y, counts = checked(p, y, counts)
    thresholds = as_floats(thresholds, "thresholds")
    if np.isnan(thresholds).any():
        raise ValueError("thresholds must not be NaN.")
    (tn, fp), (fn, tp) = (
        either_side(thresholds, p[y == label], None if counts is None else counts[y == label])
        for label in (0, 1)
    )
    return Confusion(thresholds, tp, fp, fn, tn)


def either_side(thresholds: Floats, p: Floats, counts: Ints | None) -> tuple[Ints, Ints]:
    """The cases below each threshold, and those that reach it."""
    rows_below = np.searchsorted(np.sort(p), thresholds)
    running = np.arange(len(p) + 1) if counts is None else np.append(0, counts[np.argsort(p)].cumsum())
    return running[rows_below], running[-1] - running[rows_below]


def operating_points(p: ArrayLike, y: ArrayLike, *, counts: ArrayLike | None = None) -> Confusion:
    """Every different outcome: from a threshold of infinity, which flags none, down to the lowest p."""
    p, y, counts = checked(p, y, counts)
    return confusion(p, y, np.append(np.inf, np.unique(p)[::-1]), counts=counts)


def auc(p: ArrayLike, y: ArrayLike, *, counts: ArrayLike | None = None) -> float:
    """The area under the ROC curve. NaN unless both classes are present."""
    points = operating_points(p, y, counts=counts)
    return float(np.trapezoid(points.recall, points.false_positive_rate)) if len(points.tp) > 1 else math.nan


def average_precision(p: ArrayLike, y: ArrayLike, *, counts: ArrayLike | None = None) -> float:
    """The precision, averaged over each gain in recall. NaN if there are no positives."""
    points = operating_points(p, y, counts=counts)
    return float(np.diff(points.recall) @ points.precision[1:]) if len(points.tp) > 1 else math.nan


def cheapest_threshold(
    p: ArrayLike, y: ArrayLike, miss: float, false_alarm: float, *, counts: ArrayLike | None = None
) -> float:
    """The shortest decimal among the thresholds with the least total cost; the highest range wins a tie."""
    check_amount(miss, "miss")
    check_amount(false_alarm, "false_alarm")
    p, y, counts = checked(p, y, counts)
    points = confusion(p, y, np.unique(np.append(p, 1.0))[::-1], counts=counts)
    best = int(points.cost(miss, false_alarm).argmin())
    below = points.thresholds[best + 1] if best + 1 < len(points.thresholds) else -math.ulp(0.0)
    return shortest_decimal(float(below), float(points.thresholds[best]))


def shortest_decimal(low: float, high: float) -> float:
    """The number in (low, high] with the fewest decimals, and of those the nearest to the middle."""
    middle = (Fraction(low) + Fraction(high)) / 2
    candidates = (
        (nearest + offset) / 10**places
        for places in count(1)
        for nearest in [round(middle * 10**places)]
        for offset in (0, 1)
    )
    return float(next(value for value in candidates if low < value <= high))


def wilson_interval(shares: ArrayLike, cases: ArrayLike) -> tuple[Floats, Floats]:
    """The 95% interval of each observed share. Unlike Wald's, it keeps a width at 0 and at 1."""
    p, n = as_floats(shares, "shares"), as_floats(cases, "cases")
    if not (np.all((p >= 0) & (p <= 1)) and np.all(n > 0)):
        raise ValueError("shares must be from 0 to 1, and each must be of at least one case.")
    pull = Z_95**2 / n
    centre, reach = p + pull / 2, np.sqrt(pull * p * (1 - p) + pull**2 / 4)
    return np.clip((centre - reach) / (1 + pull), 0, p), np.clip((centre + reach) / (1 + pull), p, 1)


def calibration(
    p: ArrayLike, y: ArrayLike, bins: int = 10, *, counts: ArrayLike | None = None
) -> tuple[Floats, Floats, Ints]:
    """The mean probability, the observed share of class 1 and the cases of each non-empty bin."""
    p, y, counts = checked(p, y, counts)
    check_count(bins, "bins", least=1)
    bin_of = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], p)
    each = np.ones(len(p)) if counts is None else counts
    cases, expected, observed = (np.bincount(bin_of, each * value) for value in (1, p, y))
    used = cases > 0
    return expected[used] / cases[used], observed[used] / cases[used], cases[used].astype(np.int64)
