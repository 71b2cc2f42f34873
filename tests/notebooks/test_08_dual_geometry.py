"""What notebook 08 claims, its quiz answers, and its exercises written another way.

tests/models/test_hulls.py shows that the nearest points, found by cvxpy, give the SVM's w.
"""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.svm import SVC, NuSVC

from lecture_lib import SoftMarginSVM, dataset
from lecture_lib.models.hulls import nearest_points
from lecture_lib.panels import geometry as panels
from lecture_lib.practice import geometry as practice
from tests import oracle

X, y = dataset("overlapping")
ISLANDS = panels.shortest_bridge().X, panels.shortest_bridge().y


def unit(v):
    return v / np.linalg.norm(v)


def number(text):
    return float(text.replace("−", "-"))


def least_common_cap(X, y):
    """The least cap at which the hulls share a point, by a linear program in (u, cap)."""
    N = len(y)
    equal = np.column_stack([np.vstack([y > 0, y < 0, X.T * y]), np.zeros(4)])
    below = np.column_stack([np.eye(N), -np.ones(N)])
    return linprog(np.eye(N + 1)[-1], below, np.zeros(N), equal, [1, 1, 0, 0]).fun


def test_only_the_square_band_is_as_wide_as_the_bridge():
    panel, widest = panels.bands_and_bridges(), 2 / np.linalg.norm(oracle.svm(*ISLANDS, 100)[1])
    widths = {tilt: number(panel.render(tilt=tilt).readout["band's width"]) for tilt in (-60, -10, 0, 10, 20)}
    assert widths.pop(0) == approx(widest, abs=0.005)
    assert max(widths.values()) < widest - 0.02 and widths[20] > 0


def test_the_hard_margin_bisects_a_bridge_from_a_corner_to_an_edge():
    (X, y), (p, q, u, distance) = ISLANDS, nearest_points(*ISLANDS)
    value, w, b = oracle.svm(X, y, 100)
    assert [w @ p + b, w @ q + b, value] == approx([1, -1, 2 / distance**2])
    assert np.count_nonzero(u[y > 0]) == 1 and np.count_nonzero(u[y < 0]) == 2
    assert set(np.flatnonzero(u)) == set(SVC(C=100, kernel="linear").fit(X, y).support_)


@pytest.mark.parametrize(
    "data, note",
    [
        ("islands", "Drag"),
        ("collinear", "a segment"),
        ("a class of one", "single point"),
        ("overlapping", "overlap"),
    ],
)
def test_the_bridge_panel_says_what_is_going_on(data, note):
    readout = panels.shortest_bridge().render(data=data).readout
    assert note in readout["note"]
    assert readout["‖p − q‖"] == readout.get("the SVM's 2/‖w‖", "0")


def test_the_hulls_part_and_end_at_the_means():
    panel, touching = panels.reduced_hulls(), least_common_cap(X, y)
    assert touching == approx(0.11, abs=0.005)
    assert "apart" in panel.render().readout["note"]
    assert "apart" in panel.render(cap=0.999 * touching).readout["note"]
    assert "overlap" in panel.render(cap=1.001 * touching).readout["note"]
    assert "1/30, where both" in panel.render(cap=panel.controls["cap"].low).readout["note"]
    p, q, *_ = nearest_points(X, y, 1 / 30)
    assert [*p, *q] == approx([*X[y > 0].mean(axis=0), *X[y < 0].mean(axis=0)])


def test_the_cap_rises_with_C_and_levels_off_where_the_hulls_touch():
    caps = [2 * C / SoftMarginSVM(C).fit(X, y).alpha_.sum() for C in np.geomspace(1e-3, 1e4, 15)]
    assert np.all(np.diff(caps) > -1e-12)
    assert caps[0] == approx(1 / 30)
    assert 0 < least_common_cap(X, y) - caps[-1] < 1e-5


