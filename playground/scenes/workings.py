"""Each optimiser's own arithmetic, on the way from the gradient to the step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Panel, Text, live
from playground.study.settings import Training

Entry = tuple[int, int]  # of the parameters: a score, and a column
Row = list[Text | str]


@dataclass(frozen=True, eq=False)
class Working:
    """The step is − factor × direction."""

    heading: str
    factor: float | Floats
    direction: Floats
    panels: Sequence[Panel] = ()


def workings(training: Training, updates: engine.Updates, entries: list[Entry], names: list[str]) -> Working:
    def cells(values: Floats) -> list[Floats]:
        return [values[:, score, column] for score, column in entries]

    def row(heading: str, values: Floats) -> Row:
        return [heading, *(live("{:.6g}", each) for each in cells(values))]

    def panel(title: Text | str, rows: list[Row], *lines: Text | str) -> list[Panel]:
        table: list[Row] = [["", *names], row("gradient g", updates.gradient), *rows]
        return [Panel("update-optimiser", title, table=table, lines=lines)]

    rate = float(training.rate)
    match updates.state_before, updates.state_after:
        case engine.MomentumState(old), engine.MomentumState(velocity):
            rows = [row("old v", old), row(f"v = {training.momentum:g} × old v + g", velocity)]
            note = "Slopes that agree build up the velocity v, and slopes that alternate cancel."
            return Working("− α × v", rate, velocity, panel("Momentum", rows, note))
        case engine.AdamState() as old, engine.AdamState() as new:
            rows = [
                row("old m", old.mean),
                row("m = 0.9 × old m + 0.1 × g", new.mean),
                row("old v", old.square),
                row("v = 0.999 × old v + 0.001 × g²", new.square),
                row("m̂ = m ÷ (1 − 0.9ᵗ)", new.corrected_mean),
                row("v̂ = v ÷ (1 − 0.999ᵗ)", new.corrected_square),
            ]
            title = live("Adam, at step t = {:d}", new.steps)
            note = "Each slope is divided by its own usual size. ε is 0.00000001."
            return Working("− α × m̂ ÷ (√v̂ + ε)", rate, new.direction, panel(title, rows, note))
        case _, engine.NewtonState(hessian, step, halvings):
            count, rows = step[0].size, []
            if len(entries) == count and hessian.size:
                rows = [
                    row(f"Hessian H, row {name}", hessian[:, at].reshape(step.shape))
                    for at, name in enumerate(names)
                ]
            note = f"H holds {count:,} × {count:,} curvatures. s solves H s = g, unless they all but vanish."
            halved = live("A step that would lead uphill is halved. Halvings here: {:d}.", halvings)
            made = panel("Newton's method", [*rows, row("full step s", step)], note, halved)
            return Working("− share × s", np.ldexp(1.0, -np.asarray(halvings)), step, made)
    return Working("− α × gradient", rate, updates.gradient)
