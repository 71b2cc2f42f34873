"""What notebook 02 claims, its quiz answers, and its exercises written another way."""

from decimal import Decimal

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq, linprog, minimize, minimize_scalar
from scipy.special import expit
from sklearn.metrics import log_loss

from lecture_lib import dataset
from lecture_lib.panels import hinge_vs_logistic as panels
from lecture_lib.practice import hinge_vs_logistic as practice
from lecture_lib.solvers.fits import fit_logistic, fit_svm
from lecture_lib.solvers.losses import hinge, logistic, scaled_cross_entropy, zero_one
from tests import oracle

X, y = dataset("overlapping")
X_test, y_test = dataset("overlapping", fresh=True)
YS = np.linspace(-12, 12, 2401)


def both(C, X=X, y=y):
    return fit_svm(X, y, C), fit_logistic(X, y, 1 / (2 * C), intercept=True)


def angle(a, b):
    return np.degrees(np.arccos(a.w @ b.w / np.linalg.norm(a.w) / np.linalg.norm(b.w)))


def best_score(loss, p):
    return minimize_scalar(lambda s: p * loss(s) + (1 - p) * loss(-s), tol=1e-10).x


def test_the_logistic_loss_is_minus_the_log_likelihood():
    assert logistic(y * X[:, 0]).mean() == approx(log_loss(y, expit(X[:, 0])))


@pytest.mark.parametrize("loss", [hinge, scaled_cross_entropy, lambda ys: np.exp(-ys)])
def test_convex_upper_bounds(loss):
    assert np.all(loss(YS) >= zero_one(YS))
    assert np.diff(loss(YS), 2).min() > -1e-12


def test_the_natural_logarithm_is_no_bound_just_left_of_zero():
    edge = brentq(lambda ys: logistic(ys) - 1, -1, 0)
    assert np.array_equal(logistic(YS) < zero_one(YS), (edge < YS) & (YS <= 0))
    assert f"−{-edge:.3f}" == "−0.541"
    assert "−0.541" in panels.three_losses().render(logarithm="ln").readout["note"]


def test_the_losses_for_large_ys():
    assert logistic(-30.0) == approx(30)
    assert logistic(30.0) / np.exp(-30) == approx(1)
    assert abs(logistic(YS) - hinge(YS)).max() <= 1


def test_pla_does_not_converge_on_overlapping_classes_and_stops_on_separable_ones():
    panel = panels.four_learners()
    readout = panel.render(updates=60, show="all four").readout
    errors = {name: float(text[:-1]) for name, text in readout.items() if name != "note"}
    assert errors.pop("PLA") > 3 * max(errors.values())
    assert "PLA stops" in panel.render(data="outlier", updates=10).readout["note"]


def test_one_outlier_makes_both_models_useless_but_not_the_loss_for_noisy_labels():
    X_typo, y_typo = np.vstack([X, [-60, 0]]), np.append(y, 1)
    for fit in both(1, X_typo, y_typo):
        assert zero_one(y_test * fit.decision_function(X_test)).mean() > 0.45

    def noisy(v):
        return v[:2] @ v[:2] / 2 - np.log(0.1 + 0.8 * expit(y_typo * (X_typo @ v[:2] + v[2]))).sum()

    v = minimize(noisy, np.zeros(3)).x
    assert zero_one(y_test * (X_test @ v[:2] + v[2])).mean() < 0.2


@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_at_one_C_the_boundaries_are_close_and_the_derivatives_give_w(C):
    svm, ridge = both(C)
    assert ridge.w == approx(oracle.sklearn_logistic(C=C, tol=1e-10).fit(X, y).coef_[0], rel=1e-4)
    assert svm.w == approx(oracle.svm(X, y, C)[1], abs=1e-5)
    assert angle(svm, ridge) < 6
    assert C * (expit(-y * ridge.scores) * y) @ X == approx(ridge.w)
    size, ys = svm.alpha / C, y * svm.scores
    assert C * (size * y) @ X == approx(svm.w)
    assert np.all(size[ys < 1 - 1e-6] == 1) and np.all(size[ys > 1 + 1e-6] == 0)


