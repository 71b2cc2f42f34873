"""The lines that separate two classes and keep a distance ρ from every point.

This panel uses only public names, so you can copy this file into a notebook and change it.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.collections import EllipseCollection
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from lecture_lib import Dots, Panel, Points, Slider, Table, dataset

Array = np.ndarray

PURPLE = "C2"
PALE = "#E6EAEF"
ANGLES = np.linspace(-90, 90, 181)  # in degrees. At 0, a line is perpendicular to the difference of the means
SAMPLE_SIZE = 40
HALF_LENGTH = 50  # of a drawn line, which is enough to cross the picture
GOLDEN_RATIO = (5**0.5 - 1) / 2


def fewer_lines(X: ArrayLike | Table | None = None, y: ArrayLike | None = None) -> Panel:
    """The separating lines that keep a distance ρ from every point."""
    return Panel(
        "Separating lines with a large margin",
        _draw,
        alt="Only a few of the lines that separate two classes keep the distance ρ from every point.",
        points=Points(X, y, {"separable": dataset("separable")}),
        rho=Slider(1.0, 0, 1.6, step=0.02, label="required distance ρ"),
    )


def _draw(figure: Figure) -> Callable[..., Any]:
    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    left.set_title("A sample of the lines that remain")
    discs = EllipseCollection(
        [0], [0], [0], units="xy", offset_transform=left.transData, color=PALE, gid="discs"
    )
    left.add_collection(discs, autolim=False)
    (sample,) = left.plot([], [], color=PURPLE, lw=1, gid="sample")
    dots = Dots(left)

    right.set(xlim=(-90, 90), ylim=(-2.5, 2.5), xticks=range(-90, 91, 45))
    right.set(xlabel="angle of the line (degrees)", ylabel="offset of the line")
    right.set_title("Each line shown as one point")
    all_lines = Polygon(np.zeros((1, 2)), color="#CBD2DA", gid="all lines")
    remaining_lines = Polygon(np.zeros((1, 2)), color=PURPLE, gid="remaining lines")
    right.add_artist(all_lines)
    right.add_artist(remaining_lines)
    names = ["all separating lines", "the lines that remain"]
    right.legend([all_lines, remaining_lines], names, loc="upper left", borderaxespad=0, labelspacing=0.2)

    def update(rho: float, X: Array, y: Array) -> Any:
        lines = _SeparatingLines(X, y)

        dots.show(X, y)
        discs.set(offsets=X, widths=[2 * rho], heights=[2 * rho])
        sample.set_data(lines.sample(rho).T)
        all_lines.set_xy(lines.outline(0))
        remaining_lines.set_xy(lines.outline(rho))
        return _readout(lines.area(0), lines.area(rho))

    return update


class _SeparatingLines:
    """Each line has an angle, and an offset from the midpoint of the two class means.

    For each angle, the offsets between `lowest` and `highest` separate the classes.
    """

    def __init__(self, X: Array, y: Array) -> None:
        positive_mean = X[y > 0].mean(axis=0)
        negative_mean = X[y < 0].mean(axis=0)
        across = positive_mean - negative_mean
        radians = np.radians(ANGLES) + np.arctan2(across[1], across[0])
        self.center = (positive_mean + negative_mean) / 2
        self.normals = np.column_stack([np.cos(radians), np.sin(radians)])
        offsets_of_points = (X - self.center) @ self.normals.T
        self.lowest = offsets_of_points[y < 0].max(axis=0)
        self.highest = offsets_of_points[y > 0].min(axis=0)

    def widths(self, distance: float) -> Array:
        """For each angle, the length of the interval of offsets that keep this distance."""
        return np.maximum(self.highest - self.lowest - 2 * distance, 0)

    def area(self, distance: float) -> float:
        return self.widths(distance).sum()

    def outline(self, distance: float) -> Array:
        """The polygon of the pairs (angle, offset) that keep this distance."""
        possible = self.widths(distance) > 0
        if not possible.any():
            return np.full((1, 2), np.nan)
        lower_edge = np.column_stack([ANGLES, self.lowest + distance])[possible]
        upper_edge = np.column_stack([ANGLES, self.highest - distance])[possible]
        return np.vstack([lower_edge, upper_edge[::-1]])

    def sample(self, distance: float) -> Array:
        """Both ends and then a gap, for each line of a fixed, even sample that keeps this distance."""
        numbers = np.arange(1, SAMPLE_SIZE + 1)
        angle_indices = np.searchsorted(self.widths(0).cumsum(), numbers / (SAMPLE_SIZE + 1) * self.area(0))
        lowest = self.lowest[angle_indices]
        highest = self.highest[angle_indices]
        normals = self.normals[angle_indices]
        offsets = lowest + (numbers * GOLDEN_RATIO % 1) * (highest - lowest)

        keeps_distance = np.minimum(offsets - lowest, highest - offsets) >= distance
        midpoints = self.center + offsets[:, None] * normals
        halves = HALF_LENGTH * np.column_stack([-normals[:, 1], normals[:, 0]])
        segments = np.stack([midpoints - halves, midpoints + halves, np.full_like(halves, np.nan)], axis=1)
        return segments[keeps_distance].reshape(-1, 2)


def _readout(whole_area: float, remaining_area: float) -> Any:
    if whole_area == 0:
        return "No line separates these points. Drag the two classes apart."
    if remaining_area == 0:
        note = "No line keeps the distance ρ from every point."
    else:
        note = "Each line must miss every grey disc. The discs have the radius ρ."
    return {"separating lines that remain": f"{remaining_area / whole_area:.1%}", "note": note}
