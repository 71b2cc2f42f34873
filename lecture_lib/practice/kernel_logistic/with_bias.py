"""An exercise of lesson 05: the gradient of KLR's objective when the model has a bias."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...cache import Cached
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Readout, Update
from ...panels._datasets import points_from
from ...solvers import Fit, descend, fit_logistic, logistic, theta
from .common import DATA_SETS, RBF, BesideKLR, kernel_models

Gradient = tuple[Array, float]  # with respect to β, and with respect to b

LAMBDA = 0.1
LAST_STEP = 2000
LOSS_CURVATURE = 1 / 4  # the largest second derivative of the logistic loss
BETA_IS_CORRECT = r"Your gradient with respect to $\beta$ is correct."


def _gradient_with_b(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    s = K @ beta + b
    loss_derivatives = -y * theta(-y * s)  # of each point's loss, with respect to its score
    gradient_in_beta = K @ (2 * lam * beta + loss_derivatives) / len(y)
    derivative_in_b = loss_derivatives.mean()
    return gradient_in_beta, derivative_in_b


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    for number, (beta, K, y, lam) in enumerate(kernel_models(rng)):
        b = 0.5 - number / 3
        yield beta, b, K, y, lam


def _picture(gradient: Function) -> Panel:
    def draw(figure: Figure) -> Update:
        title = "Solid curve: descent with your gradient. Dashed curve: the optimal boundary"
        plot = BesideKLR(figure.subplots(), title)
        train = Cached(_gradient_descent)
        optimal_klr = Cached(_optimal_klr)

        def update(steps: float, X: Array, y: Array, hurry: bool) -> Readout:
            klr = optimal_klr(X, y)
            history = train.unless_hurried(gradient, X, y, hurry=hurry)
            if history is None:
                plot.show(X, y, klr, beta=np.full(len(y), np.nan))  # NaN hides the student's model
                return {"your objective": "…", "note": "Training starts again when you pause."}

            beta, b = _beta_and_b(history[round(steps)])
            plot.show(X, y, klr, beta, b)
            return {
                "your objective": _objective(beta, b, RBF(X, X), y),
                "the minimum": klr.objective,
                "your b": b,
                "note": f"λ = {LAMBDA} and γ = 1. "
                "Move the slider to see the model after each number of steps.",
            }

        return update

    return Panel(
        "Training KLR with your gradient",
        draw,
        alt="The probabilities after gradient descent with your gradient. The optimal boundary is dashed.",
        points=points_from(DATA_SETS),
        steps=LogSlider(200, 1, LAST_STEP),
    )


def _gradient_descent(gradient: Function, X: Array, y: Array) -> list[Array]:
    """The parameters (β₁, …, β_N, b) at the start and after each step."""
    K = RBF(X, X)

    def students_gradient(parameters: Array) -> Array:
        beta, b = _beta_and_b(parameters)
        return np.append(*gradient(beta, b, K, y, LAMBDA))

    start = np.zeros(len(y) + 1)
    return list(islice(descend(students_gradient, start, _learning_rate(K)), LAST_STEP + 1))


def _learning_rate(K: Array) -> float:
    """1 over a bound on the curvature of the objective, so that no correct step can increase it."""
    N = len(K)
    largest_eigenvalue = np.linalg.eigvalsh(K)[-1]
    regularizer_curvature = 2 * LAMBDA * largest_eigenvalue
    losses_curvature = LOSS_CURVATURE * (largest_eigenvalue**2 + N)  # the bias adds N
    return N / (regularizer_curvature + losses_curvature)


def _beta_and_b(parameters: Array) -> tuple[Array, float]:
    return parameters[:-1], parameters[-1]


def _optimal_klr(X: Array, y: Array) -> Fit:
    return fit_logistic(X, y, LAMBDA, RBF, intercept=True)


def _objective(beta: Array, b: float, K: Array, y: Array) -> float:
    regularizer = LAMBDA * beta @ K @ beta
    losses = logistic(y * (K @ beta + b))
    return (regularizer + losses.sum()) / len(y)


def _loss_derivatives(beta: Array, b: float, K: Array, y: Array) -> Array:
    """The correct derivative of each point's loss with respect to its score."""
    return -y * theta(-y * (K @ beta + b))


def _by_chain_rule(beta: Array, K: Array, lam: float, derivatives: Array) -> Gradient:
    """The gradient, from the derivative of each point's loss with respect to its score."""
    return K @ (2 * lam * beta + derivatives) / len(beta), derivatives.mean()


