"""What notebook 04 claims, its quiz answers, and its exercises written another way."""

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from scipy.linalg import null_space, orth
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge

from lecture_lib import SoftMarginSVM, dataset
from lecture_lib.models.perceptron import pla
from lecture_lib.panels import representer as panels
from lecture_lib.practice import representer as practice
from tests import oracle

X, y = dataset("outlier")
rng = np.random.default_rng(0)
Z, labels = rng.normal(size=(6, 15)), np.array([1.0, -1, 1, 1, -1, 1])  # few points, many features
UNSEEN = null_space(Z)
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
    return np.linalg.norm(w @ UNSEEN) / np.linalg.norm(w)


def three(text):
    return [float(part.replace("−", "-")) for part in text.split("|")]


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize("with_b", [False, True])
def test_the_best_w_is_in_the_span(error, with_b):
    assert off_span(best_w(error, with_b=with_b)) < 1e-6


def test_an_error_that_is_not_convex_is_covered_too():
    found = minimize(lambda w: 0.1 * w @ w + expit(-labels * (Z @ w)).sum(), np.ones(15), tol=1e-9)
    assert off_span(found.x) < 1e-4


def test_the_svm_and_pla_mix_the_points():
    assert (SoftMarginSVM(1).fit(Z, labels).alpha_ * labels) @ Z == approx(
        oracle.svm(Z, labels, 1)[1], abs=1e-6
    )
    *_, (w, counts) = pla(Z, labels, 100)
    assert (counts * labels) @ Z == approx(w)


@pytest.mark.parametrize(
    "error, slope", [("squared", lambda ys: 2 * (ys - 1)), ("logistic", lambda ys: -expit(-ys))]
)
def test_the_coefficients_are_the_slopes(error, slope):
    w = best_w(error)
    assert (-labels * slope(labels * (Z @ w)) / 2) @ Z == approx(w, abs=1e-5)


def test_the_three_learners_lean_on_the_stray_point():
    panel = panels.three_learners()
    readout = panel.render().readout
    by_svm, by_pla, by_sgd = three(readout["points with β ≠ 0"])
    assert max(by_svm, by_pla) < 8 and by_sgd == 30 and "PLA finished" in readout["note"]
    betas = np.abs([three(panel.render(ringed=n).readout["ringed point's β"]) for n in range(30)])
    assert betas[0] == approx(betas.max(axis=0))
    back = np.vstack([[2.5, 0], X[1:]])
    assert np.all(three(panel.render(X=back, ringed=0).readout["ringed point's β"]) < betas[0] / 2)


def test_only_with_a_kernel_does_pla_finish_on_the_rings():
    panel = panels.three_learners()
    assert "finished" not in panel.render(data="rings").readout["note"]
    assert "finished" in panel.render(data="rings", kernel="RBF").readout["note"]


def test_the_error_is_flat_and_the_penalty_a_parabola():
    panel, w = panels.leaving_the_span(), best_w("logistic", Z=LINE, y=SIDES)
    for t in (-0.8, 0, 0.4):
        readout = panel.render(aside=t).readout
        assert float(readout["error"]) == approx(np.logaddexp(0, -SIDES * (LINE @ w)).mean(), abs=1e-3)
        assert float(readout["penalty"]) == approx((w @ w + t**2) / 4, abs=1e-3)
    assert readout["best w is off the span by"] == "0.0°"
    assert "whole plane" in panel.render(X=np.vstack([[2, 0], LINE[1:]])).readout["note"]


def test_L1_puts_all_the_weight_on_the_larger_feature():
    w = best_w("logistic", cp.norm1, LINE, SIDES)
    assert w == approx([1.01, 0], abs=5e-3)
    angle = np.degrees(np.arccos(w @ LINE[0] / np.linalg.norm(w) / np.linalg.norm(LINE[0])))
    readout = panels.leaving_the_span().render(penalty="L1").readout
    assert readout["best w is off the span by"] == f"{angle:.1f}°" == "26.6°"


def test_kernel_ridge_is_ridge_and_its_coefficients_are_the_misses():
    assert np.linalg.solve(Z @ Z.T + np.eye(6), labels) @ Z == approx(best_w("squared"), abs=1e-6)
    x, targets = panels._wave()
    model = KernelRidge(alpha=0.3, kernel="rbf", gamma=1).fit(x, targets)
    assert model.dual_coef_ == approx((targets - model.predict(x)) / 0.3)
    largest = panels.a_bump_for_each_point().render().readout["largest |β|"]
    assert float(largest) == approx(abs(model.dual_coef_).max(), abs=0.005)


@pytest.mark.parametrize("lam, w", [(25, [0.06, 0.08]), (1e-9, [0.12, 0.16])])
def test_pen_and_paper(lam, w):
    assert KernelRidge(alpha=lam).fit([[3, 4]], [1]).predict(np.eye(2)) == approx(w)


def test_quiz_answers():
    assert practice.how_many_numbers.answer == str(np.linalg.matrix_rank(rng.normal(size=(50, 1000))))

    w, aside, new = best_w("logistic"), UNSEEN[:, 0], np.ones(15)
    assert Z @ (w + aside) == approx(Z @ w) and new @ (w + aside) != approx(new @ w)
    assert (w + aside) @ (w + aside) == approx(w @ w + 1)
    assert practice.what_w_perp_does.answer == "The penalty, and scores of new points"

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
