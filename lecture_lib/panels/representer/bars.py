"""A decision boundary, with a bar for the coefficient of each point."""

import numpy as np
from matplotlib.axes import Axes

from ...arrays import Array
from ...live import holds_points
from ...marks import CLASSES, Boundary, Dots, Ring, Segments, score_grid
from ...solvers import Fit
from ...style import PALE

RBF_RESOLUTION = 40


class BoundaryAndBars:
    """One model. The bar of a point stands at the value of its first feature."""

    def __init__(self, plane: Axes, chart: Axes, title: str, color: str) -> None:
        self._plane = holds_points(plane)
        plane.set_title(title, color=color)
        self._boundary = Boundary(plane, color)
        self._dots = Dots(plane, scale=0.8)
        self._ring = Ring(plane)

        chart.set(ylim=(-1.1, 1.1), yticks=[-1, 0, 1], xlabel="feature 1")
        chart.axhline(0, color=PALE, lw=1.5, zorder=0)
        self._bars = {kind.sign: Segments(chart, kind.color, lw=3, gid="bars") for kind in CLASSES}

    def show(self, X: Array, y: Array, fit: Fit, circled: int) -> None:
        resolution = RBF_RESOLUTION if fit.kernel.name == "rbf" else None
        largest = fit.alpha.max() or 1  # before the first update, every β is 0
        bases = np.column_stack([X[:, 0], np.zeros(len(X))])
        tips = np.column_stack([X[:, 0], fit.beta / largest])

        self._boundary.show(score_grid(self._plane, fit, resolution))
        self._dots.show(X, y)
        self._ring.show(X[circled])
        for sign, bars in self._bars.items():
            has_sign = np.sign(fit.beta) == sign
            bars.show(bases[has_sign], tips[has_sign])
