"""The plain function with which a lesson trains an SVM before it imports scikit-learn."""

import pytest
from pytest import approx
from sklearn.svm import SVC

from lecture_lib import dataset, train_svm


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_it_agrees_with_svc(kernel):
    X, y = dataset("screening")
    X_new = dataset("screening", fresh=True)[0][:50]
    ours = train_svm(X.tolist(), y.astype(int), 0.5, kernel, gamma=0.3, degree=2)
    theirs = SVC(C=0.5, kernel=kernel, gamma=0.3, degree=2, coef0=1, tol=1e-9).fit(X, y)
    assert ours.decision_function(X_new) == approx(theirs.decision_function(X_new), abs=1e-3)
    assert ours.scores == approx(theirs.decision_function(X), abs=1e-3)


@pytest.mark.parametrize(
    ("X", "y", "C", "message"),
    [
        ([[0], [1]], [0, 1], 1, "labels"),
        ([[0], [1]], [1, 1], 1, "labels"),
        ([0, 1], [-1, 1], 1, "matrix"),
        ([[0], [float("nan")]], [-1, 1], 1, "finite"),
        ([[0], [1]], [-1, 1], 0, "C must"),
    ],
)
def test_bad_input_is_refused(X, y, C, message):
    with pytest.raises(ValueError, match=message):
        train_svm(X, y, C)
