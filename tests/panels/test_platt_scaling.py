"""What the panels of notebook 03 draw, against scikit-learn's SVM, logistic regression and calibration."""

import numpy as np
from pytest import approx
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.svm import SVC

from lecture_lib import dataset, learner, true_probability, two_cancer_features
from lecture_lib.panels import platt_scaling as panels
from lecture_lib.practice import platt_scaling as practice
from tests import oracle
from tests.drawn import Drawn, DrawnAxes

X, y = dataset("moons")
X_test, y_test = dataset("moons", fresh=True)
SCREENING = dataset("screening")
SCREENING_TEST = dataset("screening", fresh=True)


def svc(C, gamma=1):
    return SVC(C=C, gamma=gamma, tol=1e-9).fit(X, y)


def fit_to_targets(scores, targets):
    """A and B. Each point occurs with both labels, with the weights t and 1 − t."""
    model = oracle.sklearn_logistic(C=1e12, tol=1e-10)
    labels = np.repeat([1, -1], len(scores))
    model.fit(np.tile(scores, 2)[:, None], labels, sample_weight=np.append(targets, 1 - targets))
    return model.coef_.item(), model.intercept_.item()


def unsmoothed_fit(scores):
    return fit_to_targets(scores, np.where(y > 0, 1, 0))


def smoothed_fit(scores):
    return fit_to_targets(scores, np.where(y > 0, 51 / 52, 1 / 52))  # each class has 50 points


def assert_sigmoid(axes, gid, A, B):
    scores, heights = axes.vertices(gid).T
    assert heights == approx(expit(A * scores + B), abs=1e-3)
    assert (scores[0], scores[-1]) == approx(axes.ax.get_xlim())


def assert_histograms(axes, scores, labels, bins=25):
    edges = np.linspace(*axes.ax.get_xlim(), bins + 1)
    inside = scores.round(5).clip(edges[0], edges[-1])
    counts = np.array([np.histogram(inside[labels == sign], edges)[0] for sign in (-1, 1)])
    lengths = 0.42 * counts / counts.max()
    for gid, tops in {"negative histogram": lengths[0], "positive histogram": 1 - lengths[1]}.items():
        corners = axes.vertices(gid)[1 : 2 * bins + 1]
        assert corners[0::2] == approx(np.column_stack([edges[:-1], tops]))
        assert corners[1::2] == approx(np.column_stack([edges[1:], tops]))


def assert_reliability(axes, gid, p, labels):
    observed, predicted = calibration_curve(labels, p, n_bins=10, strategy="quantile")
    assert axes.vertices(gid) == approx(np.column_stack([predicted, observed]), abs=1e-3)


def screening_model(C):
    """The score of the SVM on the screening data, and Platt's probability without the refinements."""
    X, y = SCREENING
    score = SVC(C=C, gamma=1, tol=1e-9).fit(X, y).decision_function
    A, B = fit_to_targets(score(X), np.where(y > 0, 1, 0))
    return score, lambda points: expit(A * score(points) + B)


def truth(points):
    return true_probability("screening", points)


def test_class_and_probability():
    drawn = Drawn(panels.class_and_probability())
    score, _ = screening_model(1)
    patients = drawn[0].vertices("ring")
    drawn[0].assert_dots(*SCREENING)
    drawn[0].assert_boundary(score, tolerance=0.02)
    drawn[1].assert_shading(truth)
    assert np.all(score(patients) < 0) and np.ptp(truth(patients)) > 0.2
    assert [text.get_text() for text in drawn[0].artists("prediction")] == ["healthy", "healthy"]
    assert [text.get_text() for text in drawn[1].artists("prediction")] == [
        f"{p:.0%}" for p in truth(patients)
    ]


def test_beside_the_truth():
    score, platt = screening_model(1)
    X_test, _ = SCREENING_TEST
    for fit, g in ((None, lambda points: expit(score(points))), (learner.platt, platt)):
        drawn = Drawn(panels.beside_the_truth(fit), C=1)
        drawn[0].assert_shading(truth)
        drawn[1].assert_dots(*SCREENING)
        drawn[1].assert_shading(g)
        assert drawn.number("mean |g − p|") == approx(np.abs(g(X_test) - truth(X_test)).mean(), abs=0.001)


def test_reliability_diagram():
    score, platt = screening_model(1)
    X_test, y_test = SCREENING_TEST
    drawn = Drawn(panels.reliability_diagram())
    assert_reliability(drawn[0], "groups", expit(score(X_test)), y_test)
    assert_reliability(drawn[1], "groups", platt(X_test), y_test)
    observed, predicted = calibration_curve(y_test, platt(X_test), n_bins=10, strategy="quantile")
    worst = np.argmax(abs(observed - predicted))
    (arrow,) = drawn[1].artists("worst group")
    assert arrow.xy == approx((predicted[worst], observed[worst]), abs=1e-3)
    assert arrow.get_text().endswith("predicted 91%,\nobserved 80%")


