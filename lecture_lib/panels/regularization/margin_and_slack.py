"""The margin violations, the hinge loss of each point, and the two terms of the objective."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, Panel, Readout, Update
from ...marks import NO_BOUNDARY, Dots, Plane, Ring, Segments, is_constant, label
from ...solvers import Fit, fit_svm, hinge
from ...style import INK, PALE, PURPLE
from .._datasets import points_from
from .common import DATA_SETS, C_and_lambda

HOW_TO_READ = "Each segment on the left joins a point with ξ > 0 to the margin boundary of its class."
ONE_CLASS = "The decision boundary lies beyond all the points, so they all get the same class."


def margin_and_slack(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The margin violations, the hinge loss of each point, and the two terms of the objective."""
    alt = (
        "Two classes and the margin of the SVM. A segment marks each margin violation. "
        "A second picture shows the same points on the graph of the hinge loss."
    )
    points = points_from(DATA_SETS, X, y)
    return Panel("Slack variables and the hinge loss", _draw, alt=alt, points=points, C=C_and_lambda(0.1))


def _draw(figure: Figure) -> Update:
    left, middle, right = figure.subplots(1, 3, width_ratios=[6, 4, 1.1])
    left.set_title("The margin (shaded) and its violations")
    plane = Plane(left, margin=True)
    slack_lines = Segments(left, PURPLE, lw=2, gid="slack")
    hinge_plot = _HingePlot(middle)
    regularizer_bar = _objective_bar(right)

    def update(C: float, X: Array, y: Array, ringed: int | None) -> Readout:
        svm = fit_svm(X, y, C)
        ys = y * svm.scores
        slack = hinge(ys).round(8)  # so that a point on its margin boundary is not counted as a violation
        has_boundary = not is_constant(svm.scores)
        squared_norm = float(svm.w @ svm.w)
        circled = int(ys.argmin()) if ringed is None else ringed

        plane.show(X, y, svm, circled)
        if has_boundary:
            violators = slack > 0
            slack_lines.show(X[violators], _onto_margin(svm, X[violators], y[violators], slack[violators]))
        else:
            slack_lines.hide()
        hinge_plot.show(ys, slack, y, circled)
        regularizer_bar.set_height(squared_norm / 2 / svm.objective)

        width = 2 / np.sqrt(squared_norm) if has_boundary else "none"
        how_to_read = HOW_TO_READ if svm.scores.min() < 0 < svm.scores.max() else ONE_CLASS
        return {
            "½‖w‖²": squared_norm / 2 if has_boundary else 0.0,
            "C Σ ξ": C * slack.sum(),
            "margin width 2/‖w‖": width,
            "margin violations": np.count_nonzero(slack),
            "ξ of the circled point": slack[circled],
            "note": how_to_read if has_boundary else NO_BOUNDARY,
        }

    return update


def _onto_margin(svm: Fit, X: Array, y: Array, slack: Array) -> Array:
    """Each point, moved along w until its ys has grown by its slack variable."""
    return X + np.outer(y * slack, svm.w) / (svm.w @ svm.w)


class _HingePlot:
    """The training points on the graph of the hinge loss."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-3.4, 4.4), ylim=(-0.35, 4.35), xlabel="ys", ylabel="slack variable ξ", yticks=range(5))
        ax.set_xticks([-3, -1, 0, 1, 4], ["≤−3", "−1", "0", "1", "≥4"])
        ax.set_title("Hinge loss of each point")
        ax.axvspan(-1, 1, color=PALE, zorder=0)
        ax.plot([-3, 1, 4], [4, 0, 0], color=INK, zorder=1, gid="hinge loss")
        label(ax, -1.9, 3.4, "max(1 − ys, 0)")
        self._stems = Segments(ax, PURPLE, lw=2, gid="stems")
        self._dots = Dots(ax)
        self._ring = Ring(ax)

    def show(self, ys: Array, slack: Array, y: Array, circled: int) -> None:
        on_graph = np.column_stack([ys.clip(-3, 4), slack.clip(0, 4)])
        on_axis = np.column_stack([ys.clip(-3, 4), np.zeros(len(ys))])
        self._stems.show(on_graph[slack > 0], on_axis[slack > 0])
        self._dots.show(on_graph, y)
        self._ring.show(on_graph[circled])


def _objective_bar(ax: Axes) -> Rectangle:
    """A bar of height 1. The returned lower part is ½‖w‖², and the background above it is C Σ ξ."""
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], xlabel="½‖w‖²")
    ax.set_facecolor(PURPLE)
    ax.spines[:].set_visible(False)
    ax.set_title("C Σ ξ", loc="center", color=PURPLE)
    ax.set_ylabel("fractions of the objective")
    (lower_part,) = ax.bar(0.5, 0, width=1, color=INK, gid="regularizer")
    return lower_part
