"""What the panels of notebook 04 draw, against scikit-learn, cvxpy and the update rules written in w."""

import cvxpy as cp
import numpy as np
from pytest import approx
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import dataset
from lecture_lib.panels import representer as panels
from lecture_lib.panels.representer.common import X_ON_A_LINE, Y_ON_A_LINE, noisy_sine
from lecture_lib.practice import representer as practice
from tests import oracle
from tests.drawn import Drawn

ALONG = np.array([2, 1]) / 5**0.5  # the span of the four points
NORMAL = np.array([-1, 2]) / 5**0.5


def optimal_w(p):
    w = cp.Variable(2)
    losses = cp.logistic(-cp.multiply(Y_ON_A_LINE, X_ON_A_LINE @ w))
    oracle.minimize(cp.sum(cp.power(cp.abs(w), p)) + cp.sum(losses))
    return w.value


def pla_coefficients(Z, y, updates):
    beta = np.zeros(len(y))
    n = 0
    while np.abs(beta).sum() < updates and np.any(y * (Z @ (beta @ Z)) <= 0):
        if y[n] * (Z[n] @ (beta @ Z)) <= 0:
            beta[n] += y[n]
        n = (n + 1) % len(y)
    return beta


def sgd_coefficients(Z, y, lam, updates):
    """For fewer updates than there are points."""
    eta = 1 / np.mean(np.sum(Z**2, axis=1))
    beta = np.zeros(len(y))
    for n in np.random.RandomState(0).permutation(len(y))[:updates]:
        score = Z[n] @ (beta @ Z)
        beta *= 1 - 2 * eta * lam / len(y)
        beta[n] += eta * y[n] * expit(-y[n] * score)
    return beta


def test_three_learners():
    X, y = dataset("outlier")
    drawn = Drawn(panels.three_learners(), steps=20, ringed=0)
    Z = np.column_stack([X, np.ones(len(X))])
    svm = SVC(C=1, kernel="linear", tol=1e-9).fit(X, y)
    svm_beta = np.zeros(len(y))
    svm_beta[svm.support_] = svm.dual_coef_[0]
    pla_beta = pla_coefficients(Z, y, updates=20)
    sgd_beta = sgd_coefficients(Z, y, lam=0.5, updates=20)

    drawn[0].assert_boundary(svm.decision_function, gid="SVM")
    drawn[0].assert_boundary(lambda points: points @ (pla_beta @ X) + pla_beta.sum(), gid="PLA")
    drawn[0].assert_boundary(lambda points: points @ (sgd_beta @ X) + sgd_beta.sum(), gid="SGD")
    drawn[0].assert_dots(X, y)
    assert drawn[0].vertices("ring") == approx(X[[0]])
    heights = {tick.get_text(): tick.get_position()[1] for tick in drawn[1].ax.get_yticklabels()}
    for row, (name, beta) in enumerate({"SVM": svm_beta, "PLA": pla_beta, "SGD": sgd_beta}.items()):
        assert drawn.number("β of the circled point", row) == approx(beta[0], abs=0.005)

        with_bars = np.append(np.flatnonzero(beta < 0), np.flatnonzero(beta > 0))
        bases, tips = drawn[1].segments(f"bars of {name}")
        assert bases == approx(X[with_bars] * [1, 0] + [0, heights[name]])
        assert tips[:, 0] == approx(X[with_bars, 0])
        assert tips[:, 1] - heights[name] == approx(beta[with_bars] / np.abs(beta).max(), abs=1e-4)


def test_gaussian_terms():
    X, y, beta = np.array([[-1, 0], [0, 0], [1, 0]]), [1, -1, 1], np.array([1.5, -1, 0.5])

    def score(points):
        return rbf_kernel(points, X, gamma=1) @ beta - 0.5

    drawn = Drawn(panels.gaussian_terms(), beta_1=1.5, beta_2=-1, beta_3=0.5)
    for n in range(3):
        x, heights = drawn[0].vertices(f"term {n + 1}").T
        assert heights == approx(beta[n] * np.exp(-((x - X[n, 0]) ** 2)))
    curve = drawn[0].vertices("score")
    assert curve[:, 1] == approx(score(curve * [1, 0]))
    drawn[0].assert_dots(np.column_stack([X[:, 0], score(X)]), y)
    drawn[1].assert_dots(X, y)
    drawn[1].assert_boundary(score, 0.01)
    assert drawn[1].vertices("ring") == approx(X[y * score(X) <= 0])


def test_moving_the_middle_coefficient_classifies_all_three_points():
    panel = panels.gaussian_terms()
    assert [panel.render(**values).readout["misclassified points"] for values in ({}, {"beta_2": -1})] == [
        "1",
        "0",
    ]


