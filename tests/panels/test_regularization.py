"""What the panels of notebook 01 draw, against scikit-learn's SVM."""

import cvxpy as cp
import numpy as np
from pytest import approx
from sklearn.svm import SVC

from lecture_lib import dataset, two_cancer_features
from lecture_lib.panels import regularization as panels
from lecture_lib.practice import regularization as practice
from tests import oracle
from tests.drawn import Drawn

X, y = dataset("outlier")


def svc(C, X=X, y=y, **options):
    return SVC(C=C, kernel="linear", tol=1e-9, **options).fit(X, y)


def test_one_stray_point():
    drawn = Drawn(panels.one_stray_point())
    for axes, first in ((drawn[0], 1), (drawn[1], 0)):
        score = svc(1e4, X[first:], y[first:]).decision_function
        axes.assert_dots(X[first:], y[first:])
        axes.assert_boundary(score)
        axes.assert_margin(score)
    assert drawn[1].vertices("ring") == approx(X[[0]])


def test_margin_and_slack():
    drawn = Drawn(panels.margin_and_slack(), C=0.1)
    svm = svc(0.1)
    ys = y * svm.decision_function(X)
    slack = np.maximum(1 - ys, 0)
    violators = slack > 1e-5

    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(svm.decision_function)
    drawn[0].assert_margin(svm.decision_function)
    starts, ends = drawn[0].segments("slack")
    assert starts == approx(X[violators])
    assert svm.decision_function(ends) == approx(y[violators], abs=1e-4)
    assert np.linalg.norm(ends - starts, axis=1) == approx(
        slack[violators] / np.linalg.norm(svm.coef_), abs=1e-4
    )

    drawn[1].assert_dots(np.column_stack([ys, slack]), y, tolerance=1e-4)
    assert drawn[1].vertices("ring")[0, 1] == approx(drawn.number("ξ of the circled point"), abs=0.005)
    assert drawn[1].height("hinge loss", ys) == approx(slack)

    regularizer = drawn.number("½‖w‖²")
    fraction = regularizer / (regularizer + drawn.number("C Σ ξ"))
    assert drawn[2].vertices("regularizer")[:, 1].max() == approx(fraction, abs=0.002)


def test_descent():
    X, y = dataset("clouds")
    Z = y[:, None] * np.column_stack([X, np.ones(30)])
    v, objectives, path = np.zeros(3), [], [[0, 0]]
    for k in range(50):
        v = v - 2 / (1 + k / 200) * (2 * v * [1, 1, 0] - Z[Z @ v < 1].sum(axis=0)) / 30
        objectives.append((v[:2] @ v[:2] + np.maximum(1 - Z @ v, 0).sum()) / 30)
        path.append(v[:2])

    drawn = Drawn(panels.descent(), step=50)
    assert drawn[0].vertices("path") == approx(np.array(path))
    assert drawn[0].vertices("w")[0] == approx(v[:2])
    assert drawn[0].vertices("best w")[0] == approx(oracle.svm(X, y, 0.5)[1], abs=1e-4)
    (contours,) = drawn[0].artists("contours")
    for level, contour in zip(contours.levels, contours.get_paths(), strict=True):
        for w in contour.vertices[::25]:
            totals = [np.maximum(1 - y * (X @ w + b), 0).sum() for b in y - X @ w]
            assert (w @ w + min(totals)) / 30 == approx(level, abs=0.01)
    assert drawn[1].vertices("objective") == approx(np.column_stack([np.arange(1, 51), objectives]))
    assert drawn[1].height("minimum", 10) == approx(oracle.svm(X, y, 0.5)[0] * 2 / 30)
    assert drawn.number("steps that increased the objective") == np.sum(np.diff(objectives) > 0)


def test_descent_uses_the_slope_that_it_is_given():
    drawn = Drawn(panels.descent(slope=np.zeros_like), step=5)
    assert drawn[0].vertices("path") == approx(np.zeros((6, 2)))


def test_your_svm():
    X, y = dataset("clouds")
    for C, tolerance in ((0.1, 0.03), (0.5, 0.05), (10, 0.3)):  # a small λ makes the minimum flat
        drawn = Drawn(panels.your_svm(), C=C)
        svm = svc(C, X, y)
        parameters = np.append(svm.coef_, svm.intercept_)
        drawn[0].assert_dots(X, y)
        drawn[0].assert_boundary(svm.decision_function, gid="library")
        drawn[0].assert_boundary(svm.decision_function, tolerance=tolerance, gid="own")
        for label, error in (("from an exact solver", 0.006), ("w₁, w₂, b from the worked loop", 0.1)):
            assert [drawn.number(label, k) for k in range(3)] == approx(parameters, abs=error)


