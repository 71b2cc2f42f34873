"""We solve many versions of each problem from its given numbers, by another method than its solution."""

from itertools import permutations
from types import SimpleNamespace

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog, minimize_scalar

from lecture_lib.practice import dual, geometry, smo

VERSIONS = 200
SOLVERS = {}


def solves(problem):
    return lambda solver: SOLVERS.setdefault(solver.__name__, (problem, solver))


class Primal:
    """The soft-margin problem in the plane, compiled once. cvxpy also gives its Lagrange multipliers."""

    def __init__(self, count):
        self.signed = cp.Parameter((count, 3))
        self.C = cp.Parameter(nonneg=True)
        self.weights = cp.Variable(3)
        self.slacks = cp.Variable(count, nonneg=True)
        self.margins = self.signed @ self.weights >= 1 - self.slacks
        objective = cp.sum_squares(self.weights[:2]) / 2 + self.C * cp.sum(self.slacks)
        self.problem = cp.Problem(cp.Minimize(objective), [self.margins])

    def solve(self, X, y, C):
        self.signed.value = y[:, None] * np.column_stack([X, np.ones(len(y))])
        self.C.value = C
        P = self.problem.solve(cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11)
        w, b = np.split(self.weights.value, [2])
        return SimpleNamespace(w=w, b=b[0], slacks=self.slacks.value, alpha=self.margins.dual_value, P=P)


PRIMAL = {count: Primal(count) for count in (2, 3, 4)}


def has_a_free_point(alpha, C):
    """Then b is unique, as w always is."""
    return np.any((alpha > 1e-3) & (alpha < C - 1e-3))


def is_feasible(alpha, v):
    return alpha @ v.y == approx(0, abs=1e-9) and alpha.min() >= -1e-9 and alpha.max() <= v.C + 1e-9


def dual_function(alpha, v):
    return alpha.sum() - alpha @ np.outer(v.y * v.x, v.y * v.x) @ alpha / 2


def direction(i, j, v):
    unit = np.eye(len(v.y))
    return v.y[i] * unit[i] - v.y[j] * unit[j]


@solves(dual.from_multipliers)
def from_multipliers(v):
    svm = PRIMAL[4].solve(v.X, v.y, v.C)
    assert svm.alpha == approx(v.alpha, abs=1e-5) and has_a_free_point(svm.alpha, v.C)
    return [*svm.w, svm.b, svm.slacks.sum()]


@solves(dual.duality_gap)
def duality_gap(v):
    """We minimize the Lagrangian numerically, and test complementary slackness itself."""
    assert is_feasible(v.alpha, v)
    least = minimize_scalar(lambda w: w**2 / 2 + v.alpha @ (1 - v.y * w * v.x))
    margins = v.y * (least.x * v.x + v.b)
    slacks = np.maximum(1 - margins, 0)
    terms_of_the_gap = v.alpha * (margins - 1 + slacks) + (v.C - v.alpha) * slacks
    (violating,) = np.flatnonzero(terms_of_the_gap > 1e-5)
    return [least.fun, least.x**2 / 2 + v.C * slacks.sum(), violating + 1]


@solves(dual.two_points)
def two_points(v):
    Z = np.linalg.cholesky(v.K)
    svm = PRIMAL[2].solve(Z, v.y, v.large)
    assert has_a_free_point(svm.alpha, v.large)
    return [svm.alpha[0], svm.b, PRIMAL[2].solve(Z, v.y, v.small).P]


@solves(smo.clipped_step)
def clipped_step(v):
    assert is_feasible(v.alpha, v)
    step = direction(0, 1, v)
    best = minimize_scalar(lambda delta: -dual_function(v.alpha + delta * step, v)).x
    line = v.alpha + np.linspace(-1, 1, 41)[:, None] * step
    feasible = line[np.all(abs(line - v.C / 2) < v.C / 2 + 1e-9, axis=1)]
    values = np.array([dual_function(alpha, v) for alpha in feasible])
    (new,) = feasible[values > values.max() - 1e-9]
    assert new != approx(v.alpha + best * step, abs=1e-3), "the step is not clipped"
    return [best, *new[:2], values.max() - dual_function(v.alpha, v)]


@solves(smo.violating_pair)
def violating_pair(v):
    """Among the pairs that can move, it has the largest finite difference of D."""
    assert is_feasible(v.alpha, v)
    h = 1e-7
    moved = {pair: v.alpha + h * direction(*pair, v) for pair in permutations(range(5), 2)}
    slopes = {
        pair: (dual_function(alpha, v) - dual_function(v.alpha, v)) / h
        for pair, alpha in moved.items()
        if is_feasible(alpha, v)
    }
    *_, second, (i, j) = sorted(slopes, key=slopes.get)
    assert slopes[i, j] > max(slopes[second], 0) + 0.1
    return [i + 1, j + 1, slopes[i, j]]


@solves(geometry.margin_from_hulls)
def margin_from_hulls(v):
    svm = PRIMAL[3].solve(v.X, v.y, C=100)
    assert svm.slacks == approx(0, abs=1e-7) and has_a_free_point(svm.alpha, 100)
    assert np.linalg.matrix_rank(np.column_stack([v.X, np.ones(3)])) == 3  # so α is unique
    nearest = np.average(v.X[:2], axis=0, weights=svm.alpha[:2])
    return [*nearest, 2 / np.linalg.norm(svm.w), svm.b, svm.alpha[0]]


@solves(geometry.reduced_hulls)
def reduced_hulls(v):
    """A linear program finds the smallest distance. It is positive, so the intervals are disjoint."""
    side = np.sign(v.positive.mean() - v.negative.mean())
    sums = np.kron(np.eye(2), np.ones(4))
    best = linprog(side * np.append(v.positive, -v.negative), A_eq=sums, b_eq=[1, 1], bounds=(0, v.tau))
    assert best.fun > 0.1
    return [best.x[:4] @ v.positive, best.x[4:] @ v.negative]


@pytest.mark.parametrize("name", SOLVERS)
def test_another_method_gives_the_answers_and_no_mistake_does(name):
    problem, solver = SOLVERS[name]
    versions = problem.versions(VERSIONS)
    assert len(versions) == VERSIONS
    for version in versions:
        found = solver(SimpleNamespace(**version.given))
        assert version.values == approx(found, abs=1e-4), version.statement
        for answer, value in zip(version.answers, found, strict=True):
            wrong = answer.distinct_mistakes(problem.tolerance)
            assert all(abs(number - value) > problem.tolerance for number in wrong)
