import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC

from lecture_lib import PlattSVM, SoftMarginSVM, dataset, fit_platt
from tests import oracle

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


@pytest.mark.parametrize("k", [1e-8, 1, 1e8])
def test_the_scale_of_the_scores_does_not_matter(k):
    A, B = fit_platt(k * np.array([-2, -1, 1, 2]), [-1, -1, 1, 1])
    assert (A * k, B) == approx((0.673996, 0), abs=1e-6)


def test_imbalance():
    assert fit_platt([-3, -2, -1, 0, 1], list("aaaab")) == approx((0.56022, -0.59342), abs=1e-5)


def test_constant_scores_give_the_base_rate():
    assert fit_platt([7, 7, 7, 7], [0, 0, 0, 1], smooth_targets=False) == approx((0, np.log(1 / 3)))


def test_hard_targets_are_plain_logistic_regression():
    X, y = dataset("overlapping")
    theirs = oracle.sklearn_logistic(C=1e12, tol=1e-10).fit(X[:, :1], y)
    assert fit_platt(X[:, 0], y, False) == approx((theirs.coef_[0, 0], theirs.intercept_[0]), abs=1e-5)


def test_hard_targets_on_separated_scores_warn():
    with pytest.warns(ConvergenceWarning, match="no finite optimal A"):
        PlattSVM(cv=None, smooth_targets=False).fit(*dataset("separable"))
    with pytest.warns(UserWarning, match="no finite optimal A"):
        A, B = fit_platt([-2, -1, 1, 2], [-1, -1, 1, 1], smooth_targets=False)
    assert 5 < A < 100 and abs(B) < 1e-6


@pytest.mark.parametrize(
    "scores, y, cause",
    [
        ([], [], "no rows"),
        ([1, 2], [1, 1], "one class"),
        ([1, np.nan], [0, 1], "NaN"),
        ([1], [0, 1], "each label"),
    ],
)
def test_bad_input(scores, y, cause):
    with pytest.raises(ValueError, match=cause):
        fit_platt(scores, y)


def test_agrees_with_an_independent_calculation_and_nearly_with_scikit_learn():
    (X, y), svm = dataset("moons"), SoftMarginSVM(1, "rbf")
    ours = PlattSVM(svm).fit(X, y).predict_proba(X)
    assert ours[:, 1] == approx(oracle.platt_probability(SVC(gamma=1, tol=1e-9), X, y)(X), abs=1e-4)
    theirs = CalibratedClassifierCV(svm, cv=FOLDS, ensemble=False).fit(X, y)
    assert ours == approx(theirs.predict_proba(X), abs=0.02)
    assert not hasattr(svm, "alpha_")


def two_clouds(rng, positives, negatives, scale=1.0):
    y = np.repeat([1, -1], [positives, negatives])
    X = rng.normal(size=(len(y), 2))
    X[y > 0, 0] += 2
    return scale * X, y


def test_small_features_give_useful_probabilities():
    X, y = two_clouds(np.random.default_rng(0), 101, 101, scale=0.01)
    assert log_loss(y, PlattSVM().fit(X, y).predict_proba(X)) < 0.40


def test_small_features_do_not_reverse_the_classifier():
    X, y = two_clouds(np.random.default_rng(0), 21, 21, scale=0.01)
    assert PlattSVM().fit(X, y).score(X, y) >= 0.70


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("scale", [1e-4, 0.01, 1, 10])
def test_never_much_worse_than_scikit_learn_without_a_warning(kernel, scale):
    excess = []
    for seed, (rows, share) in enumerate(product([42, 101, 202], [0.5, 0.3, 0.15])):
        rng = np.random.default_rng(seed)
        positives = round(share * rows)
        X, y = two_clouds(rng, positives, rows - positives, scale)
        X_test, y_test = two_clouds(rng, 20 * positives, 20 * (rows - positives), scale)
        svm = SoftMarginSVM(1, kernel)
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            ours = PlattSVM(svm).fit(X, y).predict_proba(X_test)
        if not warned:
            theirs = CalibratedClassifierCV(svm).fit(X, y).predict_proba(X_test)
            excess.append(log_loss(y_test, ours) - log_loss(y_test, theirs))
            assert excess[-1] < 1 / np.sqrt(rows)  # the order of the sampling error of either fit
    assert np.median(excess) < 0.02


def test_zero_weights_are_named_and_the_suggested_fix_works():
    y = np.repeat([1, -1], [10, 190])
    X = np.random.default_rng(0).normal(size=(200, 2)) + np.c_[y > 0, y > 0] / 2
    with pytest.warns(UserWarning, match='w = 0.*class_weight="balanced"'):
        model = PlattSVM().fit(X, y)
    assert model.predict_proba(X)[:, 1] == approx(np.full(200, 0.05), abs=0.005)
    assert PlattSVM(SVC(kernel="linear", class_weight="balanced")).fit(X, y).A_ > 0


def test_an_svm_that_only_memorizes_is_named():
    X, y = two_clouds(np.random.default_rng(0), 30, 71, scale=10)
    with pytest.warns(UserWarning, match="has overfitted"):
        PlattSVM(SoftMarginSVM(1, "rbf")).fit(X, y)


def test_an_estimator_with_no_scores():
    with pytest.raises(TypeError, match="needs an estimator with a decision_function"):
        PlattSVM(GaussianNB()).fit(*dataset("moons"))


def test_without_folds_the_scores_are_in_sample():
    X, y = dataset("overlapping")
    model = PlattSVM(cv=None).fit(X, y)
    assert fit_platt(model.svm_.decision_function(X), y) == (model.A_, model.B_)


@pytest.mark.parametrize("rare, used", [(3, "3 folds"), (1, "in-sample")])
def test_a_class_with_fewer_rows_than_folds(rare, used):
    X, y = (part[12 - rare :] for part in dataset("separable"))
    with pytest.warns(UserWarning, match=used):
        assert PlattSVM().fit(X, y).A_ > 0


@pytest.mark.parametrize("classes, weighted", [((1, 2), 1), ((-1, 1), 1), ((-1, 1), -1), (("a", "b"), "a")])
def test_a_class_weight_applies_to_the_same_class_in_the_folds(classes, weighted):
    X, y = dataset("overlapping")
    labels = np.where(y > 0, classes[1], classes[0])
    svm = SVC(class_weight={weighted: 10})
    scores = oracle.out_of_fold(svm, X, labels)
    model = PlattSVM(svm).fit(X, labels)
    assert approx(fit_platt(scores, y)) == (model.A_, model.B_)


def test_a_pipeline_gets_names_text_and_missing_values():
    X, y = dataset("overlapping")
    frame = pd.DataFrame({"size": X[:, 0], "colour": np.where(X[:, 1] > 0, "red", "blue")})
    frame.loc[::7, "size"] = np.nan
    encode = make_column_transformer((SimpleImputer(), ["size"]), (OneHotEncoder(), ["colour"]))
    svm = make_pipeline(encode, SoftMarginSVM())
    theirs = CalibratedClassifierCV(svm, cv=FOLDS, ensemble=False).fit(frame, y)
    assert PlattSVM(svm).fit(frame, y).predict_proba(frame) == approx(theirs.predict_proba(frame), abs=0.02)
