"""What scikit-learn, and a student, expect of any of the three classifiers."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from lecture_lib import KernelLogisticRegression, PlattSVM, SoftMarginSVM, dataset

MODELS = [SoftMarginSVM, KernelLogisticRegression, PlattSVM]
X, y = dataset("separable")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("model", [*(make() for make in MODELS), SoftMarginSVM(kernel="rbf")], ids=repr)
def test_check_estimator(model):
    assert any(result["status"] == "passed" for result in check_estimator(model))


def test_grid_search_over_a_pipeline_with_words_as_labels():
    X, y = dataset("rings")
    words = np.where(y > 0, "inner", "outer")
    pipeline = make_pipeline(StandardScaler(), PlattSVM(SoftMarginSVM(kernel="rbf"), cv=None))
    search = GridSearchCV(pipeline, {"plattsvm__svm__gamma": [1e-4, 1]}, cv=3, scoring="neg_log_loss")
    assert search.fit(X, words).best_params_ == {"plattsvm__svm__gamma": 1}
    assert search.predict([[0, 0], [1.5, 0]]).tolist() == ["inner", "outer"]


@pytest.mark.parametrize("make", MODELS)
@pytest.mark.parametrize(
    "X, y, cause",
    [
        (X, np.ones(24), "one class"),
        (X, np.arange(24) % 3, "3 classes"),
        (X * np.nan, y, "NaN"),
        (X[:0], y[:0], "0 sample"),
        (X * 1e200, y, "overflow"),
    ],
)
def test_bad_data(make, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        (make(kernel="linear") if make is KernelLogisticRegression else make()).fit(X, y)


@pytest.mark.parametrize(
    "model, cause",
    [
        *((SoftMarginSVM(C), "C must") for C in (0, -1, np.nan, np.inf, "1")),
        (KernelLogisticRegression(0), "lam"),
        (KernelLogisticRegression(gamma=0), "gamma"),
        (SoftMarginSVM(kernel="gauss"), "kernel"),
        (SoftMarginSVM(kernel="poly", degree=2.5), "degree"),
        (SoftMarginSVM(kernel="poly", coef0=-1), "coef0"),
        (PlattSVM(cv=1), "cv"),
    ],
)
def test_bad_parameters(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(X, y)


@pytest.mark.parametrize("make", [SoftMarginSVM, KernelLogisticRegression])
@pytest.mark.parametrize("kernel, shape", [("rbf", (10_001, 1)), ("linear", (2001, 2001))])
def test_past_the_limit_it_says_how_to_take_a_sample(make, kernel, shape):
    with pytest.raises(ValueError, match="Take a sample"):
        make(kernel=kernel).fit(np.zeros(shape), np.arange(shape[0]) % 2)


def test_the_models_import_from_anywhere_and_without_plotting(tmp_path):
    code = "import sys; from lecture_lib import PlattSVM; assert 'matplotlib' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0
