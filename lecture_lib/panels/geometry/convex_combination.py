"""Convex combinations of a few points, with their coefficients written beside the points."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...live import Panel
from ...marks import Dots, label
from ...style import INK, LARGE, PALE, PURPLE

POSITIVE = np.array([[1, 1.0], [1.6, -1], [3.6, 0.4]])


def convex_combination() -> Panel:
    """Three choices of the coefficients, for the same three points."""
    alt = (
        "A triangle, three times. The coefficients 1, 0, 0 give a vertex, the coefficients 0.5, 0.5, 0 give "
        "the middle of an edge, and the coefficients 0.2, 0.3, 0.5 give a point inside."
    )
    return Panel("Three convex combinations", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    choices = {"A vertex": [1, 0, 0], "On an edge": [0.5, 0.5, 0], "Inside": [0.2, 0.3, 0.5]}
    for ax, (title, u) in zip(figure.subplots(1, 3), choices.items(), strict=True):
        ax.set(xlim=(0.1, 4.5), ylim=(-1.7, 1.7))
        ax.set_title(title, size=LARGE, loc="center")
        draw_combination(ax, POSITIVE, 1, np.array(u))


def draw_combination(ax: Axes, X: Array, sign: int, u: Array) -> Array:
    """Draws the hull of three points, their coefficients and their combination, which it returns."""
    ax.set_aspect("equal")
    ax.set_axis_off()
    ax.fill(*X.T, color=PALE, zorder=0)
    Dots(ax, 1.4).show(X, np.full(len(X), sign))
    for point, coefficient in zip(X, u, strict=True):
        outwards = point - X.mean(axis=0)
        x, y = point + 0.45 * outwards / np.linalg.norm(outwards)
        label(ax, x, y, f"{coefficient:g}", INK, size=LARGE, ha="center", va="center")
    combination = u @ X
    ax.plot(*combination, color=PURPLE, marker="X", ms=14, zorder=5, gid="combination")
    return combination
