"""Which slice of the objective a training page shows."""

from dataclasses import dataclass

import numpy as np

from playground.engine import Floats
from playground.study.task import Task
from playground.study.trial import Trial


@dataclass(frozen=True, eq=False)
class Slice:
    """A plane through the parameters, in the coordinates that descent uses."""

    trial: Trial
    axes: tuple[int, int]  # positions in the flattened parameters

    @property
    def anchor(self) -> Floats:
        """The optimum, or the last epoch if there is none."""
        run, best = self.trial.run, self.trial.best
        if best.separated:
            return np.asarray(run.parameters[-1])
        if self.trial.task.binary:
            return best.parameters
        # Adding one vector to all classes changes nothing, so take the optimum that this run heads for.
        common = run.parameters[0].mean(axis=0)
        if self.trial.training.penalised:
            common[:-1] = 0
        return np.asarray(best.parameters + common)

    def start_at(self, x: float, y: float) -> tuple[float, ...]:
        """A point of the plane, as parameters in the data's units."""
        point = self.anchor.copy()
        point.flat[list(self.axes)] = x, y
        return tuple(float(f"{value:.6g}") for value in self.trial.run.scaling.to_data_units(point).flat)


def slice_axes(task: Task, across: int, up: int) -> tuple[int, int]:
    """The user's pick where it is valid, else the last score's first two weights, or its w and b."""
    count = task.shape[0] * task.shape[1]
    usual = [
        count - task.shape[1] + column
        for column in (*(range(task.width) if task.terms.curved else task.ranked), task.width)
    ]
    across = across if 0 <= across < count else usual[0]
    return across, next(index for index in (up, usual[1], usual[0]) if 0 <= index < count and index != across)
