"""How much one run may ask of a shared server."""

from playground.engine.objective import score_count

MAX_EPOCHS = 100_000
MAX_HISTORY_BYTES = 1_000_000_000  # what `train` refuses from anyone
MAX_PARAMETERS = 3000  # of an exact fit, whose Hessian holds the square of this many numbers

APP_SECONDS = 10.0
APP_HISTORY_BYTES = 48_000_000

PLAIN_FLOAT_FEATURES = 50  # up to here, a single row is quicker in plain Python than in numpy


class LimitError(ValueError):
    """The job is too large. The message says what to reduce."""


def affordable_epochs(rows: int, features: int, classes: int, batch_size: int | None = None) -> int:
    """The most epochs that the app allows one run."""
    by_time = int(APP_SECONDS / epoch_seconds(rows, features, classes, batch_size))
    return min(MAX_EPOCHS, by_time, APP_HISTORY_BYTES // epoch_bytes(features, classes))


def check_work(rows: int, features: int, classes: int, epochs: int, batch_size: int | None = None) -> None:
    allowed = affordable_epochs(rows, features, classes, batch_size)
    if epochs > allowed:
        larger_batches_help = affordable_epochs(rows, features, classes) > allowed
        other = ", or update on more rows at once" if larger_batches_help else ""
        raise LimitError(
            f"{epochs:,} epochs on {rows:,} rows are more than one run may take. "
            f"Reduce the epochs to {allowed:,}{other}."
        )


def check_history(features: int, classes: int, epochs: int) -> None:
    allowed = min(MAX_EPOCHS, MAX_HISTORY_BYTES // epoch_bytes(features, classes))
    if epochs > allowed:
        raise LimitError(f"{epochs:,} epochs are too many to record. Reduce the epochs to {allowed:,}.")


def check_parameters(features: int, classes: int) -> None:
    count = score_count(classes) * (features + 1)
    if count > MAX_PARAMETERS:
        raise LimitError(
            f"An exact fit takes up to {MAX_PARAMETERS:,} parameters, not {count:,}. "
            "Reduce the features or classes."
        )


def epoch_bytes(features: int, classes: int) -> int:
    """Each epoch keeps theta, its last update's start, gradient and first rows, the loss and objective."""
    return 8 * (3 * score_count(classes) * (features + 1) + 6)


def on_plain_floats(features: int, classes: int, batch_size: int | None) -> bool:
    return batch_size == 1 and classes == 2 and features <= PLAIN_FLOAT_FEATURES


def epoch_seconds(rows: int, features: int, classes: int, batch_size: int | None) -> float:
    """A fixed model of one server core, not a measurement, so that a link is allowed or not everywhere."""
    scores = score_count(classes)
    one_pass = rows * (scores * (15 + 0.2 * features) + 0.7 * features) * 1e-9
    update = (15 if classes == 2 else 25) * 1e-6
    if batch_size is None or batch_size >= rows:
        return update + one_pass
    if on_plain_floats(features, classes, batch_size):
        update = (1 + 0.2 * features) * 1e-6
    return 10e-6 + update * -(-rows // batch_size) + 5 * one_pass
