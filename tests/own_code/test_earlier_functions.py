"""A later lesson gets the student's own functions, and calls them theirs only if they are."""

import os
import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import nbformat
import numpy as np
import pytest
from IPython.core import interactiveshell
from nbformat.v4 import new_code_cell
from pytest import approx

from lecture_lib import dataset, learner, whose
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.own_code import finding, stores
from lecture_lib.own_code.tasks import TASKS
from tests.cells import Notebook
from tests.notebooks.test_other_answers import ANSWERS, task_of

FIRST = "01_regularization.ipynb"
HINGE = "def hinge(ys):\n    return np.clip(1 - ys, 0, None)"
GRADIENT = """def derivatives(s, y, slope):
    return y * slope(y * s)

def gradient(w, b, X, y, lam, slope):
    print("my gradient")
    d = derivatives(X @ w + b, y, slope)
    return (2 * lam * w + X.T @ d) / len(y), d.mean()"""
TRAIN = """def train(X, y, lam, slope, steps=2000):
    w, b = np.zeros(X.shape[1]), 0.0
    for k in range(steps):
        step = gradient(w, b, X, y, lam, slope)  # my comment
        w, b = w - 2 / (1 + k / 200) * step[0], b - 2 / (1 + k / 200) * step[1]
    return w, b"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(stores, "_store", stores.Folder())
    return tmp_path


def save(file=FIRST, lesson=FIRST, above="", below="", **answers):
    notebook = nbformat.read(ORIGINALS / lesson, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code" and (name := task_of(cell)) in answers:
            cell.source = f"{answers[name]}\n\n\n{name} = practice.{name}.use({name})"
    notebook.cells = [new_code_cell(above), *notebook.cells, new_code_cell(below)]
    nbformat.write(notebook, file)


def ask(*names, lesson=None):
    """The lesson's names, and the HTML of what it says."""
    lesson = lesson or Notebook()
    call = f"{', '.join(names)} = earlier_functions({', '.join(map(repr, names))})"
    shown = lesson.feedback(f"from lecture_lib import earlier_functions\n{call}")
    return lesson.names, shown._repr_html_()


def test_the_list_of_tasks_is_that_of_the_notebooks():
    found = []
    for path in sorted(ORIGINALS.glob("0[0-8]_*.ipynb")):
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "markdown" and (heading := re.match(r"#+ (Task .*)", cell.source)):
                title = heading[1]
            elif cell.cell_type == "code" and task_of(cell):
                found.append((task_of(cell), path.stem, title))
    assert found == [(task.name, task.notebook, task.heading) for task in TASKS.values()]
    assert all(task.exercise.worked is task.worked for task in TASKS.values())


def test_an_open_task_gives_the_worked_solution_and_a_link():
    save(hinge=HINGE)
    names, said = ask("hinge", "train")
    assert names["train"] is learner.train and whose(names["train"], "loop") == "the worked loop"
    assert whose(names["hinge"], "loss") == "your loss"
    own, worked, _ = re.findall(r"<div style=\"margin.*?</div>", said)
    assert "your own" in own and "<code>hinge" in own and "<code>train" not in own
    assert "worked solution" in worked and f'href="{FIRST}#{TASKS["train"].anchor}"' in worked


def test_the_loop_calls_the_students_gradient_and_nothing_else_of_the_notebook_runs(capsys):
    save(gradient=GRADIENT + "\n\nopen('ran', 'w')\nprint('a test of mine')", train=TRAIN)
    names, said = ask("train")
    assert capsys.readouterr().out == "" and not os.path.exists("ran")
    assert "<code>gradient" in said and "worked" not in said and "gradient" not in names
    X, y = dataset("clouds")
    w, _ = names["train"](X, y, 1, learner.hinge_slope, steps=3)
    assert capsys.readouterr().out == "my gradient\n" * 3
    assert w == approx(learner.train(X, y, 1, learner.hinge_slope, 3)[0])


