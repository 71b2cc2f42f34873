"""The tasks of notebook 00."""

from collections.abc import Iterator

import numpy as np

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise
from .._cases import round_numbers


def _models(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([2.0, -1.0]), 0.5, np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 3.0]])
    yield np.array([-0.5, 1.5]), -2, round_numbers(rng, 2, 2)  # the notebook also passes an integer b
    yield round_numbers(rng, 3), 1.5, round_numbers(rng, 5, 3)
    yield rng.normal(size=2), 0.1, rng.normal(size=(3, 2))  # not round


score = Exercise(
    learner.score,
    _models,
    hints=[
        r"For one row `x`, the inner product $w^\top x$ is `x @ w`.",
        "`X @ w` gives the inner products of all the rows at once. Then add the bias.",
    ],
    mistakes={
        "The bias $b$ is missing.": lambda w, b, X: X @ w,
        "You subtracted the bias $b$. The score adds it.": lambda w, b, X: X @ w - b,
        "`X * w` multiplies the entries, but it does not add the products. Use `X @ w`.": (
            lambda w, b, X: X * w + b
        ),
        "The order matters in a matrix product. The points are the rows of `X`, so write `X @ w`.": (
            lambda w, b, X: w @ X + b
        ),
        "These are the predicted classes. Return the scores themselves.": lambda w, b, X: np.sign(X @ w + b),
    },
)


def _pairs_of_sets(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0.0]]), np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 2.0]]), 0.5
    yield round_numbers(rng, 2, 2) / 2, round_numbers(rng, 2, 2) / 2, 0.25
    yield round_numbers(rng, 4, 3) / 2, round_numbers(rng, 2, 3) / 2, 1.5


def _squared_distances(X_new: Array, X: Array) -> Array:
    return np.sum((X_new[:, None] - X) ** 2, axis=2)


rbf_kernel = Exercise(
    learner.rbf_kernel,
    _pairs_of_sets,
    hints=[
        "`differences[n, m]` is a vector with one entry for each feature. The features are on axis 2.",
        "`np.sum(differences**2, axis=2)` is the matrix of the squared distances.",
        "Multiply this matrix by `-gamma`, and apply `np.exp`.",
    ],
    mistakes={
        "The minus sign is missing. A kernel value must become smaller as the distance grows.": (
            lambda X_new, X, gamma: np.exp(gamma * _squared_distances(X_new, X))
        ),
        "You used the distance. The RBF kernel uses the squared distance.": (
            lambda X_new, X, gamma: np.exp(-gamma * np.sqrt(_squared_distances(X_new, X)))
        ),
        "You added along axis 1, which holds the rows of `X`. The features are on axis 2.": (
            lambda X_new, X, gamma: np.exp(-gamma * np.sum((X_new[:, None] - X) ** 2, axis=1))
        ),
        r"The factor $\gamma$ is missing.": lambda X_new, X, gamma: np.exp(-_squared_distances(X_new, X)),
        "You added the differences, and then squared their sum. Square each difference first.": (
            lambda X_new, X, gamma: np.exp(-gamma * np.sum(X_new[:, None] - X, axis=2) ** 2)
        ),
    },
)
