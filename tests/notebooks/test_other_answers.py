"""A right answer that differs from ours passes, and the rest of its lesson then works as with ours."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest
from pytest import approx
from sklearn.svm import SVC

from lecture_lib import Panel, dataset, learner, smo
from tests.catalogue import cells_of
from tests.cells import Notebook

ANSWERS = defaultdict(list)
for text in Path(__file__).with_name("other_answers.txt").read_text(encoding="utf-8").split("\n--- ")[1:]:
    task, _, answer = text.partition("\n")
    ANSWERS[task].append(answer)


def task_of(cell):
    return re.match(r"def (\w+)", cell.source)[1] if "task" in cell.metadata.get("tags", []) else None


def uses_a_task(cell, tasks):
    return any(isinstance(node, ast.Name) and node.id in tasks for node in ast.walk(ast.parse(cell.source)))


def comparable(text):
    """Without the signs of zeros, and without the words that say whose function ran."""
    unsigned = re.sub(r"-(0\.0*)(?!\d)", r" \1", text)
    return unsigned.replace("the worked", "your").split()


@pytest.mark.parametrize("version", range(3))
@pytest.mark.parametrize("number", [f"0{n}" for n in range(10)])
def test_the_lesson_prints_its_saved_results_and_draws_its_panels(number, version, capsys):
    cells = [cell for cell in cells_of(number) if cell.cell_type == "code"]
    tasks = set(filter(None, map(task_of, cells)))
    last = max(k for k, cell in enumerate(cells) if uses_a_task(cell, tasks))
    notebook = Notebook()
    for cell in cells[: last + 1]:
        *statements, end = cell.source.splitlines()
        if name := task_of(cell):
            feedback = notebook.answer(name, ANSWERS[name][version])
            assert feedback.passed, (name, feedback)
        elif end.startswith("panels.") and uses_a_task(cell, tasks):
            notebook.run("\n".join([*statements, f"panel = {end}"]))
            assert isinstance(notebook.names["panel"], Panel)
            assert notebook.names["panel"].render().picture  # an error in the panel raises
        elif statements or not end.startswith("panels."):
            notebook.run(cell.source)
            saved = "".join(output.text for output in cell.outputs if output.get("name") == "stdout")
            printed = capsys.readouterr().out
            if saved:  # without Jupyter, a widget is printed too
                assert comparable(printed) == comparable(saved)


def smo_lesson(version):
    notebook = Notebook()
    for cell in [cell for cell in cells_of("07") if cell.cell_type == "code"][:2]:
        notebook.run(cell.source)
    for name in ("update_pair", "choose_pair", "train_smo"):
        assert notebook.answer(name, ANSWERS[name][version]).passed
    return notebook.names


@pytest.mark.filterwarnings("error:SMO reached its limit")
@pytest.mark.parametrize("version", range(3))
@pytest.mark.parametrize("decimals, C", [(15, 10), (15, 0.3), (1, 1), (1, 10)])
def test_smo_converges_with_platts_form_of_the_update_and_with_equal_points(version, decimals, C):
    X, y = dataset("screening")
    K = learner.rbf_kernel(X.round(decimals), X.round(decimals), 1)
    alpha, b = smo_lesson(version)["train_smo"](K, y, C, 1e-5, 20_000)
    theirs = SVC(C=C, kernel="precomputed", tol=1e-8).fit(K, y)
    assert K @ (alpha * y) + b == approx(theirs.decision_function(K), abs=1e-3)


@pytest.mark.parametrize("C", [0.3, 10, 100])
def test_the_solver_of_the_panels_converges_with_platts_form_of_the_update(C):
    notebook = Notebook()
    notebook.run(ANSWERS["update_pair"][0])
    X, y = dataset("screening")
    *_, last = smo(learner.rbf_kernel(X, X, 1), y, C, 1e-5, 20_000, notebook.names["update_pair"])
    assert last.b == approx(SVC(C=C, gamma=1, tol=1e-8).fit(X, y).intercept_[0], abs=1e-3)


def test_a_run_of_smo_that_ends_at_its_limit_says_so():
    names = smo_lesson(0)
    X, y = dataset("screening")
    with pytest.warns(UserWarning, match="limit on the steps"):
        learner.train_smo(X @ X.T, y, 1, steps=5)
    (task,) = [cell for cell in cells_of("07") if task_of(cell) == "train_smo"]
    assert '    else:\n        warnings.warn("SMO reached its limit on the steps."' in task.source

    panel = names["panels"].your_smo(names["train_smo"])
    assert "reached its limit" in panel.render(steps=5).readout["note"]
    assert "Done" in panel.render(steps=200).readout["note"]
