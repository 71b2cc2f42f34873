"""When a cell fails during an export, the instructor is told which cell and which line."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_lib.course.faults import Refusal
from svm_lecture.cli import parse
from svm_lecture.edition.causes import causes
from tests.course.exporting import export

NOTHING = "Nothing was written, because of these failures."


@pytest.mark.parametrize(
    ("source", "reason", "ending"),
    [
        ("a[1]", "IndexError", "begins with `a[1]`.\nThe error came from its line 1:\n  a[1]"),
        ("\n\nb = 2\ndef get():\n    return pick(b)\nget()", "IndexError", "its line 5:\n  return pick(b)"),
        ("b = 2\nif b\n    pass", "SyntaxError: expected ':'\n", "its line 2:\n  if b"),
        ("from lecture_lib import Panel\nPanel('P', lambda _: pick(2))", "IndexError", "lambda _: pick(2))"),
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
    assert message.startswith(f"{NOTHING}\n\nCell 5 of failing.ipynb failed. {reason}")
    assert message.endswith(ending)


@pytest.mark.parametrize("command", ["export", "quizzes"])
def test_every_cause_in_every_notebook_is_named_once(tmp_path, command):
    expected = new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]})
    first = ["a = 1 / 0", "b = a + 1", "[][0]", "b"]
    nbformat.write(new_notebook(cells=[*map(new_code_cell, first), expected]), tmp_path / "first.ipynb")
    nbformat.write(new_notebook(cells=[new_code_cell("a")]), tmp_path / "second.ipynb")
    args = parse([command, str(tmp_path / "out"), "first", "second", "--dir", str(tmp_path)])
    with pytest.raises(Refusal) as refusal:
        args.run(args)
    heading, *paragraphs = str(refusal.value).split("\n\n")
    assert [paragraph.partition(":")[0] for paragraph in paragraphs] == [
        "Cell 1 of first.ipynb failed. ZeroDivisionError",
        "Cell 3 of first.ipynb failed. IndexError",
        "Cell 1 of second.ipynb failed. NameError",
    ]
    assert paragraphs[0].endswith("These later cells need what it defines, so they failed too: 2, 4.")
    assert heading == NOTHING and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("source", "follows"),
    [
        ("import lost\nfrom math import pi as f", True),
        ("1 / 0\ndef f(): pass", True),
        ("def f(:", True),
        ("1 / 0\nprint(f)", False),
        ("def g():\n    f = 1 / 0\ng()", False),
    ],
)
def test_a_missing_name_follows_only_from_a_cell_that_would_have_defined_it(source, follows):
    cells = [new_code_cell(source), new_code_cell("f")]
    found = causes(cells, {0: "Error", 1: "NameError: name 'f' is not defined"})
    assert found == ({0: [1]} if follows else {0: [], 1: []})
