"""A letter that names a point, and keeps clear of the other points."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from ..arrays import Array
from ..marks import line
from ..style import PURPLE

ANGLES = np.radians([90, 45, 135, 0, 180, -45, -135, -90])  # in the order of preference
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
DISTANCE = 24  # from the point to its letter, in typographic points
REACH = 0.085  # about the same distance, as a fraction of the extent of the data
ENOUGH_ROOM = 0.7  # as a fraction of that distance


class Letter:
    """It is bold, with a white outline. It is drawn as a marker, because text is slow to repaint."""

    def __init__(self, ax: Axes, letter: str) -> None:
        figure = ax.get_figure(root=True)
        self._places = [offset_copy(ax.transData, figure, x, y, "points") for x, y in DISTANCE * DIRECTIONS]
        style = {"marker": rf"$\mathbf{{{letter}}}$", "ms": 15, "zorder": 6}
        self._layers = [line(ax, "white", mew=4, **style), line(ax, PURPLE, mew=0, gid=letter, **style)]

    def show(self, point: Array, obstacles: Array) -> Array:
        """Take the first side that has enough room, or else that with the most. Return the letter's place."""
        reach = REACH * np.ptp(obstacles, axis=0).max()
        candidates = point + reach * DIRECTIONS
        room = np.linalg.norm(candidates[:, None] - obstacles, axis=2).min(axis=1)
        side = np.minimum(room, ENOUGH_ROOM * reach).argmax()
        for layer in self._layers:
            layer.set_data(point[:, None])
            layer.set_transform(self._places[side])
        return candidates[side]

    def hide(self) -> None:
        for layer in self._layers:
            layer.set_data([], [])
