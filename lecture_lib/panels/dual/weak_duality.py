"""The primal objective and the dual function of the smallest SVM, on the same scale."""

import numpy as np
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import fixed_line, label, side_by_side
from ...style import GREEN, GREY, INK, LARGE
from .small_problem import draw_primal


def weak_duality() -> Panel:
    """Every value of the dual function is below every feasible value of the objective."""
    alt = (
        "On the left, the objective is at least 2 for every feasible w. On the right, the dual function is "
        "at most 2. An arrow marks the duality gap between w = 2.5 and α = 2."
    )
    return Panel("The two sides of the duality gap", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    left, right = side_by_side(figure, 2)
    draw_primal(left)
    left.set_title("The primal objective ½w²", size=LARGE)
    right.set(xlim=(0, 8))
    right.set_xlabel("α", size=LARGE)
    right.set_title("The dual function D(α)", size=LARGE)
    alphas = np.linspace(0, 8, 100)
    fixed_line(right, alphas, alphas - alphas**2 / 8, GREEN, gid="dual")

    w, alpha = 2.5, 2
    primal = w**2 / 2
    dual = alpha - alpha**2 / 8
    for ax in left, right:
        ax.axhline(primal, color=GREY, lw=1, ls=":")
    fixed_line(left, w, primal, marker="o", ms=12)
    fixed_line(right, alpha, dual, GREEN, marker="o", ms=12)
    arrow = {"arrowstyle": "<->", "color": INK, "lw": 2}
    right.annotate("", (alpha, primal), (alpha, dual), arrowprops=arrow)
    label(right, alpha + 0.25, 2.45, "the duality gap", size=LARGE)
