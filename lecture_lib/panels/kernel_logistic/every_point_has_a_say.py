"""The size of each coefficient against the functional margin, for KLR and for the SVM."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...live import Panel
from ...marks import Dots, side_by_side
from ...solvers import Fit, Kernel, fit_logistic, fit_svm, theta
from ...style import GREEN, INK, PALE

LAMBDA = 0.1
C = 1 / (2 * LAMBDA)
LOWEST_YS = -3
HIGHEST_YS = 5


def every_point_has_a_say(data: str = "moons") -> Panel:
    """|β|/C against ys on a data set of the course: θ(−ys) for KLR, and a step function for the SVM."""
    alt = (
        "The sizes of KLR's coefficients lie on a smooth curve that stays above zero. "
        "Most of the SVM's coefficients are exactly zero."
    )
    return Panel(
        f"The coefficients of KLR and of the SVM (λ = {LAMBDA:g}, C = {C:g})",
        partial(_draw, data=data),
        alt=alt,
    )


def _draw(figure: Figure, data: str) -> None:
    X, y = dataset(data)
    klr = fit_logistic(X, y, LAMBDA, Kernel("rbf"))
    svm = fit_svm(X, y, C, Kernel("rbf"))
    ys = np.linspace(LOWEST_YS, HIGHEST_YS, 81)

    left, right = side_by_side(figure, 2)
    left.set_title("KLR: |β| / C = θ(−ys), which is never 0", color=GREEN)
    left.set_ylabel("|β| / C")
    left.plot(ys, theta(-ys), color=GREEN, gid="formula")
    _draw_coefficients(left, klr, y)

    right.set_title("SVM: β = 0 wherever ys > 1")
    right.plot([LOWEST_YS, 1, 1, HIGHEST_YS], [1, 1, 0, 0], color=INK, gid="formula")
    _draw_coefficients(right, svm, y)


def _draw_coefficients(ax: Axes, fit: Fit, y: Array) -> None:
    ax.set(xlim=(LOWEST_YS, HIGHEST_YS), ylim=(-0.06, 1.06), xlabel="functional margin ys")
    ax.axhline(0, color=PALE, zorder=0)
    Dots(ax).show(np.column_stack([y * fit.scores, fit.alpha / C]), y)
