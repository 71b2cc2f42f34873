"""The first cell of a published notebook, which gets the library where there is none, as in Google Colab."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat.v4 import new_code_cell

from lecture_lib.course.fingerprints import FIRST_CELL
from lecture_lib.course.folder import Course

from ..rendering import Templates
from .bundle import pack_library

FOLDER = "library"
REQUIREMENTS = f"{FOLDER}/requirements.txt"


def add_first_cell(notebook: Any, course: Course) -> None:
    if not any(cell.cell_type == "code" for cell in notebook.cells):
        return
    template = Templates(__file__).plain("first-cell.py.j2")
    source = template.render(
        address=course.address and repr(course.address),
        files=[repr(name) for name in course.file_names()],
        requirements=REQUIREMENTS,
    )
    metadata = {
        "tags": [FIRST_CELL],
        "slideshow": {"slide_type": "skip"},
        "jupyter": {"source_hidden": True},
        "cellView": "form",  # Colab then shows only the title
    }
    cell = new_code_cell(source.strip(), id=FIRST_CELL, metadata=metadata)
    if notebook.nbformat_minor < 5:  # the earlier formats allow no id
        del cell["id"]
    notebook.cells.insert(0, cell)


def write_library(site: Path, address: str, scratch: Path) -> None:
    """The wheel's name changes with each export. A notebook knows only the file that names the wheel."""
    wheel = pack_library(scratch, site / FOLDER)
    (site / REQUIREMENTS).write_text(f"{address}{FOLDER}/{quote(wheel.name)}\n", encoding="utf-8")
