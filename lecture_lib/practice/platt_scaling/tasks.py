"""The tasks of notebook 03."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise
from ...learner import Curve
from .._cases import labels


def _predictions(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.9, 0.2, 0.25]), np.array([1.0, -1.0, 1.0])
    yield rng.uniform(0.01, 0.99, 7).round(2), labels(rng, 7)
    yield rng.uniform(0.01, 0.99, 2000), labels(rng, 2000)  # a product of so many probabilities becomes 0


log_loss = Exercise(
    learner.log_loss,
    _predictions,
    hints=[
        "If the model gives the label $+1$ the probability 0.2, what is the probability of the label $-1$?",
        "The observed label has the probability `g` where `y > 0`, and `1 - g` elsewhere. Use `np.where`.",
        "Take the logarithm of these probabilities, then the mean, and change the sign.",
    ],
    mistakes={
        "The sign is wrong. The logarithm of a probability is negative, and a loss is positive.": (
            lambda g, y: -learner.log_loss(g, y)
        ),
        "You added the losses. The log-loss is their mean.": lambda g, y: len(y) * learner.log_loss(g, y),
        "You used $g$ for every point. The label of a negative point has the probability $1 - g$.": (
            lambda g, y: -np.mean(np.log(g))
        ),
        "You exchanged the two labels. The vector `g` holds the probabilities of the label $+1$.": (
            lambda g, y: learner.log_loss(g, -y)
        ),
        "You treated `g` as a score. It is already a probability, so it needs no sigmoid function.": (
            lambda g, y: np.mean(learner.logistic(y * g))
        ),
        "Your formula is for the labels 1 and 0. Our labels are $+1$ and $-1$.": (
            lambda g, y: -np.mean(y * np.log(g) + (1 - y) * np.log(1 - g))
        ),
    },
)


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([-1.0, -0.5, 0.0, 0.5, 1.0]), np.array([-1.0, -1.0, 1.0, -1.0, 1.0])
    yield np.array([-2.0, -1.5, 0.5, 1.0, 1.5, 3.0]), np.array([-1.0, 1.0, 1.0, -1.0, 1.0, 1.0])


def _fit(s: Array, y: Array, lam: float = 0, slope: Curve = learner.logistic_slope) -> Any:
    w, b = learner.train(s[:, None], y, lam, slope)
    return w[0], b


platt = Exercise(
    learner.platt,
    _scores,
    hints=[
        r"Compare $As_n + B$ with $w^\top x_n + b$. What takes the place of the input $x_n$? "
        "And which term of the objective of logistic regression is missing in step 2?",
        "The score is the only feature, so `X` is a matrix with one column: `s[:, None]`.",
        r"Step 2 has the logistic loss and no regularizer. So pass $\lambda = 0$ and `logistic_slope`.",
        "The vector `w` has one entry. So $A$ is `w[0]`, and $B$ is `b`.",
    ],
    mistakes={
        "Your $A$ is a vector with one entry. Return the number `w[0]`.": (
            lambda s, y: learner.train(s[:, None], y, 0, learner.logistic_slope)
        ),
        "You used the hinge loss. The second level is logistic regression, so it needs `logistic_slope`.": (
            lambda s, y: _fit(s, y, slope=learner.hinge_slope)
        ),
        r"You used $\lambda = 0.5$. Step 2 has no regularizer.": lambda s, y: _fit(s, y, lam=0.5),
        r"You used $\lambda = 1$. Step 2 has no regularizer.": lambda s, y: _fit(s, y, lam=1),
        "`train` needs a matrix with one column for each feature, but `s` is a vector. Use `s[:, None]`.": (
            lambda s, y: learner.train(s, y, 0, learner.logistic_slope)
        ),
        "Return $A$ first, and then $B$.": lambda s, y: _fit(s, y)[::-1],
    },
)


def _grouped_predictions(rng: np.random.Generator) -> Iterator[Case]:
    """The probabilities of a group are not equally spaced, so that their mean is not their median."""
    yield np.array([0.9, 0.1, 0.5, 0.3, 0.05, 0.85]), np.array([1.0, -1.0, -1.0, -1.0, -1.0, 1.0]), 2
    yield (rng.permutation(12) + 2) ** 2 / 200, labels(rng, 12), 3
    yield rng.uniform(0, 1, 14), labels(rng, 14), 2


def _means(g: Array, outcomes: Array, members: NDArray[np.intp]) -> tuple[Array, Array]:
    return g[members].mean(axis=1), outcomes[members].mean(axis=1)


def _with_medians(g: Array, y: Array, groups: int) -> tuple[Array, Array]:
    _, observed = learner.reliability(g, y, groups)
    return np.median(np.sort(g).reshape(groups, -1), axis=1), observed


reliability = Exercise(
    learner.reliability,
    _grouped_predictions,
    hints=[
        "`g[members]` is a matrix with one row for each group. `np.mean(matrix, axis=1)` averages each row.",
        "`y[members] > 0` is true for the positive points. The mean of a row is then their fraction.",
    ],
    mistakes={
        "You averaged the labels, which are $+1$ and $-1$. The fraction of positive points is the mean of "
        "`y[members] > 0`.": lambda g, y, groups: _means(g, y, np.argsort(g).reshape(groups, -1)),
        "You averaged the columns. Each group is a row, so use `axis=1`.": (
            lambda g, y, groups: _means(g, y > 0, np.argsort(g).reshape(groups, -1).T)
        ),
        "You took the median of the probabilities in each group. Use their mean.": _with_medians,
        "Return the predicted probabilities first, and then the observed fractions.": (
            lambda g, y, groups: learner.reliability(g, y, groups)[::-1]
        ),
    },
)

threshold = Exercise(
    learner.threshold,
    lambda rng: [(1.0, 4.0), (3.0, 1.0), (2.0, 2.0), (0.5, 3.0)],
    hints=[
        "A scan is needless if the patient is healthy, which has the probability $1 - g$. "
        r"So its expected cost is $(1 - g)\,c_\text{FP}$. What is that of sending the patient home?",
        r"At the threshold, the two expected costs are equal: $(1 - g)\,c_\text{FP} = g\,c_\text{FN}$.",
        r"Collect the terms with $g$: $c_\text{FP} = g\,(c_\text{FP} + c_\text{FN})$.",
    ],
    mistakes={
        "You exchanged the two costs. If a false negative is expensive, the threshold must be low.": (
            lambda cost_fp, cost_fn: cost_fn / (cost_fp + cost_fn)
        ),
        r"The threshold $\frac12$ is right only if the two costs are equal.": lambda cost_fp, cost_fn: 0.5,
        "This is the threshold for the odds $g/(1 - g)$. Solve the equation for $g$ itself.": (
            lambda cost_fp, cost_fn: cost_fp / cost_fn
        ),
    },
)
