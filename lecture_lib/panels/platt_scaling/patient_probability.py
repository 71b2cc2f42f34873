"""Platt scaling on the breast-cancer data."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...data.cancer import two_cancer_features
from ...live import Panel
from ...marks import Boundary, ProbabilityShading, label, score_grid
from ...solvers import LINEAR, cross_validated_scores, fit_platt, fit_svm, theta
from ...style import GREY, INK, PURPLE
from .._patients import draw_patients

SCORE_LIMIT = 3
SCORE_AXIS = np.linspace(-SCORE_LIMIT, SCORE_LIMIT, 121)


def patient_probability() -> Panel:
    """Platt scaling of the linear SVM on the breast-cancer data, and the probability of the new patient."""
    alt = (
        "The new patient is close to the decision boundary, on the malignant side. "
        "Platt's sigmoid turns the score 0.31 into the probability 0.67."
    )
    return Panel("The probability for the new patient", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    cancer = two_cancer_features()
    svm = fit_svm(cancer.X, cancer.y, C=1)
    A, B = fit_platt(cross_validated_scores(cancer.X, cancer.y, C=1, kernel=LINEAR), cancer.y)
    scores = svm.decision_function(cancer.patient)

    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    draw_patients(left, cancer)
    left.set(aspect="equal", title="Shades: probability. Line: probability ½")
    grid = score_grid(left, svm)
    log_odds = grid.with_values(A * grid.values + B)
    ProbabilityShading(left).show(log_odds)
    Boundary(left, PURPLE, lw=2).show(log_odds)

    _draw_sigmoid(right, A, B)
    _draw_new_patient(right, scores.item(), theta(A * scores + B).item())


def _draw_sigmoid(ax: Axes, A: float, B: float) -> None:
    ax.set(xlim=(-SCORE_LIMIT, SCORE_LIMIT), ylim=(0, 1.02), yticks=[0, 0.5, 1], title="Platt's sigmoid")
    ax.set(xlabel="SVM score s", ylabel="probability of malignant")
    ax.plot(SCORE_AXIS, theta(A * SCORE_AXIS + B), color=PURPLE, gid="sigmoid")


def _draw_new_patient(ax: Axes, score: float, probability: float) -> None:
    """A star on the sigmoid, with a dotted line to each axis."""
    ax.plot([-SCORE_LIMIT, score, score], [probability, probability, 0], ":", color=GREY, lw=1.5, gid="guide")
    ax.plot(score, probability, "*", color=INK, ms=22, mec="white", gid="new patient")
    label(ax, score + 0.15, 0.04, f"score {score:.2f}")
    label(ax, -2.9, probability + 0.03, f"probability {probability:.2f}")
