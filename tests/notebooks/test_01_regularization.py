"""What notebook 01 claims, its quiz answers, and its exercises written another way."""

import re

import cvxpy as cp
import nbformat
import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.preprocessing import scale
from sklearn.svm import SVC, LinearSVC

from lecture_lib import SoftMarginSVM, breast_cancer, dataset, learner, train_svm, two_cancer_features
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.panels import regularization as panels
from lecture_lib.practice import regularization as practice
from tests import oracle
from tests.catalogue import printed

X, y = dataset("clouds")


def fit(C, X=X, y=y):
    return SoftMarginSVM(C).fit(X, y)


def slack(svm, X=X, y=y):
    return np.maximum(1 - y * svm.decision_function(X), 0)


def cells():
    return nbformat.read(ORIGINALS / "01_regularization.ipynb", 4).cells


def from_the_notebook(name):
    """A function that a cell of the notebook defines."""
    (source,) = (cell.source for cell in cells() if cell.source.startswith(f"def {name}("))
    variables = {"np": np, "train_svm": train_svm}
    exec(source.split("\n\n\n")[0], variables)
    return variables[name]


def reference(C, X=X, y=y):
    return SVC(C=C, kernel="linear", tol=1e-8).fit(X, y)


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


def test_a_larger_C_narrows_the_margin_until_the_outlier_is_right():
    fits = [fit(C) for C in np.geomspace(1e-3, 1e3, 25)]
    assert np.all(np.diff([svm.coef_ @ svm.coef_ for svm in fits]) > -1e-9)
    assert slack(fit(0.1))[0] > 1
    assert slack(fits[-1]).sum() == approx(0, abs=1e-9)


def test_duplicating_the_points_halves_C():
    assert fit(0.05, np.vstack([X, X]), np.tile(y, 2)).coef_ == approx(fit(0.1).coef_)


def test_the_rare_class_is_ignored():
    assert set(fit(0.01, *dataset("imbalanced")).predict(dataset("imbalanced")[0])) == {-1}
    assert "no decision boundary" in panels.margin_and_slack().render(data="imbalanced").readout["note"]


@pytest.mark.parametrize("C", [0.01, 0.5, 3])
def test_no_w_that_satisfies_the_norm_constraint_has_less_slack(C):
    svm, w, b = fit(C), cp.Variable(2), cp.Variable()
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    assert oracle.minimize(loss, [cp.norm(w) <= np.linalg.norm(svm.coef_)]) == approx(slack(svm).sum())


def test_no_line_has_a_larger_margin_than_the_hard_margin_svm():
    widest, panel = 1 / np.linalg.norm(fit(1e6, *dataset("separable")).coef_), panels.fewer_lines()
    assert "must miss" in panel.render(rho=widest - 0.02).readout["note"]
    assert "No line keeps" in panel.render(rho=widest + 0.01).readout["note"]


def test_SVC_solves_our_problem_and_LinearSVC_another():
    assert SVC(C=0.1, kernel="linear", tol=1e-8).fit(X, y).coef_[0] == approx(fit(0.1).coef_, abs=1e-5)
    assert LinearSVC(C=0.1).fit(X, y).coef_[0] != approx(fit(0.1).coef_, abs=0.05)


def test_the_short_deck_has_at_most_eleven_slides_and_defines_its_new_terms():
    core, in_core = [], False
    for cell in cells():
        kind = cell.metadata.slideshow.slide_type
        if kind == "slide":
            in_core = "core" in cell.metadata.get("tags", [])
        if in_core and kind not in ("skip", "notes"):
            core.append(cell)
    assert sum(cell.metadata.slideshow.slide_type == "slide" for cell in core) <= 11
    text = " ".join(cell.source for cell in core)
    for term in ("score", "soft-margin SVM", "slack variable", "hinge loss"):
        assert f"**{term}**" in text
    assert r"\lambda = \frac{1}{2C}" in text


