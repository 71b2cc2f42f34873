"""An exercise of lesson 11: one step of Newton's method for the exponential loss."""

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...feedback import Exercise, Function
from ...live import LogSlider, Panel, Readout, Slider, Update
from ...panels._datasets import points_from
from ...solvers import fit_logistic, theta
from .common import DATA_SETS, RBF, BesideKLR, kernel_models

LOG_ODDS_PER_SCORE = 2  # with the exponential loss, the score estimates half the log-odds
TWO_FACTORS = "Each differentiation multiplies the loss by $-y$, and $(-y)^2 = 1$."


def _exponential_step(beta: Array, K: Array, y: Array, lam: float) -> Array:
    loss = np.exp(-y * (K @ beta))
    r = 2 * lam * beta - y * loss  # the first derivative of the loss is −y · loss
    W = np.diag(loss)  # the second derivative equals the loss
    change = np.linalg.solve(2 * lam * np.eye(len(y)) + W @ K, -r)
    return beta + change


def _picture(step: Function) -> Panel:
    def draw(figure: Figure) -> Update:
        title = "Solid curve: your model, with shading for θ(2s). Dashed curve: KLR"
        plot = BesideKLR(figure.subplots(), title)

        def update(steps: int, lam: float, X: Array, y: Array) -> Readout:
            K = RBF(X, X)
            beta = np.zeros(len(y))
            for _ in range(steps):
                beta = np.asarray(step(beta, K, y, lam), dtype=float)
            # KLR's w is on the scale of the log-odds, so this λ gives it the same regularizer.
            klr = fit_logistic(X, y, lam / LOG_ODDS_PER_SCORE**2, RBF)

            plot.show(X, y, klr, LOG_ODDS_PER_SCORE * beta)
            return {
                "your objective": f"{_objective(beta, K, y, lam):.5f}",
                "note": "Drag a point far into the other class, "
                "and compare how much the two boundaries move.",
            }

        return update

    return Panel(
        "Newton's method for the exponential loss",
        draw,
        alt="The probabilities after your Newton steps. The decision boundary of KLR is dashed.",
        points=points_from(DATA_SETS),
        steps=Slider(6, 1, 8, step=1),
        lam=LogSlider(0.3, 0.03, 30, label="λ"),
    )


def _losses(beta: Array, K: Array, y: Array) -> Array:
    return np.exp(-y * (K @ beta))


def _objective(beta: Array, K: Array, y: Array, lam: float) -> float:
    regularizer = lam * beta @ K @ beta
    return (regularizer + _losses(beta, K, y).sum()) / len(y)


def _change(WK: Array, r: Array, lam: float) -> np.ndarray:
    """The Δ that solves (2λI + WK) Δ = −r."""
    return np.linalg.solve(2 * lam * np.eye(len(r)) + WK, -r)


def _with_derivatives(
    first: Function = lambda y, s: -y * np.exp(-y * s),
    second: Function = lambda y, s: np.exp(-y * s),
) -> Function:
    """The Newton step with these derivatives of the loss. The defaults are the correct ones."""

    def step(beta: Array, K: Array, y: Array, lam: float) -> Array:
        s = K @ beta
        r = 2 * lam * beta + first(y, s)
        W = np.diag(second(y, s))
        return beta + _change(W @ K, r, lam)

    return step


exponential = Exercise(
    _exponential_step,
    cases=kernel_models,
    hints=[
        r"Differentiate $e^{-ys}$ twice with respect to $s$, and remember that $y^2 = 1$.",
        r"In the residual $r$, the first derivative $-y\,e^{-ys}$ replaces $-y\,\theta(-ys)$. "
        r"The diagonal of $W$ contains the second derivatives, $e^{-ys}$.",
        r"Solve $(2\lambda I + WK)\,\Delta = -r$, and return $\beta + \Delta$.",
    ],
    mistakes={
        r"You returned the vector $\Delta$. Return the new coefficients, $\beta + \Delta$.": (
            lambda beta, K, y, lam: _exponential_step(beta, K, y, lam) - beta
        ),
        r"Your step has the wrong sign, so it increases the objective. "
        r"If $\Delta$ solves $(2\lambda I + WK)\,\Delta = -r$, the new coefficients are $\beta + \Delta$.": (
            lambda beta, K, y, lam: beta - (_exponential_step(beta, K, y, lam) - beta)
        ),
        "Your $r$ is correct, but your $W$ contains the second derivative of the logistic loss. "
        "The second derivative of $e^{-ys}$ is $e^{-ys}$.": (
            _with_derivatives(second=lambda y, s: theta(s) * theta(-s))
        ),
        "Your $W$ is correct, but your $r$ contains the derivative of the logistic loss. "
        r"The derivative of $e^{-ys}$ is $-y\,e^{-ys}$.": (
            _with_derivatives(first=lambda y, s: -y * theta(-y * s))
        ),
        f"Your second derivative has an extra factor $y$. {TWO_FACTORS}": (
            _with_derivatives(second=lambda y, s: y * np.exp(-y * s))
        ),
        r"The first derivative has the wrong sign. The derivative of $e^{-ys}$ is $-y\,e^{-ys}$.": (
            _with_derivatives(first=lambda y, s: y * np.exp(-y * s))
        ),
        r"You used $\lambda$ instead of $2\lambda$. "
        r"The gradient of $\lambda\beta^\top K\beta$ is $2\lambda K\beta$.": (
            lambda beta, K, y, lam: _exponential_step(beta, K, y, lam / 2)
        ),
        f"Your second derivative is negative. {TWO_FACTORS}": (
            _with_derivatives(second=lambda y, s: -np.exp(-y * s))
        ),
    },
    picture=_picture,
)


@exponential.mistake(
    "You computed $KW$ instead of $WK$. For a vector `v`, the product `v * K` scales the columns of $K$. "
    "To scale the rows, use `v[:, None] * K` or `np.diag(v) @ K`."
)
def _scaled_columns(beta: Array, K: Array, y: Array, lam: float) -> Array:
    loss = _losses(beta, K, y)
    r = 2 * lam * beta - y * loss
    return beta + _change(loss * K, r, lam)


@exponential.mistake(
    "You used the gradient $Kr/N$ on the right side of the linear system. "
    r"With the matrix $2\lambda I + WK$, the right side must be $-r$."
)
def _gradient_as_right_side(beta: Array, K: Array, y: Array, lam: float) -> Array:
    loss = _losses(beta, K, y)
    gradient = K @ (2 * lam * beta - y * loss) / len(y)
    return beta + _change(np.diag(loss) @ K, gradient, lam)
