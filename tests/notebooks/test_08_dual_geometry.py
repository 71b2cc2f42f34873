"""What notebook 08 claims, its quiz answers, and its exercises written another way.

tests/models/test_hulls.py shows that the nearest points, found by cvxpy, give the SVM's w.
"""

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.svm import SVC, NuSVC

from lecture_lib import SoftMarginSVM, dataset, learner
from lecture_lib.panels import geometry as panels
from lecture_lib.practice import geometry as practice
from lecture_lib.solvers.hulls import nearest_points
from tests import oracle

X, y = dataset("overlapping")
SEPARABLE = panels.shortest_bridge().X, panels.shortest_bridge().y


def unit(v):
    return v / np.linalg.norm(v)


def number(text):
    return float(text.replace("−", "-"))


def smallest_tau_with_overlap(X, y):
    """The smallest τ for which the reduced hulls overlap, by a linear program in (u, τ)."""
    N = len(y)
    equal = np.column_stack([np.vstack([y > 0, y < 0, X.T * y]), np.zeros(4)])
    below = np.column_stack([np.eye(N), -np.ones(N)])
    return linprog(np.eye(N + 1)[-1], below, np.zeros(N), equal, [1, 1, 0, 0]).fun


def test_only_the_perpendicular_margin_is_as_wide_as_the_shortest_segment():
    panel, widest = panels.bands_and_bridges(), 2 / np.linalg.norm(oracle.svm(*SEPARABLE, 100)[1])
    widths = {
        tilt: number(panel.render(tilt=tilt).readout["width of the margin"]) for tilt in (-60, -10, 0, 10, 20)
    }
    assert widths.pop(0) == approx(widest, abs=0.005)
    assert max(widths.values()) < widest - 0.02 and widths[20] > 0


def test_the_hard_margin_bisects_a_segment_from_a_vertex_to_an_edge():
    (X, y), (p, q, u, distance) = SEPARABLE, nearest_points(*SEPARABLE)
    value, w, b = oracle.svm(X, y, 100)
    assert [w @ p + b, w @ q + b, value] == approx([1, -1, 2 / distance**2])
    assert np.count_nonzero(u[y > 0]) == 1 and np.count_nonzero(u[y < 0]) == 2
    assert set(np.flatnonzero(u)) == set(SVC(C=100, kernel="linear").fit(X, y).support_)


@pytest.mark.parametrize(
    "data, note",
    [
        ("islands", "perpendicular bisector"),
        ("collinear", "a segment"),
        ("a class of one", "single point"),
        ("overlapping", "overlap"),
    ],
)
def test_the_shortest_segment_panel_describes_each_data_set(data, note):
    readout = panels.shortest_bridge().render(data=data).readout
    assert note in readout["note"]
    assert readout["‖p − q‖"] == readout.get("the SVM's 2/‖w‖", "0")


def test_the_reduced_hulls_become_disjoint_and_shrink_to_the_means():
    panel, touching = panels.reduced_hulls(), smallest_tau_with_overlap(X, y)
    assert touching == approx(0.11, abs=0.005)
    assert "disjoint" in panel.render().readout["note"]
    assert "disjoint" in panel.render(cap=0.999 * touching).readout["note"]
    assert "overlap" in panel.render(cap=1.001 * touching).readout["note"]
    assert "1/30, where both" in panel.render(cap=panel.controls["cap"].low).readout["note"]
    p, q, *_ = nearest_points(X, y, 1 / 30)
    assert [*p, *q] == approx([*X[y > 0].mean(axis=0), *X[y < 0].mean(axis=0)])


def test_tau_grows_with_C_and_approaches_the_value_where_the_hulls_touch():
    caps = [2 * C / SoftMarginSVM(C).fit(X, y).alpha_.sum() for C in np.geomspace(1e-3, 1e4, 15)]
    assert np.all(np.diff(caps) > -1e-12)
    assert caps[0] == approx(1 / 30)
    assert 0 < smallest_tau_with_overlap(X, y) - caps[-1] < 1e-5


@pytest.mark.parametrize("C", [0.03, 1])
def test_derivation_of_the_scores_of_p_and_q(C):
    _, w, b = oracle.svm(X, y, C)
    cap = 2 * C / SoftMarginSVM(C).fit(X, y).alpha_.sum()
    p, q, u, distance = nearest_points(X, y, cap)
    xi = np.maximum(1 - y * (X @ w + b), 0)
    assert [w @ p + b, w @ q + b] == approx([1 - (u * xi)[y > 0].sum(), (u * xi)[y < 0].sum() - 1], abs=1e-5)
    assert w @ (p + q) / 2 + b == approx(-cap * (y @ xi) / 2, abs=1e-5)
    assert distance < 2 / np.linalg.norm(w)
    assert [w @ p + b, w @ q + b] == approx([1 - cap * xi[y > 0].sum(), cap * xi[y < 0].sum() - 1], abs=1e-5)
    assert distance == approx((2 - cap * xi.sum()) / np.linalg.norm(w), abs=1e-5)


