"""Runs on one timeline: which epochs or updates get a frame, and each run's state in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.player import Timeline
from playground.scenes.run_names import run_names
from playground.scenes.style import MAIN, RIVALS, Stroke
from playground.study.settings import Training
from playground.study.task import Task
from playground.study.terms import Terms
from playground.study.trial import Progress, Trial

MOST_FRAMES = 1000
MOST_MARKED = 64  # of an update's rows
MOST_ROWS_REPLAYED = 1_000_000
LONGEST_NAME = 24


@dataclass(frozen=True, eq=False)
class Series:
    """A model that changes from frame to frame."""

    parameters: Floats  # (frames, C, d + 1), in the data's units
    name: str = ""
    stroke: Stroke = MAIN
    terms: Terms = field(default_factory=Terms)

    def scores(self, inputs: Floats) -> Floats:
        """(frames, rows, K), from rows of the data set's own columns."""
        return engine.class_scores(self.parameters, self.terms.of(inputs.reshape(len(inputs), -1)))

    def probabilities(self, inputs: Floats) -> Floats:
        return engine.softmax(self.scores(inputs))


@dataclass(frozen=True, eq=False)
class Track:
    trial: Trial
    series: Series
    descent: Floats  # the parameters in the coordinates that descent uses
    loss: Floats
    objective: Floats
    former: Floats  # the series' parameters one step before each frame
    rise: Floats  # of the objective in that step; NaN where it is not known
    length: int  # the frames until the run ends; it then rests on its last epoch
    held_loss: Floats | None = None


@dataclass(frozen=True, eq=False)
class Film:
    timeline: Timeline
    tracks: Sequence[Track]  # the current run, then the pinned ones
    key: Sequence[str]  # what each run is, where its name is too long for a label
    updates: engine.Updates | None  # the one that led to each frame; at the start, the one to come
    threshold: float
    accuracy: Floats
    held_accuracy: Floats | None

    @property
    def by_update(self) -> bool:
        return self.timeline.label == "update"


def framed_epochs(last: int, wanted: int | None = None) -> Ints:
    """Every epoch of a short run. A long one keeps its early epochs and the one that was asked for."""
    if last <= MOST_FRAMES:
        return np.arange(last + 1)
    early = MOST_FRAMES // 2
    late = np.geomspace(early, last, MOST_FRAMES - early + 1).round().astype(int)
    return np.unique([*range(early), *late, min(max(wanted or 0, 0), last)])


def film_of(
    trials: Sequence[Trial], threshold: float, wanted: int | None = None, progress: Progress = None
) -> Film:
    epochs, task, run = (
        framed_epochs(max(trial.run.epochs for trial in trials), wanted),
        trials[0].task,
        trials[0].run,
    )
    timeline = Timeline("epoch", epochs.astype(float), frames_per_second=120, slow_start=True, step=1)
    updates = None
    if run.epochs:
        updates = run.updates(np.unique(np.clip(epochs, 1, run.epochs)))
        if updates.count > 1:  # the start looks ahead to the very first
            updates = updates.merged(run.replay(task.X, task.y, 1, 1).first_rows(updates.rows.shape[1]))
        updates = _for_frames(updates, np.minimum(epochs, run.epochs) * updates.count)
    return _film(timeline, [_at_epochs(trial, epochs) for trial in trials], updates, threshold, progress)


