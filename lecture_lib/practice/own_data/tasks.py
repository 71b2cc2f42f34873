"""The tasks of notebook 09."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

import numpy as np

from ...arrays import Array
from ...feedback import Case, Exercise, same
from .._cases import labels
from . import solutions


def _groups(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([7, 7, 3, 5, 3, 5]), np.array([3])
    yield np.array([0, 1, 2, 0, 1, 2, 4, 4]), np.array([4, 0])


class _AnyOrderOfRows(Exercise):
    def _is_right(self, case: Case, result: Any, expected: Any) -> bool:
        try:
            return same([np.sort(rows) for rows in result], expected)
        except (TypeError, ValueError):  # the result does not consist of vectors
            return False


split_by_group = _AnyOrderOfRows(
    solutions.split_by_group,
    _groups,
    hints=[
        "`np.isin(groups, test_groups)` is true for each row whose group is one of the test groups.",
        "`np.flatnonzero(in_test)` gives the indices of the true entries. `~in_test` is its opposite.",
    ],
    mistakes={
        "Return the training rows first, and then the test rows.": (
            lambda groups, test_groups: solutions.split_by_group(groups, test_groups)[::-1]
        ),
        "You returned vectors of true and false. `np.flatnonzero` turns such a vector into indices.": (
            lambda groups, test_groups: (~np.isin(groups, test_groups), np.isin(groups, test_groups))
        ),
        "You treated `test_groups` as indices of rows. Compare them with the values in `groups`.": (
            lambda groups, test_groups: solutions.split_by_group(np.arange(len(groups)), test_groups)
        ),
    },
)


def _candidates(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[1.0, 1], [-1, 1], [1, -1]]), np.array([1.0, -1])
    yield np.array([[-1.0, -1, -1], [1, 1, 1], [1, 1, 1]]), np.array([1.0, 1, -1])
    for models, rows in ((4, 5), (6, 9), (9, 12)):
        yield rng.choice([1.0, -1.0], (models, rows)), labels(rng, rows)


best_model = Exercise(
    solutions.best_model,
    _candidates,
    hints=[
        "`predictions != y` compares each row of the matrix with the labels. It is true for each error.",
        "`np.mean(matrix, axis=1)` averages each row. `np.argmin` gives the index of the lowest value.",
    ],
    mistakes={
        "You chose the model with the most errors.": lambda predictions, y: solutions.best_model(
            predictions, -y
        ),
        "You returned the lowest error. Return the index of that model, with `np.argmin`.": (
            lambda predictions, y: np.mean(predictions != y, axis=1).min()
        ),
        "If several models tie, you return the last. Return the first, as `np.argmin` does.": (
            lambda predictions, y: len(predictions) - 1 - solutions.best_model(predictions[::-1], y)
        ),
        "You averaged the columns. Each model is a row, so use `axis=1`.": (
            lambda predictions, y: np.mean(predictions != y, axis=0).argmin()
        ),
    },
)


def _bounded_values(rng: np.random.Generator) -> Iterator[Case]:
    yield np.zeros(4), 0.0, 1.0
    yield np.array([1.0, 0, -1, 0, 1]), -1.0, 1.0
    yield np.array([-3.0, -2, -2, -4, -2, -2]), -5.0, -2.0


def _mean_and_errors(values: Array, errors: float = 2, ddof: int = 0) -> tuple[float, float]:
    half_length = errors * np.std(values, ddof=ddof) / np.sqrt(len(values))
    return np.mean(values) - half_length, np.mean(values) + half_length


def _padded(values: Array, lowest: float, highest: float) -> Array:
    return np.append(values, [lowest, lowest, highest, highest])


interval = Exercise(
    solutions.interval,
    _bounded_values,
    hints=[
        "The standard error is `np.std(padded)` divided by the square root of `len(padded)`.",
        "Return `np.mean(padded) - 2 * standard_error`, and then the same with a plus sign.",
    ],
    mistakes={
        "You used `values`. Compute the mean, the standard deviation and the length from `padded`.": (
            lambda values, lowest, highest: _mean_and_errors(values)
        ),
        "You divided by the square root of `len(values)`. The four added values count too.": (
            lambda *case: _mean_and_errors(_padded(*case), errors=2 * np.sqrt(1 + 4 / len(case[0])))
        ),
        "You clipped the ends. The report does that itself, so leave them as they are.": (
            lambda values, lowest, highest: np.clip(
                solutions.interval(values, lowest, highest), lowest, highest
            )
        ),
        "You used one standard error on each side. A 95% interval needs two.": (
            lambda *case: _mean_and_errors(_padded(*case), errors=1)
        ),
        "You used the standard deviation of one value. Divide it by the square root of `len(padded)`.": (
            lambda *case: _mean_and_errors(_padded(*case), errors=2 * np.sqrt(len(case[0]) + 4))
        ),
        "You used 1.96 standard errors, which is also a usual choice. This course uses exactly 2.": (
            lambda *case: _mean_and_errors(_padded(*case), errors=1.96)
        ),
        "You used the quantile 1.959964 of the normal distribution. This course uses 2 standard errors.": (
            lambda *case: _mean_and_errors(_padded(*case), errors=NormalDist().inv_cdf(0.975))
        ),
        "You used 1.96 and `ddof=1`, which are usual choices too. Use 2, and `np.std` without `ddof`.": (
            lambda *case: _mean_and_errors(_padded(*case), errors=1.96, ddof=1)
        ),
        "You used `ddof=1`, which is also a usual choice. For this interval, use `np.std` without it.": (
            lambda *case: _mean_and_errors(_padded(*case), ddof=1)
        ),
    },
)


def _two_models(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, -1, -1, 1]), np.array([1.0, 1, -1, -1]), np.array([1.0, 1, -1, -1])
    for rows in (9, 14):
        yield rng.choice([1.0, -1.0], rows), rng.choice([1.0, -1.0], rows), labels(rng, rows)


paired_interval = Exercise(
    solutions.paired_interval,
    _two_models,
    hints=[
        "`np.where(first != y, 1, 0)` is 1 for each error of the first model, and 0 for the other rows.",
        "Subtract the same vector for the second model. Each difference is −1, 0 or 1.",
    ],
    mistakes={
        "The sign is wrong. Subtract the errors of the second model from those of the first model.": (
            lambda first, second, y: solutions.paired_interval(second, first, y)
        ),
        "A difference can be negative. Its lowest possible value is −1, and not 0.": (
            lambda first, second, y: solutions.interval(1.0 * (first != y) - (second != y), 0, 1)
        ),
        "You subtracted the predictions. Compare each of them with `y` first, and subtract the errors.": (
            lambda first, second, y: solutions.interval(first - second, -1, 1)
        ),
        "Your function raised a `TypeError`. Note that NumPy cannot subtract two vectors of true and false. "
        "Turn them into numbers first, with `np.where`.": lambda first, second, y: (
            (first != y) - (second != y)
        ),
    },
)


def _decisions(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.1, 0.3, 0.1, 0.3]), np.array([1.0, 1, -1, -1]), 4.0
    # Some rows are exactly at the threshold, but only where rounding cannot decide for another right formula.
    for c, middle in (0.25, 0.795), (1.0, 0.5), (3.0, 0.25):
        g = np.array([middle - 0.01, middle, middle + 0.01, 0.4, 0.6]).round(3)
        yield np.tile(g, 2), np.repeat([1, -1], 5), c  # the labels of a `Table` are integers


def _costs_at(threshold: float, g: Array, y: Array, positive_cost: float, negative_cost: float) -> Array:
    wrong = (g > threshold) != (y > 0)
    return wrong * np.where(y > 0, positive_cost, negative_cost)


costs = Exercise(
    solutions.costs,
    _decisions,
    hints=[
        "`np.where(g > 1 / (1 + c), 1, -1)` gives the predicted labels.",
        "An error on a positive row costs `c`, and an error on a negative row costs 1. Use `np.where`.",
        "Return that cost where `predicted != y`, and 0 elsewhere.",
    ],
    mistakes={
        r"You used the threshold $\frac12$. With unequal costs, the threshold is $1/(1 + c)$.": (
            lambda g, y, c: _costs_at(0.5, g, y, c, 1)
        ),
        "You used the threshold $c/(1 + c)$. If a false negative is expensive, the threshold must be low.": (
            lambda g, y, c: _costs_at(c / (1 + c), g, y, c, 1)
        ),
        "You exchanged the two costs. A false negative is an error on a positive row, and it costs $c$.": (
            lambda g, y, c: _costs_at(1 / (1 + c), g, y, 1, c)
        ),
        "You predict positive when $g$ equals the threshold. That is equally good, but here we use `>`.": (
            lambda g, y, c: _costs_at(1 / (1 + c) - 1e-9, g, y, c, 1)
        ),
        "You returned the mean. Return a vector with the cost of each row.": (
            lambda g, y, c: solutions.costs(g, y, c).mean()
        ),
    },
)