def test_the_lines_can_be_far_apart():
    assert (
        angle(
            *both(1, np.array([[2.0, 3], [-3, -2], [-1, 1], [1, 1], [3, -3]]), np.repeat([1.0, -1], [2, 3]))
        )
        > 45
    )


@pytest.mark.parametrize("p", [0.1, 0.45, 0.6, 0.9])
def test_the_best_score_for_each_loss(p):
    assert best_score(hinge, p) == approx(np.sign(2 * p - 1), abs=1e-6)
    assert expit(best_score(logistic, p)) == approx(p)
    assert expit(2 * best_score(lambda ys: np.exp(-ys), p)) == approx(p)  # the calculation by hand
    shown = panels.expected_loss().render(p=p).readout["for the logistic loss"]
    assert float(shown.replace("−", "-")) == approx(best_score(logistic, p), abs=0.005)


def test_on_separable_data_only_the_directions_agree():
    fits = [both(C, *dataset("separable")) for C in (1, 1e3, 1e6)]
    assert fits[0][0].w == approx(fits[2][0].w)
    assert np.all(np.diff([np.linalg.norm(ridge.w) for _, ridge in fits]) > 3)
    assert np.all(np.diff([angle(*pair) for pair in fits]) < 0)


def test_the_svm_has_w_zero_on_the_imbalanced_data():
    _, w, b = oracle.svm(*dataset("imbalanced"), 1)
    assert [*w, b] == approx([0, 0, -1], abs=1e-6)
    assert oracle.logistic(*dataset("imbalanced"), 0.5, intercept=True)[1][0] > 1
    assert "w = 0" in panels.two_boundaries().render(data="imbalanced").readout["note"]


def rare_class_sample(seed):
    y = np.repeat([1.0, -1.0], [10, 190])
    X = np.random.RandomState(seed).standard_normal((200, 2))
    X[:, 0] += y
    return X, y


def is_weighted_mean(point, rows, largest_weight):
    equations = np.vstack([rows.T, np.ones(len(rows))])
    result = linprog(np.zeros(len(rows)), A_eq=equations, b_eq=[*point, 1], bounds=(0, largest_weight))
    return result.success


@pytest.mark.parametrize("C", [0.1, 1, 100])
def test_w_is_zero_for_7_of_20_samples_exactly_when_the_criterion_holds(C):
    samples = [rare_class_sample(seed) for seed in range(20)]
    zero = [np.linalg.norm(oracle.svm(X, y, C)[1]) < 1e-5 for X, y in samples]
    assert sum(zero) == 7
    assert zero == [is_weighted_mean(X[y > 0].mean(axis=0), X[y < 0], 1 / 10) for X, y in samples]


def test_the_optimal_scores_need_a_model_that_can_choose_each_score_separately():
    inputs, positives = np.repeat([0, 1, 2], 10), np.array([1, 8, 9])
    y = np.where(np.tile(np.arange(10), 3) < positives[inputs], 1.0, -1.0)
    separate, linear = np.eye(3), np.arange(3.0)[:, None]

    def svm_scores(Z):
        _, w, b = oracle.svm(Z[inputs], y, 1000)
        return Z @ w + b

    def probabilities(Z):
        return oracle.sklearn_logistic(C=1e6, tol=1e-10).fit(Z[inputs], y).predict_proba(Z)[:, 1]

    assert svm_scores(separate) == approx([-1, 1, 1], abs=1e-5)
    assert svm_scores(linear) != approx([-1, 1, 1], abs=0.5)
    assert probabilities(separate) == approx(positives / 10, abs=1e-3)
    assert probabilities(linear) != approx(positives / 10, abs=0.05)


def test_a_smaller_upper_bound_can_have_a_larger_training_error():
    first, second = np.array([0.1, 0.1]), np.array([-0.2, 2])
    assert [hinge(first).mean(), zero_one(first).mean()] == approx([0.9, 0])
    assert [hinge(second).mean(), zero_one(second).mean()] == approx([0.6, 0.5])


