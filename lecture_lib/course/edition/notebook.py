"""The students' edition of a notebook: its cells, without what only the instructor may read."""

import re
from pathlib import Path
from typing import Any

import nbformat

from ..attachments import attachments_in_use
from ..cells import has_tag, slide_type
from ..faults import Refusal
from ..files import checksum
from ..fingerprints import FIRST_CELL
from ..folder import SETTINGS

# nbgrader removes the regions that begin with these lines when it makes the students' version.
NBGRADER_REGION = re.compile(r"^[^\w\n]*BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)", re.MULTILINE)
STATES_AN_ANSWER = re.compile(r"\b(Exercise|Quiz)\(")


def students_edition(path: Path) -> Any:
    notebook = _read(path)
    if any(map(_is_nbgrader_source, notebook.cells)):
        raise Refusal(
            f"{path.name} is an nbgrader source notebook, which holds solutions or hidden tests, so nothing "
            "was written. Leave it out, and give the students the version that "
            "nbgrader generate_assignment makes."
        )
    notebook.cells = [cell for cell in notebook.cells if not (_is_private(cell) or has_tag(cell, FIRST_CELL))]
    for cell in notebook.cells:
        if "attachments" in cell:  # a picture can stay in the file after it is deleted from the text
            cell.attachments = attachments_in_use(cell)
        if hides_code(cell):  # the notebook needs this code, so it is only collapsed there
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    # The live site compares this with a student's copy, to tell them that there is a newer version.
    text = "\n".join(cell.source for cell in notebook.cells)
    notebook.metadata["svm_lecture_edition"] = checksum(text.encode())
    return notebook


def hides_code(cell: Any) -> bool:
    """Whether a reader should see only the output of this cell."""
    if cell.cell_type != "code":
        return False
    if has_tag(cell, "hide-code") or has_tag(cell, "remove-input"):
        return True
    return bool(STATES_AN_ANSWER.search(cell.source)) and not has_tag(cell, "show-code")


def _read(path: Path) -> Any:
    if not path.is_file():
        raise Refusal(f"{SETTINGS} lists the notebook {path.name}, but it is not in {path.parent}.")
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise Refusal(f"{path.name} is not a readable notebook: {error}") from error


def _is_private(cell: Any) -> bool:
    is_removed_text = cell.cell_type != "code" and has_tag(cell, "remove-input")
    return slide_type(cell) == "notes" or has_tag(cell, "remove-cell") or is_removed_text


def _is_nbgrader_source(cell: Any) -> bool:
    """A whole cell can be a solution, with no region. In the students' version, that cell has a checksum."""
    grading = cell.metadata.get("nbgrader", {})
    is_graded = grading.get("solution") or grading.get("grade")
    return bool(NBGRADER_REGION.search(cell.source) or (is_graded and "checksum" not in grading))
