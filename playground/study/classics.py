"""The classic comparisons, each as its data and the runs that it sets side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from playground.data.generator import Recipe
from playground.study.settings import GENERATED, Training
from playground.study.state import State
from playground.study.study import Study
from playground.study.switching import with_data, with_their_edits


@dataclass(frozen=True)
class Classic:
    data: str
    current: Training
    pins: tuple[Training, ...]
    more: Mapping[str, Any] = field(default_factory=dict)  # other settings that it needs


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
    "Too stiff, right, overfitted": replace(
        _compared(
            GENERATED,
            Training(0.1, optimizer="adam", degree=2, centred=True),
            {"degree": 1, "centred": False},
            {"degree": 6},
        ),
        more=vars(Recipe(students=100, shape="ring")) | {"holdout": 0.4, "split_seed": 0},
    ),
}


def set_up(study: Study, classic: Classic) -> State:
    """Its point holds only on all the rows as they were published."""
    state = with_data(study, classic.data)
    state = with_their_edits(state, state.with_settings(**{"holdout": 0.0, **classic.more}))
    return state.with_settings(**vars(classic.current), pins=classic.pins, edits=(), split_after=0).cued(0)
