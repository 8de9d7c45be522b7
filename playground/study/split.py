"""The hold-out. It is drawn on the rows as they first were, so an edit moves no other row across it."""

from dataclasses import replace

import numpy as np

from playground import engine
from playground.data import MAX_CLASSES, Dataset
from playground.engine import Ints


def split(dataset: Dataset, original: Dataset, share: float, seed: int) -> tuple[Dataset, Ints]:
    """The rows, and which of them are held out."""
    if dataset.counts is None:
        return dataset, _held_rows(dataset, original, share, seed)
    # Cases are drawn, so a counted row may become two: one that trains, and one that is held out.
    parts = np.column_stack([dataset.counts - (held := _held_cases(dataset, original, share, seed)), held])
    rows, is_held = np.nonzero(parts)
    X, y, ids = dataset.X[rows], dataset.y[rows], dataset.row_ids[rows]
    return replace(dataset, X=X, y=y, ids=ids, counts=parts[rows, is_held]), np.flatnonzero(is_held)


def _held_rows(dataset: Dataset, original: Dataset, share: float, seed: int) -> Ints:
    if not share:
        return np.arange(0)
    held = np.isin(dataset.row_ids, original.row_ids[engine.hold_out(original.y, share, seed)[1]])
    for label in np.setdiff1d(dataset.y, dataset.y[~held]):  # each class needs a row to train on
        held[np.argmax(dataset.y == label)] = False
    return np.flatnonzero(held)


def _held_cases(dataset: Dataset, original: Dataset, share: float, seed: int) -> Ints:
    assert dataset.counts is not None
    held = np.zeros_like(dataset.counts)
    if not share or original.counts is None:
        return held
    drawn = engine.hold_out_counts(original.y, original.counts, share, seed)[1]
    now, then = (each.row_ids * MAX_CLASSES + each.y for each in (dataset, original))
    _, here, there = np.intersect1d(now, then, return_indices=True)
    held[here] = np.minimum(drawn[there], dataset.counts[here])
    for label in np.setdiff1d(dataset.y, dataset.y[dataset.counts > held]):
        held[np.argmax((dataset.y == label) & (held > 0))] -= 1
    return held
