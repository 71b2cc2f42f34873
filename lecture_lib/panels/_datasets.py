"""The points that a panel offers, and the test set that belongs to them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..data.samples import dataset
from ..live import OWN, Features, Points


def points_from(names: tuple[str, ...], X: Features | None = None, y: ArrayLike | None = None) -> Points:
    """A choice among these data sets of the course. The reader's own points come first, if given."""
    return Points(X, y, {name: dataset(name) for name in names})


class Split(NamedTuple):
    X: Array
    y: Array
    X_test: Array
    y_test: Array


def train_and_test(X: Array, y: Array, data: str) -> Split:
    """New test points for a data set of the course. For other data, every third point of each class."""
    if data != OWN:
        return Split(X, y, *_test_set(data))
    held_out = np.zeros(len(y), dtype=bool)
    for sign in (-1, 1):
        held_out[np.flatnonzero(y == sign)[1::3]] = True
    if not held_out.any():  # there are only two points, and training needs both
        return Split(X, y, X, y)
    return Split(X[~held_out], y[~held_out], X[held_out], y[held_out])


def describe_test_set(data: str) -> str:
    if data == OWN:
        return "The test set is every third point."
    return "The test set is 2,000 new points from the same distribution."


@cache
def _test_set(data: str) -> tuple[Array, Array]:
    return dataset(data, fresh=True)
