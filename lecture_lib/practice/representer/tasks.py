"""The tasks of notebook 04."""

from collections.abc import Iterator

import numpy as np

from ... import learner
from ...feedback import Case, Exercise
from .._cases import round_numbers, runs
from .._loops import FIXED_B, NO_B, NO_ETA_FOR_B, NO_Y, ONE_STEP, ONLY_LOGISTIC, SUM_FOR_B, in_beta


def _combinations(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([2.0, -1.0, 0.5]), np.array([[1.0, 0.0], [0.0, 1.0], [2.0, -4.0]])
    yield np.array([-1.5, 1.0]), np.array([[1.0, 2.0], [-3.0, 0.5]])
    yield round_numbers(rng, 4), round_numbers(rng, 4, 3)


weight_vector = Exercise(
    learner.weight_vector,
    _combinations,
    hints=[
        "The result has one entry for each column of `Z`.",
        r"In notebook 01, you computed the similar sum $\sum_n d_n x_n$ as `d @ X`.",
    ],
    mistakes={
        "You multiplied each row by its coefficient, but you did not add the rows.": (
            lambda beta, Z: beta[:, None] * Z
        ),
        "`Z @ beta` combines the columns of `Z`. To combine its rows, write `beta @ Z`.": (
            lambda beta, Z: Z @ beta
        ),
        "You averaged the terms. A linear combination adds them.": lambda beta, Z: beta @ Z / len(beta),
    },
)


def _steps(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, -2.0]), np.array([-1.0, 0.0]), 0.25, 2.0
    yield round_numbers(rng, 5), round_numbers(rng, 5) / 3, 1.5, 0.3


coefficient_step = Exercise(
    learner.coefficient_step,
    _steps,
    hints=[
        "NumPy applies a formula to all the entries of `beta` and `d` at once, so you need no loop.",
        "$N$ is `len(beta)`. Both terms in the parentheses are divided by $N$.",
    ],
    mistakes={
        "You did not divide by $N$.": lambda beta, d, lam, eta: beta - eta * (2 * lam * beta + d),
        r"The term $2\lambda\beta_n$, which comes from the regularizer, is missing.": (
            lambda beta, d, lam, eta: beta - eta * d / len(beta)
        ),
        r"A factor 2 is missing. The regularizer contributes $2\lambda\beta_n$.": (
            lambda beta, d, lam, eta: learner.coefficient_step(beta, d, lam / 2, eta)
        ),
        r"The learning rate $\eta$ is missing.": (
            lambda beta, d, lam, eta: learner.coefficient_step(beta, d, lam, 1)
        ),
        "You add the change. Gradient descent subtracts it.": (
            lambda beta, d, lam, eta: learner.coefficient_step(beta, d, lam, -eta)
        ),
    },
)

train_coefficients = Exercise(
    learner.train_coefficients,
    runs,
    hints=[
        "The weight vector is `weight_vector(beta, Z)`. Compute the scores `s` from it, and add `b`.",
        "As in notebook 01, `d = y * slope(y * s)`, and the derivative for $b$ is `np.mean(d)`.",
        "The new coefficients are `coefficient_step(beta, d, lam, eta)`.",
    ],
    mistakes={
        mistake: in_beta(mistake, has_gram_matrix=False)
        for mistake in (NO_B, NO_Y, NO_ETA_FOR_B, SUM_FOR_B, FIXED_B, ONE_STEP, ONLY_LOGISTIC)
    },
)


def _gram_matrices(rng: np.random.Generator) -> Iterator[Case]:
    for beta, Z in _combinations(rng):
        yield beta, Z @ Z.T


squared_norm = Exercise(
    learner.squared_norm,
    _gram_matrices,
    hints=[
        r"`K @ beta` is the vector $K\beta$.",
        r"The result is the inner product of $\beta$ with $K\beta$.",
    ],
    mistakes={
        r"This is $\beta^\top\beta$. It equals $\|w\|^2$ only if $K$ is the identity matrix.": (
            lambda beta, K: beta @ beta
        ),
        r"This is $\|K\beta\|^2$, which contains $K$ twice.": lambda beta, K: (K @ beta) @ (K @ beta),
        r"This is $\|w\|$. Return its square.": lambda beta, K: np.sqrt(beta @ K @ beta),
    },
)