def test_the_outlier_is_placed_on_purpose_and_is_not_typical_of_the_test_set():
    X_test, y_test = dataset("clouds", fresh=True)
    assert (X[0].tolist(), y[0]) == ([-1.5, 1.5], 1)
    assert np.mean(X_test[y_test > 0, 0] <= X[0, 0]) < 0.002  # it is 3.5 standard deviations from the mean
    assert X_test[y_test > 0].mean(axis=0) == approx([2, 0], abs=0.1)
    assert "training set only" in panels.errors_against_C().render().readout["note"]
    assert "same distribution" in panels.errors_against_C().render(data="overlapping").readout["note"]


@pytest.mark.parametrize("name", ["outlier", "overlapping"])
def test_derivation_the_norm_never_decreases_and_the_loss_never_increases(name):
    X, y = dataset(name)
    solutions = [oracle.svm(X, y, C)[1:] for C in np.geomspace(1e-3, 1e3, 13)]
    R = [w @ w for w, _ in solutions]
    H = [np.maximum(1 - y * (X @ w + b), 0).sum() for w, b in solutions]
    assert np.all(np.diff(R) > -1e-5) and R[-1] > R[0]
    assert np.all(np.diff(H) < 1e-5) and H[-1] < H[0]


@pytest.mark.parametrize("C", [10, 100, 1000])
def test_the_norm_stays_constant_from_C_10(C):
    X, y = dataset("outlier")
    w, b = cp.Variable(2), cp.Variable()
    hard_margin = oracle.minimize(cp.sum_squares(w), [cp.multiply(y, X @ w + b) >= 1])
    assert np.sum(fit(C, X, y).coef_ ** 2) == approx(hard_margin)
    readout = panels.norm_budget().render(C=C).readout
    assert (float(readout["R = ‖w‖²"]), readout["Σ ξ"]) == (approx(12, abs=0.05), "0")


def test_the_new_patient_is_inside_the_margin_on_the_malignant_side():
    cancer = two_cancer_features()
    svc = reference(1, cancer.X, cancer.y)
    assert (len(cancer.y), len(cancer.y_test)) == (143, 426)
    assert svc.decision_function(cancer.patient) == approx([0.31], abs=0.005)
    assert set(cancer.y[abs(svc.decision_function(cancer.X)) < 1]) == {-1, 1}

    panel = panels.new_patient()
    panel.render()
    assert panel.painter.figure.axes[0].get_title("left").endswith("0.31")

    w, b = cp.Variable(2), cp.Variable()
    separated = [cp.multiply(cancer.y, cancer.X @ w + b) >= 1]
    assert oracle.minimize(cp.sum_squares(w), separated) == np.inf


@pytest.mark.parametrize("slope", [-1.5, -1, -0.5, 0, 0.5])
def test_at_the_corner_the_task_accepts_exactly_the_subgradients(slope):
    def hinge_slope(ys):
        return np.select([ys < 1, ys > 1], [-1.0, 0.0], default=slope)

    v = np.linspace(-5, 5, 101)
    is_subgradient = np.all(learner.hinge(v) >= slope * (v - 1) - 1e-12)
    assert is_subgradient == (-1 <= slope <= 0)
    assert practice.hinge_slope.check(hinge_slope).passed == is_subgradient


def test_the_worked_slope_of_the_hinge_loss_is_a_subgradient():
    v = np.linspace(-5, 5, 101)
    for ys in np.array([0.0, 1.0, 2.0]):
        tangent = learner.hinge(ys) + learner.hinge_slope(ys) * (v - ys)
        assert np.all(learner.hinge(v) >= tangent - 1e-12)


@pytest.mark.parametrize(
    "name", ["hinge", "objective", "gradient", "train", "class_weights", "squared_hinge"]
)
def test_a_rounded_result_does_not_pass(name):
    exercise = getattr(practice, name)

    def rounded(*arguments):
        result = exercise.worked(*arguments)
        return tuple(np.round(part, 4) for part in result) if isinstance(result, tuple) else result.round(4)

    assert exercise.check(rounded).message.startswith("Your result is not correct")


