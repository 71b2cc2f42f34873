"""What notebook 00 claims."""

import re

import cvxpy as cp
import nbformat
import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import SoftMarginSVM, dataset
from lecture_lib.course.notebooks import ORIGINALS, listed
from lecture_lib.panels import start_here as panels
from lecture_lib.practice import start_here as practice
from lecture_lib.solvers.kernels import Kernel
from tests import oracle


def lifted(X, lift=1.0):
    return np.column_stack([X, lift * (X**2).sum(axis=1)])


def widest_margin(X, y):
    """The greatest least distance, from its definition. It is 0 if no plane separates the classes."""
    w, b, least = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable()
    return -oracle.minimize(-least, [cp.multiply(y, X @ w + b) >= least, cp.norm(w) <= 1])


def test_the_map_links_every_other_notebook():
    first, *others = listed(ORIGINALS)
    text = " ".join(cell.source for cell in nbformat.read(first, 4).cells)
    assert set(re.findall(r"\]\(([^)]+)\)", text)) == {path.name for path in others}


def test_the_overview_gives_the_title_and_the_time_of_each_notebook():
    first, *others = listed(ORIGINALS)
    text = "\n".join(cell.source for cell in nbformat.read(first, 4).cells)
    for path in others[:9] + others[10:]:  # the glossary has no time
        opening, timing = (cell.source for cell in nbformat.read(path, 4).cells[:2])
        title = opening.splitlines()[0].removeprefix("# ")
        minutes = re.search(r"Allow about (\d+) minutes", timing)[1]
        (row,) = [line for line in text.splitlines() if line.startswith(f"| [{title}]({path.name})")]
        assert row.endswith(f"| {minutes} |")


def test_quiz_answers():
    X, y = dataset("separable")
    svm = SVC(C=1e6, kernel="linear", tol=1e-9).fit(X, y)
    w, b = svm.coef_[0], svm.intercept_[0]
    assert (X @ (10 * w) + 10 * b) / np.linalg.norm(10 * w) == approx((X @ w + b) / np.linalg.norm(w))
    assert practice.scaled_weights.answer == "Only the functional margin changes."

    others = np.arange(len(y)) != (y * (X @ w + b)).argmax()
    assert widest_margin(X[others], y[others]) == approx(widest_margin(X, y))
    assert practice.deleted_points.answer == "It stays the same."

    two_points = np.array([[3, 4], [-3, -4]]) / 25
    assert oracle.svm(two_points, np.array([1, -1]), C=1e3)[1] == approx([3, 4])
    assert float(practice.narrower_margin.answer) == approx(widest_margin(two_points, np.array([1, -1])))


def test_a_rounded_result_does_not_pass():
    for task in practice.score, practice.rbf_kernel:
        feedback = task.check(lambda *arguments, task=task: task.worked(*arguments).round(4))
        assert feedback.message.startswith("Your result is not correct")


def test_the_hard_margin_svm_is_the_widest_margin_and_needs_only_its_support_vectors():
    X, y = dataset("separable")
    svm = SoftMarginSVM(C=1e6).fit(X, y)
    assert 1 / np.linalg.norm(svm.coef_) == approx(widest_margin(X, y))
    assert len(svm.support_) == 3
    assert SoftMarginSVM(C=1e6).fit(X[svm.support_], y[svm.support_]).coef_ == approx(svm.coef_)


def test_the_margin_starts_narrow_and_its_slider_reaches_the_widest():
    panel, widest = panels.widest_band(), f"{widest_margin(*dataset('separable')):.2f}"
    start = panel.render().readout
    assert (
        0 < float(start["geometric margin"]) < float(widest) and start["largest geometric margin"] == widest
    )
    reached = max(float(panel.render(tilt=tilt).readout["geometric margin"]) for tilt in (-3.8, -3.7, -3.6))
    assert reached == float(widest)
    X, y = dataset("rings")
    assert "No line separates" in panel.render(X=X, y=y).readout["note"]


def test_any_lift_separates_the_rings_but_the_svm_prefers_errors_to_a_tiny_margin():
    X, y = dataset("rings")
    assert widest_margin(X, y) == approx(0, abs=1e-7)
    assert widest_margin(lifted(X, 0.02), y) > 1e-3
    assert SVC(C=1, kernel="linear").fit(lifted(X, 0.02), y).score(lifted(X, 0.02), y) < 0.9


@pytest.mark.parametrize("lift", [0, 0.1, 1])
def test_the_panel_counts_the_mistakes_of_a_linear_svm_on_the_lifted_points(lift):
    X, y = dataset("rings")
    _, w, b = oracle.svm(lifted(X, lift), y, C=1)
    wrong = np.count_nonzero(y * (lifted(X, lift) @ w + b) <= 0)
    assert panels.lifting().render(lift=lift).readout["training errors"] == f"{wrong} of 80"
    assert (wrong == 0) == (lift == 1)


def test_the_boundary_is_a_circle():
    X, y = dataset("rings")
    svm = SoftMarginSVM(C=1).fit(lifted(X), y)
    center = -svm.coef_[:2] / (2 * svm.coef_[2])
    radius, turns = np.sqrt(center @ center - svm.intercept_ / svm.coef_[2]), np.arange(7)
    circle = center + radius * np.column_stack([np.cos(turns), np.sin(turns)])
    assert svm.decision_function(lifted(circle)) == approx(np.zeros(7), abs=1e-9)


def test_the_squared_inner_product_is_a_kernel():
    X, _ = dataset("rings")
    Z = np.column_stack([X[:, 0] ** 2, np.sqrt(2) * X[:, 0] * X[:, 1], X[:, 1] ** 2])
    assert Kernel("poly", degree=2, coef0=0)(X, X) == approx(Z @ Z.T)


def test_the_taylor_series_gives_the_features_of_the_rbf_kernel():
    cells = nbformat.read(listed(ORIGINALS)[0], 4).cells
    notebook = {"np": np}
    exec(next(cell.source for cell in cells if "def first_rbf_features" in cell.source), notebook)
    x = np.array([-2.0, 0.3, 1.0, 1.5])
    Z = np.array([notebook["first_rbf_features"](value, 0.7, 50) for value in x])
    assert rbf_kernel(x[:, None], gamma=0.7) == approx(Z @ Z.T)


def test_two_points_are_circled_at_the_start_and_three_at_the_best_direction():
    panel = panels.widest_band()

    def circled(tilt):
        panel.render(tilt=tilt)
        (ring,) = [line for line in panel.painter.figure.axes[0].lines if line.get_markersize() == 20]
        return len(ring.get_xdata())

    assert circled(panel.values["tilt"]) == 2
    assert circled(-3.7) == 3
