"""The quick solver for the RBF kernel, against cvxpy and against the interior-point method."""

import numpy as np
import pytest
from pytest import approx

from lecture_lib import dataset
from lecture_lib.models import libsvm
from lecture_lib.models.interior_point import solve_svm
from lecture_lib.models.kernels import Kernel
from tests import oracle


def solve(X, y, C, gamma=1):
    kernel = Kernel("rbf", gamma)
    return libsvm.solve_rbf_svm(kernel(X, X), kernel.rows(X), y, C)


@pytest.mark.parametrize("C", [0.005, 0.5, 20, 500])
def test_libsvm_and_polishing_alone_reach_the_optimum(C, monkeypatch, capfd):
    monkeypatch.delattr(libsvm, "solve_svm")
    X, y = dataset("moons")
    optimum, _, _ = oracle.svm(oracle.rows(Kernel("rbf")(X, X)), y, C)
    assert solve(X, y, C).objective == approx(optimum, rel=1e-6)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("data", ["moons", "rings", "overlapping", "imbalanced"])
@pytest.mark.parametrize("gamma", [0.1, 1, 30])
def test_both_solvers_find_the_same_support_vectors_and_the_same_model(data, gamma):
    X, y = dataset(data)
    Z = Kernel("rbf", gamma).rows(X)
    for C in np.logspace(-3, 5, 9):
        quick = solve(X, y, C, gamma)
        expected = solve_svm(Z, y, C)
        assert np.array_equal(quick.alpha == 0, expected.alpha == 0)
        assert np.array_equal(quick.alpha == C, expected.alpha == C)
        assert Z @ quick.w + quick.b == approx(Z @ expected.w + expected.b, abs=1e-8)


def test_the_solution_is_exact_even_if_libsvm_stops_far_from_it(monkeypatch, capfd):
    monkeypatch.setattr(libsvm, "STEPS_PER_ROW", 0)
    assert solve(*dataset("moons"), C=100).gap < 1e-9
    assert capfd.readouterr() == ("", "")


def test_identical_points_share_their_alpha_equally():
    X = np.array([[0.0, 0], [0, 0], [1, 0]])
    total = 1 / (1 - np.exp(-1))  # the α of two single points, from ys = α(1 − K₁₂) = 1
    assert solve(X, np.array([1.0, 1, -1]), C=100).alpha == approx([total / 2, total / 2, total])
