"""Kinds of table on which a careless split goes wrong. Each gives a table, and fresh rows to compare with."""

import numpy as np
from scipy.signal import lfilter
from scipy.special import expit

from lecture_lib import Table, clinic

FRESH = 5000


def table_of(X, y, groups=None):
    return Table(X, y, [f"x{k}" for k in range(X.shape[1])], ("no", "yes"), groups=groups)


def divided(X, y, rows):
    return table_of(X[:rows], y[:rows]), table_of(X[rows:], y[rows:])


def independent_rows(rng, rows=400):
    X = rng.normal(size=(rows + FRESH, 5))
    return divided(X, np.where(rng.random(len(X)) < expit(2 * X[:, 0] - X[:, 1] ** 2), 1, -1), rows)


def discrete_features(rng, rows=1000):
    X = rng.random((rows + FRESH, 6)) < [0.2, 0.2, 0.05, 0.3, 0.5, 0.1]
    return divided(X, np.where(rng.random(len(X)) < expit(X @ [3, 2, 1, 0, 0, 1] - 2), 1, -1), rows)


def copies(rng):
    table, fresh = independent_rows(rng, 200)
    rows = rng.permutation(np.repeat(np.arange(200), rng.integers(1, 7, 200)))
    return table_of(table.X[rows], table.y[rows]), fresh


def consecutive_groups(rng):
    """The table does not name its groups."""
    visits = clinic(100, seed=rng.integers(2**32))
    return table_of(visits.X, visits.y), clinic(FRESH, visits=1, seed=rng.integers(2**32))


def time_order(rng, rows=1000):
    """Slow sensors, of which the first also shows the slow state that makes the label."""
    slow = lfilter([np.sqrt(1 - 0.95**2)], [1, -0.95], rng.normal(size=(200 + rows + 2 * FRESH, 6)), axis=0)
    X, state = slow[200:, 1:], slow[200:, 0]
    X[:, 0] += state
    return divided(X, np.where(state > 0, 1, -1), rows)


def drifting_sensors(rng, rows=600):
    """They never return, and they say nothing about the label. The fresh rows are those of the next days."""
    X = rng.normal(size=(rows + 400, 4)).cumsum(axis=0)
    switches = np.cumsum(rng.random(len(X)) < 1 / 20)
    return divided(X, np.where(switches % 2, 1, -1), rows)


POPULATIONS = [independent_rows, discrete_features, copies, consecutive_groups, time_order, drifting_sensors]
