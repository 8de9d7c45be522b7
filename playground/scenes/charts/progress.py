"""A quantity against the timeline: the loss by epoch, above all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.engine import Floats, Ints
from playground.player import Figure, Panel, Trace, Trail, joined, live
from playground.scenes.film import Film, Track
from playground.scenes.run_names import objective_name
from playground.scenes.style import (
    HELD_OUT,
    MAIN,
    Look,
    Stroke,
    axis,
    columns,
    dots,
    layout,
    overlaid,
    rule,
    span_of,
    ticks,
    trail,
)

MOST_LABELLED = 3  # more names would hide the lines, so they go into a key
ROUND_NUMBERS = [0, *(10**power for power in range(6))]


@dataclass(frozen=True, eq=False)
class Trend:
    values: Floats  # one for each frame; a run that ends early has fewer
    name: str = ""
    stroke: Stroke = MAIN


def trend_chart(
    steps: Ints | Floats,
    step_name: str,
    quantity: str,
    trends: Sequence[Trend],
    level: tuple[float, str] | None = None,
    stretched: bool = True,
) -> Figure:
    """`stretched` gives the early steps more room, on a logarithmic axis that still has a zero."""
    x = np.log1p(steps) if stretched else steps.astype(float)
    across = axis(step_name + (" (log scale)" if stretched else ""), span_of(x, margin=0.02))
    if stretched:
        across |= ticks(np.log1p(ROUND_NUMBERS), [f"{number:,}" for number in ROUND_NUMBERS])
    values = np.concatenate([*(trend.values for trend in trends), level[:1] if level else []])
    up = axis(quantity, span_of(values, margin=0.1), nticks=5)
    if values.min() > 0 and values.max() > 20 * max(trend.values[0] for trend in trends):
        # On an even scale, a run that blows up would flatten all the others.
        powers = span_of(np.log10(values))
        decades = float(np.ceil(np.ptp(powers) / 4))
        up = axis(f"{quantity} (log scale)", powers, type="log", dtick=decades, exponentformat="e")
    marks = [rule(level[0], across["range"], level[1])] if level else []
    for trend in reversed(trends):
        marks += trail(x[: len(trend.values)], trend.values, trend.stroke, trend.name)
    if len(trends) > MOST_LABELLED:
        marks = [
            mark | {"label": "", "key": mark["label"]}
            if isinstance(mark["x"], Trail) and "label" in mark
            else mark
            for mark in marks
        ]
    now = [live("{} {:.4g}.", trend.name or "Now", _rested(trend.values, len(x))) for trend in trends]
    return Figure(marks, layout(across, up), joined([f"{quantity} by {step_name}.", *now]))


def loss_panel(film: Film) -> Panel:
    current, unit = film.tracks[0], film.timeline.label
    training, best, steps = current.trial.training, current.trial.best, film.timeline.values
    # Other penalties or weights make another quantity of the objective; the plain loss is common to all.
    comparable = all(track.trial.training.aim == training.aim for track in film.tracks)
    quantity = objective_name(training) if comparable else "log loss"
    floor = "never reached" if best.separated else "best possible"
    one_floor = all(same_objective(film, index) for index in range(len(film.tracks)))
    level = (best.objective, f"{floor}: {best.objective:.4f}") if one_floor else None
    trends = [_trend(track, track.objective if comparable else track.loss) for track in film.tracks]
    held = [_trend(track, track.held_loss) for track in film.tracks if track.held_loss is not None]

    def chart(name: str, trends: list[Trend], level: tuple[float, str] | None, marked: list[Trend]) -> Figure:
        figure = trend_chart(steps, unit, name, trends, level)
        return overlaid(figure, *(_lowest(steps, unit, each, len(marked) == 1) for each in marked))

    if len(held) > 1:
        figures = [
            replace(chart("held-out loss", held, None, held), name="Held out"),
            replace(chart(quantity, trends, level, []), name="Training"),
        ]
    else:
        name = "held-out " + ("loss" if quantity == "log loss" else "plain loss")
        held = [Trend(each.values, name, HELD_OUT) for each in held]
        figures = [
            chart(quantity, [replace(trends[0], name="training"), *held] if held else trends, level, held)
        ]
    title = f"{'Log loss' if quantity == 'log loss' else 'Objective'} by {unit}"
    return Panel(
        "loss", "Loss" if len(held) > 1 else title, figures, lines=[". ".join(film.key)] if film.key else []
    )


def _trend(track: Track, values: Floats) -> Trend:
    return Trend(values[: track.length], track.series.name, track.series.stroke)


def _lowest(steps: Floats, unit: str, trend: Trend, alone: bool) -> Trace:
    """A star where a trend is lowest, once the player has got there."""
    at = int(trend.values.argmin())
    exact = (np.diff(steps[max(at - 1, 0) : at + 2]) == 1).all()
    label = f"{'best: ' + unit + ' ' if alone else ''}{'' if exact else 'about '}{steps[at]:,.0f}"
    height = np.where(np.arange(len(steps)) >= at, trend.values[at], np.nan)
    return dots(
        [np.log1p(steps[at])], columns(height), Look(trend.stroke.colour, "star"), size=15, label=label
    )


def same_objective(film: Film, index: int) -> bool:
    """Does this track minimise the same function of the same parameters as the current run?"""
    current, other = film.tracks[0].trial, film.tracks[index].trial
    return current.training.aim == other.training.aim and current.task.terms == other.task.terms


def _rested(values: Floats, frames: int) -> Floats:
    return np.pad(values, (0, frames - len(values)), mode="edge")
