"""The classic comparisons, each as its data and the runs that it sets side by side."""

from dataclasses import dataclass, replace
from typing import Any

from playground.study.settings import Training
from playground.study.state import State
from playground.study.study import Study
from playground.study.switching import with_data


@dataclass(frozen=True)
class Classic:
    data: str
    current: Training
    pins: tuple[Training, ...]


def _compared(data: str, current: Training, *changes: dict[str, Any]) -> Classic:
    return Classic(data, current, tuple(replace(current, **change) for change in changes))


CLASSICS = {
    "Too small, right, too large": _compared(
        "twenty", Training(rate=0.5, standardize=False), {"rate": 0.01}, {"rate": 2.0}
    ),
    "All rows or row by row": _compared(
        "twenty", Training(rate=0.3, standardize=False, shuffle=True), {"batch": 1}
    ),
    "Raw or standardised": _compared("twenty", Training(rate=0.2, standardize=False), {"standardize": True}),
    "Four optimisers": _compared(
        "twenty",
        Training(rate=0.1, standardize=False),
        *({"optimizer": name} for name in ("momentum", "adam", "newton")),
    ),
    "Separable, with and without L2": _compared("six", Training(rate=0.5, standardize=False), {"l2": 0.05}),
}


def set_up(study: Study, classic: Classic) -> State:
    """Its point holds only on all the rows as they were published."""
    state = with_data(study, classic.data)
    return state.with_settings(
        **vars(classic.current), pins=classic.pins, edits=(), split_after=0, holdout=0.0
    ).cued(0)
