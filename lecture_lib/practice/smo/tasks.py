"""The tasks of notebook 07 that make one step. `smo_loop.py` has the last task."""

from collections.abc import Iterator
from functools import wraps
from itertools import permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise, Function, same
from ...solvers.smo import rounded_to_bounds
from .._cases import labels


def _coordinates(rng: np.random.Generator) -> Iterator[Case]:
    """The second case is clipped to 0, and the next two are clipped to C."""
    Q = np.array([[2.0, -1.0, 0.5], [-1.0, 4.0, 1.5], [0.5, 1.5, 1.5]])
    yield np.array([0.25, 1.0, 0.0]), 0, Q, 2.0
    yield np.array([0.0, 2.0, 1.0]), 2, Q, 3.0
    yield np.array([0.5, 3.0, 0.0]), 0, Q, 1.5
    yield np.array([0.0, 0.125, 0.25]), 2, Q, 0.25
    yield np.array([2.0, 1.5, 0.5]), 1, Q, 4.0
    yield np.array([0.125, 0.5]), 1, np.array([[2.0, 1.0], [1.0, 3.0]]), 1.0
    yield np.full(5, 0.125), 3, np.eye(5) / 2 + 1, 1.0


update_one = Exercise(
    learner.update_one,
    _coordinates,
    hints=[
        r"Set the derivative of $\Delta D$ to zero. Then $\delta$ is the slope divided by the curvature.",
        r"Substitute $w = \sum_m \alpha_m y_m z_m$ into the slope: $y_n w^\top z_n = \sum_m Q_{nm}\alpha_m$.",
        "The slope is `1 - Q[n] @ alpha`, and the curvature is `Q[n, n]`, because $y_n^2 = 1$.",
        r"Add $\delta$ to `alpha[n]`. Then use `np.clip(value, 0, C)`.",
    ],
    mistakes={
        "You did not clip the new value to the interval from 0 to $C$.": (
            lambda alpha, n, Q, C: alpha[n] + (1 - Q[n] @ alpha) / Q[n, n]
        ),
        r"This is the step size $\delta$. Add it to $\alpha_n$ before you clip.": (
            lambda alpha, n, Q, C: np.clip((1 - Q[n] @ alpha) / Q[n, n], 0, C)
        ),
        r"Your step is half as long as it should be. The derivative of $\frac12\delta^2$ is $\delta$.": (
            lambda alpha, n, Q, C: np.clip(alpha[n] + (1 - Q[n] @ alpha) / Q[n, n] / 2, 0, C)
        ),
        r"Your step has the wrong sign. We maximize $D$, so a positive slope must increase $\alpha_n$.": (
            lambda alpha, n, Q, C: np.clip(alpha[n] - (1 - Q[n] @ alpha) / Q[n, n], 0, C)
        ),
        "You did not divide the slope by the curvature.": (
            lambda alpha, n, Q, C: np.clip(alpha[n] + 1 - Q[n] @ alpha, 0, C)
        ),
    },
)


def _pairs(rng: np.random.Generator) -> Iterator[Case]:
    """For all four pairs of labels: a step that is not clipped, and steps that each variable clips."""
    alphas = (0.75, 1.25), (0.25, 1.5), (1.75, 0.5), (0.5, 0.25), (1.75, 1.5), (1.5, 1.75), (0.125, 0.75)
    for slope, (alpha_i, alpha_j), y_i, y_j in product((0.25, 12.0), alphas, (1.0, -1.0), (-1.0, 1.0)):
        yield alpha_i, alpha_j, y_i, y_j, slope, 4.0, 2.0
    for y_i, y_j in product((1.0, -1.0), repeat=2):
        yield 0.0, 0.5, y_i, y_j, 3.0, 2.0, 2.0
        yield 0.5, 0.0, y_i, y_j, 3.0, 2.0, 2.0
        yield 0.0, 0.0, y_i, y_j, 3.0, 2.0, 2.0
        yield 3.0, 4.0, y_i, y_j, 0.75, 0.5, 8.0
    yield 0.0, 0.0, 1.0, -1.0, 1e-8, 2.0, 2.0  # the last steps of a run are this small


