"""A reliability diagram for each model, with the range that chance allows."""

from functools import partial
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.special import bdtr as binomial_cdf

from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import BEHIND, Segments, line, reliability_axes
from ...style import GREEN, GREY, INK, PURPLE
from .common import Predictions, Probabilities, checked_predictions

COLORS = GREY, INK, GREEN, PURPLE
MOST_GROUPS = 26
UNDER_THE_DIAGONAL = BEHIND - 0.05  # a zorder
NOTE = "These numbers count the solid dots, which lie outside their grey bars."


def honest_probabilities(p: Probabilities = None, y: ArrayLike | None = None) -> Panel:
    """A reliability diagram for each model, with the range that is expected for a calibrated model."""
    predictions = checked_predictions(p, y)
    rows = len(predictions.y)
    default_groups = int(np.clip(rows // 10, 2, 10))  # at least ten rows in a group, where possible
    return Panel(
        "Reliability diagrams on the test set",
        partial(_draw, predictions),
        alt="For each model, the fraction of positive rows in each group against its mean predicted "
        "probability.",
        groups=Slider(default_groups, 2, min(MOST_GROUPS, rows), step=1, label="number of dots"),
    )


def _draw(predictions: Predictions, figure: Figure) -> Update:
    names, P, y = predictions
    axes = figure.subplots(1, len(names))
    diagrams = [_Diagram(ax, name, color) for ax, name, color in zip(axes, names, cycle(COLORS))]

    def update(groups: int) -> Readout:
        counts = {}
        for name, p, diagram in zip(names, P, diagrams, strict=True):
            sizes, predicted, observed = equal_groups(p, y, groups)
            low, high = calibrated_range(sizes, predicted)
            outside = (observed < low) | (observed > high)

            diagram.bars.show(np.column_stack([predicted, low]), np.column_stack([predicted, high]))
            diagram.curve.set_data(predicted, observed)
            diagram.solid_dots.set_data(predicted[outside], observed[outside])
            counts[name] = f"{outside.sum()} of {len(sizes)}"
        return counts | {"note": NOTE}

    return update


class _Diagram:
    """The marks of one model."""

    def __init__(self, ax: Axes, name: str, color: str) -> None:
        reliability_axes(ax)
        ax.set_xlabel("predicted g")
        ax.set_title(name, color=color, weight="bold", parse_math=False)
        ax.label_outer()
        ax.tick_params(labelleft=True)  # a phone shows the diagrams below each other
        self.bars = Segments(
            ax, "#CBD2DA", lw=8, solid_capstyle="butt", zorder=UNDER_THE_DIAGONAL, gid="range"
        )
        self.curve = line(ax, color, marker="o", ms=8, lw=1.5, mfc="white", mew=1.5, gid="reliability")
        self.solid_dots = line(ax, color, marker="o", ms=10, linestyle="", gid="outside")


class Groups(NamedTuple):
    sizes: Array
    predicted: Array  # the mean probability in each group
    observed: Array  # the fraction of positive rows in each group


def equal_groups(p: Array, y: Array, groups: int) -> Groups:
    """Sort the rows by p, and divide them into groups whose sizes differ by at most 1.

    Rows with equal p are put in a random order, so they may be in different groups.
    """
    rows = len(p)
    shuffled = np.random.default_rng(0).permutation(rows)
    order = shuffled[np.argsort(p[shuffled], kind="stable")]
    group_of_row = np.arange(rows) * min(groups, rows) // rows
    sizes = np.bincount(group_of_row).astype(float)
    predicted = np.bincount(group_of_row, weights=p[order]) / sizes
    observed = np.bincount(group_of_row, weights=y[order] > 0) / sizes
    return Groups(sizes, predicted, observed)


def calibrated_range(sizes: Array, predicted: Array) -> tuple[Array, Array]:
    """For each group, the 2.5% and 97.5% quantiles of its fraction of positives under the binomial law."""
    trials = sizes[:, None].astype(int)
    positives = np.minimum(np.arange(sizes.max()), trials)  # a row of possible counts for each group
    cumulative = binomial_cdf(positives, trials, predicted[:, None])
    # The counts start at 0, so a quantile equals the number of counts that lie below it.
    lowest_count = (cumulative < 0.025).sum(axis=1)
    highest_count = (cumulative < 0.975).sum(axis=1)
    return lowest_count / sizes, highest_count / sizes
