"""The limits and the labels of the axes in which a panel's points lie."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..arrays import Array
from .points import Points, axes_with_points

LONGEST_NAME = 34  # characters
ROOM = 1.2  # the size of the axes, as a multiple of the extent of the points


class Framing:
    """It supplies only what `draw` has left open, so make it directly after `draw`."""

    def __init__(self, figure: Figure, points: Points) -> None:
        self._points = points
        axes = axes_with_points(figure)
        self._own_labels = {ax: (ax.get_xlabel(), ax.get_ylabel()) for ax in axes}
        self._open_limits = {ax: np.array([ax.get_autoscalex_on(), ax.get_autoscaley_on()]) for ax in axes}

    def fit(self, data: str) -> None:
        """Fit the axes around a data set as it starts. They do not move afterwards."""
        for ax, is_open in self._open_limits.items():
            same_scale = self._points.has_classes or ax.get_aspect() != "auto"
            _fit_limits(ax, self._points.sets[data][0], is_open, same_scale)
            self._write_labels(ax, data)

    def _write_labels(self, ax: Axes, data: str) -> None:
        ending = " (standardized)" if self._points.is_standardized(data) else ""
        names = self._points.feature_names(data)
        for axis, own_label, name in zip((ax.xaxis, ax.yaxis), self._own_labels[ax], names, strict=True):
            if own_label:
                axis.set_label_text(own_label + ending)
            else:
                axis.set_label_text(_shortened(name + ending), parse_math=False)


def _fit_limits(ax: Axes, X: Array, is_open: Array, same_scale: bool) -> None:
    """A limit that `draw` has set is kept, even if the two axes then cannot have the same scale."""
    center = (X.max(axis=0) + X.min(axis=0)) / 2
    extent = np.ptp(X, axis=0)
    if same_scale:
        size = np.where(is_open, np.maximum(extent, 1) * ROOM, np.abs(ax.viewLim.size))
        size = ax.bbox.size * max(size / ax.bbox.size)
    else:
        size = np.where(extent > 0, extent, 1) * ROOM
    low, high = center - size / 2, center + size / 2
    if is_open[0]:
        ax.set_xlim((high[0], low[0]) if ax.xaxis_inverted() else (low[0], high[0]))
    if is_open[1]:
        ax.set_ylim((high[1], low[1]) if ax.yaxis_inverted() else (low[1], high[1]))


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[:18]}…{name[-15:]}"
