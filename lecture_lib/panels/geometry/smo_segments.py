"""SMO moves the points p and q until they are the nearest points of the convex hulls."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...authorship import whose
from ...live import Panel
from ...marks import Boundary, Dots, side_by_side
from .common import Hulls, ShortestSegment, separable_points

Function = Callable[..., Any]

C = 1000.0  # no α comes near it, so the margin is hard
TOLERANCE = 1e-6


def smo_segments(
    train_smo: Function = learner.train_smo, nearest_points: Function = learner.nearest_points
) -> Panel:
    """The points p and q after one step of `train_smo`, and at the end of its run."""
    alt = (
        "After one step of SMO, a long segment joins two training points. At the end of the run, "
        "the segment is the shortest one between the two convex hulls, and it spans the margin."
    )
    draw = partial(_draw, train_smo=train_smo, nearest_points=nearest_points)
    return Panel("SMO finds the nearest points", draw, alt=alt)


def _draw(figure: Figure, train_smo: Function, nearest_points: Function) -> None:
    X, y = separable_points()
    X = np.roll(X.reshape(2, -1, 2), 1, axis=1).reshape(X.shape)  # so that the first pair is far apart
    with warnings.catch_warnings(action="ignore"):  # this run is meant to reach its limit
        first, _ = train_smo(X @ X.T, y, C, TOLERANCE, 1)
    last, b = train_smo(X @ X.T, y, C, TOLERANCE)

    left, right = side_by_side(figure, 2)
    _draw_state(left, f"After one step of {whose(train_smo, 'SMO')}", X, y, *nearest_points(first, X, y))
    _draw_state(right, "At the end of the run", X, y, *nearest_points(last, X, y))
    Boundary(right, margin=True, resolution=2).show(partial(learner.score, (last * y) @ X, b))


def _draw_state(ax: Axes, title: str, X: Array, y: Array, p: Array, q: Array) -> None:
    ax.set(xlim=(-4.5, 4.5), ylim=(-2.6, 2.6), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    ax.set_title(f"{title}\n‖p − q‖ = {np.linalg.norm(p - q):.2f}")
    Hulls(ax).show(X, y)
    Dots(ax).show(X, y)
    ShortestSegment(ax).show(p, q, True, X)
