"""Exercise 2: kernel ridge regression with a sample weight for each point."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Ring, line
from ...panels.representer.common import CIRCLED_BETA, CURVE_X, SINE_XLIM, SINE_YLIM, noisy_sine
from ...solvers import Kernel
from ...style import GREEN, GREY, INK
from .._cases import round_numbers

KERNEL = Kernel("rbf")
OUTLIER = 4  # the row whose y we replace
OUTLIER_Y = 1.2


def _weighted_ridge(K: Array, y: Array, c: Array, lam: float) -> np.ndarray:
    # The gradient is zero if λβₙ = cₙ(yₙ − sₙ) for every n, where s = Kβ.
    return np.linalg.solve(c[:, None] * K + lam * np.eye(len(y)), c * y)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    """K is never singular here, so only one β is right."""
    yield np.array([[1.0]]), np.array([1.0]), np.array([3.0]), 2.0
    for N in (2, 3, 5):
        Z = round_numbers(rng, N, 2)
        K = Z @ Z.T + np.eye(N)
        y = round_numbers(rng, N)
        c = rng.permutation(N) + 0.5
        yield K, y, c, N / 4


def _picture(solve: Function) -> Panel:
    X, y = noisy_sine()
    y[OUTLIER] = OUTLIER_Y

    def coefficients(outlier_weight: float, lam: float) -> Array:
        c = np.ones(len(y))
        c[OUTLIER] = outlier_weight
        return np.asarray(solve(KERNEL(X, X), y, c, lam))

    def draw(figure: Figure) -> Update:
        K_curve = KERNEL(CURVE_X[:, None], X)

        ax = figure.subplots()
        ax.set(xlim=SINE_XLIM, ylim=SINE_YLIM, xlabel="x", ylabel="y")
        ax.set_title("Solid curve: your model. Dashed curve: the model with c = 1 for every point")
        unweighted_curve = line(ax, GREY, lw=1.5, linestyle="--", gid="unweighted")
        weighted_curve = line(ax, GREEN, lw=3, gid="weighted")
        ax.plot(X[:, 0], y, "o", color=INK, ms=8, gid="points")
        Ring(ax).show(np.array([X[OUTLIER, 0], y[OUTLIER]]))

        def update(weight: float, lam: float) -> Readout:
            unweighted_beta = coefficients(1.0, lam)
            weighted_beta = coefficients(weight, lam)

            unweighted_curve.set_data(CURVE_X, K_curve @ unweighted_beta)
            weighted_curve.set_data(CURVE_X, K_curve @ weighted_beta)
            return {
                CIRCLED_BETA: weighted_beta[OUTLIER],
                "note": "The circled point is an outlier. Every other point has the sample weight c = 1.",
            }

        return update

    return Panel(
        "Kernel ridge regression with sample weights",
        draw,
        alt="An outlier with a small sample weight has almost no effect on the fitted curve.",
        weight=LogSlider(0.01, 1e-3, 100, label="c of the circled point"),
        lam=LogSlider(0.1, 1e-3, 10, label="λ"),
    )


weighted_ridge = Exercise(
    _weighted_ridge,
    cases=_cases,
    hints=[
        r"Minimize $\lambda\beta^\top K\beta + \sum_n c_n (y_n - s_n)^2$, with $s = K\beta$.",
        r"The gradient is $2K$ times the vector with the entries $\lambda\beta_n - c_n(y_n - s_n)$. "
        "Set every entry of this vector to zero.",
        r"Divide equation $n$ by $c_n$. You get the equations of kernel ridge regression, "
        r"with $\lambda/c_n$ in place of $\lambda$.",
    ],
    mistakes={
        "This is ordinary kernel ridge regression. Your result does not use the sample weights $c_n$.": (
            lambda K, y, c, lam: np.linalg.solve(K + lam * np.eye(len(y)), y)
        ),
        r"You used $1/c_n$ in place of $c_n$. Add $\lambda/c_n$ to the diagonal of $K$, not $\lambda c_n$.": (
            lambda K, y, c, lam: np.linalg.solve(K + np.diag(lam * c), y)
        ),
        r"You multiplied only $y_n$ by $c_n$. Multiply the whole residual $y_n - s_n$ by $c_n$.": (
            lambda K, y, c, lam: np.linalg.solve(K + lam * np.eye(len(y)), c * y)
        ),
        r"You multiplied only $s_n$ by $c_n$. Multiply the whole residual $y_n - s_n$ by $c_n$.": (
            lambda K, y, c, lam: np.linalg.solve(c[:, None] * K + lam * np.eye(len(y)), y)
        ),
        "`c * K` scales the columns of $K$. Equation $n$ is row $n$, so use `c[:, None] * K`.": (
            lambda K, y, c, lam: np.linalg.solve(c * K + lam * np.eye(len(y)), c * y)
        ),
        "`K + lam / c` changes every entry of $K$. Use `np.diag` to change only the diagonal.": (
            lambda K, y, c, lam: np.linalg.solve(K + lam / c, y)
        ),
        r"You used the regularizer $\beta^\top\beta$. The correct one is $\|w\|^2 = \beta^\top K\beta$.": (
            lambda K, y, c, lam: np.linalg.solve(K @ np.diag(c) @ K + lam * np.eye(len(y)), K @ (c * y))
        ),
        r"You used $2\lambda$ in place of $\lambda$. Both terms of the gradient contain the factor 2, "
        "so this factor cancels.": lambda K, y, c, lam: _weighted_ridge(K, y, c, 2 * lam),
        r"`+ lam` adds $\lambda$ to every entry. Use `np.eye` to change only the diagonal.": (
            lambda K, y, c, lam: np.linalg.solve(c[:, None] * K + lam, c * y)
        ),
        "`np.diag(c) * K` multiplies entry by entry, which leaves only the diagonal. Use `@`.": (
            lambda K, y, c, lam: np.linalg.solve(np.diag(c) * K + lam * np.eye(len(y)), c * y)
        ),
    },
    picture=_picture,
)
