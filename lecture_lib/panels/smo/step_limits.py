"""How far each variable of a pair can move, for the four combinations of labels."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import fixed_line, label
from ...style import INK, LARGE, PALE, PURPLE

START = np.array([0.58, 0.34])  # αᵢ and αⱼ, as fractions of C
SIGNS = {1: "+1", -1: "−1"}


def step_limits() -> Panel:
    """The direction in which a pair moves as δ grows, and its distances to the two edges ahead."""
    alt = (
        "The box of two dual variables, for each combination of labels. An arrow leads diagonally from the "
        "pair to an edge. Dashed lines show the horizontal and the vertical distance to the edges ahead."
    )
    return Panel("The limits on the step size", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    for ax, (y_i, y_j) in zip(figure.subplots(1, 4), product(SIGNS, repeat=2), strict=True):
        _draw_box(ax, y_i, y_j)


def _draw_box(ax: Axes, y_i: int, y_j: int) -> None:
    direction = np.array([y_i, -y_j])
    edges = (direction > 0).astype(float)
    end = START + direction * np.abs(edges - START).min()
    middles = (START + edges) / 2
    beside = START - 0.11 * direction  # on the side of a dashed line where the arrow is not

    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", facecolor=PALE)
    ax.spines[:].set(visible=True, color=INK)
    ax.set_title(f"$y_i$ = {SIGNS[y_i]},  $y_j$ = {SIGNS[y_j]}", loc="center")
    for axis, name in (ax.xaxis, "i"), (ax.yaxis, "j"):
        axis.set_ticks([0, 1], ["0", "C"], color=INK)
        axis.set_label_text(rf"$\alpha_{name}$", size=LARGE)
        axis.labelpad = -12
    fixed_line(ax, [START[0], edges[0]], [START[1]] * 2, lw=1.8, linestyle="--", gid="limit i")
    fixed_line(ax, [START[0]] * 2, [START[1], edges[1]], lw=1.8, linestyle="--", gid="limit j")
    label(ax, middles[0], beside[1], r"$\delta_i$", size=LARGE, ha="center", va="center")
    label(ax, beside[0], middles[1], r"$\delta_j$", size=LARGE, ha="center", va="center")
    arrow = {"arrowstyle": "-|>", "color": PURPLE, "lw": 3, "mutation_scale": 22, "shrinkB": 0}
    ax.annotate("", tuple(end), tuple(START), arrowprops=arrow, annotation_clip=False, gid="step")
    ax.plot(*START, "o", color=INK, ms=11, zorder=4)
