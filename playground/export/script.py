"""A run as a short numpy script that reproduces its numbers."""

import io
from string import Template

import numpy as np

from playground.data.arrow import pa, pa_csv
from playground.data.dataset import Dataset
from playground.engine import Floats, Ints, Model, Scaling, Start

# Only numbers and fixed words are substituted into the code. Names go in as string literals, at the end.
SCRIPT = Template('''\
"""Logistic regression by gradient descent, as run in Logistic Playground. It needs only numpy."""

import sys

import numpy as np

LEARNING_RATE = $learning_rate
EPOCHS = $epochs
BATCH_SIZE = $batch_size  # rows in each update
L2 = $l2
SEPARATED = $separated
${threshold}REFERENCE = $reference  # the class that coefficients are measured against


$formulas


def train(X, y):
    targets = $targets
$start
    for _ in range(EPOCHS):
        order = $order
        for first in range(0, len(y), BATCH_SIZE):
            rows = order[first : first + BATCH_SIZE]
            error = $activation(X[rows] @ w + b) - targets[rows]
            w = w - LEARNING_RATE * (X[rows].T @ error / len(rows) + L2 * w)
            b = b - LEARNING_RATE * error.mean(axis=0)
    return w, b


def report(title, w, b, X, y, held_out):
    print(title)
    for name, rows in [("training", ~held_out), ("held-out", held_out)]:
        if rows.any():
            z = X[rows] @ w + b
            print(f"  {name} loss: {log_loss(z, y[rows]):.10g}")
            print(f"  {name} accuracy: {np.mean($predicted == y[rows]):.10g}")
    for k in range(len(CLASSES)):
        if k != REFERENCE:
            print(f"  log-odds of {CLASSES[k]!r} against {CLASSES[REFERENCE]!r}")
            for name, value in zip([*FEATURES, "(intercept)"], [*w, b]):
                print(f"    {name!r}: {$coefficient:.10g}")


def main():
    table = np.loadtxt(DATA.splitlines(), delimiter=",", ndmin=2)
    X, y, held_out = table[:, :-2], table[:, -2].astype(int), table[:, -1] == 1
$scaling
    w, b = train(inputs, y[~held_out])
    report("Gradient descent", $in_data_units, X, y, held_out)

    if SEPARATED:
        print("These classes are separable, so no exact fit exists. Set L2 above 0 to get one.")
        return
    try:
        from sklearn.linear_model import LogisticRegression
    except ImportError:
        print("Install scikit-learn to see the exact fit as well.")
        return
    exact = LogisticRegression(solver="newton-cholesky", tol=1e-12, max_iter=1000)
    if hasattr(exact, "alpha"):  # scikit-learn 1.10 and later
        exact.set_params(alpha=L2 * len(inputs))
    else:
        exact.set_params(C=1 / (L2 * len(inputs)) if L2 else np.inf)
    exact.fit(inputs, y[~held_out])
    w, b = $exact
    report("Exact fit (scikit-learn)", $in_data_units, X, y, held_out)


FEATURES = $features
CLASSES = $classes
# Each line holds the features, the class's index, and 1 if the row is held out.
DATA = """\\
$data
"""

if __name__ == "__main__":
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that this console cannot show
    main()
''')

SIGMOID = {
    "formulas": """\
def sigmoid(z):
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-z))


def log_loss(z, y):
    return np.mean(np.logaddexp(0, np.where(y == 1, -z, z)))""",
    "activation": "sigmoid",
    "targets": "y",
    "predicted": "(sigmoid(z) >= THRESHOLD)",
    "coefficient": "value if k else -value",
    "exact": "exact.coef_[0], exact.intercept_[0]",
}

SOFTMAX = {
    "formulas": """\
def softmax(z):
    exponentials = np.exp(z - z.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def log_loss(z, y):
    return np.mean(np.logaddexp.reduce(z, axis=1) - z[np.arange(len(y)), y])""",
    "activation": "softmax",
    "targets": "np.eye(len(CLASSES))[y]  # one-hot",
    "predicted": "z.argmax(axis=1)",
    "coefficient": "value[k] - value[REFERENCE]",
    "exact": "exact.coef_.T, exact.intercept_",
}


