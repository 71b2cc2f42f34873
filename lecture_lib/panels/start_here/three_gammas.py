"""The decision boundary of an SVM with the RBF kernel, for three values of γ."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...data.samples import dataset
from ...live import Panel
from ...marks import Plane, misclassified, side_by_side
from ...solvers import Kernel, fit_svm
from .gram_matrix import KernelFunction

GAMMAS = 0.01, 1, 100
C = 10


def three_gammas(kernel: KernelFunction = learner.rbf_kernel) -> Panel:
    """Three SVMs on the moons data. `kernel(X_new, X, gamma)` computes their scores."""
    alt = (
        "With a small γ, the decision boundary is almost straight. With a moderate γ, it follows the two "
        "classes. With a large γ, it surrounds single points, and the SVM misclassifies more new points."
    )
    return Panel("The effect of γ on the decision boundary", partial(_draw, kernel=kernel), alt=alt)


def _draw(figure: Figure, kernel: KernelFunction) -> None:
    axes = side_by_side(figure, len(GAMMAS))
    axes[0].set_ylabel("feature 2")
    for ax, gamma in zip(axes, GAMMAS, strict=True):
        _draw_svm(ax, kernel, gamma)


def _draw_svm(ax: Axes, kernel: KernelFunction, gamma: float) -> None:
    X, y = dataset("moons")
    X_new, y_new = dataset("moons", fresh=True)
    svm = fit_svm(X, y, C, Kernel("rbf", gamma))

    def scores(points: Array) -> Array:
        return kernel(points, X, gamma) @ svm.beta + svm.b

    training_error = misclassified(y, scores(X)).mean()
    test_error = misclassified(y_new, scores(X_new)).mean()

    ax.set(xlim=(-1.8, 2.7), ylim=(-1.5, 2), aspect="equal", xlabel="feature 1", yticks=[-1, 0, 1])
    ax.set_title(
        f"γ = {gamma:g}\nerrors on these points: {training_error:.0%}\non new points: {test_error:.0%}"
    )
    Plane(ax, resolution=100).show(X, y, scores)
