"""The inputs and the picture that both exercises of lesson 05 use."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from ...arrays import Array
from ...marks import Boundary, Plane
from ...solvers import Fit, Kernel
from ...style import GREEN, INK
from .._cases import labels, round_numbers

RBF = Kernel("rbf")
DATA_SETS = ("moons", "rings")
RESOLUTION = 56


def kernel_models(rng: np.random.Generator) -> Iterator[tuple[Array, Array, Array, float]]:
    """β, K, y and λ. K is never singular, so that Newton's step has exactly one correct value."""
    yield np.array([0.5]), np.array([[2.0]]), np.array([-1.0]), 1.5
    for N in (2, 3, 6):
        Z = round_numbers(rng, N, 2) / 2
        K = Z @ Z.T + np.eye(N)
        beta = round_numbers(rng, N) / 4
        yield beta, K, labels(rng, N), N / 8


class BesideKLR:
    """The probabilities and the boundary of the student's model, and the dashed boundary of KLR."""

    def __init__(self, ax: Axes, title: str) -> None:
        ax.set_title(title)
        self._plane = Plane(ax, GREEN, probability=True, resolution=RESOLUTION)
        self._klr_boundary = Boundary(
            ax, INK, resolution=RESOLUTION, lw=1.5, linestyle="--", gid="KLR boundary"
        )

    def show(self, X: Array, y: Array, klr: Fit, beta: Array, b: float = 0.0) -> None:
        """The student's model has the log-odds Σ βₙK(xₙ, x) + b."""
        self._plane.show(X, y, Fit.from_coefficients(RBF, X, beta, b))
        self._klr_boundary.show(klr)
