"""A small SVM with the RBF kernel: LIBSVM finds the support vectors, and `polish` makes the solution exact.

For the 100 points of a panel, this is several times as fast as the interior-point method.
"""

import numpy as np
from sklearn.svm import _libsvm  # `SVC` takes ten times as long to check such a small problem as to solve it

from ..arrays import Array
from .interior_point import EXACT_GAP, SVMSolution, polish, solve_svm

KKT_TOLERANCE = 1e-5  # small enough to show which α are at a bound
STEPS_PER_ROW = 50  # a large C can need far more steps, and then the interior-point method is faster
SAME_POINT = 1 - 1e-6  # two points with a larger K(x, x′) are almost identical


def solve_rbf_svm(K: Array, Z: Array, y: Array, C: float) -> SVMSolution:
    """The solution that `solve_svm(Z, y, C)` gives, where K = ZZᵀ is the Gram matrix of an RBF kernel."""
    # Identical points can share their α in many ways. Only the interior-point method shares it equally.
    points_are_distinct = np.count_nonzero(K > SAME_POINT) == len(y)
    if points_are_distinct:
        solution = polish(Z, y, C, _approximate_alpha(K, y, C))
        if solution.gap < EXACT_GAP:
            return solution
    return solve_svm(Z, y, C)


def _approximate_alpha(K: Array, y: Array, C: float) -> Array:
    _libsvm.set_verbosity_wrap(0)
    support, _, _, (beta,), *_ = _libsvm.fit(
        K, y.astype(float), kernel="precomputed", C=C, tol=KKT_TOLERANCE, max_iter=STEPS_PER_ROW * len(y)
    )
    alpha = np.zeros(len(y))
    alpha[support] = np.abs(beta)
    return alpha
