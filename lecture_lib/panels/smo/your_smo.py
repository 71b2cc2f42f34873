"""The kernel SVM from a limited run of SMO, and the exact solution."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...authorship import whose
from ...live import Panel, Readout, Slider, Update
from ...marks import Boundary, Dots, fixed_line, label
from ...solvers import Fit, fit_svm
from ...solvers.smo import bounds_on_b
from ...style import GREY, INK, PURPLE
from .._truth import KERNEL, RESOLUTION, X_LIMITS, Y_LIMITS, screening
from .common import DONE, TOLERANCE

C = 1.0
AT_THE_LIMIT = "The run reached its limit on the steps before the optimum."


def your_smo(train_smo: Callable[..., Any] = learner.train_smo) -> Panel:
    """The result of `train_smo(K, y, C, tol, steps)` on the screening data, with the RBF kernel."""
    alt = "With more steps, the decision boundary and the α from SMO approach those of the exact solution."
    steps = Slider(10, 1, 200, step=1, label="limit on the steps")
    return Panel("SMO and the exact solution", partial(_draw, train_smo=train_smo), alt=alt, steps=steps)


def _draw(figure: Figure, train_smo: Callable[..., Any]) -> Update:
    X = screening().X
    y = screening().y
    K = KERNEL(X, X)
    Q = learner.q_matrix(K, y)
    library = fit_svm(X, y, C, KERNEL)
    name = whose(train_smo, "SMO")

    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    left.set(xlim=X_LIMITS, ylim=Y_LIMITS, aspect="equal", xlabel="feature 1", ylabel="feature 2")
    left.set_title("The two decision boundaries")
    Boundary(left, PURPLE, lw=9, ls=(0, (0.4, 1.2)), label="an exact solver", gid="library").show(library)
    own_boundary = Boundary(left, INK, resolution=RESOLUTION, label=name, gid="own")
    Dots(left, 0.7, zorder=2.5).show(X, y)
    figure.legend(loc="outside upper center", ncols=2)

    limits = -0.08, 1.08
    right.set(xlim=limits, ylim=limits, aspect="equal", title="The α of each point")
    right.set_xticks([0, 1], ["0", "C"])
    right.set_yticks([0, 1], ["0", "C"])
    right.set(xlabel="from an exact solver", ylabel=f"from {name}")
    fixed_line(right, [0, 1], [0, 1], GREY, lw=1.2, linestyle=":")
    label(right, 0.62, 0.45, "equal", GREY)
    alpha_dots = Dots(right)

    def update(steps: int) -> Readout:
        with warnings.catch_warnings(action="ignore"):  # the note reports the limit
            alpha, b = train_smo(K, y, C, TOLERANCE, steps)
        lower, upper = bounds_on_b(alpha, y, K @ (alpha * y), C)
        is_done = lower.max() - upper.min() <= TOLERANCE

        own_boundary.show(Fit.from_coefficients(KERNEL, X, alpha * y, b))
        alpha_dots.show(np.column_stack([library.alpha, alpha]) / C, y)
        return {
            f"D from {name}": f"{learner.dual(alpha, Q):.3f}",
            "the primal optimum": f"{library.objective:.3f}",
            "support vectors": np.count_nonzero(alpha),
            "note": DONE if is_done else AT_THE_LIMIT,
        }

    return update
