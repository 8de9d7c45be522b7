"""Telling a caller how far long work has come, often enough to cancel it and no more."""

from collections.abc import Callable
from time import monotonic

Progress = Callable[[float], object]

INTERVAL = 0.1  # seconds


def throttled(progress: Progress | None) -> Progress:
    """A callback that is cheap to call at every step, and passes on one call in each interval.

    It never goes back, so work that cannot tell how far it has come may report 0.
    """
    if progress is None:
        return ignore
    last_call, furthest = monotonic(), 0.0

    def report(fraction: float) -> None:
        nonlocal last_call, furthest
        furthest = max(furthest, fraction)
        if monotonic() - last_call >= INTERVAL:
            progress(furthest)
            last_call = monotonic()

    return report


def part_of(report: Progress, start: float, stop: float) -> Progress:
    """For one stage of the work, which fills this stretch of the bar."""
    return ignore if report is ignore else lambda fraction: report(start + (stop - start) * fraction)


def ignore(fraction: float) -> None:
    """The callback for work that nobody is watching."""
