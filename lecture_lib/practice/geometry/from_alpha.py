"""Exercise 1: the nearest points p and q, and the upper bound τ, from the α of a fitted SVM."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import Panel
from ...panels.geometry import cap_from_C
from ...solvers import fit_svm
from .._cases import labels, round_numbers

Answer = tuple[Array, Array, float]  # p, q and τ


def _hull_view(X: Array, beta: Array, C: float) -> tuple[Array, Array, float]:
    alpha = np.abs(beta)
    positive = beta > 0
    t = alpha.sum() / 2
    u = alpha / t
    p = u[positive] @ X[positive]
    q = u[~positive] @ X[~positive]
    return p, q, C / t


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    """The support vectors of a fitted SVM, their αy, and C."""
    yield np.array([[1.0, 0], [3, 1], [3, -3]]), np.array([-0.5, 0.375, 0.125]), 2.0
    for N, features, C in ((6, 2, 0.5), (9, 2, 0.1), (12, 3, 3.0)):
        y = labels(rng, N)
        X = round_numbers(rng, N, features) + y[:, None]
        beta = fit_svm(X, y, C).beta
        support = beta != 0
        yield X[support], beta[support], C


def _picture(view: Function) -> Panel:
    return cap_from_C(view=view)


def _with_factors(for_p: float, for_q: float, for_tau: float) -> Function:
    """The solution, with each of its three results multiplied by a factor."""

    def view(X: Array, beta: Array, C: float) -> Answer:
        p, q, tau = _hull_view(X, beta, C)
        return for_p * p, for_q * q, for_tau * tau

    return view


from_alpha = Exercise(
    _hull_view,
    cases=_cases,
    hints=[
        r"Since $\alpha_n \ge 0$, `np.abs(beta)` gives the $\alpha_n$. The condition `beta > 0` selects the "
        "positive points. Note that `beta.sum()` is 0, because of the equality constraint.",
        r"Compute $t = \frac12\sum_n \alpha_n$. The coefficients are $u_n = \alpha_n / t$, and their upper "
        r"bound is $\tau = C / t$.",
    ],
    mistakes={
        r"Your $q$ has the wrong sign. A negative point has $\beta_n < 0$, "
        "but its coefficient $u_n$ is positive.": _with_factors(1, -1, 1),
        r"You swapped $p$ and $q$. The point $p$ belongs to the positive class, which has $\beta_n > 0$.": (
            lambda X, beta, C: _hull_view(X, -beta, C)
        ),
        r"All three results are half of the correct values. The sum $\sum_n \alpha_n$ includes both classes, "
        "so $t$ is half of that sum.": _with_factors(0.5, 0.5, 0.5),
        r"Your $\tau$ is correct, but your coefficients sum to $\frac12$ in each class. "
        r"Divide each $\alpha_n$ by $t = \frac12\sum_n \alpha_n$.": _with_factors(0.5, 0.5, 1),
        r"Your $p$ and $q$ are correct, but your $\tau$ is half of the correct value. "
        r"Use $\tau = C/t$, with $t = \frac12\sum_n \alpha_n$.": _with_factors(1, 1, 0.5),
    },
    picture=_picture,
)


@from_alpha.mistake(
    r"You used the $\alpha_n$ as the coefficients. Divide them by $t$, so that they sum to 1 in each class."
)
def _alpha_as_coefficients(X: Array, beta: Array, C: float) -> Answer:
    alpha = np.abs(beta)
    t = alpha.sum() / 2
    p = alpha[beta > 0] @ X[beta > 0]
    q = alpha[beta < 0] @ X[beta < 0]
    return p, q, C / t


@from_alpha.mistake(
    r"Your $p$ and $q$ are correct, but you returned $C$, which is the upper bound on $\alpha_n$. "
    r"The upper bound on $u_n = \alpha_n / t$ is $C / t$."
)
def _C_as_tau(X: Array, beta: Array, C: float) -> Answer:
    p, q, _ = _hull_view(X, beta, C)
    return p, q, C


@from_alpha.mistake(
    "You computed the means of the support vectors, which gives them equal coefficients. "
    r"Use the coefficients $u_n = \alpha_n / t$."
)
def _unweighted_means(X: Array, beta: Array, C: float) -> Answer:
    t = np.abs(beta).sum() / 2
    p = X[beta > 0].mean(axis=0)
    q = X[beta < 0].mean(axis=0)
    return p, q, C / t
