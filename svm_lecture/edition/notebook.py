"""The students' edition of a notebook: its cells, without what only the instructor may read."""

import re
from pathlib import Path
from typing import Any

import nbformat

from lecture_lib.course.faults import Refusal
from lecture_lib.course.fingerprints import FIRST_CELL
from lecture_lib.course.folder import SETTINGS

from ..attachments import attachments_in_use
from ..cells import has_tag, slide_type
from ..executing import clear_outputs
from ..files import checksum
from ..markdown.comments import markdown_without_comments
from .metadata import keep_public_metadata
from .solutions import is_nbgrader_source

STATES_A_QUESTION = re.compile(r"\b(Exercise|Quiz|Prediction)\(|\bVersion\(.*\bsolution\s*=", re.DOTALL)


def students_edition(path: Path) -> Any:
    notebook = _read(path)
    if any(map(is_nbgrader_source, notebook.cells)):
        raise Refusal(
            f"{path.name} is an nbgrader source notebook, which holds solutions or hidden tests, so nothing "
            "was written. Leave it out, and give the students the version that "
            "nbgrader generate_assignment makes."
        )
    notebook.cells = [cell for cell in notebook.cells if _is_published(cell)]
    clear_outputs(notebook)
    keep_public_metadata(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = markdown_without_comments(cell.source)
        if "attachments" in cell:  # a picture can stay in the file after it is deleted from the text
            cell.attachments = attachments_in_use(cell)
        if hides_code(cell):  # the notebook needs this code, so it is only collapsed there
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    # The live site compares this with a student's copy, to tell them that there is a newer version.
    text = "\n".join(cell.source for cell in notebook.cells)
    notebook.metadata["svm_lecture_edition"] = checksum(text.encode())
    return notebook


def number_in_file(path: Path, index: int) -> int:
    """The number, in the author's file, of the cell that has this index in the students' edition."""
    return [number for number, cell in enumerate(_read(path).cells, start=1) if _is_published(cell)][index]


def speaker_notes(path: Path) -> dict[int, list[Any]]:
    """The cells with the notes, by the number of cells of the students' edition that come before them."""
    notes: dict[int, list[Any]] = {}
    published = 0
    for cell in _read(path).cells:
        if _is_published(cell):
            published += 1
        elif slide_type(cell) == "notes":
            if cell.cell_type == "code":  # the export does not run it, and a deck would show its error to all
                cell.outputs = [output for output in cell.outputs if output.output_type != "error"]
            notes.setdefault(published, []).append(cell)
    return notes


def hides_code(cell: Any) -> bool:
    """Whether a reader should see only the output of this cell."""
    if cell.cell_type != "code":
        return False
    if has_tag(cell, "hide-code") or has_tag(cell, "remove-input"):
        return True
    return bool(STATES_A_QUESTION.search(cell.source)) and not has_tag(cell, "show-code")


def _read(path: Path) -> Any:
    if not path.is_file():
        raise Refusal(f"{SETTINGS} lists the notebook {path.name}, but it is not in {path.parent}.")
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise Refusal(f"{path.name} is not a readable notebook: {error}") from error


def _is_published(cell: Any) -> bool:
    is_removed_text = cell.cell_type != "code" and has_tag(cell, "remove-input")
    is_private = slide_type(cell) == "notes" or has_tag(cell, "remove-cell") or is_removed_text
    return not (is_private or has_tag(cell, FIRST_CELL))
