"""A loss over two parameters, as contours and in 3-D, with the paths that descent takes on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.engine import Floats
from playground.player import Figure, Trace, Trail, live
from playground.scenes.style import (
    ACCENT,
    Look,
    Span,
    Stroke,
    axis,
    dots,
    knob,
    layout,
    literal,
    ticks,
    trail,
)
from playground.study.task import short

GRID = 48
FARTHEST = 50  # chart widths
SHADES = [[0, "#fdd23c"], [0.5, "#3cb4aa"], [1, "#5a50c8"]]
OPTIMUM = Look(ACCENT, "star")


@dataclass(frozen=True, eq=False)
class Path:
    x: Floats
    y: Floats
    height: Floats
    name: str
    stroke: Stroke


@dataclass(frozen=True, eq=False)
class Terrain:
    across: Floats
    up: Floats
    values: Floats  # (up, across)
    names: tuple[str, str, str]  # of the two parameters and of the loss
    optimum: tuple[float, float, float] | None = None

    @property
    def spans(self) -> tuple[Span, Span]:
        return (self.across[0], self.across[-1]), (self.up[0], self.up[-1])

    def relief(self, loss: Floats | float) -> Floats:
        """Shade on a logarithmic scale from the lowest point, which opens out the valley's floor."""
        floor = min(self.values.min(), self.optimum[2] if self.optimum else np.inf)
        rise = (np.median(self.values) - floor) / 40 or 1.0
        return np.asarray(np.log1p(np.maximum(loss - floor, 0) / rise))

    def scale(self) -> dict[str, Any]:
        """Ticks at even shades, labelled with the true loss."""
        order = np.sort(self.values, axis=None)
        heights = self.relief(order)
        levels = np.interp(np.linspace(heights[0], heights[-1], 5)[[0, 2, 3, 4]], heights, order)
        return {"tickvals": self.relief(levels), "ticktext": [f"{level:.3g}" for level in levels]}


def contour_chart(terrain: Terrain, paths: Sequence[Path], click: str = "") -> Figure:
    """With a `click`, the first path's tip can be dragged too."""
    marks: list[Trace] = [
        {
            "type": "contour",
            **_field(terrain),
            "customdata": terrain.values,
            "hovertemplate": "(%{x:.4g}, %{y:.4g}): %{customdata:.4g}<extra></extra>",
            "colorscale": SHADES,
            "opacity": 0.55,  # so that one scale suits both themes, and a path stands out on either
            "ncontours": 14,
            "line": {"color": "muted", "width": 0.5},
            "colorbar": {
                "thickness": 6,
                "outlinewidth": 0,
                "xpad": 0,
                "ypad": 4,
                "tickfont": {"size": 11},
                **terrain.scale(),
            },
        }
    ]
    # Paths often share a valley. So the dashed ones lie on the solid one, and no line hides a point.
    ways, tips = zip(*(trail(*_near(terrain, path), path.stroke, path.name) for path in paths), strict=True)
    marks += ways
    if terrain.optimum:
        marks.append(
            dots(terrain.optimum[:1], terrain.optimum[1:2], OPTIMUM, "optimum", 16, key="", label="optimum")
        )
    held = knob(tips[0]["x"], tips[0]["y"], paths[0].stroke.colour, "start") if click else tips[0]
    marks += [*reversed(tips[1:]), held]
    across, up = terrain.spans
    frame = layout(
        _parameter_axis(terrain.names[0], across, 40, showgrid=False),
        _parameter_axis(terrain.names[1], up, 18, showgrid=False),
    )
    frame["margin"] = {"r": 46}
    template = "The {} over {} and {}. Descent is at {:.4g}, {:.4g}."
    description = live(template, terrain.names[2], *terrain.names[:2], paths[0].x, paths[0].y)
    return Figure(marks, frame, description, name="2D", click=click)


