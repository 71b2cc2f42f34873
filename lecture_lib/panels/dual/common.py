"""The data sets and the marks that the panels of notebook 06 share."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from ...arrays import Array
from ...marks import Dots, Segments, line
from ...style import PURPLE

DATA_SETS = ("overlapping", "separable", "outlier", "moons", "clouds")
ARROWHEAD = Path([(0, 0.5), (1, 0), (0, -0.5), (0, 0.5)], closed=True)  # it begins where the shaft ends
CLEARANCE = 0.12  # added to each arrow, so that its point does not hide its head


def hollow_dots(ax: Axes, scale: float = 0.7) -> Dots:
    """The mark for the points with α = 0."""
    return Dots(ax, scale, mfc="white", mec=None, mew=1.4, gid="hollow dots")


class Forces:
    """An arrow from each point, perpendicular to the margin and towards the other class."""

    def __init__(self, ax: Axes) -> None:
        self._shafts = Segments(ax, PURPLE, lw=3, zorder=3.5, gid="forces")
        self._heads = {sign: line(ax, PURPLE, linestyle="", ms=22, mew=0, zorder=3.5) for sign in (-1, 1)}

    def show(self, X: Array, y: Array, lengths: Array, w: Array) -> None:
        pushes = (lengths > 0) & w.any()
        angle = np.arctan2(w[1], w[0])
        directions = -np.outer(y, [np.cos(angle), np.sin(angle)])
        tips = X + (CLEARANCE + lengths[:, None]) * directions

        self._shafts.show(X[pushes], tips[pushes])
        for sign, heads in self._heads.items():
            heads.set_data(tips[pushes & (y == sign)].T)
            heads.set_marker(MarkerStyle(ARROWHEAD).rotated(rad=angle + np.pi * (sign > 0)))
