"""The decision threshold that minimizes the expected cost, and the cost of each model's errors."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from scipy.special import logit

from ...arrays import Array
from ...live import Choice, LogSlider, Panel, Readout, Update, as_text
from ...marks import BEHIND, Dots, Segments, label, line
from ...style import BLUE, GREY, ORANGE
from .common import Predictions, Probabilities, checked_predictions, name_rows

AXIS_END = 0.002  # a probability that is closer to 0 or 1 is drawn at the end of the log-odds axis
LONGEST_NAME = 24  # in characters
FALSE_NEGATIVES = "false negatives"
FALSE_POSITIVES = "false positives"
TOTAL_COST = "total cost"


def cost_of_mistakes(
    p: Probabilities = None,
    y: ArrayLike | None = None,
    class_names: Sequence[str] = ("negative", "positive"),
    miss: float = 10,
) -> Panel:
    """The test rows on both sides of the threshold 1/(1 + miss), and the cost of each model's errors.

    `miss` is the cost of a false negative. A false positive has the cost 1.
    """
    predictions = checked_predictions(p, y)
    if not 0 < miss < np.inf:
        raise ValueError(f"miss is the cost of a false negative, so it must be above 0, not {miss!r}.")
    first_name, *other_names = predictions.names
    return Panel(
        "The decision threshold and the cost of errors",
        partial(_draw, predictions, class_names),
        alt="On the left, the test rows by predicted probability, with a vertical line at the threshold. "
        "On the right, the cost of the errors of each model.",
        miss=LogSlider(miss, min(0.01, miss), max(100, miss), label="cost c of a false negative"),
        model=Choice([*other_names, first_name]),  # start with a model that was fitted to give probabilities
    )


def _draw(predictions: Predictions, class_names: Sequence[str], figure: Figure) -> Update:
    names, P, y = predictions
    log_odds = logit(P.clip(AXIS_END, 1 - AXIS_END))
    jitter = np.random.default_rng(0).uniform(-0.33, 0.2, len(y))  # it keeps the dots from hiding each other
    heights = y / 2 + jitter

    left, right = figure.subplots(1, 2, width_ratios=[7, 4])
    _draw_probability_axes(left, class_names)
    correct_dots = Dots(left, scale=0.6, alpha=0.35, mew=0, gid="correct")
    error_dots = Dots(left, gid="errors")
    threshold_line = line(left, zorder=5, gid="threshold")
    cost_bars = _CostBars(right, names)

    def update(miss: float, model: str) -> Readout:
        threshold = 1 / (1 + miss)
        predicted = np.where(threshold < P, 1, -1)
        errors = predicted != y
        false_negatives = errors[:, y > 0].sum(axis=1)
        false_positives = errors[:, y < 0].sum(axis=1)
        total_costs = miss * false_negatives + false_positives
        baseline_class, baseline_cost = _baseline(y, miss)

        chosen = names.index(model)
        places = np.column_stack([log_odds[chosen], heights])
        wrong = errors[chosen]
        correct_dots.show(places[~wrong], y[~wrong])
        error_dots.show(places[wrong], y[wrong])
        threshold_line.set_data(logit([threshold, threshold]), [-1, 1])
        cost_bars.show(miss * false_negatives / baseline_cost, total_costs / baseline_cost)
        return {
            "threshold": threshold,
            FALSE_NEGATIVES: false_negatives[chosen],
            FALSE_POSITIVES: false_positives[chosen],
            TOTAL_COST: float(total_costs[chosen]),
            "note": f"The baseline predicts {baseline_class} for every row. "
            f"Its total cost is {as_text(baseline_cost)}.",
        }

    return update


def _baseline(y: Array, miss: float) -> tuple[str, float]:
    """The cheaper of the two constant predictions, and its total cost."""
    cost_if_positive = float(np.sum(y < 0))
    cost_if_negative = float(miss * np.sum(y > 0))
    if cost_if_positive <= cost_if_negative:
        return "positive", cost_if_positive
    return "negative", cost_if_negative


def _draw_probability_axes(ax: Axes, class_names: Sequence[str]) -> None:
    """The x coordinate is the log-odds, and its ticks name probabilities."""
    ax.set(xlim=(-6.6, 6.6), ylim=(-0.95, 0.98), yticks=[], xlabel="predicted probability")
    ax.set_xticks(logit([AXIS_END, 0.02, 0.1, 0.5, 0.9, 0.98, 1 - AXIS_END]))
    ax.set_xticklabels([f"≤{AXIS_END}", "0.02", "0.1", "0.5", "0.9", "0.98", f"≥{1 - AXIS_END}"])
    ax.spines["left"].set_visible(False)
    ax.set_title("Test rows of one model (dark: errors)")
    negative_name, positive_name = class_names
    label(ax, -6.4, -0.21, _shortened(negative_name), ORANGE, weight="bold", parse_math=False)
    label(ax, -6.4, 0.79, _shortened(positive_name), BLUE, weight="bold", parse_math=False)


def _shortened(name: str) -> str:
    if len(name) <= LONGEST_NAME:
        return name
    return name[: LONGEST_NAME - 1] + "…"


class _CostBars:
    """A bar for each model: first the cost of its false negatives, and then that of its false positives."""

    def __init__(self, ax: Axes, names: Sequence[str]) -> None:
        name_rows(ax, names)
        ax.set(xlim=(0, 1.2), xticks=[0, 0.5, 1], xlabel="cost relative to the baseline")
        ax.set_ylim(top=-1.4)  # the two labels go above the first bar
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.axvline(1, color=GREY, lw=1.2, linestyle=":", zorder=BEHIND, gid="baseline")
        label(ax, 0.02, -1.0, "thick: false negatives", BLUE)
        label(ax, 0.02, -0.55, "thin: false positives", ORANGE, weight="bold")
        thickness = 100 / len(names)
        self._thick = Segments(ax, BLUE, lw=thickness, solid_capstyle="butt", gid="false negatives")
        self._thin = Segments(ax, ORANGE, lw=thickness / 2, solid_capstyle="butt", gid="false positives")

    def show(self, false_negative_costs: Array, total_costs: Array) -> None:
        heights = np.arange(len(total_costs), dtype=float)
        starts = np.column_stack([np.zeros(len(heights)), heights])
        joints = np.column_stack([false_negative_costs, heights])
        ends = np.column_stack([total_costs, heights])
        self._thick.show(starts, joints)
        self._thin.show(joints, ends)
