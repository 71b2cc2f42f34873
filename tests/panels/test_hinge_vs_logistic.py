"""What the panels of notebook 02 draw, against scikit-learn and the definitions of the losses."""

import numpy as np
from pytest import approx
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

from lecture_lib import dataset
from lecture_lib.marks.dots import CLASSES
from lecture_lib.panels import hinge_vs_logistic as panels
from lecture_lib.practice import hinge_vs_logistic as practice
from tests import oracle
from tests.drawn import Drawn


def zero_one(ys):
    return np.heaviside(-ys, 1)


def hinge(ys):
    return np.maximum(1 - ys, 0)


def logistic(ys):
    return np.log(1 + np.exp(-ys))


def scaled_logistic(ys):
    return np.log2(1 + np.exp(-ys))


def derivative_size(loss, ys):
    return (loss(ys - 1e-6) - loss(ys + 1e-6)) / 2e-6


def svc(X, y, C):
    return SVC(C=C, kernel="linear", tol=1e-9).fit(X, y)


def logistic_regression(X, y, C):
    return oracle.sklearn_logistic(C=C, tol=1e-10).fit(X, y)


def test_similar_boundaries():
    drawn = Drawn(panels.similar_boundaries())
    for k, seed in enumerate([None, 0, 1]):
        X, y = dataset("clouds", seed=seed)
        drawn[k].assert_dots(X, y)
        drawn[k].assert_boundary(svc(X, y, 1).decision_function, gid="SVM")
        drawn[k].assert_boundary(logistic_regression(X, y, 1).decision_function, gid="logistic")


def test_sigmoid():
    drawn = Drawn(panels.sigmoid(), s=np.log(3))
    scores, heights = drawn[0].vertices("sigmoid").T
    assert heights == approx(expit(scores))
    assert drawn[0].vertices("positive") == approx(np.array([[np.log(3), 0], [np.log(3), 0.75]]))
    assert drawn[0].vertices("negative") == approx(np.array([[np.log(3), 0.75], [np.log(3), 1]]))
    assert drawn.number("P(y = −1) = 1 − θ(s)") == 0.25


def test_your_logistic_regression():
    X, y = dataset("clouds")
    for C in (0.1, 1, 10):
        axes = Drawn(panels.your_logistic_regression(), C=C)[0]
        score = logistic_regression(X, y, C).decision_function
        axes.assert_dots(X, y)
        axes.assert_shading(lambda points, score=score: expit(score(points)))
        axes.assert_boundary(score, tolerance=0.02, gid="logistic")
        svm = svc(X, y, C)  # gradient descent approaches it slowly, so we allow a distance of 0.15
        axes.assert_boundary(svm.decision_function, tolerance=0.15 * np.linalg.norm(svm.coef_), gid="SVM")
        percentages = [float(text.get_text()[:-1]) for text in axes.artists("prediction")]
        assert percentages == approx(100 * expit(score(axes.vertices("ring"))), abs=0.6)


def test_the_probability_map_comes_from_the_functions_that_it_is_given():
    def train(X, y, lam, slope):
        return np.array([1.0, 0.0]), slope(0.0)

    panel = panels.your_logistic_regression(train, lambda ys: 1, lambda ys: -2, lambda s: 0 * s + 0.12)
    axes = Drawn(panel)[0]
    axes.assert_boundary(lambda points: points[:, 0] + 1, gid="logistic")
    axes.assert_boundary(lambda points: points[:, 0] - 2, gid="SVM")
    assert {text.get_text() for text in axes.artists("prediction")} == {"12%"}
    assert "your loop" in panel.title and "your" not in panels.your_logistic_regression().title


