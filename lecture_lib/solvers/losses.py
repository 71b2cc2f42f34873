"""The losses, each a function of ys: the label times the score."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array


def theta(s: Array) -> Array:
    """The logistic function 1 / (1 + exp(−s))."""
    with np.errstate(over="ignore"):  # 1 / ∞ is 0, which is right
        return 1 / (1 + np.exp(np.negative(s)))


def logit(p: ArrayLike) -> Array:
    """The log-odds ln(p / (1 − p)), which is the inverse of θ."""
    with np.errstate(divide="ignore"):  # 0 and 1 give ∓∞
        return np.log(np.divide(p, np.subtract(1, p)))


def zero_one(ys: Array) -> Array:
    """1 for a mistake. A point on the boundary counts as one."""
    return np.less_equal(ys, 0).astype(float)


def hinge(ys: Array) -> Array:
    """max(1 − ys, 0)."""
    return np.maximum(1 - ys, 0)


def logistic(ys: Array) -> Array:
    """ln(1 + exp(−ys)), without overflow."""
    return np.logaddexp(0, -ys)


def scaled_cross_entropy(ys: Array) -> Array:
    """log₂(1 + exp(−ys)): the logistic loss, scaled to pass through (0, 1)."""
    return logistic(ys) / np.log(2)
