"""A small SVM: LIBSVM finds the support vectors, and `polish` makes the solution exact.

For the 100 points of a panel with a kernel, this is several times as fast as the interior-point method.
That method takes over whenever the result is not exact.
"""

import numpy as np
from scipy.linalg.blas import dgemm
from scipy.linalg.lapack import dpotrf
from sklearn.svm import _libsvm  # `SVC` takes ten times as long to check such a small problem as to solve it

from ..arrays import Array
from .interior_point import EXACT_GAP, SVMSolution, polish, solve_svm

MAX_ROWS = 300  # LIBSVM's time grows at least as N², even if there are only two features
MAX_FEATURE = 1e12  # LIBSVM keeps the inner products in single precision, where they must not overflow
KKT_TOLERANCE = 1e-5  # small enough to show which α are at a bound
STEPS_PER_ROW = 50  # a large C can need far more steps, and then the interior-point method is faster
ON_MARGIN = 1e-6  # a smaller |ys − 1| counts as 0
INDEPENDENT = 1e-6  # a point that is relatively closer than this to the span of the others depends on them


def solve_small_svm(Z: Array, y: Array, C: float, *, any_alpha: bool = False) -> SVMSolution:
    """The solution that `solve_svm` gives.

    Many α can be optimal, for example if points are repeated. Only the interior-point method then treats
    those points equally. With `any_alpha`, every optimal α is accepted.
    """
    if len(y) > MAX_ROWS or np.abs(Z).max() > MAX_FEATURE:
        return solve_svm(Z, y, C)
    center = Z.mean(axis=0)  # b absorbs a shift, and centred features keep their digits
    centred = Z - center
    K = dgemm(1.0, centred, centred, trans_b=1).T  # in a browser, NumPy's own product is much slower
    solution = polish(centred, y, C, _approximate_alpha(K, y, C))
    ys = y * (centred @ solution.w + solution.b)
    if solution.gap < EXACT_GAP and (any_alpha or _alpha_is_unique(K, ys)):
        return solution._replace(b=solution.b - float(center @ solution.w))
    return solve_svm(Z, y, C)


def _approximate_alpha(K: Array, y: Array, C: float) -> Array:
    _libsvm.set_verbosity_wrap(0)
    support, _, _, (beta,), *_ = _libsvm.fit(
        K, y.astype(float), kernel="precomputed", C=C, tol=KKT_TOLERANCE, max_iter=STEPS_PER_ROW * len(y)
    )
    alpha = np.zeros(len(y))
    alpha[support] = np.abs(beta)
    return alpha


def _alpha_is_unique(K: Array, ys: Array) -> bool:
    """α can vary only at points with ys = 1, and only if those points are affinely dependent."""
    on_margin = np.abs(ys - 1) < ON_MARGIN
    if not on_margin.any():
        return True
    scale = K.diagonal().max()
    L, failed = dpotrf(K[np.ix_(on_margin, on_margin)] + scale, lower=1)  # `scale` adds a constant feature
    return not failed and L.diagonal().min() > INDEPENDENT * np.sqrt(scale)
