"""From one row's features to its probabilities and its class."""

from collections.abc import Sequence

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Choice, Figure, Panel, Share, Text, joined, live, tinted
from playground.scenes.film import Series
from playground.scenes.style import (
    Look,
    Span,
    area,
    axis,
    captions,
    columns,
    height_for,
    layout,
    looks_of,
    ticks,
)
from playground.study.task import Task, noun_of, short

SHARES = (0.0, 1.0)
MOST_TERMS = 3
LARGEST_EXPONENT = 700  # e to any higher power overflows


def bar_chart(
    lengths: Floats,
    names: Sequence[str],
    looks: Sequence[Look],
    labels: Sequence[Text],
    span: Span = SHARES,
) -> Figure:
    """Horizontal bars from (frames, bars) lengths, each with its label written over it."""
    bars = [
        area(
            columns(0, lengths[:, k], lengths[:, k], 0), k + np.array([-0.4, -0.4, 0.4, 0.4]), look.tint(0.55)
        )
        for k, look in enumerate(looks)
    ]
    places = np.arange(len(names), dtype=float)
    written = captions(np.full_like(places, np.interp(0.015, (0, 1), span)), places, labels, size=14)
    across = axis(
        "",
        span,
        fixedrange=True,
        showticklabels=span is not SHARES,
        showgrid=False,
        zeroline=True,
        zerolinecolor="muted",
    )
    up = axis("", (len(names) - 0.5, -0.5), **ticks(places, names), fixedrange=True, showgrid=False)
    spoken = joined([live("{}: {}.", name, label) for name, label in zip(names, labels, strict=True)])
    frame = layout(across, up, margin={"l": 64, "b": 0 if span is SHARES else 22, "t": 0})
    return Figure([*bars, written], frame, spoken, least_height=height_for(len(names)))


def chance(p: Floats) -> Floats:
    """A model is never certain, though a float may round so."""
    return np.clip(p, 1e-300, 1 - 1e-16)


def beside(p: Floats, threshold: float, digits: int) -> Floats:
    """To show next to a threshold: never rounded across it."""
    across = (p < threshold) != (p.round(digits) < threshold)
    nudged = p.round(digits) + np.where(p < threshold, -1, 1) * 10.0**-digits
    return np.where(across & (p.round(digits) % 1 > 0), nudged, chance(p))


def by_hand(z: Floats) -> Floats:
    """Scores as a calculator gives them: 0.7 × 3 − 2.1 is zero, and not −4e−16."""
    return np.where(np.abs(z) < 1e-13, 0.0, z)


def winner_marks(p: Floats, threshold: float = 0.5) -> list[Choice]:
    winner = engine.predicted_classes(p, threshold)
    return [Choice(["", " ◀ wins"], winner == k) for k in range(p.shape[-1])]


def probability_bars(
    p: Floats, names: Sequence[str], looks: Sequence[Look], threshold: float = 0.5
) -> Figure:
    labels = [live("{:.1%}{}", chance(p[:, k]), mark) for k, mark in enumerate(winner_marks(p, threshold))]
    return bar_chart(p, names, looks, labels)


def weighted_sum(parameters: Floats, factors: Sequence[Text | str]) -> Text:
    """w · x + b written out, from (frames, d + 1) parameters; a long sum is cut short."""
    shown = len(factors) if len(factors) <= MOST_TERMS else MOST_TERMS - 1
    terms = [
        live(
            "{} × {}",
            tinted("w", live("{:+.4g}" if j else "{:.4g}", parameters[:, j])),
            tinted("name", factors[j]),
        )
        for j in range(shown)
    ]
    bias = tinted("b", live("{:+.4g}", parameters[:, -1]))
    return joined([*terms, *(["+ …"] if shown < len(factors) else []), bias])


def sigmoid_chain(task: Task, series: Series, student: Sequence[float], threshold: float) -> Panel:
    """Two classes need only one slim bar."""
    scores = by_hand(series.scores(np.array([student]))[:, 0])
    z, p = scores[:, 1], engine.softmax(scores)
    total = weighted_sum(
        series.parameters[:, 0],
        [bracketed(np.array([value])) for value in series.terms.of(np.array(student))],
    )
    sides = [f"< {threshold:g}  →  {task.classes[0]}", f"≥ {threshold:g}  →  {task.classes[1]}"]
    outcome = Choice(sides, engine.predicted_classes(p, threshold))
    chain = live("z = {} = {:.3f}  →  p = σ(z) = {:.3p} {}", total, z, beside(p[:, 1], threshold, 3), outcome)
    shares = [
        Share(p[:, k], live("{}: {:.1%}", task.classes[k], chance(p[:, k])), looks_of(task)[k].tint(0.45))
        for k in (1, 0)
    ]
    return Panel("bars", _title(task, series, student), lines=[chain], shares=shares, place="under")


def softmax_chain(task: Task, series: Series, student: Sequence[float], threshold: float) -> Panel:
    z = by_hand(series.scores(np.array([student]))[:, 0])
    p = engine.softmax(z)
    shifted = np.abs(z).max() > LARGEST_EXPONENT
    power = "exp(z − max)" if shifted else "exp(z)"
    exponentials = np.exp(z - z.max(axis=1, keepdims=True) * shifted)
    labels = [
        live("{:.2f} → {:.4g} → {:.1%}{}", z[:, k], exponentials[:, k], chance(p[:, k]), mark)
        for k, mark in enumerate(winner_marks(p, threshold))
    ]
    steps = live("score z → {} → share of their sum, {:.4g}", power, exponentials.sum(axis=1))
    return Panel(
        "bars",
        _title(task, series, student),
        [bar_chart(p, task.classes, looks_of(task), labels)],
        lines=[steps],
    )


def bracketed(values: Floats) -> Text:
    """A factor, in brackets when it is negative."""
    return live("{}{:.6g}{}", Choice(["", "("], values < 0), values, Choice(["", ")"], values < 0))


def _title(task: Task, series: Series, student: Sequence[float]) -> Text:
    pictured = task.picture != "scores"
    known = ", ".join(each.said(student) for each in (task.inputs if pictured else task.inputs[:1]))
    # The diamond is its marker on the data chart.
    row = f"◆ {short(known, 70)}" if pictured else f"A {noun_of(task.dataset)} with {short(known, 40)}, …"
    return tinted("name", row + (f" ({series.name})" if series.name else ""))
