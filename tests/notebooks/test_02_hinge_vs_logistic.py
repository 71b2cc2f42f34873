"""What notebook 02 claims, its quiz answers, and its exercises written another way."""

from decimal import Decimal

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq, minimize, minimize_scalar
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lecture_lib import dataset
from lecture_lib.models.losses import hinge, logistic, scaled_cross_entropy, zero_one
from lecture_lib.panels import hinge_vs_logistic as panels
from lecture_lib.panels._fits import fit_logistic, fit_svm
from lecture_lib.practice import hinge_vs_logistic as practice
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


def test_the_tails():
    assert logistic(-30.0) == approx(30)
    assert logistic(30.0) / np.exp(-30) == approx(1)


def test_pla_wanders_on_overlap_and_stops_when_it_can():
    panel = panels.four_learners()
    errors = {name: float(text[:-1]) for name, text in panel.render().readout.items() if name != "note"}
    assert errors.pop("PLA") > 3 * max(errors.values())
    assert "PLA stops" in panel.render(data="outlier", updates=10).readout["note"]


def test_one_wild_point_ruins_both_but_not_the_loss_that_lets_go():
    X_typo, y_typo = np.vstack([X, [-60, 0]]), np.append(y, 1)
    for fit in both(1, X_typo, y_typo):
        assert zero_one(y_test * fit.score(X_test)).mean() > 0.45

    def noisy(v):
        return v[:2] @ v[:2] / 2 - np.log(0.1 + 0.8 * expit(y_typo * (X_typo @ v[:2] + v[2]))).sum()

    v = minimize(noisy, np.zeros(3)).x
    assert zero_one(y_test * (X_test @ v[:2] + v[2])).mean() < 0.2


@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_at_one_C_the_lines_are_close_and_w_is_the_sum_of_pulls(C):
    svm, ridge = both(C)
    assert ridge.w == approx(LogisticRegression(C=C, tol=1e-10).fit(X, y).coef_[0], rel=1e-4)
    assert svm.w == approx(oracle.svm(X, y, C)[1], abs=1e-5)
    assert angle(svm, ridge) < 6
    assert C * (expit(-y * ridge.s) * y) @ X == approx(ridge.w)
    pull, ys = svm.alpha / C, y * svm.s
    assert C * (pull * y) @ X == approx(svm.w)
    assert np.all(pull[ys < 1 - 1e-6] == 1) and np.all(pull[ys > 1 + 1e-6] == 0)


def test_what_dragging_does():
    X, y = dataset("outlier")
    before = both(1, X, y)
    assert angle(*before) < 5
    far, wild = X.copy(), X.copy()
    far[(y * before[0].s).argmax()] *= 0.7
    wild[0] = -4.5, 3
    svm, ridge = both(1, far, y)
    assert svm.w == approx(before[0].w) and ridge.w != approx(before[1].w, abs=1e-3)
    assert all(np.linalg.norm(a.w - b.w) > 0.1 for a, b in zip(before, both(1, wild, y), strict=True))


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
    assert expit(2 * best_score(lambda ys: np.exp(-ys), p)) == approx(p)  # the pen-and-paper problem
    shown = panels.expected_loss().render(p=p).readout["logistic's best s"]
    assert float(shown.replace("−", "-")) == approx(best_score(logistic, p), abs=0.005)


def test_on_separable_data_only_the_directions_agree():
    fits = [both(C, *dataset("separable")) for C in (1, 1e3, 1e6)]
    assert fits[0][0].w == approx(fits[2][0].w)
    assert np.all(np.diff([np.linalg.norm(ridge.w) for _, ridge in fits]) > 3)
    assert np.all(np.diff([angle(*pair) for pair in fits]) < 0)


def test_the_svm_gives_up_on_a_rare_class():
    _, w, b = oracle.svm(*dataset("imbalanced"), 1)
    assert [*w, b] == approx([0, 0, -1], abs=1e-6)
    assert oracle.logistic(*dataset("imbalanced"), 0.5, intercept=True)[1][0] > 1
    assert "w = 0" in panels.two_boundaries().render(data="imbalanced").readout["note"]


def test_quiz_answers():
    assert np.all(scaled_cross_entropy(YS) >= zero_one(YS)) and practice.bound.answer == "It is at most 20%"

    assert hinge(-1.5) - hinge(-1) == hinge(-9.5) - hinge(-9)
    assert practice.two_mistakes.answer == "They are equal"

    before = both(1)
    n = np.where(y * before[0].s > 1, abs(y * before[1].s - 2), np.inf).argmin()
    after = both(1, np.delete(X, n, axis=0), np.delete(y, n))
    assert [a.w == approx(b.w) for a, b in zip(before, after, strict=True)] == [True, False]
    assert practice.deleted_point.answer == "Only the logistic"

    assert practice.two_spots.answer == f"{best_score(hinge, 0.7):.3g} and {best_score(hinge, 0.95):.3g}"
    assert f"{best_score(logistic, 0.7):.2f} and {best_score(logistic, 0.95):.2f}" in [
        option.text for option in practice.two_spots.options
    ]


def test_exercises_written_another_way():
    def in_decimals(s, y):
        return [float((1 + Decimal(-ys).exp()).ln() / Decimal(2).ln()) for ys in y * s]

    def numerical_pull(ys, eps):
        def loss(ys):
            return -np.log((1 - eps) * expit(ys) + eps * expit(-ys))

        return (loss(ys - 1e-5) - loss(ys + 1e-5)) / 2e-5

    assert practice.no_overflow.check(in_decimals).passed
    assert practice.no_overflow.check(lambda s, y: np.logaddexp(0, -y * s) / np.log(2)).passed
    assert "overflows" in practice.no_overflow.check(lambda s, y: -np.log2(expit(y * s))).message
    assert practice.noisy_labels.check(numerical_pull).passed
