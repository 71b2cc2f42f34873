"""The decision boundaries of the SVM and of logistic regression, for three training sets."""

from matplotlib.figure import Figure

from ...data.samples import dataset
from ...live import Panel
from ...marks import Boundary, Dots, side_by_side
from ...style import GREEN
from .common import fit_svm_and_logistic

SEEDS = (None, 0, 1)


def similar_boundaries() -> Panel:
    """Both models at C = 1, on three samples of the clouds data."""
    alt = "On each of three training sets, the SVM and logistic regression have similar decision boundaries."
    return Panel("The SVM and logistic regression on three training sets", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    axes = side_by_side(figure, 3)
    for number, (ax, seed) in enumerate(zip(axes, SEEDS, strict=True), start=1):
        X, y = dataset("clouds", seed=seed)
        svm, logistic_model = fit_svm_and_logistic(X, y, C=1)
        ax.set(
            xlim=(-4.7, 4.7), ylim=(-4, 4), aspect="equal", xlabel="feature 1", title=f"Training set {number}"
        )
        Boundary(ax, label="SVM", gid="SVM").show(svm)
        Boundary(ax, GREEN, linestyle="--", label="logistic regression", gid="logistic").show(logistic_model)
        Dots(ax).show(X, y)
    axes[0].set_ylabel("feature 2")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, handlelength=3)
