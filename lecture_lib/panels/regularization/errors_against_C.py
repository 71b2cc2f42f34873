"""The training error and the test error against C."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from ...arrays import Array
from ...data.samples import WITH_OUTLIER, dataset
from ...live import OWN, Features, Panel, Readout, Update
from ...marks import BEHIND, Plane, Sweep, is_constant, line, log_axis, misclassified, no_boundary_note
from ...solvers import Fit, fit_svm
from ...style import GREY, INK, PURPLE
from .._datasets import Split, describe_test_set, points_from, train_and_test
from .common import C_RANGE, DATA_SETS, C_and_lambda

OTHER_SETS = 40
BAND_CS = np.geomspace(*C_RANGE, 13)


def errors_against_C(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The decision boundary beside the training and test errors over the whole range of C."""
    alt = (
        "The decision boundary and two curves. As C grows, the training error falls. The test error is "
        "lowest for a moderate C. A band shows the test errors for other training sets."
    )
    points = points_from(DATA_SETS, X, y)
    return Panel("Training error and test error", _draw, alt=alt, points=points, C=C_and_lambda(100))


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    left.set_title("The SVM for the chosen C")
    right.set_title("The errors for every C")
    plane = Plane(left, margin=True)

    log_axis(right, "C", *C_RANGE)
    right.set(ylim=(-0.01, 0.45), ylabel="error")
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    sweep = Sweep(
        right,
        _errors_for_every_C,
        {"color": GREY, "linestyle": "--", "label": "training error", "gid": "training error"},
        {"color": PURPLE, "label": "test error", "gid": "test error"},
    )
    other_sets = _OtherTrainingSets(right)
    right.legend(loc="upper right", fontsize=13, borderaxespad=0).set_zorder(BEHIND)

    def update(C: float, X: Array, y: Array, data: str, hurry: bool) -> Readout:
        split = train_and_test(X, y, data)
        svm = fit_svm(split.X, split.y, C)
        training_error, test_error = _errors(svm, split)

        plane.show(X, y, svm)
        sweep.show(C, [training_error, test_error], split, hurry=hurry)
        other_sets.show(data)
        return {
            "training error": f"{training_error:.1%}",
            "test error": f"{test_error:.1%}",
            "note": _note(svm, data),
        }

    return update


class _OtherTrainingSets:
    """The median of their test errors, and a band from the 10th to the 90th percentile."""

    def __init__(self, ax: Axes) -> None:
        self._median = line(ax, INK, ls=":", label=f"median for {OTHER_SETS} other sets", gid="median")
        self._band = Polygon([[1, np.nan]], color=(PURPLE, 0.2), lw=0, label="80% of these sets", gid="band")
        ax.add_artist(self._band)

    def show(self, data: str) -> None:
        is_known = data != OWN  # we cannot draw other training sets from the reader's distribution
        self._median.set_visible(is_known)
        self._band.set_visible(is_known)
        if is_known:
            low, median, high = _percentiles_of_test_error(data)
            self._median.set_data(BAND_CS, median)
            self._band.set_xy(np.column_stack([[*BAND_CS, *BAND_CS[::-1]], [*low, *high[::-1]]]))


@cache
def _percentiles_of_test_error(data: str) -> Array:
    splits = [train_and_test(*dataset(data, seed=seed), data) for seed in range(OTHER_SETS)]
    errors = [[_errors(fit_svm(split.X, split.y, C), split)[1] for C in BAND_CS] for split in splits]
    return np.percentile(errors, [10, 50, 90], axis=0)


def _errors(svm: Fit, split: Split) -> tuple[float, float]:
    training_error = misclassified(split.y, svm.scores).mean()
    test_error = misclassified(split.y_test, svm.decision_function(split.X_test)).mean()
    return training_error, test_error


def _errors_for_every_C(split: Split) -> tuple[Array, Array]:
    Cs = np.geomspace(*C_RANGE, 31)
    return Cs, np.array([_errors(fit_svm(split.X, split.y, C), split) for C in Cs])


def _note(svm: Fit, data: str) -> str:
    if is_constant(svm.scores):
        return no_boundary_note(svm.scores)
    if data in WITH_OUTLIER:
        return "The test set has 2,000 new points. We added the outlier to each training set only."
    if data == OWN:
        return f"{describe_test_set(data)} Only the course's data have other training sets."
    return describe_test_set(data)
