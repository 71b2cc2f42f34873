"""Exercise 2: the derivative of a loss for labels that are flipped with the probability ε."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Points, Readout, Update
from ...marks import Boundary, Dots, fixed_line, label, line
from ...solvers import fit_logistic, theta
from ...style import GREEN, PURPLE
from .._cases import round_numbers

C = 3.0
YS_GRID = np.linspace(-8, 5, 131)
MISLABELLED_POINT = -4.5, 2.8  # a positive point far inside the negative class


def _derivative_size(ys: Array, eps: float) -> Array:
    likelihood = eps + (1 - 2 * eps) * theta(ys)
    derivative = (1 - 2 * eps) * theta(ys) * theta(-ys)  # of the likelihood
    return derivative / likelihood


def _likelihood(ys: Array, eps: float) -> Array:
    return eps + (1 - 2 * eps) * theta(ys)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.0]), 0.25
    for N, eps in ((3, 0.1), (5, 0.02), (4, 0.0)):
        yield 2 * round_numbers(rng, N), eps


def _train(derivative_size: Function, X: Array, y: Array, eps: float) -> tuple[Array, float]:
    """The w and b that minimize ½‖w‖² − C Σ ln P, found with the student's derivative."""
    from scipy.optimize import minimize  # a page downloads it only for this exercise

    def functional_margins(parameters: Array) -> Array:
        return y * (X @ parameters[:2] + parameters[2])

    def objective(parameters: Array) -> float:
        w = parameters[:2]
        losses = -np.log(_likelihood(functional_margins(parameters), eps))
        return w @ w / 2 + C * losses.sum()

    def gradient(parameters: Array) -> Array:
        w = parameters[:2]
        sizes = np.asarray(derivative_size(functional_margins(parameters), eps))
        derivatives = -C * sizes * y  # of each point's term, with respect to its score
        return np.append(w + derivatives @ X, derivatives.sum())

    solution = minimize(objective, np.zeros(3), jac=gradient).x
    return solution[:2], solution[2]


def _picture(derivative_size: Function) -> Panel:
    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[6, 5])
        logistic_boundary = Boundary(left, GREEN, ls="--", gid="logistic boundary")
        students_boundary = Boundary(left, PURPLE, resolution=2)
        dots = Dots(left)

        right.set(xlim=YS_GRID[[0, -1]], ylim=(-0.04, 1.05), xlabel="ys", ylabel="size of the derivative")
        fixed_line(right, YS_GRID, theta(-YS_GRID), GREEN, linestyle="--", gid="logistic loss")
        label(right, -0.8, 0.9, "dashed: logistic loss", GREEN, weight="bold")
        label(right, -0.8, 0.8, "solid: your loss", PURPLE, weight="bold")
        students_curve = line(right, PURPLE, gid="your loss")

        def update(eps: float, X: Array, y: Array) -> Readout:
            logistic_model = fit_logistic(X, y, lam=1 / (2 * C), intercept=True)
            w, b = _train(derivative_size, X, y, eps)

            logistic_boundary.show(logistic_model)
            students_boundary.show(lambda points: points @ w + b)
            dots.show(X, y)
            students_curve.set_data(YS_GRID, derivative_size(YS_GRID, eps))
            return "Your loss is not convex, so moving a point a little can make the decision boundary jump."

        return update

    alt = (
        "The derivative of your loss approaches 0 for very negative ys, "
        "so the outlier has little effect on your decision boundary."
    )
    X, y = dataset("outlier")  # the first row is the outlier
    X[0] = MISLABELLED_POINT
    points = Points(choices={"mislabelled": (X, y)})
    eps = LogSlider(0.1, 0.001, 0.3, label="ε")
    return Panel("A loss for noisy labels", draw, alt=alt, points=points, eps=eps)


noisy_labels = Exercise(
    _derivative_size,
    cases=_cases,
    hints=[
        r"The loss is $-\ln P$. By the chain rule its derivative is $-P' / P$, where $P'$ is the derivative "
        "of $P$ with respect to $ys$. So the size of the derivative is $P' / P$.",
        r"The derivative of the sigmoid function $\theta(u)$ is $\theta(u)\,\theta(-u)$.",
        r"Test your formula with $\varepsilon = 0$. The loss is then the logistic loss, "
        r"so the result must be $\theta(-ys)$.",
    ],
    mistakes={
        "You returned the derivative, which is negative. Return its size, which is its absolute value.": (
            lambda ys, eps: -_derivative_size(ys, eps)
        ),
        r"That is the result for the ordinary logistic loss. Your result must depend on $\varepsilon$.": (
            lambda ys, eps: theta(-ys)
        ),
        r"That is the derivative of $P$. To get the derivative of $\ln P$, divide it by $P$.": (
            lambda ys, eps: (1 - 2 * eps) * theta(ys) * theta(-ys)
        ),
        r"A factor is missing. In $P$, the term $\theta(ys)$ is multiplied by $1 - 2\varepsilon$.": (
            lambda ys, eps: theta(ys) * theta(-ys) / _likelihood(ys, eps)
        ),
        r"The denominator must be the whole of $P = \varepsilon + (1 - 2\varepsilon)\,\theta(ys)$. "
        "The logarithm of a sum is not the sum of the logarithms.": (
            lambda ys, eps: (1 - 2 * eps) * theta(-ys)
        ),
        r"The formula $1 - P$ is correct for $\varepsilon = 0$, but not in general. "
        r"Differentiate $-\ln P$ with the chain rule.": lambda ys, eps: 1 - _likelihood(ys, eps),
        "That is the loss itself. Return the size of its derivative.": (
            lambda ys, eps: -np.log(_likelihood(ys, eps))
        ),
        r"A factor is missing. The chain rule also needs the derivative of $\theta(ys)$, "
        r"which is $\theta(ys)\,\theta(-ys)$.": lambda ys, eps: (1 - 2 * eps) / _likelihood(ys, eps),
        r"You used $\theta(-ys)$, which is the derivative of $\ln\theta(ys)$. "
        r"The derivative of $\theta(ys)$ is $\theta(ys)\,\theta(-ys)$.": (
            lambda ys, eps: (1 - 2 * eps) * theta(-ys) / _likelihood(ys, eps)
        ),
    },
    picture=_picture,
)
