"""How a lesson page runs its cells and its tasks."""

import json
import re
from html import unescape
from textwrap import indent

import pytest

from svm_lecture.site.tasks import split_task
from tests.in_pyodide.native import NativeLesson

SETUP = """import numpy as np
from lecture_lib.practice import regularization as practice
X = np.array([1.0, 2.0])"""
TASK = split_task("def hinge(ys):\n    return ...\n\n\nhinge = practice.hinge.use(hinge)")
SOLVED = "def hinge(ys):\n    return np.clip(1 - ys, 0, None)"
ABOVE = "def above(v):\n    return 1 / v"
TRACE_LINE = r"^(?:line \d+|in \w+, in another cell): [^<\n]*"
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
        ("def hinge(ys):", "IndentationError"),
        (f"{SOLVED}\n1 / 0", "ZeroDivisionError"),
        (f"{SOLVED}\nhinge = hinge(X)", "Line 3 gives the name <code>hinge</code> a value"),
        (f"hinge(X)\n{SOLVED}", "name 'hinge' is not defined"),
        (f"{SOLVED}\nhinge = practice.hinge.use(hinge)\ndef hinge(ys):\n    return ys", "expected:"),
    ],
)
def test_wrong_code_does_not_pass_after_a_right_answer(run, code, message):
    run(1, SOLVED, TASK.task)
    shown = run(1, code, TASK.task)
    assert message in shown and shown.count("the rest of this page uses <b>the worked solution") == 1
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
    assert "not shown" in shown and shown.endswith("ZeroDivisionError: division by zero")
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


def place(outputs):
    """The marked line, and the lines of the traceback that the student sees."""
    (output,) = (each for each in outputs if "line" in each)
    text = "\n".join(output["trace"]) if "trace" in output else unescape(output["forms"]["text/html"])
    return output["line"], [" ".join(line.split()) for line in re.findall(TRACE_LINE, text, re.MULTILINE)]


@pytest.mark.parametrize(
    ("code", "line", "trace"),
    [
        ("\n  \nX[5]\nX", 3, ["line 3: X[5]"]),
        ("def f():\n    return np.ones(-1)\n\nf()", 2, ["line 4: f()", "line 2: return np.ones(-1)"]),
        ("x = 1\nabove(0)", 2, ["line 2: above(0)", "in above, in another cell: return 1 / v"]),
        ("def f():\n    f()\nf()", 2, ["line 3: f()", "line 2: f()"]),
        ("\nx = 1\ny = (x", 3, ["line 3: y = (x"]),
        ("x = 1\nreturn x", 2, ["line 2: return x"]),
        ("x = 1\neval('1 +')", 2, ["line 2: eval('1 +')"]),
    ],
)
@pytest.mark.parametrize("task", [None, TASK.task], ids=["cell", "task"])
def test_an_error_has_the_students_lines_and_marks_the_last_one_of_its_cell(run, code, line, trace, task):
    run(1, ABOVE)
    run(2, code, task)
    assert place(run.outputs) == (line, trace)


@pytest.mark.parametrize(
    ("code", "line", "trace"),
    [
        ("\ndef hinge(ys):\n    return ys.x", 3, ["line 3: return ys.x"]),
        ("def g(v):\n    v.x\ndef hinge(ys):\n    return g(ys)", 2, ["line 4: return g(ys)", "line 2: v.x"]),
        ("def hinge(ys):\n    above(0)", 2, ["line 2: above(0)", "in above, in another cell: return 1 / v"]),
        ("hinge = lambda ys: ys", 0, []),
        (f"{SOLVED}\nfor hinge in X: pass", 3, []),
        (f"{SOLVED}\ndel practice", 0, []),  # the error is in the check, which the student cannot see
    ],
)
def test_a_check_marks_the_line_that_fails(run, code, line, trace):
    run(1, ABOVE)
    run(2, code, TASK.task)
    assert place(run.outputs) == (line, trace)


def test_a_check_marks_no_line_of_another_cell(run):
    run(1, "def other(ys):\n    return ys.x")
    assert "of the cell that defines" in run(2, "x = 1\nhinge = other", TASK.task)
    assert place(run.outputs)[0] == 0


@pytest.fixture
def scratch(process):
    def scratch(source, cell, task_source="", task=None):
        process("scratch", source, cell, task_source, task)
        return process("show", -1)

    return scratch


def test_the_scratch_cell_has_the_values_of_its_place_and_a_function_that_is_wrong(run, scratch):
    wrong = "print('not shown')\ndef hinge(ys):\n    return -ys\nhinge = practice.hinge.use(hinge)"
    run(1, SOLVED, TASK.task)
    run(2, "X = X * 10")
    assert scratch("print(hinge(X))", 1, wrong, TASK.task) == [{"printed": "[-1. -2.]\n"}]
    assert scratch("print(hinge(-X), hinge.__module__)", 3) == [{"printed": "[11. 21.] __main__\n"}]
    note, printed = scratch("print(X)", 1, "def hinge(", TASK.task)
    assert "has an error" in note["note"] and printed == {"printed": "[1. 2.]\n"}
    trace = ["line 2: hinge('a')", "in hinge, in another cell: return -ys"]
    assert place(scratch("\nhinge('a')", 1, wrong, TASK.task)) == (2, trace)


def test_the_scratch_cell_plots_and_changes_nothing_for_other_cells(run, scratch):
    run(1, "np.random.seed(0)\nlog = []\ndef add():\n    log.append(1)")
    changes = """import matplotlib.pyplot as plt
X *= 0; new = 1; add(); np.random.rand(); np.set_printoptions(precision=1); np.seterr(all="raise")
plt.rcParams["lines.linewidth"] = 9
plt.plot(X);"""
    assert "image/png" in scratch(changes, 2)[-1]["forms"]
    looks = """import matplotlib.pyplot as plt
print(X, "new" in dir(), log, np.random.rand(1), np.geterr()["under"], plt.plot(X)[0].get_linewidth())"""
    assert run(2, looks).startswith("[1. 2.] False [] [0.5488135] ignore 1.5")
    assert "image/png" in run.outputs[-1]["forms"]
