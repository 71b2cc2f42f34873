"""The export publishes only what it knows to be public, also while it is still running."""

from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib.course.faults import Refusal
from lecture_lib.course.notebooks import LESSONS, ORIGINALS
from svm_lecture.edition.notebook import students_edition
from tests.course.exporting import export
from tests.course.test_edition import make_course

SOLUTION = "def hinge(ys):\n    ### BEGIN SOLUTION\n    return 1 - ys\n    ### END SOLUTION\n"


def test_a_cell_keeps_only_the_metadata_that_we_know(tmp_path):
    public = {"slideshow": {"slide_type": "slide"}, "tags": ["core", "hide_input"], "editable": False}
    given = {
        "slideshow": {"slide_type": "slide", "comment": "SECRET"},
        "tags": ["core", "SECRET", "hide_input"],
        "editable": False,
        "cellView": {"user": "SECRET"},
        "jupyter": "SECRET",
    }
    notebook = new_notebook(cells=[new_code_cell("1")])
    notebook.cells[0].update(metadata=given, comment="SECRET")
    notebook.update(comment="SECRET")
    (tmp_path / "a.ipynb").write_text(nbformat.v4.writes(notebook))
    edition = students_edition(tmp_path / "a.ipynb")
    assert edition.cells[0].metadata == public and "SECRET" not in str(edition)


@pytest.mark.parametrize("name", LESSONS)
def test_our_lessons_lose_none_of_their_tags_and_slide_types(name):
    """A new tag belongs in `TAGS`, in svm_lecture/edition/metadata.py."""
    written = {cell.id: cell.metadata for cell in nbformat.read(ORIGINALS / name, 4).cells}
    for cell in students_edition(ORIGINALS / name).cells:
        assert written[cell.id].items() <= cell.metadata.items()


@pytest.mark.parametrize(
    ("name", "content", "part"),
    [
        ("hinge.py", SOLUTION.encode(), "BEGIN SOLUTION"),
        ("hinge.txt", SOLUTION.replace("\n", "\r\n").encode("utf-16"), "BEGIN SOLUTION"),
        ("check.m", "% BEGIN HIDDEN TESTS\n% é".encode("utf-8-sig"), "BEGIN HIDDEN TESTS"),
        ("week9.py", b'# %% [markdown] slideshow={"slide_type": "notes"}\n# Say this.', "speaker notes"),
        ("all.zip", SOLUTION.encode(), "BEGIN SOLUTION"),
    ],
)
def test_a_file_with_a_solution_is_refused_even_in_a_listed_folder(tmp_path, name, content, part):
    course = make_course(tmp_path / "course", 'files = ["data"]', new_code_cell("1"))
    path = course.folder / "data" / name
    if path.suffix == ".zip":
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            archive.writestr("hinge.py", content * 5)
    else:
        path.write_bytes(content)
    with pytest.raises(Refusal, match=f"include data/{name}, which holds .*{part}"):
        export(tmp_path / "site", course.notebook_paths())
    assert not (tmp_path / "site").exists()
