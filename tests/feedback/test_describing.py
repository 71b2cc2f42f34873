"""A task's description names its cases in a text that only a change of the cases changes."""

import numpy as np
import pytest

from lecture_lib import Exercise
from lecture_lib.feedback.cases import rounded_text
from tests.catalogue import all_practice


def described(cases):
    return Exercise(np.negative, cases).describe()["cases"]


@pytest.mark.parametrize("number", [0.0, 0.03125, 0.12345, 1234.5, -2.0])
def test_rounding_errors_do_not_change_the_text(number):
    assert rounded_text(np.array([number - 1e-9])) == rounded_text(np.array([number + 1e-9]))


def test_other_cases_have_another_text():
    cases = [(1.0,), (1.01,), (1.0, 1.0), (np.ones(2),), (np.ones((2, 1)),), (np.sin,), (np.cos,), ("a",)]
    assert len({described(lambda _, case=case: [case]) for case in cases}) == len(cases)


def test_cases_that_differ_in_each_run_are_left_out():
    assert described(lambda _: [(np.random.default_rng().normal(size=9),)]) == ""


def test_the_cases_of_our_exercises_are_all_described():
    texts = {name: exercise.describe()["cases"] for name, exercise in all_practice(Exercise).items()}
    assert [name for name, text in texts.items() if not text or " at 0x" in text] == []
