"""When a cell fails during an export, the instructor is told which cell and which line."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_lib.course.faults import Refusal
from tests.course.exporting import export


@pytest.mark.parametrize(
    ("source", "reason", "ending"),
    [
        ("a[1]", "IndexError", "begins with `a[1]`.\nThe error came from its line 1:\n  a[1]"),
        ("\n\nb = 2\ndef get():\n    return pick(b)\nget()", "IndexError", "its line 5:\n  return pick(b)"),
        ("b = 2\nif b\n    pass", "SyntaxError", "its line 2:\n  if b"),
        ("import os\nos._exit(1)", "The kernel died", "It is the cell that begins with `import os`."),
    ],
)
def test_the_cell_and_its_line_are_named(tmp_path, source, reason, ending):
    cells = [
        new_markdown_cell("# Failing\n\nWhich cell fails?"),
        new_markdown_cell("A note", metadata={"slideshow": {"slide_type": "notes"}}),
        *map(new_code_cell, ["a = [1]\ndef pick(n):\n    return a[n]", "a[0]", source, "a[0] + 1"]),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "failing.ipynb")
    with pytest.raises(Refusal) as refusal:
        export(tmp_path / "site", [tmp_path / "failing.ipynb"])
    message = str(refusal.value)
    assert message.startswith(f"Cell 5 of failing.ipynb failed, so nothing was written. {reason}")
    assert message.endswith(ending)
