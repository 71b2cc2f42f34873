"""The soft-margin SVM, and the reduced convex hulls that its α determines."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...data.samples import dataset
from ...live import Features, LogSlider, Panel, Points, Readout, Update
from ...marks import Boundary, Dots, Sweep, is_constant, log_axis
from ...solvers import Fit, fit_svm, least_cap
from .common import OVERLAPPING_SETS, UPPER_BOUND, Hulls, ShortestSegment, bisector_score, dashed_bisector

HullView = Callable[[Array, Array, float], tuple[Array, Array, float]]

C_RANGE = 1e-3, 1e3
VISIBLE_TAUS = 0.02, 1  # every τ ≥ 1 gives the convex hulls
ALWAYS_OVERLAP = "w = 0: the reduced hulls overlap even for the smallest τ. The cross is in both."


def _hull_view(X: Array, beta: Array, C: float) -> tuple[Array, Array, float]:
    """The nearest points p and q, and the upper bound τ, from β = αy."""
    t = np.abs(beta).sum() / 2  # the sum of the α of one class
    p = np.maximum(beta, 0) @ X / t
    q = np.maximum(-beta, 0) @ X / t
    return p, q, C / t


def cap_from_C(X: Features | None = None, y: ArrayLike | None = None, view: HullView = _hull_view) -> Panel:
    """The SVM and the reduced convex hulls that its α determines. `view(X, αy, C)` returns p, q and τ."""
    data_sets = {"lopsided": _lopsided_points()} | {name: dataset(name) for name in OVERLAPPING_SETS}
    return Panel(
        "The reduced hulls of a soft-margin SVM",
        partial(_draw, view=view),
        alt="The SVM's decision boundary and the perpendicular bisector are two different parallel lines.",
        points=Points(X, y, data_sets),
        C=LogSlider(0.05, *C_RANGE),
    )


def _lopsided_points() -> tuple[Array, Array]:
    """A compact class and a wide class. Their slack differs, so the two lines are visibly apart."""
    X, y = dataset("overlapping")
    compact = 0.45 * X + [0.6, 0]
    wide = X * [1.5, 1]
    wide[:, 0] = wide[:, 0].clip(-4.2)  # one distant point would make the whole picture small
    return np.where(y[:, None] > 0, compact, wide), y


def _draw(figure: Figure, view: HullView) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[7, 4])
    left.set_title("Solid line: the SVM. Dashed line: the bisector")
    left.locator_params(integer=True)  # so that every data set's ticks fit the same space
    boundary = Boundary(left, margin=True)
    bisector = dashed_bisector(left)
    hulls = Hulls(left)
    dots = Dots(left, 0.7)
    segment = ShortestSegment(left)

    _draw_tau_axes(right)
    sweep = Sweep(right, _tau_for_every_C, {"gid": "tau"})

    def update(C: float, X: Array, y: Array, hurry: bool) -> Readout:
        svm = fit_svm(X, y, C)
        support = svm.alpha > 0
        disjoint = not is_constant(svm.scores)
        p, q, tau = view(X[support], svm.beta[support], C)
        p = np.asarray(p)  # a student's function may return lists
        q = np.asarray(q)
        tau = float(tau)

        boundary.show(svm)
        hulls.show(X, y, max(tau, least_cap(y)))  # rounding can put τ just below its smallest value
        dots.show(X, y)
        segment.show(p, q, disjoint, X)
        sweep.show(C, np.clip(tau, *VISIBLE_TAUS), X, y, hurry=hurry)
        if not disjoint:
            bisector.hide()
            return {UPPER_BOUND: tau, "note": ALWAYS_OVERLAP}

        bisector.show(bisector_score(p, q))
        midpoint = (p + q) / 2
        return {
            UPPER_BOUND: tau,
            "‖p − q‖": np.linalg.norm(p - q),
            "2/‖w‖": 2 / np.linalg.norm(svm.w),
            "the SVM's b": round(svm.b, 6),
            "the bisector's b": round(float(-svm.w @ midpoint), 6),
            "note": _note(svm, y),
        }

    return update


def _tau_for_every_C(X: Array, y: Array) -> tuple[Array, Array]:
    Cs = np.geomspace(*C_RANGE, 25)
    ts = np.array([fit_svm(X, y, C).alpha.sum() / 2 for C in Cs])
    return Cs, np.clip(Cs / ts, *VISIBLE_TAUS)


def _note(svm: Fit, y: Array) -> str:
    violators = y * svm.scores <= 1 - 1e-7  # a point on its margin boundary has a rounding error
    if violators.any():
        return "The decision boundary and the perpendicular bisector are parallel."
    return "No point violates the margin, so the two lines are the same."


def _draw_tau_axes(ax: Axes) -> None:
    log_axis(ax, "C", *C_RANGE)
    ax.set(yscale="log", ylim=(VISIBLE_TAUS[0], 1.1), title="The upper bound τ = C / t")
    ax.set_yticks([0.03, 0.1, 0.3, 1], ["0.03", "0.1", "0.3", "≥1"])
