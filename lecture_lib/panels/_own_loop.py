"""The linear model from the reader's own training loop, on top of the model from the library."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from .. import learner
from ..arrays import Array
from ..learner import Curve
from ..live import LogSlider, Panel, Readout, Update
from ..marks import Boundary, Dots, line
from ..solvers import Fit
from ._datasets import points_from

Train = Callable[..., Any]
Solver = Callable[[Array, Array, float], Fit]  # from X, y and C

LIBRARY_COLOR = "#C3CBD5"
DIVERGED = 1e3  # no optimal weight is nearly this large
TOO_FEW = (
    "The loop has diverged: its learning rate is too large for so few points. Add points, or increase C."
)


def own_loop_panel(title: str, train: Train, slope: Curve, solver: Solver, **style: Any) -> Panel:
    """`style` is that of the reader's decision boundary."""
    alt = "The decision boundary from your loop lies on that from the library, and their w and b agree."
    draw = partial(_draw, train=train, slope=slope, solver=solver, style=style)
    C = LogSlider(0.5, 0.1, 10, twin=("λ = 1/(2C)", 0.5))
    return Panel(title, draw, alt=alt, points=points_from(("clouds",)), C=C)


def _draw(figure: Figure, train: Train, slope: Curve, solver: Solver, style: dict[str, Any]) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    left.set_title("The two decision boundaries")
    library_boundary = Boundary(left, LIBRARY_COLOR, lw=11, zorder=2, label="the library", gid="library")
    own_boundary = Boundary(left, resolution=2, label="your loop", gid="own", **style)
    dots = Dots(left)
    figure.legend(loc="outside upper center", ncols=2)

    right.set(xlim=(-0.5, 2.5), ylim=(-1, 4.2), title="Their parameters")
    right.set_xticks([0, 1, 2], ["w₁", "w₂", "b"])
    right.axhline(0, color=LIBRARY_COLOR, lw=1, zorder=0)
    library_dots = line(right, LIBRARY_COLOR, linestyle="", marker="o", ms=24, clip_on=False, gid="library")
    own_dots = line(right, style["color"], linestyle="", marker="o", ms=9, clip_on=False, gid="own")

    def update(C: float, X: Array, y: Array) -> Readout:
        library = solver(X, y, C)
        with np.errstate(all="ignore"):
            w, b = train(X, y, 1 / (2 * C), slope)
        own = np.append(w, b)
        exact = np.append(library.w, library.b)

        dots.show(X, y)
        library_boundary.show(library)
        library_dots.set_data([0, 1, 2], exact.clip(*right.get_ylim()))
        if not np.all(np.abs(own) < DIVERGED):
            own_boundary.hide()
            own_dots.set_data([], [])
            return TOO_FEW
        own_boundary.show(partial(learner.score, w, b))
        own_dots.set_data([0, 1, 2], own.clip(*right.get_ylim()))
        return {"w₁, w₂, b from your loop": _as_text(own), "from the library": _as_text(exact)}

    return update


def _as_text(parameters: Array) -> str:
    return ", ".join(f"{value:z.2f}" for value in parameters).replace("-", "−")
