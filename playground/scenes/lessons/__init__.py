"""The lessons, in order, by their pages' addresses."""

from playground.scenes.lessons import (
    confounding,
    likelihood,
    odds,
    optimisers,
    overfitting,
    perceptron,
    sampling,
    softmax_by_hand,
    why_log_loss,
    why_sigmoid,
)

LESSONS = {
    "why-sigmoid": why_sigmoid.PLAN,
    "perceptron": perceptron.PLAN,
    "likelihood": likelihood.PLAN,
    "why-log-loss": why_log_loss.PLAN,
    "softmax-by-hand": softmax_by_hand.PLAN,
    "optimisers": optimisers.PLAN,
    "overfitting": overfitting.PLAN,
    "odds": odds.PLAN,
    "confounding": confounding.PLAN,
    "sampling": sampling.PLAN,
}


def path_title(address: str) -> str:
    return f"{list(LESSONS).index(address) + 1}. {LESSONS[address].title}"