@pytest.mark.parametrize(
    "task, result",
    [
        ("hinge", r"\max(1 - y_n s_n"),
        ("objective", r"\frac{\lambda}{N}"),
        ("hinge_slope", r"\ell'(ys) ="),
        ("gradient", r"\sum_n d_n x_n"),
    ],
)
def test_the_text_states_a_result_only_after_its_task(task, result):
    sources = [cell.source for cell in cells()]
    place = next(k for k, source in enumerate(sources) if source.startswith(f"def {task}("))
    assert result not in " ".join(sources[:place]) and result in " ".join(sources[place : place + 5])


@pytest.mark.parametrize("seed", range(3))
def test_the_loop_fails_on_raw_features_although_the_svm_does_not(seed):
    cancer = breast_cancer()
    rows = np.random.default_rng(seed).permutation(len(cancer.y))[:400]
    raw, labels = cancer.X[rows, :2], cancer.y[rows]

    def error_of_loop(features):
        w, b = learner.train(features, labels, 0.5, learner.hinge_slope)
        return np.mean(labels * (features @ w + b) <= 0)

    exact = 1 - SVC(kernel="linear").fit(raw, labels).score(raw, labels)
    assert error_of_loop(scale(raw)) == approx(exact, abs=0.015)
    assert error_of_loop(raw) > 2 * exact


@pytest.mark.parametrize("C", [0.1, 10])
def test_the_printed_rotation_is_typical_of_the_exact_svm(C):
    def rotation(X, y):
        w, v = (complex(*SVC(C=C, kernel="linear").fit(X[k:], y[k:]).coef_[0]) for k in (0, 1))
        return abs(np.angle(w / v, deg=True))

    shown = re.search(rf"C = {C} +median rotation .*: (\d+)°", printed("01"))[1]
    angles = [rotation(*dataset("clouds", seed=seed)) for seed in range(100)]
    assert float(shown) == approx(np.median(angles), rel=0.2)


def test_scaling_the_features_changes_the_margin_but_not_the_scores():
    original, scaled = reference(0.1), reference(0.1 / 100, 10 * X)
    assert scaled.coef_ == approx(original.coef_ / 10, abs=1e-5)
    assert scaled.decision_function(10 * X) == approx(original.decision_function(X), abs=1e-4)


@pytest.mark.parametrize("name", ["separable", "clouds", "overlapping"])
@pytest.mark.parametrize("C", [0.1, 100])
def test_only_support_vectors_give_leave_one_out_errors(name, C):
    X, y = dataset(name)
    svm = fit(C, X, y)
    assert np.any((svm.alpha_ > 0) & (svm.alpha_ < C)), "the argument needs a free support vector"
    predicted = cross_val_predict(SVC(C=C, kernel="linear", tol=1e-6), X, y, cv=LeaveOneOut())
    wrong = np.flatnonzero(predicted != y)
    assert set(wrong) <= set(svm.support_)
    assert from_the_notebook("leave_one_out_errors")(X, y, C) == len(wrong)


def test_fewer_support_vectors_do_not_imply_a_lower_test_error():
    test = dataset("clouds", fresh=True)
    assert len(reference(100).support_) < len(reference(0.1).support_)
    assert reference(100).score(*test) < reference(0.1).score(*test)


def test_quiz_answers():
    svm = SVC(C=0.1, kernel="linear", tol=1e-9).fit(X, y)
    w = svm.coef_[0]
    point = (1 - 0.25 - svm.intercept_) * w / (w @ w)  # a positive point with ξ = 0.25
    assert svm.predict([point]) == [1] and svm.decision_function([point]) < 1
    assert practice.quarter_slack.answer.startswith("It is on the correct side, inside")

    svm = fit(0.1)
    far = (3 - svm.intercept_) * svm.coef_ / (svm.coef_ @ svm.coef_)
    assert fit(0.1, np.vstack([X, far]), np.append(y, 1)).coef_ == approx(svm.coef_)
    assert practice.far_point.answer == "It does not change."

    assert np.sum(svm.predict(X) != y) <= slack(svm).sum()
    assert practice.counting_mistakes.answer == f"It misclassifies at most {int(3.6)}."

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
