"""The tasks of lesson 05."""

from collections.abc import Iterator

import numpy as np

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise
from ...learner import Curve
from .._cases import round_numbers, runs, training_sets
from .._loops import (
    FIXED_B,
    GRADIENT_FOR_BETA,
    HALF_LAMBDA,
    K_FOR_THE_LOSS,
    NO_B,
    NO_ETA_FOR_B,
    NO_Y,
    ONE_STEP,
    ONLY_HINGE,
    ONLY_LOGISTIC,
    SUM_FOR_B,
    in_beta,
)


def _models(rng: np.random.Generator) -> Iterator[Case]:
    losses = (learner.logistic, learner.hinge, learner.logistic, learner.hinge)
    for (X, y), loss, b in zip(training_sets(rng), losses, (0.5, -0.25, -1, 0.75), strict=True):
        yield round_numbers(rng, len(y)) / 2, b, X @ X.T, y, 0.3, loss


def _with_regularizer(regularizer: float, s: Array, y: Array, lam: float, loss: Curve) -> float:
    return (lam * regularizer + np.sum(loss(y * s))) / len(y)


kernel_objective = Exercise(
    learner.kernel_objective,
    _models,
    hints=[
        "Start from the function `objective` of lesson 01. The scores are now `K @ beta + b`.",
        "The regularizer is `lam * squared_norm(beta, K)`. Divide both terms by $N$.",
    ],
    mistakes={
        r"Your regularizer is $\beta^\top\beta$. It must be $\|w\|^2 = \beta^\top K\beta$.": (
            lambda beta, b, K, y, lam, loss: _with_regularizer(beta @ beta, K @ beta + b, y, lam, loss)
        ),
        NO_B: lambda beta, b, K, y, lam, loss: learner.kernel_objective(beta, 0, K, y, lam, loss),
        "You did not divide the regularizer by $N$. Both terms have the factor $1/N$.": (
            lambda beta, b, K, y, lam, loss: learner.kernel_objective(beta, b, K, y, lam * len(y), loss)
        ),
        "You gave the scores to the loss. The loss needs the products `y * s`.": (
            lambda beta, b, K, y, lam, loss: learner.kernel_objective(beta, b, K, abs(y), lam, loss)
        ),
        HALF_LAMBDA: lambda beta, b, K, y, lam, loss: learner.kernel_objective(beta, b, K, y, lam / 2, loss),
        "You always use the logistic loss. Call the argument `loss`, which may be any loss.": (
            lambda beta, b, K, y, lam, loss: learner.kernel_objective(beta, b, K, y, lam, learner.logistic)
        ),
    },
)


def _kernel_runs(rng: np.random.Generator) -> Iterator[Case]:
    for X, *rest in runs(rng):
        yield (X @ X.T / 4).round(3), *rest


train_kernel = Exercise(
    learner.train_kernel,
    _kernel_runs,
    hints=[
        "Look at `train_coefficients` of lesson 04. Which of its lines use the feature vectors `Z`?",
        r"Only the scores do. They are $Zw + b = ZZ^\top\beta + b$, which is `K @ beta + b`.",
        "Then `d = y * slope(y * s)`. The new coefficients are `coefficient_step(beta, d, lam, eta)`, "
        "and the derivative for $b$ is `np.mean(d)`.",
    ],
    mistakes={
        **{
            each: in_beta(each, has_gram_matrix=True)
            for each in (
                NO_B,
                NO_Y,
                NO_ETA_FOR_B,
                SUM_FOR_B,
                FIXED_B,
                ONE_STEP,
                ONLY_HINGE,
                ONLY_LOGISTIC,
                GRADIENT_FOR_BETA,
                K_FOR_THE_LOSS,
            )
        },
        r"You used $K$ in place of $Z$. It takes the place of the whole product $ZZ^\top$.": (
            learner.train_coefficients
        ),
    },
)


def _new_points(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0.0]]), np.array([[0.0, 0.0], [1.0, -1.0]]), np.array([2.0, -1.0]), 0.5, 0.25
    yield round_numbers(rng, 3, 2) / 2, round_numbers(rng, 3, 2) / 2, round_numbers(rng, 3), -1.0, 0.5
    yield round_numbers(rng, 2, 3) / 2, round_numbers(rng, 5, 3) / 2, round_numbers(rng, 5), 0.25, 0.1


klr_probability = Exercise(
    learner.klr_probability,
    _new_points,
    hints=[
        r"The score of a new point is $w^\top\Phi(x) + b$. Substitute $w = \sum_n \beta_n z_n$. "
        "Which kernel values do you need?",
        "`rbf_kernel(X_new, X, gamma)` has a row for each new point, and a column for each training point.",
        "Multiply this matrix by `beta`, and add `b`. Then apply `theta` to these scores.",
    ],
    mistakes={
        "These are the scores. Apply the sigmoid function to them.": (
            lambda X_new, X, beta, b, gamma: learner.rbf_kernel(X_new, X, gamma) @ beta + b
        ),
        NO_B: lambda X_new, X, beta, b, gamma: learner.klr_probability(X_new, X, beta, 0, gamma),
        "You exchanged `X_new` and `X`. The kernel matrix needs one row for each new point.": (
            lambda X_new, X, beta, b, gamma: learner.klr_probability(X, X_new, beta, b, gamma)
        ),
        "These are the probabilities of the training points. Use the kernel between `X_new` and `X`.": (
            lambda X_new, X, beta, b, gamma: learner.klr_probability(X, X, beta, b, gamma)
        ),
    },
)


def _solutions(rng: np.random.Generator) -> Iterator[Case]:
    s = np.array([2.0, 0.5, 0.0, -1.5])
    y = np.array([1.0, -1.0, 1.0, -1.0])
    yield s, y, 0.25, learner.logistic_slope
    yield s, y, 2.0, learner.hinge_slope
    yield np.append(s, -0.75), np.append(y, 1.0), 0.5, learner.logistic_slope


optimal_coefficients = Exercise(
    learner.optimal_coefficients,
    _solutions,
    hints=[
        "Look at `coefficient_step`. Which expression must be 0, if the step is to change nothing?",
        r"Solve $2\lambda\beta_n + d_n = 0$ for $\beta_n$.",
        r"As in the loop, `d = y * slope(y * s)`. Put the denominator $2\lambda$ in parentheses.",
    ],
    mistakes={
        "The sign is wrong. A positive point must get a positive coefficient.": (
            lambda s, y, lam, slope: y * slope(y * s) / (2 * lam)
        ),
        NO_Y: lambda s, y, lam, slope: -slope(y * s) / (2 * lam),
        "You divided by $N$. Both terms of the step have the factor $1/N$, so it cancels.": (
            lambda s, y, lam, slope: learner.optimal_coefficients(s, y, lam * len(y), slope)
        ),
        r"A factor 2 is missing. The regularizer contributes $2\lambda\beta_n$ to the step.": (
            lambda s, y, lam, slope: learner.optimal_coefficients(s, y, lam / 2, slope)
        ),
        r"You multiplied by $\lambda$. Put the denominator in parentheses: `(2 * lam)`.": (
            lambda s, y, lam, slope: -y * slope(y * s) / 2 * lam
        ),
    },
)
