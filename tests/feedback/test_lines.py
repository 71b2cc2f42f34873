"""The feedback names the line of an error, and each line in which a `...` is left."""

import pytest

from lecture_lib.practice import regularization as practice
from tests.cells import Notebook

GRADIENT = """def gradient(w, b, X, y, lam, slope):
    s = {}
    d = {}
    return {}, {}"""
FILLED = ["X @ w + b", "y * slope(y * s)", "(2 * lam * w + d @ X) / len(y)", "np.mean(d)"]


@pytest.fixture
def notebook():
    return Notebook(practice=practice)


def test_an_error_is_shown_with_its_line_and_is_not_taken_for_a_usual_mistake(notebook):
    feedback = notebook.answer("hinge_slope", "def hinge_slope(ys):\n    return np.where(ys < 1, -1)")
    assert feedback.message == "Your function raised an error in line 2."
    assert "ValueError: either both or neither" in feedback.detail
    assert feedback.detail.endswith("line 2:   return np.where(ys < 1, -1)")


def test_a_vector_in_a_condition_is_explained(notebook):
    feedback = notebook.answer("hinge_slope", "def hinge_slope(ys):\n    return -1 if ys < 1 else 0")
    assert "in line 2." in feedback.message and "Python's `if`" in feedback.message


@pytest.mark.parametrize("decorator", ["", "@np.vectorize"])
def test_an_error_in_a_helper_is_shown_with_the_helpers_line(notebook, decorator):
    source = f"def relu(v):\n    return v.missing\n{decorator}\ndef hinge(ys):\n    return relu(1 - ys)"
    feedback = notebook.answer("hinge", source)
    assert feedback.message == "Your function raised an error in line 2."
    assert feedback.detail.endswith("line 5:   return relu(1 - ys)\nline 2:   return v.missing")


def test_the_lines_of_another_cell_are_not_given_as_lines_of_this_cell(notebook):
    notebook.run("\n\n\ndef relu(v):\n    return v.missing")
    feedback = notebook.answer("hinge", "def hinge(ys):\n    return relu(1 - ys)")
    assert "in line 2. The error arose inside `relu`." in feedback.message
    assert feedback.detail.endswith("in relu, in another cell: return v.missing")

    feedback = notebook.feedback("practice.hinge.use(relu)")
    assert "line 5 of the cell that defines `relu`" in feedback.message


def test_an_error_in_the_library_is_shown_at_the_line_that_calls_it(notebook):
    source = "from lecture_lib.learner import score\ndef hinge(ys):\n    return score(ys, 0, None)"
    assert "in line 3." in notebook.answer("hinge", source).message


def test_an_imported_function_has_no_line_in_the_cell(notebook):
    feedback = notebook.answer("hinge", "from json import loads as hinge")
    assert feedback.message == "Your function raised an error."
    assert "TypeError" in feedback.detail and "at:       raise" in feedback.detail


def test_an_endless_recursion_gets_short_feedback(notebook):
    feedback = notebook.answer("hinge", "def hinge(ys):\n    return hinge(ys)")
    assert "RecursionError" in feedback.detail and len(repr(feedback)) < 400


@pytest.mark.parametrize(
    "gaps, told",
    [
        ([0], "One `...` is left, in line 2."),
        ([1], "One `...` is left, in line 3."),
        ([3], "One `...` is left, in line 4."),
        ([2, 3], "Several `...` are left, in line 4."),
        ([1, 2, 3], "Several `...` are left, in lines 3 and 4."),
        ([0, 1, 2, 3], "Not attempted yet."),
    ],
)
def test_the_gaps_that_are_left_are_named(notebook, gaps, told):
    source = GRADIENT.format(*("..." if k in gaps else code for k, code in enumerate(FILLED)))
    feedback = notebook.answer("gradient", source)
    assert not feedback.passed and feedback.message.startswith(told)


@pytest.mark.parametrize(
    "source, told",
    [
        ("def relu(v):\n    return ...\ndef hinge(ys):\n    return relu(1 - ys)", "left, in line 2."),
        ("def hinge(ys):\n    if ...:\n        return ys\n    return np.fmax(1 - ys, 0)", "left, in line 2."),
        ("def hinge(ys):\n    return 1 - ys[...]", "Your losses are negative"),
        ("def unused(): ...\ndef hinge(ys):\n    return 1 - ys", "Your losses are negative"),
        ("def hinge(ys):\n    unused = ...\n    return np.fmax(1 - ys, 0)", "is correct"),
    ],
)
def test_only_a_gap_in_the_function_or_in_its_helpers_counts(notebook, source, told):
    assert told in notebook.answer("hinge", source).message
