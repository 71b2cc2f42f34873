"""A notebook as its page shows it. The page has no widgets, and none of JupyterLab's extensions."""

import re
from copy import deepcopy
from typing import Any

from bs4 import BeautifulSoup
from nbformat.v4 import new_output

from ...mime import HELP, WIDGET
from ..cells import has_tag, name_of_cell
from ..edition.notebook import hides_code
from ..rendering import FORMS

IMPORTS = re.compile(r"^(import|from) ", re.MULTILINE)
ONLY_LIVE = "*This control works only in the running notebook.*"
ONLY_IN_NOTEBOOK = "*This page cannot show this output. Run the notebook to see it.*"
DRAWN_BY_SCRIPT = "*A script draws this output. If you do not see it, run the notebook.*"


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
    forms = [output.get("data", {}) for output in cell.outputs]
    texts = [data.get("text/plain", "") for data in forms]
    folds = "".join(data.pop(HELP)["html"] for data in forms if HELP in data)
    is_task = not hides_code(cell) and (bool(folds) or has_tag(cell, "task") or has_tag(cell, "exercise"))
    is_one_call = cell.source.count("\n") < 2
    asks = any(text.startswith(("<Quiz", "<Prediction")) for text in texts)
    uploads = live and any(text.startswith("<Upload") for text in texts)

    if is_task or uploads or has_tag(cell, "exercise"):
        cell.outputs = []
    if hides_code(cell) or uploads or (asks and is_one_call):
        cell.metadata["transient"] = {"remove_source": True}  # nbconvert's templates obey this
    _adapt_outputs(cell, name)
    needs_notebook = any("text/markdown" in output.get("data", {}) for output in cell.outputs)

    summary = ""
    if is_one_call and any(text.startswith("<Panel") for text in texts):
        summary = "The code of this picture"
    elif is_first and not cell.outputs and not is_task and IMPORTS.search(cell.source):
        summary = "The imports and the setup"
    return {
        "task": is_task,
        "folds": folds if is_task else "",
        "summary": summary,  # of the fold that holds the code
        "upload": uploads,
        "needs_notebook": needs_notebook,  # a page has no widgets, and cannot render new Markdown
        "keeps_outputs": needs_notebook or asks or has_tag(cell, "remove-output"),
    }


def _adapt_outputs(cell: Any, name: str) -> None:
    """Where an output may be missing from the page, tell both the reader and the instructor."""
    has_script = False
    for output in cell.outputs:
        data = output.get("data", {})
        if data.keys() == {WIDGET, "text/plain"}:
            output.data = {"text/markdown": ONLY_LIVE}
            continue
        data.pop(WIDGET, None)
        if _is_only_a_script(data.get("text/html", "")):
            if any(form.startswith("image/") for form in data if form in FORMS):
                del data["text/html"]
            else:
                has_script = True
        if _needs_an_extension(data):
            output.data = {"text/markdown": ONLY_IN_NOTEBOOK}
            print(
                f"In {name}, {name_of_cell(cell)} has an output that a page cannot show, so the page sends "
                "the reader to the notebook. To have it on the page, display it as a picture.",
                flush=True,
            )
    cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    if has_script:
        cell.outputs.append(new_output("display_data", {"text/markdown": DRAWN_BY_SCRIPT}))
        print(
            f"In {name}, {name_of_cell(cell)} has an output that only a script can draw. The script may "
            "need the network or Jupyter, so check that the page shows this output.",
            flush=True,
        )


def _is_only_a_script(html: str) -> bool:
    fragment = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    shows_something = fragment.get_text(strip=True) or fragment.select_one("img, svg, video, iframe")
    return bool(fragment.script) and not shows_something


def _needs_an_extension(data: dict[str, Any]) -> bool:
    """Its only form for a page, if it has any, is a text such as <IPython.core.display.JSON object>."""
    others = data.keys() - {"text/plain"}
    text = data.get("text/plain", "")
    has_useful_text = bool(text) and not text.startswith("<")
    return bool(others) and others.isdisjoint(FORMS) and not has_useful_text
