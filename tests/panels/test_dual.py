"""What the panels of notebook 06 draw, against scikit-learn's SVM and the formulas."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import dataset
from lecture_lib.panels import dual as panels
from lecture_lib.panels.dual.common import CLEARANCE
from lecture_lib.panels.dual.saddle_point import LEVELS
from lecture_lib.practice import dual as practice
from tests.drawn import Drawn

X, y = dataset("overlapping")


def svc(C, X=X, y=y, kernel="linear", **options):
    return SVC(C=C, kernel=kernel, tol=1e-9, **options).fit(X, y)


def alpha_of(svm):
    alpha = np.zeros(svm.shape_fit_[0])
    alpha[svm.support_] = np.abs(svm.dual_coef_[0])
    return alpha


def extent(axes, gid):
    """The smallest and the largest x, and the smallest and the largest y."""
    vertices = axes.vertices(gid)
    return np.column_stack([vertices.min(axis=0), vertices.max(axis=0)])


def assert_svm(axes, score, tolerance=1e-4):
    axes.assert_boundary(score, tolerance)
    axes.assert_margin(score, tolerance)


def assert_support_vectors_are_filled(axes, svm, X, y):
    support = alpha_of(svm) > 0
    axes.assert_dots(X[support], y[support])
    axes.assert_dots(X[~support], y[~support], gid="hollow dots")


def lagrangian(w, alpha):
    return w**2 / 2 + alpha * (1 - w / 2)


def test_saddle():
    drawn = Drawn(panels.saddle(), alpha=3)
    w, heights = drawn[0].vertices("Lagrangian").T
    assert heights == approx(lagrangian(w, 3))
    best_w = w[heights.argmin()]
    assert drawn.number("w that minimizes L") == approx(best_w)
    assert drawn.number("D(α)") == approx(heights.min(), abs=0.006)
    assert drawn[0].vertices("minimum")[0] == approx([best_w, heights.min()])
    assert drawn[0].height("objective", w) == approx(w**2 / 2)
    assert drawn[0].vertices("primal optimum")[0] == approx([2, 2])
    assert extent(drawn[0], "not feasible")[0] == approx([-1, 2])

    visited, values = drawn[1].vertices("dual function").T
    assert visited[[0, -1]] == approx([0, 3])
    assert values == approx(lagrangian(w[:, None], visited).min(axis=0), abs=1e-3)
    assert drawn[1].vertices("minimum")[0] == approx([3, heights.min()])
    assert drawn[1].vertices("primal optimum")[:, 1] == approx(2)


def test_saddle_point():
    axes = Drawn(panels.saddle_point())[0]
    assert axes.vertices("saddle point")[0] == approx([2, 4])
    minimizers, alphas = axes.vertices("minimizers").T
    minima = lagrangian(np.linspace(-1, 5, 121)[:, None], alphas).min(axis=0)
    assert lagrangian(minimizers, alphas) == approx(minima)
    points = axes.random_points()
    bands = axes.band("contours", points)
    assert np.all(lagrangian(*points.T) > np.take(LEVELS, bands) - 0.01)
    assert np.all(lagrangian(*points.T) < np.take(LEVELS, bands + 1) + 0.01)


def assert_forces(axes, X, y, lengths, w):
    starts, tips = axes.segments("forces")
    pushes = lengths > 0
    assert starts == approx(X[pushes])
    arrows = -np.outer(y * (CLEARANCE + lengths), w / np.linalg.norm(w))
    assert tips - starts == approx(arrows[pushes], abs=1e-3)


def test_forces():
    X, y = dataset("clouds")
    for C in (0.1, 10):
        svm = svc(C, X, y)
        alpha = np.zeros(len(y))
        alpha[svm.support_] = np.abs(svm.dual_coef_[0])
        drawn = Drawn(panels.forces(), C=C)
        assert_svm(drawn[0], svm.decision_function, tolerance=1e-3)
        assert_forces(drawn[0], X, y, 1.4 * alpha / alpha.max(), svm.coef_[0])
        for sign in (-1, 1):
            parts = np.sort(alpha[(y == sign) & (alpha > 0)])[::-1]
            assert drawn[1].vertices(f"stack {sign:+}")[:, 1] == approx(
                parts.cumsum() / parts.sum(), abs=1e-3
            )
        assert drawn.number("sum for y = −1") == approx(alpha.sum() / 2, abs=0.006)


def test_three_multipliers():
    X, y = np.array([[1, 0.5], [1, -2], [-1, 0]]), np.array([1, 1, -1])
    svm = svc(1, X, y)
    panel = panels.three_multipliers()
    drawn = Drawn(panel, alpha_1=0.4, alpha_2=0.1, alpha_3=0.5)
    assert_svm(drawn[0], svm.decision_function)
    assert_forces(drawn[0], X, y, 2.5 * np.array([0.4, 0.1, 0.5]), svm.coef_[0])
    assert drawn[1].vertices("gap")[:, 1] == approx([0.5, 0.5])
    assert "both optimal" in drawn.readout["note"]

    drawn = Drawn(panel)  # w = (0.4, −0.15), and the best b leaves the hinge losses 0, 0 and 1.275
    assert drawn[1].vertices("gap")[:, 1] == approx([0.4 - 0.1825 / 2, 0.1825 / 2 + 1.275])
    assert Drawn(panel, alpha_3=0.5)[1].is_empty("dual")
    assert Drawn(panels.three_multipliers(lambda alpha, Q: 0.125)).number("D") == 0.125
    assert Drawn(panels.three_multipliers(q_matrix=lambda K, y: 0 * K)).number("D") == 0.4


def test_staircase():
    C = 0.1
    for kernel, tolerance in (("linear", 1e-4), ("RBF", 0.02)):
        drawn = Drawn(panels.staircase(), C=C, kernel=kernel, ringed=5)
        svm = svc(C, kernel=kernel.lower(), gamma=0.5)
        positions = np.column_stack([(y * svm.decision_function(X)).clip(-2, 4), alpha_of(svm) / C])
        drawn[0].assert_dots(X, y)
        assert_svm(drawn[0], svm.decision_function, tolerance)
        assert drawn[0].vertices("ring") == approx(X[[5]])
        drawn[1].assert_dots(positions, y, tolerance=1e-3)
        assert drawn[1].vertices("ring") == approx(positions[[5]], abs=1e-3)
    assert drawn[1].height("step", [-2, 0.999, 1.001, 4]) == approx([1, 1, 0, 0])
    assert extent(drawn[1], "margin")[0] == approx([-1, 1])


def test_the_size_of_a_dot_grows_with_its_alpha():
    axes = Drawn(panels.staircase(), C=0.1)[0]
    sizes = {tuple(point): dots.get_ms() for dots in axes.artists("dots") for point in dots.get_xydata()}
    positive_sizes = np.array([sizes[tuple(point)] for point in X[y > 0]])
    in_order = positive_sizes[alpha_of(svc(0.1))[y > 0].argsort()]
    assert np.all(np.diff(in_order) >= 0) and in_order[0] < in_order[-1]


def test_the_areas_between_the_points_and_the_step_give_the_duality_gap():
    drawn = Drawn(panels.staircase(), C=0.02, spoil=0.3)
    ys, alpha_over_C = drawn[1].vertices("dots").T
    assert ys.min() > -2 and ys.max() < 4  # beyond these values, a point is not drawn at its own ys
    areas = np.abs(ys - 1) * np.abs(alpha_over_C - (ys < 1))
    assert 0.02 * areas.sum() == approx(drawn.number("duality gap"), rel=0.01)

    n = areas.argmax()
    assert drawn[1].vertices("ring")[0] == approx([ys[n], alpha_over_C[n]])
    assert extent(drawn[1], "gap") == approx(np.sort([[1, ys[n]], [ys[n] < 1, alpha_over_C[n]]]))


def test_drop_points():
    svm = svc(1)
    support = alpha_of(svm) > 0
    for drop, kept in (("α = 0", support), ("α > 0", ~support)):
        drawn = Drawn(panels.drop_points(), C=1, drop=drop)
        assert_svm(drawn[0], svm.decision_function)
        assert_support_vectors_are_filled(drawn[0], svm, X, y)
        assert_svm(drawn[1], svc(1, X[kept], y[kept]).decision_function)
        drawn[1].assert_boundary(svm.decision_function, gid="original boundary")
        drawn[1].assert_dots(X[kept], y[kept])
        assert drawn[1].vertices("removed points") == approx(X[~kept])


def test_bumps():
    X = np.array([[-3.6, -3.2, -2.7, -1.2, -0.8, -0.3, 1.1, 1.5, 2.0, 3.5]]).T
    y = np.repeat([1, -1, 1, -1], [3, 3, 3, 1])
    svm = svc(10, X, y, "rbf", gamma=1)
    axes = Drawn(panels.bumps(), gamma=1, C=10)[0]

    x, scores = axes.vertices("score").T
    assert scores == approx(svm.decision_function(x[:, None]), abs=1e-4)
    assert axes.vertices("b")[:, 1] == approx(svm.intercept_[0], abs=1e-4)
    assert extent(axes, "margin")[1] == approx([-1, 1])
    assert_support_vectors_are_filled(axes, svm, np.column_stack([X, y]), y)
    for sign, gid in ((1, "positive terms"), (-1, "negative terms")):
        x, heights = axes.vertices(gid).T
        terms = svm.dual_coef_ * rbf_kernel(x[:, None], svm.support_vectors_, gamma=1)
        errors = np.abs(terms[:, y[svm.support_] == sign] - heights[:, None])
        assert errors.min(axis=1) == approx(0, abs=1e-4)  # every vertex lies on a term
        assert errors.min(axis=0) == approx(0, abs=1e-4)  # every term is drawn


def test_own_kernel():
    def quadratic(A, B, gamma):
        return (1 + gamma * A @ B.T) ** 2

    X, y = dataset("rings")
    svm = svc(1, X, y, "poly", degree=2, gamma=0.3, coef0=1)
    axes = Drawn(panels.own_kernel(X, y, quadratic), gamma=0.3, C=1)[0]
    assert_svm(axes, svm.decision_function, tolerance=0.03)
    assert_support_vectors_are_filled(axes, svm, X, y)

    invalid = Drawn(panels.own_kernel(X, y, lambda A, B, gamma: -A @ B.T))[0]
    assert invalid.is_empty("boundary") and invalid.is_empty("dots")
    invalid.assert_dots(X, y, gid="hollow dots")


@pytest.mark.parametrize(("noise", "is_valid"), [(0, True), (1e-9, True), (1e-4, False)])
def test_own_kernel_allows_only_the_negative_eigenvalues_that_rounding_can_explain(noise, is_valid):
    def linear_with_noise(A, B, gamma):
        return A @ B.T + noise * np.sin(1000 * A @ B.T)

    drawn = Drawn(panels.own_kernel(X, y, linear_with_noise), C=1)
    if is_valid:
        assert_svm(drawn[0], svc(1).decision_function)
    else:
        assert "its Gram matrix has the eigenvalue" in drawn.readout["note"]


def test_exercise_recover_b():
    axes = Drawn(practice.recover_b.picture(practice.recover_b.worked), C=1)[0]
    svm = svc(1)
    w = svm.coef_[0]
    averaged_b = (y - X @ w)[svm.support_].mean()
    axes.assert_dots(X, y)
    assert_svm(axes, svm.decision_function)
    axes.assert_boundary(lambda points: points @ w + averaged_b, gid="averaged boundary")


def test_exercise_periodic():
    def on_cylinder(points):
        return np.column_stack([np.cos(points[:, 0]), np.sin(points[:, 0]), points[:, 1]])

    drawn = Drawn(practice.periodic.picture(practice.periodic.worked), gamma=0.3, C=10)
    X = drawn.values["X"]
    y = drawn.values["y"]
    svm = svc(10, on_cylinder(X), y, "rbf", gamma=0.3)
    assert_svm(drawn[0], lambda points: svm.decision_function(on_cylinder(points)), tolerance=0.03)
    assert_support_vectors_are_filled(drawn[0], svm, X, y)


def test_small_problem():
    drawn = Drawn(panels.small_problem())[0]
    w, heights = drawn.vertices("primal").T
    assert heights == approx(w**2 / 2) and drawn.vertices("solution").tolist() == [[2, 2]]
    assert extent(drawn, "not feasible")[0] == approx([0, 2])


def test_three_kinds():
    from lecture_lib.panels.dual.three_kinds import LABELS, NAMES, X

    Drawn(panels.three_kinds())[0].assert_dots(X, LABELS)
    svm = SVC(C=1, kernel="linear", tol=1e-9).fit(X, LABELS)
    alpha = np.zeros(len(X))
    alpha[svm.support_] = np.abs(svm.dual_coef_[0])
    assert [*svm.coef_[0], *svm.intercept_] == approx([1, 0, 0], abs=1e-6)
    free, bounded, other = alpha[list(NAMES)]
    assert 0.01 < free < 0.99 and bounded == approx(1) and other == 0


def test_weak_duality():
    drawn = Drawn(panels.weak_duality())
    primal = drawn[0].vertices("primal")
    assert primal[primal[:, 0] >= 2, 1].min() == 2
    assert drawn[1].vertices("dual")[:, 1].max() == approx(2, abs=1e-3)
    assert drawn[1].height("dual", 2) == approx(1.5, abs=1e-3)
