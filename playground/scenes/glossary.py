"""The standard terms, each in one sentence."""

import re
from collections.abc import Iterable

from playground.player import Choice, Scene, Text

TERMS = {
    "Logistic regression": (
        "A model that turns a weighted sum of the features into the probability of a class."
    ),
    "Gradient descent": "Learning by small steps, each in the direction in which the loss falls fastest.",
    "Sigmoid": "The S-shaped function σ(z) = 1 ÷ (1 + exp(−z)), which makes any score a probability.",
    "Softmax": "It makes several scores into probabilities: exp of each, divided by the sum of them all.",
    "Weight": "A number w that says how much the score changes with one more unit of its feature.",
    "Bias": "The intercept b: the score when every feature is zero.",
    "Log loss": "The mean of −ln of the probability that was given to what really happened; lower is better.",
    "Loss surface": (
        "The loss for every choice of two parameters, as a landscape whose lowest point fits best."
    ),
    "Gradient": "The slope of the loss along each parameter.",
    "Learning rate": "The factor α that sets the size of a step: too small creeps, and too large overshoots.",
    "Epoch": "One pass through all the training rows.",
    "Optimum": "The parameters with the lowest possible loss.",
    "Exact fit": (
        "The optimum itself, found by Newton's method: without a penalty, the maximum likelihood fit."
    ),
    "Converged": "So close to the optimum that more steps would change almost nothing.",
    "Separable": "A boundary splits off some rows perfectly, so ever larger weights fit ever better.",
    "Decision boundary": "Where the predicted class changes.",
    "Threshold": "The probability from which the positive class is predicted.",
    "Accuracy": "The share of rows whose class is predicted rightly.",
    "Objective": "What training minimises: the loss, with any class weights and penalty.",
    "Regularisation": "A penalty of strength λ on large weights, which trades some fit for a steadier model.",
    "Overfits": "It has learnt the training rows' noise, and so does worse on new rows.",
    "L1": "A penalty on the weights' absolute sizes (the lasso), which sets some to exactly zero.",
    "L2": "A penalty on the weights' squares (ridge), which shrinks them all.",
    "Degree": "The highest power of the inputs that the model has a weight for.",
    "Validation": "Rows that do not train, and are used to choose between models.",
    "Cross-validation": "Holding out each part of the training rows in turn, and averaging the losses.",
    "Hold-out": "Rows that are kept out of training, to test the model on data that it has not seen.",
    "Standardised": "Shifted and scaled so that each feature has mean 0 and standard deviation 1.",
    "Batch": "The rows behind one update: all of them, a few (mini-batch), or one (stochastic).",
    "Momentum": "Gradient descent that keeps part of its last step, as a rolling ball would.",
    "Adam": "Momentum with a step size of its own for each parameter.",
    "Newton's method": (
        "It uses the loss's curvature to jump towards the optimum, and needs no learning rate."
    ),
    "Confusion matrix": "The rows counted by their true class and their predicted class.",
    "True positive": "A positive row that is predicted positive.",
    "False positive": "A negative row that is predicted positive: a false alarm.",
    "False negative": "A positive row that is predicted negative: a miss.",
    "True negative": "A negative row that is predicted negative.",
    "Sensitivity": "Also recall, or the true positive rate: the share of the positive rows that is found.",
    "Specificity": "The share of the negative rows that is predicted negative.",
    "Precision": "The share of the rows predicted positive that truly are.",
    "ROC": "Sensitivity against the false positive rate, for every threshold.",
    "AUC": "The area under the ROC curve: the chance that a positive row scores above a negative one.",
    "Calibration": "Whether things that are given 80% happen 80% of the time.",
    "Least-squares": "The straight line with the smallest sum of squared errors.",
    "Odds": "The probability that something happens, divided by the probability that it does not.",
    "Log-odds": "The logarithm of the odds, which is the score z.",
    "Odds ratio": "The factor by which the odds are multiplied: exp of a coefficient.",
    "Maximum likelihood": "Choosing the parameters under which the observed outcomes are the most probable.",
    "Standard error": "How much an estimate would vary from one sample to the next.",
    "Confidence interval": "A range made by a rule that catches the true value in 95% of samples.",
    "p-value": "How often no effect at all would give an estimate at least this far from zero.",
    "Deviance": "−2 × the log-likelihood; the null deviance is that of the intercept alone.",
    "AIC": "The deviance plus twice the number of parameters; on the same rows, lower is better.",
    "McFadden's R²": "The share of the null deviance that the model removes.",
    "Likelihood-ratio test": "It asks whether extra terms lower the deviance by more than chance would.",
    "Confounding": "A third variable, tied to both an input and the outcome, distorts the input's effect.",
    "Interaction": "A product term, which lets one input's effect depend on another.",
    "Perceptron": "An older rule that has a step in the sigmoid's place, and learns only from mistakes.",
    "Margin": "The distance from the boundary to the worst-placed row.",
    "Likelihood": "The probability that a model gives to all the observed outcomes together.",
    "Squared error": "The mean of (p − y)², the loss of linear regression.",
    "Convex": "Shaped like a bowl, so that it has no valley but the lowest.",
    "One-hot": "A class written as a 1 in its own place, among zeros.",
    "Temperature": "A number that all scores are divided by before the softmax.",
}
_ANY_TERM = re.compile(rf"(?<![\w-])({'|'.join(sorted(TERMS, key=len, reverse=True))})(?!\w\w|-)".lower())


def terms_in(scene: Scene, *more: str) -> dict[str, str]:
    """Those in a scene's words and in `more`."""
    texts: list[object] = [*more, *scene.headline]
    texts += [scene.heading.prose] if scene.heading else []
    texts += [scene.lesson.question, scene.lesson.answer] if scene.lesson else []
    for panel in (*scene.panels, *scene.details):
        texts += [
            panel.title,
            *panel.lines,
            *(trace.get("label") for figure in panel.figures for trace in figure.data),
        ]
    found = set(_ANY_TERM.findall(" ".join(_wordings(texts)).lower()))
    return {term: meaning for term, meaning in TERMS.items() if term.lower() in found}


def _wordings(parts: Iterable[object]) -> Iterable[str]:
    for part in parts:
        match part:
            case str():
                yield part
            case Choice(inner) | Text(inner, "" | "w" | "b"):
                yield from _wordings(inner)
