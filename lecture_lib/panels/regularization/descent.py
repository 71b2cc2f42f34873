"""Subgradient descent for the SVM, step by step, with the reader's own gradient."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...data.samples import dataset
from ...live import Panel, Readout, Steps, Update
from ...marks import Plane, fixed_line, label, line, score_grid
from ...solvers import fit_svm
from ...style import GREY, PURPLE

LAMBDA = 1.0
LAST_STEP = 200
NOTE = "The axis of the steps is logarithmic."


def descent(gradient: Callable[..., Any] = learner.gradient) -> Panel:
    """The SVM of the clouds data at λ = 1 after each step, beside its objective."""
    alt = "The decision boundary and the margin after each step of gradient descent, beside the objective."
    step = Steps(lambda: LAST_STEP, 1)
    return Panel("Gradient descent for the SVM", partial(_draw, gradient=gradient), alt=alt, step=step)


def _draw(figure: Figure, gradient: Callable[..., Any]) -> Update:
    X, y = dataset("clouds")
    models = parameters_after_each_step(gradient, X, y)
    objectives = [learner.objective(w, b, X, y, LAMBDA, learner.hinge) for w, b in models]
    minimum = fit_svm(X, y, 1 / (2 * LAMBDA)).objective * 2 * LAMBDA / len(y)

    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    left.set(xlim=(-4.6, 4.6), ylim=(-3.1, 3.1), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    left.set_title("The SVM after this step")
    plane = Plane(left, margin=True)
    right.set(xscale="log", xlim=(1, LAST_STEP), ylim=(0, 1), xlabel="step", title="The objective E")
    right.set_xticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    fixed_line(right, [1, LAST_STEP], [minimum, minimum], GREY, lw=1.2, linestyle=":", gid="minimum")
    label(right, 1.1, minimum - 0.07, "minimum", GREY)
    curve = line(right, PURPLE, lw=2, marker="o", ms=10, markevery=[-1], clip_on=False, gid="objective")

    def update(step: int) -> Readout:
        w, b = models[step]
        plane.show(X, y, score_grid(left, partial(learner.score, w, b), resolution=2))
        curve.set_data(np.arange(1, step + 1), objectives[1 : step + 1])
        curve.set_visible(step > 0)
        return {
            "objective": f"{objectives[step]:.4f}",
            "minimum": f"{minimum:.4f}",
            "steps that increased the objective": int(np.sum(np.diff(objectives[: step + 1]) > 0)),
            "note": "At the start, w = 0 and b = 0, so there is no decision boundary." if step == 0 else NOTE,
        }

    return update


def parameters_after_each_step(gradient: Callable[..., Any], X: Array, y: Array) -> list[tuple[Array, float]]:
    """w and b at the start, and after each step."""
    models = [(np.zeros(2), 0.0)]
    for k in range(LAST_STEP):
        w, b = models[-1]
        eta = 2 / (1 + k / 200)
        for_w, for_b = gradient(w, b, X, y, LAMBDA, learner.hinge_slope)
        models.append((w - eta * for_w, b - eta * for_b))
    return models
