"""The predictions of notebooks 00 to 08, and the claims of their core slides, are no accident of one sample.

A claim must hold after any one point is removed. It must also hold for at least 80% of the training sets
with one flipped label, and for at least 16 of 20 other seeds.
"""

from functools import cache

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit

from lecture_lib import dataset, fit_platt, learner, smo, true_probability
from lecture_lib.panels import representer
from lecture_lib.panels.platt_scaling.new_patients import NEW_PATIENTS
from lecture_lib.panels.regularization.descent import parameters_after_each_step
from lecture_lib.solvers.fits import cross_validated_scores, fit_logistic, fit_svm, fit_without_b
from lecture_lib.solvers.hulls import hull, least_cap
from lecture_lib.solvers.kernels import Kernel
from lecture_lib.solvers.losses import logistic

RBF = Kernel("rbf")
CLAIMS = {}
CLOUDS_TEST = dataset("clouds", fresh=True)
X_TEST, Y_TEST = (part[::2] for part in dataset("screening", fresh=True))
P_TEST = true_probability("screening", X_TEST)


def claim(data):
    def register(function):
        CLAIMS[function.__name__] = data, function
        return function

    return register


def width(svm):
    return 2 / np.linalg.norm(svm.w)


def degrees_between(first, second):
    cosine = first.w @ second.w / np.linalg.norm(first.w) / np.linalg.norm(second.w)
    return np.degrees(np.arccos(min(cosine, 1)))


def error(model, X, y):
    return np.mean(y * model.decision_function(X) <= 0)


def klr(X, y, lam):
    return fit_logistic(X, y, lam, RBF, intercept=True)


def naive_and_platt(X, y, C):
    """The test probabilities θ(s) and θ(As + B), and A."""
    svm = fit_svm(X, y, C, RBF)
    A, B = fit_platt(svm.scores, y, smooth_targets=False)
    s = svm.decision_function(X_TEST)
    return expit(s), expit(A * s + B), A


@claim("clouds")
def a_large_gamma_makes_most_of_the_gram_matrix_almost_0(X, y):
    return np.mean(learner.rbf_kernel(X, X, 30) < 0.1) > 0.9


@claim("moons")
def a_large_gamma_fits_the_training_points_but_misclassifies_more_new_points(X, y):
    small, moderate, large = (fit_svm(X, y, 10, Kernel("rbf", gamma)) for gamma in (0.01, 1, 100))
    X_new, y_new = (part[:500] for part in dataset("moons", fresh=True))
    is_best = error(moderate, X_new, y_new) < min(error(small, X_new, y_new), error(large, X_new, y_new))
    return is_best and error(large, X, y) < error(moderate, X, y)


@claim("clouds")
def a_larger_C_makes_the_margin_narrower(X, y):
    return width(fit_svm(X, y, 10)) < 0.9 * width(fit_svm(X, y, 0.1))


def is_separable(X, y):
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    return linprog(np.zeros(3), -rows, -np.ones(len(y)), bounds=(None, None)).success


@claim("clouds")
def outliers_narrow_and_rotate_the_hard_margin_or_leave_none(X, y):
    others = (true_probability("clouds", X) > 0.5) == (y > 0)  # a flipped label is an outlier too
    if others.all():
        return None
    if not is_separable(X, y):
        return True
    without, with_outlier = fit_svm(X[others], y[others], 1e4), fit_svm(X, y, 1e4)
    return width(with_outlier) < width(without) / 2 and degrees_between(without, with_outlier) > 5


@claim("clouds")
def many_steps_of_gradient_descent_increase_the_objective(X, y):
    models = parameters_after_each_step(learner.gradient, X, y)
    objectives = [learner.objective(w, b, X, y, 1, learner.hinge) for w, b in models]
    return np.sum(np.diff(objectives) > 0) > 40 and objectives[-1] < 0.6 * objectives[0]


@claim("clouds")
def the_test_error_is_lowest_between_the_extremes_of_C(X, y):
    left, *inside, right = (error(fit_svm(X, y, C), *CLOUDS_TEST) for C in np.geomspace(1e-3, 1e3, 13))
    return left == 0.4 and min(inside) < right


@claim("clouds")
def the_svm_and_logistic_regression_have_similar_boundaries(X, y):
    svm, logistic_model = fit_svm(X, y, 1), fit_logistic(X, y, 0.5, intercept=True)
    points = CLOUDS_TEST[0]
    return np.mean(svm.decision_function(points) * logistic_model.decision_function(points) > 0) > 0.95


