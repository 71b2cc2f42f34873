"""The 0/1, hinge and logistic losses, and their derivatives."""

from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...learner import Curve
from ...live import Choice, Panel, Readout, Slider, Update
from ...marks import fixed_line, label, line
from ...solvers import theta, zero_one
from ...style import GREEN, GREY, INK, PURPLE

YS_GRID = np.linspace(-3, 3, 121)
YS_AXIS_NAME = "← misclassified      ys      correctly classified →"
YS_WITH_LOSS_1 = -np.log(np.e - 1)  # the solution of ln(1 + exp(−ys)) = 1
CORNER_NOTE = "At ys = 1 the hinge loss has no derivative. Every slope from −1 to 0 is a subgradient."


class _LogisticLoss(NamedTuple):
    """The logistic loss with one base of the logarithm."""

    name: str
    base: float
    ys_below_zero_one: Array  # where this loss is below the 0/1 loss
    note: str

    def derivative_size(self, ys: Array) -> Array:
        return theta(-ys) / np.log(self.base)


LOGISTIC_LOSSES = {
    "log₂": _LogisticLoss(
        name="scaled logistic",
        base=2,
        ys_below_zero_one=np.empty(0),
        note="Scaling divides the loss and its slope by ln 2, so the size of the slope approaches 1.44.",
    ),
    "ln": _LogisticLoss(
        name="logistic",
        base=np.e,
        ys_below_zero_one=np.linspace(YS_WITH_LOSS_1, 0, 12),
        note=(
            f"Thick segment: from ys = −{-YS_WITH_LOSS_1:.3f} to 0, this loss is below the 0/1 loss. "
            "The size of its slope stays below 1."
        ),
    ),
}


def three_losses(hinge: Curve = learner.hinge, logistic: Curve = learner.logistic) -> Panel:
    """The 0/1, hinge and logistic losses, and the size of the derivative of each, against ys."""
    alt = (
        "The hinge loss and the scaled logistic loss are never below the 0/1 loss. The size of the "
        "derivative jumps from 1 to 0 at ys = 1 for the hinge loss, and decreases smoothly for the other."
    )
    ys = Slider(-1.0, -2.6, 3, step=0.05)
    draw = partial(_draw, hinge=hinge, logistic=logistic)
    return Panel("Three loss functions", draw, alt=alt, ys=ys, logarithm=Choice(list(LOGISTIC_LOSSES)))


def _draw(figure: Figure, hinge: Curve, logistic: Curve) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    _draw_fixed_losses(left, hinge)
    _draw_fixed_derivatives(right)
    loss_curve = line(left, GREEN, linestyle="--", gid="logistic")
    derivative_curve = line(right, GREEN, linestyle="--", gid="logistic")
    thick_segment = line(left, PURPLE, lw=7, solid_capstyle="butt", gid="below the 0/1 loss")
    names = [
        ax.text(3, height, "", color=GREEN, weight="bold", ha="right", gid="logistic name")
        for ax, height in ((left, 0.5), (right, 0.33))
    ]
    loss_dots = _DotsOnCurves(left)
    derivative_dots = _DotsOnCurves(right)

    def update(ys: float, logarithm: str) -> Readout:
        chosen = LOGISTIC_LOSSES[logarithm]

        def loss(values: Array) -> Array:
            return logistic(values) / np.log(chosen.base)

        point = np.array([ys])
        (zero_one_loss,) = zero_one(point)
        (hinge_loss,) = hinge(point)
        (logistic_loss,) = loss(point)
        at_corner = np.isclose(ys, 1)
        hinge_derivative_size = np.nan if at_corner else float(ys < 1)  # NaN hides the dot
        (logistic_derivative_size,) = chosen.derivative_size(point)

        loss_curve.set_data(YS_GRID, loss(YS_GRID))
        derivative_curve.set_data(YS_GRID, chosen.derivative_size(YS_GRID))
        thick_segment.set_data(chosen.ys_below_zero_one, loss(chosen.ys_below_zero_one))
        for name in names:
            name.set_text(chosen.name.replace(" ", "\n"))
        loss_dots.show(ys, zero_one_loss, hinge_loss, logistic_loss)
        derivative_dots.show(ys, 0, hinge_derivative_size, logistic_derivative_size)
        return {
            "0/1 loss": zero_one_loss,
            "hinge loss": hinge_loss,
            f"{chosen.name} loss": logistic_loss,
            "note": CORNER_NOTE if at_corner else chosen.note,
        }

    return update


def _draw_fixed_losses(ax: Axes, hinge: Curve) -> None:
    ax.set(xlim=(-3, 3), ylim=(-0.15, 4), yticks=range(5), xlabel=YS_AXIS_NAME, ylabel="loss")
    ax.set_title("The loss of one point")
    fixed_line(ax, [-3, 0, 0, 3], [1, 1, 0, 0], GREY, lw=4, gid="0/1")
    fixed_line(ax, YS_GRID, hinge(YS_GRID), gid="hinge")
    label(ax, -2.9, 0.65, "0/1", GREY, weight="bold")
    label(ax, -0.6, 1.8, "hinge", weight="bold")


def _draw_fixed_derivatives(ax: Axes) -> None:
    ax.set(xlim=(-3, 3), ylim=(-0.06, 1.6), yticks=[0, 0.5, 1, 1.5])
    ax.set(xlabel=YS_AXIS_NAME, ylabel="size of the slope")
    ax.set_title("The size of the slope of the loss")
    fixed_line(ax, [-3, 3], [0, 0], GREY, lw=4, gid="0/1")
    fixed_line(ax, [-3, 1, 1, 3], [1, 1, 0, 0], gid="hinge")
    label(ax, -2.9, 0.07, "0/1", GREY, weight="bold")
    label(ax, 0.1, 1.06, "hinge", weight="bold")


class _DotsOnCurves:
    """One dot for each loss. Their sizes differ, so that all stay visible where the curves meet."""

    def __init__(self, ax: Axes) -> None:
        self._zero_one = line(ax, GREY, marker="o", ms=15, clip_on=False, gid="0/1 dot")
        self._hinge = line(ax, INK, marker="o", ms=13, clip_on=False, gid="hinge dot")
        self._logistic = line(ax, GREEN, marker="o", ms=10, clip_on=False, gid="logistic dot")

    def show(self, ys: float, zero_one_height: float, hinge_height: float, logistic_height: float) -> None:
        self._zero_one.set_data([ys], [zero_one_height])
        self._hinge.set_data([ys], [hinge_height])
        self._logistic.set_data([ys], [logistic_height])
