"""The tasks of notebook 08."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise
from .._cases import round_numbers

HALF = r"The sum $\sum_n \alpha_n$ includes both classes, so the sum of one class is half of it."


def _solutions(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([2.0, 1.5, 0.5]), np.array([[1.0, 0], [3, 1], [3, -3]]), np.array([-1.0, 1, 1])
    yield np.array([0.25, 0.125, 0, 0.5, 0.625]), round_numbers(rng, 5, 3), np.array([1.0, -1, 1, 1, -1])
    yield np.array([0.3, 0.7, 0.4]), rng.normal(size=(3, 2)).round(3), np.array([-1.0, 1, -1])


nearest_points = Exercise(
    learner.nearest_points,
    _solutions,
    hints=[
        r"To make some numbers sum to 1, divide them by their sum. Do this for the $\alpha_n$ of each class.",
        r"By the equality constraint, both classes have the sum $t = \frac12\sum_n \alpha_n$. "
        r"So $u_n = \alpha_n / t$.",
        "`u[y > 0] @ X[y > 0]` is the convex combination of the positive points.",
    ],
    mistakes={
        f"Both points are half of the correct points. {HALF}": (
            lambda alpha, X, y: learner.nearest_points(alpha, X / 2, y)
        ),
        r"You used the $\alpha_n$ as the coefficients. Scale them to sum to 1 in each class.": (
            lambda alpha, X, y: (alpha[y > 0] @ X[y > 0], alpha[y < 0] @ X[y < 0])
        ),
        r"These are the means of the classes. The coefficients must be proportional to the $\alpha_n$.": (
            lambda alpha, X, y: (X[y > 0].mean(axis=0), X[y < 0].mean(axis=0))
        ),
        "You exchanged the results. Return $p$ first, which belongs to the positive class.": (
            lambda alpha, X, y: learner.nearest_points(alpha, X, -y)
        ),
    },
)


def _segments(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([4.0, 1.0]), np.array([1.0, -3.0])
    yield np.array([-1.5, 0.5, 2.0]), np.array([1.0, -2.0, 0.5])


def _with_w(w: Array, p: Array, q: Array) -> Any:
    return w, -w @ (p + q) / 2


bisector = Exercise(
    learner.bisector,
    _segments,
    hints=[
        r"The derivative of $D$ with respect to $t$ is $2 - t\,\|p - q\|^2$. Set it to zero.",
        r"So $w = 2\,(p - q)/\|p - q\|^2$. The squared norm is `np.sum((p - q) ** 2)`.",
        "The ends of the segment lie on the margin boundaries. So $p$ has the score 1, and $q$ has $-1$.",
        "The midpoint then has the score 0, so `b = -w @ (p + q) / 2`.",
    ],
    mistakes={
        r"You divided by $\|p - q\|$. Divide by its square.": (
            lambda p, q: _with_w(2 * (p - q) / np.linalg.norm(p - q), p, q)
        ),
        "The factor 2 is missing from $w$.": lambda p, q: _with_w((p - q) / np.sum((p - q) ** 2), p, q),
        "Your $w$ has the right direction, but the factor $t$ is missing.": (
            lambda p, q: _with_w(p - q, p, q)
        ),
        "Your $w$ is correct, but your $b$ gives $p$ the score 0. Its score must be 1.": (
            lambda p, q: (learner.bisector(p, q)[0], learner.bisector(p, q)[1] - 1)
        ),
        "Your $w$ is correct, but your $b$ has the wrong sign.": lambda p, q: learner.bisector(-q, -p),
    },
)


def _hulls(rng: np.random.Generator) -> Iterator[Case]:
    """In one case τ = 1/N, so that no point is left after those that receive τ."""
    yield np.array([[0.0, 0], [4, 0], [2, 2]]), 0.75, np.array([1.0, 0])
    for N, tau in ((4, 0.4), (6, 0.3), (5, 1), (5, 0.2)):
        yield round_numbers(rng, N, 2), tau, -rng.uniform(0.2, 2, 2).round(3) * [1, (-1) ** N]  # no ties
    yield rng.normal(size=(4, 2)).round(3), 3 / 7, np.array([0.5, 1.0])


extreme_point = Exercise(
    learner.extreme_point,
    _hulls,
    hints=[
        r"The inner product is $\sum_n u_n\,v^\top x_n$. Which point should get the largest coefficient?",
        r"Give $\tau$ to the furthest point, then to the next one, and so on, until the sum is 1. "
        r"For example, $\tau = 0.4$ gives the coefficients $0.4,\ 0.4,\ 0.2,\ 0,\ \dots$",
        r"If $k$ earlier points have received $\tau$ each, then $1 - k\tau$ is left for the next point.",
        r"A coefficient lies between 0 and $\tau$. So `u = np.clip(1 - tau * np.arange(len(X)), 0, tau)`.",
        "These coefficients belong to the sorted points, `X[order]`.",
    ],
    mistakes={
        "You returned the furthest training point. That needs the coefficient 1, which is too large.": (
            lambda X, tau, direction: X[np.argmax(X @ direction)]
        ),
        "Your coefficients belong to the sorted points, but you combined the unsorted points.": (
            lambda X, tau, direction: np.clip(1 - tau * np.arange(len(X)), 0, tau) @ X
        ),
        r"Your coefficients sum to less than 1. Give what is left to the next point.": (
            lambda X, tau, direction: tau * X[np.argsort(-X @ direction)[: int(1 / tau)]].sum(axis=0)
        ),
    },
)

upper_bound = Exercise(
    learner.upper_bound,
    lambda rng: [(np.array([2.0, 1.5, 0.5]), 3.0), (np.array([0.25, 0.25, 0, 0.125, 0.125]), 0.25)],
    hints=[
        r"Substitute $\alpha_n = t\,u_n$ into $\alpha_n \le C$, and solve for $u_n$.",
        r"This gives $\tau = C/t$, where $t = \frac12\sum_n \alpha_n$.",
    ],
    mistakes={
        f"Your result is half of the correct value. {HALF}": lambda alpha, C: C / np.sum(alpha),
        "This is the largest coefficient. It equals the upper bound only if some variable has reached $C$.": (
            lambda alpha, C: 2 * np.max(alpha) / np.sum(alpha)
        ),
        r"This is $t/C$. The upper bound is $C/t$.": lambda alpha, C: np.sum(alpha) / 2 / C,
    },
)