def test_your_svm_draws_the_result_of_the_function_that_it_is_given():
    drawn = Drawn(panels.your_svm(lambda X, y, lam, slope: (np.array([1.0, 2.0]), 0.5)))
    drawn[0].assert_boundary(lambda points: points @ [1, 2] + 0.5, gid="own")
    drawn[0].assert_margin(lambda points: points @ [1, 2] + 0.5)
    assert drawn.readout["w₁, w₂, b from your loop"] == "1.00, 2.00, 0.50"


def test_errors_against_C():
    drawn = Drawn(panels.errors_against_C(), C=10)
    drawn[0].assert_boundary(svc(10).decision_function)
    for name, points in {"training error": (X, y), "test error": dataset("outlier", fresh=True)}.items():
        assert drawn[1].vertices(f"{name} dot")[0] == approx([10, drawn.number(name)], abs=0.001)
        for C in (0.1, 1, 10):
            assert drawn[1].height(name, C) == approx(1 - svc(C).score(*points), abs=0.001)


def test_errors_against_C_has_a_band_only_for_the_data_of_the_course():
    test_set = dataset("clouds", fresh=True)
    axes = Drawn(panels.errors_against_C(), data="clouds")[1]
    band = axes.vertices("band")
    for C in (0.1, 10):
        errors = [1 - svc(C, *dataset("clouds", seed=seed)).score(*test_set) for seed in range(40)]
        assert axes.height("median", C) == approx(np.median(errors), abs=0.001)
        assert band[np.isclose(band[:, 0], C), 1] == approx(np.percentile(errors, [10, 90]), abs=0.001)

    axes = Drawn(panels.errors_against_C(X + 1, y))[1]
    assert axes.is_empty("median") and axes.is_empty("band")


def test_norm_budget():
    drawn = Drawn(panels.norm_budget(), C=0.5)
    w = svc(0.5).coef_[0]
    assert drawn[0].vertices("w")[-1] == approx(w, abs=1e-4)
    assert drawn[0].vertices("disc")[:, 0].max() == approx(np.linalg.norm(w), abs=1e-4)
    assert drawn[1].vertices("R dot")[0] == approx([0.5, w @ w], abs=1e-4)
    assert drawn[1].height("R", 0.1) == approx(np.sum(svc(0.1).coef_ ** 2), abs=0.01)

    for point in drawn[0].vertices("touching contour")[::20]:
        totals = [np.maximum(1 - y * (X @ point + b), 0).sum() for b in y - X @ point]
        assert min(totals) == approx(drawn.number("Σ ξ"), abs=0.05)


def test_fewer_lines():
    X, y = dataset("separable")
    drawn = Drawn(panels.fewer_lines(), rho=0.8)
    drawn[0].assert_dots(X, y)
    for start, end in zip(*drawn[0].segments("sample"), strict=True):
        direction = (end - start) / np.linalg.norm(end - start)
        assert np.min(y * ((X - start) @ [direction[1], -direction[0]])) >= 0.8

    def area(gid):
        angle, offset = drawn[1].vertices(gid).T
        return abs(angle @ np.roll(offset, 1) - offset @ np.roll(angle, 1)) / 2

    fraction = area("remaining lines") / area("all lines")
    assert fraction == approx(drawn.number("separating lines that remain"), abs=0.002)


def test_new_patient():
    cancer = two_cancer_features()
    axes = Drawn(panels.new_patient())[0]
    axes.assert_dots(cancer.X, cancer.y)
    axes.assert_boundary(svc(1, cancer.X, cancer.y).decision_function)
    assert axes.vertices("new patient") == approx(cancer.patient)


def test_exercise_class_weights():
    drawn = Drawn(practice.class_weights.picture(practice.class_weights.worked), C=1, weight=10)
    weighted = svc(1, *dataset("imbalanced"), class_weight={1: 10})
    drawn[0].assert_boundary(weighted.decision_function, tolerance=0.02)
    assert drawn[0].is_empty("ordinary boundary")


def test_exercise_squared_hinge():
    w = cp.Variable(2)
    b = cp.Variable()
    oracle.minimize(cp.sum_squares(w) / 2 + cp.sum_squares(cp.pos(1 - cp.multiply(y, X @ w + b))))
    drawn = Drawn(practice.squared_hinge.picture(practice.squared_hinge.worked), C=1)
    drawn[0].assert_boundary(lambda points: points @ w.value + b.value, tolerance=1e-3)
    drawn[0].assert_boundary(svc(1).decision_function, gid="ordinary boundary")
