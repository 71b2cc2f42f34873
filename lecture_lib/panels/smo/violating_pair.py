"""Bounds on b that contradict each other."""

import numpy as np
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import Ring, fixed_line, label
from ...style import GREY, INK, LARGE, PALE, PURPLE

LOWER = np.array([-1.6, -0.9, -0.5, 0.5])
UPPER = np.array([-0.3, 0.9, 1.5])


def violating_pair() -> Panel:
    """The largest lower bound is above the smallest upper bound, so no b satisfies all bounds."""
    alt = (
        "Four lower bounds and three upper bounds on a line. The largest lower bound and the smallest upper "
        "bound are circled. The distance between them is the KKT violation."
    )
    return Panel("The most violating pair on a line", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    ax = figure.subplots()
    ax.set(xlim=(-1.9, 1.9), ylim=(-0.7, 2.1), xticks=[])
    ax.set_yticks([0, 1], ["upper bounds", "lower bounds"], size=LARGE, color=INK)
    ax.set_xlabel("b", size=LARGE)
    b_i = LOWER.max()
    b_j = UPPER.min()
    ax.axvspan(b_j, b_i, color=PALE, zorder=0)
    for height, bounds, marker in (1, LOWER, ">"), (0, UPPER, "<"):
        ax.axhline(height, color=GREY, lw=1, zorder=0.1)
        fixed_line(ax, bounds, np.full(len(bounds), height), ls="", marker=marker, ms=11, gid="bounds")
    Ring(ax, PURPLE).show(np.array([[b_i, 1], [b_j, 0]]))
    label(ax, b_i + 0.08, 1.2, "bᵢ", PURPLE, size=LARGE + 2)
    label(ax, b_j - 0.08, 0.2, "bⱼ", PURPLE, size=LARGE + 2, ha="right")
    label(ax, (b_i + b_j) / 2, 1.7, "KKT violation", size=LARGE, ha="center")
