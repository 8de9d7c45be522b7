"""The frames at which a clicker stops, so that no run takes a thousand presses."""

import numpy as np

from playground.player import Scene

FEW = 7
EARLY = (1, 2, 10, 100)  # where most happens first


def frames_of_note(scene: Scene) -> list[float]:
    """As the timeline's values. A timeline that is a setting has none, since moving it would change that."""
    timeline, values = scene.timeline, scene.timeline.values
    if timeline.reported or len(values) <= FEW:
        return [] if timeline.reported else list(map(float, values))
    last, opening = len(values) - 1, int(np.abs(values - timeline.opening).argmin())
    between = (
        [frame for frame in EARLY if 2 * frame < last] if timeline.slow_start else [(opening + last) // 2]
    )
    ending = [scene.notice.first_frame] if scene.notice and scene.notice.first_frame else []
    return sorted({*map(float, values[[opening, *between, *ending, last]]), *scene.presets.values()})
