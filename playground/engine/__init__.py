"""Logistic regression in numpy alone. Read formulas.py, objective.py and epochs.py first.

n, d, K   the numbers of rows, features and classes
X, y      the features (n, d), or (n,) for one; the class indices (n,), from 0 to K−1
C         scores for each row: 1 for two classes (a sigmoid), else K (a softmax)
theta     parameters (..., C, d+1): the weights w, then the bias b. Leading axes are vectorised
z, p      scores w·x + b, and their probabilities
α, λ      the learning rate, and the strength of the L2 penalty
"""

from playground.engine.arrays import Floats, Ints
from playground.engine.descent import train
from playground.engine.formulas import log_loss, logit, sigmoid, softmax, softmax_loss
from playground.engine.inference import Coefficients, against_reference, coefficients
from playground.engine.landscape import Surface, surface
from playground.engine.lessons import (
    descend_squared_error,
    least_squares,
    margins,
    naive_softmax,
    online_steps,
    outcome_probabilities,
    pulls,
    running_likelihood,
    squared_errors,
)
from playground.engine.limits import MAX_EPOCHS, LimitError, affordable_epochs, check_work
from playground.engine.metrics import (
    Confusion,
    auc,
    average_precision,
    calibration,
    cheapest_threshold,
    confusion,
    operating_points,
)
from playground.engine.model import (
    Model,
    accuracies,
    class_probabilities,
    class_scores,
    gradient,
    mean_losses,
    predicted_classes,
)
from playground.engine.objective import loss_gradient
from playground.engine.optimum import Fit, fit
from playground.engine.progress import Progress
from playground.engine.remedy import Remedy, steady_rate
from playground.engine.run import Run, Start, Updates
from playground.engine.scaling import Scaling
from playground.engine.split import hold_out
from playground.engine.verdict import Verdict, diagnose

__all__ = [
    "MAX_EPOCHS",
    "Coefficients",
    "Confusion",
    "Fit",
    "Floats",
    "Ints",
    "LimitError",
    "Model",
    "Progress",
    "Remedy",
    "Run",
    "Scaling",
    "Start",
    "Surface",
    "Updates",
    "Verdict",
    "accuracies",
    "affordable_epochs",
    "against_reference",
    "auc",
    "average_precision",
    "calibration",
    "cheapest_threshold",
    "check_work",
    "class_probabilities",
    "class_scores",
    "coefficients",
    "confusion",
    "descend_squared_error",
    "diagnose",
    "fit",
    "gradient",
    "hold_out",
    "least_squares",
    "log_loss",
    "logit",
    "loss_gradient",
    "margins",
    "mean_losses",
    "naive_softmax",
    "online_steps",
    "operating_points",
    "outcome_probabilities",
    "predicted_classes",
    "pulls",
    "running_likelihood",
    "sigmoid",
    "softmax",
    "softmax_loss",
    "squared_errors",
    "steady_rate",
    "surface",
    "train",
]
