"""What notebook 05 claims, its quiz answers, and its exercises written another way."""

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import (
    KernelLogisticRegression,
    PlattSVM,
    SoftMarginSVM,
    dataset,
    learner,
    two_cancer_features,
)
from lecture_lib.panels import kernel_logistic as panels
from lecture_lib.practice import kernel_logistic as practice
from lecture_lib.practice.representer import train_coefficients
from tests import oracle
from tests.catalogue import cells_of, printed

X, y = dataset("moons")
X_test, y_test = dataset("moons", fresh=True)
K, N, LAM = rbf_kernel(X, gamma=1), len(y), 0.03
klr = KernelLogisticRegression(LAM).fit(X, y)


def objective(beta, b=0, K=K, y=y, lam=LAM):
    return (lam * beta @ K @ beta + np.log(1 + np.exp(-y * (K @ beta + b))).sum()) / len(y)


def derivative(function, v):
    """By a complex step, which loses no digits."""
    return np.array([function(v + 1e-30j * step).imag / 1e-30 for step in np.eye(len(v))])


def test_solving_for_beta_is_logistic_regression_on_the_features():
    Z = oracle.rows(K)
    direct = oracle.sklearn_logistic(
        C=1 / (2 * LAM), fit_intercept=False, solver="newton-cholesky", tol=1e-12
    )
    assert K @ klr.beta_ == approx(direct.fit(Z, y).decision_function(Z), abs=1e-6)
    assert objective(klr.beta_) == approx(oracle.logistic(Z, y, LAM)[0])


def test_the_svm_is_linear_in_beta_too():
    beta, b, C, Z = cp.Variable(N), cp.Variable(), 5, oracle.rows(K)
    hinges = cp.sum(cp.pos(1 - cp.multiply(y, K @ beta + b)))
    best = oracle.minimize(cp.sum_squares(Z.T @ beta) / 2 + C * hinges)
    assert best == approx(SoftMarginSVM(C, "rbf").fit(X, y).objective_, rel=1e-5)


def test_logistic_regression_on_the_columns_is_another_model():
    beta = oracle.logistic(K, y, LAM)[1]
    assert objective(beta) > 1.05 * klr.objective_
    assert KernelLogisticRegression(LAM, "linear").fit(K, y).coef_ == approx(beta, abs=1e-4)


@pytest.mark.parametrize("lam", [0.03, 100])
def test_the_first_panel_shows_what_the_estimators_give(lam):
    platt = PlattSVM(SoftMarginSVM(1 / (2 * lam), "rbf")).fit(X, y)
    ours, theirs = (m.predict_proba(X)[7, 1] for m in (KernelLogisticRegression(lam).fit(X, y), platt))
    support = len(SVC(C=1 / (2 * lam), gamma=1, tol=1e-8).fit(X, y).support_)
    readout = panels.two_routes().render(lam=lam, ringed=7).readout
    assert readout["points with β ≠ 0"] == f"KLR 100, SVM {support}"
    assert readout["P(y = +1) at the circled point"] == f"KLR {ours:.2f}, Platt {theirs:.2f}"


def test_a_hurried_frame_shows_nothing_of_an_earlier_platt_fit():
    used, new = panels.two_routes(), panels.two_routes()
    used.render()
    new.render(lam=50)
    hurried = [
        panel.painter.frame(panel.painter.completed({"lam": 1.0}), hurry=True) for panel in (used, new)
    ]
    assert hurried[0] == hurried[1]
    assert "fitted on the training scores" in hurried[0].readout["note"]


def test_the_test_loss_falls_and_then_rises_to_ln_2():
    panel, losses = panels.loss_against_lambda(), []
    for lam in (0.001, 0.03, 100):
        losses.append(log_loss(y_test, KernelLogisticRegression(lam).fit(X, y).predict_proba(X_test)))
        assert panel.render(lam=lam).readout["test log-loss"] == f"{losses[-1]:.2f}"
    assert losses[0] > losses[1] + 0.05 and losses[2] == approx(np.log(2), abs=0.02)


