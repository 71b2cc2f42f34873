"""What the panels of notebook 08 draw, against linear programs, cvxpy and scikit-learn's SVM."""

import cvxpy as cp
import numpy as np
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVC

from lecture_lib import dataset
from lecture_lib.panels import geometry as panels
from lecture_lib.panels.geometry.common import separable_points
from lecture_lib.practice import geometry as practice
from tests import oracle
from tests.drawn import Drawn

ANGLES = np.radians(np.arange(0, 360, 30))
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def svc(C, X, y):
    return SVC(C=C, kernel="linear", tol=1e-9).fit(X, y)


def tau_of(svm):
    return 2 * svm.C / np.abs(svm.dual_coef_).sum()


def points_of(drawn):
    return drawn.values["X"], drawn.values["y"]


def nearest(X, y, tau=1):
    u = cp.Variable(len(y), nonneg=True)
    constraints = [u <= tau, cp.sum(u[y > 0]) == 1, cp.sum(u[y < 0]) == 1]
    oracle.minimize(cp.sum_squares(cp.multiply(u, y) @ X), constraints)
    return u.value[y > 0] @ X[y > 0], u.value[y < 0] @ X[y < 0]


def assert_hull(axes, gid, X, tau=1):
    """In each direction, the outline reaches as far as a convex combination with u ≤ τ can."""
    bounds = [(0, bound) for bound in np.broadcast_to(tau, len(X))]
    for direction in DIRECTIONS:
        furthest = -linprog(-X @ direction, A_eq=np.ones((1, len(X))), b_eq=[1], bounds=bounds).fun
        assert (axes.vertices(gid) @ direction).max() == approx(furthest, abs=1e-4)


def assert_hulls(axes, X, y, tau=1, gid="hull"):
    assert_hull(axes, f"positive {gid}", X[y > 0], tau)
    assert_hull(axes, f"negative {gid}", X[y < 0], tau)


def assert_segment(axes, p, q):
    assert axes.vertices("shortest segment") == approx(np.array([p, q]), abs=1e-4)
    assert axes.vertices("p")[0] == approx(p, abs=1e-4)
    assert axes.vertices("q")[0] == approx(q, abs=1e-4)
    assert axes.is_empty("common point")


def assert_bisector(axes, p, q):
    def difference_of_distances(points):
        return np.linalg.norm(points - p, axis=1) - np.linalg.norm(points - q, axis=1)

    axes.assert_boundary(difference_of_distances, gid="bisector")


def test_bands_and_bridges():
    drawn = Drawn(panels.bands_and_bridges(), tilt=20, solution="shown")
    assert Drawn(panels.bands_and_bridges())[1].is_empty("width")
    X, y = points_of(drawn)
    p, q = nearest(X, y)
    distance = np.linalg.norm(p - q)

    def project(points, degrees):
        angle = np.angle(complex(*(p - q))) + np.radians(degrees)
        return points @ [np.cos(angle), np.sin(angle)]

    def width(degrees):
        return max(project(X[y > 0], degrees).min() - project(X[y < 0], degrees).max(), 0)

    def score(points):
        return 2 * (project(points, 20) - project(X[y < 0], 20).max()) / width(20) - 1

    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(score)
    drawn[0].assert_margin(score)
    assert_hulls(drawn[0], X, y)
    assert_segment(drawn[0], p, q)

    assert drawn.number("width of the margin") == approx(width(20), abs=0.005)
    assert drawn[1].vertices("width dot")[0] == approx([20, width(20) / distance], abs=1e-4)
    assert drawn[1].vertices("largest width")[:, 1] == approx(1)
    for degrees in range(-60, 61, 20):
        assert drawn[1].height("width", degrees) == approx(width(degrees) / distance, abs=1e-4)


def test_shortest_bridge():
    panel = panels.shortest_bridge()
    drawn = Drawn(panel)
    X, y = points_of(drawn)
    svm = svc(1e4, X, y)
    support = np.isin(np.arange(len(y)), svm.support_)
    drawn[0].assert_boundary(svm.decision_function)
    drawn[0].assert_margin(svm.decision_function)
    drawn[0].assert_dots(X[support], y[support])
    drawn[0].assert_dots(X[~support], y[~support], gid="hollow dots")
    assert_hulls(drawn[0], X, y)
    assert_segment(drawn[0], *nearest(X, y))

    overlapping = Drawn(panel, data="overlapping")
    X, y = points_of(overlapping)
    for gid in ("boundary", "shortest segment", "p", "q", "dots"):
        assert overlapping[0].is_empty(gid)
    cross = overlapping[0].vertices("common point")[0]
    for points in (X[y > 0], X[y < 0]):
        equations = np.vstack([points.T, np.ones(len(points))])
        assert linprog(np.zeros(len(points)), A_eq=equations, b_eq=[*cross, 1]).success


