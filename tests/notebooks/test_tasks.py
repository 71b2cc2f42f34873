"""Notebooks 00 to 09 are a course that the student does."""

import ast
import re

import pytest
from pytest import approx
from scipy.special import expit
from sklearn.svm import SVC

from lecture_lib import dataset, learner
from tests import oracle
from tests.catalogue import cells_of

NUMBERS = ["00", "01", "02", "03", "04", "05", "06", "07", "08", "09"]


def tags(cell):
    return cell.metadata.get("tags", [])


def main_path(number):
    """The cells before the optional sections, without the speaker notes."""
    cells = [cell for cell in cells_of(number) if cell.metadata.slideshow.slide_type != "notes"]
    optional = ("## Further exercises", "## How to study", "## Going further")
    return cells[: next(k for k, cell in enumerate(cells) if cell.source.startswith(optional))]


def is_activity(cell):
    """A task, a question, or a panel with controls."""
    stills = [output.get("metadata", {}).get("image/png", {}) for output in cell.get("outputs", [])]
    is_live = any(still.get("alt", "").startswith("Still:") for still in stills)
    return cell.cell_type == "code" and ("practice." in cell.source or is_live)


def assigned_names(cell):
    nodes = ast.parse(cell.source).body if cell.cell_type == "code" else []
    targets = [target for node in nodes if isinstance(node, ast.Assign) for target in node.targets]
    names = {name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)}
    return names | {node.name for node in nodes if isinstance(node, ast.FunctionDef)}


@pytest.mark.parametrize("number", NUMBERS)
def test_the_result_of_each_task_is_used_and_is_never_replaced(number):
    cells = cells_of(number)
    places = [k for k, cell in enumerate(cells) if "task" in tags(cell)]
    assert len(places) in ([2] if number == "00" else [4, 5, 6])
    for k in places:
        name = re.match(r"def (\w+)", cells[k].source)[1]
        assert cells[k].source.endswith(f"{name} = practice.{name}.use({name})")
        assert "with your code, and run this cell again" in cells[k].outputs[0].data["text/html"]
        next_code = [cell.source for cell in cells[k + 1 :] if cell.cell_type == "code"][:2]
        assert re.search(rf"\b{name}\b", "\n".join(next_code)) or name == "train_kernel", name
        assert not any(name in assigned_names(cell) for cell in cells[k + 1 :]), name


@pytest.mark.parametrize("number", NUMBERS)
def test_the_functions_that_a_worked_solution_calls_exist_in_the_notebook(number):
    known = set()
    for cell in (cell for cell in cells_of(number) if cell.cell_type == "code"):
        imports = [
            node for node in ast.parse(cell.source).body if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        known |= assigned_names(cell) | {
            alias.asname or alias.name for node in imports for alias in node.names
        }
        if "task" in tags(cell):
            worked = getattr(learner, re.match(r"def (\w+)", cell.source)[1], None)
            assert worked is None or set(worked.__code__.co_names) & set(vars(learner)) <= known


@pytest.mark.parametrize("number", NUMBERS)
def test_the_student_never_reads_much_more_than_500_words_without_doing_something(number):
    words = 0
    for cell in main_path(number):
        if is_activity(cell):
            words = 0
        elif cell.cell_type == "markdown":
            words += len(re.findall(r"[A-Za-z']+", re.sub(r"\$+[^$]*\$+|\]\(.*?\)", "", cell.source)))
        assert words <= 550, cell.source


@pytest.mark.parametrize("number", NUMBERS)
def test_each_prediction_has_options_and_is_followed_by_its_panel(number):
    cells = cells_of(number)
    places = [k for k, cell in enumerate(cells) if "prediction" in tags(cell)]
    assert places
    for k in places:
        assert cells[k + 1].outputs[0].data["text/plain"].startswith("<Prediction")
        assert is_activity(cells[k + 2])


def test_the_code_on_one_page_trains_all_four_models_and_platt_scaling():
    (page,) = [cell for cell in cells_of("05") if cell.source.startswith("code_on_one_page(")]
    code = page.outputs[0].data["text/plain"]
    assert re.findall(r"^(?:import|from) .*", code, re.MULTILINE) == ["import numpy as np"]
    own = {}
    exec(code, own)

    X, y = dataset("screening")
    for K in (X @ X.T, own["rbf_kernel"](X, X, 1)):
        Z = oracle.rows(K)
        models = {"hinge_slope": SVC(kernel="linear", tol=1e-9), "logistic_slope": oracle.sklearn_logistic(1)}
        for slope, theirs in models.items():
            beta, b = own["train_kernel"](K, y, 0.5, own[slope])
            assert K @ beta + b == approx(theirs.fit(Z, y).decision_function(Z), abs=0.05)
    assert own["klr_probability"](X, X, beta, b, 1) == approx(expit(theirs.decision_function(Z)), abs=1e-3)

    s = SVC(gamma=1).fit(X, y).decision_function(X)[:, None]
    theirs = oracle.sklearn_logistic(1e12, tol=1e-10).fit(s, y)
    assert own["platt"](s[:, 0], y) == approx([theirs.coef_.item(), theirs.intercept_.item()], abs=1e-4)
