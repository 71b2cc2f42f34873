"""The reliability diagram: the observed fraction of positive points against the predicted probability."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..style import GREY, INK
from .lines import fixed_line, line


def reliability_axes(ax: Axes) -> None:
    """The unit square, with the diagonal on which calibrated probabilities lie."""
    ticks = [0, 0.5, 1]
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xticks=ticks, yticks=ticks)
    ax.set(xlabel="predicted probability", ylabel="fraction of positives")
    fixed_line(ax, [0, 1], [0, 1], GREY, lw=1.2, linestyle=":")


def reliability_curve(p: Array, y: Array, groups: int = 10) -> Array:
    """Sort by p and divide into equal groups. Two rows: each group's mean p, and its fraction of y > 0.

    Equal p stay in one group. A small sample gets fewer groups, so that each has about ten points or more.
    """
    groups = max(min(groups, len(p) // 10), 2)
    edges = np.quantile(p, np.arange(1, groups) / groups)
    group_of_point = np.searchsorted(edges, p)
    sizes = np.bincount(group_of_point)
    sums = np.array([np.bincount(group_of_point, p), np.bincount(group_of_point, y > 0)])
    return sums[:, sizes > 0] / sizes[sizes > 0]


class Reliability:
    """The curve of one model on `reliability_axes`."""

    def __init__(self, ax: Axes, color: str = INK, **style: Any) -> None:
        self._line = line(ax, color, **{"marker": "o", "ms": 7} | style)

    def show(self, p: Array, y: Array) -> None:
        self._line.set_data(reliability_curve(p, y))
