"""A model with a very low test error is used for new patients."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.base import BaseEstimator
from sklearn.model_selection import train_test_split

from ...data.clinic import clinic
from ...live import Panel, Readout, Slider, Update
from ...marks import fixed_line, label, line
from ...models.svm import SoftMarginSVM
from ...style import GREY, INK, PURPLE

MOST_PATIENTS = 500


def new_patients(svm: BaseEstimator | None = None, test_error: float | None = None) -> Panel:
    """The error rate of a trained model on more and more new patients, beside its test error."""
    if svm is None or test_error is None:
        svm, test_error = _notebooks_model()
    patients = clinic(MOST_PATIENTS, visits=1, seed=1)
    wrong = svm.predict(patients.X) != patients.y
    baseline_error = float(np.mean(patients.y > 0))
    return Panel(
        "The SVM in use",
        partial(_draw, wrong, test_error, baseline_error),
        alt="Two horizontal lines show the test error, and the error of predicting healthy for everyone. "
        "Dots show the error rate on the new patients so far.",
        patients=Slider(0, 0, MOST_PATIENTS, step=10, label="new patients"),
    )


def _notebooks_model() -> tuple[SoftMarginSVM, float]:
    table = clinic()
    X, X_test, y, y_test = train_test_split(table.X, table.y, random_state=0)
    svm = SoftMarginSVM(C=10, kernel="rbf", gamma=1).fit(X, y)
    return svm, float(np.mean(svm.predict(X_test) != y_test))


def _draw(wrong: np.ndarray, test_error: float, baseline_error: float, figure: Figure) -> Update:
    counts = np.arange(1, len(wrong) + 1)
    error_so_far = wrong.cumsum() / counts

    ax = figure.subplots()
    ax.set(xlim=(0, MOST_PATIENTS), ylim=(-0.02, 0.7), xlabel="number of new patients", ylabel="error rate")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    fixed_line(ax, [0, MOST_PATIENTS], [test_error, test_error], INK, gid="test error")
    label(ax, MOST_PATIENTS, test_error + 0.02, "test error of the SVM", ha="right")
    fixed_line(ax, [0, MOST_PATIENTS], [baseline_error] * 2, GREY, linestyle="--", gid="baseline")
    label(ax, MOST_PATIENTS, baseline_error + 0.02, 'predicting "healthy" for everyone', GREY, ha="right")
    label(ax, MOST_PATIENTS, 0.63, "dots: error rate on the new patients so far", PURPLE, ha="right")
    dots = line(ax, PURPLE, marker="o", ms=7, lw=1, gid="new patients")

    def update(patients: int) -> Readout:
        shown = slice(9, patients, 10)  # a dot for every ten patients
        dots.set_data(counts[shown], error_so_far[shown])
        return {
            "test error": f"{test_error:.1%}",
            "error on new patients": f"{error_so_far[patients - 1]:.1%}" if patients else "not known yet",
        }

    return update
