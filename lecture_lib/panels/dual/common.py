"""The data sets and the marks that the panels of notebook 06 share."""

import numpy as np
from matplotlib.axes import Axes

from ...arrays import Array
from ...marks import Dots, Segments
from ...style import PURPLE

DATA_SETS = ("overlapping", "separable", "outlier", "moons", "clouds")
ARROWHEAD = 0.2  # its length, in the units of the features


def hollow_dots(ax: Axes, scale: float = 0.7) -> Dots:
    """The mark for the points with α = 0."""
    return Dots(ax, scale, mfc="white", mec=None, mew=1.4, gid="hollow dots")


class Forces:
    """An arrow from each point, perpendicular to the margin and towards the other class."""

    def __init__(self, ax: Axes) -> None:
        self._shafts = Segments(ax, PURPLE, lw=3, zorder=3.5, gid="forces")
        self._heads = Segments(ax, PURPLE, lw=3, zorder=3.5, solid_capstyle="round")

    def show(self, X: Array, y: Array, lengths: Array, w: Array) -> None:
        if not w.any():
            self._shafts.hide()
            self._heads.hide()
            return
        pushes = lengths > 0
        directions = -np.outer(y[pushes], w / np.linalg.norm(w))
        tips = X[pushes] + lengths[pushes, None] * directions
        sideways = directions[:, ::-1] * [0.5, -0.5]
        barbs = [tips - ARROWHEAD * (directions + side * sideways) for side in (1, -1)]
        self._shafts.show(X[pushes], tips)
        self._heads.show(np.vstack([tips, tips]), np.vstack(barbs))
