"""The tasks of notebook 01."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise, as_floats, same
from ...learner import Curve
from .._cases import runs, training_sets, vectors
from .._loops import (
    ASCENT,
    FIXED_B,
    HALF_LAMBDA,
    NEW_W,
    NO_B,
    NO_ETA,
    NO_ETA_FOR_B,
    NO_ETA_FOR_W,
    ONE_STEP,
    ONLY_HINGE,
    in_w,
)
from .._slopes import SlopeExercise


def _products(rng: np.random.Generator) -> Iterator[Case]:
    *simple, (last,) = vectors(rng)
    yield from simple
    yield (last / 3,)  # not round


hinge = Exercise(
    learner.hinge,
    _products,
    hints=[
        r"Solve the constraint $ys \ge 1 - \xi$ for $\xi$. Then try the values $ys = 0.4$ and $ys = 2$.",
        r"We need $\xi \ge 1 - ys$ and $\xi \ge 0$. The smallest such $\xi$ is the larger of $1 - ys$ and 0.",
        "`np.maximum(a, 0)` compares each entry of the vector `a` with 0, and keeps the larger number.",
    ],
    mistakes={
        r"Your losses are negative where $ys > 1$. This breaks the constraint $\xi \ge 0$.": lambda ys: (
            1 - ys
        ),
        r"You took the smaller of $1 - ys$ and 0. But $\xi$ must be at least as large as both.": (
            lambda ys: np.minimum(1 - ys, 0)
        ),
        r"Where $ys > 1$, both constraints already hold with $\xi = 0$. Your $\xi$ is larger there.": (
            lambda ys: np.abs(1 - ys)
        ),
        "This loss is 0 from $ys = 0$ on. The hinge loss is 0 only from $ys = 1$ on.": (
            lambda ys: np.maximum(-ys, 0)
        ),
        "You subtracted in the wrong order. The loss must grow as $ys$ decreases.": (
            lambda ys: np.maximum(ys - 1, 0)
        ),
        "`np.max` gives the largest entry of a vector. To compare each entry with 0, use `np.maximum`.": (
            lambda ys: np.max(1 - ys)
        ),
    },
)


def _models(rng: np.random.Generator, usual: Curve, other: Curve) -> Iterator[Case]:
    """One case has another loss, so that a function must use the one that it receives."""
    first, *others = training_sets(rng)
    yield np.array([0.5, -1.0]), 0.25, *first, 2.0, usual
    for (X, y), curve, b in zip(others, (usual, other, usual), (-0.5, 0.75, -1), strict=True):
        yield np.round(rng.normal(size=X.shape[1]), 2), b, X, y, 0.3, curve


def _losses(w: Array, b: float, X: Array, y: Array, loss: Curve) -> float:
    return np.sum(loss(y * (X @ w + b)))


objective = Exercise(
    learner.objective,
    lambda rng: _models(rng, learner.hinge, learner.logistic),
    hints=[
        r"Divide each term by $CN$. The factor of $\|w\|^2$ becomes $\frac{1}{2CN}$. Now use $\lambda$.",
        r"The result is $E = \frac{\lambda}{N}\|w\|^2 + \frac1N \sum_n \ell(y_n s_n)$, for the loss $\ell$.",
        r"With `s = X @ w + b`, the vector of the losses is `loss(y * s)`. $\|w\|^2$ is `w @ w`.",
    ],
    mistakes={
        "You did not divide the regularizer by $N$. Both terms have the factor $1/N$.": (
            lambda w, b, X, y, lam, loss: lam * w @ w + _losses(w, b, X, y, loss) / len(y)
        ),
        "Your result is $N$ times too large. Divide both terms by $N$.": (
            lambda w, b, X, y, lam, loss: lam * w @ w + _losses(w, b, X, y, loss)
        ),
        r"You used $\|w\|$. The regularizer has the square, $\|w\|^2$.": (
            lambda w, b, X, y, lam, loss: (lam * np.linalg.norm(w) + _losses(w, b, X, y, loss)) / len(y)
        ),
        "You gave the scores to the loss. The loss needs the products `y * s`.": (
            lambda w, b, X, y, lam, loss: (lam * w @ w + np.sum(loss(X @ w + b))) / len(y)
        ),
        NO_B: lambda w, b, X, y, lam, loss: learner.objective(w, 0, X, y, lam, loss),
        HALF_LAMBDA: lambda w, b, X, y, lam, loss: learner.objective(w, b, X, y, lam / 2, loss),
        r"Your regularizer is twice as large as it should be. The factor $\frac{1}{2C}$ equals $\lambda$.": (
            lambda w, b, X, y, lam, loss: learner.objective(w, b, X, y, 2 * lam, loss)
        ),
        r"Your regularizer has the factor $1/(2\lambda)$, which is $C$. It needs $1/(2C) = \lambda$.": (
            lambda w, b, X, y, lam, loss: learner.objective(w, b, X, y, 1 / (2 * lam), loss)
        ),
        "This is the unconstrained form itself. Divide it by $CN$.": (
            lambda w, b, X, y, lam, loss: w @ w / 2 + _losses(w, b, X, y, loss) / (2 * lam)
        ),
        "You did not divide the sum of the losses by $N$. Both terms have the factor $1/N$.": (
            lambda w, b, X, y, lam, loss: lam * w @ w / len(y) + _losses(w, b, X, y, loss)
        ),
        "You always use the hinge loss. Call the argument `loss`, which may be any loss.": (
            lambda w, b, X, y, lam, loss: learner.objective(w, b, X, y, lam, learner.hinge)
        ),
    },
)


class _AnySubgradient(SlopeExercise):
    """At the corner, the text allows every number from −1 to 0."""

    def _is_right(self, case: Case, result: Any, expected: Any) -> bool:
        (ys,) = case
        slopes = as_floats(result)
        if slopes is None or slopes.shape != ys.shape:
            return False
        return same(slopes, np.where((ys == 1) & (slopes >= -1) & (slopes <= 0), slopes, expected))


def _also_beside_the_corner(rng: np.random.Generator) -> Iterator[tuple[Array]]:
    yield from vectors(rng)
    yield (np.array([0.99999, 1.00001]),)


hinge_slope = _AnySubgradient(
    learner.hinge_slope,
    _also_beside_the_corner,
    hints=[
        "Sketch the graph of the hinge loss. It consists of two straight pieces. Where do they meet?",
        "The hinge loss is $1 - ys$ where $ys < 1$, and 0 elsewhere. Differentiate each piece.",
        "The slope is $-1$ where $ys < 1$, and 0 elsewhere.",
        "`np.where(condition, a, b)` gives `a` where the condition holds, and `b` elsewhere.",
    ],
    mistakes={
        "The sign is wrong. The loss decreases as $ys$ grows, so its slope is negative.": (
            lambda ys: np.where(ys < 1, 1, 0)
        ),
        "The corner of the hinge loss is at $ys = 1$, and not at $ys = 0$.": lambda ys: np.where(
            ys < 0, -1, 0
        ),
        "You exchanged the two cases. The loss is constant where $ys > 1$.": lambda ys: np.where(
            ys < 1, 0, -1
        ),
        "This is the slope of $1 - ys$. Where $ys > 1$, the hinge loss is constant.": (
            lambda ys: np.full(len(ys), -1)
        ),
        "This is the loss itself. Return its derivative.": learner.hinge,
        "Your function raised a `TypeError`. Note that NumPy cannot put a minus sign before a vector of "
        "truth values, such as `ys < 1`. Use `np.where`.": lambda ys: -(ys < 1),
    },
    loss=learner.hinge,
)


def _gradient_from(d: Array, regularizer: Array, X: Array) -> Any:
    return (regularizer + d @ X) / len(d), np.mean(d)


gradient = Exercise(
    learner.gradient,
    lambda rng: _models(rng, learner.hinge_slope, learner.logistic_slope),
    hints=[
        r"The product $y_n s_n$ has the derivative $y_n$ with respect to $s_n$. By the chain rule, "
        r"$d_n = y_n \ell'(y_n s_n)$.",
        r"The score $s_n = w^\top x_n + b$ has the gradient $x_n$ with respect to $w$, and the derivative 1 "
        r"with respect to $b$. So the loss of point $n$ has the gradient $d_n x_n$ with respect to $w$, "
        "and the derivative $d_n$ with respect to $b$.",
        r"$\|w\|^2$ has the gradient $2w$, and it does not depend on $b$. So the two results are "
        r"$\frac1N (2\lambda w + \sum_n d_n x_n)$ and $\frac1N \sum_n d_n$.",
        r"In NumPy, `d = y * slope(y * s)`, and $\sum_n d_n x_n$ is `d @ X`.",
    ],
    mistakes={
        "A factor $y_n$ is missing from $d_n$. It is the derivative of $y_n s_n$ with respect to $s_n$.": (
            lambda w, b, X, y, lam, slope: _gradient_from(slope(y * (X @ w + b)), 2 * lam * w, X)
        ),
        "You gave the scores to `slope`. It needs the products `y * s`.": (
            lambda w, b, X, y, lam, slope: _gradient_from(y * slope(X @ w + b), 2 * lam * w, X)
        ),
        r"A factor 2 is missing. The gradient of $\lambda\|w\|^2$ is $2\lambda w$.": (
            lambda w, b, X, y, lam, slope: learner.gradient(w, b, X, y, lam / 2, slope)
        ),
        r"The gradient of the regularizer, $2\lambda w/N$, is missing.": (
            lambda w, b, X, y, lam, slope: learner.gradient(w, b, X, y, 0, slope)
        ),
        r"You did not divide $2\lambda w$ by $N$.": (
            lambda w, b, X, y, lam, slope: learner.gradient(w, b, X, y, lam * len(y), slope)
        ),
        "Your $d_n$ has the wrong sign. The result of `slope` already includes the minus sign.": (
            lambda w, b, X, y, lam, slope: _gradient_from(-y * slope(y * (X @ w + b)), 2 * lam * w, X)
        ),
        r"The factor $\lambda$ is missing. The gradient of $\lambda\|w\|^2$ is $2\lambda w$.": (
            lambda w, b, X, y, lam, slope: learner.gradient(w, b, X, y, 1, slope)
        ),
        r"The gradient of $\|w\|^2$ is the vector $2w$, and not the number $2\|w\|$.": (
            lambda w, b, X, y, lam, slope: _gradient_from(
                y * slope(y * (X @ w + b)), 2 * lam * np.sqrt(w @ w), X
            )
        ),
        NO_B: lambda w, b, X, y, lam, slope: learner.gradient(w, 0, X, y, lam, slope),
        ONLY_HINGE: (lambda w, b, X, y, lam, slope: learner.gradient(w, b, X, y, lam, learner.hinge_slope)),
    },
)


@gradient.mistake("The gradient for $w$ is correct. The derivative for $b$ must also be divided by $N$.")
def _sum_for_b(w: Array, b: float, X: Array, y: Array, lam: float, slope: Curve) -> Any:
    for_w, for_b = learner.gradient(w, b, X, y, lam, slope)
    return for_w, for_b * len(y)


@gradient.mistake("Both results are $N$ times too large. Both terms of $E$ have the factor $1/N$.")
def _no_division(w: Array, b: float, X: Array, y: Array, lam: float, slope: Curve) -> Any:
    for_w, for_b = learner.gradient(w, b, X, y, lam, slope)
    return for_w * len(y), for_b * len(y)


@gradient.mistake(
    "The gradient for $w$ is correct. The regularizer does not depend on $b$, so it adds nothing there."
)
def _regularized_b(w: Array, b: float, X: Array, y: Array, lam: float, slope: Curve) -> Any:
    for_w, for_b = learner.gradient(w, b, X, y, lam, slope)
    return for_w, for_b + 2 * lam * b / len(y)


@gradient.mistake(
    "A factor $x_n$ is missing from the gradient for $w$. It is the gradient of the score $s_n$."
)
def _no_x(w: Array, b: float, X: Array, y: Array, lam: float, slope: Curve) -> Any:
    _, for_b = learner.gradient(w, b, X, y, lam, slope)
    return 2 * lam * w / len(y) + for_b, for_b


train = Exercise(
    learner.train,
    runs,
    hints=[
        "Call `gradient` once in each step: `for_w, for_b = gradient(w, b, X, y, lam, slope)`.",
        "The new $w$ is `w - eta * for_w`. Update $b$ in the same way.",
    ],
    mistakes={
        mistake: in_w(mistake)
        for mistake in (ASCENT, NO_ETA, NO_ETA_FOR_W, NO_ETA_FOR_B, FIXED_B, ONE_STEP, NEW_W, ONLY_HINGE)
    },
)