def test_decision():
    _, g = screening_model(1)
    X_test, y_test = SCREENING_TEST

    def cost(threshold):
        (_, false_positives), (false_negatives, _) = confusion_matrix(y_test > 0, g(X_test) > threshold)
        return (false_positives + 3 * false_negatives) / 2000

    drawn = Drawn(panels.decision(), cost_fn=3)
    drawn[0].assert_shading(g)
    drawn[0].assert_boundary(lambda points: g(points) - 0.25, tolerance=0.01)
    assert drawn[1].vertices("chosen")[0] == approx([0.25, cost(0.25)], abs=0.002)
    assert drawn[1].vertices("half")[0] == approx([0.5, cost(0.5)], abs=0.002)
    for threshold in (0.05, 0.4, 0.9):
        assert drawn[1].height("cost", threshold) == approx(cost(threshold), abs=0.002)


def test_the_decision_is_about_the_patients_of_the_first_picture():
    _, g = screening_model(1)
    patients = Drawn(panels.class_and_probability())[0].vertices("ring")
    panel = panels.decision()
    for cost_fn, decisions in {1: ["home", "home"], 5: ["home", "scan"], 20: ["scan", "scan"]}.items():
        axes = Drawn(panel, cost_fn=cost_fn)[0]
        assert axes.vertices("ring") == approx(patients)
        assert [text.get_text() for text in axes.artists("prediction")] == [
            f"{p:.0%}: {decision}" for p, decision in zip(g(patients), decisions, strict=True)
        ]


def test_the_decision_and_the_diagram_use_the_functions_that_they_are_given():
    def platt(s, y):
        return 0.0, np.log(3)

    drawn = Drawn(panels.decision(lambda cost_fp, cost_fn: 0.8, platt))
    assert {text.get_text() for text in drawn[0].artists("prediction")} == {"75%: home"}
    assert drawn.number("your threshold") == 0.8
    assert Drawn(panels.reliability_diagram(platt=platt))[1].vertices("groups")[:, 0] == approx(0.75)


def test_verdict_and_probability():
    drawn = Drawn(panels.verdict_and_probability())
    score = svc(1).decision_function
    A, B = smoothed_fit(score(X))
    new_points = drawn[0].vertices("ring")
    assert drawn[1].vertices("ring") == approx(new_points)

    drawn[0].assert_dots(X, y)
    points = drawn[0].random_points()
    points = points[abs(score(points)) > 0.01]
    assert np.array_equal(drawn[0].band("probability", points), np.where(score(points) > 0, 9, 0))
    assert [text.get_text() for text in drawn[0].artists("prediction")] == ["+1", "+1"]
    assert np.all(score(new_points) > 0)

    drawn[1].assert_dots(X, y)
    drawn[1].assert_shading(lambda points: expit(A * score(points) + B))
    percentages = [f"{p:.0%}" for p in expit(A * score(new_points) + B)]
    assert [text.get_text() for text in drawn[1].artists("prediction")] == percentages


def test_fit_by_hand():
    drawn = Drawn(panels.fit_by_hand(), A=10, B=0.5, solution="shown")
    scores = svc(0.01).decision_function(X)
    best = unsmoothed_fit(scores)

    assert_histograms(drawn[0], scores, y)
    assert_sigmoid(drawn[0], "sigmoid", 10, 0.5)
    assert_sigmoid(drawn[0], "best sigmoid", *best)
    assert drawn[0].vertices("boundary") == approx(np.array([[-0.05, 0], [-0.05, 1]]))

    assert drawn[1].vertices("A and B")[0] == approx([10, 0.5])
    assert drawn[1].vertices("minimum")[0] == approx(best, abs=0.01)
    (contours,) = drawn[1].artists("contours")
    for level, path in zip(contours.levels, contours.get_paths(), strict=True):
        for A, B in path.vertices[::20]:
            assert log_loss(y, expit(A * scores + B)) == approx(level, abs=0.005)


def test_the_best_sigmoid_is_hidden_until_the_reader_asks():
    drawn = Drawn(panels.fit_by_hand())
    assert drawn[0].is_empty("best sigmoid") and drawn[1].is_empty("minimum")


def test_a_flat_sigmoid_has_no_boundary():
    assert Drawn(panels.fit_by_hand(), A=0)[0].is_empty("boundary")


def test_newton_iteration():
    def f(A):
        return -3 * np.log(expit(A)) - np.log(1 - expit(A))

    h = 1e-4
    slope = (f(h) - f(-h)) / (2 * h)
    curvature = (f(h) - 2 * f(0) + f(-h)) / h**2

    axes = Drawn(panels.newton_iteration())[0]
    As, heights = axes.vertices("objective").T
    assert heights == approx(f(As))
    parabola = axes.vertices("parabola")
    assert np.polyfit(*parabola.T, 2) == approx([curvature / 2, slope, f(0)], abs=1e-5)
    assert axes.vertices("start")[0] == approx([0, f(0)])
    assert axes.vertices("next A")[0] == approx(parabola[parabola[:, 1].argmin()])
    assert axes.vertices("minimum")[0] == approx([logit(3 / 4), heights.min()], abs=1e-4)


