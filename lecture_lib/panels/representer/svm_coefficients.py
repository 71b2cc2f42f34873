"""The coefficients β of the SVM alone. `three_learners` draws two more algorithms in the same way."""

from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, LogSlider, Panel, Readout, Update
from ...marks import Plane
from ...solvers import LINEAR, fit_svm
from .._datasets import points_from
from .bars import Bars
from .common import CIRCLED_BETA


def svm_coefficients(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The decision boundary of a linear SVM, and a bar for the coefficient of each point."""
    alt = "The decision boundary of an SVM, and a bar for each coefficient. Only a few bars are not zero."
    points = points_from(("clouds",), X, y)
    return Panel("The coefficients of the SVM", _draw, alt=alt, points=points, C=LogSlider(1, 0.01, 100))


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, sharex=True)
    left.set_title("SVM")
    plane = Plane(left)
    right.set(title="One bar for each point", xlabel="feature 1", ylabel="β / max |β|")
    right.set(ylim=(-1.1, 1.1), yticks=[-1, 0, 1])
    bars = Bars(right)

    def update(C: float, X: Array, y: Array, ringed: int | None) -> Readout:
        svm = fit_svm(X, y, C, LINEAR)
        circled = int((y * svm.scores).argmin()) if ringed is None else ringed
        plane.show(X, y, svm, circled)
        bars.show(X, svm.beta)
        return {"points with β ≠ 0": int((svm.beta != 0).sum()), CIRCLED_BETA: float(svm.beta[circled])}

    return update
