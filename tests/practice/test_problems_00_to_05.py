"""We solve many versions of each problem from its given numbers, by another method than its solution."""

from types import SimpleNamespace

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from scipy.linalg import orth
from scipy.optimize import approx_fprime, brentq, minimize, minimize_scalar, root
from scipy.special import expit, log_expit
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

from lecture_lib.practice import (
    hinge_vs_logistic,
    kernel_logistic,
    platt_scaling,
    regularization,
    representer,
    start_here,
)

VERSIONS = 200
SOLVERS = {}


def solves(problem):
    return lambda solver: SOLVERS.setdefault(solver.__name__, (problem, solver))


def hinge_loss(ys):
    return np.maximum(1 - ys, 0)


def minimizer(function, low=-10, high=10):
    """The minimum of a convex function of one number. It must be the only one."""
    best = minimize_scalar(function, bounds=(low, high), options={"xatol": 1e-9}).x
    assert min(function(best - 1e-3), function(best + 1e-3)) > function(best) + 1e-9
    return best


@solves(start_here.gram_entries)
def gram_entries(v):
    P = polynomial_kernel(v.X, degree=2, gamma=1, coef0=v.constant)
    return [P[0, 1], P[2, 2], rbf_kernel(v.X, gamma=np.log(2))[1, 2]]


@solves(start_here.polynomial_features)
def polynomial_features(v):
    X = np.vstack([v.x, v.other, np.random.default_rng(0).normal(size=(5, 2))])
    K = polynomial_kernel(X, degree=2, gamma=v.gamma, coef0=v.constant)
    groups = X, X**2, X.prod(axis=1, keepdims=True)
    terms = np.column_stack([(features @ features.T).ravel() for features in groups])
    factors, residual, rank, _ = np.linalg.lstsq(terms, K.ravel() - v.constant**2, rcond=None)
    assert rank == 3 and residual == approx(0, abs=1e-12)
    return [*factors, K[0, 1]]


class SVM:
    """The soft-margin problem in cvxpy, compiled once. The rows of `signed` are y(x, 1)."""

    def __init__(self, count, features):
        self.signed = cp.Parameter((count, features + 1))
        self.C = cp.Parameter(nonneg=True)
        self.weights = cp.Variable(features + 1)
        self.slacks = cp.Variable(count, nonneg=True)
        objective = cp.sum_squares(self.weights[:-1]) / 2 + self.C * cp.sum(self.slacks)
        self.problem = cp.Problem(cp.Minimize(objective), [self.signed @ self.weights >= 1 - self.slacks])

    def solve(self, X, y, C, bias_feature=1):
        self.signed.value = y[:, None] * np.column_stack([X, np.full(len(y), bias_feature)])
        self.C.value = C
        self.problem.solve(cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11)
        return self.weights.value, self.slacks.value


FOUR_POINTS = SVM(4, 2)
THREE_POINTS = SVM(3, 1)


@solves(regularization.slacks_of_a_line)
def slacks_of_a_line(v):
    candidates = np.arange(0, 5, 0.25)
    slacks = [min(candidates[y * (v.w @ x + v.b) >= 1 - candidates]) for x, y in zip(v.X, v.y, strict=True)]
    return [*slacks, np.linalg.norm(v.w) ** 2 / 2 + v.C * sum(slacks)]


@solves(regularization.hard_margin)
def hard_margin(v):
    weights, slacks = FOUR_POINTS.solve(v.X, v.y, C=100)
    assert slacks.max() < 1e-7
    on_the_margin = FOUR_POINTS.signed.value @ weights < 1.01
    assert sorted(v.y[on_the_margin]) == [-1, 1]  # as the statement says, and so b is unique
    return weights


@solves(regularization.soft_margin)
def soft_margin(v):
    weights, slacks = THREE_POINTS.solve(v.x, v.y, v.C, bias_feature=0)
    return [weights[0], slacks.sum()]


@solves(regularization.other_convention)
def other_convention(v):
    factors = {
        r"\mu": (v.mu, 1 / v.N),
        r"\frac{\mu}{2}": (v.mu / 2, 1 / v.N),
        r"\frac{\mu}{N}": (v.mu / v.N, 1),
        r"\frac{\mu}{2N}": (v.mu / 2 / v.N, 1),
    }
    of_norm, of_losses = factors[v.convention]
    # Two objectives have the same solutions for all data if their factors have the same ratio.
    ratio = of_losses / of_norm
    C = brentq(lambda C: C / (1 / 2) - ratio, 1e-3, 1e3)
    lam = brentq(lambda lam: (1 / v.N) / (lam / v.N) - ratio, 1e-3, 1e3)
    return [C, lam]


@solves(hinge_vs_logistic.expected_losses)
def expected_losses(v):
    def H(s):
        return v.p * hinge_loss(s) + (1 - v.p) * hinge_loss(-s)

    def L(s):
        return -v.p * log_expit(s) - (1 - v.p) * log_expit(-s)

    return [H(v.hinge_score), L(v.logistic_score), minimizer(H), minimizer(L)]


