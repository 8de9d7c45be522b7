"""What rows that were kept from training say about a run, and about a model's flexibility.

A gap between two losses may be luck. So a model is faulted only when a rival, made from the training rows
alone, does clearly better on the held-out ones.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints, as_counts, as_features, as_labels
from playground.engine.cases import Cases, ClassWeight, class_weights
from playground.engine.exact.path import fit_path
from playground.engine.model import Model, mean_losses, softmax_loss
from playground.engine.objective import score_count
from playground.engine.polynomials import polynomial
from playground.engine.progress import Progress
from playground.engine.run import Run
from playground.engine.scaling import Scaling
from playground.engine.split import hold_out

ODDS = 100  # by luck, a rival finds the labels this many times likelier at most once in as many tries
WORTHWHILE = 0.02  # of mean loss: on many rows, even a trifle would be clear
CAUTION = (0.8, 0.5, 0.2)  # the shares of the model's scores that its cautious rivals keep
RIVAL_PENALTIES = (3.0, 0.1)  # on the summed loss
RIVAL_DEGREE, RIVAL_PARAMETERS, RIVAL_ROWS = 4, 200, 5000


@dataclass(frozen=True, eq=False)
class HeldOut:
    epochs: Ints
    loss: Floats

    @property
    def best_epoch(self) -> int:
        """The first of these epochs with the lowest loss."""
        return int(self.epochs[np.nanargmin(self.loss)])


def held_out_loss(
    X: ArrayLike,
    y: ArrayLike,
    run: Run,
    epochs: ArrayLike | None = None,
    *,
    counts: ArrayLike | None = None,
    progress: Progress | None = None,
) -> HeldOut:
    """The mean log loss of these rows after each of these epochs, or after every one."""
    epochs = np.arange(run.epochs + 1) if epochs is None else np.asarray(epochs, dtype=np.intp)
    if epochs.ndim != 1 or not epochs.size or epochs.min() < 0 or epochs.max() > run.epochs:
        raise ValueError(f"epochs must be a list of the run's epochs, from 0 to {run.epochs}.")
    theta = run.scaling.to_data_units(run.parameters[epochs])
    return HeldOut(epochs, mean_losses(theta, X, y, progress, counts=counts))


@dataclass(frozen=True)
class Flexibility:
    state: Literal["overfits", "too stiff"] | None  # None is no proof that the model is right
    training_loss: float  # with any class weights, like the next two
    held_loss: float
    rival_loss: float | None = None  # the held-out loss of the rival that shows the fault


def judge_flexibility(
    X: ArrayLike,
    y: ArrayLike,
    model: Model,
    held: tuple[ArrayLike, ArrayLike],
    *,
    inputs: tuple[ArrayLike, ArrayLike] | None = None,
    counts: ArrayLike | None = None,
    held_counts: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    progress: Progress | None = None,
) -> Flexibility:
    """`model` was trained on X and y, and `held` is the other rows' X and y.

    Where X holds terms, `inputs` is what they were made from: for the training rows, then for the others.
    """
    classes = Cases.of(X, y, counts, class_weight).classes
    columns = as_features(X), as_features(held[0], len(model.weights))
    seen = Sample.of(y, len(columns[0]), classes, counts, class_weight)
    unseen = Sample.of(held[1], len(columns[1]), classes, held_counts, class_weight)
    own, own_held = (model.scores(part) for part in columns)
    losses = seen.loss(own), unseen.loss(own_held)

    # Overfitting is a confidence that pays on the training rows, and costs on the others.
    base = np.log(np.bincount(seen.y, seen.counts * seen.weights))
    for share in CAUTION:
        cautious, cautious_held = (share * z + (1 - share) * base for z in (own, own_held))
        if seen.loss(cautious) > losses[0] and unseen.prefers(cautious_held, own_held, errors=0):
            return Flexibility("overfits", *losses, unseen.loss(cautious_held))

    sources = columns if inputs is None else (as_features(inputs[0]), as_features(inputs[1]))
    if [len(part) for part in sources] != [len(part) for part in columns]:
        raise ValueError("inputs must hold the training rows' inputs, then the held-out rows'.")
    rows = np.arange(len(seen.y))
    if len(rows) > RIVAL_ROWS and counts is None:  # a sample could miss a row with a large count
        rows = hold_out(seen.y, 1 - RIVAL_ROWS / len(rows))[0]
    # The rival has the model's own columns too, so it lacks nothing that the model has.
    scaling, degree = Scaling.of(sources[0], counts=counts), rival_degree(sources[0].shape[1], classes)
    repeated = columns[0].shape[1] if inputs is None else 0  # those columns are then the first powers

    def with_powers(terms: Floats, source: Floats) -> Floats:
        return np.hstack([terms, polynomial(scaling.apply(source), degree)[:, repeated:]])

    curved, curved_held = with_powers(columns[0][rows], sources[0][rows]), with_powers(columns[1], sources[1])
    sample = Sample(seen.y[rows], seen.counts[rows], seen.weights[rows])
    for rival in fit_path(
        curved,
        sample.y,
        np.divide(RIVAL_PENALTIES, sample.counts.sum()),
        standardize=True,
        counts=sample.counts,
        class_weight=class_weight,
        progress=progress,
    ):
        flexible, flexible_held = rival.model.scores(curved), rival.model.scores(curved_held)
        fits_better = sample.prefers(flexible, own[rows], errors=0)
        if fits_better and unseen.prefers(flexible_held, own_held, errors=2):
            return Flexibility("too stiff", *losses, unseen.loss(flexible_held))
    return Flexibility(None, *losses)


def rival_degree(features: int, classes: int) -> int:
    """As high as is cheap. At 1, the rival differs only in its light penalty."""
    degrees = range(2, RIVAL_DEGREE + 1)
    return 1 + sum(score_count(classes) * math.comb(features + k, k) <= RIVAL_PARAMETERS for k in degrees)


@dataclass(frozen=True, eq=False)
class Sample:
    """Labels to try scores (n, K) on."""

    y: Ints
    counts: Ints
    weights: Floats  # of each row's class

    @classmethod
    def of(
        cls, y: ArrayLike, rows: int, classes: int, counts: ArrayLike | None, class_weight: ClassWeight
    ) -> "Sample":
        if not rows:
            raise ValueError("There must be at least one held-out row.")
        y, counts = as_labels(y, rows, classes), as_counts(counts, rows)
        counts = np.ones(rows, dtype=np.intp) if counts is None else counts
        weights = np.ones(rows)
        if class_weight:
            weights[counts > 0] = class_weights(y[counts > 0], counts[counts > 0])
        return cls(y, counts, weights)

    def mean(self, values: Floats) -> float:
        return float(np.average(values[self.counts > 0], weights=self.counts[self.counts > 0]))

    def loss(self, scores: Floats) -> float:
        return self.mean(self.weights * softmax_loss(scores, self.y))

    def prefers(self, rival: Floats, own: Floats, errors: float) -> bool:
        """Whether the rival's gain is worth having, beyond luck, and over this many standard errors."""
        gains = self.weights * (softmax_loss(own, self.y) - softmax_loss(rival, self.y))
        gain, cases = self.mean(gains), self.counts.sum()
        error = math.sqrt(self.mean((gains - gain) ** 2) / cases)
        luck = math.log(ODDS) * self.weights.max() / cases
        return bool(gain > max(WORTHWHILE, luck, errors * error))