def numpy_script(
    dataset: Dataset,
    training_rows: Ints,
    learning_rate: float = 0.1,
    epochs: int = 1000,
    batch_size: int | None = None,
    shuffle: bool = False,
    l2: float = 0.0,
    standardize: bool = False,
    seed: int = 0,
    start: Start = "zero",
    threshold: float = 0.5,
    reference: int = 0,
    separated: bool = False,
) -> str:
    """The script for `train` on these rows with these settings. The other rows are held out."""
    binary = len(dataset.class_names) == 2
    size = min(batch_size or len(training_rows), len(training_rows))
    shuffled = shuffle and size < len(training_rows)
    X = dataset.X[training_rows]
    scaling = Scaling.of(X, standardize)
    scaled = scaling_lines(X, scaling, standardize)
    del X  # it can be large
    setup = start_lines(start, scaling, binary, int(seed))
    if shuffled:
        setup += f"\n    random = np.random.RandomState({int(seed)})"
    return SCRIPT.substitute(
        SIGMOID if binary else SOFTMAX,
        learning_rate=repr(float(learning_rate)),
        epochs=int(epochs),
        batch_size=int(size),
        l2=repr(float(l2)),
        threshold=f"THRESHOLD = {float(threshold)!r}\n" if binary else "",
        reference=int(reference),
        separated="L2 == 0  # a penalty gives separable classes a best fit" if separated else "False",
        start=setup,
        order="random.permutation(len(y))" if shuffled else "np.arange(len(y))",
        scaling=scaled,
        in_data_units="(w.T / scale).T, b - (mean / scale) @ w" if standardize else "w, b",
        features=ascii([str(name) for name in dataset.feature_names]),
        classes=ascii([str(name) for name in dataset.class_names]),
        data=data_lines(dataset, training_rows),
    )


def start_lines(start: Start, scaling: Scaling, binary: bool, seed: int) -> str:
    if isinstance(start, Model):
        first = Model.from_parameters(scaling.to_descent_units(start.parameters))
        return f"    w, b = np.array({first.weights.tolist()}), np.array({np.asarray(first.bias).tolist()})"
    if start == "random":
        shape = "X.shape[1] + 1" if binary else "(len(CLASSES), X.shape[1] + 1)"
        return (
            f"    start = np.random.RandomState({seed}).standard_normal({shape}){'' if binary else '.T'}\n"
            "    w, b = start[:-1], start[-1]"
        )
    if binary:
        return "    w, b = np.zeros(X.shape[1]), 0.0"
    return "    w, b = np.zeros((X.shape[1], len(CLASSES))), np.zeros(len(CLASSES))"


def scaling_lines(X: Floats, scaling: Scaling, standardize: bool) -> str:
    if not standardize:
        return "    inputs = X[~held_out]"
    lines = ["    mean, scale = X[~held_out].mean(axis=0), X[~held_out].std(axis=0)"]
    for j in np.flatnonzero(~np.isclose([column.std() for column in X.T], scaling.scale, rtol=1e-9, atol=0)):
        values = f"{float(scaling.mean[j])!r}, {float(scaling.scale[j])!r}"
        lines.append(f"    mean[{j}], scale[{j}] = {values}  # too little spread to measure")
    return "\n".join([*lines, "    inputs = (X[~held_out] - mean) / scale"])


def data_lines(dataset: Dataset, training_rows: Ints) -> str:
    """The training rows in their order, then the others, with every digit."""
    held_out = np.setdiff1d(np.arange(len(dataset.y)), training_rows)
    rows = np.concatenate([training_rows, held_out])
    flags = (np.arange(len(rows)) >= len(training_rows)).astype(np.int8)
    columns = [*(column[rows] for column in dataset.X.T), dataset.y[rows], flags]
    file = io.BytesIO()
    table = pa.table(columns, [""] * len(columns))
    pa_csv.write_csv(table, file, pa_csv.WriteOptions(include_header=False))
    return file.getvalue().decode().rstrip()
