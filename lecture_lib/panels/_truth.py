"""The screening data, whose true probability is known, so that a model can be drawn beside the truth."""

from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..data.samples import dataset, true_probability
from ..marks import Dots, ProbabilityShading, score_grid
from ..solvers import Fit, Kernel, logit

KERNEL = Kernel("rbf")
X_LIMITS = -1.9, 2.9
Y_LIMITS = -1.4, 1.9
RESOLUTION = 48
SHADES_NOTE = "Each shade covers a range of 0.1 in P(y = +1), from orange (0) to blue (1)."


class Screening(NamedTuple):
    X: Array
    y: Array
    X_test: Array
    y_test: Array
    p_test: Array  # the true probability of each test point
    K_test: Array

    def test_scores(self, model: Fit) -> Array:
        return self.K_test @ model.beta + model.b

    def distance_from_truth(self, g: Array) -> str:
        return f"{np.mean(np.abs(g - self.p_test)):.3f}"


@cache
def screening() -> Screening:
    X, y = dataset("screening")
    X_test, y_test = dataset("screening", fresh=True)
    return Screening(X, y, X_test, y_test, true_probability("screening", X_test), KERNEL(X_test, X))


def screening_plane(ax: Axes, title: str, dot_scale: float = 0.7) -> ProbabilityShading:
    """The training points, above a shading that is still empty."""
    ax.set(xlim=X_LIMITS, ylim=Y_LIMITS, aspect="equal", xlabel="feature 1", title=title, yticks=[-1, 0, 1])
    if ax is ax.figure.axes[0]:
        ax.set_ylabel("feature 2")
    Dots(ax, dot_scale, zorder=2.5).show(screening().X, screening().y)
    return ProbabilityShading(ax, resolution=RESOLUTION)


def draw_truth(ax: Axes, dot_scale: float = 0.7) -> None:
    shading = screening_plane(ax, "The true probability p", dot_scale)
    shading.show(score_grid(ax, _true_log_odds, resolution=80))


def _true_log_odds(points: Array) -> Array:
    return logit(true_probability("screening", points).clip(1e-9, 1 - 1e-9))
