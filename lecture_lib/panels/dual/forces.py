"""Each dual variable as a force on the margin, and the balance of these forces."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, LogSlider, Panel, Readout, Update
from ...marks import NO_BOUNDARY, Boundary, Dots, is_constant, line
from ...solvers import fit_svm
from ...style import BLUE, ORANGE
from .._datasets import points_from
from .common import Forces, hollow_dots

LONGEST_ARROW = 1.4
BAR_WIDTH = 70  # points
HOW_TO_READ = "A longer arrow means a larger α. The bars add up the α of each class."


def forces(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """An arrow that grows with α at each support vector, beside the sum of the α of each class."""
    alt = "A few points push on the margin from both sides. The forces of the two classes have equal sums."
    points = points_from(("clouds", "screening"), X, y)
    return Panel("The forces on the margin", _draw, alt=alt, points=points, C=LogSlider(1, 0.01, 10))


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[7, 3])
    left.set_title("Only the filled points push on the margin")
    left.locator_params(integer=True)  # so that every data set's ticks fit the same space
    boundary = Boundary(left, margin=True)
    pushing_dots = Dots(left)
    other_dots = hollow_dots(left)
    arrows = Forces(left)

    right.set(xlim=(-2, 2), ylim=(0, 1.05), yticks=[], ylabel="sum of the forces α")
    right.set_title("The two sums are equal")
    right.set_xticks([-1, 1], ["y = −1", "y = +1"])
    negative_stack = _Stack(right, -1, ORANGE)
    positive_stack = _Stack(right, 1, BLUE)

    def update(C: float, X: Array, y: Array) -> Readout:
        svm = fit_svm(X, y, C)
        pushes = svm.alpha > 0
        has_boundary = not is_constant(svm.scores)
        positive_sum = svm.alpha[y > 0].sum()

        boundary.show(svm)
        pushing_dots.show(X[pushes], y[pushes])
        other_dots.show(X[~pushes], y[~pushes])
        arrows.show(X, y, LONGEST_ARROW * svm.alpha / svm.alpha.max(), svm.w * has_boundary)
        negative_stack.show(svm.alpha[y < 0] / positive_sum)
        positive_stack.show(svm.alpha[y > 0] / positive_sum)
        return {
            "points that push": f"{np.count_nonzero(pushes)} of {len(y)}",
            "largest α": svm.alpha.max(),
            "sum for y = −1": svm.alpha[y < 0].sum(),
            "sum for y = +1": positive_sum,
            "note": HOW_TO_READ if has_boundary else NO_BOUNDARY,
        }

    return update


class _Stack:
    """A bar that is divided into one part for each positive number."""

    def __init__(self, ax: Axes, position: float, color: str) -> None:
        self._position = position
        self._bar = line(ax, color, lw=BAR_WIDTH, solid_capstyle="butt")
        self._divisions = line(
            ax, "white", linestyle="", marker="_", ms=BAR_WIDTH, mew=2, gid=f"stack {position:+}"
        )

    def show(self, parts: Array) -> None:
        tops = np.cumsum(np.sort(parts[parts > 0])[::-1])
        self._bar.set_data([self._position] * 2, [0, tops[-1]])
        self._divisions.set_data(np.full(len(tops), self._position), tops)