def test_leaving_the_span():
    panel = panels.leaving_the_span()
    for penalty, p in (("L2", 2), ("L1", 1)):
        drawn = Drawn(panel, aside=0.5, penalty=penalty)
        optimum = optimal_w(p)
        w_parallel = (optimum @ ALONG) * ALONG
        w = w_parallel + 0.5 * NORMAL

        drawn[0].assert_dots(X_ON_A_LINE, Y_ON_A_LINE)
        assert drawn[0].vertices("span") @ NORMAL == approx(0, abs=1e-9)
        assert drawn[0].vertices("optimum")[0] == approx(optimum, abs=1e-3)
        assert drawn[0].vertices("w") == approx(np.array([[0, 0], w]), abs=1e-3)
        assert drawn[0].vertices("components") == approx(np.array([[0, 0], w_parallel, w]), abs=1e-3)
        assert drawn[0].vertices("path") @ ALONG == approx(w @ ALONG, abs=1e-3)
        contour = drawn[0].vertices("same regularizer")
        assert np.linalg.norm(contour, p, axis=1) == approx(np.linalg.norm(w, p), abs=1e-3)

        mean_loss = np.log1p(np.exp(-Y_ON_A_LINE * (X_ON_A_LINE @ w))).mean()
        regularizer = np.sum(np.abs(w) ** p) / len(Y_ON_A_LINE)
        terms = {"mean loss": mean_loss, "regularizer": regularizer, "objective": mean_loss + regularizer}
        for (name, value), dot in zip(terms.items(), drawn[1].vertices("current values"), strict=True):
            assert drawn[1].height(name, 0.5) == approx(value, abs=1e-3)
            assert dot == approx([0.5, value], abs=1e-3)
        assert drawn.number("objective") == approx(terms["objective"], abs=0.005)
        lowest = drawn[1].vertices("objective")[:, 1].min()
        assert drawn[1].vertices("optimum")[0] == approx([optimum @ NORMAL, lowest], abs=2e-3)


def test_regularizer_exponent():
    axes = Drawn(panels.regularizer_exponent(), p=1.5)[0]
    w = optimal_w(1.5)
    axes.assert_dots(X_ON_A_LINE, Y_ON_A_LINE)
    assert axes.vertices("span") @ NORMAL == approx(0, abs=1e-9)
    assert axes.vertices("optimum") == approx(np.array([[0, 0], w]), abs=1e-3)
    assert axes.vertices("same scores") @ ALONG == approx(w @ ALONG, abs=1e-3)
    contour = axes.vertices("same regularizer")
    assert np.linalg.norm(contour, 1.5, axis=1) == approx(np.linalg.norm(w, 1.5), abs=1e-3)


def test_a_bump_for_each_point():
    X, y = noisy_sine()
    drawn = Drawn(panels.a_bump_for_each_point(), lam=0.3, gamma=2)
    model = KernelRidge(alpha=0.3, kernel="rbf", gamma=2).fit(X, y)

    assert drawn[0].vertices("peaks") == approx(np.column_stack([X, model.dual_coef_]))
    terms = np.split(drawn[0].vertices("terms"), len(y))
    for term, center, beta in zip(terms, X[:, 0], model.dual_coef_, strict=True):
        assert term[:, 1] == approx(beta * np.exp(-2 * (term[:, 0] - center) ** 2))

    curve = drawn[1].vertices("score")
    assert curve[:, 1] == approx(model.predict(curve[:, [0]]))
    assert drawn[1].vertices("points") == approx(np.column_stack([X, y]))
    starts, ends = drawn[1].segments("residuals")
    assert starts == approx(np.column_stack([X, y]))
    assert ends == approx(np.column_stack([X, model.predict(X)]))


def test_exercise_projection():
    axes = Drawn(practice.projection.picture(practice.projection.worked), angle=90)[0]
    w = np.array([0, 1.5])
    w_parallel = (w @ ALONG) * ALONG
    axes.assert_dots(X_ON_A_LINE, Y_ON_A_LINE)
    assert axes.vertices("span") @ NORMAL == approx(0, abs=1e-9)
    assert axes.vertices("w") == approx(np.array([[0, 0], w]))
    assert axes.vertices("parallel component") == approx(np.array([[0, 0], w_parallel]))
    assert axes.vertices("orthogonal component") == approx(np.array([w, w_parallel]))


def test_exercise_weighted_ridge():
    axes = Drawn(practice.weighted_ridge.picture(practice.weighted_ridge.worked), weight=0.01, lam=0.1)[0]
    X, y = noisy_sine()
    y[4] = 1.2
    assert axes.vertices("points") == approx(np.column_stack([X, y]))
    assert axes.vertices("ring")[0] == approx([X[4, 0], y[4]])
    for name, weight in (("unweighted", 1), ("weighted", 0.01)):
        c = np.ones(len(y))
        c[4] = weight
        model = KernelRidge(alpha=0.1, kernel="rbf", gamma=1).fit(X, y, sample_weight=c)
        curve = axes.vertices(name)
        assert curve[:, 1] == approx(model.predict(curve[:, [0]]))


def test_combination():
    drawn = Drawn(panels.combination(), beta_1=0.5, beta_2=-1)
    axes = drawn[0]
    axes.assert_dots([[2, 0.5], [1, -1]], [1, -1])
    assert axes.vertices("first term") == approx(np.array([[0, 0], [1, 0.25]]))
    assert axes.vertices("second term") == approx(np.array([[1, 0.25], [0, 1.25]]))
    assert axes.vertices("w") == approx(np.array([[0, 0], [0, 1.25]]))
    left_barb, tip, right_barb = axes.vertices("head of w")
    assert tip == approx([0, 1.25])
    assert left_barb == approx(right_barb * [-1, 1]) and left_barb[1] < tip[1]
    axes.assert_boundary(lambda points: points[:, 1])
    assert (drawn.number("w₁"), drawn.number("w₂")) == (0, 1.25)


def test_svm_coefficients():
    X, y = dataset("clouds")
    for C in 0.01, 1:
        bases, _ = Drawn(panels.svm_coefficients(), C=C)[1].segments("bars")
        support_vectors = SVC(C=C, kernel="linear", tol=1e-9).fit(X, y).support_vectors_
        assert np.sort(bases[:, 0]) == approx(np.sort(support_vectors[:, 0]))
