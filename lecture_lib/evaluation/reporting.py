"""A short report on the chosen model: its results with their intervals, and what was checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..wording import bullets
from .splitting import FOLDS, Split

Interval = Callable[[Array, float, float], tuple[float, float]]
Costs = Callable[[Array, Array, float], Array]

LIMITS = (
    "Not checked: whether several columns together give the label away, and whether future rows will "
    "resemble these rows."
)
ASSUMPTION = (
    "A difference is significant only if the groups are independent. They are not if the table has rows that "
    "were made from other rows, as by oversampling, or related rows that are in different groups."
)
NO_CLAIM = "No difference is called significant, because the checks show that the rows are not independent."


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def __format__(self, style: str) -> str:
        """The ends are rounded outwards, so that a short interval still covers what it claims."""
        low = np.floor(self.low * 1000) / 1000
        high = np.ceil(self.high * 1000) / 1000
        return f"{self.mean:{style}} (from {low:{style}} to {high:{style}})"


@dataclass
class Estimator:
    """Means over the test set, with their intervals. Each group or block of rows gives one value."""

    split: Split
    interval: Interval

    def __call__(self, values: Array, lowest: float, highest: float, label: int | None = None) -> Estimate:
        """`values` has an entry for each test row. With `label`, only the rows of that class count."""
        test = self.split.test
        rows = np.full(len(values), True) if label is None else test.y == label
        blocks = self.split.blocks
        units = test.groups if blocks is None else blocks
        _, firsts, groups = np.unique(units[rows], return_index=True, return_inverse=True)
        sizes = np.bincount(groups)
        means = np.bincount(groups, weights=values[rows]) / sizes
        weights = self.split.weights[rows][firsts] if blocks is None else sizes
        weights = weights / weights.mean()

        weighted = weights * means
        low, high = self.interval(weighted, lowest * weights.max(), highest * weights.max())
        return Estimate(weighted.mean(), max(low, lowest), min(high, highest))


def report(
    split: Split,
    g: Mapping[str, Array],
    chosen: str,
    settings: Mapping[str, float],
    c: float,
    costs: Costs,
    interval: Interval,
) -> str:
    """The report on the model `chosen`, whose hyperparameters are `settings`.

    `g` holds each model's probabilities for the test rows. A false negative has the cost `c`, and a false
    positive the cost 1. `costs` and `interval` are the functions of notebook 09's tasks.
    """
    if not 0 < c < np.inf:
        raise ValueError(f"c is the cost of a false negative, so it must be above 0, not {c!r}.")
    estimate = Estimator(split, interval)
    y = split.test.y.astype(float)
    base_rate = split.corrected(np.full(len(y), np.mean(split.train.y > 0)))
    rivals = {"the baseline": base_rate} | {name: g[name] for name in g if name != chosen}

    def comparisons(cost: float, style: str) -> list[str]:
        own = costs(g[chosen], y, cost)
        highest = max(cost, 1)
        lines = []
        for name, theirs in rivals.items():
            difference = estimate(own - costs(theirs, y, cost), -highest, highest)
            verdict = f", {_verdict(difference)}" if split.may_be_independent else ""
            lines.append(f"Minus {name}: {difference:{style}}{verdict}.")
        return lines

    errors = costs(g[chosen], y, 1)
    row_costs = costs(g[chosen], y, c)
    wrong = (row_costs > 0).astype(float)
    negative_name, positive_name = split.test.class_names
    values = ", ".join(f"{name} = {value:.3g}" for name, value in settings.items())
    sections = {
        f"Report on {split.test._name}": [
            f"Positive class: {positive_name}. Negative class: {negative_name}.",
            *split.sizes(),
            f"Model: {chosen} ({values}), chosen by {FOLDS}-fold cross-validation on the training set.",
            "All results are for the test set, with 95% confidence intervals. "
            f"{_counting(split)} The baseline predicts the same class for every row.",
        ],
        "Checks": [*split.findings, LIMITS],
        "With equal costs, and the threshold 0.5": [
            f"Error rate: {estimate(errors, 0, 1):.1%}.",
            *comparisons(1, "+.1%"),
            ASSUMPTION if split.may_be_independent else NO_CLAIM,
        ],
        f"With the cost {c:g} for a false negative, and the threshold {1 / (1 + c):.3g}": [
            f"Positive rows that are missed: {estimate(wrong, 0, 1, label=1):.1%}.",
            f"Negative rows that are predicted positive: {estimate(wrong, 0, 1, label=-1):.1%}.",
            f"Mean cost: {estimate(row_costs, 0, max(c, 1)):.3f}.",
            *comparisons(c, "+.3f"),
        ],
    }
    return "\n\n".join(f"{heading}\n{bullets(lines)}" for heading, lines in sections.items())


def _counting(split: Split) -> str:
    if split.blocks is None:
        return "Each group of rows counts once."
    return (
        "These intervals are long: the rows are not independent, so the test set counts as only "
        f"{len(np.unique(split.blocks))} values, one for each block of consecutive rows."
    )


def _verdict(difference: Estimate) -> str:
    if difference.high < 0:
        return "significantly better"
    if difference.low > 0:
        return "significantly worse"
    return "not significant"
