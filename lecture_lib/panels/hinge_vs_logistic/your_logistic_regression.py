"""Logistic regression from the reader's own training loop."""

from ... import learner
from ...arrays import Array
from ...learner import Curve
from ...live import Panel
from ...solvers import Fit, fit_logistic
from ...style import GREEN
from .._own_loop import Train, own_loop_panel


def your_logistic_regression(train: Train = learner.train, slope: Curve = learner.logistic_slope) -> Panel:
    """The result of `train(X, y, lam, slope)`, on top of the library's logistic regression."""
    return own_loop_panel("Your logistic regression", train, slope, _solve, color=GREEN, linestyle="--")


def _solve(X: Array, y: Array, C: float) -> Fit:
    return fit_logistic(X, y, 1 / (2 * C), intercept=True)