def test_a_solved_loop_uses_the_worked_gradient_if_the_students_is_wrong():
    save(gradient=GRADIENT.replace("2 * lam", "lam"), train=TRAIN)
    names, said = ask("train")
    assert whose(names["train"], "loop") == "your loop"
    assert re.search(r"does not pass its check.*?<code>gradient", said)


def test_a_gradient_that_only_a_wrong_loop_calls_is_not_said_to_be_used():
    save(gradient=GRADIENT, train=TRAIN.replace("w - 2", "w + 2"))
    assert "<code>gradient" not in ask("train")[1]


@pytest.mark.parametrize("version", range(3))
def test_every_other_right_answer_is_carried(version):
    for lesson in {f"{task.notebook}.ipynb" for task in TASKS.values()}:
        save(lesson, lesson, **{name: ANSWERS[name][version] for name in TASKS})
    names, said = ask(*TASKS)
    assert [name for name in TASKS if whose(names[name], "") != "your "] == [] and "worked" not in said


@pytest.mark.parametrize(
    ("code", "other_cells"),
    [
        ("def hinge(ys):\n    return ramp(ONE - ys)", {"above": "ONE = 1\nramp = lambda v: v * (v > 0)"}),
        ("def hinge(ys):\n    return maximum(1 - ys, 0)", {"below": "%time 1\nfrom numpy import maximum"}),
        ("%%time\n" + HINGE, {"above": "this is no Python", "below": "def hinge(ys):\n    return ys**2"}),
        ("def hinge(ys):\n    return max(1.0 - ys, 0.0)\n\nhinge = np.vectorize(hinge)", {}),
        ("P = {}\nP['a'] = 2\nP.update(b=1)\nhinge = lambda ys: np.maximum(P['a'] - P['b'] - ys, 0)", {}),
        (HINGE.replace("hinge", "mine") + "\nhinge = practice.hinge.use(mine)", {}),
        ("def hinge(ys):\n    return ...", {"below": HINGE}),
    ],
)
def test_a_solution_is_found_in_an_untidy_notebook(code, other_cells):
    save(hinge=code, **other_cells)
    hinge = ask("hinge")[0]["hinge"]
    assert whose(hinge, "loss") == "your loss" and hinge(np.array([-1.0, 3])).tolist() == [2, 0]


@pytest.mark.parametrize(
    "code",
    [
        "def hinge(ys):\n    return 1 - ys",
        "def hinge(ys):\n    while True:\n        pass",
        "def hinge(ys):\n    raise SystemExit",
        "hinge = 1 / 0",
        HINGE + ")",
        "from lecture_lib.learner import hinge",
        "from lecture_lib import learner\ndef hinge(ys):\n    return learner.hinge(ys)",
    ],
)
def test_code_that_does_not_pass_is_not_used(code, monkeypatch):
    monkeypatch.setattr(finding, "SECONDS", 0.3)
    save(hinge=code)
    names, said = ask("hinge")
    assert names["hinge"] is learner.hinge and "does not pass" in said


def test_the_wait_for_an_import_does_not_count(folder, monkeypatch):
    monkeypatch.setattr(finding, "SECONDS", 1)
    monkeypatch.syspath_prepend(folder)
    (folder / "slow_to_load.py").write_text("import time\ntime.sleep(1.1)")
    save(hinge=HINGE.replace("\n", "\n    import slow_to_load\n"))
    assert ask("hinge")[0]["hinge"] is not learner.hinge


def test_a_copy_with_the_solution_is_found_beside_a_new_version_and_a_damaged_one(folder):
    save("01_regularization (mine).ipynb", hinge=HINGE)
    save()
    (folder / "01_regularization-Copy1.ipynb").write_text("{")
    assert 'href="01_regularization%20%28mine%29.ipynb#' in ask("hinge")[1]


def test_running_the_cell_again_follows_the_saved_notebook():
    lesson = Notebook()
    for code, expected in [(HINGE, "your "), (HINGE.replace("1 -", "2 -"), "the worked "), (HINGE, "your ")]:
        save(hinge=code)
        assert whose(ask("hinge", lesson=lesson)[0]["hinge"], "") == expected


