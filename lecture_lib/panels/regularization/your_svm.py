"""The SVM from the training loop of notebook 01, on top of the SVM from an exact solver."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...authorship import whose
from ...learner import Curve
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Boundary, Dots
from ...solvers import fit_svm
from ...style import INK, PURPLE
from .._datasets import points_from

Train = Callable[..., Any]

DIVERGED = 1e3  # no optimal weight is nearly this large
TOO_FEW = (
    "The loop has diverged: its learning rate is too large for so few points. Add points, or increase C."
)


def your_svm(train: Train = learner.train, slope: Curve = learner.hinge_slope) -> Panel:
    """The result of `train(X, y, lam, slope)`, on top of the exact SVM."""
    alt = "The decision boundary from gradient descent lies on that from an exact solver."
    draw = partial(_draw, train=train, slope=slope)
    C = LogSlider(0.5, 0.1, 10, twin=("λ = 1/(2C)", 0.5))
    return Panel("The SVM from gradient descent", draw, alt=alt, points=points_from(("clouds",)), C=C)


def _draw(figure: Figure, train: Train, slope: Curve) -> Update:
    loop = whose(train, "loop")
    ax = figure.subplots()
    own_boundary = Boundary(ax, INK, margin=True, resolution=2, label=loop, gid="own")
    exact_boundary = Boundary(ax, PURPLE, lw=9, ls=(0, (0.4, 1.2)), label="an exact solver", gid="library")
    dots = Dots(ax)
    figure.legend(loc="outside upper center", ncols=2, handlelength=3)

    def update(C: float, X: Array, y: Array) -> Readout:
        exact = fit_svm(X, y, C)
        with np.errstate(all="ignore"):
            w, b = train(X, y, 1 / (2 * C), slope)

        dots.show(X, y)
        exact_boundary.show(exact)
        if not np.all(np.abs(np.append(w, b)) < DIVERGED):
            own_boundary.hide()
            return TOO_FEW
        own_boundary.show(partial(learner.score, w, b))
        return {f"w₁, w₂, b from {loop}": _as_text(w, b), "from an exact solver": _as_text(exact.w, exact.b)}

    return update


def _as_text(w: Array, b: float) -> str:
    return ", ".join(f"{value:z.2f}" for value in [*w, b]).replace("-", "−")
