"""What the panels of notebook 09 draw, against scikit-learn's metrics and SciPy's statistics."""

import numpy as np
from pytest import approx
from scipy import stats
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import KFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lecture_lib import clinic
from lecture_lib.panels import own_data as panels
from lecture_lib.panels.own_data.best_of_many import noise_contest
from tests import oracle
from tests.drawn import Drawn

rng = np.random.default_rng(1)
log_odds = rng.normal(0, 2.5, 200)
y = np.where(rng.random(200) < expit(log_odds), 1, -1)
p = {"calibrated": expit(log_odds), "similar": expit(1.05 * log_odds), "underconfident": expit(log_odds / 5)}


def test_where_the_rows_go():
    axes = Drawn(panels.where_the_rows_go())[0]
    rows = dict(
        zip([text.get_text() for text in axes.ax.get_yticklabels()], axes.ax.get_yticks(), strict=True)
    )

    def blocks(gid):
        """The left end, the right end and the row of each block."""
        corners = axes.vertices(gid).reshape(-1, 5, 2)[:, :4]
        return np.array([(xs.min(), xs.max(), ys.mean()) for xs, ys in corners.transpose(0, 2, 1)])

    training = []
    validation = []
    for number, (training_folds, (held_out,)) in enumerate(KFold(3).split(range(3)), start=1):
        training += [(fold, fold + 1, rows[f"round {number}"]) for fold in training_folds]
        validation += [(held_out, held_out + 1, rows[f"round {number}"])]
    assert blocks("train") == approx(np.array(training))
    assert blocks("validate") == approx(np.array(validation))
    assert blocks("train with the chosen hyperparameters") == approx(np.array([[0, 3, rows["final model"]]]))
    assert blocks("evaluate once") == approx(np.array([[3, 5, rows["final model"]]]))


def test_honest_probabilities():
    drawn = Drawn(panels.honest_probabilities(p, y), groups=8)
    size = len(y) // 8
    for number, name in enumerate(p):
        axes = drawn[number]
        observed, predicted = calibration_curve(y, p[name], n_bins=8, strategy="quantile")
        dots = np.column_stack([predicted, observed])
        low, high = np.array(stats.binom.interval(0.95, size, predicted)) / size
        outside = (observed < low) | (observed > high)

        assert axes.ax.get_title(loc="left") == name
        assert axes.vertices("reliability") == approx(dots)
        bottoms, tops = axes.segments("range")
        assert bottoms == approx(np.column_stack([predicted, low]))
        assert tops == approx(np.column_stack([predicted, high]))
        assert drawn.number(name) == outside.sum()
        if outside.any():
            assert axes.vertices("outside") == approx(dots[outside])
        else:
            assert axes.is_empty("outside")
    assert drawn.number("underconfident") > 0


def test_cost_of_mistakes():
    drawn = Drawn(panels.cost_of_mistakes(p, y), miss=3, model="similar")
    assert expit(drawn[0].vertices("threshold")[:, 0]) == approx(1 / 4)
    ticks = dict(
        zip(
            [text.get_text() for text in drawn[0].ax.get_xticklabels()], drawn[0].ax.get_xticks(), strict=True
        )
    )
    assert ticks["0.1"] == approx(logit(0.1))

    wrong = (p["similar"] > 1 / 4) != (y > 0)
    for gid, rows in {"errors": wrong, "correct": ~wrong}.items():
        for dots, sign in zip(drawn[0].artists(gid), (-1, 1), strict=True):
            positions, heights = dots.get_xydata().T
            assert expit(positions) == approx(p["similar"][rows & (y == sign)].clip(0.002, 0.998))
            assert np.all(np.sign(heights) == sign)

    baseline = min(3 * np.sum(y > 0), np.sum(y < 0))
    assert drawn[1].vertices("baseline")[:, 0] == approx(1)
    thick_starts, thick_ends = drawn[1].segments("false negatives")
    thin_starts, thin_ends = drawn[1].segments("false positives")
    assert thin_starts == approx(thick_ends)
    for row, name in enumerate(p):
        (_, false_positives), (false_negatives, _) = confusion_matrix(y > 0, p[name] > 1 / 4)
        assert drawn[1].ax.get_yticklabels()[row].get_text() == name
        assert thick_starts[row] == approx([0, row])
        assert thick_ends[row] == approx([3 * false_negatives / baseline, row])
        assert thin_ends[row] == approx([(3 * false_negatives + false_positives) / baseline, row])


