"""The score of an SVM with the RBF kernel, as a sum of one Gaussian term for each support vector."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...live import LogSlider, Panel, Readout, Update
from ...marks import BEHIND, Dots, line
from ...solvers import Kernel, fit_svm
from ...style import BLUE, GREY, ORANGE, PALE
from .common import hollow_dots

X_RANGE = -6, 6
POSITIONS = np.linspace(*X_RANGE, 401)  # the values of x at which the curves are computed
SMALLEST_VISIBLE_TERM = 0.005  # smaller values would only colour the axis s = 0
HOW_TO_READ = "Each point is drawn at the height of its label. A hollow point has α = 0, so it has no term."


def bumps() -> Panel:
    """In one dimension: the term αy K(xₙ, x) of each support vector, and the score that is their sum."""
    alt = "Each support vector has a Gaussian term with the sign of its label. The score is their sum plus b."
    return Panel(
        "The score of an SVM with the RBF kernel",
        _draw,
        alt=alt,
        gamma=LogSlider(1, 0.2, 20, label="γ"),
        C=LogSlider(10, 0.1, 100),
    )


def _draw(figure: Figure) -> Update:
    X = np.array([[-3.6], [-3.2], [-2.7], [-1.2], [-0.8], [-0.3], [1.1], [1.5], [2.0], [3.5]])
    y = np.array([1.0, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    at_label_height = np.column_stack([X, y])

    ax = figure.subplots()
    _draw_background(ax)
    negative_terms = line(ax, ORANGE, lw=1.6, gid="negative terms")
    positive_terms = line(ax, BLUE, lw=1.6, gid="positive terms")
    b_line = line(ax, lw=1.2, linestyle="--", gid="b")
    score_curve = line(ax, lw=3.5, gid="score")
    non_support_dots = hollow_dots(ax, 1.1)
    support_dots = Dots(ax, 1.4)

    def update(gamma: float, C: float) -> Readout:
        svm = fit_svm(X, y, C, Kernel("rbf", gamma))
        terms = svm.beta[:, None] * svm.kernel(X, POSITIONS[:, None])  # a row for each training point
        scores = terms.sum(axis=0) + svm.b
        support = svm.alpha > 0

        negative_terms.set_data(_as_one_line(terms[y < 0]))
        positive_terms.set_data(_as_one_line(terms[y > 0]))
        b_line.set_data(X_RANGE, [svm.b, svm.b])
        score_curve.set_data(POSITIONS, scores)
        support_dots.show(at_label_height[support], y[support])
        non_support_dots.show(at_label_height[~support], y[~support])
        return {
            "support vectors": f"{support.sum()} of {len(y)}",
            "largest α": svm.alpha.max(),
            "b": round(svm.b, 6),
            "note": HOW_TO_READ,
        }

    return update


def _as_one_line(terms: Array) -> Array:
    """The data of one line that draws every row of `terms`. Matplotlib leaves a gap at each NaN."""
    heights = np.where(np.abs(terms) > SMALLEST_VISIBLE_TERM, terms, np.nan)
    heights[:, -1] = np.nan  # so that one term is not joined to the next
    return np.vstack([np.tile(POSITIONS, len(terms)), heights.ravel()])


def _draw_background(ax: Axes) -> None:
    ax.set(xlim=X_RANGE, ylim=(-2.2, 2.2), xlabel="x", ylabel="score s", yticks=range(-2, 3))
    ax.set_title("The score (thick curve) is the sum of the Gaussian terms (thin curves) and b (dashed line)")
    ax.axhspan(-1, 1, color=PALE, zorder=0, gid="margin")
    ax.axhline(0, color=GREY, lw=1, zorder=BEHIND)