def test_three_losses():
    panel = panels.three_losses()
    ys = np.array([-2.5, -0.05, 0.05, 0.95, 1.05, 2.5])
    for logarithm, chosen_loss in {"log₂": scaled_logistic, "ln": logistic}.items():
        drawn = Drawn(panel, ys=-0.5, logarithm=logarithm)
        for name, loss in {"0/1": zero_one, "hinge": hinge, "logistic": chosen_loss}.items():
            assert drawn[0].height(name, ys) == approx(loss(ys))
            assert drawn[1].height(name, ys) == approx(derivative_size(loss, ys))
            assert drawn[0].vertices(f"{name} dot")[0] == approx([-0.5, loss(-0.5)])
            assert drawn[1].vertices(f"{name} dot")[0] == approx([-0.5, derivative_size(loss, -0.5)])
            label = "scaled logistic loss" if loss is scaled_logistic else f"{name} loss"
            assert drawn.number(label) == approx(loss(-0.5), abs=0.005)
        (curve_name,) = drawn[1].artists("logistic name")
        assert ("scaled" in curve_name.get_text()) == (chosen_loss is scaled_logistic)

    segment = Drawn(panel, logarithm="ln")[0].vertices("below the 0/1 loss")
    assert segment[:, 1] == approx(logistic(segment[:, 0]))
    assert segment[0, 1] == approx(1)
    assert segment[-1, 0] == 0
    assert Drawn(panel, logarithm="log₂")[0].is_empty("below the 0/1 loss")


def test_the_hinge_loss_has_no_derivative_at_its_corner():
    drawn = Drawn(panels.three_losses(), ys=1)
    assert drawn[1].is_empty("hinge dot")
    assert "subgradient" in drawn.readout["note"]


def perceptron_weights(X, y, updates):
    """The (w₁, w₂, b) after 0, 1, ... updates. The last is confirmed by scikit-learn."""
    Z = np.column_stack([X, np.ones(len(y))])
    weights = [np.zeros(3)]
    visited = []
    while len(weights) <= updates:
        n = len(visited) % len(y)
        visited.append(n)
        if y[n] * Z[n] @ weights[-1] <= 0:
            weights.append(weights[-1] + y[n] * Z[n])
    theirs = Perceptron(fit_intercept=False, shuffle=False).partial_fit(Z[visited], y[visited], [-1, 1])
    assert weights[-1] == approx(theirs.coef_[0])
    return np.array(weights)


def test_four_learners():
    X, y = dataset("overlapping")
    drawn = Drawn(panels.four_learners(), updates=60, show="all four")
    weights = perceptron_weights(X, y, 60)
    pla_errors = [zero_one(y * (X @ v[:2] + v[2])).mean() for v in weights]
    best = weights[np.argmin(pla_errors)]
    scores = {
        "PLA": lambda points: points @ weights[-1, :2] + weights[-1, 2],
        "pocket": lambda points: points @ best[:2] + best[2],
        "SVM": svc(X, y, 1).decision_function,
        "logistic": logistic_regression(X, y, 1).decision_function,
    }

    drawn[0].assert_dots(X, y)
    for name, score in scores.items():
        error = zero_one(y * score(X)).mean()
        drawn[0].assert_boundary(score, gid=name)
        assert drawn[1].height(name, 60) == approx(error)
        assert drawn.number(name) == approx(error, abs=0.001)
    assert drawn[1].vertices("PLA")[:, 1] == approx(pla_errors)
    assert drawn[1].vertices("pocket")[:, 1] == approx([min(pla_errors[: k + 1]) for k in range(61)])
    assert drawn[1].vertices("PLA dot")[0] == approx([60, pla_errors[-1]])


def assert_dot_areas(axes, X, sizes):
    """A dot is hollow exactly where the size is 0. Otherwise, its area grows with the size."""
    full_sizes = {kind.marker: kind.size for kind in CLASSES}
    for dots in axes.artists("dots"):
        for point in dots.get_xydata():
            size = sizes[np.linalg.norm(X - point, axis=1).argmin()]
            assert (dots.get_markerfacecolor() == "white") == (size == 0)
            if size > 0:
                area = (dots.get_markersize() / full_sizes[dots.get_marker()]) ** 2
                assert np.interp(area, [0.7, 2.8], [0, 1]) == approx(size, abs=0.101)