def test_the_two_lines_differ_until_no_point_violates_the_margin():
    panel = panels.cap_from_C()
    soft, hard = panel.render().readout, panel.render(data="outlier", C=100).readout
    assert abs(number(soft["the SVM's b"]) - number(soft["the bisector's b"])) > 0.15
    assert hard["the SVM's b"] == hard["the bisector's b"] and hard["‖p − q‖"] == hard["2/‖w‖"]


def test_the_imbalanced_data_give_w_equal_to_zero():
    X, y = dataset("imbalanced")
    assert smallest_tau_with_overlap(X, y) == approx(1 / 10)
    for C in (0.01, 100):
        assert oracle.svm(X, y, C)[1] == approx([0, 0], abs=1e-4)
    assert "still overlap" in panels.reduced_hulls().render(data="imbalanced").readout["note"]


def distance_of_the_criterion(X, y):
    """From the mean of the smaller class to the other class's reduced hull, by cvxpy."""
    smaller, larger = sorted([X[y > 0], X[y < 0]], key=len)
    u = cp.Variable(len(larger), nonneg=True)
    constraints = [cp.sum(u) == 1, u <= 1 / len(smaller)]
    return np.sqrt(abs(oracle.minimize(cp.sum_squares(u @ larger - smaller.mean(axis=0)), constraints)))


@pytest.mark.parametrize("rare_label", [1, -1])
@pytest.mark.parametrize("features", [1, 2, 4])
def test_w_is_zero_for_every_C_if_and_only_if_the_criterion_holds(features, rare_label):
    outcomes = set()
    for seed in range(16):
        X = np.random.RandomState(seed).standard_normal((60, features))
        X[:5, 0] += seed / 5
        y = rare_label * np.repeat([1.0, -1.0], [5, 55])
        holds = distance_of_the_criterion(X, y) < 1e-4
        outcomes.add(holds)
        for C in (0.1, 10):
            value, w, b = oracle.svm(X, y, C)
            assert (np.linalg.norm(w) < 1e-4) == holds, (seed, C)
            if holds:
                assert [b, value] == approx([-rare_label, 2 * C * 5], abs=1e-4)
    assert outcomes == {True, False}


def test_the_criterion_needs_the_reduced_hull_and_not_the_convex_hull():
    negative = [0.0, 1, 2, 7]  # for τ = 1/2, the reduced hull is [0.5, 4.5]
    labels = np.repeat([-1.0, 1.0], [4, 2])
    for positive, w_is_zero in (([3, 5], True), ([4, 6], False)):
        w = oracle.svm(np.array(negative + positive)[:, None], labels, 1)[1]
        assert (abs(w[0]) < 1e-5) == w_is_zero


def test_classes_of_equal_size_give_w_equal_to_zero_only_with_equal_means():
    centred = X - np.where(y[:, None] > 0, X[y > 0].mean(axis=0), X[y < 0].mean(axis=0))
    assert np.linalg.norm(oracle.svm(centred, y, 1)[1]) < 1e-5
    assert np.linalg.norm(oracle.svm(centred + 0.01 * y[:, None], y, 1)[1]) > 0.01


def test_balanced_class_weights_give_a_non_zero_w():
    X, y = dataset("imbalanced")
    svm = SVC(C=1e-4, kernel="linear", class_weight="balanced").fit(X, y)
    assert unit(svm.coef_[0]) == approx(unit(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)))
    assert np.linalg.norm(SVC(kernel="linear", class_weight="balanced").fit(X, y).coef_) > 0.5


def test_the_panel_of_the_criterion_agrees_with_cvxpy():
    original, y = dataset("imbalanced")
    panel = panels.rare_class()
    for shift in panel.controls["shift"].sweep(13):
        X = original + np.outer(y > 0, [shift, 0])
        readout = panel.render(shift=shift).readout
        distance = number(readout["distance from the positive mean to the hull"])
        norm = number(readout["‖w‖ for C = 1"])
        assert distance == approx(distance_of_the_criterion(X, y), rel=0.01, abs=1e-4)
        assert norm == approx(np.linalg.norm(oracle.svm(X, y, 1)[1]), rel=0.01, abs=1e-4)
        assert (norm == 0) == (distance == 0) == ("w = 0" in readout["note"])
        assert (norm == 0) == (shift <= 0.45)


