"""The probabilities of two models on the breast-cancer data."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...data.cancer import two_cancer_features
from ...live import Panel
from ...marks import Boundary, Grid, ProbabilityShading, score_grid, side_by_side
from ...solvers import LINEAR, Kernel, cross_validated_scores, fit_logistic, fit_platt, fit_svm
from .._patients import draw_patients
from .common import platt_log_odds

C = 1.0
FINE_RESOLUTION = 120  # this picture is drawn only once


def patient_probabilities(lam: float = 0.01, gamma: float = 0.3) -> Panel:
    """The breast-cancer data: the linear SVM at C = 1 with Platt scaling, beside KLR with the RBF kernel."""
    alt = (
        "The probability of a malignant tumour under two models. The probability is one half "
        "on a straight line for the linear SVM with Platt scaling, and on a curve for KLR."
    )
    return Panel("Two models for the breast-cancer data", partial(_draw, lam=lam, gamma=gamma), alt=alt)


def _draw(figure: Figure, lam: float, gamma: float) -> None:
    cancer = two_cancer_features()
    svm = fit_svm(cancer.X, cancer.y, C)
    A, B = fit_platt(cross_validated_scores(cancer.X, cancer.y, C, LINEAR), cancer.y)
    klr = fit_logistic(cancer.X, cancer.y, lam, Kernel("rbf", gamma))

    left, right = side_by_side(figure, 2)
    for ax in (left, right):
        draw_patients(ax, cancer)
        ax.set_aspect("equal")
    left.set_title(f"Linear SVM with Platt scaling (C = {C:g})")
    right.set_title(f"KLR (λ = {lam:g}, γ = {gamma:g})")
    right.yaxis.label.set_visible(False)
    right.legend().remove()

    svm_scores = score_grid(left, svm, FINE_RESOLUTION)
    _draw_probabilities(left, platt_log_odds(svm_scores, A, B))
    _draw_probabilities(right, score_grid(right, klr, FINE_RESOLUTION))


def _draw_probabilities(ax: Axes, log_odds: Grid) -> None:
    """The shading, and the curve on which the probability is one half."""
    ProbabilityShading(ax).show(log_odds)
    Boundary(ax).show(log_odds)