def _not_clipped(*case: float) -> tuple[float, float]:
    alpha_i, alpha_j, y_i, y_j, slope, curvature, _ = case
    return alpha_i + y_i * slope / curvature, alpha_j - y_j * slope / curvature


def _without_labels(*case: float) -> tuple[float, float]:
    alpha_i, alpha_j, *_ = case
    delta = abs(learner.update_pair(*case)[0] - alpha_i)
    return alpha_i + delta, alpha_j - delta


def _rounded(*case: float) -> tuple[float, float]:
    new_i, new_j = learner.update_pair(*case)
    return round(new_i, 6), round(new_j, 6)


def _same_rule_for_j(*case: float) -> tuple[float, float]:
    alpha_i, alpha_j, y_i, y_j, slope, curvature, C = case
    new_i, _ = learner.update_pair(alpha_i, alpha_j, y_i, -y_j, slope, curvature, C)
    return new_i, alpha_j - y_j * abs(new_i - alpha_i)


def _limited_by(limits: Function) -> Function:
    """The update whose limits on the step size are `limits(alpha_i, alpha_j, y_i, y_j, C)`."""

    def update(*case: float) -> tuple[float, float]:
        alpha_i, alpha_j, y_i, y_j, slope, curvature, C = case
        delta = min(slope / curvature, *limits(alpha_i, alpha_j, y_i, y_j, C))
        return alpha_i + y_i * delta, alpha_j - y_j * delta

    return update


class _RoundedToBounds(Exercise):
    """Some right formulas, such as Platt's, miss a bound by a rounding error. That would stall every loop."""

    def _for_later_cells(self, function: Function) -> Function:
        @wraps(function, updated=())
        def update_pair(
            alpha_i: float, alpha_j: float, y_i: float, y_j: float, slope: float, curvature: float, C: float
        ) -> tuple[float, float]:
            new_pair = function(alpha_i, alpha_j, y_i, y_j, slope, curvature, C)
            return rounded_to_bounds(new_pair, (alpha_i, alpha_j), C)

        return update_pair


update_pair = _RoundedToBounds(
    learner.update_pair,
    _pairs,
    hints=[
        r"If $y_i = +1$, then $\alpha_i$ increases, by at most $C - \alpha_i$. How far can it decrease?",
        r"`limit_i = C - alpha_i if y_i > 0 else alpha_i`. But $\alpha_j$ decreases if its label is $+1$.",
        "The step size is the smallest of three numbers: `slope / curvature` and the two limits.",
        "Return `alpha_i + y_i * delta` and `alpha_j - y_j * delta`.",
    ],
    mistakes={
        "You did not clip the step size, so a variable leaves the interval from 0 to $C$.": _not_clipped,
        "You clipped each variable separately, which violates the equality constraint. Clip the step size.": (
            lambda *case: tuple(np.clip(_not_clipped(*case), 0, case[-1]))
        ),
        "Do not round the results. The last steps of SMO are very small, and they would be lost.": _rounded,
        r"The limit for point $j$ is the other way round, because $\alpha_j$ changes by $-y_j\delta$.": (
            _same_rule_for_j
        ),
        "Your limits are right only for two positive points. The labels decide which way a variable moves.": (
            _limited_by(lambda alpha_i, alpha_j, y_i, y_j, C: (C - alpha_i, alpha_j))
        ),
        "Your limits are the distances to the edges behind the pair. Use the edges that it moves towards.": (
            _limited_by(
                lambda alpha_i, alpha_j, y_i, y_j, C: (
                    alpha_i if y_i > 0 else C - alpha_i,
                    C - alpha_j if y_j > 0 else alpha_j,
                )
            )
        ),
        r"The labels are missing from the update. The variables change by $y_i\delta$ and $-y_j\delta$.": (
            _without_labels
        ),
    },
)


