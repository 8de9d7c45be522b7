"""The marks that every chart is made of. The player fills in "ink", "muted", "grid", "paper", "w" and "b"."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.engine import Floats
from playground.player import Figure, Moving, Text, Trace, Trail
from playground.study.task import Task, short, told_apart

Span = tuple[float, float]
Coordinates = Floats | Sequence[float] | Moving | Trail


@dataclass(frozen=True)
class Look:
    """A class's colour and marker."""

    colour: str
    symbol: str

    def tint(self, opacity: float) -> str:
        red, green, blue, _ = self.channels(opacity)
        return f"rgba({red},{green},{blue},{opacity:.2f})"

    def channels(self, opacity: float) -> list[int]:
        return [*bytes.fromhex(self.colour[1:]), round(255 * opacity)]


@dataclass(frozen=True)
class Stroke:
    colour: str = "ink"
    dash: str = "solid"
    width: float = 3


# The first six follow Okabe and Ito's colour-blind-safe hues; the markers tell all twelve apart.
CLASS_LOOKS = (
    Look("#e06c10", "x"),
    Look("#1f83d0", "circle"),
    Look("#009e73", "triangle-up"),
    Look("#cc79a7", "square"),
    Look("#c9a800", "triangle-down"),
    Look("#56b4e9", "cross"),
    Look("#9467bd", "pentagon"),
    Look("#a0674b", "hexagram"),
    Look("#d6456b", "hourglass"),
    Look("#7a9a2e", "bowtie"),
    Look("#20a8b0", "triangle-left"),
    Look("#7078d8", "triangle-right"),
)
REST_LOOK = Look("#8c8c8c", "square")
MAIN = Stroke()
RIVALS = (Stroke("#c03fc0", "dash"), Stroke("#4c6ef5", "dot"), Stroke("#12a08f", "dashdot"))
GUIDE = Stroke("muted", "dot", 1.5)
ACCENT = "#e0245e"
HELD_OUT = Stroke(ACCENT, width=2.5)
ALTERNATIVE = replace(RIVALS[0], dash="solid")  # in a lesson, what logistic regression is set against

FARTHEST_STUDENT = 4  # chart widths from the rows

