"""Exercise 1: the bias b, from the solution of the dual problem."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import itemgetter

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ...arrays import Array
from ...authorship import whose
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Readout, Update
from ...marks import NO_BOUNDARY, Boundary, SizedDots, is_constant
from ...panels._datasets import points_from
from ...solvers import LINEAR, Kernel, fit_svm, hinge
from ...style import GREEN, PURPLE
from .._cases import labels, round_numbers

Mask = NDArray[np.bool_]

NONE_IS_FREE = "Your function is correct when there is a free support vector, but this input has none."
USE_BOUNDS = "In this case, each estimate is a lower bound or an upper bound on $b$."

# With wrong estimates, the result also depends on how the student combines them.
# So each of the two wrong formulas has three versions.
NO_LABELS = r"The labels are missing from $w = \sum_m \alpha_m y_m z_m$."
ONE_FOR_Y = r"Use $y_n - w^\top z_n$, not $1 - w^\top z_n$. A free support vector has the score $y_n$."
COMPARE_ESTIMATES = "As a test, check that all free support vectors give the same estimate."
THEN_NONE_FREE = "After you fix this, handle the case with no free support vector."


def _intercept(K: Array, y: Array, alpha: Array, C: float) -> float:
    estimates = y - K @ (alpha * y)
    free = (alpha > 0) & (alpha < C)
    if free.any():
        return estimates[free].mean()
    lower = ((y > 0) & (alpha == 0)) | ((y < 0) & (alpha == C))
    return (estimates[lower].max() + estimates[~lower].min()) / 2


def _estimates(K: Array, y: Array, alpha: Array) -> Array:
    """For each point, the b that would put it on its margin boundary."""
    return y - K @ (alpha * y)


def _is_free(alpha: Array, C: float) -> Mask:
    return (alpha > 0) & (alpha < C)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    """K, y, the optimal α, and C. The first case has free support vectors, and the next four have none."""
    yield _on_a_line(x=[1, 1, 2, 3], y=[-1, -1, 1, 1], alpha=[0.375, 0.375, 0.5, 0.25], C=0.5)
    yield _on_a_line(x=[0, 1, 2, 5], y=[-1, -1, 1, 1], alpha=[0.01, 0.01, 0.01, 0.01], C=0.01)
    yield _on_a_line(x=[0, 3, 2], y=[-1, 1, 1], alpha=[0.25, 0, 0.25], C=0.25)
    yield _on_a_line(x=[0, -3, -2], y=[1, -1, -1], alpha=[0.25, 0, 0.25], C=0.25)
    yield _on_a_line(x=[-1, -0.5, 0, 1], y=[-1, -1, 1, 1], alpha=[0, 2, 2, 0], C=2.0)
    yield _on_a_line(x=[-4, -2, 2], y=[-1, -1, 1], alpha=[0, 0.125, 0.125], C=0.25)
    for N, kernel, C in ((6, LINEAR, 0.5), (9, Kernel("rbf", 0.2), 2.0), (14, Kernel("rbf", 0.5), 1.5)):
        X = round_numbers(rng, N, 2)
        y = labels(rng, N)
        yield kernel(X, X), y, fit_svm(X, y, C, kernel).alpha, C


def _on_a_line(x: list[float], y: list[float], alpha: list[float], C: float) -> Case:
    """A case with one feature and the linear kernel."""
    K = np.outer(x, x).astype(float)
    return K, np.array(y, float), np.array(alpha, float), C


def _picture(intercept: Function) -> Panel:
    return Panel(
        f"The decision boundary with {whose(intercept, 'b')}",
        partial(_draw, intercept=intercept),
        alt="Two parallel lines: the SVM's, and the one that averaging over all support vectors gives.",
        points=points_from(("overlapping", "outlier")),
        C=LogSlider(1, 0.001, 100),
    )


def _draw(figure: Figure, intercept: Function) -> Update:
    name = whose(intercept, "b")
    ax = figure.subplots()
    ax.set_title(f"Solid line: {name}. Dashed line: b averaged over all support vectors")
    students_boundary = Boundary(ax, GREEN, margin=True)
    averaged_boundary = Boundary(ax, PURPLE, ls="--", gid="averaged boundary")
    dots = SizedDots(ax)

    def update(C: float, X: Array, y: Array) -> Readout:
        svm = fit_svm(X, y, C)
        K = X @ X.T
        students_b = float(intercept(K, y, svm.alpha, C))
        averaged_b = _estimates(K, y, svm.alpha)[svm.alpha > 0].mean()

        def total_slack(b: float) -> float:
            return hinge(y * (X @ svm.w + b)).sum().round(8)

        students_boundary.show(replace(svm, b=students_b))
        averaged_boundary.show(replace(svm, b=averaged_b))
        dots.show(X, y, svm.alpha / svm.alpha.max())
        return {
            "free support vectors": np.count_nonzero(_is_free(svm.alpha, C)),
            name: round(students_b, 6),
            f"Σ ξ with {name}": total_slack(students_b),
            "Σ ξ with the averaged b": total_slack(averaged_b),
            "note": NO_BOUNDARY if is_constant(svm.scores) else f"For this w, {name} minimizes Σ ξ.",
        }

    return update


def _gives_lower_bound(y: Array, alpha: Array) -> Mask:
    """When no support vector is free: the positive points with α = 0, and the negative points with α = C."""
    return ((y > 0) & (alpha == 0)) | ((y < 0) & (alpha > 0))


def _midpoint(lower_bounds: Array, upper_bounds: Array) -> float:
    return (lower_bounds.max() + upper_bounds.min()) / 2


def _midpoint_from_support_vectors(estimates: Array, y: Array, alpha: Array) -> float:
    lower = (y < 0) & (alpha > 0)
    upper = (y > 0) & (alpha > 0)
    return _midpoint(estimates[lower], estimates[upper])


def _midpoint_of_loosest_bounds(estimates: Array, y: Array, alpha: Array) -> float:
    lower = _gives_lower_bound(y, alpha)
    return (estimates[lower].min() + estimates[~lower].max()) / 2


def _if_none_is_free(rule: Function) -> Function:
    """The solution, except that it returns `rule(estimates, y, alpha)` if no support vector is free."""

    def intercept(K: Array, y: Array, alpha: Array, C: float) -> float:
        if _is_free(alpha, C).any():
            return _intercept(K, y, alpha, C)
        return rule(_estimates(K, y, alpha), y, alpha)

    return intercept


def _b_from(estimates: Array, y: Array, alpha: Array, C: float, combine: Function = np.mean) -> float:
    """The rest of the solution, after the estimates. `combine` gets those of the free support vectors."""
    free = _is_free(alpha, C)
    if free.any():
        return combine(estimates[free])
    lower = _gives_lower_bound(y, alpha)
    return _midpoint(estimates[lower], estimates[~lower])


recover_b = Exercise(
    _intercept,
    cases=_cases,
    hints=[
        r"The estimate of $b$ from point $n$ is $b_n = y_n - w^\top z_n$, and "
        r"$w^\top z_n = \sum_m \alpha_m y_m K_{nm}$. One matrix product with `K` gives all these sums.",
        r"If there are free support vectors, return the mean of their estimates $b_n$.",
        r"Otherwise, each point gives a bound. A positive point with $\alpha_n = 0$ needs $y_n s_n \ge 1$, "
        r"so $b \ge b_n$. Work out the other three cases in the same way.",
        r"Positive points with $\alpha_n = 0$ and negative points with $\alpha_n = C$ give lower bounds. "
        "The other points give upper bounds. "
        "Return the midpoint of the largest lower bound and the smallest upper bound.",
    ],
    mistakes={
        "You averaged the estimates of all support vectors. A bounded support vector may violate the margin, "
        r"and then its estimate is wrong. Use only the free support vectors, with $0 < \alpha < C$.": (
            lambda K, y, alpha, C: _estimates(K, y, alpha)[alpha > 0].mean()
        ),
        "You averaged the estimates of all points. Only the free support vectors, "
        r"with $0 < \alpha < C$, must have $ys = 1$.": lambda K, y, alpha, C: _estimates(K, y, alpha).mean(),
        f"{NONE_IS_FREE} The mean of an empty array is NaN. {USE_BOUNDS}": (
            lambda K, y, alpha, C: _estimates(K, y, alpha)[_is_free(alpha, C)].mean()
        ),
        f"{NONE_IS_FREE} So you cannot take the first free support vector. {USE_BOUNDS}": (
            lambda K, y, alpha, C: _estimates(K, y, alpha)[_is_free(alpha, C)][0]
        ),
        f"{NONE_IS_FREE} The mean over the bounded support vectors is not the answer. {USE_BOUNDS}": (
            _if_none_is_free(lambda estimates, y, alpha: estimates[alpha > 0].mean())
        ),
        "Your interval uses only the support vectors. A non-support vector also bounds $b$, "
        r"because that point must satisfy $ys \ge 1$.": _if_none_is_free(_midpoint_from_support_vectors),
        r"You chose between a lower and an upper bound by the label alone. Use $\alpha$ too: "
        r"a point with $\alpha = 0$ needs $ys \ge 1$, and a point with $\alpha = C$ needs $ys \le 1$.": (
            _if_none_is_free(lambda estimates, y, alpha: _midpoint(estimates[y < 0], estimates[y > 0]))
        ),
        "You used the smallest lower bound and the largest upper bound. But $b$ must satisfy every bound, "
        "so use the largest lower bound and the smallest upper bound.": (
            _if_none_is_free(_midpoint_of_loosest_bounds)
        ),
        NO_LABELS: lambda K, y, alpha, C: _b_from(y - K @ alpha, y, alpha, C),
        f"{NO_LABELS} {COMPARE_ESTIMATES}": (
            lambda K, y, alpha, C: _b_from(y - K @ alpha, y, alpha, C, combine=itemgetter(0))
        ),
        f"{NO_LABELS} {THEN_NONE_FREE}": lambda K, y, alpha, C: (y - K @ alpha)[_is_free(alpha, C)].mean(),
        ONE_FOR_Y: lambda K, y, alpha, C: _b_from(1 - K @ (alpha * y), y, alpha, C),
        f"{ONE_FOR_Y} {COMPARE_ESTIMATES}": (
            lambda K, y, alpha, C: _b_from(1 - K @ (alpha * y), y, alpha, C, combine=itemgetter(0))
        ),
        f"{ONE_FOR_Y} {THEN_NONE_FREE}": (
            lambda K, y, alpha, C: (1 - K @ (alpha * y))[_is_free(alpha, C)].mean()
        ),
    },
    picture=_picture,
)
