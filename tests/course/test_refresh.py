from base64 import b64decode
from io import BytesIO

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from svm_lecture.executing import KERNEL, CellFailure
from svm_lecture.refresh import refresh


def test_a_notebook_is_saved_with_its_outputs_and_small_stills_but_no_widgets(tmp_path):
    panel = "from lecture_lib.panels.regularization import margin_and_slack\nmargin_and_slack()"
    cells = [new_code_cell("print(6 * 7)"), new_code_cell(panel, metadata={"tags": ["core"]})]
    nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    refresh(tmp_path / "lesson.ipynb")

    notebook = nbformat.read(tmp_path / "lesson.ipynb", 4)
    printing, drawing = notebook.cells
    (still,) = drawing.outputs
    assert notebook.metadata == KERNEL and drawing.metadata == {"tags": ["core"]}
    assert (printing.execution_count, printing.outputs[0].text) == (1, "42\n")
    assert set(still.data) == {"image/png", "text/plain"}
    assert Image.open(BytesIO(b64decode(still.data["image/png"]))).mode == "P"


def test_a_failing_notebook_is_left_as_it_was(tmp_path):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    with pytest.raises(CellFailure):
        refresh(path)
    assert path.read_bytes() == before
