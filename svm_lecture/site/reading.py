"""A notebook as its page shows it."""

import re
from copy import deepcopy
from typing import Any

from ..cells import descriptions, has_tag
from ..edition.notebook import hides_code
from .outputs import adapt_outputs
from .tasks import split_task

IMPORTS = re.compile(r"^(import|from) ", re.MULTILINE)


def for_reading(executed: Any, name: str, live: bool) -> Any:
    """A copy with the cells and the outputs that the page shows.

    Each code cell gets the metadata `page`, with its number among the `cells_to_run` and how to show it.
    """
    notebook = deepcopy(executed)
    numbers = {id(cell): number for number, cell in enumerate(cells_to_run(notebook))}
    notebook.cells = [cell for cell in notebook.cells if _is_on_page(cell, live)]
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code_cells:
        is_first = cell is code_cells[0]
        cell.metadata["page"] = {"number": numbers.get(id(cell))} | _prepare(cell, name, live, is_first)
    return notebook


def cells_to_run(notebook: Any) -> list[Any]:
    """A live page also runs the cells that it does not show, because later cells may need their names."""
    return [
        cell for cell in notebook.cells if cell.cell_type == "code" and not has_tag(cell, "skip-execution")
    ]


def _is_on_page(cell: Any, live: bool) -> bool:
    return bool(cell.source.strip()) and (
        not has_tag(cell, "live-only") or (live and has_tag(cell, "live-page"))
    )


def _prepare(cell: Any, name: str, live: bool, is_first: bool) -> dict[str, Any]:
    folds = "".join(task["help"] for task in descriptions(cell, "task"))
    is_task = not hides_code(cell) and (bool(folds) or has_tag(cell, "task") or has_tag(cell, "exercise"))
    asks = bool(descriptions(cell, "quiz", "prediction", "problem"))
    uploads = live and bool(descriptions(cell, "upload"))

    if is_task or uploads or has_tag(cell, "exercise"):
        cell.outputs = []
    if is_task:
        cell.source = split_task(cell.source).code
    if hides_code(cell) or uploads or (asks and _is_one_call(cell)):
        cell.metadata["transient"] = {"remove_source": True}  # nbconvert's templates obey this
    adapt_outputs(cell, name)
    needs_notebook = any("text/markdown" in output.get("data", {}) for output in cell.outputs)
    return {
        "task": is_task,
        "folds": folds if is_task else "",
        "summary": "" if is_task else _summary_of_code(cell, is_first),
        "upload": uploads,
        "needs_notebook": needs_notebook,  # a page has no widgets, and cannot render new Markdown
        "keeps_outputs": needs_notebook or asks or has_tag(cell, "remove-output"),
    }


def _summary_of_code(cell: Any, is_first: bool) -> str:
    """The label of the fold that holds the cell's code, or an empty text if the code is not folded."""
    if _is_one_call(cell) and descriptions(cell, "panel"):
        return "The code of this picture"
    is_setup = is_first and not cell.outputs and IMPORTS.search(cell.source)
    return "The imports and the setup" if is_setup else ""


def _is_one_call(cell: Any) -> bool:
    return cell.source.count("\n") < 2
