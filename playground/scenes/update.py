"""“This update, in numbers”: one real update for each epoch, to be checked with a calculator."""

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Choice, Panel, Text, joined, live
from playground.scenes.charts.bars import bracketed
from playground.scenes.film import Track
from playground.study.task import Task

MOST_FEATURES = 2
MOST_CLASSES = 3
SUBSCRIPTS = "₁₂"

Column = tuple[str, list[Text]]


def update_panels(track: Track) -> list[Panel]:
    trial = track.trial
    if trial.run.epochs == 0:
        return []
    # Nothing has happened yet at epoch 0, so that frame looks ahead to epoch 1.
    epochs = np.maximum(track.epochs, 1)
    updates = trial.run.updates(epochs)
    rows = len(trial.task.y)
    if updates.count == 1:
        which = f"all {rows:,} rows"
    elif trial.training.batch == 1:
        which = f"row {rows:,} of {rows:,}"
    else:
        which = f"batch {updates.count:,} of {updates.count:,}"
    shown = updates.rows.shape[1]
    which += f" (the first {shown} shown)" if shown < updates.size else ""
    tense = Choice(["This update", "The coming update"], track.epochs == 0)
    title = live("{}, in numbers: epoch {:d}, {}", tense, epochs, which)
    return [_rows_panel(track, updates, title), _weights_panel(track, updates)]


def _rows_panel(track: Track, updates: engine.Updates, title: Text) -> Panel:
    task, scaling = track.trial.task, track.trial.run.scaling
    x, y = scaling.apply(task.X[updates.rows.ravel()]).reshape(*updates.rows.shape, -1), task.y[updates.rows]
    z = x @ updates.before[..., :-1].swapaxes(1, 2) + updates.before[:, None, :, -1]
    symbols = _feature_symbols(task)
    table: list[Column] = [("row", _cells(task.training_rows[updates.rows] + 1, "d"))]
    table += [(symbol, _cells(x[..., j], ".6g")) for j, symbol in enumerate(symbols)]
    if task.binary:
        p = engine.sigmoid(z[..., 0])
        table += [("y", _cells(y, "d")), ("z", _cells(z[..., 0])), ("p", _cells(p)), ("p − y", _cells(p - y))]
        table += [(f"(p − y)·{symbol}", _cells((p - y) * x[..., j])) for j, symbol in enumerate(symbols)]
    else:
        p = engine.softmax(z)
        table.append(("class", [live("{}", Choice(task.classes, labels)) for labels in y.T]))
        for k, name in enumerate(task.classes[:MOST_CLASSES]):
            error = p[..., k] - (y == k)
            table += [(f"z {name}", _cells(z[..., k])), ("p", _cells(p[..., k])), ("p − y", _cells(error))]
            table.append((f"(p − y)·{symbols[0]}", _cells(error * x[..., 0])))
    headings, cells = zip(*table, strict=True)
    return Panel(
        "update-rows", title, table=[headings, *zip(*cells, strict=True)], lines=_key(track, symbols)
    )


def _weights_panel(track: Track, updates: engine.Updates) -> Panel:
    task, training = track.trial.task, track.trial.training
    table: list[list[Text | str]] = [["", "old", "− α × gradient", "= new"]]
    for score in range(min(task.shape[0], MOST_CLASSES)):
        for column in [*range(min(task.width, MOST_FEATURES)), task.width]:
            old, gradient, new = (
                part[:, score, column] for part in (updates.before, updates.gradient, updates.after)
            )
            step = live("− {:.6g} × {}", float(training.rate), bracketed(gradient))
            name = task.parameter_name(score * (task.width + 1) + column)
            table.append([name, live("{:.6g}", old), step, live("= {:.6g}", new)])
    mean = f"the mean over {updates.size:,} rows of " if updates.size > 1 else ""
    penalty = f", plus λw with λ = {training.l2:g}" if training.l2 > 0 else ""
    lines: list[Text | str] = [f"The gradient of w is {mean}(p − y)·x{penalty}; that of b is {mean}p − y."]
    if training.standardize and task.binary and task.width == 1:
        scaling, (w, b) = (
            track.trial.run.scaling,
            track.trial.run.scaling.to_data_units(updates.after)[:, 0].T,
        )
        template = "In the data's units: w = new w ÷ {:.6g} = {:.6g}, and b = new b − w × {} = {:.6g}."
        lines.append(live(template, float(scaling.scale[0]), w, bracketed(scaling.mean), b))
    elif training.standardize:
        lines.append(
            "In the data's units, each w is divided by its feature's deviation, and b loses w × mean."
        )
    total = task.shape[0] * task.shape[1]
    title = "The step" + (f" ({len(table) - 1} of {total:,} parameters)" if len(table) - 1 < total else "")
    return Panel("update-weights", title, table=table, lines=lines)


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
    rest = (
        f"; z also uses the other {task.width - len(symbols)} features" if task.width > len(symbols) else ""
    )
    return [live("{}{}. z and p come from the old weights.", joined(meanings, "; "), rest)]


def _cells(values: Floats | engine.Ints, spec: str = ".4f") -> list[Text]:
    return [live(f"{{:{spec}}}", row) for row in values.T]
