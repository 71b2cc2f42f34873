"""The data sets, the slider and the contour plot that the panels of notebook 01 share."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.contour import ContourSet

from ...arrays import Array
from ...live import LogSlider
from ...marks import BEHIND, Grid
from ...solvers import hinge

DATA_SETS = ("outlier", "clouds", "separable", "overlapping", "imbalanced")
C_RANGE = 1e-3, 1e3


def C_and_lambda(C: float) -> LogSlider:
    return LogSlider(C, *C_RANGE, twin=("λ = 1/(2C)", 0.5))


def total_hinge_losses(X: Array, y: Array, w1: Array, w2: Array) -> Grid:
    """Σ ξ on a grid of weight vectors, each with its best b."""
    wx = np.stack(np.meshgrid(w1, w2), axis=-1) @ X.T
    # As a function of b, the sum has the slope −N₊ at first, and the slope rises by 1 at each yₙ − w·xₙ.
    positives = np.count_nonzero(y > 0)
    best_b = np.sort(y - wx)[..., [positives]]
    return Grid(w1, w2, hinge(y * (wx + best_b)).sum(axis=-1))


def draw_contours(ax: Axes, grid: Grid, levels: list[float]) -> ContourSet:
    """The contour lines of a function of w."""
    ax.set(xlim=grid.x1[[0, -1]], ylim=grid.x2[[0, -1]], aspect="equal", xlabel="w₁", ylabel="w₂")
    contours = ax.contour(
        grid.x1, grid.x2, grid.values, levels, colors="#B4BDC7", linewidths=1, zorder=BEHIND
    )
    contours.set_gid("contours")
    return contours