def reference_klr(X, y, X_new, lam, gamma):
    """P(y = +1) from scikit-learn's logistic regression on explicit features of all the points."""
    Z = oracle.rows(rbf_kernel(np.vstack([X, X_new]), gamma=gamma))
    model = oracle.sklearn_logistic(C=1 / (2 * lam), fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    return model.fit(Z[: len(X)], y).predict_proba(Z[len(X) :])[:, 1]


def test_klr_and_the_linear_model_tie_on_the_cancer_data():
    cancer = two_cancer_features()
    X, y = np.vstack([cancer.X, cancer.X_test]), np.append(cancer.y, cancer.y_test)
    linear, curved = [], []
    for seed in range(16):
        training, test = np.split(np.random.RandomState(seed).permutation(len(y)), [143])
        platt = oracle.platt_probability(SVC(kernel="linear"), X[training], y[training])
        linear.append(log_loss(y[test], platt(X[test])))
        curved.append(log_loss(y[test], reference_klr(X[training], y[training], X[test], 0.1, 0.1)))
    assert abs(np.mean(linear) - np.mean(curved)) < min(np.ptp(linear), np.ptp(curved))
    for losses in (linear, curved):
        assert f"mean {np.mean(losses):.2f}, from {min(losses):.2f} to {max(losses):.2f}" in printed("05")


def screening():
    X, y = dataset("screening")
    return rbf_kernel(X, gamma=1), y


def test_the_gradient_with_respect_to_beta_has_the_factor_K():
    K, y = screening()
    beta, b = learner.train_kernel(K, y, 0.1, learner.logistic_slope, 10)
    direction = (0.2 * beta - y / (1 + np.exp(y * (K @ beta + b)))) / len(y)
    gradient = derivative(lambda v: objective(v, b, K, y, 0.1), beta)
    assert gradient == approx(K @ direction)
    assert printed("05").count(f"{gradient[0]:.4f}") == 2 and f"{direction[0]:.4f}" in printed("05")


@pytest.mark.parametrize(
    "step, clue",
    [
        (lambda beta, d, K, lam: (2 * lam * K @ beta + d @ K) / len(d), "correct gradient with respect to"),
        (lambda beta, d, K, lam: (2 * lam * beta + K @ d) / len(d), "in both terms"),
    ],
)
def test_both_loops_recognize_a_step_with_the_factor_K(step, clue):
    def train(K, y, lam, slope, steps=2000):
        beta, b = np.zeros(len(y)), 0.0
        for eta in 400 / (200 + np.arange(steps)):
            d = y * slope(y * (K @ beta + b))
            beta, b = beta - eta * step(beta, d, K, lam), b - eta * d.mean()
        return beta, b

    def train_on_features(Z, y, lam, slope, steps=2000):
        return train(Z @ Z.T, y, lam, slope, steps)

    assert clue in practice.train_kernel.check(train).message
    assert clue in train_coefficients.check(train_on_features).message


@pytest.mark.parametrize("lam, is_close", [(0.1, True), (0.001, False)])
def test_the_loop_reaches_the_minimum_unless_lambda_is_very_small(lam, is_close):
    K, y = screening()
    reached = objective(*learner.train_kernel(K, y, lam, learner.logistic_slope), K, y, lam)
    assert (reached < 1.001 * oracle.logistic(oracle.rows(K), y, lam, intercept=True)[0]) == is_close


def test_the_formula_for_the_coefficients_of_the_svm_fails_only_at_the_corner():
    K, y = screening()
    svm = SVC(kernel="precomputed", tol=1e-9).fit(K, y)
    beta = np.zeros(len(y))
    beta[svm.support_] = svm.dual_coef_[0]
    s = svm.decision_function(K)
    agrees = np.isclose(learner.optimal_coefficients(s, y, 0.5, learner.hinge_slope), beta)
    assert np.array_equal(agrees, abs(y * s - 1) > 1e-5) and not agrees.all()


def test_the_worked_answer_of_the_open_exercise():
    (answer,) = [cell.source for cell in cells_of("05") if "def new_slope" in cell.source]
    K, y = screening()
    X_test, y_test = dataset("screening", fresh=True)
    names = vars(learner) | {"K": K, "y": y, "X": dataset("screening")[0], "X_test": X_test, "y_test": y_test}
    exec(answer.split("```python")[1].split("```")[0], names)
    assert f"The test error is {names['test_error']:.1%}" in answer
    assert names["beta"].all()

    Z = oracle.rows(K)
    w, b = cp.Variable(Z.shape[1]), cp.Variable()
    ys = cp.multiply(y, Z @ w + b)
    losses = cp.norm(cp.vstack([np.ones(len(y)), ys]), axis=0) - ys
    minimum = oracle.minimize(0.1 * cp.sum_squares(w) + cp.sum(losses)) / len(y)
    reached = learner.kernel_objective(names["beta"], names["b"], K, y, 0.1, lambda ys: np.hypot(1, ys) - ys)
    assert reached == approx(minimum, abs=1e-3)


def test_the_derivation_of_the_sum_of_the_coefficients():
    X, y = dataset("screening")
    beta = KernelLogisticRegression(0.25, fit_intercept=True).fit(X, y).beta_
    assert beta.sum() == approx(0, abs=1e-8)
    assert np.all((y * beta > 0) & (y * beta < 2))


def test_quiz_answers():
    beta = np.array([1, -1])
    assert [beta @ rbf_kernel([[0], [d]], gamma=1) @ beta for d in (9, 0)] == approx([2, 0])
    assert practice.the_penalty.answer == "It falls to 0."

    of_own_label = klr.predict_proba(X)[np.arange(N), (y > 0).astype(int)]
    assert abs(klr.beta_).argmax() == of_own_label.argmin() != abs(K @ klr.beta_).argmin()
    assert "own label gets the lowest probability" in practice.largest_beta.answer

    imbalanced = KernelLogisticRegression(LAM).fit(X, np.arange(N) >= 10)
    stated = practice.far_away.answer.removeprefix("It is about ").removesuffix(".")
    assert float(stated) == approx(imbalanced.predict_proba([[10, 10]])[0, 1])

    used = np.count_nonzero(KernelLogisticRegression(LAM).fit(X_test[:1000], y_test[:1000]).beta_)
    assert practice.cost_of_a_prediction.answer == f"The SVM needs 80, and KLR needs {used:,}."


def test_exercises_written_another_way():
    def numerical_gradient(beta, b, K, y, lam):
        gradient = derivative(lambda v: objective(v[:-1], v[-1], K, y, lam), np.append(beta, b))
        return [list(gradient[:-1]), gradient[-1]]

    assert practice.with_bias.check(numerical_gradient).passed


def test_the_students_functions_reach_the_optimum():
    picture = practice.with_bias.picture(practice.with_bias.worked)
    best = oracle.logistic(oracle.rows(K), y, 0.1, intercept=True)[0]
    assert float(picture.render(steps=2000).readout["your objective"]) == approx(best, abs=0.003)
