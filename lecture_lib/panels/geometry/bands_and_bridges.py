"""The widest empty margin at each angle, compared with the distance between the convex hulls."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, Panel, Points, Readout, Slider, Update
from ...marks import BEHIND, Boundary, Dots, Sweep, label
from ...solvers import nearest_points
from ...style import INK, PURPLE
from .common import HULLS_OVERLAP, Hulls, ShortestSegment, bisector_score, separable_points

ANGLE_RANGE = -60, 60  # in degrees, between p − q and the normal of the margin boundaries


def bands_and_bridges(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The widest empty margin at each angle, compared with the distance between the convex hulls."""
    return Panel(
        "The margin and the convex hulls",
        _draw,
        alt="Two convex hulls, the shortest segment between them, and an empty margin at the chosen angle.",
        points=Points(X, y, {"islands": separable_points()}),
        tilt=Slider(20, *ANGLE_RANGE, step=2, label="angle"),
        solution=Choice(["hidden", "shown"]),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[7, 4])
    left.set_title("An empty margin (grey) and the shortest segment")
    boundary = Boundary(left, margin=True, resolution=2)
    hulls = Hulls(left)
    dots = Dots(left)
    segment = ShortestSegment(left)

    _draw_width_axes(right)
    sweep = Sweep(right, _relative_widths, {"color": INK, "gid": "width"})
    cached_nearest_points = Cached(nearest_points)  # they stay the same while the angle changes

    def update(tilt: float, solution: str, X: Array, y: Array) -> Readout:
        p, q, _, distance = cached_nearest_points(X, y)
        disjoint = distance > 0
        normal = _unit_normals(p - q, tilt)
        width = float(_widths(X, y, normal)) if disjoint else 0.0
        relative_width = width / distance if disjoint else 0.0

        if width > 0:
            low, high = _empty_interval(X, y, normal)
            boundary.show(bisector_score(high * normal, low * normal))
        else:
            boundary.hide()
        hulls.show(X, y)
        dots.show(X, y)
        segment.show(p, q, disjoint, X)
        sweep.show(tilt, relative_width, X, y, p - q, distance, solution == "shown")
        return {
            "width of the margin": width,
            "distance ‖p − q‖": distance,
            "note": _note(width, disjoint),
        }

    return update


def _unit_normals(direction: Array, degrees: Array | float) -> Array:
    """The unit vector at this angle from `direction`. For several angles, a row for each."""
    radians = np.radians(degrees) + np.arctan2(direction[1], direction[0])
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def _empty_interval(X: Array, y: Array, normals: Array) -> tuple[Array, Array]:
    """Along each normal, where the negative class ends and where the positive class begins."""
    projections = X @ normals.T
    return projections[y < 0].max(axis=0), projections[y > 0].min(axis=0)


def _widths(X: Array, y: Array, normals: Array) -> Array:
    low, high = _empty_interval(X, y, normals)
    return np.maximum(high - low, 0).round(9)  # so that a rounding error does not count as a margin


def _relative_widths(
    X: Array, y: Array, direction: Array, distance: float, is_shown: bool
) -> tuple[Array, Array]:
    """Every angle, and the width of its margin as a fraction of the distance between the hulls."""
    angles = np.linspace(*ANGLE_RANGE, 241)
    if not is_shown:
        return angles, np.full(len(angles), np.nan)
    if distance == 0:
        return angles, np.zeros(len(angles))
    return angles, _widths(X, y, _unit_normals(direction, angles)) / distance


def _note(width: float, disjoint: bool) -> str:
    if not disjoint:
        return HULLS_OVERLAP
    if width == 0:
        return "At this angle, no line separates the two classes."
    return "At the angle 0, the margin boundaries are perpendicular to the segment from q to p."


def _draw_width_axes(ax: Axes) -> None:
    ax.set(xlim=ANGLE_RANGE, ylim=(0, 1.6), xlabel="angle (degrees)", xticks=range(-60, 61, 30))
    ax.set(yticks=[0, 0.5, 1, 1.5], title="Width of the margin / ‖p − q‖")
    ax.axhline(1, color=PURPLE, zorder=BEHIND, gid="largest width")
    label(ax, -57, 1.04, "width = ‖p − q‖", PURPLE)
