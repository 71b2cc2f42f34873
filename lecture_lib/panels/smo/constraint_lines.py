"""The lines along which a pair of dual variables can move."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import fixed_line
from ...style import INK, LARGE, PALE, PURPLE

START = np.array([0.6, 0.3])  # αᵢ and αⱼ, as fractions of C


def constraint_lines() -> Panel:
    """The constraint line falls for equal labels, and rises for opposite labels."""
    alt = (
        "The box of two dual variables, twice. For equal labels the pair moves along a falling diagonal, "
        "and for opposite labels it moves along a rising diagonal."
    )
    return Panel("The constraint line of a pair", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    left, right = figure.subplots(1, 2)
    _draw_box(left, "Equal labels", y_j=1)
    _draw_box(right, "Opposite labels", y_j=-1)


def _draw_box(ax: Axes, title: str, y_j: int) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", facecolor=PALE)
    ax.set_title(title, size=LARGE)
    for axis, name in (ax.xaxis, "αᵢ"), (ax.yaxis, "αⱼ"):
        axis.set_ticks([0, 1], ["0", "C"], size=LARGE, color=INK)
        axis.set_label_text(name, size=LARGE)
    deltas = np.array([-1, 1])
    fixed_line(ax, START[0] + deltas, START[1] - y_j * deltas, PURPLE, lw=3, gid="constraint line")
    fixed_line(ax, *START, marker="o", ms=12)
