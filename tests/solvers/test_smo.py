"""The two step-wise solvers: right at the end, and well behaved at every step on the way."""

import warnings
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lecture_lib import SoftMarginSVM, dataset
from lecture_lib.solvers import ConvergenceWarning
from lecture_lib.solvers.kernels import Kernel
from lecture_lib.solvers.smo import best_step, coordinate_ascent, smo
from tests import oracle

both = pytest.mark.parametrize("solver", [coordinate_ascent, smo])
KERNELS = [Kernel(), Kernel("poly", gamma=0.5, degree=2), Kernel("rbf")]


@st.composite
def problems(draw, largest_C):
    """Points on a coarse lattice, so that duplicates, ties and x = 0 are common."""
    N = draw(st.integers(2, 10))
    X = np.reshape(draw(st.lists(st.integers(-2, 2), min_size=2 * N, max_size=2 * N)), (N, 2)) / 2
    y = np.array([1.0, -1.0, *draw(st.lists(st.sampled_from([1.0, -1.0]), min_size=N - 2, max_size=N - 2))])
    return X, y, draw(st.floats(1e-3, largest_C)), draw(st.sampled_from(KERNELS))


def finish(solver, x, y, C, **options):
    """The last state and w, for one feature."""
    *_, last = solver(np.outer(x, x), y, C, tol=1e-8, **options)
    return last, (last.alpha * y) @ x


@both
@given(problems(largest_C=1e6))
def test_every_step_is_feasible_and_uphill(solver, problem):
    X, y, C, kernel = problem
    K, run = kernel(X, X), list(islice(solver(kernel(X, X), y, C), 150))
    assert run[0].moved == () and not run[0].alpha.any()
    for before, after in pairwise(run):
        alpha, rounding = after.alpha, 1e-11 * max(after.alpha.sum(), 1)
        assert alpha.min() >= 0 and alpha.max() <= C
        assert after.b == 0 if solver is coordinate_ascent else abs(alpha @ y) <= rounding
        assert len(after.moved) == (2 if solver is smo else 1)
        assert set(np.flatnonzero(alpha != before.alpha)) == set(after.moved)
        assert after.dual >= before.dual - rounding
        assert after.dual == approx(alpha.sum() - alpha @ (np.outer(y, y) * K) @ alpha / 2, rel=1e-7)


@given(problems(largest_C=10))
def test_smo_reaches_the_optimum_of_the_svm(problem):
    X, y, C, kernel = problem
    *_, last = smo(kernel(X, X), y, C, tol=1e-7)
    svm = SoftMarginSVM(C, kernel.name, kernel.gamma, kernel.degree).fit(X, y)
    primal = (last.alpha * y) @ last.wz / 2 + C * np.maximum(1 - y * (last.wz + last.b), 0).sum()
    assert (last.dual, primal) == approx((svm.objective_, svm.objective_), rel=1e-5)


@given(problems(largest_C=10))
def test_coordinate_ascent_reaches_the_optimum_without_b(problem):
    X, y, C, kernel = problem
    *_, last = coordinate_ascent(kernel(X, X), y, C, tol=1e-7)
    Z = np.column_stack([oracle.rows(kernel(X, X)), np.zeros(len(y))])  # K may be all zeros
    assert last.dual == approx(oracle.svm(Z, y, C, intercept=False)[0], rel=1e-5)


@both
@pytest.mark.parametrize("name, kernel", [("overlapping", KERNELS[0]), ("moons", KERNELS[2])])
def test_the_courses_data_with_every_point_twice(solver, name, kernel):
    X, y = dataset(name)
    twice = np.vstack([X, X])
    *_, last = solver(kernel(twice, twice), np.tile(y, 2), 0.5, tol=1e-6)
    assert last.dual == approx(oracle.svm(oracle.rows(kernel(X, X)), y, 1, intercept=solver is smo)[0])


def test_the_same_point_in_both_classes():
    last, w = finish(smo, [-1, 0, 0, 1], [-1, -1, 1, 1], C=2)
    assert (w, last.b, last.dual, *last.alpha) == approx((1, 0, 4.5, 0.5, 2, 2, 0.5))
    last, w = finish(coordinate_ascent, [-1, 0, 0, 1], [-1, -1, 1, 1], C=2)
    assert (w, last.dual, *last.alpha[1:3]) == approx((1, 4.5, 2, 2))


def test_with_no_free_support_vector_b_is_the_middle_of_its_interval():
    last, w = finish(smo, [0, 1, 2, 5], [-1, -1, 1, 1], C=0.01)
    assert (w, last.b, last.violation) == approx((0.06, -0.15, 0))


def test_w_can_be_zero():
    last, w = finish(smo, [-1, 0, 1], [-1, 1, -1], C=1)
    assert (w, last.b) == approx((0, -1), abs=1e-7)


@pytest.mark.parametrize("scale, C", [(1, 1), (1000, 1), (1, 1e6)])
def test_unscaled_features_or_a_huge_C_get_the_answer_or_a_warning(scale, C):
    with warnings.catch_warnings(record=True, action="always") as caught:
        last, _ = finish(smo, scale * np.arange(1, 5), [-1, 1, -1, 1], C, max_steps=2000)
    right = last.wz + last.b == approx([-1, -1 / 3, 1 / 3, 1], abs=1e-6)
    assert [warning.category for warning in caught] == ([] if right else [ConvergenceWarning])
    assert right or (scale, C) != (1, 1)


@both
def test_the_step_limit_stops_a_run_and_says_so(solver):
    X, y = dataset("outlier")
    with pytest.warns(ConvergenceWarning, match="limit of 5 steps.*lower C") as caught:
        run = list(solver(X @ X.T, y, 1, max_steps=5))
    assert len(run) == 6 and run[-1].violation > 1e-3 and caught[0].filename == __file__


@both
def test_finishing_on_the_last_allowed_step_is_no_failure(solver):
    X, y = dataset("outlier")
    steps = len(list(solver(X @ X.T, y, 1))) - 1
    *_, last = solver(X @ X.T, y, 1, max_steps=steps)
    assert last.violation <= 1e-3


@both
def test_rounding_does_not_change_the_path(solver):
    X, y = dataset("outlier")
    noisy = X * (1 + 1e-15 * np.random.default_rng(0).standard_normal(X.shape))
    paths = [[state.moved for state in solver(Z @ Z.T, y, 0.3)] for Z in (X, noisy)]
    assert paths[0] == paths[1]


@both
@pytest.mark.parametrize(
    "K, y, C, cause",
    [
        (np.eye(2), [1, 1], 1, "both classes"),
        (np.eye(2), [0, 1], 1, "−1 and"),
        ([[1, np.nan], [np.nan, 1]], [1, -1], 1, "NaN"),
        (np.eye(0), [], 1, "no rows"),
        (np.ones((3, 2)), [1, -1, 1], 1, "N × N"),
        (np.eye(2), [1, -1], 0, "C must"),
    ],
)
def test_bad_input_names_its_cause(solver, K, y, C, cause):
    with pytest.raises(ValueError, match=cause):
        next(solver(K, y, C))


@given(st.floats(-5, 5), st.floats(0, 5), st.floats(-2, 0), st.floats(0, 2))
def test_best_step_beats_every_other(slope, curvature, low, high):
    t, others = best_step(slope, curvature, low, high), np.linspace(low, high, 101)
    assert low <= t <= high
    assert slope * t - curvature * t**2 / 2 >= (slope * others - curvature * others**2 / 2).max() - 1e-12
