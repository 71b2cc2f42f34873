"""What the panels of notebook 05 draw, against scikit-learn and cvxpy."""

from itertools import islice
from typing import NamedTuple

import cvxpy as cp
import numpy as np
from pytest import approx
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import dataset, learner, true_probability, two_cancer_features
from lecture_lib.panels import kernel_logistic as panels
from lecture_lib.practice import kernel_logistic as practice
from lecture_lib.solvers import descent
from tests import oracle
from tests.drawn import Drawn

X, y = dataset("moons")
K = rbf_kernel(X, gamma=1)
GRID_ERROR = 0.1  # in the score, because a curve is interpolated between the points of a grid


class Model(NamedTuple):
    beta: np.ndarray
    b: float = 0.0
    X: np.ndarray = X
    gamma: float = 1.0

    def score(self, points):
        return rbf_kernel(points, self.X, gamma=self.gamma) @ self.beta + self.b

    def probability(self, points):
        return expit(self.score(points))


def klr(lam, X=X, y=y, gamma=1.0, intercept=False):
    """scikit-learn's logistic regression on feature vectors. At the optimum, β = C y θ(−ys)."""
    Z = oracle.rows(rbf_kernel(X, gamma=gamma))
    C = 1 / (2 * lam)
    model = oracle.sklearn_logistic(C, fit_intercept=intercept, solver="newton-cholesky", tol=1e-12).fit(Z, y)
    beta = C * y * expit(-y * model.decision_function(Z))
    return Model(beta, np.sum(model.intercept_), X, gamma)


def objective(model, lam):
    return lam * model.beta @ K @ model.beta / len(y) + log_loss(y, model.probability(X))


def alphas(svm):
    alpha = np.zeros(len(y))
    alpha[svm.support_] = np.abs(svm.dual_coef_[0])
    return alpha


def assert_sizes_grow_with(axes, alpha):
    """A larger coefficient never has a smaller marker, and exactly the zero coefficients are hollow."""
    sizes = np.zeros(len(y))
    for line in axes.artists("dots"):
        if line.get_markerfacecolor() != "white":
            for point in line.get_xydata():
                sizes[np.all(point == X, axis=1)] = line.get_markersize()
    assert np.array_equal(sizes == 0, alpha == 0)
    for sign in (-1, 1):  # circles and squares have different sizes
        ordered = sizes[y == sign][alpha[y == sign].argsort()]
        assert np.all(np.diff(ordered) >= 0)
        assert len(set(ordered)) > 2


def test_two_routes():
    drawn = Drawn(panels.two_routes(), lam=0.1, gamma=1)
    model = klr(0.1)
    svm = SVC(C=5, gamma=1, tol=1e-9).fit(X, y)
    circled = X[[np.argmin(y * model.score(X))]]
    expected = [
        (model.score, model.probability, np.abs(model.beta)),
        (svm.decision_function, oracle.platt_probability(svm, X, y), alphas(svm)),
    ]
    for number, (score, probability, alpha) in enumerate(expected):
        axes = drawn[number]
        axes.assert_dots(X, y)
        assert_sizes_grow_with(axes, alpha)
        axes.assert_boundary(score, GRID_ERROR)
        axes.assert_shading(probability)
        assert axes.vertices("ring") == approx(circled)
        shown = float(drawn.readout["P(y = +1) at the circled point"].split(", ")[number].split()[1])
        assert shown == approx(probability(circled)[0], abs=0.006)


def screening_klr(lam):
    """The score of KLR with a bias. cvxpy finds the training scores, which determine the coefficients."""
    X, y = dataset("screening")
    Z = oracle.rows(rbf_kernel(X, gamma=1))
    _, w, b = oracle.logistic(Z, y, lam, intercept=True)
    return Model(y * expit(-y * (Z @ w + b)) / (2 * lam), b, X).score


