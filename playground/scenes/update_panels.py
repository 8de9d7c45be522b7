"""“This update, in numbers”: one real update for each frame, to be checked with a calculator."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.engine.training import ROWS_SHOWN, SHORT_BATCH
from playground.player import Choice, Panel, Text, joined, live, tinted
from playground.scenes.charts.bars import bracketed, chance
from playground.scenes.film import Film, Track
from playground.scenes.workings import Entry, workings
from playground.study.inputs import numbering
from playground.study.task import Task

MOST_FEATURES = 2
MOST_CLASSES = 3
MOST_SOFTMAX_ROWS = 10  # each has many more numbers
L1_RULE = "L1 then moves each weight towards zero, and stops it there. The bias is left alone."
SUBSCRIPTS = "₁₂"


@dataclass(frozen=True, eq=False)
class Column:
    heading: Text | str
    values: Floats | engine.Ints  # (frames, rows); NaN where a batch is short
    spec: str = ".4f"
    mean: Floats | None = None  # over the whole batch, shown or not
    names: Sequence[str] = ()  # that the values pick from

    @property
    def cells(self) -> list[Text]:
        if self.names:
            return [live("{}", Choice(self.names, row)) for row in self.values.T]
        return [live(f"{{:?{self.spec}}}", row) for row in self.values.T]

    def rest(self, cases: engine.Ints) -> Text | str:
        return "" if self.mean is None else live("{:.4f}", self.mean * cases - np.nansum(self.values, axis=1))

    @property
    def footer(self) -> Text | str:
        return "" if self.mean is None else live("{:.6g}", self.mean)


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
    whole = updates.size <= (SHORT_BATCH if task.binary else MOST_SOFTMAX_ROWS)
    shown = min(updates.size if whole else ROWS_SHOWN, updates.rows.shape[1])
    tense = Choice(["This update", "The coming update"], film.timeline.values == 0)
    title = live("{}, in numbers: epoch {:d}, {}", tense, updates.epoch, which)
    columns = [*range(min(task.width, MOST_FEATURES)), task.width]
    entries = [(score, column) for score in range(min(task.shape[0], MOST_CLASSES)) for column in columns]
    return [*_step_panels(track, updates, entries, title), _rows_panel(track, updates, shown)]


def _rows_panel(track: Track, updates: engine.Updates, shown: int) -> Panel:
    task, scaling, rows = track.trial.task, track.trial.run.scaling, updates.rows[:, :shown]
    filled = np.where(rows < 0, np.nan, 1.0)  # an epoch's last batch may be short
    x = scaling.apply(task.X[rows.ravel()]).reshape(*rows.shape, -1) * filled[..., None]
    y, symbols = task.y[rows], _feature_symbols(task)
    z = x @ updates.before[..., :-1].swapaxes(1, 2) + updates.before[:, None, :, -1]
    table = [Column(numbering(task.dataset), task.dataset.row_ids[task.training_rows[rows]] * filled, "d")]
    weights = None if updates.weights is None else updates.weights[:, :shown] * filled
    if weights is not None:
        table.append(Column("weight", weights, ".6g"))
    table += [Column(symbol, x[..., j], ".6g") for j, symbol in enumerate(symbols)]
    is_weight = np.arange(task.width + 1) < task.width
    slopes = updates.gradient - track.trial.training.l2 * updates.before * is_weight  # less the penalty's

    def pulls(score: int, error: Floats, features: int) -> list[Column]:
        """Each one's mean is a slope of the loss."""
        pull, name = (error, "(p − y)") if weights is None else (weights * error, "weight·(p − y)")
        plain = [] if weights is None else [Column("p − y", error)]
        by_bias = Column(tinted("b", name if plain else "p − y"), pull, mean=slopes[:, score, -1])
        by_weight = (
            Column(tinted("w", f"{name}·{symbols[j]}"), pull * x[..., j], mean=slopes[:, score, j])
            for j in range(features)
        )
        return [*plain, by_bias, *by_weight]

    if task.binary:
        p = engine.sigmoid(z[..., 0])
        table += [Column("y", y * filled, "d"), Column("z", z[..., 0]), Column("p", chance(p), ".4p")]
        table += pulls(0, p - y, len(symbols))
    else:
        p = engine.softmax(z)
        table.append(Column("class", np.where(rows < 0, len(task.classes), y), names=[*task.classes, ""]))
        for k, name in enumerate(task.classes[:MOST_CLASSES]):
            table += [Column(f"z {name}", z[..., k]), Column("p", chance(p[..., k]), ".4p")]
            table += pulls(k, p[..., k] - (y == k), 1)
    lines = [[column.heading for column in table], *zip(*(column.cells for column in table), strict=True)]
    if ((rows >= 0).sum(axis=1) < np.minimum(updates.cases, updates.size)).any():
        lines.append(["the rest, summed", *(column.rest(updates.cases) for column in table[1:])])
    if updates.cases.max() > 1:
        lines.append([live("sum ÷ {:d}", updates.cases), *(column.footer for column in table[1:])])
    return Panel("update-rows", "The gradient, row by row", table=lines, lines=_key(track, symbols))


def _step_panels(track: Track, updates: engine.Updates, entries: list[Entry], title: Text) -> list[Panel]:
    task, training = track.trial.task, track.trial.training
    names = [task.parameter_name(score * (task.width + 1) + column) for score, column in entries]
    working, sparse = workings(training, updates, entries, names), updates.shrink is not None
    table: list[list[Text | str]] = [["", "old", working.heading, *["then towards 0 by"] * sparse, "= new"]]
    for name, (score, column) in zip(names, entries, strict=True):
        old, direction, new = (
            part[:, score, column] for part in (updates.before, working.direction, updates.after)
        )
        step = live("− {:.6g} × {}", working.factor, bracketed(direction))
        tint: Literal["w", "b"] = "b" if column == task.width else "w"
        shrink = [] if updates.shrink is None else [live("{:.6g}", updates.shrink[:, score, column])]
        table.append(
            [tinted(tint, name), live("{:.6g}", old), step, *shrink, tinted(tint, live("= {:.6g}", new))]
        )
    total = task.shape[0] * task.shape[1]
    title = live("{}{}", title, f" ({len(entries)} of {total:,} parameters)" if len(entries) < total else "")
    lines = [_gradient_rule(track, updates), *[L1_RULE] * sparse, *_conversion(track, updates)]
    return [Panel("update-weights", title, table=table, lines=lines), *working.panels]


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
            "({} {:+.6g}) ÷ {:.6g}", task.columns[j], -float(scaling.mean[j]), float(scaling.scale[j])
        )
        meanings.append(
            live("{} = {}", symbol, scaled if track.trial.training.standardize else task.columns[j])
        )
    others = task.width - len(symbols)
    rest = (
        f"; z also uses {others} more {'term' if task.terms.curved else 'feature'}{'s' * (others > 1)}"
        if others
        else ""
    )
    return [live("{}{}. z and p come from the old weights.", joined(meanings, "; "), rest)]
