"""The Lagrangian and the dual function of the problem: minimize ½w² subject to w/2 ≥ 1."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import BEHIND, fixed_line, label, line
from ...style import GREEN, GREY, INK, PALE, PURPLE

OPTIMAL_W = 2  # the smallest feasible w
OPTIMAL_ALPHA = 4
PRIMAL_OPTIMUM = OPTIMAL_W**2 / 2

W_RANGE = -1, 5
ALPHA_RANGE = 0, 8
L_RANGE = -0.9, 6
WS = np.linspace(*W_RANGE, 121)
ALPHAS = np.linspace(*ALPHA_RANGE, 81)

# L equals 2 on two whole lines, so we take a level just below 2, whose contour is clean.
LEVELS = [-9, 0.5, 1.5, 1.9999, 2.5, 4, 7, 99]
SHADES = ["#A9D6C6", "#C6E4D9", "#E3F1EC", "#F6F7F9", "#E6EAEF", "#D3D9E0", "#BFC7D1"]
DASHED: dict[str, Any] = {"color": GREY, "lw": 1.5, "linestyle": "--"}


def saddle() -> Panel:
    """One weight and one constraint: the Lagrangian at a given α, its saddle, and the dual function."""
    alt = (
        "The Lagrangian is a parabola in w. As α grows, "
        "its minimum rises to the primal optimum and then falls."
    )
    multiplier = Slider(2.0, *ALPHA_RANGE, step=0.1, label="Lagrange multiplier α")
    return Panel("The Lagrangian and the dual function", _draw, alt=alt, alpha=multiplier)


def _draw(figure: Figure) -> Update:
    left, middle, right = figure.subplots(1, 3)

    _draw_primal_problem(left)
    parabola = line(left, PURPLE, gid="Lagrangian")
    minimum_on_parabola = _minimum_marker(left)

    _draw_contour_map(middle)
    alpha_line = line(middle, PURPLE, gid="chosen alpha")
    minimum_on_map = _minimum_marker(middle)

    _draw_dual_axes(right)
    dual_curve = line(right, GREEN, gid="dual function")
    minimum_on_dual = _minimum_marker(right)

    def update(alpha: float) -> Readout:
        best_w = _minimizer(alpha)
        dual_value = float(_dual_function(alpha))

        parabola.set_data(WS, _lagrangian(WS, alpha))
        minimum_on_parabola.set_data([best_w], [dual_value])
        alpha_line.set_data(W_RANGE, [alpha, alpha])
        minimum_on_map.set_data([best_w], [alpha])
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


def _lagrangian(w: Array | float, alpha: Array | float) -> Array:
    return np.asarray(w**2 / 2 + alpha * (1 - w / 2))


def _minimizer(alpha: Array | float) -> Array:
    """The w at which the derivative of L, which is w − α/2, is zero."""
    return np.asarray(alpha / 2)


def _dual_function(alpha: Array | float) -> Array:
    return _lagrangian(_minimizer(alpha), alpha)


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
    ax.set_title("L for the chosen α")
    ax.axvspan(W_RANGE[0], OPTIMAL_W, color=PALE, zorder=0, gid="not feasible")
    fixed_line(ax, WS, WS**2 / 2, gid="objective", **DASHED)
    fixed_line(ax, OPTIMAL_W, PRIMAL_OPTIMUM, GREY, marker="o", ms=9, gid="primal optimum")
    label(ax, 0.5, -0.7, "not feasible", GREY, ha="center")
    label(ax, 3.15, 5.4, "½w²", GREY, ha="right")


def _draw_contour_map(ax: Axes) -> None:
    ax.set(xlim=W_RANGE, ylim=ALPHA_RANGE, xlabel="w", ylabel="α", xticks=[0, 2, 4])
    ax.set_title("Contour map of L")
    heights = _lagrangian(WS, ALPHAS[:, None])
    ax.contourf(WS, ALPHAS, heights, LEVELS, colors=SHADES, zorder=0).set_gid("contours")
    fixed_line(ax, _minimizer(ALPHAS), ALPHAS, GREEN, lw=1.5, linestyle=":", gid="minimizers")
    fixed_line(ax, OPTIMAL_W, OPTIMAL_ALPHA, INK, marker="+", ms=16, mew=2, gid="saddle point")
    label(ax, 2.4, 3.3, "saddle\npoint")
    label(ax, 0.45, 0.2, "low L")
    label(ax, 2.2, 7.3, "low L")
    label(ax, -0.8, 6.2, "high L")
    label(ax, 3.3, 0.9, "high L")


def _draw_dual_axes(ax: Axes) -> None:
    ax.set(xlim=ALPHA_RANGE, ylim=L_RANGE, xlabel="α", ylabel="D(α)", xticks=[0, 4, 8])
    ax.set_title("The minimum of L over w")
    ax.axhline(PRIMAL_OPTIMUM, zorder=BEHIND, gid="primal optimum", **DASHED)
    label(ax, 4, 2.25, "primal optimum P* = 2", GREY, ha="center")