def test_without_the_earlier_notebook_a_pasted_function_is_checked_and_used():
    lesson = Notebook()
    assert "paste your functions" in ask("hinge", lesson=lesson)[1]
    lesson.run(HINGE.replace("1 -", "2 -"))
    assert "does not pass" in ask("hinge", lesson=lesson)[1]
    lesson.run(HINGE)
    for _ in range(2):
        assert "your own solution" in ask("hinge", lesson=lesson)[1]


def test_the_commands_use_the_worked_solutions():
    from svm_lecture.extensions import worked

    save(hinge=HINGE)
    worked.load_ipython_extension(None)
    assert ask("hinge")[0]["hinge"] is learner.hinge


def test_a_wrong_name_lists_the_tasks():
    with pytest.raises(ValueError, match="'hnige'.*hinge_slope"):
        ask("hnige")


def one_page(lesson, *names):
    lesson.run(f"from lecture_lib import code_on_one_page\npage = code_on_one_page(*{names})")
    html = lesson.names["page"]._repr_html_()
    return html, b64decode(re.search(r"base64,(.*?)\"", html)[1]).decode()


def test_the_file_has_the_students_code_and_runs_with_only_numpy(folder):
    save(gradient=GRADIENT, train=TRAIN)
    lesson = Notebook()
    lesson.run("import math\nSHIFT = np.array([1.0])\ndef derivatives(s):\n    return math.e**-s")
    lesson.run("def theta(s):\n    return 1 / (SHIFT + derivatives(s))\nprint('a test of mine')")
    html, text = one_page(lesson, "theta", "platt")
    assert "You wrote 3 of these 5 functions" in html and "only NumPy" in html
    assert "# my comment" in text and "a test of mine" not in text and "lecture_lib" not in text
    assert "# Your solution of Task 5 of lesson 01\ndef train" in text
    assert "# The worked solution of Task 2 of lesson 03\ndef platt" in text

    (folder / "my_models.py").write_text(text)
    use = "from my_models import *\n"
    use += "print(*theta(np.zeros(1)), *platt(np.arange(4.0), np.array([-1, 1, -1, 1])))"
    printed = subprocess.run([sys.executable, "-c", use], capture_output=True, text=True, check=True).stdout
    expected = [0.5, *learner.platt(np.arange(4.0), np.array([-1, 1, -1, 1]))]
    assert list(map(float, printed.splitlines()[-1].split())) == approx(expected)


@pytest.mark.parametrize("version", [None, 0, 1, 2])
def test_the_file_of_all_tasks_passes_every_check(version):
    for lesson in {f"{task.notebook}.ipynb" for task in TASKS.values()} if version is not None else ():
        save(lesson, lesson, **{name: ANSWERS[name][version] for name in TASKS})
    html, text = one_page(Notebook(), *TASKS)
    assert ("All of this code is yours" in html) == (version is not None)
    file = Notebook()
    del file.names["np"]
    file.run(text)
    assert [name for name, task in TASKS.items() if not task.exercise.accepted(file.names[name])] == []


def test_the_file_keeps_texts_and_builtins_and_has_an_equal_helper_once():
    log = "def log():\n    with open('log', 'a') as file:\n        file.write(word())\n"
    cell = "from {} import exp\n{}def word():\n    return 'word {}, '\n"
    cell += "def {}(s):\n    log()\n    return exp(s)"
    lesson = Notebook(open=interactiveshell._modified_open)
    functions = {}
    for name, package, word in ("theta", "numpy", 1), ("logistic", "numpy", 1), ("log_odds", "math", 2):
        lesson.names = lesson.names.copy()
        lesson.run(cell.format(package, log, word, name))
        functions[name] = lesson.names[name]
    text = one_page(Notebook(**functions), *functions)[1]
    assert text.count("def log(") == 1 and text.count("def word") == 2

    names = {}
    exec(text, names)
    assert names["logistic"](np.zeros(2)).tolist() == [1, 1] and type(names["log_odds"](0)) is float
    assert Path("log").read_text() == "word 1, word 2, "