@pytest.mark.parametrize(
    ("logarithm", "log", "limit", "text"),
    [("log₂", np.log2, 1.4427, "approaches 1.44."), ("ln", np.log, 1, "below 1.")],
)
def test_the_derivative_picture_and_its_note_follow_the_logarithm(logarithm, log, limit, text):
    def size(ys):
        return (log(1 + np.exp(-ys + 1e-5)) - log(1 + np.exp(-ys - 1e-5))) / 2e-5

    panel = panels.three_losses()
    assert panel.render(logarithm=logarithm).readout["note"].endswith(text)
    (curve,) = (line for line in panel.painter.figure.axes[1].lines if line.get_linestyle() == "--")
    assert curve.get_ydata() == approx(size(curve.get_xdata()))
    assert size(YS).max() == approx(limit, abs=1e-4)


def test_the_table_of_optimal_scores():
    assert [best_score(logistic, p) for p in (0.6, 0.9)] == approx([0.41, 2.20], abs=0.005)
    assert expit(1) == approx(0.73, abs=0.005)


def test_each_vote_starts_where_its_question_says():
    assert panels.two_boundaries().values["C"] == 0.1 and "from 0.1" in practice.support_vectors.question
    assert panels.expected_loss().values["p"] == 0.6 and "from 0.6" in practice.larger_p.question


def test_one_fixed_slope_at_the_corner_does_not_give_the_gradient_0_at_the_minimum():
    _, w, b = oracle.svm(X, y, 1)
    ys = (y * (X @ w + b)).round(5)
    for at_corner in (0, -1):
        d = y * np.where(ys == 1, at_corner, -1.0 * (ys < 1))
        assert np.linalg.norm(w + d @ X) > 0.1


def test_the_range_of_the_training_error_of_pla():
    v, errors = np.zeros(3), []
    signed_rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    for row in np.tile(signed_rows, (100, 1)):
        if row @ v <= 0:
            v = v + row
            errors.append(np.mean(signed_rows @ v <= 0))
    assert [min(errors[:100]), max(errors[:100])] == approx([0.1, 0.5])
    assert max(errors[90:100]) > 0.45


def test_the_derivation_about_the_bias():
    X, y = dataset("imbalanced")
    for lam in (0.01, 1, 100):
        _, w, b = oracle.logistic(X, y, lam, intercept=True)
        assert expit(X @ w + b).mean() == approx(0.05, abs=1e-6)
    assert oracle.logistic(0 * X, y, 1, intercept=True)[2] == approx(np.log(10 / 190), abs=1e-5)
    assert np.log(10 / 190) == approx(-2.94, abs=0.005)
    assert expit(-1) == approx(0.27, abs=0.005)


def test_quiz_answers():
    assert np.all(scaled_cross_entropy(YS) >= zero_one(YS)) and practice.bound.answer == "It is at most 20%"

    assert hinge(-1.5) - hinge(-1) == hinge(-9.5) - hinge(-9)
    assert practice.two_mistakes.answer == "They are equal"

    before = both(1)
    n = np.where(y * before[0].scores > 1, abs(y * before[1].scores - 2), np.inf).argmin()
    after = both(1, np.delete(X, n, axis=0), np.delete(y, n))
    assert [a.w == approx(b.w) for a, b in zip(before, after, strict=True)] == [True, False]
    assert practice.deleted_point.answer == "Only logistic regression"

    assert practice.two_spots.answer == f"{best_score(hinge, 0.7):.3g} and {best_score(hinge, 0.95):.3g}"
    assert f"{best_score(logistic, 0.7):.2f} and {best_score(logistic, 0.95):.2f}" in [
        option.text for option in practice.two_spots.options
    ]


def test_exercises_written_another_way():
    def in_decimals(s, y):
        return [float((1 + Decimal(-ys).exp()).ln() / Decimal(2).ln()) for ys in y * s]

    def numerical_derivative_size(ys, eps):
        def loss(ys):
            return -np.log((1 - eps) * expit(ys) + eps * expit(-ys))

        return (loss(ys - 1e-5) - loss(ys + 1e-5)) / 2e-5

    assert practice.no_overflow.check(in_decimals).passed
    assert practice.no_overflow.check(lambda s, y: np.logaddexp(0, -y * s) / np.log(2)).passed
    assert "overflows" in practice.no_overflow.check(lambda s, y: -np.log2(expit(y * s))).message
    assert practice.noisy_labels.check(numerical_derivative_size).passed
