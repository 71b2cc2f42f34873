"""The optimal w for four points on a line, with the regularizer |w₁|ᵖ + |w₂|ᵖ."""

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import BEHIND, Dots, line
from ...solvers import logistic
from ...style import GREEN, GREY, PALE, PURPLE
from .common import (
    ANGLE_TO_SPAN,
    ORIGIN,
    STAR,
    X_ON_A_LINE,
    Y_ON_A_LINE,
    angle_to_line,
    perpendicular,
    regularizer_contour,
)

SPAN_DIRECTION = X_ON_A_LINE[0] / np.linalg.norm(X_ON_A_LINE[0])
SPAN_SLOPE = X_ON_A_LINE[0, 1] / X_ON_A_LINE[0, 0]
HALF_LENGTH = 3  # of the dotted line, which is enough to cross the picture
VALUES_OF_W1 = np.linspace(0, 2, 2001)  # the panel shows two decimals


def regularizer_exponent() -> Panel:
    """The optimal w for four points on a line, with the regularizer |w₁|ᵖ + |w₂|ᵖ. λ is 1."""
    alt = "Four points on a line, the optimal w, and the curve on which the regularizer has the same value."
    exponent = Slider(2.0, 1, 2, step=0.025, label="exponent q")
    return Panel("The optimal w for different regularizers", _draw, alt=alt, p=exponent)


def _draw(figure: Figure) -> Update:
    ax = figure.subplots()
    ax.set(xlim=(-3, 3), ylim=(-1.25, 1.25), aspect="equal")
    ax.set(xlabel="feature 1, and w₁", ylabel="feature 2, and w₂", yticks=[-1, 0, 1])
    ax.set_title("The star is the optimal w. The thick grey line is the span.")
    ax.plot(*np.outer(SPAN_DIRECTION, [-4, 4]), color=PALE, lw=12, zorder=0, gid="span")
    ax.axhline(0, color=GREY, lw=0.8, zorder=BEHIND)
    ax.axvline(0, color=GREY, lw=0.8, zorder=BEHIND)
    dots = Dots(ax, scale=1.3)
    same_regularizer = line(ax, PURPLE, lw=2, gid="same regularizer")
    same_scores = line(ax, GREEN, linestyle=":", gid="same scores")
    optimum = line(ax, markevery=[1], gid="optimum", **STAR)

    def update(p: float) -> Readout:
        w = optimal_w(p)
        orthogonal = HALF_LENGTH * perpendicular(SPAN_DIRECTION)

        dots.show(X_ON_A_LINE, Y_ON_A_LINE)
        same_regularizer.set_data(regularizer_contour(w, p, vertices=161))
        same_scores.set_data(np.column_stack([w - orthogonal, w + orthogonal]))
        optimum.set_data(np.column_stack([ORIGIN, w]))
        return {
            "optimal w": f"({w[0]:.2f}, {w[1]:.2f})",
            ANGLE_TO_SPAN: f"{angle_to_line(w, SPAN_DIRECTION):.1f}°",
            "note": "Every w on the closed curve has the same regularizer. "
            "Every w on the dotted line gives the same scores.",
        }

    return update


def optimal_w(p: float) -> Array:
    """The w that minimizes |w₁|ᵖ + |w₂|ᵖ plus the logistic losses of the four points on a line."""
    # The scores depend only on w₁ + SPAN_SLOPE · w₂. For any value of that sum, the regularizer is
    # smallest where (w₂ / w₁)ᵖ⁻¹ = SPAN_SLOPE. So only w₁ remains to be found.
    ratio = SPAN_SLOPE ** (1 / (p - 1)) if p > 1 else 0.0
    candidates = np.outer(VALUES_OF_W1, [1, ratio])
    losses = logistic(Y_ON_A_LINE * (candidates @ X_ON_A_LINE.T))
    objectives = np.sum(candidates**p, axis=1) + losses.sum(axis=1)
    return candidates[objectives.argmin()]