def solid_chart(terrain: Terrain, paths: Sequence[Path], flat: Figure) -> Figure:
    solid = {"colorscale": SHADES, "showscale": False, "hoverinfo": "skip", "opacity": 0.7}
    heights = {"z": terrain.values, "surfacecolor": terrain.relief(terrain.values)}
    marks: list[Trace] = [{"type": "surface", **_field(terrain), **heights, **solid}]
    if terrain.optimum:
        x, y, loss = terrain.optimum
        marker = {"color": ACCENT, "symbol": "diamond", "size": 7}
        marks.append(_in_space(([x], [y], [loss]), "optimum", mode="markers", marker=marker))
    across, up = terrain.spans
    for path in paths:
        way = *_near(terrain, path), path.height
        drawn = {"color": path.stroke.colour, "width": 6}
        marks.append(_in_space(map(Trail, way), path.name, mode="lines", line=drawn))
        tip = [Trail(values, tip_only=True) for values in way]
        marks.append(_in_space(tip, "", mode="markers", marker={"color": path.stroke.colour, "size": 7}))
    walls = {"gridcolor": "muted", "showspikes": False, "tickfont": {"size": 11}}
    tall = 0.0, float(terrain.values.max()) or 1.0
    space: dict[str, Any] = {
        "xaxis": _parameter_axis(terrain.names[0], across, 18, **_inner_ticks(across), **walls),
        "yaxis": _parameter_axis(terrain.names[1], up, 18, **_inner_ticks(up), **walls),
        "zaxis": axis(terrain.names[2], tall, **_inner_ticks(tall), **walls),
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": 0.7},
        "camera": {"eye": {"x": 1.25, "y": -1.75, "z": 0.95}, "center": {"x": 0, "y": 0, "z": -0.2}},
    }
    for name in ("xaxis", "yaxis", "zaxis"):
        space[name]["title"]["font"] = space[name]["title"].get("font", {}) | {"size": 12}
    frame = {key: flat.layout[key] for key in ("template", "uirevision")}
    frame |= {"scene": space, "margin": dict.fromkeys("lrtb", 0), "showlegend": len(paths) > 1}
    return Figure(marks, frame, flat.description, name="3D")


def _inner_ticks(span: Span) -> dict[str, Any]:
    """Up to four round values, away from the corners, where two axes' labels would meet."""
    low, high = np.interp([0.12, 0.88], (0, 1), span)
    steps = 10 ** np.floor(np.log10(high - low)) * np.array([0.5, 1, 2, 5])
    choices = (step * np.arange(np.ceil(low / step), np.floor(high / step) + 1) for step in steps)
    values = next(each for each in choices if len(each) <= 4)
    return ticks(values, [f"{value + 0.0:.6g}".replace("-", "−") for value in values])


def _parameter_axis(name: str, span: Span, room: int, **more: Any) -> dict[str, Any]:
    """In the colour of w or b. A name longer than `room` is shortened, with its class on a second line."""
    start, bracket, end = name.rpartition(" (")
    lines = [start, f"({end}"] if bracket and end.endswith(")") and len(name) > room else [name]
    title = "<br>".join(literal(short(line, room)) for line in lines)
    return axis(name, span, **more) | {"title": {"text": f"<b>{title}</b>", "font": {"color": name[0]}}}


def _field(terrain: Terrain) -> dict[str, Floats]:
    return {"x": terrain.across, "y": terrain.up, "z": terrain.relief(terrain.values)}


def _in_space(point: Iterable[object], name: str, **more: Any) -> Trace:
    x, y, z = point
    named = {"name": literal(name), "showlegend": bool(name)}
    return {"type": "scatter3d", "x": x, "y": y, "z": z, "hoverinfo": "skip", **named, **more}


def _near(terrain: Terrain, path: Path) -> tuple[Floats, Floats]:
    """A diverging path is left out where it is so far off the chart that a browser could not draw it."""
    spans = np.array(terrain.spans)
    points = np.array([path.x, path.y])
    charts_away = (np.abs(points - spans.mean(axis=1, keepdims=True)) / np.diff(spans)).max(axis=0)
    x, y = np.where(charts_away > FARTHEST, np.nan, points)
    return x, y
