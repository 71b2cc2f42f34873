"""The SVM with and without b as the data move away from the origin."""

from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, Panel, Readout, Slider, Update, holds_points
from ...marks import Boundary, Dots, line, misclassified
from ...solvers import LINEAR, Fit, fit_svm, fit_without_b
from ...style import GREY, PURPLE
from .._datasets import points_from
from .common import KERNELS

PANEL_C = 1.0
RBF = KERNELS["RBF"]
ADDED_CONSTANTS = {"K": 0.0, "K + 1": 1.0}
LINEAR_ERRORS = "linear: misclassified with b, without b"
RBF_ERRORS = "RBF: misclassified with b, without b"


def without_b(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The SVM with and without b as the data move away from the origin. The axes move with the data."""
    alt = (
        "The decision boundaries of an SVM with b and an SVM without b, "
        "for the linear kernel and for the RBF kernel. A cross marks the origin."
    )
    return Panel(
        "The SVM with and without b",
        _draw,
        alt=alt,
        points=points_from(("overlapping", "separable", "moons"), X, y),
        shift=Slider(0.0, -4, 4, step=0.1, label="shift of the data"),
        kernel=Choice(list(ADDED_CONSTANTS), label="kernel of the models without b"),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2)
    linear_picture = _Comparison(left, "Linear kernel")
    rbf_picture = _Comparison(right, "RBF kernel")
    figure.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=3)

    # A shift does not change an RBF kernel. In a model with b, it changes only b.
    fit_linear_with_b = Cached(fit_svm)
    fit_rbf_with_b = Cached(fit_svm)
    fit_rbf_without_b = Cached(fit_without_b)

    def update(shift: float, kernel: str, X: Array, y: Array) -> Readout:
        constant = ADDED_CONSTANTS[kernel]
        linear_without_b = _fit_shifted_without_b(X, y, shift, constant)
        linear_with_b = fit_linear_with_b(X, y, PANEL_C, LINEAR)
        rbf_with_b = fit_rbf_with_b(X, y, PANEL_C, RBF)
        rbf_without_b = fit_rbf_without_b(X, y, PANEL_C, RBF, constant)
        origin = -shift

        linear_picture.show(X, y, linear_with_b, linear_without_b, origin)
        rbf_picture.show(X, y, rbf_with_b, rbf_without_b, origin)

        note = "The pictures stay centred on the data, so a shift moves the cross."
        low, high = left.get_xlim()
        if not low <= origin <= high:
            note += " It is now outside the pictures."
        return {
            LINEAR_ERRORS: f"{_errors(linear_with_b, y)}, {_errors(linear_without_b, y)}",
            RBF_ERRORS: f"{_errors(rbf_with_b, y)}, {_errors(rbf_without_b, y)}",
            "note": note,
        }

    return update


def _fit_shifted_without_b(X: Array, y: Array, shift: float, constant: float) -> Fit:
    """The linear model of the shifted points, written in the coordinates of the unshifted points."""
    fit = fit_without_b(X + [shift, 0], y, PANEL_C, LINEAR, constant)
    return replace(fit, X=X, b=fit.b + shift * fit.w[0])


def _errors(fit: Fit, y: Array) -> int:
    return int(misclassified(y, fit.scores).sum())


class _Comparison:
    """The points, the origin, and the decision boundaries with and without b for one kernel."""

    def __init__(self, ax: Axes, title: str) -> None:
        holds_points(ax)
        ax.set(xticks=[], yticks=[], title=title)
        self._with_b = Boundary(ax, label="with b", gid="with b")
        self._without_b = Boundary(
            ax, PURPLE, lw=3.5, linestyle=(0, (2, 1.2)), label="without b", gid="without b"
        )
        self._show_dots = Cached(Dots(ax).show)  # a shift does not move them
        self._origin = line(
            ax, GREY, linestyle="", marker="P", ms=17, mec="white", zorder=5, label="the origin", gid="origin"
        )

    def show(self, X: Array, y: Array, with_b: Fit, without_b: Fit, origin: float) -> None:
        self._with_b.show(with_b)
        self._without_b.show(without_b)
        self._show_dots(X, y)
        self._origin.set_data([origin], [0])
