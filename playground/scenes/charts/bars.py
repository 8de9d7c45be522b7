"""From one row's features to its probabilities and its class."""

from collections.abc import Sequence

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Choice, Figure, Panel, Text, joined, live
from playground.scenes.style import Look, Span, area, axis, captions, columns, layout, looks_of, ticks
from playground.study.task import Task, noun_of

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
    written = captions(np.full_like(places, np.interp(0.015, (0, 1), span)), places, labels)
    across = axis("", span, fixedrange=True, tickformat=".0%" if span is SHARES else "")
    up = axis("", (len(names) - 0.5, -0.5), **ticks(places, names), fixedrange=True, showgrid=False)
    spoken = joined([live("{}: {}.", name, label) for name, label in zip(names, labels, strict=True)])
    frame = layout(across, up, showlegend=False, margin={"l": 72, "r": 30, "t": 4, "b": 26})
    return Figure([*bars, written], frame, spoken)


def winner_marks(p: Floats, threshold: float = 0.5) -> list[Choice]:
    winner = engine.predicted_classes(p, threshold)
    return [Choice(["", "  ◀ predicted"], winner == k) for k in range(p.shape[-1])]


def probability_bars(
    p: Floats, names: Sequence[str], looks: Sequence[Look], threshold: float = 0.5
) -> Figure:
    labels = [live("{:.1%}{}", p[:, k], mark) for k, mark in enumerate(winner_marks(p, threshold))]
    return bar_chart(p, names, looks, labels)


def weighted_sum(parameters: Floats, factors: Sequence[Text | str], digits: int = 4) -> Text:
    """w · x + b written out, from (frames, d + 1) parameters; a long sum is cut short."""
    shown = len(factors) if len(factors) <= MOST_TERMS else MOST_TERMS - 1
    terms = [
        live(f"{{:{'+' * bool(j)}.{digits}g}} × {{}}", parameters[:, j], factors[j]) for j in range(shown)
    ]
    return joined(
        [*terms, *(["+ …"] if shown < len(factors) else []), live(f"{{:+.{digits}g}}", parameters[:, -1])]
    )


def sigmoid_chain(task: Task, parameters: Floats, student: Sequence[float], threshold: float) -> Panel:
    x = np.array([student])
    z, p = engine.class_scores(parameters, x)[:, 0, 1], engine.class_probabilities(parameters, x)[:, 0]
    predicted = engine.predicted_classes(p, threshold)
    total = weighted_sum(parameters[:, 0], [bracketed(np.array([value])) for value in student])
    outcome = Choice(
        [f"< {threshold:g}  →  {task.classes[0]}", f"≥ {threshold:g}  →  {task.classes[1]}"], predicted
    )
    chain = live("z = {} = {:.3f}  →  p = σ(z) = {:.3f} {}", total, z, p[:, 1], outcome)
    bars = probability_bars(p, task.classes, looks_of(task), threshold)
    return Panel("bars", _title(task, student), [bars], lines=[chain])


def softmax_chain(task: Task, parameters: Floats, student: Sequence[float], threshold: float) -> Panel:
    z = engine.class_scores(parameters, np.array([student]))[:, 0]
    p = engine.softmax(z)
    shifted = np.abs(z).max() > LARGEST_EXPONENT
    power = "exp(z − max)" if shifted else "exp(z)"
    exponentials = np.exp(z - z.max(axis=1, keepdims=True) * shifted)
    labels = [
        live("{:.2f} → {:.4g} → {:.1%}{}", z[:, k], exponentials[:, k], p[:, k], mark)
        for k, mark in enumerate(winner_marks(p, threshold))
    ]
    steps = live("score z → {} → share of their sum, {:.4g}", power, exponentials.sum(axis=1))
    return Panel(
        "bars", _title(task, student), [bar_chart(p, task.classes, looks_of(task), labels)], lines=[steps]
    )


def bracketed(values: Floats) -> Text:
    """A factor, in brackets when it is negative."""
    return live("{}{:.6g}{}", Choice(["", "("], values < 0), values, Choice(["", ")"], values < 0))


def _title(task: Task, student: Sequence[float]) -> str:
    shown = range(task.width) if task.width <= 2 else task.ranked[:1]
    known = ", ".join(f"{task.features[j]} = {student[j]:g}" for j in shown)
    row = f"A {noun_of(task.dataset)} with {known}"
    return f"◆ {row}" if task.width <= 2 else f"{row}, …"  # the diamond is its marker on the data chart
