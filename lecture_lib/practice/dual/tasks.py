"""The tasks of notebook 06."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise
from .._cases import training_sets

NO_LABELS = r"The labels are missing from $w = \sum_m \alpha_m y_m z_m$."


def _gram_matrices(rng: np.random.Generator) -> Iterator[Case]:
    for X, y in training_sets(rng):
        yield (X @ X.T).round(2), y


q_matrix = Exercise(
    learner.q_matrix,
    lambda rng: ((K, y.astype(int)) for K, y in _gram_matrices(rng)),  # as in the next cell of the notebook
    hints=[
        "`np.outer(y, y)` is the matrix with the entries $y_n y_m$.",
        "Multiply this matrix by `K` entry by entry, with `*`.",
    ],
    mistakes={
        "You used the matrix product `@`. Multiply entry by entry, with `*`.": lambda K, y: (
            np.outer(y, y) @ K
        ),
        "Your result equals `K`. Multiply it by the products of the labels, `np.outer(y, y)`.": (
            lambda K, y: K
        ),
        "Each entry has only the label of its column. It also needs the label of its row.": lambda K, y: (
            y * K
        ),
    },
)


def _dual_variables(rng: np.random.Generator) -> Iterator[Case]:
    """α, K and y."""
    for K, y in _gram_matrices(rng):
        yield rng.permutation(len(y)) / 4 + 0.5, K, y


dual = Exercise(
    learner.dual,
    lambda rng: ((alpha, learner.q_matrix(K, y)) for alpha, K, y in _dual_variables(rng)),
    hints=[
        r"The first term, $\sum_n \alpha_n$, is `np.sum(alpha)`.",
        r"The number $\alpha^\top Q\alpha$ is `alpha @ Q @ alpha`.",
    ],
    mistakes={
        r"The factor $\frac12$ is missing.": lambda alpha, Q: np.sum(alpha) - alpha @ Q @ alpha,
        "This is $-D$, which many books minimize. Return $D$.": lambda alpha, Q: -learner.dual(alpha, Q),
        "You added the two terms. The second term is subtracted.": lambda alpha, Q: learner.dual(alpha, -Q),
    },
)


def _points(rng: np.random.Generator) -> Iterator[Case]:
    for ys, C, fraction in product((0.25, 2.5, 1.0, -1.5, 0.5, 0.0), (2.0, 1.0, 0.25), (0, 1, 0.5, 0.25)):
        yield fraction * C, ys, C


kkt_violation = Exercise(
    learner.kkt_violation,
    _points,
    hints=[
        r"A point with $\alpha_n = 0$ needs $ys \ge 1$. If $ys$ is smaller, the violation is $1 - ys$.",
        r"A point with $\alpha_n = C$ needs $ys \le 1$. A free support vector needs $ys = 1$ exactly.",
        "Use `max(…, 0)` in the first two cases, and `abs` in the last one.",
    ],
    mistakes={
        "You exchanged the first two cases. A non-support vector must not lie inside the margin.": (
            lambda alpha_n, ys, C: learner.kkt_violation(C - alpha_n, ys, C)
        ),
        "A free support vector can be on either side of $ys = 1$. Use the absolute value.": (
            lambda alpha_n, ys, C: 1 - ys if 0 < alpha_n < C else learner.kkt_violation(alpha_n, ys, C)
        ),
        "Only a free support vector needs $ys = 1$. The other two conditions are inequalities.": (
            lambda alpha_n, ys, C: abs(ys - 1)
        ),
        "A violation is never negative. Use `max`, because `np.max(a, 0)` reads the 0 as an axis.": (
            lambda alpha_n, ys, C: {0: 1 - ys, C: ys - 1}.get(alpha_n, abs(ys - 1))
        ),
    },
)

estimates_of_b = Exercise(
    learner.estimates_of_b,
    _dual_variables,
    hints=[
        r"`alpha * y` is the vector of the coefficients $\alpha_m y_m$.",
        r"`K @ (alpha * y)` is the vector of all the $w^\top z_n$. The parentheses are necessary.",
    ],
    mistakes={
        NO_LABELS: lambda alpha, K, y: y - K @ alpha,
        "`K @ alpha * y` multiplies by the labels too late. Write `K @ (alpha * y)`.": (
            lambda alpha, K, y: y - K @ alpha * y
        ),
        "A free support vector has the score $y_n$, which is not always 1. Subtract from `y`.": (
            lambda alpha, K, y: 1 - K @ (alpha * y)
        ),
    },
)


def _solutions(rng: np.random.Generator) -> Iterator[Case]:
    """α has entries of all three kinds. It is not optimal, so that the estimates differ."""
    for (K, y), C in zip(_gram_matrices(rng), (2.0, 0.5, 4.0, 0.25), strict=True):
        yield C * np.resize([0.5, 0, 1, 0.125, 0.875], len(y)), K, y, C


def _mean_where(chosen: NDArray[np.bool_], alpha: Array, K: Array, y: Array) -> float:
    return float(np.mean(learner.estimates_of_b(alpha, K, y)[chosen]))


bias = Exercise(
    learner.bias,
    _solutions,
    hints=[
        "`(alpha > 0) & (alpha < C)` is true for the free support vectors.",
        "`estimates_of_b(alpha, K, y)[free]` selects their estimates. Return the mean.",
    ],
    mistakes={
        "You included the bounded support vectors. They can violate the margin, so leave them out.": (
            lambda alpha, K, y, C: _mean_where(alpha > 0, alpha, K, y)
        ),
        "You included the non-support vectors. They can lie outside the margin, so leave them out.": (
            lambda alpha, K, y, C: _mean_where(alpha < C, alpha, K, y)
        ),
        "Your `&` received numbers. Each side must be a comparison in parentheses, like `(alpha > 0)`.": (
            lambda alpha, K, y, C: alpha > 0 & alpha < C
        ),
        "You added the estimates. Return their mean.": (
            lambda alpha, K, y, C: np.sum(learner.estimates_of_b(alpha, K, y)[(alpha > 0) & (alpha < C)])
        ),
    },
)
