"""A weight vector as a linear combination of two feature vectors."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import Boundary, Dots, Tag, label, line
from ...style import BLUE, GREY, INK, ORANGE, PALE
from .common import ORIGIN, perpendicular

WeightVector = Callable[[Array, Array], Array]

Z = np.array([[2.0, 0.5], [1.0, -1.0]])
LABELS = np.array([1, -1])
BARB_LENGTH = 0.22
BARB_ANGLE = np.radians(25)


def combination(weight_vector: WeightVector = learner.weight_vector) -> Panel:
    """w = β₁z₁ + β₂z₂, and the decision boundary of this w."""
    alt = "Multiples of two feature vectors are joined end to end. Their sum is the weight vector."
    return Panel(
        "The weight vector as a linear combination",
        partial(_draw, weight_vector=weight_vector),
        alt=alt,
        beta_1=Slider(0.7, -1, 1, step=0.05, label="β₁"),
        beta_2=Slider(-1.3, -1.5, 1.5, step=0.05, label="β₂"),
    )


def _draw(figure: Figure, weight_vector: WeightVector) -> Update:
    ax = figure.subplots()
    ax.set(xlim=(-4.4, 4.4), ylim=(-2.2, 2.4), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    ax.axhline(0, color=PALE, lw=1.5, zorder=0)
    ax.axvline(0, color=PALE, lw=1.5, zorder=0)
    Dots(ax, 1.5).show(Z, LABELS)
    label(ax, 2.2, 0.4, "z₁", BLUE, weight="bold", size=17)
    label(ax, 1.2, -1.1, "z₂", ORANGE, weight="bold", size=17)
    first_term = _Arrow(ax, BLUE, "β₁z₁", gid="first term")
    second_term = _Arrow(ax, ORANGE, "β₂z₂", gid="second term")
    w_arrow = _Arrow(ax, INK, "their sum w", gid="w")
    w_tag = Tag(ax, "w", INK, (-24, 2))
    boundary = Boundary(ax, GREY, resolution=2, lw=1.5, label="decision boundary")
    figure.legend(loc="outside right center")  # above the moving lines, it would be painted for every frame

    def update(beta_1: float, beta_2: float) -> Readout:
        w = weight_vector(np.array([beta_1, beta_2]), Z)
        corner = beta_1 * Z[0]

        first_term.show(ORIGIN, corner)
        second_term.show(corner, corner + beta_2 * Z[1])
        w_arrow.show(ORIGIN, w)
        w_tag.show(*w)
        boundary.show(partial(learner.score, w, 0))
        return {"w₁": round(float(w[0]), 2), "w₂": round(float(w[1]), 2), "note": "The bias is 0 here."}

    return update


class _Arrow:
    """An arrow in axes with an equal aspect."""

    def __init__(self, ax: Axes, color: str, name: str, gid: str) -> None:
        self._shaft = line(ax, color, lw=3, solid_capstyle="round", label=name, gid=gid)
        self._head = line(ax, color, lw=3, solid_capstyle="round", gid=f"head of {gid}")

    def show(self, start: Array, tip: Array) -> None:
        backwards = start - tip
        barb = backwards * BARB_LENGTH / max(float(np.linalg.norm(backwards)), BARB_LENGTH)
        along = np.cos(BARB_ANGLE) * barb
        across = np.sin(BARB_ANGLE) * perpendicular(barb)
        self._shaft.set_data(np.column_stack([start, tip]))
        self._head.set_data(np.column_stack([tip + along + across, tip, tip + along - across]))
