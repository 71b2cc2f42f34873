"""The tasks of notebook 02."""

from collections.abc import Iterator

import numpy as np

from ... import learner
from ...feedback import Case, Exercise
from .._cases import vectors
from .._slopes import SlopeExercise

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
        r"The logarithm is increasing, so we may maximize $\ln\mathcal{L}$ instead of $\mathcal{L}$. "
        "The logarithm of a product is the sum of the logarithms.",
        r"So we maximize $\sum_n \ln\theta(y_n s_n)$. That is, we minimize the negative of this sum.",
        r"The loss of one point is $-\ln\theta(ys) = \ln(1 + e^{-ys})$.",
    ],
    mistakes={
        r"This is $\ln\theta(ys)$, which we want to be large. A loss must be small for a good model.": (
            lambda ys: -learner.logistic(ys)
        ),
        r"This is $-\ln\theta(-ys)$, the loss of the opposite label. "
        "The loss must be small when $ys$ is large.": (lambda ys: learner.logistic(-ys)),
        r"This is $\theta(ys)$, one factor of the likelihood. A logarithm turns the product into a sum.": (
            learner.theta
        ),
        r"This is $1 - \theta(ys)$. Minimizing the sum of these numbers does not maximize the product of "
        "the probabilities. Use the logarithm.": lambda ys: 1 - learner.theta(ys),
        "You added the terms. Return the term of each point, as a vector.": lambda ys: learner.logistic(
            ys
        ).sum(),
        "You used the logarithm with base 2. Use the natural logarithm, `np.log`.": (
            lambda ys: learner.logistic(ys) / np.log(2)
        ),
    },
)

logistic_slope = SlopeExercise(
    learner.logistic_slope,
    vectors,
    loss=learner.logistic,
    hints=[
        r"Treat $ys$ as one variable. The loss is $\ln u$ with $u = 1 + e^{-ys}$. "
        "By the chain rule, its derivative is $u'/u$.",
        "The derivative of $e^{-ys}$ is $-e^{-ys}$, and the derivative of the constant 1 is 0.",
        r"So the slope is $-e^{-ys}/(1 + e^{-ys})$, which equals $-\theta(-ys)$.",
    ],
    mistakes={
        "The sign is wrong. The derivative of $e^{-ys}$ is $-e^{-ys}$, so the slope is negative.": (
            lambda ys: learner.theta(-ys)
        ),
        r"This is $-\theta(ys)$. The loss is steepest where $ys$ is very negative.": (
            lambda ys: -learner.theta(ys)
        ),
        "This is $1/u$ for $u = 1 + e^{-ys}$. The chain rule also multiplies by the derivative of $u$.": (
            learner.theta
        ),
        r"This is the derivative of $u = 1 + e^{-ys}$. For the derivative of $\ln u$, divide it by $u$.": (
            lambda ys: -np.exp(-ys)
        ),
        r"This is the slope of the scaled logistic loss. Differentiate $\ln(1 + e^{-ys})$ itself.": (
            lambda ys: learner.logistic_slope(ys) / np.log(2)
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
        r"At the minimum, the derivative is zero. By the chain rule, the derivative of $\ell(-s)$ is "
        r"$-\ell'(-s)$. So solve $p\,\ell'(s) - (1 - p)\,\ell'(-s) = 0$.",
        r"Substitute $\ell'(s) = -(1 - \theta(s))$ and $\ell'(-s) = -\theta(s)$. "
        r"The equation becomes $\theta(s) = p$.",
        "So $1 + e^{-s} = 1/p$, which gives $e^{s} = p/(1 - p)$. Now take the logarithm.",
    ],
    mistakes={
        "This is $-s$. A probability above 0.5 needs a positive score.": lambda p: np.log((1 - p) / p),
        "This is $e^s$, which is called the odds. Take its logarithm.": lambda p: p / (1 - p),
        r"This is $p$, which is the optimal value of $\theta(s)$. Return the score $s$ itself.": lambda p: p,
        "This is the optimal score for the hinge loss. Use the logistic loss.": lambda p: np.sign(2 * p - 1),
        r"You computed $\theta(p)$. We need the inverse: the $s$ for which $\theta(s) = p$.": learner.theta,
    },
)
