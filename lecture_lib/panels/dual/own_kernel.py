"""The SVM with a kernel that the reader has written, or the reason why that kernel is not valid."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Features, LogSlider, Panel, Readout, Update, as_text
from ...marks import Boundary, Dots, Grid, grid_points, is_constant, misclassified, no_boundary_note
from ...solvers import Kernel, solve_svm, warn_if_not_exact
from .._datasets import points_from
from .common import hollow_dots

KernelFunction = Callable[..., ArrayLike]

GRID_COLUMNS = 80  # the axes is much wider than it is high
GRID_ROWS = 32

# Rounding errors can explain values below these fractions of the largest entry or eigenvalue.
ASYMMETRY_TOLERANCE = 1e-9
NEGATIVE_EIGENVALUE_TOLERANCE = 1e-7
NEGLIGIBLE_EIGENVALUE = 1e-13


def _rbf(A: Array, B: Array, gamma: float) -> Array:
    return Kernel("rbf", gamma)(A, B)


def own_kernel(X: Features | None = None, y: ArrayLike | None = None, kernel: KernelFunction = _rbf) -> Panel:
    """The SVM with any `kernel(A, B, gamma)` that returns a row for each row of A, a column for each of B."""
    return Panel(
        "An SVM with a custom kernel",
        partial(_draw, kernel=kernel),
        alt="The decision boundary and the margin that the SVM finds with the given kernel.",
        points=points_from(("moons", "rings", "overlapping"), X, y),
        gamma=LogSlider(0.3, 0.03, 3, label="γ"),
        C=LogSlider(10, 0.1, 100),
    )


def _draw(figure: Figure, kernel: KernelFunction) -> Update:
    ax = figure.subplots()
    ax.set_title("Filled points are support vectors")
    boundary = Boundary(ax, margin=True)
    support_dots = Dots(ax)
    non_support_dots = hollow_dots(ax)
    feature_vectors = Cached(partial(_feature_vectors, kernel))  # they stay the same while C moves

    def update(gamma: float, C: float, X: Array, y: Array) -> Readout:
        Z = feature_vectors(X, gamma)
        if isinstance(Z, str):
            boundary.hide()
            support_dots.show(X[:0], y[:0])
            non_support_dots.show(X, y)
            return f"This is not a valid kernel: {Z}."

        alpha, w, b, _, gap = solve_svm(Z, y, C)
        warn_if_not_exact(gap)
        support = alpha > 0
        beta = alpha * y
        training_scores = Z @ w + b

        def score(points: Array) -> Array:
            return _kernel_matrix(kernel, points, X[support], gamma) @ beta[support] + b

        boundary.show(_wide_score_grid(ax, score))
        support_dots.show(X[support], y[support])
        non_support_dots.show(X[~support], y[~support])
        return {
            "support vectors": f"{support.sum()} of {len(y)}",
            "training errors": misclassified(y, training_scores).sum(),
            "note": _note(training_scores),
        }

    return update


def _kernel_matrix(kernel: KernelFunction, A: Array, B: Array, gamma: float) -> Array:
    K = np.asarray(kernel(A, B, gamma), dtype=float)
    if K.shape != (len(A), len(B)):
        raise ValueError(f"kernel(A, B, gamma) should have shape {len(A), len(B)}, not {K.shape}.")
    return K


def _feature_vectors(kernel: KernelFunction, X: Array, gamma: float) -> Array | str:
    """A matrix Z with ZZᵀ = K, or the reason why there is none."""
    K = _kernel_matrix(kernel, X, X, gamma)
    if not np.isfinite(K).all():
        return "some of its values are not finite numbers"
    if np.abs(K - K.T).max() > ASYMMETRY_TOLERANCE * np.abs(K).max():
        return "K(x, x′) and K(x′, x) differ"
    eigenvalues, eigenvectors = np.linalg.eigh(K)
    if eigenvalues.min() < -NEGATIVE_EIGENVALUE_TOLERANCE * np.abs(eigenvalues).max():
        return f"its Gram matrix has the eigenvalue {as_text(eigenvalues.min())} < 0"
    kept = eigenvalues >= NEGLIGIBLE_EIGENVALUE * eigenvalues.max()
    return eigenvectors[:, kept] * np.sqrt(eigenvalues[kept])


def _wide_score_grid(ax: Axes, score: Callable[[Array], Array]) -> Grid:
    """Like `score_grid`, but with fewer rows than columns, because the reader's kernel may be slow."""
    x1 = np.linspace(*ax.get_xlim(), GRID_COLUMNS)
    x2 = np.linspace(*ax.get_ylim(), GRID_ROWS)
    return Grid(x1, x2, score(grid_points(x1, x2)).reshape(GRID_ROWS, GRID_COLUMNS))


def _note(training_scores: Array) -> str:
    if is_constant(training_scores):
        return no_boundary_note(training_scores)
    return "The Gram matrix of these points is positive semidefinite."