def _states(rng: np.random.Generator) -> Iterator[Case]:
    """The last cases have ties: equal points have equal estimates, even if only one gives the bound."""
    at_bounds = np.array([0.0, 2.0, 0.0, 2.0])
    y = np.array([1.0, 1.0, -1.0, -1.0])
    for estimates in permutations([0.5, 2.0, -1.0, -3.0]):
        yield at_bounds, y, np.array(estimates), 2.0
    for N, C in product((4, 5, 6, 8), (0.5, 2.0, 0.25, 4.0, 1.5, 0.75)):
        alpha = C * rng.choice([0, 0.125, 0.875, 1], N)
        alpha[0] = C / 2  # a free support vector gives both kinds of bound
        yield alpha, labels(rng, N), rng.permutation(N) - rng.integers(N) - 0.5, C
    for tied in ([2.0, 2.0, 3.0, 0.5], [-1.0, 3.0, 0.5, 0.5], [-1.0, -1.0, 0.5, 2.0], [2.0, 3.0, 0.5, 0.5]):
        yield at_bounds, y, np.array(tied), 2.0
    yield np.zeros(4), y, y.copy(), 2.0  # the first step of every run


class _AnyOfTiedPairs(Exercise):
    def _is_right(self, case: Case, result: Any, expected: Any) -> bool:
        alpha, y, estimates, C = case
        i, j = expected
        gives_lower, gives_upper = _bounds_given(alpha, y, C)
        best_i = np.flatnonzero(gives_lower & (estimates == estimates[i]))
        best_j = np.flatnonzero(gives_upper & (estimates == estimates[j]))
        return any(same(result, pair) for pair in product(best_i, best_j))


def _bounds_given(alpha: Array, y: Array, C: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Whether each point gives a lower bound, and whether it gives an upper bound."""
    return np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)


def _found_by_value(alpha: Array, y: Array, estimates: Array, C: float) -> Any:
    return tuple(np.argmax(estimates == estimates[n]) for n in learner.choose_pair(alpha, y, estimates, C))


def _positions_in_subsets(alpha: Array, y: Array, estimates: Array, C: float) -> Any:
    gives_lower, gives_upper = _bounds_given(alpha, y, C)
    return np.argmax(estimates[gives_lower]), np.argmin(estimates[gives_upper])


def _only_one_bound_each(alpha: Array, y: Array, estimates: Array, C: float) -> Any:
    gives_lower, _ = _bounds_given(alpha, y, C)
    i, _ = learner.choose_pair(alpha, y, estimates, C)
    return i, np.argmin(np.where(gives_lower, np.inf, estimates))


choose_pair = _AnyOfTiedPairs(
    learner.choose_pair,
    _states,
    hints=[
        r"A point with $\alpha_n < C$ needs $y_n(b - b_n) \ge 0$, and a point with $\alpha_n > 0$ needs "
        r"$y_n(b - b_n) \le 0$. Dividing by $y_n = -1$ reverses an inequality.",
        "`gives_lower = np.where(y > 0, alpha < C, alpha > 0)`. For `gives_upper`, exchange the two tests.",
        "`np.where(gives_lower, estimates, -np.inf)` keeps the lower bounds. `np.argmax` of this is $i$.",
        "For $j$, replace the other estimates by `np.inf`, and use `np.argmin`.",
    ],
    mistakes={
        "You compared the estimates of all the points. Point $i$ must give a lower bound, and point $j$ "
        "must give an upper bound.": lambda alpha, y, estimates, C: (estimates.argmax(), estimates.argmin()),
        "These are positions in the shorter vectors, such as `estimates[gives_lower]`. Keep all the points, "
        "and replace the other estimates by `-np.inf` or `np.inf`.": _positions_in_subsets,
        "A free support vector gives both bounds, so `gives_upper` is not the opposite of `gives_lower`.": (
            _only_one_bound_each
        ),
        "Two points have the same estimate here, and you chose the one that does not give the bound. Search "
        "only among the points that give it.": _found_by_value,
        "Your bounds are right only for positive points. Dividing by $y_n = -1$ reverses an inequality.": (
            lambda alpha, y, estimates, C: learner.choose_pair(alpha, np.abs(y), estimates, C)
        ),
        r"You exchanged the two kinds of bound. A positive point with $\alpha_n = 0$ gives a lower bound.": (
            lambda alpha, y, estimates, C: learner.choose_pair(alpha, -y, estimates, C)
        ),
        "You exchanged the results. Return $i$ first, which has the largest lower bound.": (
            lambda alpha, y, estimates, C: learner.choose_pair(alpha, y, estimates, C)[::-1]
        ),
    },
)
