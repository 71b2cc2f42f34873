"""A run of SMO, with each step drawn in the box of its two dual variables."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, Panel
from ...marks import Bands, Grid, line
from ...solvers.smo import PairUpdate, pair_update, smo
from ...style import INK
from .common import (
    MIN_CURVATURE,
    START_NOTE,
    Step,
    StepMarks,
    bound_name,
    describe_change,
    legend_on_the_right,
    replay_panel,
)

ALPHA_OVER_C = np.linspace(-0.35, 1.35, 36)  # the grid along both axes
SHADES = 8
DARKENING = np.array([0.05, 0.044, 0.036])  # of red, green and blue, from one shade to the next
BLANK = Grid(ALPHA_OVER_C, ALPHA_OVER_C, np.zeros((len(ALPHA_OVER_C), len(ALPHA_OVER_C))))  # all white


def two_at_a_time(
    X: Features | None = None, y: ArrayLike | None = None, update: PairUpdate = pair_update, start_at: int = 8
) -> Panel:
    """A run of SMO, with each step drawn in the box of its two dual variables."""
    alt = (
        "Two points are circled. On a contour map of D, their two dual variables move along a diagonal "
        "line. They stop at the maximum on that line, or at the edge of the square box."
    )

    def guarded(a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float) -> Any:
        """The reader can drag two points onto each other, and `update` may divide by the curvature."""
        return update(a_i, a_j, y_i, y_j, slope, max(eta, MIN_CURVATURE), C)

    solver = partial(smo, update=guarded)
    return replay_panel(
        "SMO, step by step", solver, _BoxPicture, X, y, picture_width=4, initial_step=start_at, alt=alt
    )


class _Quadratic(NamedTuple):
    """D as a function of (αᵢ, αⱼ), with its gradient at the point `start`. Its Hessian is −Q."""

    start: Array
    gradient: Array
    Q: Array

    def increase(self, alpha: Array) -> Array:
        """How much larger D is at `alpha` than at `start`. The last axis of `alpha` holds the pair."""
        change = alpha - self.start
        return change @ self.gradient - ((change @ self.Q) * change).sum(axis=-1) / 2

    def argmax_along(self, direction: Array) -> Array:
        slope = self.gradient @ direction
        curvature = float(direction @ self.Q @ direction)
        return self.start + direction * slope / max(curvature, MIN_CURVATURE)


def _dual_of_pair(step: Step, pair: list[int]) -> _Quadratic:
    y = step.y[pair]
    gradient = 1 - y * step.before.wz[pair]
    Q = np.outer(y, y) * step.K[np.ix_(pair, pair)]
    return _Quadratic(step.before.alpha[pair], gradient, Q)


def _scaled_heights(dual: _Quadratic, C: float) -> Grid:
    """D across the picture, scaled to run from 0 to 1."""
    alpha = C * np.stack(np.meshgrid(ALPHA_OVER_C, ALPHA_OVER_C), axis=-1)
    increase = dual.increase(alpha)
    return Grid(ALPHA_OVER_C, ALPHA_OVER_C, (increase - increase.min()) / np.ptp(increase))


def _clipping_note(new: Array, C: float) -> str:
    reached = [
        f"{name} reaches {bound_name(alpha)}"
        for name, alpha in zip(("αᵢ", "αⱼ"), new, strict=True)
        if alpha in (0, C)
    ]
    if not reached:
        return "The maximum on the constraint line is inside the box, so this step is not clipped."
    return f"Clipped: the maximum on the line is outside the box. The step ends when {' and '.join(reached)}."


def _contour_map(ax: Axes) -> Bands:
    """Shades for heights from 0 to 1."""
    even_levels = np.linspace(0, 1, SHADES + 1)[1:-1]
    inner_levels = even_levels**0.4  # closer together near the maximum, where D is flat
    fills = [1 - shade * DARKENING for shade in range(SHADES)]
    return Bands(ax, [-1, *inner_levels, 2], fills, gid="dual objective")


class _BoxPicture:
    def __init__(self, ax: Axes) -> None:
        limits = ALPHA_OVER_C[[0, -1]] + [-0.01, 0]  # the shading must not cover the two axes
        ax.set(xlim=limits, ylim=limits, aspect="equal", title="D (darker is larger)")
        for axis, name in ((ax.xaxis, "i"), (ax.yaxis, "j")):
            axis.set_ticks([0, 1], ["0", "C"])
            axis.set_label_text(rf"$\alpha_{name}$", fontsize=19)
        self._contours = _contour_map(ax)
        ax.add_artist(Rectangle((0, 0), 1, 1, fill=False, edgecolor=INK, lw=2, gid="box"))
        self._constraint_line = line(
            ax, lw=1.5, linestyle="--", label="constraint\nline", gid="constraint line"
        )
        self._marks = StepMarks(ax)
        legend_on_the_right(ax)

    def circled_rows(self, step: Step) -> list[int]:
        return list(step.after.moved)

    def show(self, step: Step) -> dict[str, object]:
        if not step.after.moved:
            self._contours.show(BLANK)
            self._constraint_line.set_data([], [])
            self._marks.hide()
            return {"note": START_NOTE}

        C = step.C
        pair = list(step.after.moved)
        old = step.before.alpha[pair]
        new = step.after.alpha[pair]
        dual = _dual_of_pair(step, pair)
        direction = step.y[pair] * [1, -1]  # (yᵢ, −yⱼ) leaves Σ αy unchanged
        unclipped = dual.argmax_along(direction)
        line_ends = old / C + np.outer([-2, 2], direction)  # both lie outside the picture

        self._contours.show(_scaled_heights(dual, C))
        self._constraint_line.set_data(line_ends.T)
        self._marks.show(np.array([old, new]) / C, unclipped / C)

        return {
            "αᵢ": describe_change(old[0], new[0]),
            "αⱼ": describe_change(old[1], new[1]),
            "note": _clipping_note(new, C),
        }
