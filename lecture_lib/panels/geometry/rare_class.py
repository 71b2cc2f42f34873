"""The criterion for w = 0, on imbalanced data."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...live import Panel, Readout, Slider, Update
from ...marks import BEHIND, Boundary, Dots
from ...solvers import fit_svm, hull, least_cap, nearest_points
from ...style import INK, ORANGE
from .common import HULL_OPACITY, cross_marker


def rare_class(start_at: float = 0.0) -> Panel:
    """The SVM has w = 0 exactly when the mean of the smaller class is in the other class's reduced hull."""
    alt = "Ten positive points, the reduced convex hull of 190 negative points, and the two class means."
    shift = Slider(start_at, -1, 2, step=0.05, label="shift of the positive class")
    return Panel("An SVM with a rare class", _draw, alt=alt, shift=shift)


def _draw(figure: Figure) -> Update:
    original, y = dataset("imbalanced")
    positive = y > 0
    smallest_tau = least_cap(y)  # for this τ, the reduced hull of the positive class is its mean

    ax = figure.subplots()
    ax.set(xlim=(-5, 9), ylim=(-3.2, 3.2), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    ax.set_title("Shaded: the negative reduced hull for τ = 1/10")
    _draw_negative_class(ax, original[~positive], smallest_tau)
    boundary = Boundary(ax)
    positive_dots = Dots(ax)
    mean_marker = cross_marker(ax, "positive mean")
    mean_marker.set_label("positive mean")
    negative_mean = original[~positive].mean(axis=0)
    ax.plot(*negative_mean, "P", color=INK, ms=15, mec="white", label="negative mean", gid="negative mean")
    figure.legend(loc="outside right center", handlelength=1)

    def update(shift: float) -> Readout:
        X = original.copy()
        X[positive, 0] += shift
        svm = fit_svm(X, y, C=1)
        mean, _, _, distance = nearest_points(X, y, smallest_tau)

        boundary.show(svm)
        positive_dots.show(X[positive], y[positive])
        mean_marker.set_data(mean[:, None])
        return {
            "distance between the means": np.linalg.norm(mean - negative_mean),
            "distance from the positive mean to the hull": distance,
            "‖w‖ for C = 1": round(float(np.linalg.norm(svm.w)), 6),
            "b": round(svm.b, 6),
            "note": _note(distance),
        }

    return update


def _draw_negative_class(ax: Axes, points: Array, tau: float) -> None:
    outline = hull(points, tau)
    ax.fill(*outline.T, fc=(ORANGE, HULL_OPACITY), ec=ORANGE, lw=2, zorder=BEHIND - 0.1, gid="negative hull")
    Dots(ax, 0.5, zorder=BEHIND).show(points, -np.ones(len(points)))


def _note(distance: float) -> str:
    if distance > 0:
        return "The solid line is the decision boundary."
    return "The positive mean is in the reduced hull, so w = 0 and there is no decision boundary."
