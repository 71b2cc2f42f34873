"""`use` always returns a function that works, and says whose it is. A prediction gives nothing away."""

import numpy as np
import pandas as pd
import pytest

from lecture_lib import Exercise
from lecture_lib.feedback.quiz import Prediction
from lecture_lib.practice import own_data
from lecture_lib.practice import regularization as practice
from tests.catalogue import all_practice


@pytest.fixture
def use(monkeypatch):
    """It returns the function that the later cells get, and the HTML that the student sees."""
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda value, **options: shown.append(value))

    def call(exercise, function):
        result = exercise.use(function)
        shown.pop()._ipython_display_()
        return result, shown.pop()["text/html"]

    return call


def test_a_correct_function_is_used(use):
    def own(ys):
        return np.clip(1 - ys, 0, None)

    result, html = use(practice.hinge, own)
    assert result is own
    assert "<b>your function</b>" in html and "Worked solution" in html and "Hint 1" not in html


@pytest.mark.parametrize(
    "attempt, clue",
    [
        (lambda ys: ..., "Not attempted yet"),
        (lambda ys: 1 - ys, "expected:"),
        (lambda ys: max(1 - ys, 0), "ValueError"),
        (lambda ys: [max(1 - value, 0) for value in ys], "need a NumPy array"),
        (lambda ys: np.maximum(1 - ys, 0).astype(object), "need ordinary floats"),
        (lambda ys: pd.Series(np.maximum(1 - ys, 0)), "you return a <code>Series</code>"),
        (lambda: 0, "hinge(ys)"),
        (3, "Pass the function itself"),
    ],
)
def test_anything_else_is_replaced_by_the_worked_solution(use, attempt, clue):
    result, html = use(practice.hinge, attempt)
    assert result is practice.hinge.worked
    assert clue in html and "<b>the worked solution</b>" in html and "Hint 1" in html
    assert "<details open" not in html


def test_a_loop_that_still_has_its_gaps_is_not_attempted(use):
    def train(X, y, lam, slope, steps=2000):
        for _ in range(steps):
            w, b = ..., ...
        return w, b

    assert "Not attempted yet" in use(practice.train, train)[1]


def test_later_cells_can_call_a_function_whose_parameters_have_other_names(use):
    def own(a, b, c, d, e, f):
        return (e * a @ a + f(d * (c @ a + b)).sum()) / len(d)

    objective, _ = use(practice.objective, own)
    assert objective(np.ones(1), 0, np.ones((1, 1)), -np.ones(1), lam=3, loss=abs) == 4


def test_a_default_value_on_which_later_cells_rely_must_stay(use):
    def power(x, p=2):
        return x**p

    exercise = Exercise(power, lambda rng: [(2, 3), (3, 2)])
    assert "<code>p=2</code>" in use(exercise, lambda x, p=3: x**p)[1]
    assert use(exercise, lambda x, p: x**p)[0](5) == 25


@pytest.mark.parametrize("name", all_practice(Prediction))
def test_a_prediction_treats_all_its_options_alike(name):
    prediction = all_practice(Prediction)[name]
    html = prediction._repr_html_()
    assert html.count("Your prediction is") == len(prediction.options) >= 3
    assert "lecture-right" not in html


@pytest.mark.parametrize(
    "function, message",
    [
        (lambda w, b, X, y, lam, loss: lam * w @ w / N, "a name that has no value"),  # noqa: F821
        (lambda w, b, X, y, lam, loss: w @ X, "shapes that do not fit"),
        (lambda w, b, X, y, lam, loss: np.sum(y * X), "shapes that do not fit"),
    ],
)
def test_a_usual_exception_is_explained(function, message):
    assert message in practice.objective.check(function).message


def test_a_decision_that_compares_the_expected_costs_is_accepted():
    def costs(g, y, c):
        positive = c * g > 1 - g
        return c * (~positive & (y > 0)) + (positive & (y < 0))

    assert own_data.costs.check(costs)
