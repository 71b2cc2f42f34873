"""Kernels, and the rows zₙ with zₙ·zₘ = K(xₙ, xₘ) on which the solvers work."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from numbers import Integral, Real

import numpy as np
from scipy.linalg.lapack import dpstrf

from ..arrays import Array, Indices

MAX_POLYNOMIAL_FEATURES = 500
FEW_FEATURES = 3  # up to here, the distances are a small part of a fit, even with NumPy
CACHED_VALUES = 30_000  # a block of this size stays in the processor's cache
ROUNDING = 1e-15  # what is left of K below this share of its diagonal is noise
RANK_SAMPLE = 1.1  # rows for each column of a factor: enough to show a high rank even if some rows repeat


def require_positive(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < np.inf):
        raise ValueError(f"{name} must be a finite number greater than 0, not {value!r}.")


def squared_distances(A: Array, B: Array) -> Array:
    """‖a − b‖² for all pairs of rows. ‖a‖² + ‖b‖² − 2a·b would lose the digits of a short distance."""
    if A.shape[1] != B.shape[1]:
        raise ValueError(f"These points have {A.shape[1]} features, but the others have {B.shape[1]}.")
    if A.shape[1] > FEW_FEATURES:
        from scipy.spatial.distance import cdist  # it takes seconds to load in a browser

        return cdist(A, B, "sqeuclidean")
    distances = np.zeros((len(A), len(B)))
    columns = np.ascontiguousarray(B.T, dtype=float)
    rows = 1 + CACHED_VALUES // max(len(B), 1)
    for start in range(0, len(A), rows):
        for a, b in zip(A[start : start + rows].T, columns, strict=True):
            differences = a[:, None] - b
            differences *= differences
            distances[start : start + rows] += differences
    return distances


@cache
def _monomials(d: int, degree: int) -> tuple[Indices, Array]:
    """The terms of (x₀ + x₁ + … + x_d)^degree: the factors of each, and its multinomial coefficient."""
    terms = list(combinations_with_replacement(range(d + 1), degree))
    ways = [factorial(degree) / prod(map(factorial, Counter(term).values())) for term in terms]
    return np.array(terms), np.array(ways)


@dataclass(frozen=True)
class Kernel:
    """x·x′ ("linear"), (γ x·x′ + coef0)^degree ("poly") or exp(−γ‖x − x′‖²) ("rbf")."""

    name: str = "linear"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in ("linear", "poly", "rbf"):
            raise ValueError(f'kernel must be "linear", "poly" or "rbf", not {self.name!r}.')
        if self.name != "linear":
            require_positive("gamma", self.gamma)
        if self.name == "poly":
            if not (isinstance(self.degree, Integral) and self.degree >= 1):
                raise ValueError(f"degree must be a whole number from 1 up, not {self.degree!r}.")
            if self.coef0 != 0:  # below 0 the polynomial is no inner product
                require_positive("coef0, unless it is 0,", self.coef0)

    def __call__(self, A: Array, B: Array) -> Array:
        """The matrix of K(a, b), built in place because it can be large."""
        if self.name == "rbf":
            K = squared_distances(A, B)
            K *= -self.gamma
            return np.exp(np.maximum(K, -230, out=K), out=K)  # subnormal numbers slow all that follows
        K = A @ B.T
        if self.name == "poly":
            K *= self.gamma
            K += self.coef0
            K **= self.degree
        return K

    def diagonal(self, X: Array) -> Array:
        if self.name == "rbf":
            return np.ones(len(X))
        squares = np.einsum("nd,nd->n", X, X)
        return squares if self.name == "linear" else (self.gamma * squares + self.coef0) ** self.degree

    def expand(self, X: Array, centers: Array, beta: Array) -> Array:
        """Σₙ βₙ K(centersₙ, x) for each row x, in blocks of bounded size."""
        blocks = np.array_split(X, 1 + len(X) * len(centers) // 4_000_000)
        return np.concatenate([self(block, centers) @ beta for block in blocks])

    def is_explicit(self, d: int) -> bool:
        """Whether Φ of a d-dimensional x is short enough to write out.

        Then scores come from w itself. Σ βₙK(xₙ, x) would lose every digit to cancellation
        when the features are large.
        """
        return self.name == "linear" or (
            self.name == "poly" and comb(d + self.degree, d) <= MAX_POLYNOMIAL_FEATURES
        )

    def phi(self, X: Array) -> Array:
        """Φ(x) for each row, where `is_explicit` holds."""
        if self.name == "linear":
            return X
        terms, ways = _monomials(X.shape[1], int(self.degree))
        order = np.count_nonzero(terms, axis=1)  # x₀ is the constant 1
        weights = ways * float(self.gamma) ** order * float(self.coef0) ** (self.degree - order)
        with_constant = np.column_stack([np.ones(len(X)), X])
        monomials = np.ones((len(X), len(terms)))
        for factors in terms.T:
            monomials *= with_constant[:, factors]
        return monomials * np.sqrt(weights)

    def factor(self, X: Array) -> Array:
        """Z with ZZᵀ = K to rounding, and as few columns as that takes: a pivoted Cholesky factor."""
        K = self(X, X)
        L, order, rank, _ = dpstrf(K.T, tol=ROUNDING * K.diagonal().max(), lower=1, overwrite_a=1)
        for column in range(1, rank):  # in place, because K can be large
            L[:column, column] = 0
        return L[np.argsort(order), : max(rank, 1)]

    def thin_factor(self, X: Array, max_rank: int) -> Array | None:
        """The same factor without building K, or None if it needs more than `max_rank` columns."""
        if len(X) <= max_rank:
            return self.factor(X)
        sample_size = int(RANK_SAMPLE * max_rank)
        sample = X[:: max(len(X) // sample_size, 1)][:sample_size]
        if self.factor(sample).shape[1] > max_rank:  # K has at least the rank of any of its parts
            return None
        rest = self.diagonal(X)
        noise = 10 * ROUNDING * rest.max()
        Zt = np.zeros((max_rank, len(X)))
        for rank in range(max_rank):
            n = rest.argmax()
            if rest[n] <= noise:
                return Zt[: max(rank, 1)].T
            Zt[rank] = (self(X[[n]], X)[0] - Zt[:rank, n] @ Zt[:rank]) / np.sqrt(rest[n])
            rest -= Zt[rank] ** 2
        return None

    def rows(self, X: Array) -> Array:
        """One zₙ for each xₙ: Φ(xₙ) if that can be written out, or else a row of the factor."""
        return self.phi(X) if self.is_explicit(X.shape[1]) else self.factor(X)