@claim("clouds")
def a_smaller_C_moves_the_logistic_probabilities_towards_one_half(X, y):
    models = (fit_logistic(X, y, 1 / (2 * C), intercept=True) for C in (0.1, 1, 10))
    distances = [np.abs(expit(model.decision_function(CLOUDS_TEST[0])) - 0.5).mean() for model in models]
    return distances == sorted(distances)


@claim("clouds")
def a_larger_C_gives_fewer_support_vectors(X, y):
    return np.count_nonzero(fit_svm(X, y, 10).alpha) < np.count_nonzero(fit_svm(X, y, 0.1).alpha)


@cache
def three_learners():
    return representer.three_learners().painter


@claim("clouds")
def only_sgd_has_a_coefficient_for_every_point(X, y):
    painter = three_learners()
    with painter.updated(painter.completed({"X": X, "y": y, "steps": 200}), False) as readout:
        svm, pla, sgd = map(int, dict(readout)["points with β ≠ 0"].split("|"))
    return max(svm, pla) < sgd == len(y)


@claim("screening")
def the_svm_gives_one_class_to_very_different_probabilities(X, y):
    healthy = fit_svm(X, y, 1, RBF).decision_function(X_TEST) < 0
    return np.ptp(P_TEST[healthy]) > 0.3


@claim("screening")
def a_smaller_C_moves_the_naive_probabilities_towards_one_half_and_increases_A(X, y):
    (small, _, A_of_small), (large, _, A_of_large) = (naive_and_platt(X, y, C) for C in (0.1, 10))
    return np.abs(small - 0.5).mean() < 0.8 * np.abs(large - 0.5).mean() and A_of_small > A_of_large


@claim("screening")
def platt_scaling_is_better_calibrated_than_the_naive_probability(X, y):
    naive, platt, A = naive_and_platt(X, y, 1)
    naive_gap, platt_gap = (
        np.abs(np.diff(learner.reliability(g, Y_TEST, 10), axis=0)).mean() for g in (naive, platt)
    )
    has_lower_loss = learner.log_loss(platt, Y_TEST) < learner.log_loss(naive, Y_TEST)
    return A > 1.5 and has_lower_loss and platt_gap < naive_gap / 2


@claim("screening")
def the_worst_group_of_platt_scaling_is_overconfident(X, y):
    predicted, observed = learner.reliability(naive_and_platt(X, y, 1)[1], Y_TEST, 10)
    worst = np.argmax(np.abs(predicted - observed))
    return abs(predicted[worst] - 0.5) > abs(observed[worst] - 0.5)


@claim("screening")
def one_new_patient_goes_home_and_the_other_gets_a_scan(X, y):
    svm = fit_svm(X, y, 1, RBF)
    A, B = fit_platt(svm.scores, y, smooth_targets=False)
    s = svm.decision_function(NEW_PATIENTS)
    first, second = expit(A * s + B)
    return s.max() < 0 and first < 1 / 6 < second


@claim("screening")
def the_threshold_from_two_costs_is_almost_the_best(X, y):
    _, g, _ = naive_and_platt(X, y, 1)

    def cost(threshold):
        return np.where(g > threshold, 1 - P_TEST, 5 * P_TEST).mean()

    lowest = min(map(cost, np.linspace(0.02, 0.5, 25)))
    return cost(1 / 6) < min(lowest + 0.04, cost(0.5))


@claim("screening")
def the_kernel_moves_the_boundary_more_than_the_loss(X, y):
    models = fit_svm(X, y, 1), fit_logistic(X, y, 0.5, intercept=True), fit_svm(X, y, 1, RBF)
    start, other_loss, other_kernel = (model.decision_function(X_TEST) > 0 for model in models)
    return np.mean(start != other_kernel) > 2 * np.mean(start != other_loss)


@claim("screening")
def klr_from_the_loop_beats_the_linear_model_and_is_about_as_good_as_platt_scaling(X, y):
    beta, b = learner.train_kernel(RBF(X, X), y, 0.1, learner.logistic_slope)
    from_loop = learner.log_loss(learner.klr_probability(X_TEST, X, beta, b, 1), Y_TEST)
    linear = logistic(Y_TEST * fit_logistic(X, y, 0.1, intercept=True).decision_function(X_TEST)).mean()
    platt = learner.log_loss(naive_and_platt(X, y, 1)[1], Y_TEST)
    return from_loop < linear - 0.04 and abs(from_loop - platt) < 0.04


