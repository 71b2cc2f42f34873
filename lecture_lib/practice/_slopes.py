"""The task "differentiate the loss". A wrong answer is drawn beside the finite differences of the loss."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ..arrays import Array
from ..feedback import Exercise, Function, as_floats, outcome_of
from ..learner import Curve
from ..live import Panel
from ..style import INK, PURPLE

YS = np.linspace(-2.99, 2.99, 300)  # none is at the corner of the hinge loss
H = 1e-3
VISIBLE = 0.02  # a smaller difference between two slopes does not show in the picture
TITLE = "Your slope and the finite differences"
ALT = "The graph of the loss, and its finite differences as dots. The curve of your function misses the dots."


@dataclass(repr=False)
class SlopeExercise(Exercise):
    """An exercise whose function is the derivative of `loss`."""

    loss: Curve = field(kw_only=True)

    def _picture_of_wrong(self, function: Function) -> Panel | None:
        slopes = as_floats(outcome_of(function, (YS,)).result) if callable(function) else None
        if slopes is None or slopes.shape != YS.shape or not np.isfinite(slopes).all():
            return None
        differences = (self.loss(YS + H) - self.loss(YS - H)) / (2 * H)
        if np.abs(slopes - differences).max() < VISIBLE:
            return None
        return Panel(TITLE, partial(_draw, loss=self.loss, differences=differences, slopes=slopes), alt=ALT)


def _draw(figure: Figure, loss: Curve, differences: Array, slopes: Array) -> None:
    left, right = figure.subplots(1, 2)
    left.set(title="The loss ℓ", xlabel="ys", ylabel="loss")
    left.plot(YS, loss(YS), color=INK, gid="loss")

    lowest = np.clip(slopes.min(), -4, -1)  # a huge wrong slope must not flatten the dots
    highest = np.clip(slopes.max(), 0, 4)
    right.set(title="Its slope", xlabel="ys", ylabel="slope", ylim=(lowest - 0.3, highest + 0.3))
    name = f"finite differences (ℓ(ys + h) − ℓ(ys − h)) / (2h), with h = {H}"
    right.plot(YS[5::10], differences[5::10], "o", color=INK, label=name, gid="finite differences")
    right.plot(YS, slopes, color=PURPLE, label="your function", gid="slope")
    figure.legend(loc="outside lower center", ncols=2)
