"""The probabilities of KLR beside those of an SVM with Platt scaling."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Features, LogSlider, Panel, Readout, Update, holds_points
from ...marks import Boundary, Grid, ProbabilityShading, Ring, SizedDots, score_grid
from ...solvers import Kernel, cross_validated_scores, fit_logistic, fit_platt, fit_svm, theta
from ...style import GREEN, INK
from .._datasets import points_from
from .common import DATA_SETS, LAMBDA_RANGE, RESOLUTION, gamma_slider, platt_log_odds

AT_CIRCLED_POINT = "P(y = +1) at the circled point"


def two_routes(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The probabilities of KLR beside those of an SVM with Platt scaling, with points sized by |β|/C."""
    alt = (
        "The probabilities of KLR and of an SVM with Platt scaling, for the same training points. "
        "Every point has a non-zero coefficient in KLR, but only the support vectors have one in the SVM."
    )
    return Panel(
        "KLR and Platt scaling",
        _draw,
        alt=alt,
        points=points_from(DATA_SETS, X, y),
        lam=LogSlider(0.03, *LAMBDA_RANGE, label="λ", twin=("C = 1/(2λ)", 0.5)),
        gamma=gamma_slider(),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, sharex=True, sharey=True)
    right.tick_params(labelleft=True)
    left.set_title("Kernel logistic regression (KLR)", color=GREEN)
    right.set_title("SVM with Platt scaling")
    right.yaxis.label.set_visible(False)
    klr_plot = _ModelPlot(left, GREEN)
    svm_plot = _ModelPlot(right, INK)
    cross_validate = Cached(cross_validated_scores)  # it needs five more fits

    def update(lam: float, gamma: float, X: Array, y: Array, ringed: int | None, hurry: bool) -> Readout:
        kernel = Kernel("rbf", gamma)
        C = 1 / (2 * lam)
        klr = fit_logistic(X, y, lam, kernel)
        svm = fit_svm(X, y, C, kernel)
        held_out_scores = cross_validate.unless_hurried(X, y, C, kernel, hurry=hurry)
        A, B = fit_platt(svm.scores if held_out_scores is None else held_out_scores, y)

        klr_grid = score_grid(left, klr, RESOLUTION)
        svm_grid = score_grid(right, svm, RESOLUTION)
        circled = int((y * klr.scores).argmin()) if ringed is None else ringed
        klr_probability = theta(klr.scores[circled])
        platt_probability = theta(A * svm.scores[circled] + B)

        klr_plot.show_model(klr_grid, log_odds=klr_grid)
        klr_plot.show_points(X, y, klr.alpha / C, circled)
        svm_plot.show_model(svm_grid, log_odds=platt_log_odds(svm_grid, A, B))
        svm_plot.show_points(X, y, svm.alpha / C, circled)
        return {
            "points with β ≠ 0": f"KLR {np.count_nonzero(klr.beta)}, SVM {np.count_nonzero(svm.beta)}",
            AT_CIRCLED_POINT: f"KLR {klr_probability:.2f}, Platt {platt_probability:.2f}",
            "note": _note(A, held_out_scores),
        }

    return update


def _note(A: float, held_out_scores: Array | None) -> str:
    if held_out_scores is None:
        return "For speed, A and B are fitted on the training scores until you pause."
    if A < 0:
        return "Platt's A is negative, because this SVM does no better than chance on held-out points."
    return "Each shade covers a range of 0.1 in P(y = +1). Marker size shows |β| / C (hollow: β = 0)."


class _ModelPlot:
    """The probabilities and the decision boundary of one model, and points sized by their coefficients."""

    def __init__(self, ax: Axes, color: str) -> None:
        holds_points(ax)
        self._shading = ProbabilityShading(ax)
        self._boundary = Boundary(ax, color)
        self._dots = SizedDots(ax)
        self._ring = Ring(ax)

    def show_model(self, scores: Grid, log_odds: Grid) -> None:
        self._shading.show(log_odds)
        self._boundary.show(scores)

    def show_points(self, X: Array, y: Array, beta_over_C: Array, circled: int) -> None:
        self._dots.show(X, y, np.sqrt(beta_over_C))  # the root makes small values easier to compare
        self._ring.show(X[circled])