def test_four_models():
    X, y = dataset("screening")
    X_test, y_test = dataset("screening", fresh=True)
    models = {
        ("hinge", "linear"): ("SVM", SVC(kernel="linear", tol=1e-9).fit(X, y).decision_function),
        ("logistic", "linear"): (
            "logistic regression",
            oracle.sklearn_logistic(1).fit(X, y).decision_function,
        ),
        ("hinge", "RBF"): ("kernel SVM", SVC(gamma=1, tol=1e-9).fit(X, y).decision_function),
        ("logistic", "RBF"): ("kernel logistic regression", screening_klr(0.5)),
    }
    panel = panels.four_models()
    for (loss, kernel), (name, score) in models.items():
        drawn = Drawn(panel, loss=loss, kernel=kernel)
        drawn[0].assert_dots(X, y)
        for gid in ("library", "own"):
            drawn[0].assert_boundary(score, GRID_ERROR, gid=gid)
        assert drawn.number("test error from the worked loop") == approx(
            np.mean(y_test * score(X_test) <= 0), abs=0.005
        )
        (box,) = [text for text in drawn[1].artists("model") if text.get_text().replace("\n", " ") == name]
        assert drawn[1].vertices("chosen")[:4].mean(axis=0) == approx(box.get_position())


def test_klr_from_the_loop():
    drawn = Drawn(panels.klr_from_the_loop())
    score = screening_klr(0.1)
    drawn[0].assert_shading(lambda points: true_probability("screening", points))
    drawn[1].assert_dots(*dataset("screening"))
    drawn[1].assert_shading(lambda points: expit(score(points)), tolerance=0.04)
    drawn[1].assert_boundary(score, 2 * GRID_ERROR)


def test_the_panels_use_and_name_a_students_loop():
    def opposite(K, y, lam, slope):
        return learner.train_kernel(K, -y, lam, slope)

    assert Drawn(panels.four_models(opposite)).number("test error from your loop") > 0.8
    axes = Drawn(panels.klr_from_the_loop(opposite))[1]
    assert "your loop" in axes.ax.get_title("left")
    assert axes.band("probability", np.array([[0, 1]])) == [9]


def test_three_probabilities():
    X, y = dataset("screening")
    X_test, _ = dataset("screening", fresh=True)
    score = screening_klr(0.5)
    probabilities = [
        oracle.platt_probability(SVC(gamma=1, tol=1e-9), X, y),
        lambda points: expit(score(points)),
    ]
    drawn = Drawn(panels.three_probabilities(), lam=0.5)
    for k, probability in enumerate(probabilities):
        drawn[k].assert_dots(X, y)
        drawn[k].assert_shading(probability)
        assert true_probability("screening", drawn[k].vertices("truth")) == approx(0.5, abs=0.05)
    p = true_probability("screening", X_test)
    platt, klr = (probability(X_test) for probability in probabilities)
    assert drawn.number("mean |g − p| for Platt scaling") == approx(np.abs(platt - p).mean(), abs=0.001)
    assert drawn.number("for KLR") == approx(np.abs(klr - p).mean(), abs=0.001)


def test_every_point_has_a_say():
    drawn = Drawn(panels.every_point_has_a_say())
    model = klr(0.1)
    drawn[0].assert_dots(np.column_stack([y * model.score(X), np.abs(model.beta) / 5]), y, tolerance=1e-4)
    ys, heights = drawn[0].vertices("formula").T
    assert heights == approx(expit(-ys))

    svm = SVC(C=5, gamma=1, tol=1e-9).fit(X, y)
    drawn[1].assert_dots(np.column_stack([y * svm.decision_function(X), alphas(svm) / 5]), y, tolerance=1e-3)
    assert drawn[1].height("formula", [-2, 0.999, 1.001, 4]) == approx([1, 1, 0, 0])


def test_loss_against_lambda():
    drawn = Drawn(panels.loss_against_lambda(), lam=0.1, gamma=1)
    models = {lam: klr(lam) for lam in (0.01, 0.1, 10)}
    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(models[0.1].score, GRID_ERROR)
    drawn[0].assert_shading(models[0.1].probability)

    assert drawn[1].vertices("ln 2")[:, 1] == approx(np.log(2))
    data_sets = {"training log-loss": (X, y), "test log-loss": dataset("moons", fresh=True)}
    for name, (points, labels) in data_sets.items():
        losses = {lam: log_loss(labels, model.probability(points)) for lam, model in models.items()}
        assert drawn[1].vertices(f"{name} dot")[0] == approx([0.1, losses[0.1]], abs=1e-4)
        assert drawn.number(name) == approx(losses[0.1], abs=0.005)
        for lam, loss in losses.items():
            assert drawn[1].height(name, lam) == approx(loss, abs=1e-4)