def stretch_start(task: Task, training: Training, update: int) -> int:
    """A run has too many updates to send. Stretches overlap, so this one has frames on either side."""
    length, total = _stretch_length(training), training.epochs * -(-task.cases // training.batch)
    stride = length * 4 // 5
    return max(0, min(update - length // 10, total - 1) // stride * stride) if total > length else 0


def film_by_update(trials: Sequence[Trial], threshold: float, first: int, progress: Progress = None) -> Film:
    """Every update of one stretch, and elsewhere the ends of epochs. Pinned runs move once an epoch."""
    current, task, run = trials[0], trials[0].task, trials[0].run
    if not run.epochs:  # it overflowed at once
        return film_of(trials, threshold, progress=progress)
    first = min(first, run.total_updates - 1)
    last = min(first + _stretch_length(current.training), run.total_updates)
    ends = np.unique(
        [
            *np.geomspace(1, run.epochs, MOST_FRAMES // 5).round(),
            *np.linspace(1, run.epochs, MOST_FRAMES // 5).round(),
        ]
    )
    updates = (
        run.replay(task.X, task.y, max(first, 1), last)
        .first_rows(MOST_MARKED)
        .merged(run.updates(ends.astype(int)))
    )
    numbers = np.append(0, updates.number)
    updates = _for_frames(updates, numbers)
    descent = np.concatenate([run.parameters[:1], updates.after[1:]])
    series = Series(run.scaling.to_data_units(descent))
    loss, objective = engine.heights(task.X, task.y, run, descent, progress)
    rise = np.where(np.diff(numbers, prepend=0) == 1, np.diff(objective, prepend=0), np.nan)
    former = run.scaling.to_data_units(updates.before)
    track = Track(current, series, descent, loss, objective, former, rise, len(numbers))
    timeline = Timeline(
        "update", numbers.astype(float), 0, 30, True, 1, (first, last), per_epoch=updates.count
    )
    pinned = [_at_epochs(trial, numbers // updates.count) for trial in trials[1:]]
    return _film(timeline, [track, *pinned], updates, threshold, progress)


def _for_frames(updates: engine.Updates, numbers: Ints) -> engine.Updates:
    return updates[updates.number.searchsorted(numbers)]


def _stretch_length(training: Training) -> int:
    return min(MOST_FRAMES * 3 // 5, max(MOST_ROWS_REPLAYED // training.batch, 10))


def _at_epochs(trial: Trial, epochs: Ints) -> Track:
    run = trial.run
    reached = np.minimum(epochs, run.epochs)
    descent, length = run.parameters[reached], min(int(reached.searchsorted(run.epochs)) + 1, len(epochs))
    series = Series(run.scaling.to_data_units(descent))
    before = np.maximum(reached - 1, 0)
    former, rise = (
        run.scaling.to_data_units(run.parameters[before]),
        run.objective[reached] - run.objective[before],
    )
    return Track(trial, series, descent, run.loss[reached], run.objective[reached], former, rise, length)


def _film(
    timeline: Timeline,
    tracks: list[Track],
    updates: engine.Updates | None,
    threshold: float,
    progress: Progress,
) -> Film:
    names, key = run_names([track.trial.training for track in tracks], tracks[0].trial.task.inputs), []
    if max(map(len, names)) > LONGEST_NAME:  # the labels would crowd out the charts
        tags = ["this run", *(f"pin {number}" for number in range(1, len(names)))]
        names, key = tags, [f"{tag}: {name}" for tag, name in zip(tags, names, strict=True)]
    tracks = [
        replace(
            track,
            series=Series(track.series.parameters, name, stroke, track.trial.task.terms),
            held_loss=_held_loss(track, progress),
        )
        for track, name, stroke in zip(tracks, names, (MAIN, *RIVALS), strict=False)
    ]
    task, current = tracks[0].trial.task, tracks[0].series.parameters
    accuracy = engine.accuracies(current, task.X, task.y, threshold, progress, counts=task.counts)
    if not len(task.held_rows):
        return Film(timeline, tracks, key, updates, threshold, accuracy, None)
    held_accuracy = engine.accuracies(
        current, *task.held, threshold, progress, counts=task.counts_of(task.held_rows)
    )
    return Film(timeline, tracks, key, updates, threshold, accuracy, held_accuracy)


def _held_loss(track: Track, progress: Progress) -> Floats | None:
    task = track.trial.task
    if not len(task.held_rows):
        return None
    return engine.mean_losses(
        track.series.parameters, *task.held, progress, counts=task.counts_of(task.held_rows)
    )
