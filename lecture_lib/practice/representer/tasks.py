"""The tasks of lesson 04."""

from collections.abc import Iterator

import numpy as np

from ... import learner
from ...feedback import Case, Exercise
from .._cases import round_numbers, runs
from .._loops import (
    FIXED_B,
    GRADIENT_FOR_BETA,
    K_FOR_THE_LOSS,
    NO_B,
    NO_ETA_FOR_B,
    NO_Y,
    ONE_STEP,
    ONLY_LOGISTIC,
    SUM_FOR_B,
    in_beta,
)


def _combinations(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([2.0, -1.0, 0.5]), np.array([[1.0, 0.0], [0.0, 1.0], [2.0, -4.0]])
    yield np.array([-1.5, 1.0]), np.array([[1.0, 2.0], [-3.0, 0.5]])
    yield round_numbers(rng, 4), round_numbers(rng, 4, 3)
    yield np.array([0.321, -0.457, 0.113]), np.array([[0.713, -0.259], [0.131, 0.847], [-0.533, 0.379]])


weight_vector = Exercise(
    learner.weight_vector,
    _combinations,
    hints=[
        "The result has one entry for each column of `Z`.",
        r"In lesson 01, the similar sum $\sum_n d_n x_n$ was `d @ X`.",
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
    yield rng.normal(size=3), rng.normal(size=3), 0.7, 0.4


coefficient_step = Exercise(
    learner.coefficient_step,
    _steps,
    hints=[
        r"The vector $w$ occurs twice on the right side of the step. Replace both by $\sum_n \beta_n z_n$.",
        "You now have three sums over $n$. Write them as one sum. What number multiplies $z_n$?",
        r"The new coefficient is $\beta_n - \frac{\eta}{N}(2\lambda\beta_n + d_n)$. NumPy applies this "
        "formula to all the entries at once, and $N$ is `len(beta)`.",
    ],
    mistakes={
        "You did not divide by $N$.": lambda beta, d, lam, eta: beta - eta * (2 * lam * beta + d),
        r"The term $2\lambda\beta_n$, which comes from the regularizer, is missing.": (
            lambda beta, d, lam, eta: beta - eta * d / len(beta)
        ),
        "You divided only $d_n$ by $N$. The term from the regularizer is divided by $N$ too.": (
            lambda beta, d, lam, eta: beta - eta * (2 * lam * beta + d / len(beta))
        ),
        r"You added all the $d_n$. Only the term $d_n z_n$ contains $z_n$, so $\beta_n$ gets only $d_n$.": (
            lambda beta, d, lam, eta: beta - eta * (2 * lam * beta + np.sum(d)) / len(beta)
        ),
        r"This is only the change of the coefficients. The old $w$ contributes $\beta_n$ too.": (
            lambda beta, d, lam, eta: learner.coefficient_step(beta, d, lam, eta) - beta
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
        "Each step needs the scores, and the scores need $w$. Which task gives $w$ from the coefficients?",
        "The scores are `Z @ weight_vector(beta, Z) + b`.",
        "As in lesson 01, `d = y * slope(y * s)`, and the derivative for $b$ is `np.mean(d)`.",
        "The new coefficients are `coefficient_step(beta, d, lam, eta)`.",
    ],
    mistakes={
        mistake: in_beta(mistake, has_gram_matrix=False)
        for mistake in (
            NO_B,
            NO_Y,
            NO_ETA_FOR_B,
            SUM_FOR_B,
            FIXED_B,
            ONE_STEP,
            ONLY_LOGISTIC,
            GRADIENT_FOR_BETA,
            K_FOR_THE_LOSS,
        )
    },
)


def _gram_matrices(rng: np.random.Generator) -> Iterator[Case]:
    for beta, Z in _combinations(rng):
        yield beta, Z @ Z.T


squared_norm = Exercise(
    learner.squared_norm,
    _gram_matrices,
    hints=[
        r"Write $\|w\|^2 = w^\top w$. Substitute $\sum_n \beta_n z_n$ for the first $w$, and "
        r"$\sum_m \beta_m z_m$ for the second.",
        r"Multiply out the two sums. Each pair $n, m$ gives the term $\beta_n\beta_m\, z_n^\top z_m$, "
        r"and $z_n^\top z_m$ is an entry of $K$.",
        r"The sum $\sum_n\sum_m \beta_n K_{nm} \beta_m$ is the inner product of `beta` with `K @ beta`.",
    ],
    mistakes={
        r"This is $\beta^\top\beta$. It equals $\|w\|^2$ only if $K$ is the identity matrix.": (
            lambda beta, K: beta @ beta
        ),
        r"You kept only the terms with $n = m$. The $z_n$ are not orthogonal, so every pair $n, m$ counts.": (
            lambda beta, K: beta**2 @ np.diag(K)
        ),
        r"This is $\|K\beta\|^2$, which contains $K$ twice.": lambda beta, K: (K @ beta) @ (K @ beta),
        r"This is $\|w\|$. Return its square.": lambda beta, K: np.sqrt(beta @ K @ beta),
    },
)
