"""The four models of the lecture, all from the reader's own training loop."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ... import learner
from ...live import Choice, Panel, Readout, Update
from ...marks import Boundary, misclassified
from ...solvers import LINEAR, Fit, fit_logistic, fit_svm
from ...style import PURPLE
from .._map import BOX, CORNERS, draw_map, write_in_box
from .._own_loop import LIBRARY_COLOR
from .._truth import KERNEL, screening, screening_plane

LAMBDA = 0.5
SLOPES = {"hinge": learner.hinge_slope, "logistic": learner.logistic_slope}
KERNELS = {"linear": LINEAR, "RBF": KERNEL}
MODELS = {
    ("hinge", "linear"): "SVM",
    ("logistic", "linear"): "logistic regression",
    ("hinge", "RBF"): "kernel SVM",
    ("logistic", "RBF"): "kernel logistic regression",
}


def four_models(train_kernel: Callable[..., Any] = learner.train_kernel) -> Panel:
    """The result of `train_kernel(K, y, lam, slope)` on the screening data, for each loss and kernel."""
    alt = "The decision boundary from your loop lies on that from the library. A map marks the chosen model."
    draw = partial(_draw, train_kernel=train_kernel)
    kernel = Choice(list(KERNELS), main=True)
    return Panel("Four models from one loop", draw, alt=alt, loss=Choice(list(SLOPES)), kernel=kernel)


def _draw(figure: Figure, train_kernel: Callable[..., Any]) -> Update:
    data = screening()
    left, right = figure.subplots(1, 2)
    screening_plane(left, "")
    library_boundary = Boundary(left, LIBRARY_COLOR, lw=11, zorder=2, label="the library", gid="library")
    own_boundary = Boundary(left, PURPLE, label="your loop", gid="own")
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    draw_map(right, size=14)
    for model in CORNERS:
        write_in_box(right, model, model.replace(" ", "\n"), size=14)
    frame = right.add_patch(Rectangle((0, 0), *BOX, fill=False, edgecolor=PURPLE, lw=4, gid="chosen"))

    @cache
    def train_both(loss: str, kernel_name: str) -> tuple[Fit, Fit]:
        kernel = KERNELS[kernel_name]
        beta, b = train_kernel(kernel(data.X, data.X), data.y, LAMBDA, SLOPES[loss])
        own = Fit.from_coefficients(kernel, data.X, beta, b)
        if loss == "hinge":
            return own, fit_svm(data.X, data.y, 1 / (2 * LAMBDA), kernel)
        return own, fit_logistic(data.X, data.y, LAMBDA, kernel, intercept=True)

    def test_error(model: Fit) -> str:
        return f"{np.mean(misclassified(data.y_test, model.decision_function(data.X_test))):.1%}"

    def update(loss: str, kernel: str) -> Readout:
        own, library = train_both(loss, kernel)
        own_boundary.show(own)
        library_boundary.show(library)
        frame.set_xy(CORNERS[MODELS[loss, kernel]])
        return {"test error from your loop": test_error(own), "from the library": test_error(library)}

    return update
