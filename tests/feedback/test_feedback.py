import inspect
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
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


def raises_a_long_error(ys):
    raise ValueError("x" * 100_000)


@pytest.mark.parametrize(
    "attempt, told",
    [
        (lambda ys: sys.exit(), "called `exit`"),
        (lambda ys: [Fraction(1, 3)], "yours:    [0.3333333]"),
        (lambda ys: Fraction(1, 3), "gives one number"),
        (lambda ys: [10**400], "infinite"),
        (lambda ys: -(10**5000), "yours:    -inf"),
        (lambda ys: tuple(range(100_000)), "a tuple of 100,000 items"),
        (lambda ys: list(range(100_000)), "a list of 100,000 items"),
        (lambda ys: [np.ones(k % 3) for k in range(100_000)], "a list of 100,000 items"),
        (lambda ys: dict.fromkeys(range(100_000)), "returned a `dict`"),
        (lambda ys: np.ones((300, 300), int), "shape (300, 300)"),
        (lambda ys: "x" * 100_000, "returned a `str`"),
        (lambda ys: (1, None), "some item is not a real number"),
        (lambda ys: ys * 1j, "some item is not a real number"),
        (lambda ys: (ys, ys), "a tuple (an array of shape (1,), an array of shape (1,))"),
        (raises_a_long_error, "ValueError: xxx"),
    ],
)
def test_a_strange_result_gets_short_feedback(exercise, attempt, told):
    feedback = repr(exercise.check(attempt))
    assert told in feedback
    assert len(feedback) < 800


@pytest.mark.parametrize("number", [float, Fraction, Decimal])
def test_any_correct_way_passes(exercise, number):
    assert exercise.check(lambda values: [number(max(0, 1 - v)) for v in values]).passed


def test_a_picture_gets_arrays_and_can_name_the_arguments(exercise):
    exercise.picture = lambda function: str(2 * function(ys=np.array([0.0, 3.0])))
    assert exercise.check(lambda values: [Fraction(max(0, 1 - v)) for v in values]).picture == "[2. 0.]"


def test_hints_come_one_at_a_time_and_the_solution_only_on_request(exercise, capsys):
    for _ in range(3):
        exercise.hint()
    first, second, third = capsys.readouterr().out.splitlines()
    assert (first, second) == ("Hint 1 of 2. One.", "Hint 2 of 2. Two.")
    assert "all the hints" in third and "maximum" not in third
    assert "def hinge(ys):\n    return np.maximum" in exercise.solution().data


def test_a_hint_is_shown_once_on_any_line_of_a_cell(tmp_path):
    cell = "from lecture_lib import Exercise; e = Exercise(abs, list, ['One.', 'Two.'])\ne.hint()\ne.hint()"
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", cell]
    shown = subprocess.check_output(command, text=True)
    assert (shown.count("Hint 1 of 2. One."), shown.count("Hint 2 of 2. Two.")) == (1, 1)


