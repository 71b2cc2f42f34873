"""The hard-margin SVM as the perpendicular bisector of the shortest segment between the convex hulls."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import learner
from ...arrays import Array
from ...data.samples import dataset
from ...live import Features, Panel, Points, Readout, Update
from ...marks import Boundary, Dots
from ...solvers import Fit, fit_svm, nearest_points
from .common import HULLS_OVERLAP, Hulls, ShortestSegment, separable_points

Bisector = Callable[[Array, Array], tuple[Array, float]]

ROUNDING_ERROR = 1e-9


def shortest_bridge(
    X: Features | None = None, y: ArrayLike | None = None, bisector: Bisector = learner.bisector
) -> Panel:
    """The convex hulls, their nearest points, and the hard-margin SVM that these points determine."""
    alt = "The decision boundary is the perpendicular bisector of the shortest segment between the hulls."
    draw = partial(_draw, bisector=bisector)
    return Panel("The shortest segment between the hulls", draw, alt=alt, points=Points(X, y, _data_sets()))


def _data_sets() -> dict[str, tuple[Array, Array]]:
    on_a_line = np.outer([-4, -3, -1.5, 1, 2, 3.5], [1, 0.3])
    four_points = np.array([[-1.0, 0], [1, 1.5], [1.6, -1.5], [3, 0.5]])
    return {
        "islands": separable_points(),
        "outlier": dataset("outlier"),
        "overlapping": dataset("overlapping"),
        "collinear": (on_a_line, np.repeat([-1.0, 1.0], 3)),
        "a class of one": (four_points, np.array([-1.0, 1, 1, 1])),
    }


def _draw(figure: Figure, bisector: Bisector) -> Update:
    ax = figure.subplots()
    ax.set_title("The margin is computed from p and q (hollow points: u = 0)")
    boundary = Boundary(ax, margin=True, resolution=2)
    hulls = Hulls(ax)
    support_dots = Dots(ax, 1.4)
    segment = ShortestSegment(ax)
    non_support_dots = Dots(ax, mfc="white", mec=None, mew=1.4, gid="hollow dots")

    def update(X: Array, y: Array) -> Readout:
        p, q, u, distance = nearest_points(X, y)
        disjoint = distance > 0
        # If the hulls overlap, there is no hard-margin SVM, so there are no support vectors.
        support = u > ROUNDING_ERROR if disjoint else np.zeros(len(y), dtype=bool)

        hulls.show(X, y)
        support_dots.show(X[support], y[support])
        non_support_dots.show(X[~support], y[~support])
        segment.show(p, q, disjoint, X)
        if not disjoint:
            boundary.hide()
            return {"‖p − q‖": 0, "hard margin": "none", "note": HULLS_OVERLAP}

        boundary.show(partial(learner.score, *bisector(p, q)))
        svm = _hard_margin_svm(X, y, distance)
        return {
            "‖p − q‖": distance,
            "the SVM's 2/‖w‖": 2 / np.linalg.norm(svm.w),
            "support vectors": support.sum(),
            "note": _note(X, y),
        }

    return update


def _hard_margin_svm(X: Array, y: Array, distance: float) -> Fit:
    """The α of each class sum to 2/‖p − q‖². With a larger C, no α reaches C, so the margin is hard."""
    sum_of_alphas = 2 / distance**2
    return fit_svm(X, y, C=2 * sum_of_alphas)


def _hull_dimension(points: Array) -> int:
    return int(np.linalg.matrix_rank(points - points[0], tol=ROUNDING_ERROR))


def _note(X: Array, y: Array) -> str:
    dimension = min(_hull_dimension(X[y < 0]), _hull_dimension(X[y > 0]))
    if dimension == 0:
        return "One class is a single point, so its convex hull is that point."
    if dimension == 1:
        return "The points of a class lie on a line, so its convex hull is a segment."
    return "The decision boundary is the perpendicular bisector of the segment from q to p."
