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
    """The last one is not rounded, so that a function which rounds its result does not pass."""
    *first, (X_last, y_last) = training_sets(rng)
    for X, y in first:
        yield (X @ X.T).round(2), y
    yield X_last @ X_last.T, y_last


q_matrix = Exercise(
    learner.q_matrix,
    lambda rng: ((K, y.astype(int)) for K, y in _gram_matrices(rng)),  # a student's labels may be integers
    hints=[
        r"Give the two sums different indices: $w^\top w = "
        r"\big(\sum_n \alpha_n y_n z_n\big)^\top \big(\sum_m \alpha_m y_m z_m\big)$.",
        r"Compare this with $\alpha^\top Q\alpha = \sum_n \sum_m \alpha_n \alpha_m Q_{nm}$. "
        r"Which factor multiplies $\alpha_n \alpha_m$?",
        "The factor is $Q_{nm} = y_n y_m K_{nm}$. `np.outer(y, y)` is the matrix with the entries $y_n y_m$. "
        "Multiply it by `K` entry by entry, with `*`.",
    ],
    mistakes={
        "You used the matrix product `@`. Multiply entry by entry, with `*`.": lambda K, y: (
            np.outer(y, y) @ K
        ),
        "Your result equals `K`. Each term of $w$ also contains a label, so $Q$ must contain the labels.": (
            lambda K, y: K
        ),
        "Each entry has only the label of its column. It also needs the label of its row.": lambda K, y: (
            y * K
        ),
        "Each entry has only the label of its row. It also needs the label of its column.": lambda K, y: (
            y[:, None] * K
        ),
        "You kept only the terms with $n = m$. A product of two sums has a term for every pair.": (
            lambda K, y: np.diag(np.diag(K))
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
        r"The grouped form of $L$ has four parts. Which of them are zero after steps 2 and 3?",
        r"The terms with $w$ contain the sum $\sum_n \alpha_n y_n z_n$, which is $\hat w$. "
        r"So at $w = \hat w$, they equal $\frac12\|\hat w\|^2 - \hat w^\top \hat w$.",
        r"By Task 1, $D(\alpha) = \sum_n \alpha_n - \frac12\alpha^\top Q\alpha$. "
        r"The number $\alpha^\top Q\alpha$ is `alpha @ Q @ alpha`.",
    ],
    mistakes={
        r"The factor $\frac12$ is missing. The terms with $w$ also include $\frac12\|w\|^2$.": (
            lambda alpha, Q: np.sum(alpha) - alpha @ Q @ alpha
        ),
        r"These are only the terms with $w$. The last part of $L$, $\sum_n \alpha_n$, is missing.": (
            lambda alpha, Q: -alpha @ Q @ alpha / 2
        ),
        "This is $-D$, which many books minimize. Return $D$.": lambda alpha, Q: -learner.dual(alpha, Q),
        r"Check the sign of $\alpha^\top Q\alpha$. The terms with $w$ also include $-\hat w^\top \hat w$.": (
            lambda alpha, Q: learner.dual(alpha, -Q)
        ),
    },
)


def _points(rng: np.random.Generator) -> Iterator[Case]:
    products = (0.25, 2.5, 1.0, -1.5, 0.5, 0.0, 1 / 3, 4 / 3)
    for ys, C, fraction in product(products, (2.0, 1.0, 0.25), (0, 1, 0.5, 0.25)):
        yield fraction * C, ys, C


kkt_violation = Exercise(
    learner.kkt_violation,
    _points,
    hints=[
        r"If $\alpha_n < C$, then $\mu_n > 0$. What does $\mu_n \xi_n = 0$ then say about $\xi_n$? "
        r"Put this into $ys \ge 1 - \xi_n$.",
        r"If $\alpha_n > 0$, then the other factor of $\alpha_n (ys - 1 + \xi_n)$ must be zero. "
        r"Solve for $ys$, and use $\xi_n \ge 0$.",
        r"So $\alpha_n = 0$ needs $ys \ge 1$, and $\alpha_n = C$ needs $ys \le 1$. In between, both apply.",
        "The first violation is `max(1 - ys, 0)`. The second is similar, and the last one needs `abs`.",
    ],
    mistakes={
        "You exchanged the first two cases. A point that does not push must not lie inside the margin.": (
            lambda alpha_n, ys, C: learner.kkt_violation(C - alpha_n, ys, C)
        ),
        "In the last case, $ys$ can be too small or too large. Use the absolute value.": (
            lambda alpha_n, ys, C: 1 - ys if 0 < alpha_n < C else learner.kkt_violation(alpha_n, ys, C)
        ),
        "Only the last case needs $ys = 1$. The other two conditions are inequalities.": (
            lambda alpha_n, ys, C: abs(ys - 1)
        ),
        r"The last case has a condition too. There, both $\alpha_n$ and $\mu_n$ are positive.": (
            lambda alpha_n, ys, C: 0 if 0 < alpha_n < C else learner.kkt_violation(alpha_n, ys, C)
        ),
        r"If $\alpha_n = C$, then $\mu_n = 0$. So $\xi_n$ may be positive, and $ys$ may be below 1.": (
            lambda alpha_n, ys, C: abs(ys - 1) if alpha_n > 0 else max(1 - ys, 0)
        ),
        r"This is the hinge loss. A point with $\alpha_n > 0$ must also satisfy $ys - 1 + \xi_n = 0$.": (
            lambda alpha_n, ys, C: max(1 - ys, 0)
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
        r"Solve $y_n (w^\top z_n + b_n) = 1$ for $b_n$. Multiply both sides by $y_n$, and use $y_n^2 = 1$.",
        r"This gives $b_n = y_n - w^\top z_n$. Now substitute $w = \sum_m \alpha_m y_m z_m$.",
        r"So $w^\top z_n = \sum_m K_{nm}\,\alpha_m y_m$, and `K @ (alpha * y)` is the vector of these sums.",
    ],
    mistakes={
        NO_LABELS: lambda alpha, K, y: y - K @ alpha,
        "`K @ alpha * y` multiplies by the labels too late. Write `K @ (alpha * y)`.": (
            lambda alpha, K, y: y - K @ alpha * y
        ),
        "On its margin boundary, a point has the score $y_n$, which is not always 1.": (
            lambda alpha, K, y: 1 - K @ (alpha * y)
        ),
        "This is $y_n b_n$. Multiply it by the label, to get $b_n$.": (
            lambda alpha, K, y: y * learner.estimates_of_b(alpha, K, y)
        ),
        r"This is $-b_n$. Check the signs when you solve $w^\top z_n + b_n = y_n$.": (
            lambda alpha, K, y: -learner.estimates_of_b(alpha, K, y)
        ),
        "This bias gives the score 0, so it puts the point on the decision boundary. You need $ys = 1$.": (
            lambda alpha, K, y: -K @ (alpha * y)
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
        "The estimate $b_n$ equals $b$ if point $n$ really has $ys = 1$. Which KKT case guarantees this?",
        "`chosen = (alpha > 0) & (alpha < C)` is true for the free support vectors.",
        "`estimates_of_b(alpha, K, y)[chosen]` selects their estimates. Return the mean.",
    ],
    mistakes={
        "You included the bounded support vectors. They can violate the margin, so leave them out.": (
            lambda alpha, K, y, C: _mean_where(alpha > 0, alpha, K, y)
        ),
        "You included the non-support vectors. They can lie outside the margin, so leave them out.": (
            lambda alpha, K, y, C: _mean_where(alpha < C, alpha, K, y)
        ),
        "You included all the points. Only a point on its margin boundary has $b_n = b$.": (
            lambda alpha, K, y, C: np.mean(learner.estimates_of_b(alpha, K, y))
        ),
        "Your `&` received numbers. Each side must be a comparison in parentheses, like `(alpha > 0)`.": (
            lambda alpha, K, y, C: alpha > 0 & alpha < C
        ),
        "You added the estimates. Return their mean.": (
            lambda alpha, K, y, C: np.sum(learner.estimates_of_b(alpha, K, y)[(alpha > 0) & (alpha < C)])
        ),
    },
)
