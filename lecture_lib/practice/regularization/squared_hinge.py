"""Exercise 2: the gradient of the objective with the squared hinge loss."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel
from .common import beside_the_svm, hinge_losses, linear_models

Gradient = tuple[Array, float]  # with respect to w, and with respect to b


def _squared_gradient(w: Array, b: float, X: Array, y: Array, C: float) -> Gradient:
    xi = np.maximum(1 - y * (X @ w + b), 0)
    derivatives = -2 * C * xi * y  # of each point's term, with respect to its score
    return w + derivatives @ X, derivatives.sum()


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    for number, (w, b, X, y) in enumerate(linear_models(rng)):
        yield w, b, X, y, 1.5 + number


def _picture(gradient: Function) -> Panel:
    from scipy.optimize import minimize  # slow to import, and the main path does not need it

    def train(X: Array, y: Array, C: float) -> Array:
        def objective(parameters: Array) -> float:
            w = parameters[:2]
            return w @ w / 2 + C * (hinge_losses(w, parameters[2], X, y) ** 2).sum()

        def students_gradient(parameters: Array) -> Array:
            return np.append(*gradient(parameters[:2], parameters[2], X, y, C))

        return minimize(objective, np.zeros(3), jac=students_gradient).x

    note = "Drag a point far into the other class. Which decision boundary moves more?"
    return beside_the_svm("The squared hinge loss", train, "outlier", note, C=LogSlider(1, 0.01, 100))


def _by_chain_rule(w: Array, X: Array, derivatives: Array) -> Gradient:
    """The gradient, from the derivative of each point's term with respect to its score."""
    return w + derivatives @ X, derivatives.sum()


squared_hinge = Exercise(
    _squared_gradient,
    cases=_cases,
    hints=[
        r"Each point adds the term $C\xi^2$, where $\xi = \max(1 - ys, 0)$. "
        "First find the derivative of this term with respect to the score $s$.",
        r"The derivative with respect to $s$ is $-2C\xi y$. This also holds where $\xi = 0$. "
        r"Now use the chain rule with $s = w^\top x + b$.",
        "Put these derivatives in a vector called `derivatives`. Then `derivatives @ X` is the gradient of "
        "the losses with respect to $w$. Add the gradient of the regularizer, which is $w$.",
    ],
    mistakes={
        r"The gradient of the losses has the wrong sign. A larger $ys$ gives a smaller $\xi$.": (
            lambda w, b, X, y, C: _squared_gradient(w, b, X, y, -C)
        ),
        r"The gradient of the losses is half of what it should be. The derivative of $\xi^2$ is $2\xi$.": (
            lambda w, b, X, y, C: _squared_gradient(w, b, X, y, C / 2)
        ),
        "You averaged the gradients of the losses. The objective adds the losses, so add their gradients.": (
            lambda w, b, X, y, C: _squared_gradient(w, b, X, y, C / len(y))
        ),
        r"A factor $y$ is missing. The derivative of $1 - ys$ with respect to $s$ is $-y$.": (
            lambda w, b, X, y, C: _by_chain_rule(w, X, -2 * C * hinge_losses(w, b, X, y))
        ),
        r"You included the points with $ys > 1$. They have $\xi = 0$, so their gradient is zero.": (
            lambda w, b, X, y, C: _by_chain_rule(w, X, -2 * C * (1 - y * (X @ w + b)) * y)
        ),
        r"You differentiated the hinge loss $\xi$. This objective uses the squared hinge loss $\xi^2$.": (
            lambda w, b, X, y, C: _by_chain_rule(w, X, -C * y * (hinge_losses(w, b, X, y) > 0))
        ),
        r"A factor $\xi$ is missing. The derivative of $\xi^2$ is $2\xi$ times the derivative of $\xi$.": (
            lambda w, b, X, y, C: _by_chain_rule(w, X, -2 * C * y * (hinge_losses(w, b, X, y) > 0))
        ),
    },
    picture=_picture,
)


@squared_hinge.mistake(
    r"The gradient of the losses is correct. Add the gradient of $\frac12\|w\|^2$, which is $w$."
)
def _no_regularizer(w: Array, b: float, X: Array, y: Array, C: float) -> Gradient:
    for_w, for_b = _squared_gradient(w, b, X, y, C)
    return for_w - w, for_b


@squared_hinge.mistake(
    "Your derivative with respect to $b$ has an extra term $b$. The regularizer does not include $b$."
)
def _regularized_b(w: Array, b: float, X: Array, y: Array, C: float) -> Gradient:
    for_w, for_b = _squared_gradient(w, b, X, y, C)
    return for_w, for_b + b


@squared_hinge.mistake(
    "The gradient with respect to $w$ is correct. The derivative for $b$ also needs the factor $y$."
)
def _no_y_for_b(w: Array, b: float, X: Array, y: Array, C: float) -> Gradient:
    for_w, _ = _squared_gradient(w, b, X, y, C)
    return for_w, -2 * C * hinge_losses(w, b, X, y).sum()
