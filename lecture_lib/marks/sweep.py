"""Curves over the whole range of a slider."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..arrays import Array
from ..cache import Cached
from ..style import PURPLE
from .lines import line

OUTDATED = 0.2  # the opacity of a curve that will be computed again when the reader pauses


class Sweep:
    """Curves over the range of a slider, each with a dot at the slider's position.

    `compute(*inputs)` returns the positions and the heights, with one column of heights for each curve.
    It runs only when the inputs have changed. Each dict in `styles` makes one curve.
    """

    def __init__(
        self, ax: Axes, compute: Callable[..., tuple[ArrayLike, ArrayLike]], *styles: dict[str, Any]
    ) -> None:
        styles = tuple({"color": PURPLE, "gid": "sweep"} | style for style in styles or [{}])
        self._ax = ax
        self._compute = Cached(compute)
        self._curves = [line(ax, **style) for style in styles]
        self._dots = [
            line(ax, style["color"], marker="o", ms=11, clip_on=False, gid=f"{style['gid']} dot")
            for style in styles
        ]

    def show(self, position: float, heights: ArrayLike, *inputs: Any, hurry: bool = False) -> Array | None:
        """Put the dots at these heights, and draw the curves for the inputs.

        It returns the heights of the curves. In a hurry, it may only dim the old curves and return None.
        """
        visible_heights = np.clip(np.atleast_1d(heights), *self._ax.get_ylim())
        for dot, height in zip(self._dots, visible_heights, strict=True):
            dot.set_data([position], [height])

        computed = self._compute.unless_hurried(*inputs, hurry=hurry)
        for curve in self._curves:
            curve.set_alpha(OUTDATED if computed is None else 1)
        if computed is None:
            return None
        positions, curve_heights = computed
        columns = np.reshape(curve_heights, (-1, len(self._curves)))
        for curve, column in zip(self._curves, columns.T, strict=True):
            curve.set_data(positions, column)
        return columns
