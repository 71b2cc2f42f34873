"""The data sets, the words and the marks that the panels of notebook 08 share."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from ... import learner
from ...arrays import Array
from ...cache import Cached
from ...marks import Boundary, line
from ...solvers import hull
from ...style import BLUE, GREEN, ORANGE, PURPLE
from .._letter import Letter

OVERLAPPING_SETS = ("overlapping", "outlier", "imbalanced", "screening")
HULLS_OVERLAP = "The two shaded hulls overlap, so no line separates them. The cross marks a point in both."
UPPER_BOUND = "upper bound τ"
HULL_OPACITY = 0.22


def separable_points() -> tuple[Array, Array]:
    """Two classes, placed so that p is a vertex of its convex hull, and q is in the middle of an edge."""
    positive = [[1.3, 0.6], [2.0, -1.1], [2.2, 1.7], [2.8, 0.3], [3.4, -0.8], [3.9, 1.0]]
    negative = [[-1.7, 1.5], [-0.7, -1.5], [-2.2, -0.3], [-2.9, -1.7], [-3.3, 1.1], [-3.9, -0.4]]
    return np.array(positive + negative), np.repeat([1.0, -1.0], 6)


def bisector_score(p: Array, q: Array) -> Callable[[Array], Array]:
    """The linear score that is 1 at p, −1 at q, and 0 on their perpendicular bisector."""
    return partial(learner.score, *learner.bisector(p, q))


def dashed_bisector(ax: Axes) -> Boundary:
    return Boundary(ax, GREEN, resolution=2, linestyle=(0, (4, 2)), gid="bisector")


def cross_marker(ax: Axes, gid: str) -> Line2D:
    return line(ax, PURPLE, marker="X", ms=15, mec="white", zorder=6, gid=gid)


class Hulls:
    """The hull of each class. Its edge is drawn too, so that a hull with no area still shows."""

    def __init__(self, ax: Axes, opacity: float = HULL_OPACITY, gid: str = "hull", **style: Any) -> None:
        edge_style: dict[str, Any] = {"lw": 2, "zorder": 2, "joinstyle": "round"} | style

        def polygon(color: str, class_name: str) -> Polygon:
            shape = Polygon(np.zeros((1, 2)), fc=(color, opacity), ec=color, **edge_style)
            shape.set_gid(f"{class_name} {gid}")
            ax.add_artist(shape)
            return shape

        self._negative = polygon(ORANGE, "negative")
        self._positive = polygon(BLUE, "positive")
        self._negative_outline = Cached(hull)
        self._positive_outline = Cached(hull)

    def show(self, X: Array, y: Array, tau: float = 1.0) -> None:
        """Draw the reduced hulls for the upper bound τ. For τ = 1 they are the convex hulls."""
        self._negative.set_xy(self._negative_outline(X[y < 0], tau))
        self._positive.set_xy(self._positive_outline(X[y > 0], tau))


class ShortestSegment:
    """The segment from q to p with its ends labelled, or a cross if the hulls overlap."""

    def __init__(self, ax: Axes) -> None:
        self._segment = line(ax, PURPLE, lw=4, marker="D", ms=5, zorder=6, gid="shortest segment")
        self._cross = cross_marker(ax, "common point")
        self._p_letter = Letter(ax, "p")
        self._q_letter = Letter(ax, "q")

    def show(self, p: Array, q: Array, disjoint: bool, X: Array) -> None:
        """The letters keep clear of the points `X`, of the segment and of each other."""
        ends = np.column_stack([p, q])
        if disjoint:
            self._segment.set_data(ends)
            between = np.linspace(p, q, 5)
            place_of_p = self._p_letter.show(p, np.vstack([X, between[1:]]))
            self._q_letter.show(q, np.vstack([X, between[:-1], place_of_p]))
            self._cross.set_data([], [])
        else:
            self._segment.set_data([], [])
            self._p_letter.hide()
            self._q_letter.hide()
            self._cross.set_data(ends)
