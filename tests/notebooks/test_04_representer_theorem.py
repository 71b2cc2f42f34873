"""What notebook 04 claims, its quiz answers, and its exercises written another way."""

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from scipy.linalg import null_space, orth
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import SoftMarginSVM, dataset
from lecture_lib.panels import representer as panels
from lecture_lib.panels.representer.common import noisy_sine
from lecture_lib.panels.representer.regularizer_exponent import optimal_w
from lecture_lib.practice import representer as practice
from lecture_lib.solvers.perceptron import pla
from tests import oracle
from tests.catalogue import printed

X, y = dataset("outlier")
rng = np.random.default_rng(0)
Z, labels = rng.normal(size=(6, 15)), np.array([1.0, -1, 1, 1, -1, 1])  # few points, many features
ORTHOGONAL = null_space(Z)
LINE, SIDES = np.array([[2, 1], [1, 0.5], [-1, -0.5], [-2, -1]]), np.array([1.0, 1, -1, -1])
ERRORS = {
    "hinge": lambda ys: cp.pos(1 - ys),
    "logistic": lambda ys: cp.logistic(-ys),
    "squared": lambda ys: cp.square(1 - ys),
}


def best_w(error, penalty=cp.sum_squares, Z=Z, y=labels, with_b=False):
    w, b = cp.Variable(Z.shape[1]), cp.Variable() if with_b else 0
    oracle.minimize(penalty(w) + cp.sum(ERRORS[error](cp.multiply(y, Z @ w + b))))
    return w.value


def off_span(w):
    return np.linalg.norm(w @ ORTHOGONAL) / np.linalg.norm(w)


def three(text):
    return [float(part.replace("−", "-")) for part in text.split("|")]


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize("with_b", [False, True])
def test_the_optimal_w_is_in_the_span(error, with_b):
    assert off_span(best_w(error, with_b=with_b)) < 1e-6


def test_the_theorem_holds_for_a_loss_that_is_not_convex():
    found = minimize(lambda w: 0.1 * w @ w + expit(-labels * (Z @ w)).sum(), np.ones(15), tol=1e-9)
    assert off_span(found.x) < 1e-4


def test_the_svm_and_pla_give_linear_combinations_of_the_points():
    assert (SoftMarginSVM(1).fit(Z, labels).alpha_ * labels) @ Z == approx(
        oracle.svm(Z, labels, 1)[1], abs=1e-6
    )
    *_, (w, counts) = pla(Z, labels, 100)
    assert (counts * labels) @ Z == approx(w)


@pytest.mark.parametrize(
    "error, slope", [("squared", lambda ys: 2 * (ys - 1)), ("logistic", lambda ys: -expit(-ys))]
)
def test_the_coefficients_are_proportional_to_the_derivatives_of_the_loss(error, slope):
    w = best_w(error)
    assert (-labels * slope(labels * (Z @ w)) / 2) @ Z == approx(w, abs=1e-5)


def test_no_coefficient_of_the_three_algorithms_is_larger_than_the_outliers():
    panel = panels.three_learners()
    readout = panel.render().readout
    by_svm, by_pla, by_sgd = three(readout["points with β ≠ 0"])
    assert max(by_svm, by_pla) < 8 and by_sgd == 30 and "PLA finished" in readout["note"]
    betas = np.abs([three(panel.render(ringed=n).readout["β of the circled point"]) for n in range(30)])
    assert betas[0] == approx(betas.max(axis=0))
    back = np.vstack([[2.5, 0], X[1:]])
    assert np.all(three(panel.render(X=back, ringed=0).readout["β of the circled point"]) < betas[0] / 2)


def test_only_with_a_kernel_does_pla_finish_on_the_rings():
    panel = panels.three_learners()
    assert "finished" not in panel.render(data="rings").readout["note"]
    assert "finished" in panel.render(data="rings", kernel="RBF").readout["note"]


def test_the_loss_is_constant_and_the_regularizer_is_a_parabola():
    panel, w = panels.leaving_the_span(), best_w("logistic", Z=LINE, y=SIDES)
    for t in (-0.8, 0, 0.4):
        readout = panel.render(aside=t).readout
        assert float(readout["mean loss"]) == approx(np.logaddexp(0, -SIDES * (LINE @ w)).mean(), abs=1e-3)
        assert float(readout["regularizer"]) == approx((w @ w + t**2) / 4, abs=1e-3)
    assert readout["angle between the optimal w and the span"] == "0.0°"
    assert "whole plane" in panel.render(X=np.vstack([[2, 0], LINE[1:]])).readout["note"]