def test_one_hull_shrinks():
    X = np.array([[0, 0.6], [1.1, 0], [1.9, 0.9], [0.5, 1.6], [2.4, 3.4]])
    drawn = Drawn(panels.one_hull_shrinks())
    for number, tau in enumerate([1, 1 / 2, 1 / 3, 1 / 5]):
        drawn[number].assert_dots(X, np.ones(5))
        assert_hull(drawn[number], "convex hull", X)
        assert_hull(drawn[number], "reduced hull", X, tau)
        assert drawn[number].vertices("mean")[0] == approx(X.mean(axis=0))


def test_reduced_hulls():
    X, y = dataset("overlapping")
    drawn = Drawn(panels.reduced_hulls(), cap=0.07)
    p, q = nearest(X, y, 0.07)
    drawn[0].assert_dots(X, y)
    assert_hulls(drawn[0], X, y, 0.07)
    assert_hulls(drawn[0], X, y, gid="convex hull")
    assert_segment(drawn[0], p, q)
    assert_bisector(drawn[0], p, q)

    between_means = np.linalg.norm(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0))
    assert drawn.number("‖p − q‖") == approx(np.linalg.norm(p - q), abs=0.005)
    dot = drawn[1].vertices("distance dot")[0]
    assert dot == approx([0.07, np.linalg.norm(p - q) / between_means], abs=1e-4)
    for tau, height in drawn[1].vertices("distance")[1::8]:
        p, q = nearest(X, y, tau)
        assert height == approx(np.linalg.norm(p - q) / between_means, abs=1e-4)


def assert_soft_margin_picture(panel):
    drawn = Drawn(panel, C=0.05)
    X, y = points_of(drawn)
    svm = svc(0.05, X, y)
    tau = tau_of(svm)
    p, q = nearest(X, y, tau)
    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(svm.decision_function)
    drawn[0].assert_margin(svm.decision_function)
    assert_hulls(drawn[0], X, y, tau)
    assert_segment(drawn[0], p, q)
    assert_bisector(drawn[0], p, q)

    assert drawn.number("upper bound τ") == approx(tau, rel=0.005)
    assert drawn[1].vertices("tau dot")[0] == approx([0.05, tau], rel=1e-4)
    for C in (0.001, 0.1, 10):
        assert drawn[1].height("tau", C) == approx(tau_of(svc(C, X, y)), rel=1e-3)


def test_cap_from_C():
    assert_soft_margin_picture(panels.cap_from_C())


def test_rare_class():
    original, y = dataset("imbalanced")
    X = original + np.outer(y > 0, [1.5, 0])
    panel = panels.rare_class()
    axes = Drawn(panel, shift=1.5)[0]
    _, w, b = oracle.svm(X, y, 1)
    axes.assert_dots(X, y)
    axes.assert_boundary(lambda points: points @ w + b)
    assert_hull(axes, "negative hull", X[y < 0], 1 / 10)
    assert axes.vertices("positive mean")[0] == approx(X[y > 0].mean(axis=0))
    assert axes.vertices("negative mean")[0] == approx(X[y < 0].mean(axis=0))
    assert Drawn(panel, shift=0)[0].is_empty("boundary")


def test_exercise_from_alpha():
    assert_soft_margin_picture(practice.from_alpha.picture(practice.from_alpha.worked))


def test_exercise_own_caps():
    X, y = dataset("outlier")
    axes = Drawn(practice.own_caps.picture(practice.own_caps.worked), trust=0.2, cap=0.5)[0]
    taus = np.append(0.2, np.full(len(y) - 1, 0.5))
    axes.assert_dots(X, y)
    assert axes.vertices("ring") == approx(X[[0]])
    assert_hull(axes, "positive hull", X[y > 0], taus[y > 0])
    assert_hull(axes, "negative hull", X[y < 0], taus[y < 0])


def test_convex_combination():
    drawn = Drawn(panels.convex_combination())
    for column, expected in enumerate([[1, 1], [1.3, 0], [2.48, 0.1]]):  # worked out by hand
        assert drawn[column].vertices("combination")[0] == approx(expected)


def test_two_combinations():
    p, q = Drawn(panels.two_combinations())[0].vertices("combination")
    assert p == approx([1.7, 0.28]) and q == approx([-1.96, 0.02])  # worked out by hand


def test_smo_segments():
    drawn = Drawn(panels.smo_segments())
    X, y = separable_points()
    for axes in drawn[0], drawn[1]:
        axes.assert_dots(X, y)
        assert_hulls(axes, X, y)
    assert_segment(drawn[0], X[5], X[11])  # one step makes only two α positive
    assert_segment(drawn[1], *nearest(X, y, 1))
    drawn[1].assert_margin(svc(1000, X, y).decision_function)


def test_the_letters_p_and_q_stay_apart_when_the_hulls_almost_touch():
    panel = panels.cap_from_C()
    panel.render(C=1000)
    letters = [line for line in panel.painter.figure.axes[0].lines if line.get_gid() in ("p", "q")]
    p, q = (line.get_transform().transform(line.get_xydata()) for line in letters)
    assert np.linalg.norm(p - q) > 20  # pixels
