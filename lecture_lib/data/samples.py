"""The course's small data sets: seeded, two features, labels ±1."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..solvers import theta

Sample = tuple[Array, Array]

ARC_NOISE = 0.3
ARC_POSITIVES = 0.35


class Source(NamedTuple):
    N: int
    seed: int
    draw: Callable[[int, int], Sample]  # from a number of points and a seed
    log_odds: Callable[[Array], Array] | None = None
    has_outlier: bool = False


def _labels(N: int, positives: float) -> Array:
    return np.where(np.arange(N) < round(N * positives), 1.0, -1.0)


def _clouds(N: int, seed: int, shift: float, positives: float = 0.5, has_outlier: bool = False) -> Source:
    """Two standard normal clouds, with the first feature shifted by `shift` times the label."""

    def draw(N: int, seed: int) -> Sample:
        y = _labels(N, positives)
        X = np.random.RandomState(seed).standard_normal((N, 2))  # RandomState's stream is frozen for good
        X[:, 0] += shift * y
        return X, y

    def log_odds(X: Array) -> Array:
        return 2 * shift * X[:, 0] + np.log(positives / (1 - positives))

    return Source(N, seed, draw, log_odds, has_outlier)


def _on_arc(angles: Array, y: Array | float) -> Array:
    """The negative class lies on the upper half of a circle, and the positive class on a lower half."""
    return np.column_stack([(1 + y) / 2 - y * np.cos(angles), (1 + y) / 4 - y * np.sin(angles)])


def _arcs(N: int, seed: int) -> Sample:
    rng = np.random.RandomState(seed)
    y = _labels(N, ARC_POSITIVES)
    return _on_arc(rng.uniform(0, np.pi, N), y) + ARC_NOISE * rng.standard_normal((N, 2)), y


def _arcs_log_odds(X: Array, positives: float) -> Array:
    """The density of a class is the mean of the Gaussians whose centres lie along its arc."""
    angles = (np.arange(100) + 0.5) * np.pi / 100

    def log_density(y: float) -> Array:
        squared_distances = ((X[:, None] - _on_arc(angles, y)) ** 2).sum(axis=2)
        exponents = -squared_distances / (2 * ARC_NOISE**2)
        largest = exponents.max(axis=1)  # it is taken out of the sum, which could otherwise underflow
        return largest + np.log(np.exp(exponents - largest[:, None]).sum(axis=1))

    return log_density(1) - log_density(-1) + np.log(positives / (1 - positives))


def _moons(N: int, seed: int) -> Sample:
    """The points of scikit-learn's `make_moons`, for an even N."""
    upper = _on_circle(np.linspace(0, np.pi, N // 2))
    return _shuffled_with_noise(upper, 1 - upper - [0, 0.5], ARC_NOISE, seed)


def _rings(N: int, seed: int) -> Sample:
    """The points of scikit-learn's `make_circles`, for an even N, enlarged."""
    outer = _on_circle(np.linspace(0, 2 * np.pi, N // 2, endpoint=False))
    X, y = _shuffled_with_noise(outer, 0.4 * outer, 0.1, seed)
    return 1.5 * X, y


def _on_circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _shuffled_with_noise(negatives: Array, positives: Array, noise: float, seed: int) -> Sample:
    X = np.vstack([negatives, positives])
    y = np.repeat([-1.0, 1.0], [len(negatives), len(positives)])
    rng = np.random.RandomState(seed)
    order = rng.permutation(len(y))
    return X[order] + noise * rng.standard_normal(X.shape), y[order]


_SOURCES = {
    "clouds": _clouds(30, 82, shift=2, positives=0.4, has_outlier=True),
    "screening": Source(120, 2, _arcs, partial(_arcs_log_odds, positives=ARC_POSITIVES)),
    "outlier": _clouds(30, 22, shift=2, has_outlier=True),
    "separable": _clouds(24, 20, shift=2.5),
    "overlapping": _clouds(60, 3, shift=1),
    "imbalanced": _clouds(200, 4, shift=1, positives=0.05),
    "moons": Source(100, 0, _moons, partial(_arcs_log_odds, positives=0.5)),
    "rings": Source(80, 0, _rings),
}
NAMES = tuple(_SOURCES)
WITH_OUTLIER = tuple(name for name, source in _SOURCES.items() if source.has_outlier)


def dataset(name: str, fresh: bool = False, seed: int | None = None) -> Sample:
    """X and y of one of the course's data sets.

    The names are "clouds", "screening", "outlier", "separable", "overlapping", "imbalanced", "moons" and
    "rings". With `fresh`, it gives 2,000 other points from the same distribution, to test on. With `seed`,
    it gives another sample. The outlier of "clouds" and of "outlier" is placed by hand, in the first row of
    the training set only.
    """
    source = _source(name)
    seed = source.seed if seed is None else seed
    if fresh:
        return source.draw(2000, seed + 1000)
    X, y = source.draw(source.N, seed)
    if source.has_outlier:
        X[0] = -1.5, 1.5
    return X, y


def true_probability(name: str, X: ArrayLike) -> Array:
    """P(y = +1 | x) for each row x of X, in the distribution from which the data set is drawn."""
    log_odds = _source(name).log_odds
    if log_odds is None:
        raise ValueError(f"The true probability of {name!r} is not available. Choose another data set.")
    points = np.asarray(X, dtype=float)
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"X needs a row for each point and two columns, but it has shape {points.shape}.")
    return theta(log_odds(points))


def _source(name: str) -> Source:
    if name not in _SOURCES:
        raise ValueError(f"name must be one of {', '.join(NAMES)}, not {name!r}.")
    return _SOURCES[name]
