"""Training a model for one frame, with the solvers of the estimators but without their slower checks."""

import warnings
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array
from ..cache import Cached
from .convergence import ConvergenceWarning
from .interior_point import TOLERANCE, solve_svm
from .kernels import Kernel, require_positive
from .newton import solve_logistic
from .platt import out_of_fold_scores

LINEAR = Kernel()

_feature_vectors = Cached(Kernel.rows)  # they stay the same while C or λ moves


@dataclass(frozen=True)
class Fit:
    """A trained model, with the score s(x) = Σ βₙK(xₙ, x) + b."""

    kernel: Kernel
    X: Array
    beta: Array  # αy for the SVM
    w: Array  # with the RBF kernel, only its length has a meaning
    b: float
    scores: Array  # of the rows of X
    objective: float

    @classmethod
    def from_coefficients(cls, kernel: Kernel, X: Array, beta: Array, b: float = 0.0) -> Self:
        """A linear or RBF model that is only to be drawn. It has no `scores` and no `objective`."""
        return cls(kernel, X, beta, beta @ X, b, scores=np.empty(0), objective=np.nan)

    @property
    def alpha(self) -> Array:
        return np.abs(self.beta)

    def decision_function(self, X: Array) -> Array:
        """The score of each row."""
        if self.kernel.name != "rbf":
            return self.kernel.phi(X) @ self.w + self.b
        used = self.beta != 0
        return self.kernel(X, self.X[used]) @ self.beta[used] + self.b


def warn_if_not_exact(gap: float) -> None:
    """A panel shows the warning under its picture."""
    if gap > TOLERANCE:
        message = f"This solution is not exact: its relative duality gap is {gap:.0e}."
        warnings.warn(message, ConvergenceWarning, stacklevel=3)


def fit_svm(X: Array, y: Array, C: float, kernel: Kernel = LINEAR) -> Fit:
    Z = _feature_vectors(kernel, X)
    alpha, w, b, objective, gap = solve_svm(Z, y, C)
    warn_if_not_exact(gap)
    return Fit(kernel, X, alpha * y, w, b, Z @ w + b, objective)


def train_svm(
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    kernel: str = "linear",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
) -> Fit:
    """The exact soft-margin SVM for the labels ±1, as a plain function that needs no scikit-learn."""
    X = np.array(X, dtype=float)
    labels = np.asarray(y)
    if X.ndim != 2 or labels.shape != (len(X),) or not np.isfinite(X).all():
        raise ValueError("X must be a matrix of finite numbers, with one row for each entry of the vector y.")
    if set(labels.tolist()) != {-1, 1}:
        raise ValueError("y must hold the labels +1 and −1, and no others.")
    require_positive("C", C)
    return fit_svm(X, labels.astype(float), C, Kernel(kernel, gamma, degree, coef0))


def fit_without_b(X: Array, y: Array, C: float, kernel: Kernel = LINEAR, constant: float = 0.0) -> Fit:
    """The SVM with b = 0 on the kernel K + constant, fast enough for a slider.

    For each z, add the point −z with the opposite label, and halve C. By symmetry b = 0 is then
    optimal, so the solver for the SVM with b finds the w of the SVM without b.
    """
    constant_feature = constant**0.5  # this extra feature adds `constant` to every inner product
    Z = np.column_stack([kernel.rows(X), np.full(len(y), constant_feature)])
    mirrored = solve_svm(np.vstack([Z, -Z]), np.concatenate([y, -y]), C / 2)
    warn_if_not_exact(mirrored.gap)

    alpha = mirrored.alpha.reshape(2, -1).sum(axis=0)  # of each point and its mirror image together
    w = mirrored.w
    offset = w[-1] * constant_feature  # the extra feature's term in the score acts as a penalized b
    return Fit(kernel, X, alpha * y, w[:-1], offset, Z @ w, mirrored.objective)


def fit_logistic(X: Array, y: Array, lam: float, kernel: Kernel = LINEAR, intercept: bool = False) -> Fit:
    Z = _feature_vectors(kernel, X)
    beta, w, b, objective = solve_logistic(Z, y, lam, intercept)
    return Fit(kernel, X, beta, w, b, Z @ w + b, objective)


def cross_validated_scores(X: Array, y: Array, C: float, kernel: Kernel) -> Array:
    """The scores on which `PlattSVM` fits A and B."""

    def train_and_score(training: NDArray[np.intp]) -> Array:
        return fit_svm(X[training], y[training], C, kernel).decision_function(X)

    return out_of_fold_scores(train_and_score, fit_svm(X, y, C, kernel).scores, y)
