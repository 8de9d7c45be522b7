"""The classic comparisons, each as the settings that set it up."""

from dataclasses import asdict, replace
from typing import Any

from playground.scenes.settings import Training


def _compared(data: str, current: Training, *changes: dict[str, Any]) -> dict[str, Any]:
    return {"data": data, **asdict(current), "pins": tuple(replace(current, **change) for change in changes)}


EXPERIMENTS = {
    "Too small, right, too large": _compared(
        "twenty", Training(0.5, standardize=False), {"rate": 0.01}, {"rate": 2.0}
    ),
    "All rows or row by row": _compared(
        "twenty", Training(0.3, standardize=False, shuffle=True), {"batch": 1}
    ),
    "Raw or standardised": _compared("twenty", Training(0.2, standardize=False), {"standardize": True}),
    "Separable, with and without L2": _compared("six", Training(0.5, standardize=False), {"l2": 0.05}),
}
