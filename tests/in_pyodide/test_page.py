"""How a lesson page runs its cells and its tasks."""

import json
from textwrap import indent

import pytest

from svm_lecture.site.tasks import split_task
from tests.in_pyodide.native import NativeLesson

SETUP = """import numpy as np
from lecture_lib.practice import regularization as practice
X = np.array([1.0, 2.0])"""
TASK = split_task("def hinge(ys):\n    return ...\n\n\nhinge = practice.hinge.use(hinge)")
SOLVED = "def hinge(ys):\n    return np.clip(1 - ys, 0, None)"
USES = "print(hinge.__module__, hinge(X - 1), X)"


@pytest.fixture(scope="module")
def process():
    lesson = NativeLesson()
    yield lesson
    lesson.close()


@pytest.fixture
def run(process):
    def run(cell, source, task=None):
        """What the cell shows, as one text. `run.result` has its error and its verdict."""
        run.result = process("run", cell, source, task)
        run.outputs = process("show", cell)
        return "".join(each.get("printed") or each.get("error") or str(each) for each in run.outputs).strip()

    run(0, SETUP)
    return run


@pytest.mark.parametrize(
    ("first", "change", "shown", "expected"),
    [
        ("", "X *= 10", "X", "[1. 2.]"),
        ("", "X[:] = 0; del X", "X", "[1. 2.]"),
        ("d = {'a': [X]}", "d['a'][0] += 1; d['b'] = 2", "d, X", "{'a': [array([1., 2.])]} [1. 2.]"),
        ("a = b = []", "a.append(1)", "a, a is b", "[] True"),
        ("class A: pass\na = A(); a.n = 1", "a.n = 2", "a.n, isinstance(a, A)", "1 True"),
        ("rng = np.random.default_rng(0)", "rng.random()", "round(rng.random(), 3)", "0.637"),
        ("np.random.seed(0)", "np.random.rand()", "round(np.random.rand(), 3)", "0.549"),
        ("steps = (k for k in range(9))", "next(steps)", "next(steps)", "0"),
        ("_ = 5", "_ = 6", "_", "5"),
        ("", "new = 1", "'new' in dir()", "False"),
    ],
)
def test_a_cell_that_runs_again_starts_from_the_same_values(run, first, change, shown, expected):
    run(1, first)
    for _ in range(2):
        assert not run(2, f"{change};")
        assert run(2, f"print({shown})") == expected


def test_a_change_in_place_reaches_the_cells_below_only_once(run):
    for _ in range(2):
        run(1, "X *= 10")
        assert run(2, "print(X)") == "[10. 20.]"


def test_a_wrong_slope_gets_its_message_and_its_picture(run):
    slope = split_task("def slope(ys):\n    return ...\n\n\nslope = practice.hinge_slope.use(slope)")
    shown = run(1, "def slope(ys):\n    return 1.0 * (ys < 1)", slope.task)
    assert "The sign is wrong" in shown and "finite differences" in shown
    assert run.result == {"error": "", "passed": False}


def test_the_editor_of_a_task_holds_only_the_function():
    assert TASK.code == "def hinge(ys):\n    return ..."
    assert TASK.task["checks"] == ["hinge = practice.hinge.use(hinge)"]
    assert split_task("style = 'bmh'\nplt.style.use(style)").task is None


@pytest.mark.parametrize(
    "code",
    [
        SOLVED,
        f"{SOLVED}\n\nhinge=practice.hinge.use( hinge )  # pasted from the notebook",
        f"X = 'mine'\nnp = __import__('numpy')\n{SOLVED}",
        f"X *= 10\n{SOLVED}",
        indent(f"{SOLVED}\nhinge = practice.hinge.use(hinge)", "   "),
        SOLVED.replace(" ", "\N{NO-BREAK SPACE}"),
        f"{SOLVED}\ndef slope(ys):\n    return -1.0 * (ys < 1)\nslope = practice.hinge_slope.use(slope)",
        f"practice.hinge.hint()\n{SOLVED}",
        f"{SOLVED.replace('hinge', 'helper')}\n\ndef hinge(ys):\n    X[:] = 7\n    return helper(ys)",
    ],
)
def test_a_task_is_checked_once_and_changes_only_its_own_function(run, code):
    assert run(1, code, TASK.task).count("Your function is correct") == 1
    assert run.result == {"error": "", "passed": True}
    assert run(2, USES) == "__main__ [1. 0.] [1. 2.]"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def hinge_loss(ys):\n    return 42", "no function with the name hinge"),
        ("def hinge(ys):\n    return helper(ys)", "copy its definition into this one"),
        ("", "no function with the name hinge"),
        ("def hinge(ys):", "IndentationError in line 1"),
        (f"{SOLVED}\n1 / 0", "ZeroDivisionError in line 3"),
        (f"{SOLVED}\nhinge = practice.hinge.use(hinge)\ndef hinge(ys):\n    return ys", "expected:"),
    ],
)
def test_wrong_code_does_not_pass_after_a_right_answer(run, code, message):
    run(1, SOLVED, TASK.task)
    assert message in run(1, code, TASK.task)
    assert not run.result["passed"]
    assert run(2, USES) == "lecture_lib.learner [1. 0.] [1. 2.]"


@pytest.mark.parametrize(
    "loop",
    [
        "for _ in range(300): display('x' * 10**6)",
        "for _ in range(300): display(HTML('x' * 10**5))",
        "for _ in range(9000): display(1); print(2)",
        "for _ in range(300): print('x' * 10**6)",
    ],
)
def test_the_outputs_have_a_cap_that_hides_no_error(run, loop):
    shown = run(1, f"from IPython.display import HTML\n{loop}\n1 / 0")
    assert "not shown" in shown and shown.endswith("ZeroDivisionError in line 3: division by zero")
    assert len(run.outputs) < 210 and len(json.dumps(run.outputs)) < 6e6
    assert run(2, "print(len(str(get_ipython().history_manager.outputs)) < 1000)") == "True"


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("input()", "input() does not work here"),
        ("exit()", "Your code called exit"),
        ("import sys; sys.exit(1)", "Your code called exit"),
        ("print(1", "'(' was never closed"),
        ("np.maximum?", "Element-wise maximum"),
        ("print('\\x1b[31mred')", "red"),
    ],
)
def test_what_needs_a_terminal_gets_plain_text(run, code, sentence):
    shown = run(1, code)
    assert sentence in shown and "x1b" not in repr(shown) and "To exit" not in shown
