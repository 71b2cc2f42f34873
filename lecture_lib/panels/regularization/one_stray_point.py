"""The hard-margin SVM, without and with the outlier."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...live import Panel
from ...marks import Plane, label
from ...solvers import fit_svm
from ...style import BLUE, ORANGE

HARD_MARGIN_C = 1e6


def one_stray_point(data: str = "outlier") -> Panel:
    """The hard-margin SVM, without and with the outlier of the data set "outlier" or "clouds"."""
    alt = "One positive outlier near the negative class rotates the decision boundary and narrows the margin."
    return Panel("The effect of an outlier on the hard-margin SVM", partial(_draw, data=data), alt=alt)


def _draw(figure: Figure, data: str) -> None:
    X, y = dataset(data)  # the first row is the outlier
    left, right = figure.subplots(1, 2)
    _draw_svm(left, "Without the outlier", X[1:], y[1:])
    _draw_svm(right, "With the outlier", X, y, ringed=0)


def _draw_svm(ax: Axes, title: str, X: Array, y: Array, ringed: int | None = None) -> None:
    svm = fit_svm(X, y, HARD_MARGIN_C)
    width = 2 / np.linalg.norm(svm.w)

    ax.set(xlim=(-4.6, 4.6), ylim=(-3.1, 3.1), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    ax.set_title(f"{title}: margin width {width:.2f}")
    Plane(ax, margin=True).show(X, y, svm, ringed)
    label(ax, -4.4, -2.85, "y = −1", ORANGE, weight="bold")
    label(ax, 2.7, 2.5, "y = +1", BLUE, weight="bold")
