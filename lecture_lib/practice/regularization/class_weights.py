"""Exercise 1: the objective of an SVM with a different C for each class."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel
from ...solvers import hinge
from .common import beside_the_svm, hinge_losses, linear_models


def _weighted_objective(w: Array, b: float, X: Array, y: Array, C_pos: float, C_neg: float) -> float:
    xi = np.maximum(1 - y * (X @ w + b), 0)
    C = np.where(y > 0, C_pos, C_neg)
    return w @ w / 2 + (C * xi).sum()


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    for number, (w, b, X, y) in enumerate(linear_models(rng)):
        yield w, b, X, y, 2.0 + number, 0.5


def _picture(objective: Function) -> Panel:
    from scipy.optimize import minimize  # slow to import, and the main path does not need it

    def train(X: Array, y: Array, C: float, weight: float) -> Array:
        def objective_of(parameters: Array) -> float:
            return objective(parameters[:2], parameters[2], X, y, weight * C, C)

        parameters = np.zeros(3)
        for _ in range(3):  # Nelder-Mead can stop early where there is no gradient, so we restart it
            options = {"initial_simplex": parameters + np.eye(4, 3)}
            parameters = minimize(objective_of, parameters, method="Nelder-Mead", options=options).x
        return parameters

    return beside_the_svm(
        "A larger C for the rare class",
        train,
        "imbalanced",
        "On the original points the ordinary SVM has w = 0, so it has no decision boundary to draw.",
        C=LogSlider(1, 0.01, 10, label="C_neg"),
        weight=LogSlider(10, 1, 100, label="C_pos / C_neg", main=True),
    )


class_weights = Exercise(
    _weighted_objective,
    cases=_cases,
    hints=[
        "First compute the vector of hinge losses, with one entry for each point. "
        "It does not depend on `C_pos` or `C_neg`.",
        "`np.where(y > 0, C_pos, C_neg)` gives the value of $C$ for each point. "
        "Multiply it by the vector of hinge losses, add the products, and add the regularizer.",
    ],
    mistakes={
        "You averaged the hinge losses. The SVM adds them.": (
            lambda w, b, X, y, C_pos, C_neg: _weighted_objective(w, b, X, y, C_pos / len(y), C_neg / len(y))
        ),
        r"Your losses are correct, but your regularizer is $\|w\|^2$. It should be $\frac12\|w\|^2$.": (
            lambda w, b, X, y, C_pos, C_neg: _weighted_objective(w, b, X, y, C_pos, C_neg) + w @ w / 2
        ),
        r"Your result is too large by $\frac12 b^2$. The regularizer does not include the bias $b$.": (
            lambda w, b, X, y, C_pos, C_neg: _weighted_objective(w, b, X, y, C_pos, C_neg) + b**2 / 2
        ),
        "You swapped `C_pos` and `C_neg`. Use `C_pos` for the points with $y = +1$.": (
            lambda w, b, X, y, C_pos, C_neg: _weighted_objective(w, b, X, y, C_neg, C_pos)
        ),
        "The losses of the negative points are missing. Their label is $-1$, not 0.": (
            lambda w, b, X, y, C_pos, C_neg: _weighted_objective(w, b, X, y, C_pos, 0)
        ),
    },
    picture=_picture,
)


@class_weights.mistake("You averaged the hinge losses within each class. The SVM adds them.")
def _class_means(w: Array, b: float, X: Array, y: Array, C_pos: float, C_neg: float) -> float:
    xi = hinge_losses(w, b, X, y)
    return w @ w / 2 + C_pos * xi[y > 0].mean() + C_neg * xi[y < 0].mean()


@class_weights.mistake(
    r"Your regularizer is $\frac12\|w\|$. It should use the squared norm, which is `w @ w`."
)
def _no_square(w: Array, b: float, X: Array, y: Array, C_pos: float, C_neg: float) -> float:
    C = np.where(y > 0, C_pos, C_neg)
    return float(np.linalg.norm(w)) / 2 + (C * hinge_losses(w, b, X, y)).sum()


@class_weights.mistake(r"The label multiplies the whole score: $y(w^\top x + b)$, not $y\,w^\top x + b$.")
def _b_outside(w: Array, b: float, X: Array, y: Array, C_pos: float, C_neg: float) -> float:
    C = np.where(y > 0, C_pos, C_neg)
    return w @ w / 2 + (C * hinge(y * (X @ w) + b)).sum()


@class_weights.mistake(
    "Your loss is negative where $ys > 1$. The hinge loss is 0 there, so use `np.maximum`."
)
def _no_maximum(w: Array, b: float, X: Array, y: Array, C_pos: float, C_neg: float) -> float:
    C = np.where(y > 0, C_pos, C_neg)
    return w @ w / 2 + (C * (1 - y * (X @ w + b))).sum()


@class_weights.mistake(
    "`np.max(v, 0)` is the largest entry of `v`. To compare each entry with 0, use `np.maximum`."
)
def _np_max(w: Array, b: float, X: Array, y: Array, C_pos: float, C_neg: float) -> float:
    C = np.where(y > 0, C_pos, C_neg)
    return w @ w / 2 + C.sum() * np.max(1 - y * (X @ w + b))
