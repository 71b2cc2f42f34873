"""The models reproduce known results on public data. docs/reference-results.md has the table."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lecture_lib import KernelLogisticRegression, SoftMarginSVM, load_table

FOLDER = Path(os.environ.get("LECTURE_REFERENCE_DATA", ""))
pytestmark = pytest.mark.skipif(
    not os.environ.get("LECTURE_REFERENCE_DATA"), reason="LECTURE_REFERENCE_DATA is not set"
)


def fitted(model, name):
    """The objective, and the number of training mistakes."""
    table = load_table(FOLDER / name)
    model.fit(table.X, table.y)
    return model.objective_, np.sum(model.predict(table.X) != table.y)


def mixture_error(says_positive):
    """Σ density · P(wrong) over the grid."""
    grid = pd.read_csv(FOLDER / "esl_mixture_grid.csv")
    return grid.marginal @ np.where(says_positive(grid), 1 - grid.prob, grid.prob)


def test_heart_svm():
    svm = SoftMarginSVM(C=1, kernel="rbf", gamma=1 / 13)
    assert fitted(svm, "heart_scale") == (approx(100.877292, rel=1e-6), 36)
    assert svm.intercept_ == approx(-0.4245, abs=5e-5)


def test_heart_klr():
    klr = KernelLogisticRegression(lam=0.5, gamma=1 / 13)
    assert fitted(klr, "heart_scale") == (approx(0.4307506, rel=1e-6), 37)


@pytest.mark.parametrize(
    "model, objective, training_error, test_error",
    [
        (SoftMarginSVM(C=10_000), 1229796.44, 0.270, 0.288),
        (SoftMarginSVM(C=0.01), 1.527794, 0.260, 0.300),
        (SoftMarginSVM(C=1, kernel="poly", degree=4), 98.710883, 0.180, 0.245),
        (SoftMarginSVM(C=1, kernel="rbf", gamma=1), 86.933281, 0.160, 0.218),
        (KernelLogisticRegression(lam=0.1, gamma=1), 0.4188147, 0.145, 0.221),
    ],
    ids=str,
)
def test_mixture(model, objective, training_error, test_error):
    assert fitted(model, "esl_mixture.csv") == (approx(objective, rel=1e-6), round(200 * training_error))
    error = mixture_error(lambda grid: model.predict(grid[["x1", "x2"]].to_numpy()) > 0)
    assert error == approx(test_error, abs=5e-4)


def test_the_mixtures_bayes_error():
    assert mixture_error(lambda grid: grid.prob > 0.5) == approx(0.2101, abs=5e-5)
