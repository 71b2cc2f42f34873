"""The kernel SVM from the reader's own SMO, on top of the SVM from the library."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Boundary, Dots, fixed_line, label
from ...solvers import Fit, fit_svm
from ...solvers.smo import bounds_on_b
from ...style import GREY, INK
from .._own_loop import LIBRARY_COLOR
from .._truth import KERNEL, RESOLUTION, X_LIMITS, Y_LIMITS, screening
from .common import DONE, TOLERANCE

C = 1.0
AT_THE_LIMIT = "The run reached its limit on the steps before the optimum."


def your_smo(train_smo: Callable[..., Any] = learner.train_smo) -> Panel:
    """The result of `train_smo(K, y, C, tol, steps)` on the screening data, with the RBF kernel."""
    alt = "With more steps, the decision boundary and the α from your SMO approach those from the library."
    steps = LogSlider(10, 1, 300, step=0.05, label="limit on the steps")
    return Panel("Your SMO", partial(_draw, train_smo=train_smo), alt=alt, steps=steps)


def _draw(figure: Figure, train_smo: Callable[..., Any]) -> Update:
    X = screening().X
    y = screening().y
    K = KERNEL(X, X)
    Q = learner.q_matrix(K, y)
    library = fit_svm(X, y, C, KERNEL)

    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    left.set(xlim=X_LIMITS, ylim=Y_LIMITS, aspect="equal", xlabel="feature 1", ylabel="feature 2")
    left.set_title("The two decision boundaries")
    Boundary(left, LIBRARY_COLOR, lw=11, zorder=0.5, label="the library", gid="library").show(library)
    own_boundary = Boundary(left, INK, resolution=RESOLUTION, label="your SMO", gid="own")
    Dots(left, 0.7, zorder=2.5).show(X, y)
    figure.legend(loc="outside upper center", ncols=2)

    limits = -0.08, 1.08
    right.set(xlim=limits, ylim=limits, aspect="equal", title="The α of each point")
    right.set_xticks([0, 1], ["0", "C"])
    right.set_yticks([0, 1], ["0", "C"])
    right.set(xlabel="from the library", ylabel="from your SMO")
    fixed_line(right, [0, 1], [0, 1], GREY, lw=1.2, linestyle=":")
    label(right, 0.55, 0.42, "equal", GREY)
    alpha_dots = Dots(right)

    def update(steps: float) -> Readout:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # the note reports the limit
            alpha, b = train_smo(K, y, C, TOLERANCE, round(steps))
        lower, upper = bounds_on_b(alpha, y, K @ (alpha * y), C)
        is_done = lower.max() - upper.min() <= TOLERANCE

        own_boundary.show(Fit.from_coefficients(KERNEL, X, alpha * y, b))
        alpha_dots.show(np.column_stack([library.alpha, alpha]) / C, y)
        return {
            "your D": f"{learner.dual(alpha, Q):.3f}",
            "the library's primal objective": f"{library.objective:.3f}",
            "your support vectors": np.count_nonzero(alpha),
            "note": DONE if is_done else AT_THE_LIMIT,
        }

    return update
