"""The engine beside its peers, on the same data in the same run: `python -m benchmarks.engine`."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from time import perf_counter

import numpy as np
import statsmodels.api as sm
from scipy.stats import chi2
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.linear_model._logistic import _logistic_regression_path
from threadpoolctl import threadpool_limits

from benchmarks.report import print_comparisons
from playground import engine
from playground.engine import Floats, Ints
from playground.engine.limits import APP_SECONDS

Row = tuple[str, float, str, float, str]  # what, our seconds, the peer, its seconds, the target

SAME_LOSS = 1e-8


def correlated_data(rows: int, features: int, classes: int, seed: int = 0) -> tuple[Floats, Ints]:
    """Correlated features in units from 0.1 to 1,000, away from zero, with labels drawn from a softmax."""
    random = np.random.RandomState(seed)
    X = random.standard_normal((rows, features)) + random.standard_normal((rows, 1))
    scores = X @ random.standard_normal((features, classes)) / np.sqrt(features)
    y = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    y[:classes] = range(classes)
    return (X + random.uniform(0, 5, features)) * 10 ** random.uniform(-1, 3, features), y


def seconds(work: Callable[[], object]) -> float:
    """The best of as many tries as fit into a third of a second, and of two unless it is very slow."""
    times: list[float] = []
    while sum(times) < (0.33 if len(times) >= 2 else 1.5):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def scikit_learn_fit(X: Floats, y: Ints, solver: str, tol: float) -> Floats:
    model = LogisticRegression(C=np.inf, solver=solver, tol=tol, max_iter=100).fit(X, y)
    return np.column_stack([model.coef_, model.intercept_])


def standardised_lbfgs_fit(X: Floats, y: Ints, tol: float) -> Floats:
    """L-BFGS crawls on unscaled features, so it gets the scaling that its users would give it."""
    scaling = engine.Scaling(X.mean(axis=0), X.std(axis=0))
    return scaling.to_data_units(scikit_learn_fit(scaling.apply(X), y, "lbfgs", tol))


def statsmodels_fit(X: Floats, y: Ints, tol: float) -> Floats:
    inputs = np.column_stack([X, np.ones(len(X))])
    if y.max() == 1:
        return sm.Logit(y, inputs).fit(disp=False, tol=tol).params[None]
    return np.vstack([np.zeros(inputs.shape[1]), sm.MNLogit(y, inputs).fit(disp=False, tol=tol).params.T])


def fastest_exact_peer(X: Floats, y: Ints, loss: float) -> tuple[float, str]:
    """Each peer runs at the loosest tolerance at which it reaches our loss."""
    peers = {
        "scikit-learn Newton": partial(scikit_learn_fit, X, y, "newton-cholesky"),
        "scikit-learn L-BFGS": partial(standardised_lbfgs_fit, X, y),
        "statsmodels": partial(statsmodels_fit, X, y),
    }
    timed = []
    for name, peer in peers.items():
        for tol in (1e-4, 1e-5, 1e-6, 1e-8):
            if engine.mean_losses(peer(tol), X, y) <= loss + SAME_LOSS:
                timed.append((seconds(partial(peer, tol)), name))
                break
    return min(timed)


def textbook_all_rows(X: Floats, y: Ints, epochs: int) -> list[float]:
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for _ in range(epochs):
        p = 1 / (1 + np.exp(-(X @ w + b)))
        losses.append(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))
        w -= 0.1 * (X.T @ (p - y)) / len(y)
        b -= 0.1 * np.mean(p - y)
    return losses


def textbook_softmax(X: Floats, y: Ints, epochs: int) -> list[float]:
    targets = np.eye(y.max() + 1)[y]
    w, b, losses = np.zeros((X.shape[1], targets.shape[1])), np.zeros(targets.shape[1]), []
    for _ in range(epochs):
        z = X @ w + b
        exponentials = np.exp(z - z.max(axis=1, keepdims=True))
        p = exponentials / exponentials.sum(axis=1, keepdims=True)
        losses.append(-np.mean(np.log(p[np.arange(len(y)), y])))
        w -= 0.1 * (X.T @ (p - targets)) / len(y)
        b -= 0.1 * np.mean(p - targets, axis=0)
    return losses


def textbook_row_by_row(X: Floats, y: Ints, epochs: int) -> None:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            error = 1 / (1 + np.exp(-(x @ w + b))) - label
            w -= 0.1 * error * x
            b -= 0.1 * error


def partial_fits(X: Floats, y: Ints, epochs: int) -> None:
    model = SGDClassifier(loss="log_loss", penalty=None, learning_rate="constant", eta0=0.1, shuffle=False)
    for _ in range(epochs):
        model.partial_fit(X, y, classes=[0, 1])


def cell_by_cell(X: Floats, y: Ints, anchor: Floats, first: Floats, second: Floats) -> Floats:
    theta, values = anchor.copy(), np.empty((len(second), len(first)))
    for cell in np.ndindex(values.shape):
        theta[-1, 0], theta[-1, -1] = first[cell[1]], second[cell[0]]
        z = X @ theta[:, :-1].T + theta[:, -1]
        if len(theta) == 1:
            values[cell] = np.mean(np.logaddexp(0, z[:, 0]) - y * z[:, 0])
        else:
            values[cell] = np.mean(np.log(np.exp(z).sum(axis=1)) - z[np.arange(len(y)), y])
    return values


def standardised_data(rows: int, features: int, classes: int) -> tuple[Floats, Ints]:
    X, y = correlated_data(rows, features, classes)
    return engine.Scaling.of(X).apply(X), y


def size(X: Floats, y: Ints) -> str:
    return f"{X.shape[0]:,} x {X.shape[1]}, {y.max() + 1} classes"


def measure_fit() -> Iterator[Row]:
    for shape in [(10_000, 2), (10_000, 10), (20_000, 10), (200_000, 20)]:
        for classes in (2, 4):
            X, y = correlated_data(*shape, classes)
            peer_seconds, peer = fastest_exact_peer(X, y, engine.fit(X, y).loss)
            yield f"fit, {size(X, y)}", seconds(partial(engine.fit, X, y)), peer, peer_seconds, "2x"


def ring(rows: int) -> tuple[Floats, Ints]:
    """Two inputs at degree 6, standardised."""
    random = np.random.RandomState(0)
    inputs = random.uniform(-1, 1, (rows, 2))
    X = engine.polynomial(inputs, 6)
    return engine.Scaling.of(X).apply(X), (3 - 6 * (inputs**2).sum(axis=1) > random.logistic(size=rows)) * 1


def scikit_learn_path(X: Floats, y: Ints, strengths: Floats, l1: bool, solver: str, tol: float) -> Floats:
    """The warm-started routine inside LogisticRegressionCV, which is quicker than a loop over `fit`."""
    path, _, _ = _logistic_regression_path(
        X,
        y,
        classes=np.arange(2),
        Cs=1 / (strengths * len(y)),
        penalty="l1" if l1 else "l2",
        solver=solver,
        tol=tol,
        max_iter=2000,
        intercept_scaling=1e5,  # liblinear penalises the bias, less so when its column is large
        random_state=0,
    )
    return np.reshape(path, (len(strengths), 1, -1))


def measure_path() -> Iterator[Row]:
    """Each solver runs at the loosest tolerance at which all 50 objectives are within SAME_LOSS of ours."""
    peers = {"l2": (1e-6, ["newton-cholesky", "lbfgs", "newton-cg"]), "l1": (1e-4, ["liblinear", "saga"])}
    for rows, (penalty, (least, solvers)) in product((118, 2000), peers.items()):
        X, y, strengths, l1 = *ring(rows), np.geomspace(1, least, 50), penalty == "l1"
        ours = partial(engine.fit_path, X, y, strengths, penalty)
        lowest, timed = np.array([best.objective for best in ours()]), []
        for solver in solvers:
            for tol in 10.0 ** -np.arange(2, 10):
                peer, start = partial(scikit_learn_path, X, y, strengths, l1, solver, tol), perf_counter()
                theta = peer()
                sizes = (np.abs(theta[:, 0, :-1]) if l1 else theta[:, 0, :-1] ** 2 / 2).sum(axis=1)
                if timed and perf_counter() - start > 2 * min(timed)[0]:
                    break  # it has lost already
                if np.all(engine.mean_losses(theta, X, y) + strengths * sizes <= lowest + SAME_LOSS):
                    timed.append((seconds(peer), f"scikit-learn {solver}"))
                    break
        peer_seconds, name = min(timed)
        yield f"path of 50 {penalty.upper()} penalties, {size(X, y)}", seconds(ours), name, peer_seconds, "2x"


def our_table(X: Floats, y: Ints) -> object:
    best = engine.fit(X, y)
    tests = engine.term_tests(X, y, best)
    return engine.coefficients(X, y, best), best.aic, best.mcfadden_r2, [test.p_value for test in tests]


def statsmodels_table(X: Floats, y: Ints) -> object:
    inputs, kind = np.column_stack([X, np.ones(len(X))]), sm.Logit if y.max() == 1 else sm.MNLogit
    full, falls = kind(y, inputs).fit(disp=False), []
    for j in range(X.shape[1]):
        smaller = kind(y, np.delete(inputs, j, axis=1), check_rank=False)
        falls.append(2 * (full.llf - smaller.fit(disp=False, skip_hessian=True).llf))
    return full.bse, full.pvalues, full.conf_int(), full.aic, chi2.sf(falls, y.max())


def statsmodels_samples(x: Floats, y: Ints) -> object:
    inputs = np.stack([x, np.ones_like(x)], axis=-1)
    fits = (sm.Logit(*sample, check_rank=False).fit(disp=False) for sample in zip(y, inputs, strict=True))
    return [(fit.params, fit.bse) for fit in fits]


def measure_inference() -> Iterator[Row]:
    for shape in [(400, 5, 2), (10_000, 3, 2), (10_000, 10, 2), (400, 5, 3), (10_000, 10, 3)]:
        X, y = correlated_data(*shape)
        theirs = seconds(partial(statsmodels_table, X, y))
        yield f"table and tests, {size(X, y)}", seconds(partial(our_table, X, y)), "statsmodels", theirs, "3x"
    for rows in (40, 1000):
        random = np.random.RandomState(0)
        x = random.uniform(0, 6, (200, rows))
        y = (x - 3 > random.logistic(size=x.shape)) * 1
        ours, theirs = (seconds(partial(fits, x, y)) for fits in (engine.fit_samples, statsmodels_samples))
        yield f"200 samples of {rows:,}", ours, "statsmodels", theirs, "3x"


def measure_all_rows() -> Iterator[Row]:
    sizes = [(20, 1, 1000), (10_000, 10, 300), (200_000, 5, 50)]
    for rows, features, epochs in sizes:
        for classes, textbook in [(2, textbook_all_rows), (3, textbook_softmax)]:
            X, y = standardised_data(rows, features, classes)
            ours, theirs = (
                seconds(partial(engine.train, X, y, 0.1, epochs)),
                seconds(partial(textbook, X, y, epochs)),
            )
            what = f"train {epochs:,} epochs on all rows, {size(X, y)}"
            yield what, ours, "textbook loop", theirs, "none"


def measure_row_by_row() -> Iterator[Row]:
    peers = {"textbook loop": textbook_row_by_row, "SGDClassifier.partial_fit": partial_fits}
    for rows, features, epochs in [(6, 1, 1000), (200, 2, 200), (10_000, 5, 10)]:
        X, y = standardised_data(rows, features, 2)
        peer_seconds, peer = min((seconds(partial(run, X, y, epochs)), name) for name, run in peers.items())
        ours = seconds(partial(engine.train, X, y, 0.1, epochs, batch_size=1))
        yield f"train {epochs:,} epochs row by row, {size(X, y)}", ours, peer, peer_seconds, "none"


def measure_surface() -> Iterator[Row]:
    for classes in (2, 3):
        times = {}
        for rows in (10_000, 200_000):
            X, y = standardised_data(rows, 2, classes)
            anchor = engine.fit(X, y).parameters
            first, second = (anchor[-1, j] + np.linspace(-4, 4, 48) for j in (0, -1))
            ours = partial(engine.surface, X, y, anchor, ((-1, 0), (-1, -1)), first, second)
            what, times[rows] = f"48 x 48 surface, {size(X, y)}", seconds(ours)
            if rows <= 10_000:
                loop = seconds(partial(cell_by_cell, X, y, anchor, first, second))
                yield what, times[rows], "loop over cells", loop, "4x"
            else:
                what += f", within {ours().error:.1g}"
                yield what, times[rows], "ours on 10,000 rows", times[10_000], "near 1x"


def measure_work_cap() -> Iterator[Row]:
    """The slowest of several shapes of data, each timed on a fiftieth of the epochs that the app allows."""
    shapes = [
        (2000, 20, 2, 1),
        (2000, 2, 3, 8),
        (150, 4, 3, None),
        (100_000, 10, 2, None),
        (5000, 40, 5, None),
    ]
    for optimizer in engine.OPTIMIZERS:
        times = []
        for *shape, batch_size in shapes:
            if batch_size and optimizer == "newton":
                continue
            allowed = engine.affordable_epochs(*shape, batch_size, optimizer=optimizer)
            epochs = max(allowed // 50, 2)
            arguments = *standardised_data(*shape), 0.01, epochs, batch_size
            times.append(seconds(partial(engine.train, *arguments, optimizer=optimizer)) * allowed / epochs)
        yield f"the longest run allowed, {optimizer}", max(times), "the cap", APP_SECONDS, "1x"


def measure() -> Iterator[Row]:
    # One thread each, as on a busy server. The peers warn whenever a loose tolerance stops them early.
    exact = measure_fit, measure_path, measure_inference
    for part in (*exact, measure_all_rows, measure_row_by_row, measure_surface, measure_work_cap):
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            rows = list(part())
        yield from rows


def main() -> None:
    print_comparisons(measure())


if __name__ == "__main__":
    main()
