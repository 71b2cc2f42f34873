"""The log-loss and the histograms of scores, which the pictures of notebook 03 share."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from ...arrays import Array
from ...solvers import logistic
from ...style import BLUE, ORANGE

Platt = Callable[[Array, Array], tuple[float, float]]  # A and B, from the scores and the labels

BAR_OPACITY = 0.45
TALLEST_BAR = 0.42  # less than ½, so that the two histograms never touch
ABOVE_HISTOGRAMS = 1  # the zorder of a fixed curve that is made after the histograms and must cover them


def log_loss(log_odds: Array, y: Array) -> float:
    return logistic(y * log_odds).mean()


def log_loss_text(log_odds: Array, y: Array) -> str:
    return f"{log_loss(log_odds, y):.3f}"


class ScoreHistograms:
    """Two histograms of scores: class −1 is drawn upwards from 0, and class +1 downwards from 1.

    The axis runs from −limit to limit. The first and last bars include all scores beyond it.
    """

    def __init__(self, ax: Axes, limit: float, bins: int = 25) -> None:
        ax.set(xlim=(-limit, limit), ylim=(-0.02, 1.02), yticks=[0, 0.5, 1], xlabel="SVM score s")
        self._edges = np.linspace(-limit, limit, bins + 1)
        self._negative = Polygon(np.zeros((1, 2)), facecolor=ORANGE, lw=0, gid="negative histogram")
        self._positive = Polygon(np.zeros((1, 2)), facecolor=BLUE, lw=0, gid="positive histogram")
        ax.add_artist(self._negative)
        ax.add_artist(self._positive)
        self.fade(1)

    def show(self, scores: Array, y: Array) -> None:
        negative_counts = self._counts(scores[y < 0])
        positive_counts = self._counts(scores[y > 0])
        largest_count = max(negative_counts.max(), positive_counts.max())
        negative_heights = TALLEST_BAR * negative_counts / largest_count
        positive_heights = TALLEST_BAR * positive_counts / largest_count

        self._negative.set_xy(self._outline(negative_heights, base=0))
        self._positive.set_xy(self._outline(-positive_heights, base=1))

    def fade(self, strength: float) -> None:
        """1 is the usual colour, and 0 is invisible."""
        for histogram in (self._negative, self._positive):
            histogram.set_alpha(BAR_OPACITY * strength)

    def _counts(self, scores: Array) -> Array:
        rounded = scores.round(6)  # rounding errors must not divide the scores of exactly ±1 between two bars
        counts, _ = np.histogram(rounded.clip(self._edges[0], self._edges[-1]), self._edges)
        return counts

    def _outline(self, heights: Array, base: float) -> Array:
        """One polygon for all the bars. Each bar has two corners, and both ends lie on the base."""
        corner_heights = np.concatenate([[0], heights.repeat(2), [0]])
        return np.column_stack([self._edges.repeat(2), base + corner_heights])
