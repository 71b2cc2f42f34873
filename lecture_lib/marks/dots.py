"""Labelled points: blue circles for the class +1, and orange squares for the class −1."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from ..arrays import Array
from ..live.style import BLUE, INK, ORANGE
from .cache import Cached
from .lines import line


class ClassStyle(NamedTuple):
    sign: int
    color: str
    marker: str
    size: float


CLASSES = (ClassStyle(-1, ORANGE, "s", 8.0), ClassStyle(1, BLUE, "o", 9.0))


class Dots:
    """The points of both classes. `scale` multiplies their size, and other keywords go to Matplotlib."""

    def __init__(self, ax: Axes, scale: float = 1.0, **style: Any) -> None:
        style = {"linestyle": "", "mec": "white", "mew": 0.8, "zorder": 4, "gid": "dots"} | style
        self._lines = {
            kind.sign: line(ax, kind.color, marker=kind.marker, ms=kind.size * scale, **style)
            for kind in CLASSES
        }

    def show(self, X: Array, y: Array) -> None:
        """Draw the rows of X, whose labels y are +1 and −1."""
        for sign, dots in self._lines.items():
            dots.set_data(X[y == sign].T)
            dots.set_visible(sign in y)  # even an empty line takes time to paint


class SizedDots(Artist):
    """Dots whose area grows with a weight from 0 to 1. A point with the weight 0 is hollow.

    There are only a few sizes, and one artist paints them all. A scatter plot, or a line for each size,
    would take much longer. Both axes must have a linear scale.
    """

    SCALES = np.sqrt(np.linspace(0.3, 2.0, 6))
    HOLLOW = -1  # in place of the number of a size

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.set(zorder=4, gid="dots", in_layout=False)
        ax.add_artist(self)
        self._ax = ax
        self.groups: list[tuple[Marker, Array]] = []  # each marker with its points, in the order of painting
        self._markers: dict[tuple[int, int], Marker] = {}  # for each size and each class
        for kind in CLASSES:
            self._markers[self.HOLLOW, kind.sign] = Marker(kind, 0.6, hollow=True)
        for size in reversed(range(len(self.SCALES))):  # so that the small dots lie on top
            for kind in CLASSES:
                self._markers[size, kind.sign] = Marker(kind, self.SCALES[size], hollow=False)

    def show(self, X: Array, y: Array, weights: Array) -> None:
        largest = len(self.SCALES) - 1
        sizes = np.where(weights > 0, np.round(weights.clip(0, 1) * largest), self.HOLLOW)
        self.groups = []
        for (size, sign), marker in self._markers.items():
            rows = X[(sizes == size) & (y == sign)]
            if len(rows):
                self.groups.append((marker, rows))
        self.stale = True

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        pen = renderer.new_gc()
        pen.set_clip_rectangle(self._ax.bbox)
        to_pixels = self._ax.transData.get_affine()
        for marker, rows in self.groups:
            marker.draw(renderer, pen, Path(rows), to_pixels)
        pen.restore()


class Marker:
    """The marker of one class, in one size."""

    def __init__(self, kind: ClassStyle, scale: float, hollow: bool) -> None:
        self.kind = kind
        self.size = kind.size * scale
        self.hollow = hollow
        self._shape = MarkerStyle(kind.marker)
        self._scaled = Cached(partial(_scaled, self._shape))
        self._face = to_rgba("white" if hollow else kind.color)
        self._edge = to_rgba(kind.color if hollow else "white")

    def draw(self, renderer: Any, pen: Any, places: Path, to_pixels: Transform) -> None:
        pen.set_foreground(self._edge, isRGBA=True)
        pen.set_linewidth(1.2 if self.hollow else 0.8)
        pen.set_joinstyle(self._shape.get_joinstyle())
        pen.set_snap(self.kind.marker == "s")
        to_size = self._scaled(renderer.points_to_pixels(self.size))
        renderer.draw_markers(pen, self._shape.get_path(), to_size, places, to_pixels, self._face)


def _scaled(shape: MarkerStyle, diameter: float) -> Affine2D:
    return Affine2D(shape.get_transform().get_matrix()).scale(diameter)


class Ring:
    """A ring around one point, or around each of several points."""

    def __init__(self, ax: Axes, color: str = INK) -> None:
        self._line = line(ax, color, linestyle="", marker="o", ms=20, mfc="none", mew=2, zorder=5, gid="ring")

    def show(self, X: Array) -> None:
        self._line.set_data(np.reshape(X, (-1, 2)).T)
