"""The four models of the lecture, all from one training loop."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ... import learner
from ...authorship import whose
from ...live import Choice, Panel, Readout, Update
from ...marks import Boundary, misclassified
from ...solvers import LINEAR, Fit, fit_logistic, fit_svm
from ...style import INK, PURPLE
from .._map import BOX, CORNERS, draw_map, write_in_box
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
    alt = "The decision boundary from the loop lies on that from an exact solver. A map marks the model."
    draw = partial(_draw, train_kernel=train_kernel)
    loss = Choice(list(SLOPES))
    kernel = Choice(list(KERNELS))
    return Panel("Four models from one loop", draw, alt=alt, loss=loss, kernel=kernel)


def _draw(figure: Figure, train_kernel: Callable[..., Any]) -> Update:
    data = screening()
    loop = whose(train_kernel, "loop")
    left, right = figure.subplots(1, 2)
    screening_plane(left, "")
    own_boundary = Boundary(left, INK, label=loop, gid="own")
    library_boundary = Boundary(
        left, PURPLE, lw=9, ls=(0, (0.4, 1.2)), label="an exact solver", gid="library"
    )
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, handlelength=3)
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
        return {f"test error from {loop}": test_error(own), "from an exact solver": test_error(library)}

    return update