def test_probabilities():
    score = svc(1, gamma=2).decision_function
    A, B = smoothed_fit(score(X))

    def log_odds(points):
        return A * score(points) + B

    panel = panels.probabilities()
    drawn = Drawn(panel, C=1, gamma=2)
    drawn[0].assert_dots(X, y)
    drawn[0].assert_shading(lambda points: expit(log_odds(points)))
    drawn[0].assert_boundary(score, tolerance=0.02, gid="SVM boundary")
    drawn[0].assert_boundary(lambda points: score(points) + B / A, tolerance=0.02, gid="Platt boundary")
    assert_reliability(drawn[1], "naive reliability", expit(score(X_test)), y_test)
    assert_reliability(drawn[1], "Platt reliability", expit(log_odds(X_test)), y_test)

    naive = Drawn(panel, C=1, gamma=2, shading="naive")
    naive[0].assert_shading(lambda points: expit(score(points)))


def test_the_svm_has_a_boundary_at_first_and_a_note_says_when_it_has_none():
    panel = panels.probabilities(*SCREENING)
    assert not Drawn(panel)[0].is_empty("SVM boundary")
    drawn = Drawn(panel, C=0.001)
    assert drawn[0].is_empty("SVM boundary") and "one class" in drawn.readout["note"]


def test_honest_scores():
    drawn = Drawn(panels.honest_scores(), C=3, gamma=2, show="+ test set")
    svm = svc(3, gamma=2)
    in_sample = svm.decision_function(X)
    out_of_fold = oracle.out_of_fold(svm, X, y)
    test_scores = svm.decision_function(X_test)
    groups = np.split(test_scores.argsort(), 10)
    fractions = np.array([(test_scores[group].mean(), np.mean(y_test[group] > 0)) for group in groups])

    assert_sigmoid(drawn[0], "0/1 sigmoid", *unsmoothed_fit(in_sample))
    for axes, scores in ((drawn[0], in_sample), (drawn[1], out_of_fold)):
        assert_histograms(axes, scores, y)
        assert_sigmoid(axes, "sigmoid", *smoothed_fit(scores))
        assert axes.vertices("test fractions") == approx(fractions, abs=1e-3)


def test_outdated_out_of_fold_histograms_are_faint():
    painter = panels.honest_scores().painter

    def opacity(C, hurry):
        with painter.updated(painter.completed({"C": C}), hurry):
            (histogram,) = DrawnAxes(painter.figure.axes[1]).artists("positive histogram")
            return histogram.get_facecolor()[3]

    usual = opacity(3, hurry=False)
    assert opacity(10, hurry=True) < usual / 2
    assert opacity(10, hurry=False) == usual


def test_separated_scores_give_a_step_between_the_classes():
    scores = svc(100, gamma=10).decision_function(X)
    axes = Drawn(panels.honest_scores(), C=100, gamma=10, show="+ sigmoids")[0]
    assert set(axes.vertices("0/1 sigmoid")[:, 1]) == {0, 1}
    assert axes.height("0/1 sigmoid", scores) == approx(np.where(y > 0, 1, 0))


def test_patient_probability():
    cancer = two_cancer_features()
    svm = SVC(C=1, kernel="linear", tol=1e-9).fit(cancer.X, cancer.y)
    g = oracle.platt_probability(svm, cancer.X, cancer.y)
    score = svm.decision_function(cancer.patient).item()
    probability = g(cancer.patient).item()

    drawn = Drawn(panels.patient_probability())
    drawn[0].assert_dots(cancer.X, cancer.y)
    drawn[0].assert_shading(g)
    drawn[0].assert_boundary(lambda points: g(points) - 0.5, tolerance=1e-3)
    assert drawn[0].vertices("new patient") == approx(cancer.patient)

    assert_sigmoid(
        drawn[1], "sigmoid", *oracle.sigmoid(oracle.out_of_fold(svm, cancer.X, cancer.y), cancer.y)
    )
    assert drawn[1].vertices("new patient")[0] == approx([score, probability], abs=1e-3)
    guide = np.array([[-3, probability], [score, probability], [score, 0]])
    assert drawn[1].vertices("guide") == approx(guide, abs=1e-3)


def test_exercise_objective():
    axes = Drawn(practice.objective.picture(practice.objective.worked), C=1)[0]
    scores = svc(1).decision_function(X)
    assert_histograms(axes, scores, y, bins=45)
    assert_sigmoid(axes, "sigmoid", *smoothed_fit(scores))
    assert_sigmoid(axes, "naive sigmoid", 1, 0)


def test_exercise_base_rate():
    drawn = Drawn(practice.base_rate.picture(practice.base_rate.worked), share=0.2)
    score = svc(1).decision_function
    A, old_B = smoothed_fit(score(X))
    scores = score(np.vstack([X_test[y_test < 0][-800:], X_test[y_test > 0][:200]]))
    labels = np.repeat([-1, 1], [800, 200])

    assert_histograms(drawn[0], scores, labels)
    for age, B in {"old": old_B, "new": old_B + np.log(200 / 800)}.items():
        assert_sigmoid(drawn[0], f"{age} sigmoid", A, B)
        assert_reliability(drawn[1], f"{age} reliability", expit(A * scores + B), labels)
