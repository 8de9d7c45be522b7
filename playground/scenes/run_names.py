"""What to call runs that share a chart: each by the settings in which they differ."""

from collections.abc import Mapping, Sequence

from playground.study.inputs import Input
from playground.study.settings import Training
from playground.study.terms import offered

SHORT_NAMES = {"descent": "descent", "momentum": "momentum", "adam": "Adam", "newton": "Newton"}
METHODS = SHORT_NAMES | {"descent": "gradient descent", "newton": "Newton's method"}
MOST_NUMBERS = 3  # of a chosen start


def run_names(trainings: Sequence[Training], inputs: Sequence[Input] = ()) -> list[str]:
    """With as few digits as tell different runs apart."""
    differing = [name for name in _phrases(Training(), set(), 0, {}) if len(_values(trainings, name)) > 1]
    starts = list({training.start for training in trainings if not isinstance(training.start, str)})
    shown, singles = _telling_entries(starts), offered(inputs) if "terms" in differing else {}
    for digits in range(3, 18):
        names = [
            ", ".join(_phrases(t, shown, digits, singles)[name] for name in differing if name not in t.unused)
            for t in trainings
        ]
        if len(set(names)) == len(set(trainings)):
            break
    return names


def _values(trainings: Sequence[Training], name: str) -> set[object]:
    return {getattr(training, name) for training in trainings if name not in training.unused}


def _telling_entries(starts: Sequence[tuple[float, ...]]) -> set[int]:
    """The first entry in which each two starts differ, and then the first that are not zero."""
    telling = {
        next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
        for position, one in enumerate(starts)
        for other in starts[:position]
    }
    used = sorted({at for start in starts for at, value in enumerate(start) if value})
    return telling | set([at for at in used if at not in telling][: max(MOST_NUMBERS - 1 - len(telling), 0)])


def _start_phrase(start: str | tuple[float, ...], shown: set[int], digits: int) -> str:
    if isinstance(start, str):
        return f"{start} start"
    whole = len(start) <= MOST_NUMBERS
    numbers = [f"{value:.{digits}g}" if whole or at in shown else "…" for at, value in enumerate(start)]
    kept = [text for at, text in enumerate(numbers) if text != "…" or numbers[at - 1 : at] != ["…"]]
    return f"from ({', '.join(kept)})" if any(start) else "from zeros"


def _phrases(training: Training, shown: set[int], digits: int, singles: Mapping[str, str]) -> dict[str, str]:
    typed = f".{max(digits, 6)}g"
    return {
        "degree": f"degree {training.degree}",
        "terms": "with " + ", ".join(singles.get(each, each) for each in training.terms)
        if training.terms
        else "no single terms",
        "centred": "centred" if training.centred else "uncentred",
        "optimizer": SHORT_NAMES[training.optimizer],
        "momentum": f"β = {training.momentum:{typed}}",
        "balanced": "balanced" if training.balanced else "unweighted",
        "rate": f"α = {training.rate:{typed}}",
        "epochs": f"{training.epochs:,} epochs",
        "batch": {0: "all rows", 1: "row by row"}.get(training.batch, f"batches of {training.batch}"),
        "shuffle": "shuffled" if training.shuffle else "in order",
        "seed": f"seed {training.seed}",
        "start": _start_phrase(training.start, shown, digits),
        "l2": f"λ = {training.l2:{typed}}" if training.l2 else "no L2",
        "l1": f"λ₁ = {training.l1:{typed}}" if training.l1 else "no L1",
        "standardize": "standardised" if training.standardize else "raw",
    }


def objective_name(training: Training) -> str:
    """What the run minimises."""
    if training.penalised:
        return "weighted loss + penalty" if training.balanced else "loss + penalty"
    return "weighted loss" if training.balanced else "log loss"
