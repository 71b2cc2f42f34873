"""The SVM and logistic regression on the same points, and the derivative of the loss at each point."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, LogSlider, Panel, Readout, Update, holds_points
from ...marks import NO_BOUNDARY, Boundary, Ring, SizedDots, is_constant
from ...style import GREEN
from .._datasets import points_from
from .common import fit_svm_and_logistic

ANGLE = "angle between the lines"
DERIVATIVE_SIZES = "influence of the circled point"
HOW_TO_READ = (
    "Solid line: the SVM. Dashed line: logistic regression. In a pair of numbers, the SVM comes first."
)
SMALLEST_LOGISTIC_SIZE = 1e-300  # θ(−ys) is never 0, but it can round to 0, which would draw a hollow dot


def two_boundaries(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The SVM and logistic regression at C = 1/(2λ), with marker sizes from the derivative of the loss."""
    alt = (
        "The SVM and logistic regression have similar decision boundaries. The derivative of the hinge "
        "loss is zero at most points. The derivative of the logistic loss is not zero at any point."
    )
    return Panel(
        "The SVM and logistic regression",
        _draw,
        alt=alt,
        points=points_from(("outlier", "clouds", "overlapping", "separable", "imbalanced"), X, y),
        C=LogSlider(0.1, 1e-3, 1e3, twin=("λ = 1/(2C)", 0.5)),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2)
    holds_points(left)
    left.set_title("SVM (a hollow point has no influence)")
    svm_boundary = Boundary(left, margin=True, gid="SVM")
    thin_logistic_boundary = Boundary(left, GREEN, linestyle="--", lw=1.5, gid="logistic")
    svm_dots = SizedDots(left)
    svm_ring = Ring(left)

    holds_points(right)
    right.set_title("Logistic regression", color=GREEN)
    thin_svm_boundary = Boundary(right, lw=1.5, gid="SVM")
    logistic_boundary = Boundary(right, GREEN, linestyle="--", gid="logistic")
    logistic_dots = SizedDots(right)
    logistic_ring = Ring(right)

    def update(C: float, X: Array, y: Array, ringed: int | None) -> Readout:
        svm, logistic_model = fit_svm_and_logistic(X, y, C)
        # In both models, α is C times the size of the derivative of the loss.
        svm_sizes = svm.alpha / C
        logistic_sizes = np.maximum(logistic_model.alpha / C, SMALLEST_LOGISTIC_SIZE)
        circled = int((y * logistic_model.scores).argmin()) if ringed is None else ringed
        has_boundaries = not (is_constant(svm.scores) or is_constant(logistic_model.scores))

        svm_boundary.show(svm)
        thin_logistic_boundary.show(logistic_model)
        svm_dots.show(X, y, svm_sizes)
        svm_ring.show(X[circled])

        thin_svm_boundary.show(svm)
        logistic_boundary.show(logistic_model)
        logistic_dots.show(X, y, logistic_sizes)
        logistic_ring.show(X[circled])
        return {
            ANGLE: f"{_degrees_between(svm.w, logistic_model.w):.1f}°" if has_boundaries else "none",
            "support vectors": np.count_nonzero(svm.alpha),
            "‖w‖": f"{np.linalg.norm(svm.w):.2f} and {np.linalg.norm(logistic_model.w):.2f}",
            DERIVATIVE_SIZES: f"{svm_sizes[circled]:.2g} and {logistic_sizes[circled]:.2g}",
            "note": _note(svm.scores, logistic_model.scores),
        }

    return update


def _note(svm_scores: Array, logistic_scores: Array) -> str:
    if is_constant(svm_scores):
        return f"The SVM has {NO_BOUNDARY}"
    if is_constant(logistic_scores):
        return f"Logistic regression has {NO_BOUNDARY}"
    return HOW_TO_READ


def _degrees_between(u: Array, v: Array) -> float:
    cosine = u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
    return np.degrees(np.arccos(np.clip(cosine, -1, 1)))  # rounding can give a cosine just above 1
