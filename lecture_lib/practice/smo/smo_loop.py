"""The last task of notebook 07: the whole loop of SMO."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ... import learner
from ...arrays import Array
from ...feedback import Case, Exercise, Function, outcome_of
from .._cases import labels
from .._loops import ONE_STEP

NO_CHANGE = (
    r"Your $\alpha$ stays 0. Stop only when the slope is below `tol`, and store the two results of "
    "`update_pair` in `alpha[i]` and `alpha[j]`."
)
OLD_ESTIMATES = (
    "A step changes $w$, so it changes all the estimates of $b$. Compute them again in every step."
)
NO_FACTOR_2 = "A factor 2 is missing from the curvature, which is $K_{ii} + K_{jj} - 2K_{ij}$."
ONE_BOUND = r"Your $\alpha$ is correct. The bias is the midpoint of the two bounds, and not one of them."
HALF_DIFFERENCE = r"Your $\alpha$ is correct. The bias is the midpoint $(b_i + b_j)/2$."
ABSOLUTE_SLOPE = (
    "Your loop does not stop at the optimum if no variable is free. The slope can then be negative. "
    "Stop whenever the slope itself is below `tol`."
)
IGNORES_STEPS = "Your loop does not keep to its limit. It must update at most `steps` pairs."


def _problems(rng: np.random.Generator) -> Iterator[Case]:
    """A tiny tolerance leads to the only optimal α, whichever of two equally good pairs a student takes."""
    two_points = np.array([[9.0, 3.0], [3.0, 1.0]]), np.array([1.0, -1.0])
    yield *two_points, 1.0, 0.001, 5
    yield *two_points, 0.25, 0.001, 5  # no variable is free at the optimum
    yield *two_points, 4.0, 2.5, 5
    yield *two_points, 4.0, 1.5, 5
    yield np.eye(2) / 8, np.array([-1.0, 1.0]), 20.0, 0.001, 2
    yield np.array([[1.0, -1.0], [-1.0, 1.0]]), np.array([1.0, -1.0]), 2.0, 0.001, 2
    yield np.eye(2), np.array([1, -1]), 0.5, 0.001, 1  # integer labels, and a run that ends at its limit
    yield np.ones((2, 2)), np.array([1.0, -1.0]), 3.0, 0.001, 2
    for N, C in ((4, 3.0), (6, 0.5)):
        X = rng.normal(size=(N, 2)).round(1)
        yield X @ X.T + np.eye(N), labels(rng, N), C, 1e-10, 400


def _loop(mistake: str, K: Array, y: Array, C: float, tol: float, steps: int) -> Any:
    alpha = np.zeros(len(y))
    for _ in range(1 if mistake == ONE_STEP else steps):
        estimates = y if mistake == OLD_ESTIMATES else learner.estimates_of_b(alpha, K, y)
        i, j = learner.choose_pair(alpha, y, estimates, C)
        slope = estimates[i] - estimates[j]
        if (abs(slope) if mistake == ABSOLUTE_SLOPE else slope) < tol or mistake == NO_CHANGE:
            break
        curvature = max(K[i, i] + K[j, j] - (1 if mistake == NO_FACTOR_2 else 2) * K[i, j], 1e-12)
        alpha[i], alpha[j] = learner.update_pair(alpha[i], alpha[j], y[i], y[j], slope, curvature, C)
    wrong_b = {HALF_DIFFERENCE: slope / 2, ONE_BOUND: estimates[i]}
    return alpha, wrong_b.get(mistake, (estimates[i] + estimates[j]) / 2)


class _CountsReads(np.ndarray):
    """A Gram matrix that shows how long a loop ran, because each step reads its curvature."""

    reads = 0

    def __getitem__(self, index: Any) -> Any:
        self.reads += 1
        return np.asarray(self)[index]


class _StopsInTime(Exercise):
    """Two faults that the cases cannot show. Neither test relies on a warning, which a student may omit."""

    def _why_unusable(self, function: Function, *details: Any) -> str:
        if not _keeps_to_its_limit(function):
            return IGNORES_STEPS
        if not _stops_with_no_free_variable(function):
            return ABSOLUTE_SLOPE
        return super()._why_unusable(function, *details)


def _keeps_to_its_limit(function: Function) -> bool:
    """Each step takes a new pair to C. The pairs are tied, so only their number can be compared."""
    result, _ = outcome_of(function, (np.eye(10), np.repeat([1.0, -1.0], 5), 0.5, 0.001, 3))
    return not isinstance(result, BaseException) and int(np.count_nonzero(result[0])) <= 2 * 3


def _stops_with_no_free_variable(function: Function) -> bool:
    """One step solves this problem. If further steps change nothing, the result is right, but very late."""
    steps = 200
    _, (K, *_) = outcome_of(
        function, (np.eye(2).view(_CountsReads), np.array([1.0, -1.0]), 0.5, 0.001, steps)
    )
    return K.reads < steps


train_smo = _StopsInTime(
    learner.train_smo,
    _problems,
    hints=[
        "A step computes the estimates of $b$, chooses a pair, tests whether to stop, and updates the pair.",
        "Call `estimates_of_b(alpha, K, y)`, and give its result to `choose_pair(alpha, y, estimates, C)`.",
        "The slope `estimates[i] - estimates[j]` is the KKT violation. Use `break` if it is below `tol`.",
        "The curvature is `max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)`. Store the results of `update_pair` "
        "in `alpha[i]` and `alpha[j]`.",
        "After the loop, the two bounds on $b$ are `estimates[i]` and `estimates[j]`. Return their mean.",
    ],
    mistakes={
        message: partial(_loop, message)
        for message in (
            ONE_STEP,
            NO_CHANGE,
            OLD_ESTIMATES,
            NO_FACTOR_2,
            ABSOLUTE_SLOPE,
            ONE_BOUND,
            HALF_DIFFERENCE,
        )
    },
)
