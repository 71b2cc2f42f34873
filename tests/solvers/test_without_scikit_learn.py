"""What the solvers and the data sets compute for themselves agrees with scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, make_circles, make_moons
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import PolynomialFeatures

from lecture_lib import breast_cancer, dataset
from lecture_lib.solvers import Kernel, logit, theta
from lecture_lib.solvers.folds import stratified_folds
from lecture_lib.solvers.kernels import squared_distances


@pytest.mark.parametrize("seed", range(20))
def test_the_folds(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([-1.0, 1.0], rng.integers(7, 40, size=2)))
    folds = int(rng.integers(2, 8))
    theirs = list(StratifiedKFold(folds, shuffle=True, random_state=seed).split(y, y))
    for state in (seed, np.random.RandomState(seed)):
        np.testing.assert_equal(stratified_folds(y, folds, state), theirs)


@pytest.mark.parametrize("fresh, seed", [(False, None), (True, None), (False, 7)])
def test_the_moons_and_the_rings(fresh, seed):
    state = (seed or 0) + 1000 * fresh
    X, y = dataset("moons", fresh, seed)
    moons, classes = make_moons(len(y), noise=0.3, random_state=state)
    assert_array_equal(X, moons)
    assert_array_equal(y, 2 * classes - 1)
    X, y = dataset("rings", fresh, seed)
    circles, classes = make_circles(len(y), noise=0.1, factor=0.4, random_state=state)
    assert_array_equal(X, 1.5 * circles)
    assert_array_equal(y, 2 * classes - 1)


def test_the_breast_cancer_data():
    ours, theirs = breast_cancer(), load_breast_cancer()
    assert_array_equal(ours.X, theirs.data)
    assert_array_equal(ours.y > 0, theirs.target_names[theirs.target] == "malignant")
    assert ours.feature_names == list(theirs.feature_names)


def test_theta_and_its_inverse():
    s = np.array([-np.inf, -1e4, -700, -30, -1e-9, 0, 2, 40, 1e4, np.inf])
    assert_allclose(theta(s), special.expit(s), rtol=1e-14)
    p = np.array([0, 1e-300, 0.1, 0.5, 0.9, 1 - 1e-15, 1])
    assert_allclose(logit(p), special.logit(p), rtol=1e-14)


@pytest.mark.parametrize("rows, others, d", [(700, 90, 2), (3, 40_000, 1), (5, 0, 3), (0, 5, 2), (9, 8, 6)])
def test_the_distances(rows, others, d):
    rng = np.random.default_rng(0)
    A, B = 1e6 + rng.normal(size=(rows, d)), 1e6 + rng.normal(size=(others, d))
    assert_allclose(squared_distances(A, B), cdist(A, B, "sqeuclidean"), rtol=1e-14)


@pytest.mark.parametrize("d, degree", [(1, 5), (2, 1), (2, 4), (5, 3)])
def test_the_polynomial_features(d, degree):
    X = np.random.default_rng(0).normal(size=(6, d))
    Z = Kernel("poly", 0.7, degree, 2.0).phi(X)
    assert_allclose(Z @ Z.T, (0.7 * X @ X.T + 2) ** degree, atol=1e-11)
    weights = Z / PolynomialFeatures(degree).fit_transform(X)
    assert_allclose(weights, np.tile(weights[0], (6, 1)))  # the same monomials, in the same order
