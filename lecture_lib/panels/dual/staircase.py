"""The KKT conditions as a step in the graph of α/C against ys, and the duality gap as an area."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, LogSlider, Panel, Readout, Slider, Update
from ...marks import NO_BOUNDARY, Boundary, Dots, Ring, SizedDots, fixed_line, is_constant, label, score_grid
from ...solvers import LINEAR, TOLERANCE, Fit, Kernel, best_intercept, fit_svm, hinge
from ...style import PALE, PURPLE
from .._datasets import points_from
from .common import DATA_SETS

KERNELS = {"linear": LINEAR, "RBF": Kernel("rbf", gamma=0.5)}
RESOLUTIONS = {"linear": 2, "RBF": 48}
LOWEST_YS = -2  # points beyond these two values are drawn at the ends of the step
HIGHEST_YS = 4


def staircase(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The KKT conditions: α/C against ys is a step, and leaving the step opens the duality gap."""
    return Panel(
        "The KKT conditions",
        _draw,
        alt="The graph of α against ys is a step: α = C where ys < 1, and α = 0 where ys > 1.",
        points=points_from(DATA_SETS, X, y),
        C=LogSlider(0.1, 0.01, 100),
        spoil=Slider(0.0, 0, 0.6, step=0.01, label="non-optimal α"),
        kernel=Choice(list(KERNELS)),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2)
    left.set_title("Marker size shows α (hollow: α = 0)")
    boundary = Boundary(left, margin=True)
    dots = SizedDots(left)
    ring = Ring(left)
    step_plot = _StepPlot(right)
    optimal_svm = Cached(fit_svm)  # it stays the same while the slider "non-optimal α" moves

    def update(C: float, spoil: float, kernel: str, X: Array, y: Array, ringed: int | None) -> Readout:
        is_optimal = spoil == 0
        svm = optimal_svm(X, y, C, KERNELS[kernel])
        if not is_optimal:
            svm = _perturbed(svm, y, C, spoil)
        ys = y * svm.scores
        alpha_over_C = svm.alpha / C
        dual = _dual_objective(svm)
        gap = svm.objective - dual
        circled = _best_example(ys, alpha_over_C, is_optimal) if ringed is None else ringed

        boundary.show(score_grid(left, svm, RESOLUTIONS[kernel]))
        dots.show(X, y, svm.alpha / svm.alpha.max())
        ring.show(X[circled])
        step_plot.show(ys, alpha_over_C, y, circled)

        note = _describe_support_vectors(alpha_over_C) if is_optimal else _describe_rectangle(ys[circled])
        return {
            "primal": svm.objective,
            "dual": dual,
            "duality gap": gap if gap > TOLERANCE * svm.objective else 0,
            "ys of the circled point": round(ys[circled], 6),
            "its α / C": alpha_over_C[circled],
            "note": NO_BOUNDARY if is_constant(svm.scores) else note,
        }

    return update


def _perturbed(svm: Fit, y: Array, C: float, fraction: float) -> Fit:
    """Move each α by this fraction of the way to the mean α of its class, which keeps α feasible."""
    class_means = np.where(y > 0, svm.alpha[y > 0].mean(), svm.alpha[y < 0].mean())
    alpha = svm.alpha + fraction * (class_means - svm.alpha)
    beta = alpha * y
    wz = svm.kernel(svm.X, svm.X) @ beta
    b = best_intercept(wz, y)
    scores = wz + b
    objective = beta @ wz / 2 + C * hinge(y * scores).sum()
    return Fit(svm.kernel, svm.X, beta, beta @ svm.X, b, scores, objective)


def _dual_objective(svm: Fit) -> float:
    squared_norm = svm.beta @ (svm.scores - svm.b)  # ‖w‖² = Σ βₙ w·zₙ
    return svm.alpha.sum() - squared_norm / 2


def _step(ys: Array) -> Array:
    """The value of α/C that the KKT conditions require where ys ≠ 1."""
    return np.where(ys < 1, 1.0, 0.0)


def _best_example(ys: Array, alpha_over_C: Array, is_optimal: bool) -> int:
    """The point nearest to the middle of the step, or the point that adds most to the duality gap."""
    if is_optimal:
        return int(np.abs(alpha_over_C - 0.5).argmin())
    areas = (ys - 1) * (alpha_over_C - _step(ys))
    return int(areas.argmax())


def _describe_support_vectors(alpha_over_C: Array) -> str:
    support = np.count_nonzero(alpha_over_C > 0)
    bounded = np.count_nonzero(alpha_over_C == 1)
    kinds = f"{support - bounded} free and {bounded} bounded"
    return f"{support} of the {len(alpha_over_C)} points are support vectors: {kinds}."


def _describe_rectangle(ys: float) -> str:
    note = "The circled point adds C times the area of the shaded rectangle to the duality gap."
    if LOWEST_YS <= ys <= HIGHEST_YS:
        return note
    return f"{note} Only a part of it is visible."


class _StepPlot:
    """The points at (ys, α/C), and the rectangle between the circled point and the step."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-2.3, 4.3), ylim=(-0.17, 1.17), xlabel="ys", ylabel="α / C", yticks=[0, 0.5, 1])
        ax.set_xticks([LOWEST_YS, -1, 0, 1, HIGHEST_YS], ["≤−2", "−1", "0", "1", "≥4"])
        ax.set_title("α / C against ys for the same points")
        ax.axvspan(-1, 1, color=PALE, zorder=0, gid="margin")
        fixed_line(ax, [LOWEST_YS, 1, 1, HIGHEST_YS], [1, 1, 0, 0], gid="step")
        label(ax, -2, 1.06, "bounded: α = C")
        label(ax, 1.4, 0.48, "free")
        label(ax, 1.3, -0.14, "non-support: α = 0")
        self._rectangle = Rectangle((1, 0), 0, 0, color=PURPLE, alpha=0.35, lw=0, gid="gap")
        ax.add_artist(self._rectangle)
        self._dots = Dots(ax)
        self._ring = Ring(ax)

    def show(self, ys: Array, alpha_over_C: Array, y: Array, circled: int) -> None:
        visible_ys = ys.clip(LOWEST_YS, HIGHEST_YS)
        positions = np.column_stack([visible_ys, alpha_over_C])
        width = visible_ys[circled] - 1
        height = _step(ys)[circled] - alpha_over_C[circled]

        self._dots.show(positions, y)
        self._ring.show(positions[circled])
        self._rectangle.set_bounds(1, alpha_over_C[circled], width, height)
