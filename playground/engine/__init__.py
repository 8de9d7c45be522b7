"""Logistic regression in numpy alone. Read logistic.py first, then optimisers.py and objective.py.

n, d, K   the numbers of rows, features and classes
X, y      the features (n, d), or (n,) for one; the class indices (n,), from 0 to K−1
C         scores for each row: 1 for two classes (a sigmoid), else K (a softmax)
theta     parameters (..., C, d+1): the weights w, then the bias b. Leading axes are vectorised
z, p      scores w·x + b, and their probabilities
α, λ      the learning rate, and the strength of the L2 penalty
"""

from playground.engine.arrays import Floats, Ints
from playground.engine.cases import ClassWeight
from playground.engine.exact.inference import Coefficients, against_reference, coefficients
from playground.engine.exact.optimum import Fit, fit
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
from playground.engine.logistic import log_loss, loss_gradient, sigmoid, softmax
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
    logit,
    mean_losses,
    predicted_classes,
    softmax_loss,
)
from playground.engine.optimisers import OPTIMIZERS, AdamState, MomentumState, NewtonState, Optimizer
from playground.engine.progress import Progress
from playground.engine.run import Run, Updates
from playground.engine.scaling import Scaling
from playground.engine.schedule import Start
from playground.engine.split import hold_out, hold_out_counts
from playground.engine.surfaces import Surface, surface
from playground.engine.training import heights, train
from playground.engine.verdict.judge import Verdict, diagnose
from playground.engine.verdict.rates import steady_rate, suited_rate
from playground.engine.verdict.remedy import Remedy

__all__ = [
    "MAX_EPOCHS",
    "OPTIMIZERS",
    "AdamState",
    "ClassWeight",
    "Coefficients",
    "Confusion",
    "Fit",
    "Floats",
    "Ints",
    "LimitError",
    "Model",
    "MomentumState",
    "NewtonState",
    "Optimizer",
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
    "heights",
    "hold_out",
    "hold_out_counts",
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
    "suited_rate",
    "surface",
    "train",
]
