"""Confidence intervals for the test log-loss of each model, and for each paired difference."""

from functools import partial
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import BEHIND, Segments, line
from ...style import GREEN, GREY, INK
from .common import Predictions, Probabilities, checked_predictions, name_rows

SMALLEST_PROBABILITY = 1e-15  # it keeps the logarithm finite
SHORTEST_AXIS = 1e-3  # identical models have only differences of 0, and their axis still needs a length
LOWEST = "lowest test log-loss"
SIGNIFICANT = "significant differences"


def real_differences(p: Probabilities = None, y: ArrayLike | None = None) -> Panel:
    """Each model's log-loss and each paired difference, with two standard errors, on more or fewer rows."""
    predictions = checked_predictions(p, y)
    all_rows = len(predictions.y)
    fewest_rows = min(20, all_rows // 2)
    return Panel(
        "Confidence intervals for the test log-loss",
        partial(_draw, predictions, fewest_rows),
        alt="Confidence intervals for the test log-loss of each model, and for the difference of each pair.",
        rows=Slider(all_rows, fewest_rows, all_rows, step=1, label="test rows used"),
    )


def _draw(predictions: Predictions, fewest_rows: int, figure: Figure) -> Update:
    names = predictions.names
    losses = _shuffled_losses(predictions)
    pairs = list(combinations(range(len(names)), 2))
    differences = np.array([losses[i] - losses[j] for i, j in pairs])
    _, highest_loss = _axis_limits(losses, fewest_rows)

    left, right = figure.subplots(1, 2, width_ratios=[4, 6])
    name_rows(left, names)
    left.set(xlim=(0, highest_loss), xlabel="test log-loss", title="Each model (lower is better)")
    left.xaxis.set_major_locator(MaxNLocator(4))
    loss_intervals = _Intervals(left, INK, fill=INK, gid="loss")

    name_rows(right, [f"{names[i]} − {names[j]}" for i, j in pairs])
    right.set_xlim(*_axis_limits(differences, fewest_rows))
    right.set(xlabel="difference in test log-loss", title="Paired differences")
    right.xaxis.set_major_locator(MaxNLocator(4))
    right.axvline(0, color=INK, lw=1.2, zorder=BEHIND, gid="zero")
    significant_intervals = _Intervals(right, GREEN, fill=GREEN, gid="significant")
    other_intervals = _Intervals(right, GREY, fill="white", gid="not significant")

    def update(rows: int) -> Readout:
        mean_losses, loss_errors = _means_and_errors(losses[:, :rows])
        mean_differences, difference_errors = _means_and_errors(differences[:, :rows])
        significant = np.abs(mean_differences) > difference_errors

        loss_intervals.show(mean_losses, loss_errors, shown=np.full(len(names), True))
        significant_intervals.show(mean_differences, difference_errors, shown=significant)
        other_intervals.show(mean_differences, difference_errors, shown=~significant)
        return {
            LOWEST: names[mean_losses.argmin()],
            SIGNIFICANT: f"{significant.sum()} of {len(pairs)}",
            "note": "Each bar shows ± 2 standard errors. A hollow dot means that the bar contains 0.",
        }

    return update


def _shuffled_losses(predictions: Predictions) -> Array:
    """Each model's loss on each test row. The order is random, because a file may be sorted by class."""
    _, P, y = predictions
    probability_of_label = np.where(y > 0, P, 1 - P)
    losses = -np.log(probability_of_label.clip(min=SMALLEST_PROBABILITY))
    order = np.random.default_rng(0).permutation(len(y))
    return losses[:, order]


def _means_and_errors(values: Array) -> tuple[Array, Array]:
    """The mean of each row, and twice the standard error of that mean."""
    standard_errors = values.std(axis=1, ddof=1) / np.sqrt(values.shape[1])
    return values.mean(axis=1), 2 * standard_errors


def _axis_limits(values: Array, fewest_rows: int) -> tuple[float, float]:
    """Limits that include 0, the intervals for all the rows, and the means wherever the slider is."""
    means, errors = _means_and_errors(values)
    row_counts = np.arange(1, values.shape[1] + 1)
    running_means = values.cumsum(axis=1) / row_counts
    possible_means = running_means[:, row_counts >= fewest_rows]
    low = min(0, (means - 2 * errors).min(), possible_means.min())  # fewer rows give longer bars
    high = max(SHORTEST_AXIS, (means + 2 * errors).max(), possible_means.max())
    padding = (high - low) / 10
    return low - padding, high + padding


class _Intervals:
    """Horizontal bars, each with a dot in its middle. Interval number k lies at the height k."""

    def __init__(self, ax: Axes, color: str, fill: str, gid: str) -> None:
        self._bars = Segments(ax, color, lw=3, gid=f"{gid} bars")
        self._dots = line(ax, color, linestyle="", marker="o", ms=11, mfc=fill, mew=2, gid=f"{gid} dots")

    def show(self, means: Array, errors: Array, shown: np.ndarray) -> None:
        heights = np.arange(len(means))
        starts = np.column_stack([means - errors, heights])
        ends = np.column_stack([means + errors, heights])
        self._bars.show(starts[shown], ends[shown])
        self._dots.set_data(means[shown], heights[shown])
