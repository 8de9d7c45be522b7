"""The loss surface of a training page, and where each run lies on it."""

from dataclasses import replace

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Panel
from playground.scenes.charts.progress import same_objective
from playground.scenes.charts.surface import GRID, Path, Terrain, contour_chart, solid_chart
from playground.scenes.film import Film
from playground.scenes.run_names import objective_name
from playground.study.plane import Slice
from playground.study.task import Task


def surface_panel(film: Film, plane: Slice) -> Panel:
    trial, anchor = plane.trial, plane.anchor
    task, scaling = trial.task, trial.run.scaling
    sliced = anchor.size > 2
    paths, notes = _paths(film, plane, "path, projected" if sliced else "")
    entries = divmod(plane.axes[0], task.width + 1), divmod(plane.axes[1], task.width + 1)
    sizes = [_usual_size(task, scaling, column) for _, column in entries]
    centre = [float(anchor.flat[index]) for index in plane.axes]
    across = _grid(centre[0], sizes[0], [path.x for path in paths])
    up = _grid(centre[1], sizes[1], [path.y for path in paths])
    surface = engine.surface(
        task.X,
        task.y,
        anchor,
        entries,
        across,
        up,
        trial.training.l2,
        scaling=scaling,
        l1=trial.training.l1,
        counts=task.counts,
        class_weight=trial.training.class_weight,
    )

    first, second = (task.parameter_name(index) for index in plane.axes)
    quantity = objective_name(trial.training)
    optimum = None if trial.best.separated else (centre[0], centre[1], trial.best.objective)
    terrain = Terrain(across, up, surface.values, (first, second, quantity), optimum)
    title = "Loss surface"
    if sliced:
        title += ", sliced at the " + ("last epoch" if trial.best.separated else "optimum")
    if trial.training.standardize:
        notes.insert(0, "Axes are for standardised features.")
    if not all(grid[0] <= way[-1] <= grid[-1] for grid, way in ((across, paths[0].x), (up, paths[0].y))):
        notes.append("The path ends off the chart.")
    if surface.error:
        notes.append(f"Heights are approximate, to within about {surface.error:.1g}.")
    # The other charts name the runs too, and this one has little room.
    flat = contour_chart(
        terrain, paths if len(paths) <= 2 else [replace(path, name="") for path in paths], "StartAt"
    )
    return Panel(
        "surface", title, [flat, solid_chart(terrain, paths, flat)], lines=[" ".join(notes)] if notes else []
    )


def _paths(film: Film, plane: Slice, plain_name: str) -> tuple[list[Path], list[str]]:
    paths, left_out = [], []
    for index, track in enumerate(film.tracks):
        series = track.series
        if not same_objective(film, index):
            left_out.append(series.name)
            continue
        converted = track.trial.training.standardize != plane.trial.training.standardize
        steps = plane.trial.run.scaling.to_descent_units(series.parameters) if converted else track.descent
        x, y = steps.reshape(len(steps), -1)[:, list(plane.axes)].T
        name = series.name + (" (converted)" if converted else "") or plain_name
        paths.append(Path(x, y, track.objective, name, series.stroke))
    notes = ["Paths are projections."] if len(film.tracks) > 1 and plane.anchor.size > 2 else []
    return paths, notes + (
        [f"Not drawn, as it descends another surface: {'; '.join(left_out)}."] if left_out else []
    )


def _usual_size(task: Task, scaling: engine.Scaling, column: int) -> float:
    """The root mean square of an input, as descent sees it."""
    if column == task.width:
        return 1.0
    scaled = (task.X[:, column] - scaling.mean[column]) / scaling.scale[column]
    return float(np.sqrt(np.average(scaled**2, weights=task.counts)))


def _grid(centre: float, feature_size: float, paths: list[Floats]) -> Floats:
    """Around zero and the anchor, so that the map holds still; it grows only for a path that leaves it."""
    room = max(0.6 * abs(centre), 1.5 / (feature_size or 1.0))
    low, high = min(0.0, centre) - room, max(0.0, centre) + room
    width = high - low
    starts = np.array([path[0] for path in paths])
    visited = np.concatenate([starts, *(np.clip(path, low - width, high + width) for path in paths)])
    margin = 0.05 * np.ptp(np.append(visited, [low, high]))
    low = visited.min() - margin if visited.min() < low else low
    high = visited.max() + margin if visited.max() > high else high
    return np.linspace(low, high, GRID)
