"""The reader sets three dual variables by hand, until the duality gap closes."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import Boundary, Dots, Tag, line
from ...solvers import best_intercept
from ...style import BLUE, GREEN, INK, ORANGE, PURPLE
from .common import Forces

Dual = Callable[[Array, Array], float]
QMatrix = Callable[[Array, Array], Array]

POINTS = np.array([[1, 0.5], [1, -2], [-1, 0]])
LABELS = np.array([1.0, 1.0, -1.0])
C = 1.0
ARROW_SCALE = 2.5
VISIBLE_VALUES = -0.2, 2.2
ROUNDING_ERROR = 1e-9


def three_multipliers(dual: Dual = learner.dual, q_matrix: QMatrix = learner.q_matrix) -> Panel:
    """The primal objective and `dual(alpha, q_matrix(K, y))` for three points, with C = 1."""
    alt = "Three points push on a margin. The primal objective lies above the dual function."
    starts = {"alpha_1": ("α₁", 0.1), "alpha_2": ("α₂", 0.1), "alpha_3": ("α₃", 0.2)}
    sliders = {name: Slider(start, 0, C, step=0.025, label=text) for name, (text, start) in starts.items()}
    draw = partial(_draw, dual=dual, q_matrix=q_matrix)
    return Panel("Three dual variables by hand", draw, alt=alt, points=None, **sliders)


def _draw(figure: Figure, dual: Dual, q_matrix: QMatrix) -> Update:
    Q = q_matrix(POINTS @ POINTS.T, LABELS)
    left, right = figure.subplots(1, 2, width_ratios=[7, 4])
    left.set(xlim=(-4, 4), ylim=(-2.8, 1.8), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    left.set_title("The forces, and the margin that they give")
    boundary = Boundary(left, margin=True, resolution=2)
    arrows = Forces(left)
    Dots(left, 1.5).show(POINTS, LABELS)
    for number, (point, sign) in enumerate(zip(POINTS, LABELS, strict=True), 1):
        color = BLUE if sign > 0 else ORANGE
        left.text(*(point + [0.2, -0.5]), str(number), color=color, weight="bold", ha="center", va="center")

    right.set(xlim=(-0.3, 2), ylim=(-0.5, 2.5), xticks=[], title="The duality gap")
    gap_line = line(right, PURPLE, lw=6, solid_capstyle="butt", gid="gap")
    primal_dot = line(right, INK, marker="v", ms=13, clip_on=False, gid="primal")
    dual_dot = line(right, GREEN, marker="^", ms=13, clip_on=False, gid="dual")
    primal_tag = Tag(right, "primal objective P", INK, (14, 4))
    dual_tag = Tag(right, "dual function D", GREEN, (14, -14))

    def update(alpha_1: float, alpha_2: float, alpha_3: float) -> Readout:
        alpha = np.array([alpha_1, alpha_2, alpha_3])
        w = (alpha * LABELS) @ POINTS
        b = best_intercept(POINTS @ w, LABELS)
        primal = w @ w / 2 + C * learner.hinge(LABELS * (POINTS @ w + b)).sum()
        imbalance = round(alpha @ LABELS, 9)
        dual_value = np.nan if imbalance else dual(alpha, Q)  # NaN hides the marks
        primal_height, dual_height = np.clip([primal, dual_value], *VISIBLE_VALUES)

        boundary.show(partial(learner.score, w, b))
        arrows.show(POINTS, LABELS, ARROW_SCALE * alpha, w)
        gap_line.set_data([0, 0], [dual_height, primal_height])
        primal_dot.set_data([0], [primal_height])
        primal_tag.show(0, primal_height)
        dual_dot.set_data([0], [dual_height])
        dual_tag.show(0, dual_height)
        return {
            "α₁ + α₂ − α₃": imbalance,
            "P": f"{primal:.3f}",
            "D": "none" if imbalance else f"{dual_value:z.3f}",
            "duality gap": "none" if imbalance else f"{primal - dual_value:z.3f}",
            "note": _note(imbalance, primal - dual_value),
        }

    return update


def _note(imbalance: float, gap: float) -> str:
    if imbalance:
        return "The forces are not in balance, so α is not dual feasible. Make α₃ equal to α₁ + α₂."
    if gap > ROUNDING_ERROR:
        return "The optimal value lies between D and P."
    return "The duality gap is 0, so α and w are both optimal."
