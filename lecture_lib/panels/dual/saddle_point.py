"""The contour map of the Lagrangian of the smallest SVM."""

from matplotlib.figure import Figure

from ...live import Panel
from ...marks import fixed_line, label
from ...style import GREEN, INK, LARGE
from .saddle import ALPHA_RANGE, ALPHAS, OPTIMAL_ALPHA, OPTIMAL_W, W_RANGE, WS, lagrangian, minimizer

# L equals 2 on two whole lines, so we take a level just below 2, whose contour is clean.
LEVELS = [-9, 0.5, 1.5, 1.9999, 2.5, 4, 7, 99]
SHADES = ["#FFFFFF", "#FBF8FE", "#F5EDFB", "#E9D8F7", "#DEC3F3", "#D1ADEE", "#C396E9"]


def saddle_point() -> Panel:
    """L as a function of both w and α, with its saddle point and the minimum over w for each α."""
    alt = "A contour map of L over w and α. Two high regions and two low regions meet at w = 2 and α = 4."
    return Panel("The saddle point of the Lagrangian", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    heights = lagrangian(WS, ALPHAS[:, None])

    ax = figure.subplots()
    ax.set(xlim=W_RANGE, ylim=ALPHA_RANGE, yticks=[0, 4, 8])
    ax.set_xlabel("w", size=LARGE)
    ax.set_ylabel("α", size=LARGE)
    ax.contourf(WS, ALPHAS, heights, LEVELS, colors=SHADES, zorder=0).set_gid("contours")
    fixed_line(ax, minimizer(ALPHAS), ALPHAS, GREEN, linestyle=":", gid="minimizers")
    fixed_line(ax, OPTIMAL_W, OPTIMAL_ALPHA, INK, marker="o", ms=12, gid="saddle point")
    label(ax, 1.9, 4.3, "saddle point", size=LARGE, ha="right")
    label(ax, 3.6, 6.6, "minimum over w", GREEN, size=LARGE)
    for w, alpha, text in (0.8, 0.4, "low L"), (2.4, 7, "low L"), (-0.8, 6.5, "high L"), (4, 1, "high L"):
        label(ax, w, alpha, text, size=LARGE)
