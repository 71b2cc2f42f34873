"""The score that minimizes the expected loss, for every true probability."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...learner import Curve
from ...live import Panel
from ...marks import label
from ...style import GREEN, INK

PROBABILITIES = np.linspace(0.02, 0.98, 97)


def optimal_scores(log_odds: Curve = learner.log_odds) -> Panel:
    """The optimal score against p: `log_odds(p)` for the logistic loss, and ±1 for the hinge loss."""
    alt = (
        "The optimal score of the logistic loss rises smoothly with the true probability. That of the hinge "
        "loss is −1 below one half, and +1 above it."
    )
    return Panel("The optimal score for every probability", partial(_draw, log_odds=log_odds), alt=alt)


def _draw(figure: Figure, log_odds: Curve) -> None:
    ax = figure.subplots()
    ax.set(xlim=(0, 1), ylim=(-4, 4), yticks=[-4, -1, 0, 1, 4], xticks=[0, 0.25, 0.5, 0.75, 1])
    ax.set(xlabel="true probability p", ylabel="optimal score")
    ax.plot([0, 0.5, 0.5, 1], [-1, -1, 1, 1], color=INK, lw=3, gid="hinge")
    ax.plot(PROBABILITIES, log_odds(PROBABILITIES), "--", color=GREEN, lw=3, gid="logistic")
    label(ax, 0.51, -1.1, "hinge loss: only the scores −1 and 1", weight="bold")
    label(ax, 0.89, 2.9, "logistic loss: a different score for each p", GREEN, weight="bold", ha="right")
