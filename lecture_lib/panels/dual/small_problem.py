"""The smallest hard-margin SVM: minimize ½w² subject to ½w ≥ 1."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import fixed_line, label
from ...style import GREY, INK, LARGE, PALE

SOLUTION = 2
OPTIMUM = 2


def small_problem() -> Panel:
    """The objective, the feasible values of w, and the solution."""
    alt = "The parabola ½w². The values from w = 2 upwards are feasible, so the solution is w = 2."
    return Panel("A small constrained problem", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    ax = figure.subplots()
    draw_primal(ax)
    ax.set_ylabel("½w²", size=LARGE)
    fixed_line(ax, SOLUTION, OPTIMUM, marker="o", ms=12, gid="solution")
    label(ax, SOLUTION + 0.06, OPTIMUM - 0.55, "the solution", size=LARGE)


def draw_primal(ax: Axes) -> None:
    """The objective, which is thick where w is feasible."""
    ax.set(xlim=(0, 3.2), ylim=(0, 5), xticks=range(4))
    ax.set_xlabel("w", size=LARGE)
    ax.axvspan(0, SOLUTION, color=PALE, zorder=0, gid="not feasible")
    for low, high, color, width in (0.0, SOLUTION, GREY, 1.5), (SOLUTION, 3.2, INK, 3):
        w = np.linspace(low, high, 50)
        fixed_line(ax, w, w**2 / 2, color, lw=width, gid="primal")
    label(ax, 2.6, 0.3, "feasible", size=LARGE, ha="center")
    label(ax, 1, 4, "not feasible", GREY, size=LARGE, ha="center")