def test_two_boundaries():
    X, y = dataset("outlier")
    C = 0.5
    drawn = Drawn(panels.two_boundaries(), C=C)
    svm = svc(X, y, C)
    logistic_model = logistic_regression(X, y, C)
    svm_sizes = np.zeros(len(y))
    svm_sizes[svm.support_] = abs(svm.dual_coef_[0]) / C
    logistic_sizes = expit(-y * logistic_model.decision_function(X))

    drawn[0].assert_margin(svm.decision_function)
    for k, (model, sizes) in enumerate([(svm, svm_sizes), (logistic_model, logistic_sizes)]):
        drawn[k].assert_dots(X, y)
        assert_dot_areas(drawn[k], X, sizes)
        drawn[k].assert_boundary(svm.decision_function, gid="SVM")
        drawn[k].assert_boundary(logistic_model.decision_function, gid="logistic")
        assert drawn[k].vertices("ring") == approx(X[[0]])
        assert drawn.number("‖w‖", k) == approx(np.linalg.norm(model.coef_), abs=0.005)
        assert drawn.number("influence of the circled point", k) == approx(sizes[0], abs=0.005)

    angle = np.degrees(np.arctan2(*svm.coef_[0]) - np.arctan2(*logistic_model.coef_[0]))
    assert drawn.number("angle between the lines") == approx(abs(angle), abs=0.05)
    assert drawn.number("support vectors") == len(svm.support_)


def expectation(s, loss, p):
    return p * loss(s) + (1 - p) * loss(-s)


def test_expected_loss():
    drawn = Drawn(panels.expected_loss(), p=0.2)
    for name, loss in {"hinge loss": hinge, "logistic loss": logistic}.items():
        s, heights = drawn[0].vertices(name).T
        assert heights == approx(expectation(s, loss, 0.2))
        minimum = minimize_scalar(expectation, args=(loss, 0.2))
        assert drawn[0].vertices(f"{name} minimum")[0] == approx([minimum.x, minimum.fun], abs=1e-5)
    assert drawn.number("optimal s for the hinge loss") == -1
    assert drawn.number("for the logistic loss") == approx(np.log(1 / 4), abs=0.005)


def test_optimal_scores():
    axes = Drawn(panels.optimal_scores())[0]
    for name, loss in {"hinge": hinge, "logistic": logistic}.items():
        for p in (0.1, 0.48, 0.52, 0.9):
            assert axes.height(name, p) == approx(minimize_scalar(expectation, args=(loss, p)).x, abs=1e-4)


def test_exercise_no_overflow():
    R = 20
    drawn = Drawn(practice.no_overflow.picture(practice.no_overflow.worked), R=R)
    for name, loss in {"hinge loss": hinge, "your loss": logistic}.items():
        ys, heights = R * drawn[0].vertices(name).T
        assert ys[[0, -1]] == approx([-R, R])
        assert heights == approx(loss(ys))
    assert drawn.number("your loss × ln 2 at ys = −R") == approx(logistic(-R), abs=0.05)
    assert drawn.number("hinge loss at ys = −R") == approx(hinge(-R))


def test_exercise_noisy_labels():
    drawn = Drawn(practice.noisy_labels.picture(practice.noisy_labels.worked), eps=0.1)
    X = drawn.values["X"]
    y = drawn.values["y"]

    def noisy_loss(ys):
        return -np.log(0.9 * expit(ys) + 0.1 * expit(-ys))

    def objective(v):
        return v[:2] @ v[:2] / 2 + 3 * noisy_loss(y * (X @ v[:2] + v[2])).sum()

    v = minimize(objective, np.zeros(3)).x
    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(lambda points: points @ v[:2] + v[2], tolerance=1e-3)
    drawn[0].assert_boundary(logistic_regression(X, y, 3).decision_function, gid="logistic boundary")
    for name, loss in {"logistic loss": logistic, "your loss": noisy_loss}.items():
        ys, sizes = drawn[1].vertices(name).T
        assert sizes == approx(derivative_size(loss, ys), abs=1e-6)
