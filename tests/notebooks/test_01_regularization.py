"""What notebook 01 claims, its quiz answers, and its exercises written another way."""

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn.svm import SVC, LinearSVC

from lecture_lib import SoftMarginSVM, dataset
from lecture_lib.panels import regularization as panels
from lecture_lib.practice import regularization as practice
from tests import oracle

X, y = dataset("outlier")


def fit(C, X=X, y=y):
    return SoftMarginSVM(C).fit(X, y)


def slack(svm, X=X, y=y):
    return np.maximum(1 - y * svm.decision_function(X), 0)


def with_penalty(penalty, errors, X=X, y=y):
    """The w that minimizes penalty·‖w‖² + errors·Σ hinge."""
    w, b = cp.Variable(2), cp.Variable()
    oracle.minimize(penalty * cp.sum_squares(w) + errors * cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b))))
    return w.value


def test_the_constrained_form_the_hinge_form_and_the_dual_agree():
    svm, (primal, w, _) = fit(0.1), oracle.svm(X, y, 0.1)
    alpha = cp.Variable(30)
    dual = cp.sum_squares(X.T @ cp.multiply(y, alpha)) / 2 - cp.sum(alpha)
    assert -oracle.minimize(dual, [alpha >= 0, alpha <= 0.1, y @ alpha == 0]) == approx(primal)
    assert svm.coef_ @ svm.coef_ / 2 + 0.1 * slack(svm).sum() == approx(primal)
    assert (svm.alpha_ * y) @ X == approx(w, abs=1e-6)


@pytest.mark.parametrize(
    "penalty, errors, C",
    [(2 / 30, 1 / 30, 1 / 4), (2, 1, 1 / 4), (2 / 30, 1, 30 / 4), (2, 1 / 30, 1 / 120), (1, 1 / 30, 1 / 60)],
)
def test_each_convention_at_lambda_2_has_its_C(penalty, errors, C):
    assert with_penalty(penalty, errors) == approx(fit(C).coef_, abs=1e-5)


def test_a_larger_C_narrows_the_margin_until_the_stray_point_is_right():
    fits = [fit(C) for C in np.geomspace(1e-3, 1e3, 25)]
    assert np.all(np.diff([svm.coef_ @ svm.coef_ for svm in fits]) > -1e-9)
    assert slack(fit(0.1))[0] > 1
    assert slack(fits[-1]).sum() == approx(0, abs=1e-9)


def test_duplicating_the_points_halves_C():
    assert fit(0.05, np.vstack([X, X]), np.tile(y, 2)).coef_ == approx(fit(0.1).coef_)


def test_the_large_C_overfits_because_of_the_stray_point():
    test = dataset("outlier", fresh=True)
    assert fit(100).score(X, y) == 1 > fit(0.01).score(X, y)
    assert fit(100).score(*test) < fit(0.01).score(*test) - 0.05
    assert fit(100, X[1:], y[1:]).score(*test) > fit(0.01).score(*test) - 0.025


def test_the_rare_class_is_ignored():
    assert set(fit(0.01, *dataset("imbalanced")).predict(dataset("imbalanced")[0])) == {-1}
    assert "no boundary" in panels.margin_and_slack().render(data="imbalanced").readout["note"]


@pytest.mark.parametrize("C", [0.01, 0.5, 3])
def test_no_w_within_the_budget_has_less_slack(C):
    svm, w, b = fit(C), cp.Variable(2), cp.Variable()
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    assert oracle.minimize(loss, [cp.norm(w) <= np.linalg.norm(svm.coef_)]) == approx(slack(svm).sum())


def test_the_lines_run_out_at_the_hard_margin():
    widest, panel = 1 / np.linalg.norm(fit(1e6, *dataset("separable")).coef_), panels.fewer_lines()
    assert "must miss" in panel.render(rho=widest - 0.02).readout["note"]
    assert "No line keeps" in panel.render(rho=widest + 0.01).readout["note"]


def test_SVC_solves_our_problem_and_LinearSVC_another():
    assert SVC(C=0.1, kernel="linear", tol=1e-8).fit(X, y).coef_[0] == approx(fit(0.1).coef_, abs=1e-5)
    assert LinearSVC(C=0.1).fit(X, y).coef_[0] != approx(fit(0.1).coef_, abs=0.05)


@pytest.mark.parametrize("C", [0.1, 0.5, 7])
def test_pen_and_paper(C):
    assert fit(C, [[-1], [1]], [-1, 1]).coef_ == approx([min(2 * C, 1)])


def test_quiz_answers():
    assert 0 < 1 - 0.25 < 1 and practice.quarter_slack.answer.startswith("On its own side, inside")

    svm = fit(0.1)
    far = (3 - svm.intercept_) * svm.coef_ / (svm.coef_ @ svm.coef_)
    assert fit(0.1, np.vstack([X, far]), np.append(y, 1)).coef_ == approx(svm.coef_)
    assert practice.far_point.answer == "Nothing at all"

    assert np.sum(svm.predict(X) != y) <= slack(svm).sum()
    assert practice.counting_mistakes.answer == f"There are at most {int(3.6)}"

    X200, y200 = (part[::10] for part in dataset("overlapping", fresh=True))
    C = float(practice.translating.answer)
    assert with_penalty(0.01, 1 / 200, X200, y200) == approx(fit(C, X200, y200).coef_, abs=1e-5)


def test_exercises_written_another_way():
    def weighted(w, b, X, y, C_pos, C_neg):
        total = sum(v**2 for v in w) / 2
        for x, label in zip(X, y, strict=True):
            total += {1: C_pos, -1: C_neg}[label] * max(0, 1 - label * (x @ w + b))
        return total

    def numerical_gradient(w, b, X, y, C):
        def objective(v):
            return v[:-1] @ v[:-1] / 2 + C * (np.maximum(1 - y * (X @ v[:-1] + v[-1]), 0) ** 2).sum()

        v = np.append(w, b)
        gradient = (approx_fprime(v, objective, 2**-22) + approx_fprime(v, objective, -(2**-22))) / 2
        return [list(gradient[:-1]), gradient[-1]]

    assert practice.class_weights.check(weighted).passed
    assert practice.squared_hinge.check(numerical_gradient).passed
