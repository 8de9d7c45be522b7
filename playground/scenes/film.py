"""Runs on one timeline: which epochs get a frame, and each run's state in them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground import engine
from playground.engine import Floats, Ints
from playground.scenes.run_names import run_names
from playground.scenes.style import MAIN, RIVALS, Stroke
from playground.study.trial import Progress, Trial

MOST_FRAMES = 1000
LONGEST_NAME = 24


@dataclass(frozen=True, eq=False)
class Series:
    """A model that changes from frame to frame."""

    parameters: Floats  # (frames, C, d + 1), in the data's units
    name: str = ""
    stroke: Stroke = MAIN


@dataclass(frozen=True, eq=False)
class Track:
    trial: Trial
    epochs: Ints  # a run that is shorter than the timeline rests on its last epoch
    series: Series

    @property
    def descent(self) -> Floats:
        """The parameters in the coordinates that descent uses."""
        return self.trial.run.parameters[self.epochs]


@dataclass(frozen=True, eq=False)
class Film:
    epochs: Ints
    tracks: Sequence[Track]  # the current run, then the pinned ones
    key: Sequence[str]  # what each run is, where its name is too long for a legend
    threshold: float
    accuracy: Floats
    held_loss: Floats | None
    held_accuracy: Floats | None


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
    epochs = framed_epochs(max(trial.run.epochs for trial in trials), wanted)
    names = run_names([trial.training for trial in trials])
    key = []
    if max(map(len, names)) > LONGEST_NAME:  # the legends would crowd out the charts
        tags = ["this run", *(f"pin {number}" for number in range(1, len(names)))]
        names, key = tags, [f"{tag}: {name}" for tag, name in zip(tags, names, strict=True)]
    tracks = []
    for trial, name, stroke in zip(trials, names, (MAIN, *RIVALS), strict=False):
        reached = np.minimum(epochs, trial.run.epochs)
        parameters = trial.run.scaling.to_data_units(trial.run.parameters[reached])
        tracks.append(Track(trial, reached, Series(parameters, name, stroke)))
    task, current = trials[0].task, tracks[0].series.parameters
    held = len(task.held_rows) > 0
    return Film(
        epochs,
        tracks,
        key,
        threshold,
        accuracy=engine.accuracies(current, task.X, task.y, threshold, progress=progress),
        held_loss=engine.mean_losses(current, *task.held, progress=progress) if held else None,
        held_accuracy=engine.accuracies(current, *task.held, threshold, progress=progress) if held else None,
    )
