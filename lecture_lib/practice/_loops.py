"""The training loops of the tasks, each with one usual mistake."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..feedback import Function
from ..learner import Curve, hinge_slope, logistic_slope

ASCENT = "You add the gradient, so the objective grows. Gradient descent subtracts it."
NO_ETA = r"The learning rate $\eta$ is missing from both updates."
NO_ETA_FOR_W = r"The learning rate $\eta$ is missing from the update of $w$. Both updates need it."
NO_ETA_FOR_B = r"The learning rate $\eta$ is missing from the update of $b$. Both updates need it."
SUM_FOR_B = "You did not divide the derivative for $b$ by $N$. It is the mean of `d`, and not the sum."
FIXED_B = "Your $b$ stays 0. Update it in every step."
ONE_STEP = "Your function returns after its first step. The line with `return` must not be inside the loop."
NEW_W = "You compute the derivative for $b$ with the new $w$. Compute the gradient once for each step."
ONLY_HINGE = "You always use the slope of the hinge loss. Use the argument `slope`, which may be any slope."
ONLY_LOGISTIC = (
    "You always use the slope of the logistic loss. Use the argument `slope`, which may be any slope."
)
NO_B = "The bias $b$ is missing from the scores."
HALF_LAMBDA = (
    r"Your regularizer is half as large as it should be. It has the factor $\lambda$, and not $\lambda/2$."
)
NO_Y = "A factor $y$ is missing. The derivatives are `d = y * slope(y * s)`."
GRADIENT_FOR_BETA = (
    r"Your step follows $K(2\lambda\beta + d)/N$, where $K = ZZ^\top$. This is the correct gradient with "
    r"respect to $\beta$, but descent along it needs a smaller learning rate and many more steps. This loop "
    "follows the gradient with respect to $w$. Its step is `coefficient_step`, which has no factor $K$."
)
K_FOR_THE_LOSS = (
    r"You multiplied $d$ by $K = ZZ^\top$, as in the gradient with respect to $\beta$. That gradient is "
    r"$K(2\lambda\beta + d)/N$, so it has the factor $K$ in both terms. This loop follows the gradient with "
    "respect to $w$. Its step is `coefficient_step`, which has the factor $K$ in neither term."
)


def in_w(mistake: str) -> Function:
    def train(X: Array, y: Array, lam: float, slope: Curve, steps: int = 2000) -> Any:
        return _loop(mistake, X, X, y, lam, slope, steps)

    return train


def in_beta(mistake: str, has_gram_matrix: bool) -> Function:
    def train(matrix: Array, y: Array, lam: float, slope: Curve, steps: int = 2000) -> Any:
        K = matrix if has_gram_matrix else matrix @ matrix.T
        from_d = K if mistake == K_FOR_THE_LOSS else np.eye(len(y))
        return _loop(mistake, K, from_d, y, lam, slope, steps)

    return train


def _loop(
    mistake: str, to_scores: Array, from_d: Array, y: Array, lam: float, slope: Curve, steps: int
) -> tuple[Array, float]:
    """`v` is w or β. The two loops differ only in the two matrices."""
    slope = {ONLY_HINGE: hinge_slope, ONLY_LOGISTIC: logistic_slope}.get(mistake, slope)

    def derivatives(v: Array, b: float) -> Array:
        s = to_scores @ v + (0 if mistake == NO_B else b)
        return (1 if mistake == NO_Y else y) * slope(y * s)

    v = np.zeros(to_scores.shape[1])
    b = 0.0
    for k in range(1 if mistake == ONE_STEP else steps):
        eta = (-2 if mistake == ASCENT else 2) / (1 + k / 200)
        d = derivatives(v, b)
        eta_for_v = 1 if mistake in (NO_ETA, NO_ETA_FOR_W) else eta
        eta_for_b = 1 if mistake in (NO_ETA, NO_ETA_FOR_B) else eta
        direction = 2 * lam * v + d @ from_d
        if mistake == GRADIENT_FOR_BETA:
            direction = to_scores @ direction
        v = v - eta_for_v * direction / len(y)
        if mistake == NEW_W:
            d = derivatives(v, b)
        if mistake != FIXED_B:
            b = b - eta_for_b * (np.sum(d) if mistake == SUM_FOR_B else np.mean(d))
    return v, b
