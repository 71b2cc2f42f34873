"""The SVM trained again without its support vectors, or without its other points."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Choice, Features, LogSlider, Panel, Readout, Update, as_text, holds_points
from ...marks import NO_BOUNDARY, Boundary, Dots, is_constant, line
from ...solvers import Fit, fit_svm
from ...style import PURPLE
from .._datasets import points_from
from .common import DATA_SETS, hollow_dots

NOTHING = "none"
NON_SUPPORT_VECTORS = "α = 0"
SUPPORT_VECTORS = "α > 0"
ALL_POINTS = "all points"
REMAINING_POINTS = "remaining points"
ONE_CLASS_REMAINS = "This removes a whole class, so no SVM can be trained."


def drop_points(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The SVM on all the points, and fitted again without those of one kind."""
    return Panel(
        "Removing training points",
        _draw,
        alt="An SVM on all the points, beside an SVM that is trained again without the chosen points.",
        points=points_from(DATA_SETS, X, y),
        C=LogSlider(1, 0.01, 100),
        drop=Choice([NOTHING, NON_SUPPORT_VECTORS, SUPPORT_VECTORS], label="removed points", main=True),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2)

    holds_points(left)
    left.set_title("Trained on all points (hollow: α = 0)")
    boundary = Boundary(left, margin=True)
    support_dots = Dots(left)
    non_support_dots = hollow_dots(left)

    holds_points(right)
    right.set_title("Trained again without the points marked ×")
    new_boundary = Boundary(right, margin=True)
    original_boundary = Boundary(right, PURPLE, lw=5, linestyle=(0, (1, 2)), gid="original boundary")
    crosses = line(right, "#A5AEB9", linestyle="", marker="x", ms=6, mew=1.2, gid="removed points")
    remaining_dots = Dots(right)

    def update(C: float, drop: str, X: Array, y: Array) -> Readout:
        svm = fit_svm(X, y, C)
        support = svm.alpha > 0
        kept = {NOTHING: support | ~support, NON_SUPPORT_VECTORS: support, SUPPORT_VECTORS: ~support}[drop]

        boundary.show(svm)
        support_dots.show(X[support], y[support])
        non_support_dots.show(X[~support], y[~support])
        original_boundary.show(svm)
        crosses.set_data(X[~kept].T)
        remaining_dots.show(X[kept], y[kept])

        if len(set(y[kept])) < 2:
            new_boundary.hide()
            return {ALL_POINTS: _describe(svm), "note": ONE_CLASS_REMAINS}

        new_svm = fit_svm(X[kept], y[kept], C)
        new_boundary.show(new_svm)
        return {
            ALL_POINTS: _describe(svm),
            REMAINING_POINTS: _describe(new_svm),
            "note": _note(svm, new_svm, drop),
        }

    return update


def _describe(svm: Fit) -> str:
    w1, w2, b = (as_text(float(value)) for value in np.round([*svm.w, svm.b], 6))
    return f"w = ({w1}, {w2}), b = {b}"


def _note(svm: Fit, new_svm: Fit, drop: str) -> str:
    if is_constant(svm.scores):
        return NO_BOUNDARY
    b_has_changed = abs(new_svm.b - svm.b) > 1e-6
    if drop == NON_SUPPORT_VECTORS and b_has_changed:
        return "No support vector is free, so b is the midpoint of an interval, which has changed."
    removed = len(svm.X) - len(new_svm.X)
    return f"We removed {removed} of the {len(svm.X)} points. The dotted line is the original boundary."
