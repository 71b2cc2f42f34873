"""What notebook 03 claims, its quiz answers, and its exercises written another way."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import norm
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from lecture_lib import dataset, fit_platt, true_probability, two_cancer_features
from lecture_lib.marks.reliability import reliability_curve
from lecture_lib.panels import platt_scaling as panels
from lecture_lib.practice import platt_scaling as practice
from tests import oracle
from tests.catalogue import printed

X, y = dataset("moons")
X_test, y_test = dataset("moons", fresh=True)


def scores(C, gamma=1):
    svm = SVC(C=C, gamma=gamma, tol=1e-8).fit(X, y)
    return svm.decision_function(X), svm.decision_function(X_test)


def numbers(panel, **values):
    readout = panel.render(**values).readout
    texts = {name: text.replace("−", "-") for name, text in readout.items()}
    return {name: float(text) for name, text in texts.items() if text[-1].isdigit()}


def test_the_naive_probabilities_are_underconfident_and_platts_are_calibrated():
    s, s_test = scores(0.01)
    A, B = fit_platt(s, y)
    shown = numbers(panels.probabilities(), C=0.01)
    assert shown["test log-loss of θ(s)"] == approx(log_loss(y_test, expit(s_test)), abs=1e-3)
    assert shown["test log-loss of Platt scaling"] == approx(
        log_loss(y_test, expit(A * s_test + B)), abs=1e-3
    )
    assert shown["test log-loss of Platt scaling"] < 0.4 < 0.6 < shown["test log-loss of θ(s)"]
    assert abs(np.diff(reliability_curve(expit(s_test), y_test), axis=0)).max() > 0.4
    assert abs(np.diff(reliability_curve(expit(A * s_test + B), y_test), axis=0)).max() < 0.1


def test_logistic_regression_does_not_depend_on_its_initial_value():
    def loss(v):
        return np.logaddexp(0, -y * (X @ v[:2] + v[2])).sum()

    svm, theirs = SVC(kernel="linear").fit(X, y), oracle.sklearn_logistic(C=1e12, tol=1e-10).fit(X, y)
    for start in (np.zeros(3), np.append(svm.coef_, svm.intercept_)):
        assert minimize(loss, start).x == approx(np.append(theirs.coef_, theirs.intercept_), abs=1e-3)


def test_the_second_level_is_logistic_regression_on_the_score():
    s, _ = scores(0.01)
    theirs = oracle.sklearn_logistic(C=1e12, tol=1e-10).fit(s[:, None], y)
    A, B = theirs.coef_.item(), theirs.intercept_.item()
    assert fit_platt(s, y, smooth_targets=False) == approx((A, B), rel=1e-3)
    shown = numbers(panels.fit_by_hand(), A=A, B=B)
    assert shown["log-loss"] == shown["minimum log-loss"]
    assert theirs.predict_proba([[shown["boundary s = −B/A"]]])[0, 1] == approx(0.5, abs=1e-3)


def test_each_refinement_helps_but_the_naive_sigmoid_is_best():
    panel = panels.honest_scores()
    shown = numbers(panel)
    assert panel.render().readout["test log-loss, 0/1 targets"] == "no limit"
    assert shown["smoothed targets"] > shown["out of fold"] > shown["naive θ(s)"]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    theirs = CalibratedClassifierCV(SVC(C=100, gamma=10, tol=1e-8), cv=folds, ensemble=False).fit(X, y)
    assert shown["out of fold"] == approx(log_loss(y_test, theirs.predict_proba(X_test)), abs=0.005)
    assert theirs.calibrated_classifiers_[0].calibrators[0].a_ < 0  # their sign is the opposite of ours
    regularized = numbers(panel, C=1)
    assert abs(regularized["smoothed targets"] - regularized["out of fold"]) < 0.01


def test_the_derivation_of_the_mean_probability():
    X, y = dataset("screening")
    s = SVC(gamma=1).fit(X, y).decision_function(X)
    assert oracle.sklearn_logistic(C=1e12, tol=1e-10).fit(s[:, None], y).predict_proba(s[:, None])[
        :, 1
    ].mean() == approx(0.35)


def test_a_scan_is_ordered_far_from_the_data_where_the_truth_is_0():
    X, y = dataset("screening")
    svm = SVC(gamma=1, tol=1e-8).fit(X, y)
    A, B = fit_platt(svm.decision_function(X), y, smooth_targets=False)
    corners = np.array([[-1.9, -1.4], [-1.9, 1.9]])
    assert np.all(expit(A * svm.decision_function(corners) + B) > 1 / 6)
    assert true_probability("screening", corners).max() < 0.01
    assert svm.decision_function(3 * corners) == approx(svm.intercept_[0], abs=1e-4)


def test_the_refinements_help_a_flexible_svm_on_most_training_sets():
    X_test, y_test = dataset("screening", fresh=True)
    wins = 0
    for seed in range(20):
        X, y = dataset("screening", seed=seed)
        svm = SVC(C=1000, gamma=3).fit(X, y)
        s = svm.decision_function(X_test)
        plain = oracle.sklearn_logistic(C=1e9).fit(svm.decision_function(X)[:, None], y)
        A, B = oracle.sigmoid(oracle.out_of_fold(svm, X, y), y)
        log_odds = A * s + B, s, plain.decision_function(s[:, None])
        refined, naive, unrefined = (np.logaddexp(0, -y_test * u).mean() for u in log_odds)
        wins += refined < naive < unrefined / 1.3
    assert wins >= 16


def test_the_new_patient():
    cancer = two_cancer_features()
    svm = SVC(kernel="linear", C=1, tol=1e-8).fit(cancer.X, cancer.y)
    platt = oracle.platt_probability(svm, cancer.X, cancer.y)
    score = svm.decision_function(cancer.patient).item()
    probability = platt(cancer.patient).item()
    assert (round(score, 2), round(probability, 2)) == (0.31, 0.67)
    assert f"score {score:.2f}, probability {probability:.2f}" in printed("03")

    g = platt(cancer.X_test)
    similar = cancer.y_test[(g > 0.5) & (g < 0.8)]
    assert f"{len(similar)} test patients" in printed("03")
    assert f"fraction malignant {np.mean(similar > 0):.2f}" in printed("03")


def test_the_reliability_curve_is_scikit_learns():
    p = expit(scores(1)[1])
    share, mean = calibration_curve(y_test, p, n_bins=10, strategy="quantile")
    assert reliability_curve(p, y_test) == approx(np.array([mean, share]))
    assert reliability_curve(p[:35], y_test[:35]).shape == (2, 3)


def test_a_students_points_are_tested_on_rows_that_were_held_out():
    assert "every third point" in panels.probabilities(X[:60], y[:60]).render().readout["note"]


def test_quiz_answers():
    classes = np.sign([0.3, expit(2 * 0.3 - 1) - 0.5])
    assert (
        practice.disagreement.answer
        == "The SVM predicts ${:+.0f}$, and Platt's model predicts ${:+.0f}$.".format(*classes)
    )

    s, s_test = scores(0.1)
    A, B = fit_platt(s, y)
    assert np.array_equal(expit(A * s_test + B).argsort(), s_test.argsort())
    assert np.any((A * s_test + B) * s_test < 0)
    assert practice.ranking.answer == "The order of the probabilities"

    assert fit_platt(10 * s, y) == approx((A / 10, B))
    assert practice.tenfold.answer == "They stay the same."

    assert reliability_curve(np.full(100, 0.3), np.repeat([1, -1], [30, 70])) == approx(np.full((2, 1), 0.3))
    assert practice.lazy_forecaster.answer == "One dot, on the diagonal"


def test_exercises_written_another_way():
    def objective(A, B, s, y):
        total = 0
        for score, label in zip(s, y, strict=True):
            g, alike = 1 / (1 + np.exp(-label * (A * score + B))), list(y).count(label)
            total -= ((alike + 1) * np.log(g) + np.log(1 - g)) / (alike + 2)
        return total / len(y)

    def by_reweighting(B, old, new):
        return np.log(expit(B) * new / old) - np.log(expit(-B) * (1 - new) / (1 - old))

    assert practice.objective.check(objective).passed
    assert practice.base_rate.check(by_reweighting).passed
    shown = numbers(practice.objective.check(objective).picture)
    assert (shown["your A"], shown["your B"]) == (shown["fit_platt's A"], shown["fit_platt's B"])


@pytest.mark.parametrize("share", [0.05, 0.8])
def test_the_new_B_is_bayes_rule(share):
    s = np.linspace(-2, 2, 9)  # for normal scores around ±1 in equal proportions, A = 2 and B = 0 are exact
    positive, negative = share * norm.pdf(s, 1), (1 - share) * norm.pdf(s, -1)
    assert expit(2 * s + practice.base_rate.worked(0, 0.5, share)) == approx(positive / (positive + negative))