def test_the_reduced_hulls_of_the_svm_grow_with_C_but_stay_disjoint():
    panel = panels.cap_from_C()
    readouts = [panel.render(C=C).readout for C in (0.05, 1, 1000)]
    bounds = [number(readout["upper bound τ"]) for readout in readouts]
    assert bounds == sorted(bounds)
    assert bounds[-1] < smallest_tau_with_overlap(panel.X, panel.y) < bounds[-1] + 0.01
    assert 0 < number(readouts[-1]["‖p − q‖"]) < 0.01


def test_the_examples_of_reduced_hulls():
    ends = [linprog([0, 4 * sign], A_eq=[[1, 1]], b_eq=[1], bounds=(0, 0.75)).x @ [0, 4] for sign in (1, -1)]
    assert ends == approx([1, 3])
    assert "mean" not in str(panels.reduced_hulls().render().readout) + panels.reduced_hulls().alt


@pytest.mark.parametrize("nu", [0.35, 0.5, 0.9])
def test_nu_determines_tau(nu):
    svm, (p, q, *_) = NuSVC(nu=nu, kernel="linear", tol=1e-8).fit(X, y), nearest_points(X, y, 2 / (nu * 60))
    assert unit(svm.coef_[0]) == approx(unit(p - q), abs=1e-4)
    assert np.mean(y * svm.decision_function(X) < 1 - 1e-4) <= nu <= len(svm.support_) / 60


def test_quiz_answers():
    points, labels = SEPARABLE
    (_, w, _), (p, q, u, distance) = oracle.svm(*SEPARABLE, 100), nearest_points(*SEPARABLE)
    positive, negative = points[labels > 0], points[labels < 0]
    i, j = np.unravel_index(cdist(positive, negative).argmin(), (6, 6))
    others = positive[i] - negative[j], labels @ points, p - negative[u[labels < 0] > 0].mean(axis=0)
    assert unit(p - q) == approx(unit(w), abs=1e-6)
    assert all(unit(other) != approx(unit(w), abs=0.01) for other in others)
    assert practice.what_is_bisected.answer == "The shortest segment between the two convex hulls"

    w = oracle.svm(points * 4 / distance, labels, 100)[1]
    assert np.linalg.norm(w) == approx(float(practice.bridge_length.answer))

    moons, signs = dataset("moons")
    u = nearest_points(moons + signs[:, None] * [1, 0], signs, 0.1).u
    assert np.count_nonzero(u[signs > 0] > 1e-9) >= 10 and practice.counting_supports.answer == "At least 10"

    assert unit(oracle.svm(X, y, 1e-3)[1]) == approx(unit(y @ X), abs=1e-5)
    assert practice.tiny_C.answer == "The direction from the negative mean to the positive mean"


def test_exercises_written_another_way():
    def averages(X, beta, C):
        p, q = (np.average(X[own], axis=0, weights=beta[own]) for own in (beta > 0, beta < 0))
        return [list(p), list(q), C / beta[beta > 0].sum()]

    def linear_program(X, caps, direction):
        return linprog(-X @ direction, A_eq=[[1] * len(X)], b_eq=[1], bounds=[(0, c) for c in caps]).x @ X

    assert practice.from_alpha.check(averages).passed
    assert practice.own_caps.check(linear_program).passed


def test_the_tasks_give_the_hard_margin_svm_from_the_alpha_of_libsvm():
    X, y = dataset("clouds")
    svc = SVC(C=100, kernel="linear", tol=1e-9).fit(X, y)
    p, q = learner.nearest_points(np.abs(svc.dual_coef_[0]), svc.support_vectors_, y[svc.support_])
    w, b = learner.bisector(p, q)
    assert [*w, b] == approx([*svc.coef_[0], *svc.intercept_], abs=1e-4)


def test_the_nearest_points_of_a_soft_margin_are_extreme_points_of_the_reduced_hulls():
    X, y = dataset("screening")
    svm = SoftMarginSVM(1).fit(X, y)
    p, q = learner.nearest_points(svm.alpha_, X, y)
    tau = learner.upper_bound(svm.alpha_, 1)
    assert learner.extreme_point(X[y > 0], tau, -svm.coef_) @ svm.coef_ == approx(p @ svm.coef_)
    assert learner.extreme_point(X[y < 0], tau, svm.coef_) @ svm.coef_ == approx(q @ svm.coef_)
