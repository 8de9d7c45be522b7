"""Small data sets with known answers, and seeded random ones."""

import numpy as np
from sklearn.datasets import load_iris

SIX = np.arange(1.0, 7), np.array([0, 0, 0, 1, 1, 1])
BASE = np.arange(1.0, 7), np.array([0, 0, 1, 0, 1, 1])
TWENTY = (
    np.array(
        [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 1.75, 2.25, 2.75, 3.25, 4, 4.25, 4.5, 4.75, 5, 5.5]
    ),
    np.repeat([0, 1], 10),
)
CHALLENGER = (
    np.array([53.0, 57, 58, 63, 70, 70, 75, 66, 67, 67, 67, 68, 69, 70, 70, 72, 73, 75, 76, 76, 78, 79, 81]),
    np.repeat([1, 0], [7, 16]),
)
IRIS = load_iris(return_X_y=True)


def random_data(seed, rows=200, features=3, classes=2, unscaled=False, sharpness=1.0):
    random = np.random.RandomState(seed)
    X = random.standard_normal((rows, features)) + random.rand() * random.standard_normal((rows, 1))
    scores = X @ random.standard_normal((features, classes)) / np.sqrt(features) + random.rand(classes)
    y = (sharpness * scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    y[:classes] = range(classes)
    if unscaled:
        X = (X + random.uniform(-5, 5, features)) * 10 ** random.uniform(-2, 3, features)
    return X, y


def curved_data(shape, rows, seed=0):
    """Inputs from 0 to 10, like hours, whose true boundary is a "line", a "ring", "xor" or a "sweet spot"."""
    random = np.random.RandomState(seed)
    a, b = random.uniform(-1, 1, (2, rows))
    z = {"line": 3 * a + b, "ring": 6 - 12 * (a**2 + b**2), "xor": 20 * a * b, "sweet spot": 3 - 12 * a**2}
    y = (z[shape] + random.logistic(size=rows) > 0).astype(int)
    return 5 + 5 * np.column_stack([a] if shape == "sweet spot" else [a, b]), y


def random_theta(seed, features, classes, frames=()):
    return np.random.RandomState(seed).standard_normal(
        (*frames, 1 if classes == 2 else classes, features + 1)
    )


def plain_objective(theta, X, y, l2=0.0, l1=0.0):
    """The definition, written with none of the engine's code."""
    z = np.reshape(X, (len(y), -1)) @ theta[:, :-1].T + theta[:, -1]
    z = np.column_stack([np.zeros(len(y)), z]) if len(theta) == 1 else z
    losses = np.logaddexp.reduce(z - z[np.arange(len(y)), y][:, None], axis=1)
    return losses.mean() + l2 / 2 * np.sum(theta[:, :-1] ** 2) + l1 * np.abs(theta[:, :-1]).sum()


def numerical_gradient(function, theta, step=1e-6):
    nudges = step * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.array([function(theta + h) - function(theta - h) for h in nudges]) / (2 * step)
