"""The predicted classes of two new points, beside their predicted probabilities."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...live import Panel
from ...marks import Dots, ProbabilityShading, Ring
from ...solvers import Kernel, fit_platt, fit_svm, theta

NEW_POINTS = np.array([[1.45, -1.05], [1.75, 1.25]])
STEP_SLOPE = 1e6  # a sigmoid this steep is a step, so only the two darkest shades appear


def verdict_and_probability() -> Panel:
    """Two new points with the same predicted class and different probabilities."""
    alt = (
        "The SVM predicts class +1 for two new points. "
        "The probability of class +1 is close to 1 for one point, and close to one half for the other."
    )
    return Panel("Predicted classes and predicted probabilities", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    X, y = dataset("moons")
    svm = fit_svm(X, y, C=1, kernel=Kernel("rbf"))
    A, B = fit_platt(svm.scores, y)

    def step_log_odds(points: Array) -> Array:
        return STEP_SLOPE * svm.decision_function(points)

    def platt_log_odds(points: Array) -> Array:
        return A * svm.decision_function(points) + B

    classes = ["+1" if score > 0 else "−1" for score in svm.decision_function(NEW_POINTS)]
    percentages = [f"{p:.0%}" for p in theta(platt_log_odds(NEW_POINTS))]

    left, right = figure.subplots(1, 2)
    _draw_model(left, "The class that the SVM predicts", step_log_odds, X, y)
    _draw_new_points(left, classes)
    _draw_model(right, "The probability of class +1", platt_log_odds, X, y)
    _draw_new_points(right, percentages)


def _draw_model(ax: Axes, title: str, log_odds: Callable[[Array], Array], X: Array, y: Array) -> None:
    ax.set(
        xlim=(-1.8, 3), ylim=(-1.4, 1.8), aspect="equal", xlabel="feature 1", ylabel="feature 2", title=title
    )
    ProbabilityShading(ax, resolution=100).show(log_odds)
    Dots(ax, scale=0.8).show(X, y)


def _draw_new_points(ax: Axes, predictions: list[str]) -> None:
    Ring(ax).show(NEW_POINTS)
    for (x1, x2), prediction in zip(NEW_POINTS, predictions, strict=True):
        ax.text(x1, x2, "?", ha="center", va="center_baseline", weight="bold")
        ax.text(x1 + 0.2, x2, prediction, va="center_baseline", weight="bold", size=18, gid="prediction")
