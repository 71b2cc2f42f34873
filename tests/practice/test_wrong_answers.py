"""The inputs of each exercise must expose a wrong answer, on every path through the worked solution."""

import warnings
from collections import defaultdict
from copy import deepcopy

import numpy as np
import pytest

from lecture_lib import Exercise, learner
from lecture_lib.feedback.results import same
from lecture_lib.practice import dual, hinge_vs_logistic, smo
from tests.catalogue import all_practice
from tests.practice.mutants import mutants, path_finder
from tests.practice.random_inputs import RANDOM_INPUTS

EXERCISES = all_practice(Exercise)
pytestmark = pytest.mark.filterwarnings("ignore:SMO reached its limit")


def is_wrong_on_any(mutant, examples):
    with warnings.catch_warnings(action="ignore"):
        try:
            return not all(same(mutant(*deepcopy(case)), result) for case, result in examples)
        except Exception:
            return True


def examples_by_path(worked, cases):
    path = path_finder(worked)
    examples = defaultdict(list)
    for case in cases:
        examples[path(case)].append((case, worked(*deepcopy(case))))
    return examples


@pytest.mark.parametrize("name", EXERCISES)
def test_a_mutant_that_random_inputs_expose_fails_the_check_on_the_same_path(name):
    worked = EXERCISES[name].worked
    rng = np.random.default_rng(0)
    checked = examples_by_path(worked, EXERCISES[name].cases(rng))
    count = {learner.platt: 3, learner.train_smo: 20}.get(worked, 300)  # these two make whole training runs
    random = examples_by_path(worked, [RANDOM_INPUTS[worked.__name__](rng) for _ in range(count)])
    assert set(checked) >= set(random)

    changes = list(mutants(worked))
    survivors = [
        f"{change}, on the path {path}"
        for change, mutant in changes
        for path in random
        if not is_wrong_on_any(mutant, checked[path]) and is_wrong_on_any(mutant, random[path])
    ]
    assert len(changes) >= 10
    assert not survivors, "\n".join(survivors)


@pytest.mark.parametrize("limit, passes", [(3.5, False), (5, False), (10, False), (30, True), (750, False)])
def test_the_loss_may_be_approximated_only_where_that_is_exact_and_before_exp_overflows(limit, passes):
    def loss(s, y):
        return np.where(abs(y * s) > limit, np.maximum(-y * s, 0), np.log1p(np.exp(-y * s))) / np.log(2)

    assert hinge_vs_logistic.no_overflow.check(loss).passed == passes


@pytest.mark.parametrize("label", [1, -1])
def test_a_bias_that_ignores_the_non_support_vectors_of_one_class_fails(label):
    def intercept(K, y, alpha, C):
        kept = (alpha > 0) | (y != label)
        return dual.recover_b.worked(K[kept][:, kept], y[kept], alpha[kept], C)

    assert not dual.recover_b.check(intercept).passed


def test_the_bias_of_a_case_that_was_solved_on_paper():
    x = np.array([0.0, -3, -2])
    b = dual.recover_b.worked(np.outer(x, x), np.array([1.0, -1, -1]), np.array([0.25, 0, 0.25]), 0.25)
    assert b == 0.25


def test_a_pair_update_with_wrong_limits_for_equal_labels_and_no_curvature_fails():
    def update(a_i, a_j, y_i, y_j, slope, eta, C):
        if eta == 0 and y_i == y_j:
            new_j = C if slope > 0 else 0
            return a_i - (new_j - a_j), new_j
        return smo.platt_pair.worked(a_i, a_j, y_i, y_j, slope, eta, C)

    assert not smo.platt_pair.check(update).passed