def test_race():
    drawn = Drawn(panels.race(), step=3, lam=0.1)
    minimum = objective(klr(0.1), 0.1)
    optimizers = {
        "descent in β": descent.descent_in_beta(K, y, 0.1),
        "SGD": descent.sgd(K, y, 0.1, eta=0.5),
        "descent in w": descent.descent_in_w(K, y, 0.1),
        "Newton": descent.newton(K, y, 0.1),
    }
    drawn[0].assert_dots(X, y)
    for name, optimizer in optimizers.items():
        models = [Model(beta) for beta in islice(optimizer, 1, 4)]
        gaps = [objective(model, 0.1) - minimum for model in models]
        largest_score = np.abs(models[-1].score(X)).max()
        drawn[0].assert_boundary(models[-1].score, 0.03 * largest_score, gid=name)
        assert drawn[1].vertices(name) == approx(np.column_stack([[1, 2, 3], gaps]), rel=1e-4)
        assert drawn[1].vertices(f"{name} dot")[0] == approx([3, gaps[-1]], rel=1e-4)
        assert drawn.number(name) == approx(gaps[-1], rel=0.05)


def test_patient_probabilities():
    cancer = two_cancer_features()
    drawn = Drawn(panels.patient_probabilities(lam=0.01, gamma=0.3))
    probabilities = [
        oracle.platt_probability(SVC(C=1, kernel="linear", tol=1e-9), cancer.X, cancer.y),
        klr(0.01, cancer.X, cancer.y, gamma=0.3).probability,
    ]
    for number, probability in enumerate(probabilities):
        drawn[number].assert_dots(cancer.X, cancer.y)
        drawn[number].assert_shading(probability)
        assert probability(drawn[number].vertices("boundary")) == approx(0.5, abs=0.005)
        assert drawn[number].vertices("new patient") == approx(cancer.patient)


def test_exercise_with_bias():
    drawn = Drawn(practice.with_bias.picture(practice.with_bias.worked), steps=200)
    largest_eigenvalue = np.linalg.eigvalsh(K)[-1]
    eta = 1 / (0.2 * largest_eigenvalue + (largest_eigenvalue**2 + len(y)) / 4)
    model = Model(np.zeros(len(y)))
    for _ in range(200):
        derivatives = -y * expit(-y * (K @ model.beta + model.b))
        beta = model.beta - eta * K @ (0.2 * model.beta + derivatives)
        model = Model(beta, model.b - eta * derivatives.sum())
    optimum = klr(0.1, intercept=True)

    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(model.score, GRID_ERROR)
    drawn[0].assert_shading(model.probability)
    drawn[0].assert_boundary(optimum.score, GRID_ERROR, gid="KLR boundary")
    assert drawn.number("your objective") == approx(objective(model, 0.1), abs=0.005)
    assert drawn.number("the minimum") == approx(objective(optimum, 0.1), abs=0.005)


def test_exercise_exponential():
    drawn = Drawn(practice.exponential.picture(practice.exponential.worked), steps=8, lam=0.3)
    Z = oracle.rows(K)
    w = cp.Variable(Z.shape[1])
    minimum = oracle.minimize(0.3 * cp.sum_squares(w) + cp.sum(cp.exp(-cp.multiply(y, Z @ w))))
    beta = y * np.exp(-y * (Z @ w.value)) / (2 * 0.3)  # the residual r is 0 at the optimum
    log_odds = Model(2 * beta)

    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(log_odds.score, GRID_ERROR)
    drawn[0].assert_shading(log_odds.probability)
    drawn[0].assert_boundary(klr(0.3 / 4).score, GRID_ERROR, gid="KLR boundary")
    assert drawn.number("your objective") == approx(minimum / len(y), abs=1e-5)
