"""Points: blue circles for the class +1, orange squares for the class −1, and grey dots with no class."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..arrays import Array
from ..style import BLUE, GREY, INK, ORANGE
from .lines import line


class ClassStyle(NamedTuple):
    sign: int
    color: str
    marker: str
    size: float


CLASSES = (ClassStyle(-1, ORANGE, "s", 8.0), ClassStyle(1, BLUE, "o", 9.0))
NO_CLASS = ClassStyle(0, GREY, "o", 9.0)


class Dots:
    """The points alone. `scale` multiplies their size, and other keywords go to Matplotlib."""

    def __init__(self, ax: Axes, scale: float = 1.0, **style: Any) -> None:
        self._ax = ax
        self._scale = scale
        self._style = {"linestyle": "", "mec": "white", "mew": 0.8, "zorder": 4, "gid": "dots"} | style
        self._lines = {kind.sign: self._line(kind) for kind in CLASSES}

    def _line(self, kind: ClassStyle) -> Line2D:
        style: dict[str, Any] = {"color": kind.color, "marker": kind.marker, "ms": kind.size * self._scale}
        style.update(self._style)
        return line(self._ax, **style)

    def show(self, X: Array, y: Array | None = None) -> None:
        """Draw the rows of X, whose labels y are +1 and −1. Without y, they have no classes."""
        if y is None:
            y = np.full(len(X), NO_CLASS.sign)
            if NO_CLASS.sign not in self._lines:  # most pictures never need this line
                self._lines[NO_CLASS.sign] = self._line(NO_CLASS)
        for sign, dots in self._lines.items():
            dots.set_data(X[y == sign].T)
            dots.set_visible(sign in y)  # even an empty line takes time to paint


class SizedDots:
    """Dots whose area grows with a weight from 0 to 1. A point with the weight 0 is hollow."""

    SCALES = np.sqrt(np.linspace(0.7, 2.8, 6))  # with only a few sizes, they paint faster than a scatter plot

    def __init__(self, ax: Axes) -> None:
        self._hollow = Dots(ax, 0.55, mfc="white", mec=None, mew=1.2)
        self._filled = [Dots(ax, scale) for scale in reversed(self.SCALES)]  # the small dots lie on top

    def show(self, X: Array, y: Array, weights: Array) -> None:
        self._hollow.show(X[weights <= 0], y[weights <= 0])
        sizes = np.round(weights.clip(0, 1) * (len(self.SCALES) - 1))
        for size, dots in enumerate(reversed(self._filled)):
            rows = (sizes == size) & (weights > 0)
            dots.show(X[rows], y[rows])


class Ring:
    """A ring around one point, or around each of several points."""

    def __init__(self, ax: Axes, color: str = INK) -> None:
        self._line = line(ax, color, linestyle="", marker="o", ms=20, mfc="none", mew=2, zorder=5, gid="ring")

    def show(self, X: Array) -> None:
        self._line.set_data(np.reshape(X, (-1, 2)).T)
