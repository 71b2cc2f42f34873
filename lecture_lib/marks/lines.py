"""Lines and words on an axes.

A frame repaints what has changed, and everything above it. So what never changes is drawn `BEHIND`.
"""

from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ..arrays import Array
from ..style import INK

BEHIND = 0.6  # a zorder below every mark that moves


def line(ax: Axes, color: str = INK, **style: Any) -> Line2D:
    """An empty line, to be given data with `set_data`."""
    return ax.add_line(Line2D([], [], color=color, in_layout=False, **style))


def fixed_line(ax: Axes, x: ArrayLike, y: ArrayLike, color: str = INK, **style: Any) -> None:
    """A curve or a marker that never changes."""
    ax.plot(x, y, color=color, zorder=BEHIND, **style)


def label(ax: Axes, x: float, y: float, text: str, color: str = INK, **style: Any) -> None:
    """Words that never change."""
    ax.text(x, y, text, color=color, zorder=BEHIND, **style)


def side_by_side(figure: Figure, count: int) -> list[Axes]:
    """Axes with the same y scale. Each has its own numbers, because a phone shows them below each other."""
    axes = list(figure.subplots(1, count, sharey=True))
    for ax in axes:
        ax.tick_params(labelleft=True)
    return axes


def log_axis(ax: Axes, name: str, low: float, high: float) -> None:
    """A logarithmic x axis whose ticks are plain numbers."""
    ax.set(xscale="log", xlim=(low, high), xlabel=name)
    ax.xaxis.set_major_locator(ticker.LogLocator(numticks=5))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_locator(ticker.NullLocator())


class Segments:
    """Straight segments. They are one line with gaps, which paints much faster than a collection."""

    def __init__(self, ax: Axes, color: str = INK, **style: Any) -> None:
        self.line = line(ax, color, **style)

    def show(self, starts: Array, ends: Array) -> None:
        """Join each row of `starts` to the same row of `ends`."""
        gaps = np.full_like(starts, np.nan)
        vertices = np.stack([starts, ends, gaps], axis=1).reshape(-1, 2)
        self.line.set_data(vertices.T)

    def hide(self) -> None:
        self.line.set_data([], [])