def test_L1_puts_all_the_weight_on_the_larger_feature():
    w = best_w("logistic", cp.norm1, LINE, SIDES)
    assert w == approx([1.01, 0], abs=5e-3)
    angle = np.degrees(np.arccos(w @ LINE[0] / np.linalg.norm(w) / np.linalg.norm(LINE[0])))
    readout = panels.leaving_the_span().render(penalty="L1").readout
    assert readout["angle between the optimal w and the span"] == f"{angle:.1f}°" == "26.6°"


def test_kernel_ridge_is_ridge_and_its_coefficients_are_the_residuals_over_lambda():
    assert np.linalg.solve(Z @ Z.T + np.eye(6), labels) @ Z == approx(best_w("squared"), abs=1e-6)
    x, targets = noisy_sine()
    model = KernelRidge(alpha=0.3, kernel="rbf", gamma=1).fit(x, targets)
    assert model.dual_coef_ == approx((targets - model.predict(x)) / 0.3)
    largest = panels.a_bump_for_each_point().render().readout["largest |β|"]
    assert float(largest) == approx(abs(model.dual_coef_).max(), abs=0.005)


@pytest.mark.parametrize("lam, w", [(25, [0.06, 0.08]), (1e-9, [0.12, 0.16])])
def test_calculation_by_hand(lam, w):
    assert KernelRidge(alpha=lam).fit([[3, 4]], [1]).predict(np.eye(2)) == approx(w)


def test_the_prediction_about_non_zero_coefficients():
    panel = panels.three_learners(X, y, steps=3)
    start, end = panel.render().readout, panel.render(steps=200).readout
    support_vectors = len(SVC(C=1, kernel="linear").fit(X, y).support_)
    assert three(start["points with β ≠ 0"]) == [support_vectors, 3, 3]
    assert "finished" not in start["note"]
    assert three(end["points with β ≠ 0"]) == [support_vectors, 4, 30] == [5, 4, 30]
    assert "after 6 updates" in end["note"]
    assert three(panel.render(steps=30).readout["points with β ≠ 0"])[2] == 30
    readouts = [panel.render(steps=200, ringed=n).readout for n in range(30)]
    betas = np.abs([three(readout["β of the circled point"]) for readout in readouts])
    assert betas[0] == approx(betas.max(axis=0))


def test_the_sgd_update_follows_the_gradient():
    w, eta, lam, N = np.linspace(-0.3, 0.3, 15), 0.1, 0.5, len(labels)

    def one_term(w):
        return lam / N * w @ w + np.logaddexp(0, -labels[1] * (w @ Z[1]))

    delta = eta * labels[1] * expit(-labels[1] * (w @ Z[1]))
    updated = (1 - 2 * eta * lam / N) * w + delta * Z[1]
    assert updated == approx(w - eta * approx_fprime(w, one_term), abs=1e-6)


def test_the_example_of_an_orthogonal_decomposition():
    w, basis = np.array([3, 4]), orth(LINE.T)
    parallel = basis @ basis.T @ w
    assert parallel == approx([4, 2])
    assert w - parallel == approx([-1, 2])


def test_without_regularization_some_minimizers_lie_outside_the_span():
    inside = np.linalg.pinv(Z) @ labels
    outside = inside + ORTHOGONAL[:, 0]
    assert Z @ inside == approx(labels) and off_span(inside) < 1e-9
    assert Z @ outside == approx(labels) and off_span(outside) > 0.1


@pytest.mark.parametrize("p", [2, 1.75, 1.5, 1.25, 1])
def test_the_optimal_w_for_each_exponent(p):
    w = best_w("logistic", lambda w: cp.sum(cp.power(cp.abs(w), p)), LINE, SIDES)
    assert optimal_w(p) == approx(w, abs=1e-3)


def test_the_prediction_about_the_l1_regularizer():
    panel, key = panels.regularizer_exponent(), "angle between the optimal w and the span"
    assert panel.render().readout[key] == "0.0°"
    readout = panel.render(p=1).readout
    assert readout["optimal w"] == "(1.01, 0.00)"
    assert readout[key] == f"{np.degrees(np.arctan(0.5)):.1f}°" == "26.6°"

    inside, outside = np.array([0.4, 0.2]), np.array([0.5, 0])
    assert LINE @ inside == approx(LINE @ outside)
    assert [inside @ inside, outside @ outside] == approx([0.2, 0.25])
    assert [inside.sum(), outside.sum()] == approx([0.6, 0.5])


