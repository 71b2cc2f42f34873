"""What must hold of every quiz and every exercise."""

import re
from collections import Counter

import numpy as np
import pytest

from lecture_lib import Exercise, Quiz, Right, learner
from lecture_lib.practice.own_data import solutions
from tests.catalogue import all_practice
from tests.panels.test_every_panel import drive

QUIZZES, EXERCISES = all_practice(Quiz), all_practice(Exercise)


def test_neither_place_nor_length_gives_the_answer_away():
    places = Counter([type(option) for option in quiz.options].index(Right) for quiz in QUIZZES.values())
    longest = sum(quiz.answer == max((o.text for o in quiz.options), key=len) for quiz in QUIZZES.values())
    assert max(places.values()) <= 0.4 * len(QUIZZES)
    assert longest <= 0.4 * len(QUIZZES)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_as_a_student_would_paste_it(name):
    from scipy.special import expit

    notebook = vars(learner) | {"interval": solutions.interval} | {"theta": expit}
    source = EXERCISES[name].solution().data.strip("`").removeprefix("python")
    exec(source, notebook)
    feedback = EXERCISES[name].check(notebook[re.search(r"def (\w+)", source)[1]])
    assert feedback.passed, feedback
    if feedback.picture:
        drive(feedback.picture)


@pytest.mark.parametrize("name", EXERCISES)
def test_each_mistake_gets_its_own_message(name):
    exercise = EXERCISES[name]
    assert len(exercise.mistakes) >= 2 and len(exercise.hints) >= 2
    for message, mistake in exercise.mistakes.items():
        feedback = exercise.check(mistake)
        assert (feedback.passed, feedback.message) == (False, message)


@pytest.mark.filterwarnings("ignore:SMO reached its limit")
@pytest.mark.parametrize("name", EXERCISES)
def test_a_constant_never_passes(name):
    exercise = EXERCISES[name]
    results = [exercise.worked(*case) for case in exercise.cases(np.random.default_rng(0))]
    for constant in [0, 1.0, *results]:
        assert not exercise.check(lambda *args, constant=constant: constant).passed
