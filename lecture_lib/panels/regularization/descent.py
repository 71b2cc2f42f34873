"""Subgradient descent for the SVM, step by step: its path on a contour plot, and its objective."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...data.samples import dataset
from ...learner import Curve
from ...live import Panel, Readout, Steps, Update
from ...marks import BEHIND, fixed_line, label, line
from ...solvers import fit_svm
from ...style import GREY, INK, PURPLE
from .common import draw_contours, total_hinge_losses

LAMBDA = 1.0
LAST_STEP = 200
NOTE = "The contour lines show E with the best b for each w. The axis of the steps is logarithmic."


def descent(gradient: Callable[..., Any] = learner.gradient, slope: Curve = learner.hinge_slope) -> Panel:
    """The path of w on the contours of the objective, for the clouds data at λ = 1, beside the objective."""
    alt = (
        "The path of w during gradient descent, on the contour lines of the objective, beside the objective."
    )
    draw = partial(_draw, gradient=gradient, slope=slope)
    return Panel("Gradient descent for the SVM", draw, alt=alt, step=Steps(lambda: LAST_STEP, 1))


def _draw(figure: Figure, gradient: Callable[..., Any], slope: Curve) -> Update:
    X, y = dataset("clouds")
    models = parameters_after_each_step(gradient, X, y, slope)
    weights = np.array([w for w, _ in models])
    objectives = [learner.objective(w, b, X, y, LAMBDA, learner.hinge) for w, b in models]
    svm = fit_svm(X, y, 1 / (2 * LAMBDA))
    minimum = svm.objective * 2 * LAMBDA / len(y)

    left, right = figure.subplots(1, 2, width_ratios=[7, 4])
    _draw_objective(left, X, y, svm.w)
    path = line(left, PURPLE, lw=0.8, marker="o", ms=3.5, gid="path")
    present = line(left, PURPLE, marker="o", ms=10, gid="w")

    right.set(xscale="log", xlim=(1, LAST_STEP), ylim=(0, 1), xlabel="step", title="The objective E")
    right.set_xticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    fixed_line(right, [1, LAST_STEP], [minimum, minimum], GREY, lw=1.2, linestyle=":", gid="minimum")
    label(right, 1.1, minimum - 0.07, "minimum", GREY)
    curve = line(right, PURPLE, lw=2, marker="o", ms=10, markevery=[-1], clip_on=False, gid="objective")

    def update(step: int) -> Readout:
        path.set_data(weights[: step + 1].T)
        present.set_data(weights[[step]].T)
        curve.set_data(np.arange(1, step + 1), objectives[1 : step + 1])
        curve.set_visible(step > 0)
        return {
            "objective": f"{objectives[step]:.4f}",
            "minimum": f"{minimum:.4f}",
            "steps that increased the objective": int(np.sum(np.diff(objectives[: step + 1]) > 0)),
            "note": NOTE,
        }

    return update


def _draw_objective(ax: Axes, X: Array, y: Array, best_w: Array) -> None:
    losses = total_hinge_losses(X, y, np.linspace(-0.5, 4.8, 178), np.linspace(-0.9, 1.7, 88))
    squared_norms = losses.x1**2 + losses.x2[:, None] ** 2
    objectives = losses.with_values((LAMBDA * squared_norms + losses.values) / len(y))
    contours = draw_contours(ax, objectives, [0.1, 0.15, 0.25, 0.4, 0.6, 0.8])
    places = [(0.9, 1.05), (1.3, -0.05), (1.9, -0.4), (2.7, -0.4), (3.5, -0.4), (4.2, -0.4)]
    ax.clabel(contours, manual=places, fmt="%g", fontsize=12, colors=GREY, zorder=BEHIND)
    ax.set(title="The path of w, on the contour lines of E", yticks=[0, 1])
    ax.plot(*best_w, "+", color=INK, ms=20, mew=2, zorder=4, label="minimum", gid="best w")
    ax.legend(loc="upper right", frameon=True, framealpha=1, edgecolor="white").set_zorder(BEHIND + 0.1)
    label(ax, 0, -0.25, "start", PURPLE, ha="right")


def parameters_after_each_step(
    gradient: Callable[..., Any], X: Array, y: Array, slope: Curve = learner.hinge_slope
) -> list[tuple[Array, float]]:
    """w and b at the start, and after each step."""
    models = [(np.zeros(2), 0.0)]
    for k in range(LAST_STEP):
        w, b = models[-1]
        eta = 2 / (1 + k / 200)
        for_w, for_b = gradient(w, b, X, y, LAMBDA, slope)
        models.append((w - eta * for_w, b - eta * for_b))
    return models
