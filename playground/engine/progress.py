"""Telling a caller how far long work has come, often enough to cancel it and no more."""

from collections.abc import Callable
from time import monotonic

Progress = Callable[[float], object]

INTERVAL = 0.1  # seconds


def throttled(progress: Progress | None) -> Progress:
    """A callback that is cheap to call at every step, and passes on one call in each interval."""
    if progress is None:
        return ignore
    last_call = monotonic()

    def report(fraction: float) -> None:
        nonlocal last_call
        if monotonic() - last_call >= INTERVAL:
            progress(fraction)
            last_call = monotonic()

    return report


def ignore(fraction: float) -> None:
    """The callback for work that nobody is watching."""
