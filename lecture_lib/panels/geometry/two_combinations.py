"""The coefficients of each class, and the points p and q that they give."""

import numpy as np
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import fixed_line, label
from ...style import LARGE, PURPLE
from .convex_combination import POSITIVE, draw_combination

NEGATIVE = np.array([[-1.2, -0.8], [-1.8, 1], [-3.8, -0.3]])


def two_combinations() -> Panel:
    """The points p and q of a dual feasible α that is not optimal."""
    alt = "The convex hulls of two classes. The coefficients of each class give one point in its hull."
    return Panel("One point in each convex hull", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    ax = figure.subplots()
    ax.set(xlim=(-4.8, 4.8), ylim=(-1.7, 1.7))
    p = draw_combination(ax, POSITIVE, 1, np.array([0.5, 0.3, 0.2]))
    q = draw_combination(ax, NEGATIVE, -1, np.array([0.4, 0.4, 0.2]))
    fixed_line(ax, [p[0], q[0]], [p[1], q[1]], PURPLE, lw=2)
    label(ax, p[0] + 0.18, p[1], "p", PURPLE, size=LARGE + 4, va="center")
    label(ax, q[0] - 0.18, q[1], "q", PURPLE, size=LARGE + 4, va="center", ha="right")
