"""The quick solver for small problems, against cvxpy and against the interior-point method."""

import numpy as np
import pytest
from pytest import approx

from lecture_lib import dataset
from lecture_lib.models import libsvm
from lecture_lib.models.interior_point import solve_svm
from lecture_lib.models.kernels import Kernel
from tests import oracle


def solve(X, y, C, gamma=1):
    return libsvm.solve_small_svm(Kernel("rbf", gamma).rows(X), y, C)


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


def test_collinear_points_on_the_margin_are_all_support_vectors():
    X = np.array([[-1.0, 1], [0, 1], [1, 1], [-1, -1], [0, -1], [1, -1]])
    solution = libsvm.solve_small_svm(X, np.sign(X[:, 1]), C=10)
    assert solution.w == approx([0, 1])
    assert np.all(solution.alpha > 0)


def test_any_optimal_alpha_gives_the_same_model(monkeypatch):
    monkeypatch.delattr(libsvm, "solve_svm")
    X = np.array([[0.0, 3], [0, 3], [0, 1]])
    solution = libsvm.solve_small_svm(X, np.array([1.0, 1, -1]), C=10, any_alpha=True)
    assert [*solution.w, solution.b] == approx([0, 1, -2])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [0, 1e-30, 1e-3, 1, 1e4, 1e11, 1e25])
@pytest.mark.parametrize("shift", [0, 1e6])
def test_features_of_any_size_give_the_objective_of_the_interior_point_method(scale, shift):
    X, y = dataset("overlapping")
    Z = scale * X + shift
    assert libsvm.solve_small_svm(Z, y, 1).objective == approx(solve_svm(Z, y, 1).objective, rel=1e-8)
