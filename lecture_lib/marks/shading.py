"""Shading the plane by the probability of the class +1."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ..solvers import logit
from .boundaries import Bands
from .grids import score_grid

SHADES = LinearSegmentedColormap.from_list("p", ["#F5C996", "#FFFFFF", "#A0CAE4"], 10)
HUGE = 1e300  # contourpy needs finite levels
LEVELS = [-HUGE, *logit(np.arange(1, 10) / 10), HUGE]  # the log-odds at which the shade changes


class ProbabilityShading:
    """Ten shades from orange to blue, one for each tenth of P(y = +1)."""

    def __init__(self, ax: Axes, *, resolution: int | None = None) -> None:
        self._ax = ax
        self._resolution = resolution
        self._bands = Bands(ax, LEVELS, SHADES(np.arange(10)), gid="probability")

    def show(self, model: Any) -> None:
        """Draw a model whose scores are log-odds, such as logistic regression or `PlattSVM`."""
        self._bands.show(score_grid(self._ax, model, self._resolution))
