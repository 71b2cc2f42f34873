"""What notebook 11 claims, and its exercise written another way."""

from itertools import islice

import cvxpy as cp
import numpy as np
from pytest import approx
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.svm import SVC

from lecture_lib.panels import kernel_logistic as panels
from lecture_lib.practice import kernel_logistic as practice
from lecture_lib.solvers import descent
from tests import oracle
from tests.catalogue import printed
from tests.notebooks.test_05_kernel_logistic_regression import (
    LAM,
    K,
    N,
    X,
    X_test,
    derivative,
    klr,
    objective,
    y,
    y_test,
)


def test_newtons_method_in_one_variable():
    def f(A):
        return log_loss([1, 1, 1, -1], np.full(4, expit(A)), normalize=False)

    A, h = 0.0, 1e-4
    for iteration in (1, 2, 3):
        A -= (f(A + h) - f(A - h)) / (2 * h) / ((f(A + h) - 2 * f(A) + f(A - h)) / h**2)
        assert f"after iteration {iteration}: A = {A:.4f}" in printed("11")
    assert approx(np.log(3), abs=1e-5) == A


def test_the_gradient_the_hessian_and_the_derivation():
    s = SVC(gamma=1).fit(X, y).decision_function(X)
    t = (y > 0).astype(float)
    V = np.column_stack([s, np.ones(len(s))])

    def f(AB):
        return log_loss(y, expit(V @ AB), normalize=False)

    def gradient(AB):
        return (expit(V @ AB) - t) @ V

    AB, d = np.array([1.5, -0.4]), np.array([0.7, -2.0])
    g = expit(V @ AB)
    hessian = approx_fprime(AB, gradient)
    assert gradient(AB) == approx(approx_fprime(AB, f), rel=1e-4)
    assert d @ hessian @ d == approx(np.sum(g * (1 - g) * (V @ d) ** 2), rel=1e-4)
    assert np.linalg.eigvalsh(hessian).min() > 0

    rare = np.append(np.flatnonzero(y < 0), np.flatnonzero(y > 0)[:20])
    theirs = oracle.sklearn_logistic(C=1e12, tol=1e-10).fit(s[rare, None], y[rare])
    assert theirs.predict_proba(s[rare, None])[:, 1].mean() == approx(20 / 70, abs=1e-5)


def test_the_gradient_and_newtons_step():
    def gradient(beta):
        return K @ (2 * LAM * beta - y / (1 + np.exp(y * (K @ beta)))) / N

    run = descent.newton(K, y, LAM)
    _, beta, following = next(run), next(run), next(run)
    assert gradient(beta) == approx(derivative(objective, beta))
    assert derivative(gradient, beta) @ (beta - following) == approx(gradient(beta))


def test_no_beta_is_zero_and_other_betas_give_the_same_scores():
    assert klr.beta_ == approx(y * expit(-y * (K @ klr.beta_)) / (2 * LAM))
    assert abs(klr.beta_).min() > 0.1
    assert np.linalg.cond(K) > 1e14
    assert K @ (klr.beta_ + 100 * np.linalg.svd(K).Vh[-1]) == approx(K @ klr.beta_)


def test_the_number_of_steps_of_each_optimizer():
    panel = panels.race()
    readout = panel.render().readout
    assert readout["Newton"] == "done at 5"
    assert 100 < int(readout["descent in w"].removeprefix("done at ")) < 500
    assert min(float(readout["descent in β"]), float(readout["SGD"])) > 1e-5
    first = objective(np.linalg.solve(2 * LAM * np.eye(N) + K / 4, y / 2)) - klr.objective_
    assert float(panel.render(step=1).readout["Newton"]) == approx(first, rel=0.05)


def test_the_two_kinds_of_descent_with_the_same_learning_rate():
    def gaps(factor, eta):
        run = descent.descend(lambda v: factor @ descent.residual(v, K, y, LAM) / N, np.zeros(N), eta)
        betas = list(islice(run, 10_001))
        return [objective(betas[step]) - klr.objective_ for step in (500, 10_000)]

    in_beta, in_w = gaps(K, 0.35), gaps(np.eye(N), 0.35)
    assert in_beta[0] < in_w[0] / 2 and in_w[1] < in_beta[1] / 2
    assert min(gaps(K, 11.8)) > 0.1


def test_the_optimizer_panel_can_start_before_any_method_is_done():
    panel = panels.race(start_at=1)
    assert not any(text.startswith("done") for text in panel.render().readout.values())
    assert panel.render(step=10_000).readout["descent in w"] == "done at 442"

    readout = panel.render(step=10_000, lam=0.001).readout
    assert [text for text in readout.values() if text.startswith("done")] == ["done at 7"]


def hessian(beta, K=K, y=y):
    """By differentiating the gradient numerically."""
    return derivative(lambda v: K @ (2 * LAM * v - y / (1 + np.exp(y * (K @ v)))) / len(y), beta)


def test_the_curvatures_and_the_safe_learning_rates():
    eigenvalues = np.linalg.eigvalsh(K)
    in_beta = np.linalg.eigvalsh(hessian(np.zeros(N)))
    assert in_beta == approx(eigenvalues * (2 * LAM + eigenvalues / 4) / N, abs=1e-12)
    assert 1 / in_beta.max() == approx(0.35, abs=0.005)
    assert np.linalg.eigvalsh(hessian(klr.beta_)).max() < in_beta.max()

    Z = oracle.rows(K)

    def gradient_in_w(w):
        return (2 * LAM * w - Z.T @ (y / (1 + np.exp(y * (Z @ w))))) / N

    in_w = np.linalg.eigvalsh(derivative(gradient_in_w, np.zeros(Z.shape[1])))
    assert 1 / in_w.max() == approx(11.8, abs=0.05)
    assert in_w.min() == approx(2 * LAM / N)

    w = np.zeros(Z.shape[1])
    for beta in islice(descent.descent_in_w(K, y, LAM), 20):
        assert K @ beta == approx(Z @ w, abs=1e-8)
        w = w - gradient_in_w(w) / in_w.max()


def test_the_derivation_of_convexity_with_a_singular_gram_matrix():
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(6, 2))
    singular = Z @ Z.T
    beta = rng.normal(size=6)
    s = singular @ beta
    newton_matrix = 2 * LAM * np.eye(6) + np.diag(expit(s) * expit(-s)) @ singular

    H = hessian(beta, singular, y[:6])
    assert singular @ newton_matrix / 6 == approx(H)
    assert np.linalg.eigvalsh(H).min() > -1e-12
    assert np.linalg.matrix_rank(singular) == 2 and np.linalg.matrix_rank(newton_matrix) == 6


def test_the_optimizer_panel_says_that_it_stops_earlier_on_many_points():
    assert "stops after 2,500 steps" in panels.race(X_test[:400], y_test[:400]).render(lam=1).readout["note"]


def test_the_exercise_written_another_way():
    def textbook_step(beta, K, y, lam):
        def gradient(beta):
            return 2 * lam * K @ beta - K @ (y * np.exp(-y * (K @ beta)))

        return beta - np.linalg.inv(derivative(gradient, beta)) @ gradient(beta)

    feedback = practice.exponential.check(textbook_step)
    assert feedback.passed

    Z = oracle.rows(K)
    w = cp.Variable(Z.shape[1])
    best = oracle.minimize(0.3 * cp.sum_squares(w) + cp.sum(cp.exp(-cp.multiply(y, Z @ w)))) / N
    assert float(feedback.picture.render().readout["your objective"]) == approx(best, abs=1e-5)