def test_the_gram_matrix_gives_the_scores_and_the_regularizer():
    K, beta = Z @ Z.T, np.linspace(-1, 2, 6)
    w = beta @ Z
    assert K @ beta == approx(Z @ w)
    assert beta @ K @ beta == approx(w @ w)
    assert np.linalg.eigvalsh(rbf_kernel(X)).min() > -1e-12


def test_the_model_of_the_rings_is_logistic_regression_on_the_feature_vectors():
    X, y = dataset("rings")
    _, w, *_ = oracle.logistic(oracle.rows(rbf_kernel(X, gamma=1)), y, 0.5)
    assert f"‖w‖² = {w @ w:.2f}" in printed("04")


def test_a_larger_lambda_gives_smaller_coefficients_and_larger_residuals():
    panel, (x, targets) = panels.a_bump_for_each_point(), noisy_sine()
    largest, squared_residuals = [], []
    for lam in (0.001, 0.03, 0.3, 3, 100):
        model = KernelRidge(alpha=lam, kernel="rbf", gamma=1).fit(x, targets)
        largest.append(abs(model.dual_coef_).max())
        squared_residuals.append(np.sum((targets - model.predict(x)) ** 2))
        assert float(panel.render(lam=lam).readout["Σ (y − s)²"]) == approx(squared_residuals[-1], rel=0.01)
    assert largest == sorted(largest, reverse=True)
    assert squared_residuals == sorted(squared_residuals)


def test_the_derivation_of_kernel_ridge_regression_with_a_bias():
    lam, ones = 0.7, np.ones(len(labels))
    inverse = np.linalg.inv(Z @ Z.T + lam * np.eye(len(labels)))
    b = (ones @ inverse @ labels) / (ones @ inverse @ ones)
    beta = inverse @ (labels - b * ones)
    ridge = Ridge(alpha=lam).fit(Z, labels)
    assert b == approx(ridge.intercept_)
    assert beta @ Z == approx(ridge.coef_)
    assert beta.sum() == approx(0, abs=1e-12)


def test_quiz_answers():
    assert practice.how_many_numbers.answer == str(np.linalg.matrix_rank(rng.normal(size=(50, 1000))))

    w, aside, new = best_w("logistic"), ORTHOGONAL[:, 0], np.ones(15)
    assert Z @ (w + aside) == approx(Z @ w) and new @ (w + aside) != approx(new @ w)
    assert (w + aside) @ (w + aside) == approx(w @ w + 1)
    assert practice.what_w_perp_does.answer == "The regularizer and the scores of new points can change."

    assert off_span(best_w("logistic", cp.norm1)) > 0.3
    quartic = minimize(lambda w: (w @ w) ** 2 + np.logaddexp(0, -labels * (Z @ w)).sum(), new, tol=1e-9)
    assert off_span(quartic.x) < 1e-4
    assert "|w_i|" in practice.what_breaks_it.answer

    w, eta, lam = aside, 0.1, 0.6
    for n in range(6):
        w = w - eta * (2 * lam / 6 * w - labels[n] * expit(-labels[n] * (w @ Z[n])) * Z[n])
    assert w @ aside == approx((1 - 2 * eta * lam / 6) ** 6)
    assert "same factor" in practice.bad_start.answer


def test_exercises_written_another_way():
    def by_a_basis(w, Z):
        return sum((w @ u) * u for u in orth(Z.T).T)

    def by_scikit_learn(K, y, c, lam):
        return KernelRidge(alpha=lam, kernel="precomputed").fit(K, y, sample_weight=c).dual_coef_

    assert practice.projection.check(by_a_basis).passed
    assert practice.projection.check(lambda w, Z: Z.T @ np.linalg.pinv(Z @ Z.T) @ Z @ w).passed
    assert practice.weighted_ridge.check(by_scikit_learn).passed


@pytest.mark.parametrize(
    "attempt, clue",
    [
        (lambda w, Z: Z.T @ np.linalg.inv(Z @ Z.T) @ Z @ w, "depend on each other"),
        (lambda w, Z: Z.T @ Z @ np.linalg.inv(Z.T @ Z) @ w, "whole space"),
        (lambda w, Z: sum((w @ z) * z for z in Z), "length 1"),
        (lambda w, Z: sum((w @ z) / (z @ z) * z for z in Z), "twice"),
    ],
)
def test_mistakes_written_another_way(attempt, clue):
    assert clue in practice.projection.check(attempt).message
