"""The reduced convex hull of five points, for four values of the upper bound τ."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...live import Panel
from ...marks import Dots
from ...solvers import hull
from ...style import BLUE, INK
from .common import HULL_OPACITY

ExtremePoint = Callable[[Array, float, Array], Array]

ANGLES = np.radians(np.arange(0.5, 360))
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
POINTS = np.array([[0, 0.6], [1.1, 0], [1.9, 0.9], [0.5, 1.6], [2.4, 3.4]])
TITLES = {  # for each upper bound
    1: "τ = 1\nthe convex hull",
    1 / 2: "τ = 1/2\nat least 2 points",
    1 / 3: "τ = 1/3\nat least 3 points",
    1 / 5: "τ = 1/5\nall 5 points",
}


def one_hull_shrinks(extreme_point: ExtremePoint = learner.extreme_point) -> Panel:
    """The reduced convex hull of five points, for four values of the upper bound τ."""
    alt = "As τ decreases from 1 to 1/5, the reduced convex hull of five points shrinks to their mean."
    return Panel("Reduced convex hulls of five points", partial(_draw, extreme_point=extreme_point), alt=alt)


def _draw(figure: Figure, extreme_point: ExtremePoint) -> None:
    for ax, tau in zip(figure.subplots(1, len(TITLES)), TITLES, strict=True):
        _draw_hull(ax, tau, np.array([extreme_point(POINTS, tau, direction) for direction in DIRECTIONS]))


def _draw_hull(ax: Axes, tau: float, reduced_hull: Array) -> None:
    convex_hull = hull(POINTS)
    mean = POINTS.mean(axis=0)

    ax.set(xlim=(-0.2, 2.6), ylim=(-0.2, 3.6), aspect="equal")
    ax.set_title(TITLES[tau], loc="center")
    ax.set_axis_off()
    ax.fill(*convex_hull.T, fill=False, ec=BLUE, lw=1, gid="convex hull")
    ax.fill(*reduced_hull.T, fc=(BLUE, HULL_OPACITY), ec=BLUE, lw=2, gid="reduced hull")
    ax.plot(*mean, "+", color=INK, ms=13, mew=2, gid="mean")
    Dots(ax, 1.2).show(POINTS, np.ones(len(POINTS)))
