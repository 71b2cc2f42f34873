"""A verdict is about the function that the student has written, and never about one that was left over."""

import subprocess
import sys

import numpy as np
import pytest

from lecture_lib import learner
from lecture_lib.practice import regularization as practice
from tests.cells import Notebook

RIGHT = "def hinge(ys):\n    return np.clip(1 - ys, 0, None)"
STUB = "def hinge(ys):\n    return ..."
LAST_LINE = "hinge = practice.hinge.use(hinge)"


@pytest.fixture
def notebook():
    return Notebook(practice=practice)


@pytest.mark.parametrize("earlier", [STUB, RIGHT])
@pytest.mark.parametrize(
    "misspelt",
    [
        "def hinge_loss(ys): return 42",
        "def hinge_loss(): return 42\nhinge_loss()",
        "hinge_loss = lambda ys: 42",
        "from numpy import abs as hinge_loss",
        "def hinge_loss(ys):\n    hinge = 42\n    return hinge",
    ],
)
def test_a_misspelt_name_does_not_pass(notebook, earlier, misspelt):
    notebook.answer("hinge", earlier)
    for _ in range(2):
        feedback = notebook.answer("hinge", misspelt)
        assert not feedback.passed
        assert "defines `hinge_loss`, but it checks `hinge`" in feedback.message
        assert notebook.names["hinge"] is learner.hinge


@pytest.mark.parametrize(
    "line", ["result = practice.hinge.check(hinge)", "result = practice.hinge.check(function=hinge)"]
)
def test_check_also_asks_about_the_name(notebook, line):
    notebook.run(f"{RIGHT}\n{line}")
    assert notebook.names["result"].passed
    notebook.run(f"def hinge_loss(ys): return 42\n{line}")
    assert not notebook.names["result"].passed
    assert "misspelt" in notebook.names["result"].message


def test_a_definition_below_the_check_does_not_pass_on_the_second_run(notebook):
    notebook.run(RIGHT)
    feedback = notebook.feedback(f"{LAST_LINE}\ndef hinge(ys): return 42")
    assert not feedback.passed and "below the line" in feedback.message


@pytest.mark.parametrize(
    "source",
    [
        "",
        "from lecture_lib.learner import hinge",
        "import lecture_lib.learner\nhinge = lecture_lib.learner.hinge",
        "import lecture_lib.learner\ndef hinge(ys): return lecture_lib.learner.hinge(ys)",
        "def hinge(ys): return practice.hinge.worked(ys)",
        "from functools import partial\nhinge = partial(hinge)",
        "old = hinge\ndef helper(ys): return old(ys)\nhinge = lambda ys: helper(ys)",
    ],
)
def test_the_worked_solution_is_never_called_the_students(notebook, source):
    notebook.answer("hinge", STUB)
    feedback = notebook.answer("hinge", source)
    assert not feedback.passed and "the worked solution" in feedback.message


@pytest.mark.parametrize(
    "source",
    [
        RIGHT,
        practice.hinge.solution().data.strip("`").removeprefix("python"),
        "hinge = lambda values: np.fmax(1 - values, 0)",
        "from functools import partial\nhinge = partial(lambda low, ys: np.fmax(1 - ys, low), 0)",
        f"def logged(f): return lambda *values: f(*values)\n@logged\n{RIGHT}",
        "class Loss:\n    def __call__(self, ys): return np.fmax(1 - ys, 0)\nhinge = Loss()",
        f"def draft(ys): return 42\n{RIGHT}",
        f"if True:\n    {RIGHT.replace('    ', '        ')}",
    ],
)
def test_any_own_function_passes_on_every_run(notebook, source):
    notebook.answer("hinge", STUB)
    for _ in range(2):
        assert notebook.answer("hinge", source).message == "Your function is correct on all 3 inputs."
        assert list(notebook.names["hinge"](ys=np.array([3.0, -1.0]))) == [0, 2]


@pytest.mark.parametrize("above", ["", "def relu(v): return np.fmax(v, 0)", "from numpy import sign\nn = 3"])
def test_a_function_from_an_earlier_cell_passes_and_the_verdict_says_where_it_is_from(notebook, above):
    notebook.run("def relu(v): return v.clip(0)\ndef hinge(values): return relu(1 - values)")
    for _ in range(2):
        feedback = notebook.answer("hinge", above)
        assert feedback.passed and "This cell does not define `hinge`" in feedback.message


def test_one_cell_can_check_its_own_function_and_an_earlier_one(notebook):
    notebook.run(RIGHT)
    slope = "def slope(ys): return -1.0 * (ys < 1)\npractice.hinge_slope.check(slope)"
    assert notebook.answer("hinge", slope).passed


def test_ipython_gives_the_same_verdicts_and_the_lines_of_the_cell(tmp_path):
    cells = [
        "import numpy as np\nfrom lecture_lib.practice import regularization as practice",
        f"{RIGHT}\n{LAST_LINE}",
        f"%config Completer.greedy = False\ndef hinge_loss(ys): return 42\n{LAST_LINE}",
        f"# A comment\n\ndef hinge(ys):\n    return ys.missing\n{LAST_LINE}",
    ]
    program = f"for cell in {cells!r}: get_ipython().run_cell(cell)"
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", program]
    shown = subprocess.check_output(command, text=True)
    assert shown.count("is correct") == 1
    assert "Is the name misspelt?" in shown and "raised an error in line 4." in shown