def test_new_patients():
    visits = clinic()
    X, X_test, labels, y_test = train_test_split(visits.X, visits.y, random_state=0)
    svm = SVC(C=10, gamma=1, tol=1e-8).fit(X, labels)
    new = clinic(500, visits=1, seed=1)
    expected = [(n, 1 - svm.score(new.X[:n], new.y[:n])) for n in range(10, 201, 10)]

    drawn = Drawn(panels.new_patients(), patients=200)
    assert drawn[0].vertices("new patients") == approx(np.array(expected))
    assert drawn[0].vertices("test error")[:, 1] == approx(1 - svm.score(X_test, y_test))
    assert drawn[0].vertices("baseline")[:, 1] == approx(np.mean(new.y != -1))
    assert drawn.number("error on new patients") == approx(expected[-1][1], abs=5e-4)
    assert Drawn(panels.new_patients())[0].is_empty("new patients")


def test_two_splits():
    drawn = Drawn(panels.two_splits())
    shared = []
    for axes in drawn[0], drawn[1]:
        train, test = (axes.vertices(gid).reshape(-1, 5, 2)[:, :4].mean(axis=1) for gid in ("train", "test"))
        cells = sorted(map(tuple, np.vstack([train, test]).round(6)))
        assert cells == [(visit, patient) for visit in range(1, 6) for patient in range(5)]
        assert len(test) == 10
        shared.append(len(set(train[:, 1].round()) & set(test[:, 1].round())))
    assert shared[0] >= 4 and shared[1] == 0


def test_split_by_time():
    drawn = Drawn(panels.split_by_time())
    gaps = []
    for axes in drawn[0], drawn[1]:
        train, test = axes.vertices("train"), axes.vertices("test")
        rows = np.array(sorted(map(tuple, np.vstack([train, test]))))
        assert rows[:, 0] == approx(np.arange(1, 41)) and len(test) == 10
        assert np.abs(np.diff(rows[:, 1])).max() < 0.1 * np.ptp(rows[:, 1])  # the sensor is slow
        gaps.append(np.abs(test[:, :1] - train[:, 0]).min(axis=1))
    assert gaps[0].max() <= 2 and gaps[1] == approx(np.arange(1, 11))


def test_best_of_many():
    predictions, labels = noise_contest(seed=1)
    validation = [1 - np.mean(row[50:100] == labels[50:100]) for row in predictions[:80]]
    best = validation.index(min(validation))
    for chooser, chosen in (None, best), (lambda predictions, y: 7, 7):
        drawn = Drawn(panels.best_of_many(chooser), models=80)
        test_error = 1 - np.mean(predictions[chosen, 100:] == labels[100:])
        assert drawn[0].vertices("validation errors") == approx(np.column_stack([range(1, 81), validation]))
        assert drawn[0].vertices("ring")[0] == approx([chosen + 1, validation[chosen]])
        assert drawn[0].vertices("test error")[0] == approx([chosen + 1, test_error])


def test_another_split():
    X, benign = load_breast_cancer(return_X_y=True)
    labels = 1 - 2 * benign
    X, X_test, labels, y_test = train_test_split(X, labels, test_size=0.4, stratify=labels, random_state=11)
    linear = make_pipeline(StandardScaler(), oracle.sklearn_logistic(1 / 0.6, tol=1e-10)).fit(X, labels)

    drawn = Drawn(panels.another_split(), split=12)
    dots = drawn[0].vertices("losses")
    assert dots[2] == approx([log_loss(y_test, linear.predict_proba(X_test)), 2], abs=1e-4)
    assert dots[:, 0] == approx([drawn.number(name) for name in ("Platt", "KLR", "linear")], abs=5e-4)
    assert drawn[0].segments("bars")[1] == approx(dots)
    assert drawn[0].vertices("ring")[0] == approx(dots[dots[:, 0].argmin()])
    assert drawn.readout["winner"] == "linear"


def test_many_intervals():
    drawn = Drawn(panels.many_intervals())[0]
    for gid, contains in ("hits", True), ("misses", False):
        lows, highs = drawn.segments(gid)
        assert np.all(((lows[:, 1] <= 0.3) & (highs[:, 1] >= 0.3)) == contains)
