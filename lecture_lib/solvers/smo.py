"""Two solvers of the SVM's dual that go in steps small enough to watch.

Both start at α = 0 and climb

    D(α) = Σ αₙ − ½‖w‖²,  where w = Σ αₙyₙzₙ,

inside the box 0 ≤ αₙ ≤ C. Along any straight line D is a parabola, so a step picks a line and goes to
the highest point of it that the box allows. They take K, the matrix of zₙ·zₘ, and labels y of ±1.

Each is a generator: `for state in smo(K, y, C)` watches a run, and `*_, last = smo(K, y, C)` finishes
one. Their steps multiply as C grows, so for real work use `SoftMarginSVM`.
"""

import warnings
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .convergence import ConvergenceWarning
from .kernels import require_positive

__all__ = ["State", "coordinate_ascent", "smo"]

PairUpdate = Callable[..., tuple[float, float]]
DECIMALS = 9  # slopes that agree this far are tied, so that every machine makes the same choices


class State(NamedTuple):
    """Where a solver stands after a step. The scores are wz + b."""

    moved: tuple[int, ...]  # the rows whose α this step changed: none at the start
    alpha: Array
    wz: Array  # w·zₙ for each row
    b: float
    violation: float  # of the KKT conditions, in units of score: 0 at the optimum
    dual: float  # D(α)


def coordinate_ascent(
    K: ArrayLike, y: ArrayLike, C: float, tol: float = 1e-3, max_steps: int = 100_000
) -> Iterator[State]:
    """The SVM with b = 0. The box is the only constraint, so one α can move at a time."""
    K, y = _checked(K, y, C)
    alpha = np.zeros(len(y))
    moved: tuple[int, ...] = ()
    for step in count():
        wz = K @ (alpha * y)
        slope = 1 - y * wz  # ∂D/∂αₙ

        # Choose the steepest α that has room to go uphill.
        has_room = np.where(slope > 0, alpha < C, alpha > 0)
        steepness = np.abs(slope).round(DECIMALS) * has_room
        n = int(steepness.argmax())
        violation = steepness[n]

        yield State(moved, alpha.copy(), wz, 0.0, violation, _dual(alpha, y, wz))
        if _should_stop(violation, tol, step, max_steps):
            return

        t = best_step(slope[n], K[n, n], low=-alpha[n], high=C - alpha[n])
        alpha[n] = _tidy(alpha[n] + t, alpha[n], C)
        moved = (n,)


def pair_update(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> tuple[float, float]:
    """Raise αᵢyᵢ and lower αⱼyⱼ by the same t, which keeps Σ αy. D gains slope·t − ½ηt²."""
    room_i = C - a_i if y_i > 0 else a_i
    room_j = a_j if y_j > 0 else C - a_j
    t = best_step(slope, eta, low=0, high=min(room_i, room_j))
    return a_i + y_i * t, a_j - y_j * t


def smo(
    K: ArrayLike,
    y: ArrayLike,
    C: float,
    tol: float = 1e-3,
    max_steps: int = 100_000,
    update: PairUpdate = pair_update,
) -> Iterator[State]:
    """The SVM with b, by sequential minimal optimization. Σ αy must stay 0, so α's move in pairs."""
    K, y = _checked(K, y, C)
    alpha = np.zeros(len(y))
    moved: tuple[int, ...] = ()
    for step in count():
        wz = K @ (alpha * y)

        # Choose the two points that disagree most about b.
        floors, ceilings = bounds_on_b(alpha, y, wz, C)
        i = int(floors.argmax())
        j = int(ceilings.argmin())
        violation = max(floors[i] - ceilings[j], 0.0)
        b = (floors[i] + ceilings[j]) / 2

        yield State(moved, alpha.copy(), wz, b, violation, _dual(alpha, y, wz))
        if _should_stop(violation, tol, step, max_steps):
            return

        slope = (y[i] - wz[i]) - (y[j] - wz[j])
        eta = K[i, i] + K[j, j] - 2 * K[i, j]  # ‖zᵢ − zⱼ‖²
        new_pair = update(alpha[i], alpha[j], y[i], y[j], slope, eta, C)
        alpha[i], alpha[j] = rounded_to_bounds(new_pair, (alpha[i], alpha[j]), C)
        moved = (i, j)


def rounded_to_bounds(new: tuple[float, float], old: tuple[float, float], C: float) -> tuple[float, float]:
    """A pair update can miss a bound by a rounding error, which is relative to the larger α of the pair.

    That α then looks free. Its step is too small to change the other α, so SMO would choose it for ever.
    """
    size = max(*old, *new)
    return _tidy(new[0], size, C), _tidy(new[1], size, C)


def best_step(slope: float, curvature: float, low: float, high: float) -> float:
    """The t from low to high at which slope·t − ½·curvature·t² is greatest."""
    if slope >= curvature * high:  # still rising at the wall; a straight line needs no division
        return high
    if slope <= curvature * low:
        return low
    return slope / curvature


def bounds_on_b(alpha: Array, y: Array, wz: Array, C: float) -> tuple[Array, Array]:
    """The KKT conditions, as floorsₙ ≤ b ≤ ceilingsₙ. A point that sets no such bound gives ∓∞."""
    on_margin = (y - wz).round(DECIMALS)  # the b that gives each point ys = 1
    can_rise = np.where(y > 0, alpha < C, alpha > 0)  # αy can, that is
    can_fall = np.where(y > 0, alpha > 0, alpha < C)
    return np.where(can_rise, on_margin, -np.inf), np.where(can_fall, on_margin, np.inf)


def _dual(alpha: Array, y: Array, wz: Array) -> float:
    return float(alpha.sum() - (alpha * y) @ wz / 2)


def _tidy(a: float, size: float, C: float) -> float:
    """0 or C, if `a` is as near to it as the rounding error of a calculation with numbers of this size."""
    if a <= 1e-14 * size:
        return 0.0
    return C if a >= C * (1 - 1e-12) else a


def _should_stop(violation: float, tol: float, step: int, max_steps: int) -> bool:
    if violation > tol and step >= max_steps:
        warnings.warn(
            f"Stopped at the limit of {max_steps:,} steps, with the KKT conditions still violated by "
            f"{violation:.2g} (tol is {tol:g}). Scale the features, lower C, or raise max_steps.",
            ConvergenceWarning,
            stacklevel=3,
        )
    return violation <= tol or step >= max_steps


def _checked(K: ArrayLike, y: ArrayLike, C: float) -> tuple[Array, Array]:
    require_positive("C", C)
    K = np.asarray(K, dtype=float)
    y = np.asarray(y)
    if y.size == 0:
        raise ValueError("There are no rows to learn from.")
    if y.ndim != 1 or K.shape != (len(y), len(y)):
        raise ValueError(f"N labels need an N × N matrix K, such as X @ X.T, not {y.shape} and {K.shape}.")
    if not np.isfinite(K).all():
        raise ValueError("K contains NaN or infinity. Drop those rows first.")
    if set(y.tolist()) != {-1, 1}:
        raise ValueError(f"y must hold both classes, as −1 and +1, not {np.unique(y)[:5].tolist()}.")
    return K, y.astype(float)
