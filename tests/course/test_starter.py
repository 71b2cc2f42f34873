"""The starter notebook, from which an instructor writes a lesson. nbval runs it too."""

import ast
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup

import lecture_lib
from svm_lecture.files import COMMAND
from tests.course.exporting import export
from tests.drawn import Drawn

STARTER = COMMAND / "notebooks" / "starter.ipynb"
CELLS = nbformat.read(STARTER, 4).cells
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]


def test_it_imports_only_public_names_and_every_cell_has_a_slide_type():
    imports = [node for node in ast.walk(ast.parse("\n".join(CODE))) if isinstance(node, ast.ImportFrom)]
    assert {node.module for node in imports} == {"lecture_lib"}
    assert {alias.name for node in imports for alias in node.names} <= set(lecture_lib.__all__)
    kinds = {cell.metadata.slideshow.slide_type for cell in CELLS}
    assert kinds == {"slide", "-", "fragment", "notes", "skip"}


def test_the_answer_of_the_vote_is_right_and_the_task_knows_its_mistake():
    names = {}
    for source in CODE:
        exec(source, names)
    before, after = (Drawn(names["panel"], C=C).number("margin width") for C in (0.1, 10))
    assert after < 0.8 * before
    assert names["hinge_task"].check(lambda ys: 1 - ys).message == "The hinge loss is never negative."


@pytest.mark.integration
def test_students_get_no_advice_for_the_author_and_see_the_solution_only_in_its_fold(tmp_path):
    export(tmp_path / "site", [STARTER])
    html = (tmp_path / "site" / "starter.html").read_text(encoding="utf-8")
    assert "For the author" not in html and "raise a hand" not in html
    page = BeautifulSoup(html, "html.parser")
    assert "np.maximum(1 - ys, 0)" in page.text
    for fold in page.select("details:not([open])"):
        if "Worked solution" in fold.summary.text:
            fold.clear()
    assert "np.maximum(1 - ys, 0)" not in page.text and "Prediction(" not in page.text
    with ZipFile(tmp_path / "site" / "course.zip") as course:
        (wheel,) = (name for name in course.namelist() if name.endswith(".whl"))
        assert "svm_lecture/notebooks/starter.ipynb" not in ZipFile(course.open(wheel)).namelist()
