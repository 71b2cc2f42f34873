"""Training a model for one frame, with the solvers of the estimators but without their slower checks."""

import warnings
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold

from ..arrays import Array
from ..models.base import TOLERANCE
from ..models.interior_point import solve_svm
from ..models.kernels import Kernel
from ..models.libsvm import solve_small_svm
from ..models.newton import solve_logistic
from .cache import Cached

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


def not_exact(gap: float) -> str:
    return f"This solution is not exact: its relative duality gap is {gap:.0e}."


def warn_if_not_exact(gap: float) -> None:
    if gap > TOLERANCE:
        warnings.warn(not_exact(gap), ConvergenceWarning, stacklevel=3)


def fit_svm(X: Array, y: Array, C: float, kernel: Kernel = LINEAR) -> Fit:
    Z = _feature_vectors(kernel, X)
    # With few features, the interior-point method is fast, and LIBSVM is slow at a large C.
    solve = solve_small_svm if kernel.name == "rbf" else solve_svm
    alpha, w, b, objective, gap = solve(Z, y, C)
    warn_if_not_exact(gap)
    return Fit(kernel, X, alpha * y, w, b, Z @ w + b, objective)


def fit_logistic(X: Array, y: Array, lam: float, kernel: Kernel = LINEAR, intercept: bool = False) -> Fit:
    Z = _feature_vectors(kernel, X)
    beta, w, b, objective = solve_logistic(Z, y, lam, intercept)
    return Fit(kernel, X, beta, w, b, Z @ w + b, objective)


def out_of_fold_scores(X: Array, y: Array, C: float, kernel: Kernel) -> Array:
    """The scores that `PlattSVM` uses: from five folds, or from as many as the smaller class allows."""
    folds = min(5, int(np.sum(y > 0)), int(np.sum(y < 0)))
    if folds == 1:
        return fit_svm(X, y, C, kernel).scores
    scores = np.empty(len(y))
    for training, held_out in StratifiedKFold(folds, shuffle=True, random_state=0).split(X, y):
        svm = fit_svm(X[training], y[training], C, kernel)
        scores[held_out] = svm.decision_function(X[held_out])
    return scores
