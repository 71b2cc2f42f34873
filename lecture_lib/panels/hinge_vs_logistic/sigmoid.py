"""The sigmoid function, which divides the probability 1 between the two labels."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...learner import Curve
from ...live import Panel, Readout, Slider, Update
from ...marks import fixed_line, label, line
from ...style import BLUE, GREEN, GREY, ORANGE

SCORES = np.linspace(-6.3, 6.3, 127)


def sigmoid(theta: Curve = learner.theta) -> Panel:
    """The graph of `theta`, and the probabilities of both labels at one score."""
    alt = "The sigmoid function rises from 0 to 1 in the shape of an S, and equals one half at the score 0."
    s = Slider(1.0, -6, 6, step=0.1, label="score s")
    return Panel("The sigmoid function", partial(_draw, theta=theta), alt=alt, s=s)


def _draw(figure: Figure, theta: Curve) -> Update:
    ax = figure.subplots()
    ax.set(xlim=SCORES[[0, -1]], ylim=(0, 1.02), yticks=[0, 0.5, 1], xlabel="score s", ylabel="probability")
    fixed_line(ax, SCORES[[0, -1]], [1, 1], GREY, lw=1, linestyle=":")
    fixed_line(ax, SCORES, theta(SCORES), GREEN, lw=3.5, gid="sigmoid")
    label(ax, -1.2, 0.33, "θ(s)", GREEN, weight="bold", size=18, ha="right")
    label(ax, -5.6, 0.8, "above the curve: P(y = −1)", ORANGE, weight="bold")
    label(ax, 5.6, 0.15, "below the curve: P(y = +1)", BLUE, weight="bold", ha="right")
    positive = line(ax, BLUE, lw=7, solid_capstyle="butt", gid="positive")
    negative = line(ax, ORANGE, lw=7, solid_capstyle="butt", gid="negative")

    def update(s: float) -> Readout:
        (probability,) = theta(np.array([s]))
        positive.set_data([s, s], [0, probability])
        negative.set_data([s, s], [probability, 1])
        return {"P(y = +1) = θ(s)": f"{probability:.3f}", "P(y = −1) = 1 − θ(s)": f"{1 - probability:.3f}"}

    return update
