"""The sigmoid θ(A·s + B) that the reader fits, and its log-loss in the plane of A and B."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...live import Choice, Panel, Readout, Slider, Update
from ...marks import BEHIND, Grid, label, line
from ...solvers import Kernel, fit_platt, fit_svm, logistic, theta
from ...style import BLUE, GREY, ORANGE, PURPLE
from .common import ABOVE_HISTOGRAMS, ScoreHistograms, log_loss_text

MINIMUM_LOSS = "minimum log-loss"
SOLUTION_STYLE: dict[str, Any] = {"zorder": ABOVE_HISTOGRAMS, "color": GREY}


def fit_by_hand(scores: Array | None = None, y: Array | None = None) -> Panel:
    """θ(A·s + B) over these scores, and its log-loss in the plane of A and B.

    The default scores are those of the moons data at C = 0.01.
    """
    if scores is None or y is None:
        X, y = dataset("moons")
        scores = fit_svm(X, y, C=0.01, kernel=Kernel("rbf")).scores
    best_A, _ = fit_platt(scores, y)
    largest_A = float(np.ceil(max(2.5 * best_A, 3)))
    return Panel(
        "Fitting A and B by hand",
        partial(_draw, scores=scores, y=y, largest_A=largest_A),
        alt="Most negative points have a score below 0, and most positive points have a score above 0. "
        "Over these scores, θ(s) is too flat.",
        A=Slider(1.0, -1, largest_A, step=0.1),
        B=Slider(0.0, -3, 3, step=0.05),
        solution=Choice(["hidden", "shown"]),
    )


def _draw(figure: Figure, scores: Array, y: Array, largest_A: float) -> Update:
    best_A, best_B = fit_platt(scores, y, smooth_targets=False)
    limit = 1.25 * np.abs(scores).max()
    score_axis = np.linspace(-limit, limit, 101)

    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    ScoreHistograms(left, limit).show(scores, y)
    left.set(title="Your sigmoid over the training scores", ylabel="θ(A·s + B)")
    best_sigmoid = line(left, linestyle="--", gid="best sigmoid", **SOLUTION_STYLE)
    best_sigmoid.set_data(score_axis, theta(best_A * score_axis + best_B))
    label(left, -0.98 * limit, 0.75, "upper histogram:\nclass +1", BLUE, weight="bold")
    label(left, 0.98 * limit, 0.08, "lower histogram:\nclass −1", ORANGE, weight="bold", ha="right")
    sigmoid = line(left, PURPLE, lw=3.5, gid="sigmoid")
    boundary = line(left, PURPLE, lw=1.2, gid="boundary")

    _draw_contours(right, _log_losses(scores, y, largest_A))
    minimum = line(right, marker="+", ms=16, mew=3, gid="minimum", **SOLUTION_STYLE)
    minimum.set_data([best_A], [best_B])
    chosen_dot = line(right, PURPLE, marker="o", ms=12, gid="A and B")

    def update(A: float, B: float, solution: str) -> Readout:
        boundary_score = None if A == 0 else -B / A

        sigmoid.set_data(score_axis, theta(A * score_axis + B))
        if boundary_score is None:
            boundary.set_data([], [])
        else:
            boundary.set_data([boundary_score, boundary_score], [0, 1])
        chosen_dot.set_data([A], [B])
        best_sigmoid.set_visible(solution == "shown")
        minimum.set_visible(solution == "shown")
        return {
            "log-loss": log_loss_text(A * scores + B, y),
            MINIMUM_LOSS: log_loss_text(best_A * scores + best_B, y),
            "boundary s = −B/A": "none" if boundary_score is None else boundary_score,
            "note": _note(A),
        }

    return update


def _log_losses(scores: Array, y: Array, largest_A: float) -> Grid:
    """The training log-loss on a grid of pairs (A, B)."""
    As = np.linspace(-1 - largest_A / 20, 1.05 * largest_A, 55)
    Bs = np.linspace(-3.2, 3.2, 41)
    log_odds = As[None, :, None] * scores + Bs[:, None, None]  # indexed by B, A and the point
    return Grid(As, Bs, logistic(y * log_odds).mean(axis=-1))


def _draw_contours(ax: Axes, losses: Grid) -> None:
    ax.set(xlabel="A", ylabel="B", title="Training log-loss")
    levels = [0.3, 0.35, 0.4, 0.5, 0.7, 1]
    contours = ax.contour(
        losses.x1, losses.x2, losses.values, levels, colors="#B4BDC7", linewidths=1.2, zorder=BEHIND
    )
    contours.set_gid("contours")
    ax.clabel(contours, fontsize=12, colors=GREY, fmt="%g", zorder=BEHIND)


def _note(A: float) -> str:
    if A > 0:
        return "The vertical line marks the score with the probability ½. The dot marks your A and B."
    return "With A ≤ 0, a higher score does not give a higher probability of class +1."