@solves(hinge_vs_logistic.gradient_step)
def gradient_step(v):
    def E(u):
        return v.lam / 2 * u[:2] @ u[:2] - log_expit(v.y * (v.X @ u[:2] + u[2])).mean()

    start = np.append(v.w, v.b).astype(float)
    return start - v.eta * approx_fprime(start, E)


@solves(platt_scaling.platt_probability)
def platt_probability(v):
    return [expit(v.A * v.s + v.B), brentq(lambda s: expit(v.A * s + v.B) - 0.5, -10, 10)]


@solves(platt_scaling.two_scores)
def two_scores(v):
    counts = [v.positives, v.negatives]
    s = np.repeat([v.high, v.low], counts)
    t = np.repeat([(v.positives + 1) / (v.positives + 2), 1 / (v.negatives + 2)], counts)

    def cross_entropy(u):
        return -np.sum(t * log_expit(u[0] * s + u[1]) + (1 - t) * log_expit(-u[0] * s - u[1]))

    return minimize(cross_entropy, [1, 0], method="SLSQP", tol=1e-13).x


@solves(platt_scaling.cheaper_decision)
def cheaper_decision(v):
    def costs(g):
        return np.array([[0, v.cost_fp], [v.cost_fn, 0]]) @ [g, 1 - g]  # a row for each prediction

    positive, negative = costs(v.g)
    assert positive != approx(negative)
    return [positive, negative, np.sign(negative - positive), brentq(lambda g: np.subtract(*costs(g)), 0, 1)]


@solves(representer.decomposition)
def decomposition(v):
    def E(w):
        return v.lam / 3 * w @ w + np.mean(np.cos(v.Z @ w))  # any function of the scores will do

    basis = orth(v.Z.T)
    parallel = basis @ basis.T @ v.w
    return [*parallel, np.sum((v.w - parallel) ** 2), E(v.w) - E(parallel)]


@solves(representer.norm_from_coefficients)
def norm_from_coefficients(v):
    Z = np.linalg.cholesky(v.K)
    w = v.beta @ Z
    return [w @ Z[v.n] + v.b, w @ w]


@solves(representer.kernel_perceptron)
def kernel_perceptron(v):
    """The ordinary perceptron, on feature vectors that have this Gram matrix."""
    Z = np.linalg.cholesky(v.K)
    w = np.zeros(3)
    for _ in range(3):
        n = np.flatnonzero(v.y * (Z @ w) < 1e-9)[0]
        w += v.y[n] * Z[n]
    return [*np.linalg.solve(Z.T, w), w @ Z[2]]


@solves(kernel_logistic.klr_prediction)
def klr_prediction(v):
    (s,) = rbf_kernel([v.x], v.X, gamma=np.log(2)) @ v.beta + v.b
    return [s, expit(s)]


def klr_objective(beta, b, K, y, lam):
    return lam / len(y) * beta @ K @ beta - log_expit(y * (K @ beta + b)).mean()


@solves(kernel_logistic.klr_gradient)
def klr_gradient(v):
    assert np.linalg.eigvalsh(v.K).min() > 0
    return approx_fprime(np.append(v.beta, v.b), lambda u: klr_objective(u[:2], u[2], v.K, v.y, v.lam))


@solves(kernel_logistic.coefficients_from_scores)
def coefficients_from_scores(v):
    """We find the numbers at which the finite differences of the objective vanish, for some Gram matrix."""
    K = np.array([[3, 1, -1], [1, 2, 1], [-1, 1, 4]])

    def gradient(unknowns):
        beta = np.append(unknowns[:2], v.beta_3)
        s = np.append(v.s, unknowns[2])
        rest = s - K @ beta  # what the bias and all the other points add to the three scores
        changes = 1e-4 * np.eye(3)
        return [
            klr_objective(beta + change, rest, K, v.y, v.lam)
            - klr_objective(beta - change, rest, K, v.y, v.lam)
            for change in changes
        ]

    *beta, s_3 = root(gradient, np.zeros(3)).x
    return [*beta, expit(s_3)]


@pytest.mark.parametrize("name", SOLVERS)
def test_another_method_gives_the_answers_and_no_mistake_does(name):
    problem, solver = SOLVERS[name]
    versions = problem.versions(VERSIONS)
    assert len(versions) == VERSIONS
    # With two decimal places, a statement may give rounded values of the sigmoid function.
    accuracy = 4.5e-4 if problem.decimals == 2 else 1e-4
    for version in versions:
        found = solver(SimpleNamespace(**version.given))
        assert version.values == approx(list(found), abs=accuracy), version.statement
        for answer, value in zip(version.answers, found, strict=True):
            assert abs(round(value, problem.decimals) - answer.value) <= problem.tolerance + 1e-9
            assert all(
                abs(wrong - value) > problem.tolerance
                for wrong in answer.distinct_mistakes(problem.tolerance)
            )
