"""The tasks of notebook 02."""

from collections.abc import Iterator

import numpy as np

from ... import learner
from ...feedback import Case, Exercise
from .._cases import vectors

theta = Exercise(
    learner.theta,
    vectors,
    hints=[
        "`np.exp(-s)` computes $e^{-s}$ for each entry of the vector `s`.",
        "Put the whole denominator in parentheses.",
    ],
    mistakes={
        r"This is $\theta(-s)$. The probability of the label $+1$ must grow with the score.": (
            lambda s: 1 / (1 + np.exp(s))
        ),
        "Python divides before it adds. Put the denominator in parentheses.": lambda s: 1 + np.exp(-s),
    },
)

logistic = Exercise(
    learner.logistic,
    vectors,
    hints=[
        "`np.log` is the natural logarithm.",
        r"You can write $\ln(1 + e^{-ys})$ directly, or you can use your function `theta`.",
    ],
    mistakes={
        r"This is $\ln\theta(ys)$, which is negative. The loss has the opposite sign.": (
            lambda ys: -learner.logistic(ys)
        ),
        "The minus sign in the exponent is missing. The loss must be small when $ys$ is large.": (
            lambda ys: learner.logistic(-ys)
        ),
        "You used the logarithm with base 2. Use the natural logarithm, `np.log`.": (
            lambda ys: learner.logistic(ys) / np.log(2)
        ),
    },
)

logistic_slope = Exercise(
    learner.logistic_slope,
    vectors,
    hints=[
        r"The slope is $-\theta(-ys)$. It has two minus signs.",
        "You can call your function `theta` with the argument `-ys`.",
    ],
    mistakes={
        "The sign is wrong. The loss decreases as $ys$ grows, so its slope is negative.": (
            lambda ys: learner.theta(-ys)
        ),
        r"This is $-\theta(ys)$. The loss is steepest where $ys$ is very negative.": (
            lambda ys: -learner.theta(ys)
        ),
        "This is the derivative of the sigmoid function. We need the derivative of the loss.": (
            lambda ys: learner.theta(ys) * learner.theta(-ys)
        ),
    },
)


def _probabilities(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([0.5, 0.75, 0.2]),)
    yield (rng.uniform(0.01, 0.99, 6).round(2),)


log_odds = Exercise(
    learner.log_odds,
    _probabilities,
    hints=[
        r"The equation $\theta(s) = p$ means that $1 + e^{-s} = 1/p$.",
        "So $e^{-s} = (1 - p)/p$, and $e^{s} = p/(1 - p)$. Now take the logarithm.",
    ],
    mistakes={
        "This is $-s$. A probability above 0.5 needs a positive score.": lambda p: np.log((1 - p) / p),
        "This is $e^s$, which is called the odds. Take its logarithm.": lambda p: p / (1 - p),
        r"You computed $\theta(p)$. We need the inverse: the $s$ for which $\theta(s) = p$.": learner.theta,
    },
)
