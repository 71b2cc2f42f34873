"""A column that names the person or the object of each row, in a table that was read without groups=."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Indices
from ..data.table import Table
from ..solvers.folds import group_kinds
from .order import MOST_CATEGORIES, dependent_ratio

EDGE = 5  # an identifier is among the first or the last columns


def unnamed_groups(table: Table) -> Iterator[tuple[str, Indices]]:
    """Each column whose rows of equal value are similar and share their label, with the group of each row."""
    candidates = [(name, numbers, table.X) for name, numbers in table._possible_groups.items()]
    positions = list(range(len(table.feature_names)))
    for k in sorted({*positions[:EDGE], *positions[-EDGE:]}):
        values, numbers = np.unique(table.X[:, k], return_inverse=True)
        if np.all(values % 1 == 0) and MOST_CATEGORIES < len(values) <= 0.8 * len(numbers):
            candidates.append((table.feature_names[k], numbers, np.delete(table.X, k, axis=1)))
    for name, numbers, others in candidates:
        _, groups = np.unique(numbers, return_inverse=True)
        # A town also has similar rows, but of both classes. Recognizing it does not reveal their labels.
        have_one_class = np.mean(group_kinds(table.y.astype(float), groups)[groups] != 0) > 0.5
        if have_one_class and _equal_values_resemble(groups, others, table.y):
            yield name, groups


def _equal_values_resemble(numbers: Indices, X: Array, y: np.ndarray) -> bool:
    """People of the same age resemble each other too, but no more than those of two close ages do."""
    order = np.lexsort((np.random.default_rng(0).random(len(y)), numbers, y))
    in_one_class = np.diff(y[order]) == 0
    squares = np.diff(X[order], axis=0)[in_one_class] ** 2
    is_equal = np.diff(numbers[order])[in_one_class] == 0
    pairs = min(is_equal.sum(), (~is_equal).sum())
    if not pairs:
        return False
    of_any_two = 2 * np.sum([np.mean(y == sign) * X[y == sign].var(axis=0) for sign in (-1, 1)], axis=0)
    varies = squares.any(axis=0)
    gains = squares[~is_equal].mean(axis=0) - squares[is_equal].mean(axis=0)
    return bool(varies.any() and 1 - np.mean(gains[varies] / of_any_two[varies]) < dependent_ratio(pairs))