CONTAINERS = {
    "array with NaN": np.array([1.0, np.nan]),
    "list with NaN": [1.0, float("nan")],
    "rows of different lengths": [np.ones(2), np.ones(3)],
    "texts and NaN": np.array(["a", np.nan], dtype=object),
    "dict": {0: np.array([np.nan, 1]), 1: "a"},
    "Series": pd.Series([1.0, np.nan]),
    "DataFrame": pd.DataFrame({0: [1.0, np.nan], 1: ["a", None]}),
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_an_argument_counts_as_changed_only_if_it_was_changed(name):
    def length(values):
        return len(values)

    def overwrites(values):
        values[0] = 7
        return len(values)

    cases = [(CONTAINERS[name],)]
    exercise = Exercise(length, lambda rng: cases)
    assert exercise.check(len).passed
    assert "changed its argument `values`" in exercise.check(overwrites).message

    def also_overwrites(values):
        values[0] = 3 + 4
        return len(values)

    assert Exercise(overwrites, lambda rng: cases).check(also_overwrites).passed


def test_an_argument_that_the_solution_changes_is_compared():
    def clip(alpha, C):
        alpha[:] = np.clip(alpha, 0, C)

    exercise = Exercise(clip, lambda rng: [(np.array([-1.0, 0.5, 3.0]), 2.0)])
    exercise.mistake("You forgot the lower bound.")(lambda alpha, C: np.putmask(alpha, alpha > C, C))

    def told(line):
        names = {"np": np}
        exec(f"def clip(alpha, C):\n    {line}", names)
        return repr(exercise.check(names["clip"]))

    assert "is correct" in told("np.clip(alpha, 0, C, out=alpha)")
    assert "wrong values in its argument `alpha`" in told("alpha[:] = 99")
    assert "expected: [0, 0.5, 2]\nyours:    [99, 99, 99]" in told("alpha[:] = 99")
    assert "must change its argument `alpha`" in told("alpha = np.clip(alpha, 0, C)")
    assert "should return nothing" in told("return np.clip(alpha, 0, C)")
    assert "lower bound" in told("alpha[alpha > C] = C")


def test_an_argument_without_comparable_values_does_not_fail_the_check():
    exercise = Exercise(lambda rng: rng.random(), lambda rng: [(rng,)])
    assert exercise.check(lambda rng: rng.uniform()).passed


@pytest.mark.parametrize(
    "worked, attempt, told",
    [
        (np.argsort, lambda v: 1.0 * v.argsort(), "must be integers"),
        (lambda v: (v.max(), v.argmax()), lambda v: (v.max(), float(v.argmax())), "must be integers"),
        (lambda v: v > 0, lambda v: np.where(v > 0, 1, 0), "must be `True` and `False`"),
        (lambda v: np.heaviside(v, 0), lambda v: v > 0, "must be numbers"),
        (lambda v: np.heaviside(v, 0), lambda v: np.where(v > 0, 1, 0), "is correct"),
        (lambda v: 2 * v, lambda v: v / 0.5, "is correct"),  # only the input makes its results integers
    ],
)
def test_the_kind_of_number_is_compared(worked, attempt, told):
    assert told in Exercise(worked, lambda rng: [(np.array([3, -1, 2]),)]).check(attempt).message


def test_a_mistake_that_raises_is_named_only_for_the_same_error(exercise):
    exercise.mistake("No `max`.")(lambda ys: np.ravel(max(1 - ys, 0)))
    assert exercise.check(lambda ys: np.array([*max(1 - ys, 0)])).message == "No `max`."
    assert "raised an error" in exercise.check(lambda ys: hinge(ys).reshape(1)).message


@pytest.mark.parametrize("result", [*CONTAINERS.values(), "support vector", {1, 2}, (0.5, "free")])
def test_a_result_need_not_consist_of_numbers(result):
    exercise = Exercise(lambda value: value, lambda rng: [(result,)])
    assert exercise.check(lambda value: value).passed
    assert not exercise.check(lambda value: "another text").passed


def power(x: Fraction, p: int = 2) -> Fraction:
    return x**p


def _recursive_power(x, /, p=2, *, one=lambda: 1):  # a comment: it follows the header
    # This comment stays too.
    return one() if p == 0 else x * _recursive_power(x, p - 1)


def power_on_one_line(x, *exponents): return x ** (*exponents, 2)[0]  # fmt: skip


@pytest.mark.parametrize("worked", [power, _recursive_power, power_on_one_line])
def test_a_pasted_solution_keeps_its_defaults_and_its_comments(worked):
    exercise = Exercise(worked, lambda rng: [(3,), (2, 3)])
    source = exercise.solution().data.strip("`").removeprefix("python")
    notebook = {}
    exec(source, notebook)
    assert exercise.check(notebook[worked.__name__.lstrip("_")]).passed
    assert source.count("#") == inspect.getsource(worked).count("#")


def test_a_function_must_accept_the_arguments_of_every_input():
    exercise = Exercise(power, lambda rng: [(3,), (2, 3)])
    assert "`power(x, p)`" in exercise.check(lambda x: x**2).message
    assert "`power(x)`" in exercise.check(lambda x, p: x**p).message


def test_a_quiz_keeps_text_as_text():
    html = Quiz("Is $a<b$?", Right("<script>", "`x & y`"), Wrong("No", "Why"))._repr_html_()
    assert "<mo>&lt;</mo>" in html and "<script>" not in html and "<code>x &amp; y</code>" in html
    with pytest.raises(ValueError, match="exactly one"):
        Quiz("?", Wrong("a", "b"), Wrong("c", "d"))