@claim("screening")
def klr_is_dense_and_the_svm_is_sparse(X, y):
    return np.all(klr(X, y, 0.1).beta != 0) and np.mean(fit_svm(X, y, 5, RBF).beta != 0) < 0.5


@claim("screening")
def strong_regularization_makes_only_klr_almost_constant(X, y):
    C = 1 / 200
    A, B = fit_platt(cross_validated_scores(X, y, C, RBF), y)
    platt = expit(A * fit_svm(X, y, C, RBF).decision_function(X_TEST) + B)
    return np.abs(expit(klr(X, y, 100).decision_function(X_TEST)) - 0.35).max() < 0.03 and np.ptp(platt) > 0.8


@claim("screening")
def klr_overfits_for_a_small_lambda_and_underfits_for_a_large_one(X, y):
    models = [klr(X, y, lam) for lam in (0.001, 0.03, 100)]
    small, moderate, large = (logistic(Y_TEST * model.decision_function(X_TEST)).mean() for model in models)
    return moderate < min(small, large) and logistic(y * models[0].scores).mean() < 0.75 * small


@claim("clouds")
def removing_the_points_that_do_not_push_keeps_w(X, y):
    svm = fit_svm(X, y, 1)
    return np.allclose(fit_svm(X[svm.alpha > 0], y[svm.alpha > 0], 1).w, svm.w, atol=1e-6)


@claim("overlapping")
def after_a_shift_the_bias_matters_only_for_the_linear_kernel(X, y):
    X = X + [4, 0]
    linear, rbf = (
        np.mean(fit_svm(X, y, 1, kernel).scores * fit_without_b(X, y, 1, kernel).scores < 0)
        for kernel in (Kernel(), RBF)
    )
    return linear > 0.1 and rbf <= 0.05


@claim("clouds")
def a_few_support_vectors_give_the_scores_of_all_points(X, y):
    svm = fit_svm(X, y, 1)
    kept = svm.alpha > 0
    if np.all(svm.alpha[kept] == 1):  # Task 5 of lesson 06 assumes a free support vector
        return None
    b = learner.bias(svm.alpha[kept], X[kept] @ X[kept].T, y[kept], 1)
    return kept.mean() < 0.5 and np.allclose(X @ (svm.beta[kept] @ X[kept]) + b, svm.scores, atol=1e-6)


@claim("clouds")
def some_steps_of_smo_increase_the_kkt_violation(X, y):
    return np.diff([state.violation for state in smo(X @ X.T, y, 10**-0.5)]).max() > 0


@claim("screening")
def a_large_C_makes_smo_adjust_the_free_variables_for_many_steps(X, y):
    short, long = (np.array([state.alpha for state in smo(RBF(X, X), y, C)]) for C in (1, 100))
    kinds = (long > 0).astype(int) + (long == 100)
    return len(long) > 5 * len(short) and np.mean((kinds[1:] == kinds[:-1]).all(axis=1)) > 0.9


@claim("screening")
def only_the_smaller_class_shrinks_to_its_mean(X, y):
    positive, negative = (hull(X[y == sign], least_cap(y)) for sign in (1, -1))
    return np.allclose(positive, X[y > 0].mean(axis=0)) and np.ptp(negative, axis=0).min() > 0.3


@claim("imbalanced")
def a_rare_class_gets_w_equal_to_0_only_when_it_is_close(X, y):
    close, far = (np.linalg.norm(fit_svm(X + np.outer(y > 0, [shift, 0]), y, 1).w) for shift in (-1, 2))
    return close < 1e-6 and far > 0.5


def fraction_that_holds(function, training_sets):
    """A claim returns None for a training set about which it says nothing."""
    results = [function(X, y) for X, y in training_sets]
    return np.mean([result for result in results if result is not None])


@pytest.mark.integration
@pytest.mark.parametrize("name", CLAIMS)
def test_the_claim_survives(name):
    data, function = CLAIMS[name]
    X, y = dataset(data)
    indices = np.arange(len(y))
    removed = [(X[indices != n], y[indices != n]) for n in indices]
    flipped = [(X, np.where(indices == n, -y, y)) for n in indices[:: len(y) // 30]]
    seeds = [dataset(data, seed=seed) for seed in range(20)]
    assert function(X, y)
    assert fraction_that_holds(function, removed) == 1
    assert fraction_that_holds(function, flipped) >= 0.8
    assert fraction_that_holds(function, seeds) >= 0.8
