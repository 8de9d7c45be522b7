"""Where a linear score is positive or zero within a chart, for all frames at once.

A plane is (frames, 3): the score is plane · (x, y, 1). A polygon is (frames, corners, 2), and
repeats its last corner where it has fewer in some frame.
"""

import numpy as np
from numpy.typing import NDArray

from playground.engine import Floats
from playground.player import Moving
from playground.scenes.style import Span


def rectangle(across: Span, up: Span, frames: int) -> Floats:
    corners = [(across[0], up[0]), (across[1], up[0]), (across[1], up[1]), (across[0], up[1])]
    return np.broadcast_to(np.array(corners), (frames, 4, 2))


def positive_part(polygon: Floats, plane: Floats) -> Floats:
    """What remains of a convex polygon where the score is at least zero."""
    inside, crosses, crossings = _cut(polygon, plane)
    frames, corners, _ = polygon.shape
    candidates = np.stack([polygon, crossings], axis=2).reshape(frames, -1, 2)
    return _compacted(candidates, np.stack([inside, crosses], axis=2).reshape(frames, -1), corners + 1)


def zero_line(polygon: Floats, plane: Floats) -> Floats:
    """The two points at which the score's zero meets the polygon's edge."""
    _, crosses, crossings = _cut(polygon, plane)
    return _compacted(crossings, crosses, 2)


def outline(polygon: Floats) -> tuple[Moving, Moving]:
    return Moving(polygon[..., 0]), Moving(polygon[..., 1])


def _cut(polygon: Floats, plane: Floats) -> tuple[NDArray[np.bool_], NDArray[np.bool_], Floats]:
    """For each corner: is it inside, does the edge after it cross zero, and where."""
    with np.errstate(all="ignore"):
        score = polygon[..., 0] * plane[:, 0:1] + polygon[..., 1] * plane[:, 1:2] + plane[:, 2:3]
        following = np.roll(score, -1, axis=1)
        along = (score / (score - following))[..., None]
        crossings = polygon + along * (np.roll(polygon, -1, axis=1) - polygon)
    return score >= 0, (score >= 0) != (following >= 0), crossings


def _compacted(points: Floats, kept: NDArray[np.bool_], width: int) -> Floats:
    """The kept points first, padded with the last of them; NaN in a frame that keeps none."""
    count = kept.sum(axis=1, keepdims=True)
    order = np.argsort(~kept, axis=1, kind="stable")
    frames = np.arange(len(points))[:, None]
    chosen = order[frames, np.minimum(np.arange(width), count - 1)]
    return np.where(count[..., None] > 0, points[frames, chosen], np.nan)
