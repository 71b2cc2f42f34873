"""The expected loss when P(y = +1) = p, and the score that minimizes it.

This panel uses only public names, so you can copy this file into a notebook and change it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib import Panel, Slider

Array = np.ndarray
Loss = Callable[[Array], Array]

INK = "C0"
GREEN = "C1"
SCORE_RANGE = -4.2, 4.2
SCORE_GRID = np.linspace(*SCORE_RANGE, 169)
DECIMALS = 9  # rounding to this many makes both optimal scores exactly 0 at p = 0.5


def _hinge(ys: Array) -> Array:
    return np.maximum(1 - ys, 0)


def _logistic(ys: Array) -> Array:
    return np.logaddexp(0, -ys)


def expected_loss(hinge: Loss = _hinge, logistic: Loss = _logistic) -> Panel:
    """The expected loss against the score when P(y = +1) = p, and the score that minimizes it."""
    alt = "The expected hinge loss and the expected logistic loss against the score, with their minima."
    p = Slider(0.6, 0.02, 0.98, step=0.01, label="true probability p")
    draw = partial(_draw, hinge=hinge, logistic=logistic)
    return Panel("The expected loss and the optimal score", draw, alt=alt, p=p)


def _draw(figure: Figure, hinge: Loss, logistic: Loss) -> Callable[..., Any]:
    ax = figure.subplots()
    ax.set(xlim=SCORE_RANGE, ylim=(-0.1, 2.5), xlabel="score s", ylabel="expected loss")
    hinge_curve = _ExpectedLoss(ax, hinge, "hinge loss", INK, linestyle="-", marker="D")
    logistic_curve = _ExpectedLoss(ax, logistic, "logistic loss", GREEN, linestyle="--", marker="o")
    figure.legend(loc="outside upper center", ncols=2, handlelength=4)

    def update(p: float) -> Any:
        hinge_score = np.sign(round(2 * p - 1, DECIMALS))
        logistic_score = np.log(p / (1 - p)).round(DECIMALS)

        hinge_curve.show(p, hinge_score)
        logistic_curve.show(p, logistic_score)
        return {
            "optimal s for the hinge loss": "any from −1 to 1" if hinge_score == 0 else hinge_score,
            "for the logistic loss": logistic_score,
            "note": "A marker shows the minimum of each curve.",
        }

    return update


def _expectation(loss: Loss, s: Array, p: float) -> Array:
    """The label is +1 with the probability p, and −1 otherwise."""
    return p * loss(s) + (1 - p) * loss(-s)


class _ExpectedLoss:
    """The curve of one expected loss, with a marker at its minimum."""

    def __init__(self, ax: Axes, loss: Loss, name: str, color: str, linestyle: str, marker: str) -> None:
        self._loss = loss
        (self._curve,) = ax.plot([], [], color=color, linestyle=linestyle, label=name, gid=name)
        (self._minimum,) = ax.plot([], [], color=color, marker=marker, ms=12, gid=f"{name} minimum")

    def show(self, p: float, optimal_score: float) -> None:
        s = np.array([optimal_score])
        self._curve.set_data(SCORE_GRID, _expectation(self._loss, SCORE_GRID, p))
        self._minimum.set_data(s, _expectation(self._loss, s, p))
