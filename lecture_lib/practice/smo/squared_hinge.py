"""Exercise 2: the coordinate update for the squared hinge loss."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...cache import Cached
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Readout, Steps, Update
from ...marks import Boundary, SizedDots
from ...panels._datasets import points_from
from ...solvers import LINEAR, Fit, fit_without_b
from ...style import GREEN
from .._cases import labels, round_numbers

SWEEPS = 40


def _squared_update(alpha: Array, n: int, K: Array, y: Array, C: float) -> float:
    slope = 1 - y[n] * K[n] @ (alpha * y) - alpha[n] / (2 * C)
    curvature = K[n, n] + 1 / (2 * C)
    return max(alpha[n] + slope / curvature, 0.0)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, 0.5]), 0, np.array([[1.0, 0.5], [0.5, 1.0]]), np.array([1.0, -1.0]), 0.25
    for N, C in ((3, 0.125), (4, 2.0), (6, 0.25)):
        X = round_numbers(rng, N, 2) / 2
        y = labels(rng, N)
        alpha = np.abs(round_numbers(rng, N))
        for n in range(N):
            yield alpha, n, X @ X.T, y, C


def _run_sweeps(squared_update: Function, X: Array, y: Array, C: float) -> list[Array]:
    """α at the start, and after each sweep through all the points."""
    K = X @ X.T
    alpha = np.zeros(len(y))
    history = [alpha.copy()]
    for _ in range(SWEEPS):
        for n in range(len(y)):
            alpha[n] = squared_update(alpha, n, K, y, C)
        history.append(alpha.copy())
    return history


def _picture(squared_update: Function) -> Panel:
    run_sweeps = Cached(_run_sweeps)

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set_title("Solid line: your squared hinge loss. Dashed line: hinge loss. Both have b = 0")
        hinge_boundary = Boundary(ax, ls="--", gid="hinge boundary")
        students_boundary = Boundary(ax, GREEN, margin=True)
        dots = SizedDots(ax)
        fit_hinge = Cached(fit_without_b)

        def update(sweep: int, C: float, X: Array, y: Array) -> Readout:
            alpha = run_sweeps(squared_update, X, y, C)[sweep]
            model = Fit.from_coefficients(LINEAR, X, alpha * y)
            dual = alpha.sum() - model.w @ model.w / 2 - alpha @ alpha / (4 * C)
            largest = alpha.max()
            weights = alpha / largest if largest > 0 else alpha

            hinge_boundary.show(fit_hinge(X, y, C))
            students_boundary.show(model)
            dots.show(X, y, weights)
            return {
                "D(α)": f"{dual:.4f}",
                "largest α / C": largest / C,
                "note": "One sweep updates every α once. In this model, α can be larger than C.",
            }

        return update

    return Panel(
        "Coordinate ascent, with your update",
        draw,
        alt="Two decision boundaries: one from your update, and one from the SVM with the hinge loss.",
        points=points_from(("outlier",)),
        sweep=Steps(lambda: SWEEPS, SWEEPS),
        C=LogSlider(0.1, 0.01, 1),
    )


def _hinge_slope(alpha: Array, n: int, K: Array, y: Array) -> float:
    """∂D/∂αₙ for the ordinary hinge loss, which lacks the new term."""
    return 1 - y[n] * K[n] @ (alpha * y)


def _step(alpha: Array, n: int, K: Array, y: Array, C: float) -> float:
    """The correct change of αₙ, before clipping."""
    slope = _hinge_slope(alpha, n, K, y) - alpha[n] / (2 * C)
    curvature = K[n, n] + 1 / (2 * C)
    return slope / curvature


squared_hinge = Exercise(
    _squared_update,
    cases=_cases,
    hints=[
        r"As a function of $\alpha_n$, the objective is still a parabola. The new term is "
        r"$-\alpha_n^2/(4C)$. Its first derivative changes the slope, and its second derivative changes "
        "the curvature.",
        r"Subtract $\alpha_n/(2C)$ from the slope, and add $1/(2C)$ to the curvature $K_{nn}$. "
        r"Then clip, so that the new $\alpha_n$ satisfies the one constraint of this problem.",
    ],
    mistakes={
        r"You still clip at $C$. This dual problem has no constraint $\alpha_n \le C$.": (
            lambda alpha, n, K, y, C: np.clip(alpha[n] + _step(alpha, n, K, y, C), 0, C)
        ),
        r"Your $\alpha_n$ can become negative. The constraint $\alpha_n \ge 0$ still applies.": (
            lambda alpha, n, K, y, C: alpha[n] + _step(alpha, n, K, y, C)
        ),
        "You only removed the clipping at $C$. The new term also changes the slope and the curvature.": (
            lambda alpha, n, K, y, C: max(alpha[n] + _hinge_slope(alpha, n, K, y) / K[n, n], 0.0)
        ),
        "This is the update for the ordinary hinge loss. The new term changes the slope and the curvature.": (
            lambda alpha, n, K, y, C: np.clip(alpha[n] + _hinge_slope(alpha, n, K, y) / K[n, n], 0, C)
        ),
        r"A factor of 2 is missing. The derivative of $\alpha_n^2/(4C)$ is $\alpha_n/(2C)$.": (
            lambda alpha, n, K, y, C: _squared_update(alpha, n, K, y, 2 * C)
        ),
        r"You return only the step size. Add it to the old $\alpha_n$, and then clip the sum.": (
            lambda alpha, n, K, y, C: max(_step(alpha, n, K, y, C), 0.0)
        ),
        "Your update decreases the objective. We maximize it, so add the slope divided by the curvature.": (
            lambda alpha, n, K, y, C: max(alpha[n] - _step(alpha, n, K, y, C), 0.0)
        ),
    },
    picture=_picture,
)


@squared_hinge.mistake(
    "Your slope is correct, but the new term also changes the curvature. Add $1/(2C)$ to $K_{nn}$."
)
def _old_curvature(alpha: Array, n: int, K: Array, y: Array, C: float) -> float:
    slope = _hinge_slope(alpha, n, K, y) - alpha[n] / (2 * C)
    curvature = K[n, n]
    return max(alpha[n] + slope / curvature, 0.0)


@squared_hinge.mistake(
    r"Your curvature is correct, but the new term also changes the slope. Subtract $\alpha_n/(2C)$."
)
def _old_slope(alpha: Array, n: int, K: Array, y: Array, C: float) -> float:
    slope = _hinge_slope(alpha, n, K, y)
    curvature = K[n, n] + 1 / (2 * C)
    return max(alpha[n] + slope / curvature, 0.0)


@squared_hinge.mistake(
    "Your slope is correct, but your curvature is too small. "
    r"The second derivative of $\alpha_n^2/(4C)$ is $1/(2C)$, not $1/(4C)$."
)
def _no_factor_2_in_the_curvature(alpha: Array, n: int, K: Array, y: Array, C: float) -> float:
    slope = _hinge_slope(alpha, n, K, y) - alpha[n] / (2 * C)
    curvature = K[n, n] + 1 / (4 * C)
    return max(alpha[n] + slope / curvature, 0.0)
