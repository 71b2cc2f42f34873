"""What a model does in the plane: its decision boundary and its margin."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from numpy.typing import NDArray

from ..arrays import Array
from ..solvers.fits import Fit
from ..style import GREY, INK, PALE
from .grids import Grid, score_grid
from .lines import BEHIND, line

NO_BOUNDARY = "w = 0: every point gets the same score, so there is no decision boundary."
ALL_SCORES_ZERO = "w = 0 and b = 0, so there is no decision boundary. A score of 0 counts as an error."
ROUNDING_ERROR = 1e-7  # of a score


def is_constant(scores: Array) -> bool:
    """Whether the scores are all the same, apart from rounding errors."""
    return bool(np.ptp(scores) < ROUNDING_ERROR)


def misclassified(y: Array, scores: Array) -> NDArray[np.bool_]:
    """Which points have ys ≤ 0. A score that is 0 apart from rounding errors counts as 0."""
    return y * scores <= ROUNDING_ERROR


def no_boundary_note(scores: Array) -> str:
    """The explanation for a model whose scores are constant, beside a count of its errors."""
    return ALL_SCORES_ZERO if np.abs(scores).max() <= ROUNDING_ERROR else NO_BOUNDARY


class Bands:
    """The regions between successive levels of a function, each in one flat colour."""

    def __init__(self, ax: Axes, levels: Any, fills: Any, gid: str = "bands") -> None:
        self._levels = levels
        self._regions = PathCollection(
            [], facecolors=fills, linewidths=0, antialiaseds=False, zorder=BEHIND + 0.1, gid=gid
        )
        ax.add_collection(self._regions, autolim=False)

    def show(self, grid: Grid) -> None:
        self._regions.set_paths(grid.regions(self._levels))

    def hide(self) -> None:
        self._regions.set_paths([])


class Boundary:
    """The decision boundary s = 0 of a model. With `margin`, also the region between s = −1 and s = 1.

    `resolution` is the number of grid points along each axis. Other keywords style the curve.
    """

    def __init__(
        self, ax: Axes, color: str = INK, *, margin: bool = False, resolution: int | None = None, **style: Any
    ) -> None:
        self._ax = ax
        self._resolution = resolution
        self._margin = _Margin(ax) if margin else None
        self._curve = line(ax, color, **{"zorder": 3, "gid": "boundary"} | style)
        self._model: object = None
        self._view: object = None

    def show(self, model: Any) -> None:
        """Draw a fitted classifier that has a `decision_function`, or a function from rows to scores."""
        view = self._ax.viewLim.bounds
        # The slowest panels miss their aim if they draw the same boundary again.
        if isinstance(model, Fit) and model is self._model and view == self._view:
            return  # a `Fit` is frozen, whereas a classifier may have been trained again
        scores = score_grid(self._ax, model, self._resolution)
        if is_constant(scores.values):  # rounding errors would draw curves at random
            self.hide()
            return
        self._curve.set_data(scores.contour_lines(0))
        if self._margin:
            self._margin.show(scores)
        self._model = model
        self._view = view

    def hide(self) -> None:
        self._model = None
        self._curve.set_data([], [])
        if self._margin:
            self._margin.hide()


class _Margin:
    def __init__(self, ax: Axes) -> None:
        self._region = Bands(ax, [-1, 1], [PALE], gid="margin")
        self._boundaries = line(ax, GREY, lw=1.2, gid="margin boundaries")

    def show(self, scores: Grid) -> None:
        self._region.show(scores)
        self._boundaries.set_data(scores.contour_lines(-1, 1))

    def hide(self) -> None:
        self._region.hide()
        self._boundaries.set_data([], [])
