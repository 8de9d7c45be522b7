"""A run as a short numpy script that reproduces its numbers."""

import io

import numpy as np
from numpy.typing import ArrayLike

from playground.data.arrow import pa, pa_csv
from playground.data.dataset import Dataset
from playground.engine import ClassWeight, Floats, Ints, Model, Optimizer, Scaling, Start
from playground.engine.arrays import as_counts
from playground.engine.cases import check_class_weight
from playground.engine.limits import check_optimizer
from playground.engine.schedule import check_momentum
from playground.export import script_text as text

UNREACHED = "np.inf  # stands for 1, which no sigmoid reaches, though a float may round so"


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
    *,
    optimizer: Optimizer = "descent",
    momentum: float = 0.9,
    l1: float = 0.0,
    class_weight: ClassWeight = None,
    counts: ArrayLike | None = None,
) -> str:
    """The script for `train` on these rows with these settings. The other rows are held out.

    `counts` has a number for every row of the data set.
    """
    cases = as_counts(counts, len(dataset.y))
    trained, held = training_rows, np.delete(np.arange(len(dataset.y)), training_rows)
    if cases is not None:
        trained, held = trained[cases[trained] > 0], held[cases[held] > 0]
    own_cases = None if cases is None else cases[trained]
    total = len(trained) if own_cases is None else int(own_cases.sum())
    check_optimizer(optimizer, total, batch_size, l1)
    check_momentum(momentum)
    check_class_weight(class_weight)

    binary, counted = len(dataset.class_names) == 2, cases is not None
    size = min(batch_size or total, total)
    X = dataset.X if len(trained) == len(dataset.X) else dataset.X[trained]
    scaling = Scaling.of(X, standardize, counts=own_cases)
    scaled = scaling_lines(X, scaling, own_cases) if standardize else "    inputs = X[~held_out]"
    del X  # it can be large
    words = (text.SIGMOID if binary else text.SOFTMAX) | (text.COUNTED if counted else text.UNCOUNTED)
    if l1:
        words["formulas"] += text.SOFT_THRESHOLD
    if class_weight:
        words["formulas"] += text.BALANCED.substitute(words)
    weights = weight_code(counted, class_weight)
    words["start"] = start_lines(start, scaling, binary, int(seed))
    words["share"] = f"{weights or 'np.ones(len(y))'} / {words['cases']}"
    words["sample_weight"] = f", sample_weight={weights}" if weights else ""
    if optimizer == "newton":
        train = text.NEWTON.substitute(words)
    else:
        loop = loop_words(words, counted, size < total, shuffle, int(seed), class_weight)
        loop["shrink"] = text.SHRINK.substitute(amount=text.RULES[optimizer]["amount"]) if l1 else ""
        train = text.DESCENT.substitute(words | text.RULES[optimizer] | loop)
    library, exact_fit = ("SciPy", text.SCIPY_FIT) if l1 else ("scikit-learn", text.SCIKIT_LEARN_FIT)
    return text.SCRIPT.substitute(
        words,
        method=text.METHODS[optimizer],
        title=text.METHODS[optimizer][0].upper() + text.METHODS[optimizer][1:],
        constants=constant_lines(optimizer, learning_rate, momentum, size),
        epochs=int(epochs),
        l2=repr(float(l2)) + (f"\nL1 = {float(l1)!r}" if l1 else ""),
        threshold=f"THRESHOLD = {repr(float(threshold)) if threshold < 1 else UNREACHED}\n" if binary else "",
        reference=int(reference),
        separated="L2 == 0  # a penalty gives separable classes a best fit" if separated else "False",
        train=train,
        exact_fit=exact_fit.substitute(words),
        library=library,
        scaling=scaled,
        in_data_units="(w.T / scale).T, b - (mean / scale) @ w" if standardize else "w, b",
        features=ascii([str(name) for name in dataset.feature_names]),
        classes=ascii([str(name) for name in dataset.class_names]),
        data=data_lines(dataset, trained, held, cases),
    )


def constant_lines(optimizer: Optimizer, learning_rate: float, momentum: float, size: int) -> str:
    if optimizer == "newton":
        return ""
    own = {
        "momentum": f"MOMENTUM = {float(momentum)!r}\n",
        "adam": "BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8\n",
    }
    rate = f"LEARNING_RATE = {float(learning_rate)!r}\n"
    return f"{rate}{own.get(optimizer, '')}BATCH_SIZE = {int(size)}  # cases in each update\n"


def weight_code(counted: bool, class_weight: ClassWeight) -> str:
    """An expression for the rows' weights, or nothing if they count alike."""
    if class_weight:
        return "counts * class_weights(y, counts)" if counted else "class_weights(y)"
    return "counts" if counted else ""


def loop_words(
    words: dict[str, str],
    counted: bool,
    in_batches: bool,
    shuffle: bool,
    seed: int,
    class_weight: ClassWeight,
) -> dict[str, str]:
    """A batch draws single cases. An update on all rows weighs each by its count instead."""
    start, order, size = words["start"], "np.arange(len(y))", "len(rows)"
    weights = weight_code(counted, class_weight)
    if counted and in_batches:
        order = "np.repeat(np.arange(len(y)), counts)"
        weights = "class_weights(y, counts)" if class_weight else ""
    elif counted:
        size = "counts.sum()"
    if shuffle and in_batches:
        start += f"\n    random = np.random.RandomState({seed})"
        order = f"random.permutation({order if counted else 'len(y)'})"
    if weights:
        start += f"\n    row_weights = {weights}"
    weighing = f"\n            error = error * row_weights[rows]{words['each_row']}" if weights else ""
    return {"start": start, "order": order, "size": size, "weighing": weighing}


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


def scaling_lines(X: Floats, scaling: Scaling, counts: Ints | None) -> str:
    lines = ["    mean, scale = X[~held_out].mean(axis=0), X[~held_out].std(axis=0)"]
    if counts is not None:
        lines = [
            "    mean = np.average(X[~held_out], axis=0, weights=counts[~held_out])",
            "    scale = np.sqrt(np.average((X[~held_out] - mean) ** 2, axis=0, weights=counts[~held_out]))",
        ]
    variances = [np.average((x - np.average(x, weights=counts)) ** 2, weights=counts) for x in X.T]
    for j in np.flatnonzero(~np.isclose(np.sqrt(variances), scaling.scale, rtol=1e-9, atol=0)):
        values = f"{float(scaling.mean[j])!r}, {float(scaling.scale[j])!r}"
        lines.append(f"    mean[{j}], scale[{j}] = {values}  # too little spread to measure")
    return "\n".join([*lines, "    inputs = (X[~held_out] - mean) / scale"])


def data_lines(dataset: Dataset, trained: Ints, held: Ints, cases: Ints | None) -> str:
    """The training rows in their order, then the others, with every digit."""
    rows = np.concatenate([trained, held])
    flags = (np.arange(len(rows)) >= len(trained)).astype(np.int8)
    counts = [] if cases is None else [cases[rows]]
    columns = [*(column[rows] for column in dataset.X.T), *counts, dataset.y[rows], flags]
    file = io.BytesIO()
    table = pa.table(columns, [""] * len(columns))
    pa_csv.write_csv(table, file, pa_csv.WriteOptions(include_header=False))
    return file.getvalue().decode().rstrip()
