"""The text of the exported script, in pieces for script.py to choose from and fill in."""

from string import Template

# Only numbers and fixed words are substituted into the code. Names go in as string literals, at the end.
SCRIPT = Template('''\
"""Logistic regression by $method, as run in Logistic Playground. It needs only numpy."""

import sys

import numpy as np

${constants}EPOCHS = $epochs
L2 = $l2
SEPARATED = $separated
${threshold}REFERENCE = $reference  # the class that coefficients are measured against


$formulas


$train


$exact_fit


def report(title, w, b, X, y, held_out$and_counts):
    print(title)
    for name, rows in [("training", ~held_out), ("held-out", held_out)]:
        if rows.any():
            z = X[rows] @ w + b
            print(f"  {name} loss: {np.average(log_loss(z, y[rows])$by_count):.10g}")
            print(f"  {name} accuracy: {np.average($predicted == y[rows]$by_count):.10g}")
    for k in range(len(CLASSES)):
        if k != REFERENCE:
            print(f"  log-odds of {CLASSES[k]!r} against {CLASSES[REFERENCE]!r}")
            for name, value in zip([*FEATURES, "(intercept)"], [*w, b]):
                print(f"    {name!r}: {$coefficient:.10g}")


def main():
    table = np.loadtxt(DATA.splitlines(), delimiter=",", ndmin=2)
$columns
$scaling
    w, b = train(inputs, y[~held_out]$training_counts)
    report("$title", $in_data_units, X, y, held_out$and_counts)

    if SEPARATED:
        print("These classes are separable, so no exact fit exists. Set L2 above 0 to get one.")
        return
    try:
        w, b = exact_fit(inputs, y[~held_out]$training_counts)
    except ImportError:
        print("Install $library to see the exact fit as well.")
        return
    report("Exact fit ($library)", $in_data_units, X, y, held_out$and_counts)


FEATURES = $features
CLASSES = $classes
# Each line holds the features, ${its_count}the class's index, and 1 if the row is held out.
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
    return np.logaddexp(0, np.where(y == 1, -z, z))""",
    "activation": "sigmoid",
    "targets": "y",
    "each_row": "",
    "hessian": "(inputs.T * share * p * (1 - p)) @ inputs + np.diag(penalty)",
    "hessian_note": "",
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
    return np.logaddexp.reduce(z, axis=1) - z[np.arange(len(y)), y]""",
    "activation": "softmax",
    "targets": "np.eye(len(CLASSES))[y]  # one-hot",
    "each_row": "[:, None]",
    "hessian": """np.einsum("n,ni,nj,nkl->ikjl", share, inputs, inputs, spread, optimize=True)
        hessian = hessian.reshape(theta.size, -1) + np.diag(np.repeat(penalty, len(CLASSES)))""",
    "hessian_note": "        spread = p[:, :, None] * (np.eye(len(CLASSES)) - p[:, None, :])\n",
    "predicted": "z.argmax(axis=1)",
    "coefficient": "value[k] - value[REFERENCE]",
    "exact": "exact.coef_.T, exact.intercept_",
}


UNCOUNTED = {
    "columns": "    X, y, held_out = table[:, :-2], table[:, -2].astype(int), table[:, -1] == 1",
    "cases": "len(y)",
    **dict.fromkeys(["and_counts", "training_counts", "by_count", "its_count"], ""),
}

COUNTED = {
    "columns": """\
    X, counts = table[:, :-3], table[:, -3].astype(np.int64)
    y, held_out = table[:, -2].astype(int), table[:, -1] == 1""",
    "cases": "counts.sum()",
    "and_counts": ", counts",
    "training_counts": ", counts[~held_out]",
    "by_count": ", weights=counts[rows]",
    "its_count": "the number of cases, ",
}

SCIKIT_LEARN_FIT = Template("""\
def exact_fit(X, y$and_counts):
    from sklearn.linear_model import LogisticRegression

    exact = LogisticRegression(solver="newton-cholesky", tol=1e-12, max_iter=1000)
    if hasattr(exact, "alpha"):  # scikit-learn 1.10 and later
        exact.set_params(alpha=L2 * $cases)
    else:
        exact.set_params(C=1 / (L2 * $cases) if L2 else np.inf)
    mean, axes = X.mean(axis=0), np.eye(X.shape[1])
    if not L2:  # any axes then give the same fit, and the solver stalls on strongly correlated ones
        spread = np.where(np.ptp(X, axis=0), X.std(axis=0), np.inf)
        axes = np.linalg.pinv(np.linalg.qr((X - mean) / spread, mode="r"), 1e-12) / spread[:, None]
    exact.fit((X - mean) @ axes, y$sample_weight)
    w, b = $exact
    return axes @ w, b - mean @ axes @ w""")

SCIPY_FIT = Template("""\
def exact_fit(X, y$and_counts):
    # Of scikit-learn's solvers for L1, liblinear also penalises the bias, and SAGA often stops far short.
    # So write w = up - down, with neither below zero. The penalty L1 * (up + down) then has no corner.
    from scipy.optimize import Bounds, minimize

    targets = $targets
    share = $share  # of each row in the mean
    centred = X - share @ X
    spread = np.sqrt(share @ centred**2 + L2) + L1  # the search is surer in like units
    units = np.concatenate([spread, spread, [1]]).repeat(targets[0].size)
    lowest = np.append(np.zeros(2 * len(spread)), -np.inf).repeat(targets[0].size)

    def unpack(point):
        theta = (point / units).reshape(-1, *targets.shape[1:])
        up, down = np.split(theta[:-1], 2)
        return up - down, theta[-1], np.sum(up + down)

    def objective_and_gradient(point):
        w, b, size = unpack(point)
        z = centred @ w + b
        error = ($activation(z) - targets) * share$each_row
        gradient_w = centred.T @ error + L2 * w
        gradient = np.concatenate([L1 + gradient_w, L1 - gradient_w, [error.sum(axis=0)]])
        return share @ log_loss(z, y) + L2 / 2 * np.sum(w**2) + L1 * size, gradient.ravel() / units

    point, options = np.zeros(len(units)), {"ftol": 0, "gtol": 1e-12, "maxcor": 30}
    for _ in range(10):  # a search that stalls may get further from a fresh start
        found = minimize(objective_and_gradient, point, jac=True, bounds=Bounds(lowest), options=options)
        point = found.x
        if np.abs(np.minimum(found.jac, point - lowest)).max() < 1e-7:
            break
    else:
        print("SciPy may have stopped short of the exact fit. Standardise, or use a stronger penalty.")
    w, b, _ = unpack(point)
    return w, b - share @ X @ w""")

SOFT_THRESHOLD = """


def soft_threshold(w, amount):
    return w - np.clip(w, -amount, amount)  # towards zero by this amount, and no further"""

SHRINK = Template("""
            shrink = $amount
            w = soft_threshold(w, shrink)""")

DESCENT = Template("""\
${helper}def train(X, y$and_counts):
    targets = $targets
$start$memory
    for _ in range(EPOCHS):
        order = $order
        for first in range(0, len(order), BATCH_SIZE):
            rows = order[first : first + BATCH_SIZE]
            error = $activation(X[rows] @ w + b) - targets[rows]$weighing
            gradient_w = X[rows].T @ error / $size + L2 * w
            gradient_b = error.sum(axis=0) / $size
$rule$shrink
    return w, b""")

RULES = {
    "descent": {
        "helper": "",
        "memory": "",
        "amount": "LEARNING_RATE * L1",
        "rule": """\
            w = w - LEARNING_RATE * gradient_w
            b = b - LEARNING_RATE * gradient_b""",
    },
    "momentum": {
        "helper": "",
        "memory": "\n    velocity_w = velocity_b = 0.0",
        "amount": "LEARNING_RATE * L1 / (1 - MOMENTUM)",
        "rule": """\
            velocity_w = MOMENTUM * velocity_w + gradient_w
            velocity_b = MOMENTUM * velocity_b + gradient_b
            w = w - LEARNING_RATE * velocity_w
            b = b - LEARNING_RATE * velocity_b""",
    },
    "adam": {
        "helper": """\
def adam(gradient, steps, mean, square):
    steps += 1
    mean = BETA_1 * mean + (1 - BETA_1) * gradient
    square = BETA_2 * square + (1 - BETA_2) * gradient**2
    corrected_mean, corrected_square = mean / (1 - BETA_1**steps), square / (1 - BETA_2**steps)
    return corrected_mean / (np.sqrt(corrected_square) + EPSILON), (steps, mean, square)


""",
        "memory": "\n    state_w = state_b = (0, 0.0, 0.0)",
        "amount": "LEARNING_RATE * L1 / (np.sqrt(state_w[2] / (1 - BETA_2 ** state_w[0])) + EPSILON)",
        "rule": """\
            direction_w, state_w = adam(gradient_w, *state_w)
            direction_b, state_b = adam(gradient_b, *state_b)
            w = w - LEARNING_RATE * direction_w
            b = b - LEARNING_RATE * direction_b""",
    },
}

NEWTON = Template("""\
def solve(hessian, gradient, units):
    # The Hessian may have no inverse, so divide along each of its axes, and skip any that is flat and level.
    curvatures, axes = np.linalg.eigh(hessian / np.outer(units, units))
    slopes = axes.T @ (gradient / units)
    slopes[(curvatures < 1e-12) & (np.abs(slopes) < 1e-10)] = 0
    return axes @ (slopes / np.maximum(curvatures, 1e-12)) / units


def train(X, y$and_counts):
    targets = $targets
$start
    theta = np.concatenate([w, [b]])  # the bias is the weight of a column of ones
    inputs = np.column_stack([X, np.ones(len(y))])
    share = $share  # of each row in the mean
    penalty = np.append(np.full(len(w), L2), 0)
    units = np.sqrt(share @ inputs**2 + penalty).repeat(np.size(b))
    units[units == 0] = 1

    def objective(theta):
        return share @ log_loss(inputs @ theta, y) + L2 / 2 * np.sum(theta[:-1] ** 2)

    for _ in range(EPOCHS):
        p = $activation(inputs @ theta)
        gradient = (inputs.T * share) @ (p - targets) + penalty$each_row * theta
$hessian_note        hessian = $hessian
        step = solve(hessian, gradient.ravel(), units).reshape(theta.shape)
        for _ in range(80):
            if objective(theta - step) <= objective(theta) * (1 + 1e-12):
                break
            step = step / 2
        theta = theta - step
    return theta[:-1], theta[-1]""")

BALANCED = Template("""


def class_weights(y$and_counts):
    sizes = np.bincount(y$and_counts)
    return sizes.sum() / (len(sizes) * sizes[y])  # so that every class weighs the same in all""")

METHODS = {
    "descent": "gradient descent",
    "momentum": "gradient descent with momentum",
    "adam": "Adam",
    "newton": "Newton's method",
}
