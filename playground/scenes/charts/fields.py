"""A curved model over a plane: its scores on a grid, which the player shades and outlines."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from playground import engine
from playground.engine import Floats
from playground.engine.arrays import BLOCK, slices
from playground.player import Field, Shading, Trace
from playground.scenes.film import Series
from playground.scenes.style import Span, Stroke, line, looks_of
from playground.study.task import Task

LAST_SIDE, FINEST_SIDE, COARSEST_SIDE = 128, 96, 24
MOST_VALUES = 2_000_000  # in all the frames of a shaded field
REGION_OPACITY = 0.2


def band_opacity(probability: float) -> float:
    return 0.6 * abs(probability - 0.5)


def field_of(series: Series, across: Span, up: Span, fine: bool) -> Field:
    """The fewer the frames and classes, the finer the grid. The last frame, where play rests, is finest."""

    def on_grid(parameters: Floats, side: int) -> NDArray[np.float32]:
        columns = series.terms.of(_grid(across, up, side))
        x, flat = np.vstack([columns.T, np.ones(len(columns))]), parameters.reshape(-1, layers, width)
        leads = np.empty((len(flat), layers, side, side), np.float32)
        for part in slices(len(flat), BLOCK // (layers * side**2)):  # what fits the processor's cache
            leads[part] = _leads((flat[part].reshape(-1, width) @ x).reshape(-1, layers, side, side))
        return leads

    frames, layers, width = series.parameters.shape
    side = int(
        np.clip(np.sqrt(MOST_VALUES / (frames * layers) / (1 if fine else 2)), COARSEST_SIDE, FINEST_SIDE)
    )
    last = Field(on_grid(series.parameters[-1], LAST_SIDE), across, up) if frames > 1 else None
    return Field(on_grid(series.parameters, side), across, up, last)


def true_field(truth: Callable[[Floats], Floats], across: Span, up: Span) -> Field:
    scores = truth(_grid(across, up, 2 * COARSEST_SIDE)).T[None]
    leads = _leads(scores[:, 1:] if scores.shape[1] == 2 else scores)
    return Field(leads.reshape(1, -1, 2 * COARSEST_SIDE, 2 * COARSEST_SIDE), across, up)


def shading_of(task: Task, field: Field, band_edges: Floats) -> Shading:
    looks = looks_of(task)
    if not task.binary:
        return Shading(field, [0.0], [[[0] * 4, look.channels(REGION_OPACITY)] for look in looks])
    middles = (band_edges[1:] + band_edges[:-1]) / 2
    colours = [looks[int(middle > 0.5)].channels(band_opacity(middle)) for middle in middles]
    return Shading(field, engine.logit(band_edges[1:-1]).tolist(), [colours])


def edge(field: Field, stroke: Stroke, name: str, at: Floats | Sequence[float] = (0.0,)) -> Trace:
    return line([], [], stroke, name, edge={"field": field, "at": at})


def _grid(across: Span, up: Span, side: int) -> Floats:
    return np.stack(np.meshgrid(np.linspace(*across, side), np.linspace(*up, side)), axis=-1).reshape(-1, 2)


def _leads(scores: Floats) -> NDArray[np.float32]:
    """Each class's score over its best rival's. A tie goes to the first class, as in the prediction."""
    held: NDArray[np.float32] = np.clip(scores, -1e30, 1e30, out=scores).astype(np.float32)
    if held.shape[1] == 1:
        return held
    held[:, 0] += np.float32(1e-30)
    layers, leads = list(held.swapaxes(0, 1)), np.empty_like(held)
    for label, own in enumerate(layers):
        np.subtract(own, reduce(np.maximum, layers[:label] + layers[label + 1 :]), out=leads[:, label])
    return leads
