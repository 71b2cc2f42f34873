"""The usual picture of a classifier, as one mark."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..live.points import holds_points
from ..style import INK
from .boundaries import Boundary
from .dots import Dots, Ring
from .grids import score_grid
from .shading import ProbabilityShading


class Plane:
    """The points and a model's decision boundary. The reader can drag the panel's points in this axes.

    `margin` adds the region between s = −1 and s = 1. `probability` shades the plane by θ(s).
    """

    def __init__(
        self,
        ax: Axes,
        color: str = INK,
        *,
        margin: bool = False,
        probability: bool = False,
        resolution: int | None = None,
    ) -> None:
        self._ax = holds_points(ax)
        self._resolution = resolution
        self._shading = ProbabilityShading(ax) if probability else None
        self._boundary = Boundary(ax, color, margin=margin)
        self._dots = Dots(ax)
        self._ring = Ring(ax)

    def show(self, X: Array, y: Array | None = None, model: Any = None, ringed: int | None = None) -> None:
        """Draw the points and the model, and a ring around the row `ringed`."""
        scores = score_grid(self._ax, _no_scores if model is None else model, self._resolution)
        if self._shading:
            self._shading.show(scores)
        self._boundary.show(scores)
        self._dots.show(X, y)
        self._ring.show(X[[] if ringed is None else [ringed]])


def _no_scores(X: Array) -> Array:
    """Constant scores have no decision boundary."""
    return np.zeros(len(X))
