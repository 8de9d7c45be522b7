"""How much one run may ask of a shared server."""

from playground.engine.fast import suits_plain_floats
from playground.engine.objective import score_count
from playground.engine.optimisers import OPTIMIZERS, Optimizer

MAX_EPOCHS = 100_000
MAX_HISTORY_BYTES = 1_000_000_000  # what `train` refuses from anyone
MAX_PARAMETERS = 3000  # for Newton's method, whose Hessian holds the square of this many numbers
MAX_CASES = 5_000_000  # that batches and hold-outs will draw one by one from counted rows
HESSIAN_KEPT = 16  # the most parameters for which a run records Newton's Hessian

APP_SECONDS = 10.0
APP_HISTORY_BYTES = 48_000_000


class LimitError(ValueError):
    """The job is too large. The message says what to reduce."""


def affordable_epochs(
    rows: int,
    features: int,
    classes: int,
    batch_size: int | None = None,
    *,
    optimizer: Optimizer = "descent",
    cases: int | None = None,
) -> int:
    """The most epochs that the app allows one run. `cases` is the total of the counts, if there are any."""
    check_optimizer(optimizer, cases or rows, batch_size)
    if optimizer == "newton" and score_count(classes) * (features + 1) > MAX_PARAMETERS:
        return 0
    if cases is not None and batch_size is not None and batch_size < cases:
        if cases > MAX_CASES:
            return 0
        rows = cases
    by_time = int(APP_SECONDS / epoch_seconds(rows, features, classes, batch_size, optimizer))
    return min(MAX_EPOCHS, by_time, APP_HISTORY_BYTES // epoch_bytes(features, classes, optimizer))


def check_work(
    rows: int,
    features: int,
    classes: int,
    epochs: int,
    batch_size: int | None = None,
    *,
    optimizer: Optimizer = "descent",
    cases: int | None = None,
) -> None:
    allowed = affordable_epochs(rows, features, classes, batch_size, optimizer=optimizer, cases=cases)
    if epochs <= allowed:
        return
    choices = [f"reduce the epochs to {allowed:,}"] if allowed else []
    if affordable_epochs(rows, features, classes, optimizer=optimizer) > allowed:
        choices.append("update on more rows at once" if allowed else "update on all rows at once")
    elif optimizer != "descent" and affordable_epochs(rows, features, classes) > allowed:
        choices.append("use plain descent")
    advice = ", or ".join(choices or ["use fewer rows or features"]).capitalize()
    raise LimitError(f"{epochs:,} epochs on {rows:,} rows are more than one run may take. {advice}.")


def check_optimizer(optimizer: object, cases: int, batch_size: int | None, l1: float = 0.0) -> None:
    if not (isinstance(optimizer, str) and optimizer in OPTIMIZERS):
        raise ValueError(f"optimizer must be one of {', '.join(map(repr, OPTIMIZERS))}, not {optimizer!r}.")
    if optimizer == "newton" and batch_size is not None and batch_size < cases:
        raise ValueError("Newton's method needs all rows at once. Set batch_size to None.")
    if optimizer == "newton" and l1:
        raise ValueError(
            "Newton's method needs a smooth objective, and L1 has a corner at zero. "
            "Use another optimiser, or L2."
        )


def check_history(features: int, classes: int, epochs: int, optimizer: Optimizer = "descent") -> None:
    allowed = min(MAX_EPOCHS, MAX_HISTORY_BYTES // epoch_bytes(features, classes, optimizer))
    if epochs > allowed:
        raise LimitError(f"{epochs:,} epochs are too many to record. Reduce the epochs to {allowed:,}.")


def check_replay(features: int, classes: int, optimizer: Optimizer, updates: int, rows_each: int) -> None:
    allowed = MAX_HISTORY_BYTES // (epoch_bytes(features, classes, optimizer) + 16 * rows_each)
    if updates > allowed:
        raise LimitError(f"{updates:,} updates are too many to record. Ask for {allowed:,} at a time.")


def check_parameters(features: int, classes: int) -> None:
    count = score_count(classes) * (features + 1)
    if count > MAX_PARAMETERS:
        raise LimitError(
            f"An exact fit or Newton's method takes up to {MAX_PARAMETERS:,} parameters, not {count:,}. "
            "Reduce the features or classes."
        )


def check_cases(cases: int, advice: str) -> None:
    if cases > MAX_CASES:
        raise LimitError(
            f"{cases:,} cases are too many to draw one by one; {MAX_CASES:,} is the most. {advice}"
        )


def epoch_bytes(features: int, classes: int, optimizer: Optimizer) -> int:
    """Each epoch keeps theta, its last update's start and gradient, two states, and a few numbers."""
    size = score_count(classes) * (features + 1)
    hessian = size**2 if size <= HESSIAN_KEPT else 0
    state = {"descent": 0, "momentum": size, "adam": 2 * size + 1, "newton": hessian + size + 1}[optimizer]
    return 8 * (3 * size + 2 * state + 6)


def epoch_seconds(
    rows: int, features: int, classes: int, batch_size: int | None, optimizer: Optimizer
) -> float:
    """A fixed model of one server core, not a measurement, so that a link is allowed or not everywhere."""
    scores, width = score_count(classes), features + 1
    size = scores * width
    one_pass = rows * (scores * (15 + 0.2 * features) + 0.7 * features) * 1e-9
    update = (15 if classes == 2 else 25) * 1e-6
    if optimizer == "newton":
        pairs = classes * (classes - 1) // 2
        hessian = pairs * (15e-6 + rows * (5 + width + 0.03 * width**2) * 1e-9)
        return 200e-6 + 5 * one_pass + hessian + (150 * size**2 + 0.2 * size**3) * 1e-9
    update += {"descent": 0, "momentum": 5e-6 + 2e-9 * size, "adam": 18e-6 + 10e-9 * size}[optimizer]
    if batch_size is None or batch_size >= rows:
        return update + one_pass
    if suits_plain_floats(features, classes, batch_size, optimizer):
        update = (1 + 0.2 * features) * 1e-6
    return 10e-6 + update * -(-rows // batch_size) + 5 * one_pass
