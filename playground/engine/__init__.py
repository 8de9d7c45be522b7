"""Logistic regression in numpy alone. Read logistic.py first, then optimisers.py and objective.py.

n, d, K   the numbers of rows, features and classes
X, y      the features (n, d), or (n,) for one; the class indices (n,), from 0 to K−1
C         scores for each row: 1 for two classes (a sigmoid), else K (a softmax)
theta     parameters (..., C, d+1): the weights w, then the bias b. Leading axes are vectorised
z, p      scores w·x + b, and their probabilities
α, λ, λ₁  the learning rate, and the strengths of the L2 and L1 penalties
"""

from playground.engine.arrays import Floats, Ints
from playground.engine.cases import ClassWeight
from playground.engine.conventions import ng_lambda, scikit_learn_c
from playground.engine.exact.columns import redundant_features
from playground.engine.exact.comparison import LikelihoodRatio, is_nested, likelihood_ratio, term_tests
from playground.engine.exact.inference import (
    Coefficients,
    Uncertainty,
    Wald,
    WithheldError,
    against_reference,
    coefficients,
    probability_interval,
)
from playground.engine.exact.optimum import Fit, Withheld, fit
from playground.engine.exact.path import CrossValidation, Penalty, cross_validate, fit_path
from playground.engine.exact.samples import SampleFits, fit_samples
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
from playground.engine.logistic import log_loss, loss_gradient, sigmoid, soft_threshold, softmax
from playground.engine.metrics import (
    Confusion,
    auc,
    average_precision,
    calibration,
    cheapest_threshold,
    confusion,
    operating_points,
    wilson_interval,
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
from playground.engine.polynomials import polynomial, polynomial_powers
from playground.engine.progress import Progress
from playground.engine.run import Run, Updates
from playground.engine.scaling import Scaling
from playground.engine.schedule import Start
from playground.engine.split import hold_out, hold_out_counts
from playground.engine.surfaces import Surface, surface
from playground.engine.training import heights, train
from playground.engine.verdict.held_out import Flexibility, HeldOut, held_out_loss, judge_flexibility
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
    "CrossValidation",
    "Fit",
    "Flexibility",
    "Floats",
    "HeldOut",
    "Ints",
    "LikelihoodRatio",
    "LimitError",
    "Model",
    "MomentumState",
    "NewtonState",
    "Optimizer",
    "Penalty",
    "Progress",
    "Remedy",
    "Run",
    "SampleFits",
    "Scaling",
    "Start",
    "Surface",
    "Uncertainty",
    "Updates",
    "Verdict",
    "Wald",
    "Withheld",
    "WithheldError",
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
    "cross_validate",
    "descend_squared_error",
    "diagnose",
    "fit",
    "fit_path",
    "fit_samples",
    "gradient",
    "heights",
    "held_out_loss",
    "hold_out",
    "hold_out_counts",
    "is_nested",
    "judge_flexibility",
    "least_squares",
    "likelihood_ratio",
    "log_loss",
    "logit",
    "loss_gradient",
    "margins",
    "mean_losses",
    "naive_softmax",
    "ng_lambda",
    "online_steps",
    "operating_points",
    "outcome_probabilities",
    "polynomial",
    "polynomial_powers",
    "predicted_classes",
    "probability_interval",
    "pulls",
    "redundant_features",
    "running_likelihood",
    "scikit_learn_c",
    "sigmoid",
    "soft_threshold",
    "softmax",
    "softmax_loss",
    "squared_errors",
    "steady_rate",
    "suited_rate",
    "surface",
    "term_tests",
    "train",
    "wilson_interval",
]
