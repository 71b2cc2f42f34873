"""A run of coordinate ascent, with the parabola that each step maximizes."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, Panel
from ...marks import label, line
from ...solvers.smo import coordinate_ascent
from ...style import PURPLE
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

ALPHA_OVER_C = np.linspace(-0.8, 1.8, 131)  # the horizontal axis


def one_at_a_time(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """A run of coordinate ascent, with the parabola that each step maximizes."""
    title = "Coordinate ascent, step by step"
    alt = "D is a parabola in the α of the circled point. Its maximum is beyond C, so α is clipped to C."
    return replay_panel(
        title, coordinate_ascent, _ParabolaPicture, X, y, picture_width=5, initial_step=3, alt=alt
    )


class _Parabola(NamedTuple):
    """D as a function of one α, with its slope at the value `start`."""

    start: float
    slope: float
    curvature: float

    def increase(self, alpha: Array) -> Array:
        """How much larger D is at `alpha` than at `start`."""
        change = alpha - self.start
        return self.slope * change - self.curvature * change**2 / 2

    def argmax(self) -> float:
        return self.start + self.slope / max(self.curvature, MIN_CURVATURE)


def _on_graph(parabola: _Parabola, alpha: Array, C: float) -> Array:
    """A row (α/C, height) for each α. The visible part of the parabola has the heights from −1 to 0."""
    visible = parabola.increase(C * ALPHA_OVER_C)
    heights = (parabola.increase(alpha) - visible.max()) / np.ptp(visible)
    return np.column_stack([alpha / C, heights])


class _ParabolaPicture:
    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=ALPHA_OVER_C[[0, -1]], ylim=(-1.1, 0.15), yticks=[])
        ax.set(xlabel="α of the circled point", ylabel="D")
        ax.set_xticks([0, 1], ["0", "C"])
        ax.set_title("D when every other α is fixed")
        ax.axvspan(0, 1, color=PURPLE, alpha=0.1, lw=0, zorder=0, gid="feasible")
        label(ax, 0.5, -1.05, "feasible", PURPLE, ha="center")
        self._curve = line(ax, gid="parabola")
        self._marks = StepMarks(ax)
        legend_on_the_right(ax)

    def circled_rows(self, step: Step) -> list[int]:
        return list(step.after.moved)

    def show(self, step: Step) -> dict[str, object]:
        before, after, K, y, C = step
        if not after.moved:
            self._curve.set_data([], [])
            self._marks.hide()
            return {"note": START_NOTE}

        (n,) = after.moved
        old = before.alpha[n]
        new = after.alpha[n]
        parabola = _Parabola(start=old, slope=1 - y[n] * before.wz[n], curvature=K[n, n])
        unclipped = parabola.argmax()
        curve = _on_graph(parabola, C * ALPHA_OVER_C, C)
        path = _on_graph(parabola, np.linspace(old, new, 30), C)
        maximum = _on_graph(parabola, np.array([unclipped]), C)

        self._curve.set_data(curve.T)
        self._marks.show(path, maximum)

        if 0 <= unclipped <= C:
            note = "The maximum of the parabola is feasible, so this step is not clipped."
        else:
            note = f"Clipped: the maximum of the parabola is not feasible, so α stops at {bound_name(new)}."
        return {"α": describe_change(old, new), "note": note}
