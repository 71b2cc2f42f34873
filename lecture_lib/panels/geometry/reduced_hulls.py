"""The reduced convex hulls of two classes, and their distance as a function of the upper bound τ."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, LogSlider, Panel, Readout, Update
from ...marks import Dots, Sweep, log_axis
from ...solvers import least_cap, nearest_points
from .._datasets import points_from
from .common import (
    HULLS_OVERLAP,
    OVERLAPPING_SETS,
    UPPER_BOUND,
    Hulls,
    ShortestSegment,
    bisector_score,
    dashed_bisector,
)


def reduced_hulls(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """Both reduced convex hulls for the upper bound τ = `cap`, and their distance as a function of τ."""
    points = points_from(OVERLAPPING_SETS, X, y)
    lowest_tau = min(least_cap(labels) for _, labels in points.sets.values())
    return Panel(
        "Two reduced convex hulls",
        partial(_draw, lowest_tau=lowest_tau),
        alt="The convex hulls of two classes overlap, but their reduced convex hulls are disjoint.",
        points=points,
        cap=LogSlider(0.075, lowest_tau, 1, step=0.025, label="upper bound τ"),
    )


def _draw(figure: Figure, lowest_tau: float) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[7, 4])
    left.set_title("Reduced hulls (shaded) and convex hulls (thin lines)")
    convex_hulls = Hulls(left, opacity=0, gid="convex hull", lw=1, zorder=1.5)
    hulls = Hulls(left)
    bisector = dashed_bisector(left)
    dots = Dots(left, 0.7)
    segment = ShortestSegment(left)

    _draw_distance_axes(right, lowest_tau)
    sweep = Sweep(right, _distances_for_every_tau, {"gid": "distance"})

    def update(cap: float, X: Array, y: Array, hurry: bool) -> Readout:
        tau = max(cap, least_cap(y))  # below this value, the hull of the smaller class is empty
        p, q, _, distance = nearest_points(X, y, tau)
        disjoint = distance > 0

        convex_hulls.show(X, y)
        hulls.show(X, y, tau)
        if disjoint:
            bisector.show(bisector_score(p, q))
        else:
            bisector.hide()
        dots.show(X, y)
        segment.show(p, q, disjoint, X)
        sweep.show(tau, distance / _unit_of_distance(X, y), X, y, hurry=hurry)
        return {UPPER_BOUND: tau, "‖p − q‖": distance, "note": _note(tau, y, disjoint)}

    return update


def _unit_of_distance(X: Array, y: Array) -> float:
    """The distance between the class means. Each hull contains its mean, so ‖p − q‖ is never larger."""
    distance = float(np.linalg.norm(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)))
    return distance if distance > 0 else 1.0


def _distances_for_every_tau(X: Array, y: Array) -> tuple[Array, Array]:
    taus = np.geomspace(least_cap(y), 1, 50)
    distances = np.zeros(len(taus))
    for index, tau in enumerate(taus):
        distances[index] = nearest_points(X, y, tau).distance
        if distances[index] == 0:  # larger hulls overlap too
            break
    return taus, distances / _unit_of_distance(X, y)


def _note(tau: float, y: Array, disjoint: bool) -> str:
    is_smallest = tau <= least_cap(y) * (1 + 1e-9)  # the slider's end has a rounding error
    if is_smallest:
        return _describe_smallest_tau(y, disjoint)
    if disjoint:
        return "The reduced hulls are disjoint. The dashed line is the perpendicular bisector."
    return HULLS_OVERLAP


def _describe_smallest_tau(y: Array, disjoint: bool) -> str:
    positives = np.count_nonzero(y > 0)
    negatives = np.count_nonzero(y < 0)
    if positives == negatives:
        consequence = "both hulls are class means"
    else:
        consequence = "the hull of the smaller class is its mean"
    note = f"The smallest possible τ is 1/{min(positives, negatives)}, where {consequence}."
    return note if disjoint else f"{note} The hulls still overlap."


def _draw_distance_axes(ax: Axes, lowest_tau: float) -> None:
    log_axis(ax, "upper bound τ", lowest_tau, 1)
    has_room_for_more_ticks = lowest_tau > 0.02
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if has_room_for_more_ticks else (1,)))
    ax.set(ylim=(-0.03, 1.1), yticks=[0, 0.5, 1], title="The distance ‖p − q‖, rescaled")
