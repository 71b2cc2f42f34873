"""Platt's probabilities in the plane, and their reliability diagram."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, LogSlider, Panel, Readout, Update, holds_points
from ...marks import (
    Boundary,
    Dots,
    ProbabilityShading,
    Reliability,
    is_constant,
    reliability_axes,
    score_grid,
)
from ...solvers import Kernel, fit_platt, fit_svm, theta
from ...style import PURPLE
from .._datasets import describe_test_set, points_from, train_and_test
from .common import log_loss_text

NAIVE_LOSS = "test log-loss of θ(s)"
PLATT_LOSS = "test log-loss of Platt scaling"
SHADES = "Each shade covers a probability range of 0.1."
ONE_CLASS = "The SVM predicts one class in the whole picture."


def probabilities(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The probability surface with both boundaries, and a reliability diagram of the test set."""
    return Panel(
        "Platt's probabilities and their calibration",
        _draw,
        alt="Shades show the probability of class +1 on two arcs of points. In the reliability diagram, "
        "Platt's curve is close to the diagonal, and the naive probabilities are too close to one half.",
        points=points_from(("moons", "screening", "rings", "overlapping", "imbalanced"), X, y),
        C=LogSlider(0.1, 1e-3, 1e3),
        gamma=LogSlider(1, 0.1, 10, label="γ"),
        shading=Choice(["Platt", "naive"]),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    holds_points(left)
    left.set_title("Where each probability is ½")
    shades = ProbabilityShading(left)
    dots = Dots(left, scale=0.8)
    svm_boundary = Boundary(
        left, lw=2, linestyle="--", label="the SVM, with the naive θ(s)", gid="SVM boundary"
    )
    platt_boundary = Boundary(left, PURPLE, lw=2, label="Platt scaling", gid="Platt boundary")
    figure.legend(loc="outside upper center", ncols=2, handlelength=3)

    reliability_axes(right)
    right.set_title("Reliability diagram")
    naive_reliability = Reliability(right, linestyle="--", gid="naive reliability")
    platt_reliability = Reliability(right, PURPLE, gid="Platt reliability")

    kernel_matrix = Cached(Kernel.__call__)  # it stays the same while C moves

    def update(C: float, gamma: float, shading: str, X: Array, y: Array, data: str) -> Readout:
        split = train_and_test(X, y, data)
        svm = fit_svm(split.X, split.y, C, Kernel("rbf", gamma))
        A, B = _fit_sigmoid(svm.scores, split.y)
        scores = score_grid(left, svm, resolution=56)
        log_odds = scores.with_values(A * scores.values + B)
        test_scores = kernel_matrix(svm.kernel, split.X_test, split.X) @ svm.beta + svm.b
        test_log_odds = A * test_scores + B
        has_boundary = scores.values.min() < 0 < scores.values.max()

        dots.show(X, y)
        shades.show(log_odds if shading == "Platt" else scores)
        svm_boundary.show(scores)
        platt_boundary.show(log_odds)
        naive_reliability.show(theta(test_scores), split.y_test)
        platt_reliability.show(theta(test_log_odds), split.y_test)
        return {
            "A": A,
            "B": round(B, 2),
            NAIVE_LOSS: log_loss_text(test_scores, split.y_test),
            PLATT_LOSS: log_loss_text(test_log_odds, split.y_test),
            "note": f"{SHADES if has_boundary else ONE_CLASS} {describe_test_set(data)}",
        }

    return update


def _fit_sigmoid(scores: Array, y: Array) -> tuple[float, float]:
    if is_constant(scores):  # a huge A would otherwise be fitted to the rounding errors
        return fit_platt(np.zeros_like(scores), y)
    return fit_platt(scores, y)
