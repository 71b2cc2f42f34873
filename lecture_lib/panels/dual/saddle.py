"""The Lagrangian and the dual function of the problem: minimize ½w² subject to w/2 ≥ 1."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import BEHIND, fixed_line, label, line
from ...style import GREEN, GREY, PALE, PURPLE

OPTIMAL_W = 2  # the smallest feasible w
OPTIMAL_ALPHA = 4
PRIMAL_OPTIMUM = OPTIMAL_W**2 / 2

W_RANGE = -1, 5
ALPHA_RANGE = 0, 8
L_RANGE = -0.9, 6
WS = np.linspace(*W_RANGE, 121)
ALPHAS = np.linspace(*ALPHA_RANGE, 81)
DASHED: dict[str, Any] = {"color": GREY, "lw": 1.5, "linestyle": "--"}


def saddle() -> Panel:
    """One weight and one constraint: the Lagrangian at a given α, and the dual function."""
    alt = (
        "The Lagrangian is a parabola in w. As α grows, "
        "its minimum rises to the primal optimum and then falls."
    )
    multiplier = Slider(2.0, *ALPHA_RANGE, step=0.1, label="Lagrange multiplier α")
    return Panel("The Lagrangian and the dual function", _draw, alt=alt, alpha=multiplier)


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2)

    _draw_primal_problem(left)
    parabola = line(left, PURPLE, gid="Lagrangian")
    minimum_on_parabola = _minimum_marker(left)

    _draw_dual_axes(right)
    dual_curve = line(right, GREEN, gid="dual function")
    minimum_on_dual = _minimum_marker(right)

    def update(alpha: float) -> Readout:
        best_w = minimizer(alpha)
        dual_value = float(_dual_function(alpha))

        parabola.set_data(WS, lagrangian(WS, alpha))
        minimum_on_parabola.set_data([best_w], [dual_value])
        visited = np.linspace(0, alpha, len(ALPHAS))  # the reader uncovers the curve
        dual_curve.set_data(visited, _dual_function(visited))
        minimum_on_dual.set_data([alpha], [dual_value])
        return {
            "w that minimizes L": float(best_w),
            "D(α)": dual_value,
            "P* − D(α)": round(PRIMAL_OPTIMUM - dual_value, 9),
            "note": _note(alpha),
        }

    return update


def lagrangian(w: Array | float, alpha: Array | float) -> Array:
    return np.asarray(w**2 / 2 + alpha * (1 - w / 2))


def minimizer(alpha: Array | float) -> Array:
    """The w at which the derivative of L, which is w − α/2, is zero."""
    return np.asarray(alpha / 2)


def _dual_function(alpha: Array | float) -> Array:
    return lagrangian(minimizer(alpha), alpha)


def _note(alpha: float) -> str:
    difference = round(alpha - OPTIMAL_ALPHA, 6)  # the slider's steps have rounding errors
    if difference < 0:
        return "The w that minimizes L is not feasible, and D(α) < P*."
    if difference > 0:
        return "The w that minimizes L is feasible but not optimal, and D(α) < P*."
    return "This is the saddle point. The w that minimizes L solves the primal problem."


def _minimum_marker(ax: Axes) -> Line2D:
    return line(ax, GREEN, marker="o", ms=12, clip_on=False, gid="minimum")


def _draw_primal_problem(ax: Axes) -> None:
    ax.set(xlim=W_RANGE, ylim=L_RANGE, xlabel="w", ylabel="L", xticks=[0, 2, 4])
    ax.set_title("The Lagrangian L for the chosen α")
    ax.axvspan(W_RANGE[0], OPTIMAL_W, color=PALE, zorder=0, gid="not feasible")
    fixed_line(ax, WS, WS**2 / 2, gid="objective", **DASHED)
    fixed_line(ax, OPTIMAL_W, PRIMAL_OPTIMUM, GREY, marker="o", ms=9, gid="primal optimum")
    label(ax, 0.5, -0.7, "not feasible", GREY, ha="center")
    label(ax, 3.15, 5.4, "½w²", GREY, ha="right")


def _draw_dual_axes(ax: Axes) -> None:
    ax.set(xlim=ALPHA_RANGE, ylim=L_RANGE, xlabel="α", ylabel="D(α)", xticks=[0, 4, 8])
    ax.set_title("Its minimum over w is D(α)")
    ax.axhline(PRIMAL_OPTIMUM, zorder=BEHIND, gid="primal optimum", **DASHED)
    label(ax, 4, 2.25, "primal optimum P* = 2", GREY, ha="center")