_AXIS = {
    "gridcolor": "grid",
    "zeroline": False,
    "ticks": "",
    "automargin": True,
    "ticklabelstandoff": 3,
    "title": {"standoff": 2, "font": {"size": 13}},
}
_TEMPLATE = {
    "layout": {
        "font": {"size": 12, "color": "ink"},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        # Wide enough for the usual labels, which saves Plotly a second pass to make room for them.
        "margin": {"l": 50, "r": 10, "t": 4, "b": 38},
        "hoverlabel": {"bgcolor": "paper", "font": {"color": "ink"}, "namelength": -1},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "traceorder": "normal",
            "itemclick": False,
            "itemdoubleclick": False,
            "yanchor": "bottom",
            "font": {"size": 12},
        },
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def looks_of(task: Task) -> tuple[Look, ...]:
    """A class keeps its look when it stands against the rest."""
    return CLASS_LOOKS[: len(task.classes)] if task.versus is None else (REST_LOOK, CLASS_LOOKS[task.versus])


def literal(text: str) -> str:
    """Text that Plotly shows as it is, reading neither tags nor `%{...}` in it."""
    return html.escape(text, quote=False).replace("%{", "&#37;{")


def span_of(*values: Floats | Sequence[float], margin: float = 0.06) -> Span:
    """A range that holds all the finite values, with some room around them."""
    numbers = np.concatenate([np.ravel(part) for part in values])
    numbers = numbers[np.isfinite(numbers)]
    low, high = float(numbers.min()), float(numbers.max())
    room = margin * (high - low) or 0.5 * abs(low) or 1.0
    return low - room, high + room


def feature_span(task: Task, feature: int) -> Span:
    """Of the rows, and of the chosen student unless that would squeeze the rows into a corner."""
    values = task.dataset.X[:, feature]
    low, high = span_of(values, margin=0.1)
    chosen = task.in_view[feature] if task.in_view else low
    beyond = max(low - chosen, chosen - high) / (high - low)
    low, high = span_of(values, [chosen], margin=0.1) if 0 < beyond <= FARTHEST_STUDENT else (low, high)
    if feature in task.positive:
        low = max(low, float(min(values.min(), chosen if task.in_view else np.inf)) / 2)
    return low, high


def axis(title: str, span: Span, **more: Any) -> dict[str, Any]:
    titled = {"title": {"text": literal(short(title, 48))}} if title else {}  # even an empty one takes room
    return {**titled, "range": list(span), "type": "linear", **more}


def height_for(lanes: int) -> int:
    """In pixels, so that each has room for its name."""
    return max(100, 15 * lanes)


def ticks(values: Sequence[float] | Floats, names: Sequence[str], length: int = 18) -> dict[str, Any]:
    return {"tickvals": list(values), "ticktext": list(map(literal, told_apart(names, length)))}


def layout(x: dict[str, Any], y: dict[str, Any], **more: Any) -> dict[str, Any]:
    # The user's zoom lasts for as long as the axes mean the same.
    across, up = (side.get("title", {}).get("text", "") for side in (x, y))
    meaning = f"{across}/{up}/{y['type']}"
    return {"template": _TEMPLATE, "showlegend": False, "xaxis": x, "yaxis": y, "uirevision": meaning, **more}


def _scatter(x: Coordinates, y: Coordinates, name: Text | str, **more: Any) -> Trace:
    """Plotly shows the name when hovering, and in a saved image's legend."""
    plain = name if isinstance(name, str) else ""
    named = {"name": literal(short(plain, 44)), "showlegend": bool(plain)}
    return {"type": "scatter", "x": x, "y": y, "hoverinfo": "skip", **named, **more}


def line(x: Coordinates, y: Coordinates, stroke: Stroke = MAIN, name: Text | str = "", **more: Any) -> Trace:
    """Its name stands beside it."""
    drawn = {"color": stroke.colour, "dash": stroke.dash, "width": stroke.width}
    return _scatter(x, y, name, mode="lines", line=drawn, **{"label": name, **more})


def area(x: Coordinates, y: Coordinates, colour: str, name: str = "", **more: Any) -> Trace:
    """Its name stands in the key."""
    return _scatter(
        x, y, name, mode="lines", line={"width": 0}, fill="toself", fillcolor=colour, key=name, **more
    )


def dots(x: Coordinates, y: Coordinates, look: Look, name: str = "", size: float = 10, **more: Any) -> Trace:
    """Their name stands in the key. A single one can have a `label` instead."""
    # Hollow markers are all outline; the many small ones of a crowd draw faster with none.
    outline = min(2.0, size / 5) if look.symbol.endswith("-open") else float(size >= 8)
    marker = {"color": look.colour, "symbol": look.symbol, "size": size}
    marker["line"] = {"color": "paper", "width": outline}
    return _scatter(x, y, name, mode="markers", marker=marker, **{"key": name, **more})


def knob(x: Coordinates, y: Coordinates, colour: str, what: str, **more: Any) -> Trace:
    """Whatever can be dragged is ringed like this."""
    drawn = dots(x, y, Look("paper", "circle"), size=14, meta=what, **more)
    return drawn | {"marker": drawn["marker"] | {"line": {"color": colour, "width": 4}}}


def captions(
    x: Coordinates, y: Coordinates, texts: Sequence[object], position: str = "middle right", size: float = 15
) -> Trace:
    return _scatter(x, y, "", mode="text", text=list(texts), textposition=position, textfont={"size": size})


def columns(*parts: Floats | float) -> Moving:
    """A few points' coordinates, from one value (or one for each frame) for each point."""
    return Moving(np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, parts))))


def segments(starts: Floats, ends: Floats) -> Moving:
    """One coordinate of many separate strokes, from (frames, strokes) or (strokes,) ends."""
    starts, ends = np.broadcast_arrays(np.atleast_2d(starts), ends)
    return Moving(np.stack([starts, ends, np.full_like(ends, np.nan, float)], axis=-1).reshape(len(ends), -1))


def rule(at: float, span: Span, name: Text | str = "", stroke: Stroke = GUIDE) -> Trace:
    """A level line across the chart."""
    return line(list(span), [at, at], stroke, name, label_at=0)


def trail(x: Floats, y: Floats, stroke: Stroke = MAIN, name: str = "") -> list[Trace]:
    """The way so far, with a dot at the current frame."""
    tip = dots(Trail(x, tip_only=True), Trail(y, tip_only=True), Look(stroke.colour, "circle"), size=11)
    return [line(Trail(x), Trail(y), replace(stroke, width=0.75 * stroke.width), name), tip]


def overlaid(figure: Figure, *traces: Trace) -> Figure:
    return replace(figure, data=[*figure.data, *traces])
