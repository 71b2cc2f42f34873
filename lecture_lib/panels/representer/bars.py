"""A bar for the coefficient of each point."""

import numpy as np
from matplotlib.axes import Axes

from ...arrays import Array
from ...marks import CLASSES, Segments
from ...style import PALE


class Bars:
    """One row of bars at `height`. The bar of a point stands at the value of its first feature."""

    def __init__(self, ax: Axes, height: float = 0.0, gid: str = "bars") -> None:
        self._height = height
        ax.axhline(height, color=PALE, lw=1.5, zorder=0)
        self._bars = {kind.sign: Segments(ax, kind.color, lw=3, gid=gid) for kind in CLASSES}

    def show(self, X: Array, beta: Array) -> None:
        """The longest bar has the length 1."""
        largest = abs(beta).max() or 1  # before the first update, every β is 0
        bases = np.column_stack([X[:, 0], np.full(len(X), self._height)])
        tips = np.column_stack([X[:, 0], self._height + beta / largest])
        for sign, bars in self._bars.items():
            has_sign = np.sign(beta) == sign
            bars.show(bases[has_sign], tips[has_sign])
