"""“This update, in numbers”: one real update for each frame, to be checked with a calculator."""

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.engine.training import ROWS_SHOWN, SHORT_BATCH
from playground.player import Choice, Panel, Text, joined, live
from playground.scenes.charts.bars import bracketed
from playground.scenes.film import Film, Track
from playground.scenes.workings import Entry, workings
from playground.study.task import Task

MOST_FEATURES = 2
MOST_CLASSES = 3
SUBSCRIPTS = "₁₂"

Column = tuple[str, list[Text]]


def update_panels(film: Film) -> list[Panel]:
    track, updates = film.tracks[0], film.updates
    if updates is None:
        return []
    task = track.trial.task
    noun = "row" if task.counts is None else "case"
    which: Text | str = f"all {task.cases:,} {noun}s"
    if updates.count > 1:
        which = live(
            "{} {:d} of {:,}",
            noun if track.trial.training.batch == 1 else "batch",
            updates.position,
            updates.count,
        )
    shown = min(updates.size if updates.size <= SHORT_BATCH else ROWS_SHOWN, updates.rows.shape[1])
    part = f" (the first {shown} rows shown)" if shown < updates.size else ""
    tense = Choice(["This update", "The coming update"], film.timeline.values == 0)
    title = live("{}, in numbers: epoch {:d}, {}{}", tense, updates.epoch, which, part)
    columns = [*range(min(task.width, MOST_FEATURES)), task.width]
    entries = [(score, column) for score in range(min(task.shape[0], MOST_CLASSES)) for column in columns]
    return [_rows_panel(track, updates, shown, title), *_step_panels(track, updates, entries)]


def _rows_panel(track: Track, updates: engine.Updates, shown: int, title: Text) -> Panel:
    task, scaling, rows = track.trial.task, track.trial.run.scaling, updates.rows[:, :shown]
    filled = np.where(rows < 0, np.nan, 1.0)  # an epoch's last batch may be short
    x = scaling.apply(task.X[rows.ravel()]).reshape(*rows.shape, -1) * filled[..., None]
    y, symbols = task.y[rows], _feature_symbols(task)
    z = x @ updates.before[..., :-1].swapaxes(1, 2) + updates.before[:, None, :, -1]
    numbered = "line" if task.dataset.features[0].source else "row"  # as in the Data page's table
    table: list[Column] = [(numbered, _cells(task.dataset.row_ids[task.training_rows[rows]] * filled, "d"))]
    weights, pull = np.ones(1), "(p − y)"
    if updates.weights is not None:
        weights, pull = updates.weights[:, :shown] * filled, "weight·(p − y)"
        table.append(("weight", _cells(weights, ".6g")))
    table += [(symbol, _cells(x[..., j], ".6g")) for j, symbol in enumerate(symbols)]
    if task.binary:
        p = engine.sigmoid(z[..., 0])
        table += [
            ("y", _cells(y * filled, "d")),
            ("z", _cells(z[..., 0])),
            ("p", _cells(p)),
            ("p − y", _cells(p - y)),
        ]
        table += [
            (f"{pull}·{symbol}", _cells(weights * (p - y) * x[..., j])) for j, symbol in enumerate(symbols)
        ]
    else:
        p, labels = engine.softmax(z), np.where(rows < 0, len(task.classes), y)
        table.append(("class", [live("{}", Choice([*task.classes, ""], each)) for each in labels.T]))
        for k, name in enumerate(task.classes[:MOST_CLASSES]):
            error = p[..., k] - (y == k)
            table += [(f"z {name}", _cells(z[..., k])), ("p", _cells(p[..., k])), ("p − y", _cells(error))]
            table.append((f"{pull}·{symbols[0]}", _cells(weights * error * x[..., 0])))
    headings, cells = zip(*table, strict=True)
    return Panel(
        "update-rows", title, table=[headings, *zip(*cells, strict=True)], lines=_key(track, symbols)
    )


def _step_panels(track: Track, updates: engine.Updates, entries: list[Entry]) -> list[Panel]:
    task, training = track.trial.task, track.trial.training
    names = [task.parameter_name(score * (task.width + 1) + column) for score, column in entries]
    working = workings(training, updates, entries, names)
    table: list[list[Text | str]] = [["", "old", working.heading, "= new"]]
    for name, (score, column) in zip(names, entries, strict=True):
        old, direction, new = (
            part[:, score, column] for part in (updates.before, working.direction, updates.after)
        )
        step = live("− {:.6g} × {}", working.factor, bracketed(direction))
        table.append([name, live("{:.6g}", old), step, live("= {:.6g}", new)])
    total = task.shape[0] * task.shape[1]
    title = "The step" + (f" ({len(entries)} of {total:,} parameters)" if len(entries) < total else "")
    lines = [_gradient_rule(track, updates), *_conversion(track, updates)]
    return [*working.panels, Panel("update-weights", title, table=table, lines=lines)]


def _gradient_rule(track: Track, updates: engine.Updates) -> Text:
    l2 = track.trial.training.l2
    penalty = f", plus λw with λ = {l2:g}" if l2 else ""
    pull = "(p − y)" if updates.weights is None else "weight·(p − y)"
    pooled = "the mean over {:d} rows of " if updates.weights is None else "1/{:d} of the sum of "
    mean = live(pooled, updates.cases) if updates.size > 1 or updates.cases.max() > 1 else ""
    return live("The gradient of w is {}{}·x{}; that of b is {}{}.", mean, pull, penalty, mean, pull)


def _conversion(track: Track, updates: engine.Updates) -> list[Text | str]:
    task, scaling = track.trial.task, track.trial.run.scaling
    if not track.trial.training.standardize:
        return []
    if task.shape != (1, 2):
        return ["In the data's units, each w is divided by its feature's deviation, and b loses w × mean."]
    w, b = scaling.to_data_units(updates.after)[:, 0].T
    template = "In the data's units: w = new w ÷ {:.6g} = {:.6g}, and b = new b − w × {} = {:.6g}."
    return [live(template, float(scaling.scale[0]), w, bracketed(scaling.mean), b)]


def _feature_symbols(task: Task) -> list[str]:
    return ["x"] if task.width == 1 else [f"x{mark}" for mark in SUBSCRIPTS[:MOST_FEATURES]]


def _key(track: Track, symbols: list[str]) -> list[Text | str]:
    """What each x stands for, with the conversion if descent sees it standardised."""
    task, scaling = track.trial.task, track.trial.run.scaling
    meanings = []
    for j, symbol in enumerate(symbols):
        scaled = live(
            "({} {:+.6g}) ÷ {:.6g}", task.features[j], -float(scaling.mean[j]), float(scaling.scale[j])
        )
        meanings.append(
            live("{} = {}", symbol, scaled if track.trial.training.standardize else task.features[j])
        )
    others = task.width - len(symbols)
    rest = f"; z also uses {others} more feature{'s' * (others > 1)}" if others else ""
    return [live("{}{}. z and p come from the old weights.", joined(meanings, "; "), rest)]


def _cells(values: Floats | engine.Ints, spec: str = ".4f") -> list[Text]:
    return [live(f"{{:?{spec}}}", row) for row in values.T]
