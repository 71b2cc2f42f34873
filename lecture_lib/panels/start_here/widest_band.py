"""The widest margin for each direction of w."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, Panel, Readout, Slider, Update
from ...marks import Boundary, Dots, Ring, line
from ...style import PURPLE
from .._datasets import points_from
from .common import view_center, view_height

TILTS = np.linspace(-90, 90, 3601)  # in degrees. At 0, w points from the negative mean to the positive mean
SMALLEST_MARGIN = 1e-9  # a smaller margin is a rounding error
INVISIBLE_MARGIN = 1e-6  # drawn when no line separates the classes, because the score divides by the margin
NEAREST_TOLERANCE = 0.01  # as a fraction of the margin. The slider cannot reach the best direction exactly


def widest_band(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The widest margin for a chosen direction of w, beside the geometric margin of every direction."""
    alt = "The margin between two classes, and a dot whose height is the geometric margin."
    points = points_from(("separable",), X, y)
    tilt = Slider(25, -90, 90, step=0.1, label="direction of w")
    return Panel(
        "Maximizing the margin",
        _draw,
        alt=alt,
        points=points,
        tilt=tilt,
        solution=Choice(["hidden", "shown"]),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[6, 4.5])
    left.set_title("The widest margin for this direction of w (arrow)")
    boundary = Boundary(left, margin=True, resolution=2)
    dots = Dots(left)
    ring = Ring(left)
    arrow = line(left, PURPLE, lw=2.5, zorder=4, gid="w")

    right.set(xlim=(-90, 90), ylim=(-0.03, 1.1), xticks=range(-90, 91, 45), xlabel="direction of w (degrees)")
    right.set(yticks=[0, 0.5, 1], yticklabels=["0", "half", "largest"], title="Geometric margin")
    margin_curve = line(right, PURPLE, gid="geometric margin")
    margin_dot = line(right, marker="o", ms=11, clip_on=False, gid="geometric margin dot")
    margins_for_every_tilt = Cached(_margins_for_every_tilt)

    def update(tilt: float, solution: str, X: Array, y: Array) -> Readout:
        separator = _best_separator(X, y, tilt)
        margins = margins_for_every_tilt(X, y)
        largest_margin = margins.max()
        unit = largest_margin if largest_margin > 0 else 1

        boundary.show(separator)
        dots.show(X, y)
        ring.show(X[separator.is_nearest(X, y)])
        arrow.set_data(_arrow_of_w(left, separator).T)
        margin_curve.set_data(TILTS, margins / unit)
        margin_curve.set_visible(solution == "shown")
        margin_dot.set_data([tilt], [separator.margin / unit])
        return _readout(separator, largest_margin)

    return update


class _Separator(NamedTuple):
    """The line normal·x = offset, where `normal` is the unit vector in the direction of w."""

    normal: Array
    offset: float
    margin: float  # the distance to the nearest points, or 0 if the line does not separate the classes

    @property
    def separates(self) -> bool:
        return self.margin > SMALLEST_MARGIN

    def signed_distance(self, X: Array) -> Array:
        return X @ self.normal - self.offset

    def decision_function(self, X: Array) -> Array:
        """The score, scaled so that the nearest points have the scores ±1."""
        margin = self.margin if self.separates else INVISIBLE_MARGIN
        return self.signed_distance(X) / margin

    def is_nearest(self, X: Array, y: Array) -> NDArray[np.bool_]:
        """For each point, whether it lies on the margin boundary of its class."""
        beyond_margin = y * self.signed_distance(X) - self.margin
        return self.separates & (beyond_margin <= NEAREST_TOLERANCE * self.margin)


def _normals(X: Array, y: Array, tilts: Array) -> Array:
    """The unit vector in the direction of w, as one row for each tilt."""
    between_means = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    angles = np.radians(tilts) + np.arctan2(between_means[1], between_means[0])
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _offsets_and_margins(X: Array, y: Array, normals: Array) -> tuple[Array, Array]:
    """Along each normal, the best line lies halfway between the last negative and the first positive."""
    projections = X @ normals.T
    last_negative = projections[y < 0].max(axis=0)
    first_positive = projections[y > 0].min(axis=0)
    offsets = (last_negative + first_positive) / 2
    margins = np.maximum((first_positive - last_negative) / 2, 0)
    return offsets, margins


def _best_separator(X: Array, y: Array, tilt: float) -> _Separator:
    normals = _normals(X, y, np.array([tilt]))
    offsets, margins = _offsets_and_margins(X, y, normals)
    return _Separator(normals[0], offsets[0], margins[0])


def _margins_for_every_tilt(X: Array, y: Array) -> Array:
    _, margins = _offsets_and_margins(X, y, _normals(X, y, TILTS))
    return margins


def _arrow_of_w(ax: Axes, separator: _Separator) -> Array:
    """The corners of one line that draws an arrow. It starts on the decision boundary, near the middle."""
    center = view_center(ax)
    tail = center - separator.signed_distance(center) * separator.normal
    shaft = separator.normal * view_height(ax) / 5
    tip = tail + shaft
    head_base = tip - shaft / 4
    half_head_width = np.array([-shaft[1], shaft[0]]) / 6
    return np.array([tail, tip, head_base + half_head_width, tip, head_base - half_head_width])


def _readout(separator: _Separator, largest_margin: float) -> Readout:
    if largest_margin < SMALLEST_MARGIN:
        return "No line separates these points. Drag them apart, or press Reset."
    if separator.separates:
        note = "The circled points are the nearest points to the decision boundary."
    else:
        note = "No line separates the classes for this direction of w."
    return {
        "geometric margin": f"{separator.margin:.2f}" if separator.separates else "not positive",
        "largest geometric margin": f"{largest_margin:.2f}",
        "note": note,
    }
