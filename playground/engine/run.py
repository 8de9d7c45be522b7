"""The record of one run of gradient descent."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Floats, Ints
from playground.engine.model import Model
from playground.engine.scaling import Scaling

Start = Literal["zero", "random"] | Model


@dataclass(frozen=True, eq=False)
class Updates:
    """The last update of each of F epochs: after = before − learning rate · gradient."""

    rows: Ints  # (F, m): the first few rows of its batch
    size: int  # rows in its batch
    count: int  # updates in an epoch
    before: Floats  # (F, C, d+1), like the next two
    gradient: Floats  # with the penalty's share
    after: Floats


@dataclass(frozen=True, eq=False)
class Run:
    """Index e of each history is the state after e epochs, so index 0 is the start."""

    parameters: Floats  # (E+1, C, d+1), in descent's coordinates
    loss: Floats
    objective: Floats
    scaling: Scaling
    overflowed: bool  # it stopped early, at the last epoch whose numbers were finite
    last_updates: Updates  # of epochs 1 to E

    learning_rate: float
    requested_epochs: int
    batch_size: int | None
    shuffle: bool
    l2: float
    standardize: bool
    seed: int
    start: Start

    @property
    def epochs(self) -> int:
        """The number completed."""
        return len(self.loss) - 1

    def model(self, epoch: int = -1) -> Model:
        """The model after an epoch, in the data's own units."""
        return Model.from_parameters(self.scaling.to_data_units(self.parameters[epoch]))

    def updates(self, epochs: ArrayLike) -> Updates:
        """The last update of each of these epochs."""
        at = np.asarray(epochs, dtype=np.intp) - 1
        if np.any((at < 0) | (at >= self.epochs)):
            raise ValueError(f"Only epochs 1 to {self.epochs} have an update.")
        last = self.last_updates
        return Updates(
            last.rows[at], last.size, last.count, last.before[at], last.gradient[at], last.after[at]
        )
