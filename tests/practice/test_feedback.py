import numpy as np
import pytest

from lecture_lib import Exercise, Quiz, Right, Wrong


def hinge(ys):
    return np.maximum(1 - ys, 0)


@pytest.fixture
def exercise():
    cases = [(np.array([0.5]),), (np.array([2.0, -1.0]),), (np.arange(-3.0, 4),)]
    return Exercise(hinge, lambda rng: cases, ["One.", "Two."], {"Stop at 0.": lambda ys: 1 - ys})


def stub(ys):
    """To do."""


def no_return(ys):
    np.maximum(1 - ys, 0)


def in_place(ys):
    ys *= -1
    return np.maximum(1 + ys, 0)


@pytest.mark.parametrize(
    "attempt, told",
    [
        (stub, "Not attempted yet"),
        (lambda ys: ..., "Not attempted yet"),
        (no_return, "`return`"),
        (in_place, "changed its argument `ys`"),
        (lambda ys: 1 - ys, "Stop at 0."),
        (lambda ys: max(1 - ys, 0), "ValueError"),
        (lambda ys: hinge(ys).sum(), "gives one number, and it should give an array of shape (1,)"),
        (lambda ys: ys * np.nan, "NaN"),
        (lambda ys: ys / 0, "infinite"),
        (lambda ys: "<b>", "returned a `str`"),
        (lambda y, s: 0, "`hinge(ys)`"),
        (np.ones(2), "no parentheses"),
        (lambda ys: abs(1 - ys), "ys = [2, -1]\nexpected: [0, 2]\nyours:    [1, 2]"),
    ],
)
def test_what_a_student_is_told(exercise, attempt, told):
    feedback = exercise.check(attempt)
    assert not feedback.passed and told in repr(feedback)


def test_any_correct_way_passes(exercise):
    assert exercise.check(lambda values: [max(0, 1 - v) for v in values]).passed


def test_hints_come_one_at_a_time_and_the_solution_only_on_request(exercise):
    assert [exercise.hint().message for _ in range(2)] == ["Hint 1 of 2. One.", "Hint 2 of 2. Two."]
    assert "maximum" not in exercise.hint().message
    assert "def hinge(ys):\n    return np.maximum" in exercise.solution().data


def test_a_quiz_keeps_text_as_text():
    html = Quiz("Is $a<b$?", Right("<script>", "`x & y`"), Wrong("No", "Why"))._repr_html_()
    assert "$a&lt;b$" in html and "<script>" not in html and "<code>x &amp; y</code>" in html
    with pytest.raises(ValueError, match="exactly one"):
        Quiz("?", Wrong("a", "b"), Wrong("c", "d"))