@pytest.mark.parametrize("C", [0.03, 1])
def test_slack_sinks_the_ends_of_the_bridge_into_the_band(C):
    _, w, b = oracle.svm(X, y, C)
    cap = 2 * C / SoftMarginSVM(C).fit(X, y).alpha_.sum()
    p, q, u, distance = nearest_points(X, y, cap)
    xi = np.maximum(1 - y * (X @ w + b), 0)
    assert [w @ p + b, w @ q + b] == approx([1 - (u * xi)[y > 0].sum(), (u * xi)[y < 0].sum() - 1], abs=1e-5)
    assert w @ (p + q) / 2 + b == approx(-cap * (y @ xi) / 2, abs=1e-5)
    assert distance < 2 / np.linalg.norm(w)


def test_the_two_lines_differ_until_the_slack_is_gone():
    panel = panels.cap_from_C()
    soft, hard = panel.render().readout, panel.render(data="outlier", C=100).readout
    assert abs(number(soft["the SVM's b"]) - number(soft["the bisector's b"])) > 0.15
    assert hard["the SVM's b"] == hard["the bisector's b"] and hard["‖p − q‖"] == hard["2/‖w‖"]


def test_the_rare_class_lies_inside_the_common_one():
    X, y = dataset("imbalanced")
    assert least_common_cap(X, y) == approx(1 / 10)
    for C in (0.01, 100):
        assert oracle.svm(X, y, C)[1] == approx([0, 0], abs=1e-4)
    assert "still overlap" in panels.reduced_hulls().render(data="imbalanced").readout["note"]


@pytest.mark.parametrize("nu", [0.35, 0.5, 0.9])
def test_nu_sets_the_cap(nu):
    svm, (p, q, *_) = NuSVC(nu=nu, kernel="linear", tol=1e-8).fit(X, y), nearest_points(X, y, 2 / (nu * 60))
    assert unit(svm.coef_[0]) == approx(unit(p - q), abs=1e-4)
    assert np.mean(y * svm.decision_function(X) < 1 - 1e-4) <= nu <= len(svm.support_) / 60


def test_pen_and_paper():
    svm = SoftMarginSVM(100).fit([[0, 0], [2, 1], [2, -3]], [-1, 1, 1])
    assert [*svm.coef_, svm.intercept_, *svm.alpha_] == approx([1, 0, -1, 1 / 2, 3 / 8, 1 / 8], abs=1e-8)


def test_quiz_answers():
    points, labels = ISLANDS
    (_, w, _), (p, q, u, distance) = oracle.svm(*ISLANDS, 100), nearest_points(*ISLANDS)
    blue, orange = points[labels > 0], points[labels < 0]
    i, j = np.unravel_index(cdist(blue, orange).argmin(), (6, 6))
    others = blue[i] - orange[j], labels @ points, p - orange[u[labels < 0] > 0].mean(axis=0)
    assert unit(p - q) == approx(unit(w), abs=1e-6)
    assert all(unit(other) != approx(unit(w), abs=0.01) for other in others)
    assert practice.what_is_bisected.answer == "The shortest between the two hulls"

    w = oracle.svm(points * 4 / distance, labels, 100)[1]
    assert np.linalg.norm(w) == approx(float(practice.bridge_length.answer))

    moons, signs = dataset("moons")
    u = nearest_points(moons + signs[:, None] * [1, 0], signs, 0.1).u
    assert np.count_nonzero(u[signs > 0] > 1e-9) >= 10 and practice.counting_supports.answer == "At least 10"

    assert unit(oracle.svm(X, y, 1e-3)[1]) == approx(unit(y @ X), abs=1e-5)
    assert practice.tiny_C.answer == "From one class mean to the other"


def test_exercises_written_another_way():
    def averages(X, beta, C):
        p, q = (np.average(X[own], axis=0, weights=beta[own]) for own in (beta > 0, beta < 0))
        return [list(p), list(q), C / beta[beta > 0].sum()]

    def linear_program(X, caps, direction):
        return linprog(-X @ direction, A_eq=[[1] * len(X)], b_eq=[1], bounds=[(0, c) for c in caps]).x @ X

    assert practice.from_alpha.check(averages).passed
    assert practice.own_caps.check(linear_program).passed