with_bias = Exercise(
    _gradient_with_b,
    cases=_cases,
    hints=[
        r"Start with the derivative of one point's loss with respect to its score. It is $-y\,\theta(-ys)$.",
        r"Now use the chain rule. The derivative of $s_n$ with respect to $b$ is 1. "
        r"The derivative of $s_n$ with respect to $\beta_m$ is $K_{nm}$.",
        r"The term $\lambda\beta^\top K\beta$ has the gradient $2\lambda K\beta$, and it does not depend "
        "on $b$. Finally, divide both of your results by $N$.",
    ],
    mistakes={
        "A factor 2 is missing from the gradient of the regularizer. "
        r"The gradient of $\beta^\top K\beta$ is $2K\beta$.": (
            lambda beta, b, K, y, lam: _gradient_with_b(beta, b, K, y, lam / 2)
        ),
        "The derivative of the loss has the wrong sign. The loss decreases when $ys$ increases.": (
            lambda beta, b, K, y, lam: _by_chain_rule(beta, K, lam, -_loss_derivatives(beta, b, K, y))
        ),
        r"A sign is missing inside $\theta$. The derivative of the loss contains $\theta(-ys)$, "
        "which is large for a misclassified point.": (
            lambda beta, b, K, y, lam: _by_chain_rule(beta, K, lam, -y * theta(y * (K @ beta + b)))
        ),
        r"You used the scores $K\beta$. In this exercise, the scores are $K\beta + b$.": (
            lambda beta, b, K, y, lam: _gradient_with_b(beta, 0, K, y, lam)
        ),
        r"The label must multiply the whole score, including the bias: $y(K\beta + b)$.": (
            lambda beta, b, K, y, lam: _by_chain_rule(beta, K, lam, -y * theta(-(y * (K @ beta) + b)))
        ),
    },
    picture=_picture,
)


@with_bias.mistake(
    r"The factor $K$ is missing, so this is not the gradient with respect to $\beta$. Your vector is "
    r"$(2\lambda\beta + d)/N$. `train_kernel` uses this direction, because it descends in $w$."
)
def _no_factor_K(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    derivatives = _loss_derivatives(beta, b, K, y)
    return (2 * lam * beta + derivatives) / len(y), derivatives.mean()


@with_bias.mistake(
    "The gradient of the loss also needs the factor $K$. "
    r"The derivative of $s_n$ with respect to $\beta_m$ is $K_{nm}$."
)
def _no_K_for_the_loss(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    derivatives = _loss_derivatives(beta, b, K, y)
    return (2 * lam * K @ beta + derivatives) / len(y), derivatives.mean()


@with_bias.mistake(
    r"You used the regularizer $\beta^\top\beta$. "
    r"The regularizer of KLR is $\beta^\top K\beta$, and its gradient is $2K\beta$."
)
def _norm_of_beta(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    derivatives = _loss_derivatives(beta, b, K, y)
    return (2 * lam * beta + K @ derivatives) / len(y), derivatives.mean()


@with_bias.mistake(
    f"{BETA_IS_CORRECT} But you included $b$ in the regularizer, which must not depend on $b$."
)
def _regularized_b(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    for_beta, for_b = _gradient_with_b(beta, b, K, y, lam)
    return for_beta, for_b + 2 * lam * b / len(y)


@with_bias.mistake(f"{BETA_IS_CORRECT} The derivative with respect to $b$ must also be divided by $N$.")
def _sum_for_b(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    for_beta, _ = _gradient_with_b(beta, b, K, y, lam)
    return for_beta, _loss_derivatives(beta, b, K, y).sum()


@with_bias.mistake(f"{BETA_IS_CORRECT} The derivative with respect to $b$ has the wrong sign.")
def _wrong_sign_for_b(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    for_beta, for_b = _gradient_with_b(beta, b, K, y, lam)
    return for_beta, -for_b


@with_bias.mistake("Both results are $N$ times too large. The objective is divided by $N$.")
def _not_divided_by_N(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    derivatives = _loss_derivatives(beta, b, K, y)
    return K @ (2 * lam * beta + derivatives), derivatives.sum()


@with_bias.mistake(
    f"{BETA_IS_CORRECT} For $b$, you included the term $2\\lambda\\beta$, which comes from the "
    "regularizer. Average only the derivatives of the losses."
)
def _mean_residual_for_b(beta: Array, b: float, K: Array, y: Array, lam: float) -> Gradient:
    r = 2 * lam * beta + _loss_derivatives(beta, b, K, y)
    return K @ r / len(y), r.mean()
