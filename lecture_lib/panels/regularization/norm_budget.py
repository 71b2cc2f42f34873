"""The SVM as the solution of a problem with the norm constraint ‖w‖² ≤ R."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from ...data.samples import dataset
from ...live import Panel, Readout, Update
from ...marks import BEHIND, fixed_line, line, log_axis
from ...solvers import fit_svm, hinge
from ...style import GREEN, GREY, PURPLE
from .common import C_RANGE, C_and_lambda, draw_contours, total_hinge_losses

LOWEST_CONTOUR = 0.05  # the loss is 0 on a whole region, so the level 0 has no clean contour line
LAST_POINT: dict[str, Any] = {"marker": "o", "ms": 11, "markevery": [-1]}


def norm_budget() -> Panel:
    """In the plane of w: the disc ‖w‖² ≤ R touches a contour of the loss at the SVM's solution."""
    alt = (
        "In the plane of w, a disc around the origin touches a contour of the total hinge loss "
        "at the SVM's w."
    )
    return Panel("The SVM and the norm constraint", _draw, alt=alt, C=C_and_lambda(0.5))


def _draw(figure: Figure) -> Update:
    X, y = dataset("outlier")
    losses = total_hinge_losses(X, y, np.linspace(-2, 4.6, 199), np.linspace(-1.2, 3.3, 136))
    Cs = np.geomspace(*C_RANGE, 49)
    solutions = np.array([fit_svm(X, y, C).w for C in Cs])

    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    contours = draw_contours(left, losses, [1, 3, 8, 20, 60])
    left.clabel(contours, fontsize=12, colors=GREY, zorder=BEHIND)
    left.set(yticks=range(-1, 4), title="Contours of Σ ξ, and the disc ‖w‖² ≤ R")
    disc = Circle((0, 0), 1, facecolor=(GREEN, 0.15), edgecolor=GREEN, lw=2.5, gid="disc")
    left.add_artist(disc)
    touching_contour = line(left, PURPLE, gid="touching contour")
    w_curve = line(left, lw=1.5, linestyle=":", gid="w", **LAST_POINT)

    log_axis(right, "C", *C_RANGE)
    right.set(ylim=(-0.5, 30), ylabel="R = ‖w‖²", title="R for every C")
    fixed_line(right, Cs, (solutions**2).sum(axis=1), PURPLE, gid="R")
    R_dot = line(right, marker="o", ms=11, clip_on=False, gid="R dot")

    def update(C: float) -> Readout:
        svm = fit_svm(X, y, C)
        R = float(svm.w @ svm.w)
        total_loss = hinge(y * svm.scores).round(8).sum()
        solutions_so_far = np.vstack([solutions[Cs < C], svm.w])

        disc.set_radius(R**0.5)
        touching_contour.set_data(losses.contour_lines(max(total_loss, LOWEST_CONTOUR)))
        w_curve.set_data(solutions_so_far.T)
        R_dot.set_data([C], [R])
        return {
            "R = ‖w‖²": R,
            "Σ ξ": total_loss,
            "note": "The dot on the left is the SVM's w. No other w in the disc has a smaller Σ ξ.",
        }

    return update
