"""What the panels of notebook 00 draw, against cvxpy and scikit-learn's SVM."""

import re

import cvxpy as cp
import numpy as np
from pytest import approx
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import dataset
from lecture_lib.panels import start_here as panels
from tests import oracle
from tests.drawn import Drawn


def widest_margin(X, y, tilt):
    """The unit normal, the bias and the geometric margin of the best line with this direction."""
    between_means = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    angle = np.arctan2(between_means[1], between_means[0]) + np.radians(tilt)
    normal = np.array([np.cos(angle), np.sin(angle)])
    b = cp.Variable()
    margin = -oracle.minimize(-cp.min(cp.multiply(y, X @ normal + b)))
    return normal, b.value, margin


def test_widest_band():
    X, y = dataset("separable")
    drawn = Drawn(panels.widest_band(), tilt=25, solution="shown")
    normal, b, margin = widest_margin(X, y, 25)

    def score(points):
        return (points @ normal + b) / margin

    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(score)
    drawn[0].assert_margin(score)
    assert drawn[0].vertices("ring") == approx(X[y * score(X) < 1.01])
    tail, tip = drawn[0].vertices("w")[:2]
    assert score(tail) == approx(0, abs=1e-6)
    assert (tip - tail) / np.linalg.norm(tip - tail) == approx(normal)

    largest = 1 / np.linalg.norm(oracle.svm(X, y, C=1e4)[1])
    assert drawn.number("geometric margin") == approx(margin, abs=0.005)
    assert drawn.number("largest geometric margin") == approx(largest, abs=0.005)
    assert drawn[1].vertices("geometric margin dot")[0] == approx([25, margin / largest], abs=0.001)
    for tilt in (-80, -20, 0, 25):
        expected = max(widest_margin(X, y, tilt)[2], 0) / largest
        assert drawn[1].height("geometric margin", tilt) == approx(expected, abs=0.001)


def test_the_curve_of_the_margin_is_hidden_until_the_reader_asks():
    assert Drawn(panels.widest_band())[1].is_empty("geometric margin")


def test_no_point_is_circled_when_the_direction_does_not_separate_the_classes():
    X, y = dataset("rings")
    assert Drawn(panels.widest_band(X, y))[0].is_empty("ring")


def test_lifting():
    X, y = dataset("rings")
    lift = 0.8

    def phi(points):
        return np.column_stack([points, lift * (points**2).sum(axis=1)])

    svm = SVC(C=1, kernel="linear", tol=1e-9).fit(phi(X), y)

    def score(points):
        return svm.decision_function(phi(points))

    front = Drawn(panels.lifting(), lift=lift, turn=0, tip=0)
    front[0].assert_dots(X, y)
    front[0].assert_boundary(score, tolerance=0.02)
    front[0].assert_margin(score, tolerance=0.02)
    assert front.number("training errors") == np.count_nonzero(svm.predict(phi(X)) != y)

    # The front view shows z₁ and z₃, and the side view shows −z₂. Together they give each drawn point.
    side = Drawn(panels.lifting(), lift=lift, turn=90, tip=0)
    radius = max(np.linalg.norm(X, axis=1).max(), np.ptp(front[0].ax.get_ylim()) / 2)
    units = np.array([radius, radius, radius**2])

    def in_feature_space(gid):
        # Matplotlib may add one vertex to close a polygon, so the two lengths can differ.
        pairs = zip(front[1].vertices(gid), side[1].vertices(gid), strict=False)
        return np.array([(z1, -minus_z2, z3) for (z1, z3), (minus_z2, _) in pairs]) * units

    for gid in ("paraboloid", "boundary"):
        Z = in_feature_space(gid)
        assert approx(phi(Z[:, :2])) == Z
    for gid in ("plane s = 0", "boundary"):
        assert svm.decision_function(in_feature_space(gid)) == approx(0, abs=0.02)

    from_above = Drawn(panels.lifting(), lift=lift, turn=0, tip=10)
    z1, z2, z3 = (phi(X) / units).T
    positions = np.column_stack([z1, z3 + z2 * np.sin(np.radians(10))])
    from_above[1].assert_dots(positions[y > 0], y[y > 0], gid="dots below")
    from_above[1].assert_dots(positions[y < 0], y[y < 0], gid="dots above")


def test_gram_matrix():
    X, y = dataset("clouds")  # the positive points come first
    drawn = Drawn(panels.gram_matrix(), gamma=0.5, ringed=4)
    K = rbf_kernel(X, gamma=0.5)
    drawn[0].assert_dots(X, y)
    assert drawn[0].vertices("ring") == approx(X[[4]])
    points = drawn[0].random_points()
    middles = (drawn[0].band("kernel values", points) + 0.5) / 10
    assert rbf_kernel(points, X[[4]], gamma=0.5).ravel() == approx(middles, abs=0.07)

    (image,) = drawn[1].artists("K")
    assert np.asarray(image.get_array()) == approx(K)
    assert np.unique(drawn[1].vertices("row")[:, 1]) == approx([4 / 30, 5 / 30])
    assert drawn.number("entries above 0.1") == np.sum(K > 0.1)


def test_three_gammas():
    X, y = dataset("moons")
    drawn = Drawn(panels.three_gammas())
    for number, gamma in enumerate([0.01, 1, 100]):
        svm = SVC(C=10, gamma=gamma, tol=1e-8).fit(X, y)
        drawn[number].assert_dots(X, y)
        drawn[number].assert_boundary(svm.decision_function, tolerance=0.15 if gamma > 1 else 0.02)
        errors = re.findall(r"(\d+)%", drawn[number].ax.get_title("left"))
        expected = [100 - 100 * svm.score(*dataset("moons", fresh=fresh)) for fresh in (False, True)]
        assert list(map(int, errors)) == approx(expected, abs=0.51)


def test_course_map():
    for after, known in enumerate([0, 1, 2, 3, 3, 4]):
        axes = Drawn(panels.course_map(after))[0]
        boxes = axes.vertices("box").reshape(4, -1, 2)[:, :4]
        names = axes.artists("model")
        assert boxes.mean(axis=1) == approx(np.array([name.get_position() for name in names]))
        assert sum(not name.get_text().startswith("?") for name in names) == known
        assert any(text.get_gid() == "Platt" for text in axes.ax.texts) == (after >= 3)

    (platt,) = axes.artists("Platt")
    x, y = platt.get_position()
    assert x == approx(boxes[2, :, 0].mean()) and y < boxes[2, :, 1].min()  # below the kernel SVM

    for name in names:
        x, y = name.get_position()
        assert ("logistic" in name.get_text(), "kernel" in name.get_text()) == (x > 2.6, y < 1.1)
